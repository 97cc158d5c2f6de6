/* Finds brackets: two functions whose names are opposites, such as a push and a pop, where some function calls the one
 * and then, on every normal path, the other. */
#include "analysis/infer/members.h"
#include "analysis/infer/paths.h"
#include "analysis/infer/verbs.h"
#include "analysis/query/policy.h"
#include "base/text.h"

/* One call, as the possible start of a bracket. */
typedef struct candidate {
    es_inferring *in;
    const es_paths *paths;
    const es_function *first, *second;
    es_stretch stretch;
} candidate;

/* ---- The functions ---- */

static bool is_declared(const es_inferring *in, es_name name)
{
    const es_rules *rules = es_all_rules(in->analysis);

    ES_EACH(rule, &rules->pairs)
        if (es_pattern_matches(rule->acquire, name) || es_pattern_matches(rule->release, name))
            return true;
    ES_EACH(rule, &rules->invariants)
        if (es_patterns_match(&rule->calls, name))
            return true;
    ES_EACH(rule, &rules->unobservable)
        if (es_pattern_matches(rule->match, name))
            return true;
    return es_infer_is_denied(in, name);
}

static bool gives(const es_inferring *in, const es_function *function, es_type_kind kind)
{
    const es_type *result = es_type_of(in->analysis, function->result);

    return result && result->kind == kind;
}

static bool may_be_side(const es_function *function)
{
    return function && !function->is_modelled && !function->is_virtual &&
           (function->kind == ES_FUNCTION_FREE || function->kind == ES_FUNCTION_METHOD) &&
           !strstr(function->shape, ") const") && !es_has_prefix(function->name, "std::");
}

/* A pop that gives a value, by its result or through an argument, consumes data and closes nothing. */
static bool may_close(const es_inferring *in, const es_function *function)
{
    if (!may_be_side(function) || !gives(in, function, ES_TYPE_VOID) || !es_is_closing_name(function->name))
        return false;
    for (uint32_t i = 1; i < function->parameters.count; i++) {
        const es_type *type = es_type_of(in->analysis, function->parameters.items[i].type);

        if (type && type->target && !type->target_is_const)
            return false;
    }
    return true;
}

/* Whether it is in sight and records nothing in a member, so that no later call can tell that it has run. */
static bool leaves_no_record(const es_inferring *in, const es_paths *paths, const es_function *function)
{
    es_producers producers = es_producers_of(paths->cfg.arena, function);

    ES_EACH(block, &function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = es_infer_callee(in, instruction);

            if (es_member_written(in, producers, instruction, NULL).member ||
                (instruction->op == ES_OP_STORE &&
                 es_produced_by(producers, instruction->memory.address, ES_OP_GLOBAL)) ||
                (callee && callee->owner && callee->owner == function->owner))
                return false;
        }
    }
    return function->blocks.count > 0;
}

/* ---- The stretch ---- */

static es_visit visit_stretch(void *context, es_block_id id, uint32_t first)
{
    candidate *c = context;
    const es_block *block = &c->paths->body->blocks.items[id];

    for (uint32_t i = first; i < block->instructions.count; i++) {
        if (es_infer_callee(c->in, &block->instructions.items[i]) != c->second)
            continue;
        c->stretch.end = c->stretch.end ? c->stretch.end : block->instructions.items[i].site;
        es_stretch_cover(c->in->analysis->arena, &c->stretch, block, first, i);
        return ES_VISIT_PRUNE;
    }
    es_stretch_cover(c->in->analysis->arena, &c->stretch, block, first, ES_STRETCH_TO_EXIT);
    return block->exit.kind == ES_EXIT_RETURN ? ES_VISIT_FOUND : ES_VISIT_CONTINUE;
}

/* Whether every normal path from `from` calls the second function. */
static bool find_stretch(candidate *c, es_spot call, es_spot from)
{
    c->stretch = (es_stretch){.body = c->paths->body, .start = es_instruction_at(c->paths->body, call)->site};
    return !es_cfg_search(&c->paths->cfg, from.block, from.index, visit_stretch, c) && c->stretch.end;
}

static uint32_t count_calls(const candidate *c, const es_function *function)
{
    uint32_t count = 0;

    ES_EACH(block, &c->paths->body->blocks)
        ES_EACH(instruction, &block->instructions)
            count += es_infer_callee(c->in, instruction) == function;
    return count;
}

/* ---- The bracket ---- */

static es_bracket_side *side_of(es_inferring *in, const es_function *function, es_bracket_side initial)
{
    es_bracket_side *side = es_map_get(&in->out->bracket_side_by_key, function->key);

    if (side)
        return side;
    side = es_arena_copy(in->analysis->arena, &initial, sizeof initial);
    side->function = function;
    es_map_put(in->analysis->arena, &in->out->bracket_side_by_key, function->key, side);
    ES_PUSH(in->analysis->arena, &in->out->bracket_sides, side);
    return side;
}

static void add_bracket(candidate *c, const es_function *opener, const es_function *closer, bool if_true)
{
    es_inferring *in = c->in;
    const es_bracket_side *known = es_map_get(&in->out->bracket_side_by_key, opener->key);

    if ((known && known->bracket->closer != closer) || is_declared(in, opener->name) || is_declared(in, closer->name))
        return;
    es_bracket_side *closing = side_of(in, closer, (es_bracket_side){0});
    if (!closing->bracket) {
        closing->bracket = ES_NEW(in->analysis->arena, es_bracket);
        closing->bracket->closer = closer;
    }
    es_bracket_side *opening =
        side_of(in, opener, (es_bracket_side){.bracket = closing->bracket, .opens = true, .shown = c->stretch});
    opening->if_true |= if_true;
    closing->bracket->is_interrupted |= c->first == closer;
    ES_PUSH(in->analysis->arena, &closing->bracket->stretches, c->stretch);
}

/* A function that gives a bool may open only when that is true. It then needs no verb in its name. */
static void consider_opening(candidate *c, es_spot call)
{
    es_zero_test test = es_zero_test_of(c->paths->producers, &c->paths->body->blocks.items[call.block]);
    bool is_opposite = es_are_opposite_names(c->first->name, c->second->name);
    bool gives_bool = gives(c->in, c->first, ES_TYPE_BOOL);
    bool is_tested = gives_bool && test.value == es_instruction_at(c->paths->body, call);

    if (is_opposite && (gives_bool || gives(c->in, c->first, ES_TYPE_VOID)) &&
        (!is_tested || c->paths->returns[test.if_zero]) && find_stretch(c, call, (es_spot){call.block, call.index + 1}))
        add_bracket(c, c->first, c->second, false);
    else if (is_tested && (is_opposite || es_shares_subject(c->first->name, c->second->name)) &&
             (is_opposite || !find_stretch(c, call, (es_spot){test.if_zero, 0})) &&
             find_stretch(c, call, (es_spot){test.if_not, 0}))
        add_bracket(c, c->first, c->second, true);
}

/* The function interrupts a bracket of its caller's: it closes it, and opens it again. */
static void consider_interruption(candidate *c, es_spot call)
{
    if (may_be_side(c->second) && es_are_opposite_names(c->second->name, c->first->name) &&
        gives(c->in, c->second, ES_TYPE_VOID) && count_calls(c, c->first) == 1 && count_calls(c, c->second) == 1 &&
        !c->paths->cfg.has_loop && leaves_no_record(c->in, c->paths, c->first) &&
        find_stretch(c, call, (es_spot){call.block, call.index + 1}))
        add_bracket(c, c->second, c->first, false);
}

/* A pop from a queue takes another element than the push has added. */
static bool is_on_queue(const es_functions *callees, const es_function *closer)
{
    ES_EACH(callee, callees)
        if (closer->owner && (*callee)->owner == closer->owner && strcmp(es_unqualified((*callee)->name), "front") == 0)
            return true;
    return false;
}

static void consider_closer(es_inferring *in, const es_paths *paths, const es_functions *callees,
                            const es_function *closer)
{
    for (es_spot at = {0}; at.block < paths->body->blocks.count; at.block++) {
        if (paths->cfg.rank[at.block] == ES_UNRANKED)
            continue;
        for (at.index = 0; at.index < paths->body->blocks.items[at.block].instructions.count; at.index++) {
            const es_function *callee = es_infer_callee(in, es_instruction_at(paths->body, at));

            if (callee == closer) {
                ES_EACH(opener, callees)
                    consider_interruption(&(candidate){in, paths, closer, *opener, {0}}, at);
            } else if (may_be_side(callee) && callee->owner == closer->owner) {
                consider_opening(&(candidate){in, paths, callee, closer, {0}}, at);
            }
        }
    }
}

void es_infer_brackets(es_inferring *in)
{
    ES_EACH(body, &in->bodies) {
        es_arena scratch = {0};
        es_map seen = {0};
        es_functions callees = {0};
        es_paths paths = {0};

        ES_EACH(block, &(*body)->blocks) {
            ES_EACH(instruction, &block->instructions) {
                const es_function *callee = es_infer_callee(in, instruction);

                if (callee && es_map_add(&scratch, &seen, callee))
                    ES_PUSH(&scratch, &callees, callee);
            }
        }
        ES_EACH(callee, &callees) {
            if (!may_close(in, *callee) || is_on_queue(&callees, *callee))
                continue;
            paths = paths.body ? paths : es_paths_of(&scratch, *body);
            consider_closer(in, &paths, &callees, *callee);
        }
        es_arena_free(&scratch);
    }
}
