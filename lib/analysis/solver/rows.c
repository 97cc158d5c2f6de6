/* Builds the rows of the results: the bodies that belong to each definition, and the worst of their levels. */
#include "analysis/infer/infer.h"
#include "analysis/models/model.h"
#include "analysis/query/fingerprints.h"
#include "analysis/query/hooks.h"
#include "analysis/solver/arguments.h"
#include "analysis/solver/descent.h"
#include "analysis/solver/discards.h"
#include "analysis/solver/helpers.h"
#include "analysis/solver/may_throw.h"
#include "analysis/verdict/levels.h"
#include "analysis/verdict/verdict.h"
#include "results/causes.h"

typedef struct job {
    es_analysis *analysis;
    es_summary_cache *cache;
    es_results *out;
    es_map rows; /* by file and id */
    es_discards discards;
} job;

/* Excluded files supply no instantiations, and drivers only those with archetypes. */
static bool is_supplied(const es_analysis *analysis, const es_body *body)
{
    if (body->is_hypothetical)
        return body->function->flavour != ES_FLAVOUR_NONE;
    ES_EACH(unit, &body->units)
        if (!analysis->scope->is_excluded(analysis->scope->context, *unit))
            return true;
    return !body->function->is_instantiation;
}

static void gather(es_analysis *analysis, es_results *out)
{
    es_arena scratch = {0};
    es_map indexes = {0};

    ES_EACH(symbol, &analysis->program->symbols) {
        ES_EACH(body, &(*symbol)->bodies) {
            const es_definition *definition = body->function->definition;

            if (!definition || !analysis->scope->is_listed(analysis->scope->context, definition) ||
                !is_supplied(analysis, body))
                continue;
            uint32_t *index = es_map_get_pair(&indexes, definition->at.file, definition->id);
            if (!index) {
                index = es_arena_copy(&scratch, &out->functions.count, sizeof *index);
                es_map_put_pair(&scratch, &indexes, definition->at.file, definition->id, index);
                ES_PUSH(&scratch, &out->functions, (es_result){.definition = definition});
                ES_RESERVE(analysis->arena, &out->functions.items[*index].bodies, 1);
            }
            ES_PUSH(analysis->arena, &out->functions.items[*index].bodies, body->function);
        }
    }
    ES_MOVE_ITEMS(analysis->arena, &out->functions);
    es_arena_free(&scratch);
}

static int by_place(const void *left, const void *right)
{
    const es_definition *a = ((const es_result *)left)->definition;
    const es_definition *b = ((const es_result *)right)->definition;
    int order = strcmp(a->at.file, b->at.file);

    if (!order && a->at.line != b->at.line)
        order = a->at.line < b->at.line ? -1 : 1;
    if (!order && a->at.column != b->at.column)
        order = a->at.column < b->at.column ? -1 : 1;
    return order ? order : strcmp(a->id, b->id);
}

static int by_address(const void *left, const void *right)
{
    const es_result *a = *(const es_result *const *)left;
    const es_result *b = *(const es_result *const *)right;

    return (a > b) - (a < b);
}

/* The instantiations of a template, or of one that it calls, repeat the defects that are written in it. */
static void add_witnesses(job *j, const es_function *body, const es_result *judged, es_result *row)
{
    ES_EACH(witness, &judged->witnesses) {
        es_witness *same = NULL;

        witness->is_discarded = !witness->is_inherited && es_is_discarded(&j->discards, body, witness);
        ES_EACH(known, &row->witnesses)
            if (known->key == witness->key && known->repeat == witness->repeat &&
                es_location_equal(known->entry, witness->entry))
                same = known;
        if (!same) {
            ES_PUSH(j->analysis->arena, &row->witnesses, *witness);
            continue;
        }
        bool is_discarded = same->is_discarded && witness->is_discarded;

        if (same->is_out_of_memory && !witness->is_out_of_memory && same->is_inherited == witness->is_inherited)
            *same = *witness;
        same->is_discarded = is_discarded;
    }
}

static bool has_ordinary_witness(const es_result *judged)
{
    ES_EACH(witness, &judged->witnesses)
        if (!witness->is_out_of_memory)
            return true;
    return false;
}

static void judge(job *j, es_result *row)
{
    es_analysis *analysis = j->analysis;
    es_arena scratch = {0};
    es_result worst = {0};
    es_strings assumptions = {0};
    bool is_noexcept = true;
    bool is_assumed = false;

    es_arguments_choose_bodies(analysis, row);
    es_result *each = ES_NEW_ARRAY(&scratch, es_result, row->bodies.count);
    for (uint32_t i = 0; i < row->bodies.count; i++) {
        es_level_of(analysis, row->bodies.items[i], es_summary_without_outcomes(analysis, row->bodies.items[i]),
                    &each[i]);
        if (each[i].level == ES_NOTHROW)
            es_may_throw_review(analysis, row->bodies.items[i], &each[i]);
        es_arguments_qualify(analysis, row, row->bodies.items[i], &each[i]);
        is_noexcept &= each[i].is_noexcept;
        /* One Basic body without assumptions settles the row, while Strong and NoThrow are assumed if any body is. */
        if (!i || each[i].level > worst.level ||
            (each[i].level == worst.level && each[i].assumed != worst.assumed &&
             each[i].assumed == (worst.level < ES_BASIC)) ||
            (has_ordinary_witness(&each[i]) && !has_ordinary_witness(&worst)))
            worst = each[i];
    }
    worst.witnesses = row->witnesses;
    for (uint32_t i = 0; i < row->bodies.count; i++) {
        bool counts = worst.level < ES_BASIC || (each[i].level == worst.level && each[i].assumed == worst.assumed);

        if (counts && each[i].assumed && !worst.assumed && !is_assumed)
            ES_EACH(evidence, &each[i].chains)
                if (evidence->role == ES_ROLE_ASSUMPTION)
                    ES_PUSH(analysis->arena, &worst.chains, *evidence);
        add_witnesses(j, row->bodies.items[i], &each[i], &worst);
        is_assumed |= counts && each[i].assumed;
        for (uint32_t k = 0; counts && k < each[i].assumptions.count; k++)
            ES_PUSH(&scratch, &assumptions, each[i].assumptions.items[k]);
    }
    ES_SORT(&assumptions, es_compare_texts);
    worst.assumptions = (es_strings){0};
    for (uint32_t i = 0; i < assumptions.count; i++)
        if (!i || strcmp(assumptions.items[i - 1], assumptions.items[i]) != 0)
            ES_PUSH(analysis->arena, &worst.assumptions, assumptions.items[i]);
    worst.condition = es_arguments_condition(analysis, row, each);
    worst.definition = row->definition;
    worst.bodies = row->bodies;
    worst.is_noexcept = is_noexcept;
    worst.duties = es_function_duties(analysis->program, row->bodies.items[0]);
    worst.assumed = is_assumed;
    *row = worst;
    es_arena_free(&scratch);
}

static void add_callees(job *j, es_result *row, const es_function *body, es_arena *scratch, es_map *seen)
{
    ES_EACH(each, &es_summary_without_outcomes(j->analysis, body)->callees) {
        const es_function *callee = *each;
        const es_definition *definition = callee->definition;
        const es_result *other = definition ? es_map_get_pair(&j->rows, definition->at.file, definition->id) : NULL;

        if (es_map_get(seen, other ? (const void *)other : callee))
            continue;
        es_map_put(scratch, seen, other ? (const void *)other : callee, callee);
        if (other)
            ES_PUSH(scratch, &row->callees, other);
        else
            add_callees(j, row, callee, scratch, seen);
    }
}

static void judge_rows(job *j)
{
    es_helpers helpers = {.analysis = j->analysis, .results = j->out};

    for (uint32_t i = 0; i < j->out->functions.count; i++) {
        es_helpers_reach(&helpers, i);
        judge(j, &j->out->functions.items[i]);
        es_summaries_evict(j->analysis);
    }
    es_helpers_stop(&helpers);
}

static void run_job(job *j)
{
    es_arena keys = {0};

    es_hierarchy_build(j->analysis);
    j->analysis->hooks = es_hooks_find(j->analysis);
    es_infer(j->analysis);
    if (j->cache)
        es_summary_cache_attach(j->analysis, j->cache);
    gather(j->analysis, j->out);
    ES_SORT(&j->out->functions, by_place);
    es_derive_long_chains(j->analysis, j->out);
    judge_rows(j);
    ES_EACH(row, &j->out->functions)
        es_map_put_pair(&keys, &j->rows, row->definition->at.file, row->definition->id, row);
    ES_EACH(row, &j->out->functions) {
        es_arena scratch = {0};
        es_map seen = {0};

        ES_EACH(body, &row->bodies)
            add_callees(j, row, *body, &scratch, &seen);
        ES_SORT(&row->callees, by_address);
        ES_MOVE_ITEMS(j->analysis->arena, &row->callees);
        es_arena_free(&scratch);
        es_summaries_evict(j->analysis);
    }
    es_arena_free(&keys);
}

static es_level level_of(es_analysis *analysis, const es_function *body)
{
    es_result result = {0};

    es_level_of(analysis, body, es_summary_without_outcomes(analysis, body), &result);
    return result.level;
}

static const es_engine engine = {es_summary_for, es_model_run, es_conclude, level_of};

es_analysis *es_analyse(es_arena *arena, const es_program *program, const es_rules *rules, const es_scope *scope,
                        es_summary_cache *cache, es_results *out)
{
    es_analysis *analysis = ES_NEW(arena, es_analysis);

    *analysis = (es_analysis){.arena = arena,
                              .program = program,
                              .engine = &engine,
                              .solver = ES_NEW(arena, es_solver),
                              .scope = es_arena_copy(arena, scope, sizeof *scope),
                              .summaries = es_arena_child(arena),
                              .fingerprints = es_fingerprints_of(arena, program)};
    job j = {.analysis = analysis, .cache = cache, .out = out, .discards = {.analysis = analysis}};

    analysis->fingerprints->origins = rules->origins;
    es_premises_set(analysis, rules);
    run_job(&j);
    es_arena_free(&j.discards.arena);
    es_root_causes_link(arena, out);
    return analysis;
}
