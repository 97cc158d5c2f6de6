/* A command has one preamble. Its record is a head, the notes, the probes and the names of the inputs. A preamble that
 * could not be made, or gave other facts, leaves a record too, so that it is not tried again until one of its inputs
 * changes. */
#include "extract/preambles.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/limits.h"
#include "cache/cache.h"
#include "cache/preambles.h"
#include "extract/worker.h"
#include "front/front.h"
#include "front/preamble/prefix.h"
#include "ir/stored.h"

#include <sys/stat.h>
#include <unistd.h>

typedef struct head {
    uint64_t state;
    uint32_t is_usable;
    uint32_t note_count;
} head;

bool es_preamble_mode_read(es_preamble_mode *out, es_error *err)
{
    static const char *const words[] = {
        [ES_PREAMBLES_OFF] = "0", [ES_PREAMBLES_ON] = "1", [ES_PREAMBLES_WAIT] = "wait"};
    const char *text = getenv("ESAUDIT_PREAMBLES");

    for (size_t i = 0; i < ES_COUNT(words); i++) {
        if (strcmp(text && *text ? text : "1", words[i]) == 0) {
            *out = (es_preamble_mode)i;
            return true;
        }
    }
    return es_error_set(err, "ESAUDIT_PREAMBLES must be 0, 1 or wait, not \"%.200s\"", text);
}

/* ---- Which preamble, and whether it is current ---- */

static const char *path_of(es_arena *arena, const es_project *project, const es_command *command)
{
    return es_preambles_path(arena, project->root, es_cache_command_digest(project->root, command));
}

/* Not through base/file.h: no result depends on the answer, so it stays out of the journal. */
bool es_preamble_exists(const es_preamble_policy *policy, const es_project *project, const es_command *command)
{
    es_arena scratch = {0};
    bool exists = policy->mode != ES_PREAMBLES_OFF && access(path_of(&scratch, project, command), F_OK) == 0;

    es_arena_free(&scratch);
    return exists;
}

/* Starts the manifest afresh. False when the unit is to have no preamble. */
static bool read_source(es_preamble_job *job)
{
    const es_blob *staged = es_overlay_find(job->project->overlay, job->command->file);
    es_manifest *m = &job->manifest;
    es_error ignored;
    char *text = NULL;

    *m = (es_manifest){.path = path_of(&job->arena, job->project, job->command), .size = staged ? staged->size : 0};
    if (job->policy->mode == ES_PREAMBLES_OFF || job->command->templates.count ||
        (!staged && !es_file_read(&job->arena, job->command->file, &text, &m->size, &ignored)))
        return false;
    m->text = staged ? staged->text : text;
    m->prefix_size = es_prefix_size(m->text, m->size);
    return m->prefix_size > 0;
}

/* The project's overlay, with the source cut down to its prefix. */
static const es_overlay *with_prefix_alone(es_preamble_job *job)
{
    const es_overlay *given = job->project->overlay;
    es_overlay *overlay = ES_NEW(&job->arena, es_overlay);
    size_t size = job->manifest.prefix_size;

    es_overlay_add(&job->arena, overlay,
                   (es_blob){job->command->file, es_arena_strndup(&job->arena, job->manifest.text, size), size});
    for (uint32_t i = 0; given && i < given->files.count; i++)
        if (strcmp(given->files.items[i]->path, job->command->file) != 0)
            es_overlay_add(&job->arena, overlay, *given->files.items[i]);
    return overlay;
}

/* A digest of all that the preamble depends on; 0 when an input is gone, or has changed `since`. Unlike facts, it holds
 * absolute paths, and it knows which of its files came from the overlay. */
static uint64_t state_of(es_preamble_job *job, const struct timespec *since)
{
    const char *root = job->project->root;
    es_snapshot *snapshot = es_snapshot_new(&job->arena, root, with_prefix_alone(job), since);
    es_inputs_state state = es_snapshot_state(snapshot, job->command, &job->manifest.inputs, NULL);
    uint64_t digest = es_digest_text(es_digest_number(state.digest, job->policy->tool), root);

    digest = es_digest_number(digest, es_cache_command_digest(root, job->command));
    ES_EACH(input, &job->manifest.inputs)
        if (*input != job->command->name &&
            es_overlay_find(job->project->overlay, es_path_join(&job->arena, root, *input)))
            digest = es_digest_text(digest, *input);
    return state.is_readable && !state.is_recent ? digest | 1 : 0;
}

/* ---- The record ---- */

static void write_record(const es_manifest *manifest, head h, es_buffer *out)
{
    h.note_count = h.is_usable ? manifest->notes.count : 0;
    es_buffer_append(out, &h, sizeof h);
    if (h.note_count)
        es_buffer_append(out, manifest->notes.items, h.note_count * sizeof(es_note));
    es_buffer_puts(out, manifest->probes ? manifest->probes : "");
    es_buffer_putc(out, '\0');
    ES_EACH(input, &manifest->inputs)
        es_buffer_append(out, *input, strlen(*input) + 1);
    /* Clang wants a file of whole words. */
    while (out->size % sizeof(uint64_t))
        es_buffer_putc(out, '\0');
}

static bool read_record(es_arena *arena, const es_kept_file *file, head *h, es_manifest *manifest)
{
    const char *at = file->record, *end = at + file->record_size;

    if (file->record_size <= sizeof *h || end[-1])
        return false;
    memcpy(h, at, sizeof *h);
    at += sizeof *h;
    if (h->note_count > (size_t)(end - at - 1) / sizeof(es_note))
        return false;
    manifest->notes = (es_notes){es_arena_copy(arena, at, h->note_count * sizeof(es_note)), h->note_count, 0};
    manifest->probes = at + h->note_count * sizeof(es_note);
    for (at = manifest->probes + strlen(manifest->probes) + 1; at < end && *at; at += strlen(at) + 1)
        ES_PUSH(arena, &manifest->inputs, es_intern(at));
    return true;
}

/* ---- Using ---- */

bool es_preamble_lower(es_preamble_job *job, es_unit *out)
{
    es_kept_file file;
    head h;

    if (!read_source(job))
        return false;
    if (!es_preambles_open(job->manifest.path, &file) || !read_record(&job->arena, &file, &h, &job->manifest) ||
        !h.state || h.state != state_of(job, NULL))
        return false;
    job->is_hopeless = !h.is_usable;
    return es_preambles_verify(&file) && h.is_usable &&
           es_front_lower_precompiled(&job->arena, &job->request, &job->manifest, out) &&
           es_preambles_is_in_place(&file);
}

/* ---- Making ---- */

/* Of a stored unit's inputs and entries, in any order; 0 when it cannot be read. */
static uint64_t digest_facts(es_arena *arena, const es_buffer *facts)
{
    es_stored stored;
    es_error ignored;
    uint64_t sum = 0;

    if (!es_stored_open(arena, facts->bytes, facts->size, &stored, &ignored))
        return 0;
    ES_EACH(input, &stored.head.inputs)
        sum += es_digest_text(0, *input);
    ES_EACH(entry, &stored.entries)
        sum += entry->digest;
    return sum | 1;
}

static bool precompile_to_same_facts(es_preamble_job *job, const es_buffer *whole)
{
    es_buffer facts = {0};
    es_unit unit;

    if (!es_front_precompile(&job->arena, &job->request, &job->manifest, &unit))
        return false;
    es_ir_store(&unit, &facts);
    bool is_same = digest_facts(&job->arena, &facts) == digest_facts(&job->arena, whole);
    es_buffer_free(&facts);
    return is_same;
}

static uint64_t size_of(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

static void make(es_preamble_job *job, const es_unit *unit, const es_buffer *facts)
{
    es_manifest *m = &job->manifest;
    const char *path = m->path, *root = job->project->root;
    es_buffer record = {0};
    head h = {0};

    if (!(m->path = es_preambles_claim(&job->arena, path)))
        return;
    h.is_usable = precompile_to_same_facts(job, facts);
    if (!h.is_usable) {
        unlink(m->path);
        m->inputs = m->inputs.count ? m->inputs : unit->inputs;
    }
    /* After an edit meanwhile, the comparison says nothing. */
    h.state = es_cache_state(job->project, job->command, unit, job->started) ? state_of(job, &job->started) : 0;
    write_record(m, h, &record);
    es_preambles_publish(m->path, path, &record);
    es_buffer_free(&record);
    es_preambles_prune(root, job->policy->limit);
}

/* A preamble is a few times as large as its headers. */
static bool is_worth_making(es_preamble_job *job, const es_unit *unit)
{
    uint64_t size = 0;

    ES_EACH(input, &unit->inputs)
        if (*input != unit->file)
            size += size_of(es_path_join(&job->arena, job->project->root, *input));
    return job->policy->mode == ES_PREAMBLES_WAIT ||
           (size >= ES_FEWEST_PRECOMPILED_BYTES &&
            size * ES_PRECOMPILED_GROWTH <= es_preambles_room(job->project->root, job->policy->limit));
}

void es_preamble_provide(es_preamble_job *job, const es_unit *unit, const es_buffer *facts)
{
    if (!job->policy->may_make || job->is_hopeless || unit->errors.count || !read_source(job) ||
        !is_worth_making(job, unit))
        return;
    if (es_worker_detach(job->policy->timeout_seconds, job->policy->mode == ES_PREAMBLES_WAIT)) {
        make(job, unit, facts);
        _exit(0);
    }
}
