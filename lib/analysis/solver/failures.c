/* Counts the ways in which a function can fail. A summary keeps only one throw for each class of exception, so the
 * counts come from the bodies. */
#include "analysis/solver/failures.h"

#include "analysis/query/policy.h"
#include "analysis/verdict/evidence.h"
#include "analysis/verdict/witness.h"
#include "base/limits.h"
#include "ir/cfg.h"

typedef struct counting {
    es_analysis *analysis;
    es_arena arena;
    es_name type;
    es_map counts; /* by body; 0 while it is being counted, which ends a cycle */
} counting;

static bool is_guarded(const es_function *body, es_block_id unwind)
{
    const es_exit *handler = es_first_catch(body, unwind);

    return handler && !handler->type;
}

static uint32_t count_in(counting *c, const es_function *body);

static uint32_t count_callee(counting *c, const es_function *body)
{
    return es_summary_without_outcomes(c->analysis, body)->verdict.thrown.count ? count_in(c, body) : 0;
}

/* `called` gains the bodies that are counted here. */
static uint64_t count_call(counting *c, const es_call *call, es_map *called)
{
    const es_symbol *symbol = es_symbol_by_key(c->analysis, call->callee);
    uint32_t most = 0;

    if (!symbol)
        return !c->type;
    const es_matched_rules *matched = es_rules_matching(c->analysis, symbol->declaration);
    ES_EACH(body, &symbol->bodies) {
        uint32_t count = count_callee(c, body->function);

        es_map_put(&c->arena, called, body->function, body);
        most = count > most ? count : most;
    }
    if (matched->throwing && matched->throwing->effect != ES_EFFECT_STRONG &&
        matched->throwing->effect != ES_EFFECT_BASIC)
        return 0;
    if (symbol->bodies.count || c->type || symbol->declaration->is_noexcept)
        return most;
    return matched->model ? es_model_can_fail(matched->model) : !symbol->declaration->is_extern_c;
}

static uint64_t count_instruction(counting *c, const es_function *body, const es_instruction *instruction,
                                  es_map *called)
{
    uint64_t count = 0;

    if (instruction->op == ES_OP_CALL)
        count = count_call(c, instruction->call, called);
    else if (instruction->op == ES_OP_ALLOCATE)
        count = !c->type && !instruction->allocate.is_nothrow && !c->analysis->settings.allocation_terminates;
    else if (instruction->op == ES_OP_MAY_THROW || instruction->op == ES_OP_UNKNOWN)
        count = !c->type && (instruction->op == ES_OP_MAY_THROW || instruction->unknown->may_throw);
    return count && !is_guarded(body, instruction->unwind) ? count : 0;
}

static uint32_t count_in(counting *c, const es_function *body)
{
    uint32_t *known = es_map_get(&c->counts, body);
    es_map called = {0};
    uint64_t count = 0;

    if (known)
        return *known;
    known = ES_NEW(&c->arena, uint32_t);
    es_map_put(&c->arena, &c->counts, body, known);
    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions)
            count += count_instruction(c, body, instruction, &called);
        count += block->exit.kind == ES_EXIT_THROW && (!c->type || block->exit.type == c->type) &&
                 !is_guarded(body, block->exit.next);
    }
    /* Overriders, and callables that a library runs. */
    ES_EACH(callee, &es_summary_without_outcomes(c->analysis, body)->callees)
        count += es_map_get(&called, *callee) ? 0 : count_callee(c, *callee);
    return *known = count < ES_MOST_THROW_POINTS ? (uint32_t)count : ES_MOST_THROW_POINTS;
}

uint32_t es_count_throw_points(es_analysis *analysis, const es_function *body, es_name type)
{
    counting c = {.analysis = analysis, .type = type};
    uint32_t count = count_in(&c, body);

    es_arena_free(&c.arena);
    return count;
}

static void add_failure(es_arena *arena, es_tallies *failures, es_name text, uint32_t count)
{
    ES_EACH(known, failures) {
        if (known->text == text) {
            known->count = count > known->count ? count : known->count;
            return;
        }
    }
    ES_PUSH(arena, failures, (es_tally){text, count});
}

es_tallies es_analysis_failures(es_analysis *analysis, es_arena *arena, const es_result *row)
{
    es_tallies failures = {0};

    ES_EACH(body, &row->bodies) {
        const es_summary *summary = es_summary_for(analysis, *body, NULL);

        ES_EACH(thrown, &summary->verdict.thrown)
            add_failure(arena, &failures, es_intern_printf("throws %s", es_thrown_text(thrown)), 1);
        ES_EACH(outcome, &summary->throws)
            ES_EACH(effect, &outcome->effects)
                if (es_is_observable(effect->change.place) && !es_change_is_void(outcome->state, effect->change))
                    add_failure(
                        arena, &failures,
                        es_intern_printf("changes %s", es_describe_place_in(analysis, *body, effect->change.place)), 1);
        add_failure(arena, &failures, es_intern("throw points"), es_count_throw_points(analysis, *body, NULL));
    }
    es_summaries_evict(analysis);
    return failures;
}
