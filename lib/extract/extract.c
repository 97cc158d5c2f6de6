/* Units are linked in the order of their commands, whenever and from wherever their facts arrive, so the program is
 * always the same. Each is linked, and its bytes freed, as soon as all earlier units have been. */
#include "extract/extract.h"

#include "base/digest.h"
#include "base/limits.h"
#include "base/observed.h"
#include "base/setting.h"
#include "cache/cache.h"
#include "cache/preambles.h"
#include "extract/parse.h"
#include "extract/templates.h"
#include "extract/tool.h"
#include "extract/workers.h"
#include "front/front.h"
#include "ir/link.h"
#include "patch/patch.h"
#include "project/glob.h"
#include "project/layout.h"

#include <signal.h>

typedef struct unit {
    const es_command *command;
    bool is_settled;
    es_buffer facts;
    uint64_t state;
    const char *problem;   /* why there are no facts */
    es_outdated *outdated; /* set when the cache has facts of it that may be patched */
} unit;

typedef struct extractor {
    es_arena *arena;
    es_arena scratch;
    es_project project; /* with the overlay that the compiler gets */
    const es_rules *rules;
    const es_extract_options *options;
    es_globs excluded, tolerated;
    es_workers workers;
    es_cache *cache; /* NULL without one */
    es_patcher *patcher;
    ES_ARRAY(unit) units;
    ES_ARRAY(unit *) missed;
    uint32_t parses_planned;
    bool shares_parses;
    es_preamble_policy preambles;
    es_parser parser;
    uint32_t linked_count;
    es_linker linker;
    es_map input_counts; /* of the units without errors, by name */
    es_extraction result;
} extractor;

/* ---- Linking ---- */

static bool may_fail(const extractor *x, es_name file)
{
    return es_globs_match(&x->excluded, file) || es_globs_match(&x->tolerated, file);
}

/* In a unity build, the configuration names a source that the unit includes. */
static void report(extractor *x, es_name file, es_location at, const char *message)
{
    bool is_tolerated = may_fail(x, file) || (at.file && es_layout_is_source(at.file) && may_fail(x, at.file));

    if (!at.file)
        at = (es_location){.file = file};
    ES_PUSH(x->arena, &x->result.errors, (es_unit_error){file, at, es_arena_strdup(x->arena, message), is_tolerated});
    x->result.has_failed |= !is_tolerated;
}

/* Sets `has_errors` on the functions in the unit's source files, since an error may change the meaning of anything
 * after it. */
static bool mark_errors(es_arena *scratch, es_buffer *facts, es_stored *stored, es_error *err)
{
    es_unit whole;

    if (!es_ir_load(scratch, facts->bytes, facts->size, &whole, err))
        return false;
    ES_EACH(function, &whole.functions) {
        es_name file = function->definition ? function->definition->at.file : function->at.file;
        bool is_own = file == whole.file || (file && es_layout_is_source(file));

        function->has_errors |= is_own && (function->definition || function->blocks.count);
    }
    facts->size = 0;
    es_ir_store(&whole, facts);
    return es_stored_open(scratch, facts->bytes, facts->size, stored, err);
}

/* Sets `has_errors` on a header's function too, unless a unit without errors has compiled it to the same body. */
static void mark_unconfirmed(extractor *x)
{
    es_map faulty = {0};

    ES_EACH(error, &x->result.errors)
        es_map_put(&x->scratch, &faulty, error->unit, error);
    for (uint32_t i = 0; faulty.count && i < x->linker.program.symbols.count; i++) {
        ES_EACH(body, &x->linker.program.symbols.items[i]->bodies) {
            es_function *function = (es_function *)body->function;
            bool is_confirmed = !function->definition || function->has_errors;

            ES_EACH(file, &body->units)
                is_confirmed |= !es_map_get(&faulty, *file);
            if (is_confirmed)
                continue;
            function->has_errors = true;
            function->fingerprint = es_digest_number(function->fingerprint, true) | 1;
        }
    }
}

static bool includes_audited_source(const extractor *x, const es_unit *head)
{
    ES_EACH(input, &head->inputs)
        if (*input != head->file && es_layout_is_source(*input) && !es_globs_match(&x->excluded, *input))
            return true;
    return false;
}

static bool link_facts(extractor *x, es_arena *scratch, unit *u, es_error *err)
{
    es_name file = u->command->name;
    es_stored stored;

    if (!es_stored_open(scratch, u->facts.bytes, u->facts.size, &stored, err))
        return false;
    ES_EACH(error, &stored.head.errors)
        report(x, file, error->at, error->message);
    if (x->options->shard_file || x->result.has_failed ||
        (stored.head.errors.count && es_globs_match(&x->excluded, file)))
        return true;
    if (!stored.head.errors.count)
        es_map_put(&x->scratch, &x->input_counts, file, (void *)(uintptr_t)stored.head.inputs.count);
    if (stored.head.errors.count && !mark_errors(scratch, &u->facts, &stored, err))
        return false;
    if (es_globs_match(&x->excluded, file) && includes_audited_source(x, &stored.head))
        es_map_put(x->arena, &x->result.wrappers, file, file);
    return es_link(&x->linker, &stored, err);
}

/* Without archetypes the templates' levels are only assumed, so a failure here fails nothing. */
static void link_hypothetical(extractor *x, es_arena *scratch, const unit *u)
{
    const char *problem = u->problem;
    es_stored stored;
    es_error err;

    if (!problem && !es_stored_open(scratch, u->facts.bytes, u->facts.size, &stored, &err))
        problem = err.message;
    if (!problem && stored.head.errors.count)
        problem = stored.head.errors.items[0].message;
    if (!problem && !es_link(&x->linker, &stored, &err))
        problem = err.message;
    if (problem)
        ES_PUSH(x->arena, &x->result.untried, es_arena_printf(x->arena, "%s: %s", u->command->name, problem));
}

static void settle(extractor *x, unit *settled)
{
    settled->is_settled = true;
    while (x->linked_count < x->units.count && x->units.items[x->linked_count].is_settled) {
        unit *u = &x->units.items[x->linked_count++];
        es_arena scratch = {0};
        es_error err;

        if (x->options->shard_file)
            es_shard_add(x->options->shard_file, u->state, &u->facts);
        if (x->linker.is_hypothetical)
            link_hypothetical(x, &scratch, u);
        else if (u->problem)
            report(x, u->command->name, (es_location){0}, u->problem);
        else if (!link_facts(x, &scratch, u, &err))
            report(x, u->command->name, (es_location){0}, err.message);
        es_buffer_free(&u->facts);
        es_arena_free(&scratch);
    }
}

/* ---- Parsing ---- */

static void parse(void *context, es_worker *worker, uint32_t task, es_buffer *reply)
{
    const extractor *x = context;

    es_parse_task(&x->parser, worker, task, reply);
}

static bool check_ending(const es_workers *workers, const es_worker_outcome *outcome, es_error *err)
{
    switch (outcome->ending) {
    case ES_ENDED_WELL:
        break;
    case ES_ENDED_BY_SIGNAL:
        if (outcome->number == SIGKILL)
            return es_error_set(err, "the worker that parsed this file was killed, perhaps for lack of memory; "
                                     "try fewer jobs with -j");
        return es_error_set(err, "the worker that parsed this file crashed (%s)", strsignal(outcome->number));
    case ES_ENDED_WITH_STATUS:
        return es_error_set(err, "the worker that parsed this file ended with status %d", outcome->number);
    case ES_ENDED_OUT_OF_TIME:
        return es_error_set(err, "parsing this file took more than %u s; ESAUDIT_TIMEOUT sets the limit",
                            workers->timeout_seconds);
    case ES_ENDED_OVER_MEMORY_LIMIT:
        return es_error_set(err, "parsing this file took more than %u MiB of memory; ESAUDIT_MEMORY sets the limit",
                            workers->memory_mib);
    case ES_ENDED_OUT_OF_MEMORY:
        return es_error_set(err, "the worker that parsed this file ran out of memory");
    }
    return true;
}

static void tell_progress(const extractor *x, es_name file)
{
    if (x->options->progress && !x->linker.is_hypothetical)
        x->options->progress(x->options->context, x->result.parsed_count, x->parses_planned, file);
}

static void finish_parse(void *context, uint32_t task, es_worker_outcome *outcome)
{
    extractor *x = context;
    unit *u = x->missed.items[x->parser.plan.parts.items[task].unit];
    es_error err;

    u->facts = outcome->output;
    x->result.precompiled_count += es_parse_used_preamble(&u->facts);
    if (!check_ending(&x->workers, outcome, &err) || !es_parse_unwrap(&u->facts, &u->state, &err)) {
        u->problem = es_arena_strdup(&x->scratch, err.message);
        if (!x->linker.is_hypothetical)
            ES_PUSH(x->arena, &x->result.lost, u->command->name);
        es_observed_spoil(); /* the next try may go better */
    } else if (x->cache) {
        es_cache_put(x->cache, u->command, u->state, u->facts.bytes, u->facts.size);
        if (u->outdated)
            es_patcher_learn(x->patcher, u->outdated, &u->facts);
    }
    x->result.parsed_count += !x->linker.is_hypothetical;
    x->result.shared_count += outcome->was_branch;
    tell_progress(x, u->command->name);
    settle(x, u);
}

static bool parse_missed(extractor *x, es_error *err)
{
    es_command_list commands = {0};

    if (!x->missed.count)
        return true;
    if (!es_front_load(err))
        return false;
    /* A unit that has not been edited may well never be parsed again. */
    x->preambles.may_make = x->cache && x->missed.count <= ES_MOST_PRECOMPILED_UNITS;
    ES_EACH(missed, &x->missed) {
        ES_PUSH(&x->scratch, &commands, (*missed)->command);
        if (x->preambles.may_make && x->preambles.mode != ES_PREAMBLES_WAIT)
            x->preambles.may_make = es_cache_has_version(x->cache, (*missed)->command);
    }
    x->parses_planned += x->missed.count;
    tell_progress(x, NULL);
    x->parser = (es_parser){&x->project, x->rules, x->cache || x->options->shard_file, .preambles = x->preambles};
    es_parse_plan(&x->scratch, &x->parser, &commands, x->shares_parses && !x->linker.is_hypothetical);
    return es_workers_run(&x->workers, x->parser.plan.tasks.items, x->parser.plan.tasks.count, err);
}

/* ---- The run ---- */

static bool read_switch(const char *variable, bool *is_on, es_error *err)
{
    const char *text = getenv(variable);

    *is_on = !text || !*text || strcmp(text, "1") == 0;
    return *is_on || strcmp(text, "0") == 0 || es_error_set(err, "%s must be 0 or 1, not \"%.200s\"", variable, text);
}

/* libclang can replace a file but not hide it, so a hidden file is replaced by one that gives an error. */
static const es_overlay *without_hidden(es_arena *arena, const es_overlay *overlay)
{
    static const char refusal[] =
        "#error this file is not staged: git add it or, if it is generated, have git ignore it\n";
    es_overlay *visible = ES_NEW(arena, es_overlay);

    ES_EACH(file, &overlay->files)
        es_overlay_add(arena, visible, (*file)->text ? **file : (es_blob){(*file)->path, refusal, sizeof refusal - 1});
    return visible;
}

static bool configure(extractor *x, const es_commands *commands, es_error *err)
{
    const es_extract_options *options = x->options;

    if (x->project.overlay)
        x->project.overlay = without_hidden(&x->scratch, x->project.overlay);
    x->workers = (es_workers){
        .jobs = options->jobs ? options->jobs : es_workers_cores(),
        .timeout_seconds = options->timeout_seconds ? options->timeout_seconds : ES_DEFAULT_PARSE_SECONDS,
        .memory_mib = ES_DEFAULT_PARSE_MIB,
        .work = parse,
        .finish = finish_parse,
        .context = x,
    };
    if (!options->timeout_seconds &&
        !es_setting_read("ESAUDIT_TIMEOUT", "seconds", 1, &x->workers.timeout_seconds, err))
        return false;
    if (!es_setting_read("ESAUDIT_MEMORY", "MiB", 1, &x->workers.memory_mib, err) ||
        !read_switch("ESAUDIT_SHARE_HEADERS", &x->shares_parses, err) ||
        !es_preamble_mode_read(&x->preambles.mode, err))
        return false;
    if (!es_globs_compile(&x->scratch, x->project.root, &x->rules->exclude, &x->excluded, err))
        return es_error_wrap(err, "exclude");
    if (!es_globs_compile(&x->scratch, x->project.root, &x->rules->tolerate_errors, &x->tolerated, err))
        return es_error_wrap(err, "tolerate_errors");
    x->excluded.reaches_outside = x->tolerated.reaches_outside = !es_commands_cover_project(commands);
    return true;
}

static void take_from_shard(void *context, uint32_t index, const void *bytes, size_t size)
{
    extractor *x = context;

    es_buffer_append(&x->units.items[index].facts, bytes, size);
}

static void fetch(extractor *x, unit *u)
{
    if (!u->problem && !u->facts.size && x->cache)
        u->state = es_cache_get(x->cache, u->command, &u->facts);
    x->result.cached_count += u->facts.size > 0 && !x->linker.is_hypothetical;
    if (u->facts.size || u->problem)
        settle(x, u);
    else if (x->cache)
        u->outdated = es_patcher_find(x->patcher, u->command);
}

static void patch(extractor *x, unit *u)
{
    if (!(u->state = es_patcher_patch(x->patcher, u->outdated, &u->facts))) {
        u->outdated = NULL;
        es_buffer_free(&u->facts);
        return;
    }
    es_cache_put(x->cache, u->command, u->state, u->facts.bytes, u->facts.size);
    x->result.patched_count += !x->linker.is_hypothetical;
    settle(x, u);
}

static bool parse_unpatched(extractor *x, es_error *err)
{
    x->missed.count = 0;
    ES_EACH(u, &x->units)
        if (!u->is_settled && (!u->outdated || es_outdated_is_parsed(u->outdated)))
            ES_PUSH(&x->scratch, &x->missed, u);
    return parse_missed(x, err);
}

/* The first parses supply the edited bodies, and the second take the units that could not be patched after all. */
static bool fetch_or_parse(extractor *x, es_error *err)
{
    es_arena patching = {0};

    x->patcher = es_patcher_new(&patching, x->cache);
    ES_EACH(u, &x->units)
        fetch(x, u);
    es_patcher_plan(x->patcher);
    bool ok = parse_unpatched(x, err);

    ES_EACH(u, &x->units)
        if (ok && !u->is_settled && u->outdated)
            patch(x, u);
    es_arena_free(&patching);
    if (!ok || !parse_unpatched(x, err))
        return false;
    return x->linked_count == x->units.count ||
           es_error_set(err, "%s was not parsed, which is a bug", x->units.items[x->linked_count].command->name);
}

/* Adds the instantiations with archetypes. Which are needed is known only when all units are linked. */
static bool instantiate(extractor *x, const es_commands *commands, es_error *err)
{
    if (!x->options->templates.is_listed || x->options->shard_file || x->result.has_failed)
        return true;
    es_commands driving =
        es_template_commands(&x->scratch, &x->linker.program, commands, &x->input_counts, &x->options->templates);

    if (!driving.units.count)
        return true;
    x->project.overlay = es_template_overlay(&x->scratch, x->project.overlay, &driving);
    if (x->cache)
        es_cache_set_overlay(x->cache, &x->scratch, x->project.overlay);
    x->linker.is_hypothetical = true;
    x->units.count = x->linked_count = 0;
    ES_EACH(command, &driving.units)
        ES_PUSH(&x->scratch, &x->units, (unit){.command = command});
    return fetch_or_parse(x, err);
}

static bool link_all(extractor *x, const es_commands *commands, uint64_t tool, es_error *err)
{
    uint64_t limit = (uint64_t)x->rules->cache_limit << 20;

    /* With shared parses turned off, the key differs, so that no facts from a shared parse are reused. */
    if (!x->options->no_cache)
        x->cache = es_cache_open(&x->scratch, &x->project, tool + !x->shares_parses);
    x->preambles = (es_preamble_policy){x->cache ? x->preambles.mode : ES_PREAMBLES_OFF, tool, limit,
                                        .timeout_seconds = x->workers.timeout_seconds};
    bool ok = fetch_or_parse(x, err);

    mark_unconfirmed(x);
    ok = ok && instantiate(x, commands, err);
    if (x->cache) {
        es_cache_prune(x->cache, limit);
        es_preambles_prune(x->project.root, limit);
        es_cache_close(x->cache);
    }
    return ok;
}

static bool gather(extractor *x, const es_commands *commands, es_error *err)
{
    const es_extract_options *options = x->options;
    es_shard_basis basis = {&x->project, commands, es_tool_digest(x->rules)};

    ES_EACH(command, &commands->units)
        if (es_shard_has(options->shard, (uint32_t)(command - commands->units.items)))
            ES_PUSH(&x->scratch, &x->units, (unit){.command = command, .problem = command->problem});
    if (options->shard_file)
        es_shard_begin(options->shard_file, &basis, options->shard);
    bool ok = (!options->facts.count || es_shards_read(&basis, &options->facts, take_from_shard, x, err)) &&
              link_all(x, commands, basis.tool, err);
    if (options->shard_file)
        es_shard_end(options->shard_file);
    ES_EACH(u, &x->units)
        es_buffer_free(&u->facts);
    return ok;
}

bool es_extract(es_arena *arena, const es_project *project, const es_commands *commands, const es_rules *rules,
                const es_extract_options *options, es_extraction *out, es_error *err)
{
    extractor x = {.arena = arena, .project = *project, .rules = rules, .options = options, .linker = {.arena = arena}};
    bool ok = configure(&x, commands, err) && gather(&x, commands, err);

    es_link_finish(&x.linker);
    ES_SORT(&x.result.lost, es_compare_texts);
    if (!x.result.has_failed)
        x.result.program = x.linker.program;
    if (ok)
        *out = x.result;
    es_arena_free(&x.scratch);
    return ok;
}
