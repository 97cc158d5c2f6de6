/* Runs calls that a project's rules match: `functions`, `unobservable`, `pairs`, `guards` and `restored_by`. What a
 * rule leaves unsaid comes from the callee's model or body. */
#include "analysis/exec/callable.h"

#include "analysis/exec/protocol.h"
#include "analysis/exec/unknown.h"
#include "analysis/query/policy.h"

/* ---- Guards ----
 * A guard is held like a std::function, empty once dismissed, with the count of exceptions at its birth beside it. */

static const es_term *birth_of(const es_term *guard)
{
    return es_part(guard, es_builtin(ES_SLOT_FIRST));
}

static void arm_guard(es_run *run, es_state *state, const es_invocation *call, es_exits *out)
{
    const es_term *guard = es_deref(call->arguments[0]);
    es_storing how = {.at = call->at};

    if (call->callee->special == ES_SPECIAL_MOVE) {
        const es_term *source = es_deref(call->arguments[1]);

        es_store(run, state, es_content_of(guard), es_peek(state, es_content_of(source)), how);
        es_store(run, state, birth_of(guard), es_peek(state, birth_of(source)), how);
        es_store(run, state, es_content_of(source), es_constant(0), how);
    } else {
        es_bind(run, state, guard, es_argument_operand(run, call, 1), call->at);
        es_store(run, state, birth_of(guard), es_uncaught(state), how);
    }
    es_exit_return(run, out, state, NULL);
}

static void fire_guard(es_run *run, es_state *state, const es_guard_rule *rule, const es_invocation *call,
                       es_exits *out)
{
    const es_term *guard = es_deref(call->arguments[0]);
    const es_term *failed = es_subtract(es_uncaught(state), es_peek(state, birth_of(guard)));
    const es_term *conditions[] = {
        es_peek(state, es_part(es_content_of(guard), es_builtin(ES_SLOT_TAG))),
        rule->runs == ES_RUNS_ON_EXIT
            ? es_constant(1)
            : es_relate(rule->runs == ES_RUNS_ON_THROW ? ES_IS_NOT_ZERO : ES_IS_ZERO, failed)};
    es_exits exits = {0};

    for (size_t i = 0; i < ES_COUNT(conditions); i++) {
        es_state *idle = es_state_copy(run->arena, state);

        if (es_assume(run->arena, &idle->constraints, conditions[i], false))
            es_exit_return(run, out, idle, NULL);
        if (!es_assume(run->arena, &state->constraints, conditions[i], true))
            return;
    }
    es_call_bound(run, state, guard, &(es_calling){.at = call->at}, &exits);
    if (call->callee->is_noexcept) {
        ES_EACH(thrown, &exits.thrown)
            es_run_notice(run, (es_notice){.kind = ES_NOTICE_UNWINDING,
                                           .trace = call->at.trace,
                                           .subject = call->callee->name,
                                           .thrown = *es_thrown_best(&(*thrown)->thrown)});
        if (exits.thrown.count)
            es_run_end_path(run, ES_TERMINATED);
        exits.thrown.count = 0;
    }
    es_exits_take(run, out, &exits);
}

static bool invoke_guard(es_run *run, es_state *state, const es_invocation *call, es_exits *out)
{
    const es_function *callee = call->callee;
    const es_guard_rule *rule = es_type_traits(run->analysis, es_type_of(run->analysis, callee->owner))->guard;

    if (!rule || callee->kind == ES_FUNCTION_FREE)
        return false;
    if (callee->kind == ES_FUNCTION_CONSTRUCTOR && call->count > 1) {
        arm_guard(run, state, call, out);
    } else if (callee->kind == ES_FUNCTION_DESTRUCTOR) {
        fire_guard(run, state, rule, call, out);
    } else if (rule->dismiss && es_pattern_matches(rule->dismiss, es_unqualified(callee->name))) {
        es_store(run, state, es_content_of(es_deref(call->arguments[0])), es_constant(0), (es_storing){.at = call->at});
        es_exit_return(run, out, state, NULL);
    } else {
        return false;
    }
    es_run_rule(run, call->at, &rule->origin, es_type_of(run->analysis, callee->owner)->name);
    return true;
}

/* ---- Effects ---- */

static void mutate_as_ruled(es_run *run, es_state *state, const es_function_rule *rule, const es_invocation *call)
{
    uint32_t first = call->callee->kind != ES_FUNCTION_FREE;
    es_storing how = {.at = call->at};

    for (uint32_t i = 0; i < call->count; i++) {
        bool is_named =
            rule && (i<first ? rule->mutates_this : i - first<64 && rule->mutates_arguments>>(i - first) & 1);
        const es_type *type = es_argument_type(run, call, i);

        if (is_named) {
            es_change_argument(run, state, call->arguments[i], type, how);
        } else if (type && (es_is_reference(type) || type->kind == ES_TYPE_POINTER) && !type->target_is_const &&
                   (!rule || (i == 0 && call->callee->kind == ES_FUNCTION_CONSTRUCTOR)) &&
                   es_deref(call->arguments[i])->flags & ES_OWN) {
            es_havoc(run, state, es_deref(call->arguments[i]), es_any(), how);
        }
        /* A callee can store a pointer only if it changes something. A method may always count references to its
         * object. */
        if (is_named || i < first ||
            (!es_is_reference(type) &&
             (!rule || rule->mutates_this || rule->mutates_global || rule->mutates_arguments)))
            es_let_escape(state, call->arguments[i], false);
    }
    if (rule && rule->mutates_global) {
        es_clobber(state, call->at.id);
        es_store(run, state, es_world(), es_any(), how);
    }
}

/* Runs the callee on a copy of the state, to see what it throws and returns. */
static es_exits dry_run(es_run *run, const es_state *state, const es_invocation *call)
{
    uint32_t notices = run->summary->notices.count;
    es_exits exits = {0};

    es_invoke_unruled(run, es_state_copy(run->arena, state), call, &exits);
    run->summary->notices.count = notices;
    return exits;
}

static void throw_from(es_run *run, es_state *state, const es_states *seen, bool is_ruled, const es_invocation *call,
                       es_exits *out)
{
    state->thrown = (es_thrown_list){0};
    ES_EACH(other, seen) {
        ES_EACH(thrown, &(*other)->thrown) {
            es_thrown mine = *thrown;

            if (is_ruled && mine.cause == ES_CAUSE_GUESS)
                mine.cause = ES_CAUSE_LIBRARY;
            es_thrown_add(run->arena, &state->thrown, mine);
        }
        if (!is_ruled && es_thrown_best(&(*other)->thrown)->cause == ES_CAUSE_GUESS)
            state->assumptions = (*other)->assumptions;
    }
    if (!state->thrown.count && is_ruled)
        es_thrown_add(run->arena, &state->thrown, (es_thrown){.cause = ES_CAUSE_LIBRARY, .trace = call->at.trace});
    if (state->thrown.count && !(call->callee->is_noexcept && !is_ruled))
        es_states_add(run->arena, &out->thrown, state, es_run_limits(run));
}

/* Runs a call whose mutations the rules declare. */
static void invoke_declared(es_run *run, es_state *state, const es_matched_rules *matched, const es_invocation *call,
                            es_exits *out)
{
    es_effect effect = matched->throwing ? matched->throwing->effect : ES_EFFECT_UNSAID;
    es_exits seen = effect == ES_EFFECT_UNSAID ? dry_run(run, state, call) : (es_exits){0};
    bool is_atomic = effect == ES_EFFECT_STRONG || (effect == ES_EFFECT_UNSAID && matched->pair);

    /* What was lent is given back even by a wait that throws. */
    if (matched->pair && matched->pair->lends && !matched->acquires)
        es_pair_step(run, state, matched, call, NULL, &(es_exits){0});
    if (is_atomic) {
        es_state *failed = es_state_copy(run->arena, state);

        /* A release that throws has still been called, so this path cannot prove that it was skipped. */
        failed->may_be_infeasible |= matched->pair && !matched->acquires && !failed->open_updates.count;
        throw_from(run, failed, &seen.thrown, effect != ES_EFFECT_UNSAID, call, out);
    }
    if (matched->mutating || !matched->pair || !matched->pair->lends)
        mutate_as_ruled(run, state, matched->mutating, call);
    if (!is_atomic && effect != ES_EFFECT_NOTHROW)
        throw_from(run, es_state_copy(run->arena, state), &seen.thrown, effect != ES_EFFECT_UNSAID, call, out);
    if (call->callee->is_noreturn || (effect == ES_EFFECT_UNSAID && !seen.returned.count))
        return;
    const es_term *result = es_unknown_result(run, state, call, !matched->is_unobservable);
    if (matched->pair)
        es_pair_step(run, state, matched, call, result, out);
    else
        es_exit_return(run, out, state, result);
}

/* Runs a call for which the rules declare only what it throws. */
static void invoke_promised(es_run *run, es_state *state, es_effect effect, const es_invocation *call, es_exits *out)
{
    es_assumptions assumptions = run->summary->assumptions;
    es_exits exits = {0};

    es_invoke_unruled(run, es_state_copy(run->arena, state), call, &exits);
    run->summary->assumptions = assumptions;
    if (effect == ES_EFFECT_STRONG)
        throw_from(run, state, &exits.thrown, true, call, out);
    if (effect == ES_EFFECT_BASIC) {
        const es_states *ends = exits.thrown.count ? &exits.thrown : &exits.returned;
        es_states none = {0};

        ES_EACH(end, ends) {
            es_state *thrown = es_state_copy(run->arena, *end);

            thrown->defects = state->defects;
            thrown->open_updates = es_state_copy(run->arena, state)->open_updates;
            throw_from(run, thrown, exits.thrown.count ? &(es_states){end, 1, 0} : &none, true, call, out);
        }
    }
    exits.thrown.count = 0;
    es_exits_take(run, out, &exits);
}

/* Runs a call of a reviewed function. The reviewed level decides what it throws, and replaces the assumptions about
 * that. A level says nothing of what is changed on return, so those assumptions stay. */
static void invoke_reviewed(es_run *run, es_state *state, const es_review *review, const es_invocation *call,
                            es_exits *out)
{
    static const es_effect effects[] = {ES_EFFECT_NOTHROW, ES_EFFECT_STRONG, ES_EFFECT_BASIC, ES_EFFECT_BASIC};
    es_assumptions assumptions = state->assumptions;
    const es_function *body = es_symbol_by_key(run->analysis, call->callee->key)->bodies.items[0].function;
    es_level derived = review->level == ES_NOTHROW ? ES_NOTHROW : run->analysis->engine->level_of(run->analysis, body);
    es_exits exits = {0};

    /* If the reviewed level is no worse than the derived one, and the arguments rule out a throw, the call does not
     * throw. */
    bool cannot_throw =
        review->level != ES_NOTHROW && review->level <= derived && !dry_run(run, state, call).thrown.count;
    /* Prefer a derived None to a reviewed one: it says which place is broken, so a caller can be seen to repair it. */
    if (cannot_throw || (review->level == ES_NONE && derived == ES_NONE)) {
        es_invoke_unruled(run, state, call, out);
        return;
    }
    invoke_promised(run, state, effects[review->level], call, &exits);
    es_run_assume(
        run, (es_assumption){
                 .kind = ES_ASSUMPTION_RULE, .subject = call->callee->name, .trace = call->at.trace, .review = review});
    ES_EACH(each, &exits.thrown) {
        es_state *thrown = *each;

        thrown->assumptions = assumptions;
        /* The reviewer has seen a change that the analysis has not. */
        if (review->level >= ES_BASIC && derived < ES_BASIC)
            es_store(run, thrown, es_world(), es_any(), (es_storing){.at = call->at});
        if (review->level == ES_NONE)
            es_defects_add(
                run->arena, &thrown->defects,
                (es_defect){.kind = ES_DEFECT_INVARIANT,
                            .reason = es_intern(review->reason ? review->reason : "a reviewer has found a defect"),
                            .key = es_intern("reviewed as None"),
                            .holder = body,
                            .cause = call->at.trace,
                            .thrown = *es_thrown_best(&thrown->thrown)});
    }
    es_exits_take(run, out, &exits);
}

void es_invoke(es_run *run, es_state *state, const es_invocation *call, es_exits *out)
{
    const es_matched_rules *matched = es_rules_matching(run->analysis, call->callee);
    es_exits exits = {0};
    es_exits *ends = matched->restores.count || matched->call_slot || matched->freeing ? &exits : out;

    run->calls++;
    if (matched->throwing)
        es_run_rule(run, call->at, &matched->throwing->origin, call->callee->name);
    else if (matched->mutating || matched->pair)
        es_run_rule(run, call->at, matched->mutating ? &matched->mutating->origin : &matched->pair->origin,
                    call->callee->name);
    /* Where a rule or a review forbids what the callee does, that is its word against the path. */
    if (matched->throwing || matched->mutating || matched->pair || matched->is_unobservable || matched->review)
        es_run_end_path(run, ES_TERMINATED);
    if (matched->throwing && matched->throwing->effect == ES_EFFECT_TERMINATES)
        return;
    if (matched->mutating || matched->pair || matched->is_unobservable)
        invoke_declared(run, state, matched, call, ends);
    else if (matched->throwing)
        invoke_promised(run, state, matched->throwing->effect, call, ends);
    else if (matched->review && !call->receiver)
        invoke_reviewed(run, state, matched->review, call, ends);
    else if (!matched->is_of_guard || !invoke_guard(run, state, call, ends))
        es_invoke_unruled(run, state, call, ends);
    ES_EACH(returned, &exits.returned)
        es_protocol_returned(run, *returned, matched, call);
    es_exits_take(run, out, &exits);
}
