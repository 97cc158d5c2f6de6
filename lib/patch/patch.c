#include "patch/patch.h"

#include "base/digest.h"
#include "patch/macros.h"
#include "patch/splice.h"

struct es_outdated {
    const es_command *command;
    uint64_t row; /* of its facts in the cache */
    es_names inputs;
    es_file_edits edits;
    bool has_edited_bodies;
    bool is_parsed;
    struct group *group;        /* set when it needs or is a donor */
    ES_ARRAY(uint64_t) touched; /* the digests of its touched entries */
};

/* Units in which the edited bodies expand alike. */
typedef struct group {
    es_map supplied; /* the touched entries that a donor has, by digest */
    es_donors donors;
} group;

struct es_patcher {
    es_arena *arena;
    es_cache *cache;
    es_entry_pool pool;
    es_map edits; /* by the file's name and the digest of its old text */
    ES_ARRAY(es_outdated *) units;
};

es_patcher *es_patcher_new(es_arena *arena, es_cache *cache)
{
    es_patcher *patcher = ES_NEW(arena, es_patcher);

    *patcher = (es_patcher){.arena = arena, .cache = cache, .pool = {.arena = arena}};
    return patcher;
}

/* ---- Finding the edits ---- */

/* NULL when more has changed. */
static const es_edit *find_edit(es_patcher *p, const es_changed_file *changed, const es_locations *closed_bodies)
{
    uint64_t key = es_digest_text(changed->old_content, changed->file) | 1;
    es_edit *edit = es_map_get_id(&p->edits, key);

    if (!edit) {
        es_blob before = es_cache_old_text(p->cache, p->arena, *changed);
        es_blob after = es_cache_text(p->cache, p->arena, changed->file);

        edit = ES_NEW(p->arena, es_edit);
        if (before.text && after.text) {
            *edit = (es_edit){changed->file,
                              es_source_version_read(p->arena, before),
                              es_source_version_read(p->arena, after),
                              {0},
                              {0},
                              0};
            edit->file = es_edit_compare(p->arena, edit, closed_bodies) ? edit->file : NULL;
        }
        es_map_put_id(p->arena, &p->edits, key, edit);
    }
    return edit->file && es_edit_is_within(edit, closed_bodies) ? edit : NULL;
}

typedef struct search {
    es_patcher *patcher;
    es_outdated found;
} search;

/* An error's message may hold locations, and may be gone after any edit. */
static bool take_if_close(void *context, const es_outdated_row *row)
{
    search *s = context;
    es_outdated *unit = &s->found;

    *unit = (es_outdated){.command = unit->command, .row = row->seal, .inputs = row->head->inputs};
    for (uint32_t i = 0; i < row->changed.count && !row->head->errors.count; i++) {
        const es_edit *edit = find_edit(s->patcher, &row->changed.items[i], &row->head->closed_bodies);

        if (!edit)
            return false;
        ES_PUSH(s->patcher->arena, &unit->edits, edit);
        /* Facts with archetypes lack the closed bodies. */
        unit->has_edited_bodies |= edit->bodies.count && !unit->command->templates.count;
    }
    ES_MOVE_ITEMS(s->patcher->arena, &unit->inputs);
    return !row->head->errors.count;
}

es_outdated *es_patcher_find(es_patcher *patcher, const es_command *command)
{
    search s = {patcher, {.command = command}};

    ES_EACH(flag, &command->flags)
        if (strstr(*flag, "__LINE__") || strstr(*flag, "__COUNTER__"))
            return NULL;
    if (!es_cache_find_outdated(patcher->cache, command, take_if_close, &s))
        return NULL;
    ES_PUSH(patcher->arena, &patcher->units, es_arena_copy(patcher->arena, &s.found, sizeof s.found));
    return patcher->units.items[patcher->units.count - 1];
}

/* ---- Reading the old facts ---- */

typedef struct old_facts {
    es_arena arena;
    es_buffer bytes;
    es_stored stored;
    es_entries entries;
} old_facts;

/* They are fetched anew each time, since those of all units together may not fit in memory. */
static bool read_old(es_patcher *p, const es_outdated *unit, old_facts *out)
{
    es_error ignored;

    return es_cache_get_row(p->cache, unit->command, unit->row, &out->bytes) &&
           es_stored_open(&out->arena, out->bytes.bytes, out->bytes.size, &out->stored, &ignored) &&
           es_entry_pool_read(&p->pool, &out->arena, &out->stored, &unit->edits, &out->entries);
}

static void free_old(old_facts *facts)
{
    es_buffer_free(&facts->bytes);
    es_arena_free(&facts->arena);
}

/* ---- Planning ---- */

static bool has_edit(const es_outdated *unit, const es_edit *edit)
{
    ES_EACH(own, &unit->edits)
        if (*own == edit)
            return true;
    return false;
}

/* Whether some other unit has one of its edited bodies. */
static bool could_share(const es_patcher *p, const es_outdated *unit)
{
    ES_EACH(edit, &unit->edits)
        ES_EACH(other, &p->units)
            if ((*edit)->bodies.count && *other != unit && has_edit(*other, *edit))
                return true;
    return false;
}

/* Of all files that the units read. A macro that only another unit has can only cause a needless parse. */
static es_macros *read_macros(es_patcher *p, es_arena *arena)
{
    es_blobs *texts = ES_NEW(arena, es_blobs);
    es_map seen = {0};

    ES_EACH(unit, &p->units) {
        for (uint32_t i = 0; !(*unit)->is_parsed && i < (*unit)->inputs.count; i++) {
            es_name input = (*unit)->inputs.items[i];
            es_blob text = es_map_add(arena, &seen, input) ? es_cache_text(p->cache, arena, input) : (es_blob){0};

            if (text.text)
                ES_PUSH(arena, texts, (es_blob){input, text.text, text.size});
        }
    }
    return es_macros_new(arena, texts);
}

static uint64_t group_key(const es_outdated *unit, const es_map *deciders)
{
    uint64_t key = es_digest_text(0, unit->command->directory);

    ES_EACH(flag, &unit->command->flags)
        key = es_digest_text(key, *flag);
    ES_EACH(input, &unit->inputs)
        if (es_map_get(deciders, *input))
            key = es_digest_text(key, *input);
    return key | 1;
}

static void form_groups(es_patcher *p)
{
    es_arena scratch = {0};
    es_macros *macros = read_macros(p, &scratch);
    es_map seen = {0}, felt = {0}, deciders = {0}, groups = {0};

    ES_EACH(unit, &p->units) {
        for (uint32_t i = 0; !(*unit)->is_parsed && i < (*unit)->edits.count; i++) {
            const es_edit *edit = (*unit)->edits.items[i];

            if (es_map_add(&scratch, &seen, edit) && es_macros_feel(macros, edit))
                es_map_add(&scratch, &felt, edit);
            (*unit)->is_parsed = es_map_get(&felt, edit) != NULL;
            if (edit->file != (*unit)->command->name)
                es_macros_find_deciders(macros, edit, &deciders);
        }
    }
    ES_EACH(unit, &p->units) {
        uint64_t key = group_key(*unit, &deciders);

        if ((*unit)->is_parsed || !(*unit)->has_edited_bodies)
            continue;
        if (!es_map_get_id(&groups, key))
            es_map_put_id(&scratch, &groups, key, ES_NEW(p->arena, group));
        (*unit)->group = es_map_get_id(&groups, key);
    }
    es_arena_free(&scratch);
}

static void find_touched(es_patcher *p, es_outdated *unit)
{
    old_facts old = {0};

    if (!read_old(p, unit, &old)) {
        unit->is_parsed = true;
        unit->group = NULL;
    }
    ES_EACH(entry, &old.entries)
        if (unit->group && (*entry)->is_touched)
            ES_PUSH(p->arena, &unit->touched, (*entry)->origin);
    free_old(&old);
}

static uint32_t count_unsupplied(const es_outdated *unit)
{
    uint32_t count = 0;

    ES_EACH(digest, &unit->touched)
        count += !es_map_get_id(&unit->group->supplied, *digest);
    return count;
}

static bool has_own_edit(const es_outdated *unit)
{
    ES_EACH(edit, &unit->edits)
        if ((*edit)->bodies.count && (*edit)->file == unit->command->name)
            return true;
    return false;
}

/* The unit that must be parsed anyway, or else supplies the most, or else reads the least. NULL when none is needed. */
static es_outdated *next_donor(const es_patcher *p)
{
    es_outdated *best = NULL;
    uint32_t most = 0;

    ES_EACH(unit, &p->units) {
        uint32_t count = count_unsupplied(*unit);

        if (count && has_own_edit(*unit))
            return *unit;
        if (count > most || (count && count == most && (*unit)->inputs.count < best->inputs.count)) {
            best = *unit;
            most = count;
        }
    }
    return best;
}

void es_patcher_plan(es_patcher *patcher)
{
    ES_EACH(unit, &patcher->units)
        (*unit)->is_parsed = (*unit)->has_edited_bodies && !could_share(patcher, *unit);
    form_groups(patcher);
    ES_EACH(unit, &patcher->units)
        if ((*unit)->group)
            find_touched(patcher, *unit);
    for (es_outdated *donor; (donor = next_donor(patcher));) {
        donor->is_parsed = true;
        ES_EACH(digest, &donor->touched)
            es_map_put_id(patcher->arena, &donor->group->supplied, *digest, donor);
    }
}

bool es_outdated_is_parsed(const es_outdated *unit)
{
    return unit->is_parsed;
}

/* ---- Patching ---- */

void es_patcher_learn(es_patcher *patcher, es_outdated *unit, const es_buffer *facts)
{
    old_facts old = {0};
    es_stored parsed;
    es_entries entries = {0};
    es_error ignored;

    if (unit->group && read_old(patcher, unit, &old) &&
        es_stored_open(&old.arena, facts->bytes, facts->size, &parsed, &ignored) && !parsed.head.errors.count &&
        es_entry_pool_read(&patcher->pool, &old.arena, &parsed, &(es_file_edits){0}, &entries)) {
        const es_donor *donor = es_donor_make(&patcher->pool, &unit->edits, &unit->inputs, &old.entries, &entries);

        if (donor)
            ES_PUSH(patcher->arena, &unit->group->donors, donor);
    }
    free_old(&old);
}

static void store(old_facts *old, es_buffer *out)
{
    es_stored_parts parts = {0};
    es_map unchanged = {0};

    ES_EACH(entry, &old->stored.entries)
        es_map_put_id(&old->arena, &unchanged, entry->digest, entry);
    ES_EACH(entry, &old->entries)
        ES_PUSH(&old->arena, &parts,
                (es_stored_part){es_map_get_id(&unchanged, (*entry)->digest), (*entry)->kind, (*entry)->content});
    es_stored_rewrite(&old->stored, &parts, out);
}

uint64_t es_patcher_patch(es_patcher *patcher, es_outdated *unit, es_buffer *out)
{
    old_facts old = {0};
    bool ok =
        read_old(patcher, unit, &old) &&
        (!unit->group || es_splice(&patcher->pool, &old.arena, &unit->group->donors, &unit->inputs, &old.entries));

    ES_EACH(entry, &old.entries)
        ok = ok && !(*entry)->is_touched;
    ES_EACH(at, &old.stored.head.closed_bodies)
        ok = ok && es_file_edits_move(&unit->edits, at);
    if (ok)
        store(&old, out);
    free_old(&old);
    return ok ? es_cache_current_state(patcher->cache, unit->command, &unit->inputs) : 0;
}
