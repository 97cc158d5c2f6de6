/* Applies the rules for pairs, frees and invariant calls, and the inferred brackets, to a state. */
#include "analysis/exec/protocol.h"

#include "analysis/exec/callable.h"
#include "analysis/exec/invariant.h"
#include "base/limits.h"

static size_t scope_length(const char *pattern)
{
    size_t length = 0;

    for (const char *at = strstr(pattern, "::"); at; at = strstr(at + 1, "::"))
        length = (size_t)(at - pattern);
    return length;
}

/* A ghost global for the counts of pairs that have no object. Unlike the world, unknown code never overwrites it. */
static const es_term *ledger(void)
{
    return es_named(ES_GLOBAL, es_intern("$ledger"), ES_PLAIN);
}

/* The object, if a later call can be recognised as using the same one; else the ledger. */
static const es_term *recognisable(const es_term *object)
{
    return es_is_exact(object) && !(object->flags & ES_HAS_SYMBOL) && object->hops <= ES_DEEPEST_PAIR_HOLDER ? object
                                                                                                             : ledger();
}

static const es_term *holder_of(const es_invocation *call)
{
    return call->callee->kind == ES_FUNCTION_METHOD ? recognisable(es_deref(call->arguments[0])) : ledger();
}

/* The place of a pair's count: in the object for two methods of one class, else in the ledger. */
static const es_term *pair_place(const es_matched_rules *matched, const es_invocation *call)
{
    const char *acquire = es_pattern_text(matched->pair->acquire);
    const char *release = es_pattern_text(matched->pair->release);
    bool is_one_class =
        scope_length(acquire) == scope_length(release) && strncmp(acquire, release, scope_length(acquire)) == 0;

    return es_part(is_one_class && !matched->pair->lends ? holder_of(call) : ledger(), matched->pair_slot);
}

static bool is_written_as(const es_pattern *pattern, const es_invocation *call)
{
    es_name text = es_trace_site(call->at.trace)->text;

    return !pattern || (text && es_pattern_matches(pattern, text));
}

/* The scalar that an argument stands for: itself, or the one field of a wrapper. */
static const es_term *handle_of(es_run *run, const es_state *state, const es_invocation *call, uint32_t index)
{
    es_operand operand = es_argument_operand(run, call, index);
    const es_term *value = es_unclobbered(es_operand_value(run, state, operand));

    if (operand.type && operand.type->kind == ES_TYPE_CLASS && operand.type->fields.count == 1)
        return es_project(value, es_field_slot(run->analysis, operand.type->fields.items[0].key));
    return operand.type && operand.type->kind == ES_TYPE_CLASS &&
                   !es_type_traits(run->analysis, operand.type)->is_pointer_like
               ? es_any()
               : value;
}

/* The argument through which a function in the style of C hands out its handle, a pointer to a pointer to a class,
 * while it returns a status or nothing. NULL if there is none. */
static const es_term *handle_output(es_run *run, const es_invocation *call)
{
    const es_type *result = es_type_of(run->analysis, call->callee->result);

    if (!result || (result->kind != ES_TYPE_INTEGER && result->kind != ES_TYPE_ENUM && result->kind != ES_TYPE_VOID))
        return NULL;
    for (uint32_t i = 0; i < call->count; i++) {
        const es_type *type = es_argument_type(run, call, i);
        uint32_t depth = 0;

        for (; type && type->kind == ES_TYPE_POINTER && (depth || !type->target_is_const); depth++)
            type = es_type_of(run->analysis, type->target);
        if (depth == 2 && type && type->kind == ES_TYPE_CLASS)
            return call->arguments[i];
    }
    return NULL;
}

static const es_term *acquire(es_run *run, es_state *state, const es_matched_rules *matched, const es_invocation *call,
                              const es_term *result, const es_term *output)
{
    const es_pair_rule *rule = matched->pair;
    const es_type *type = es_type_of(run->analysis, call->callee->result);
    const es_term *place = pair_place(matched, call);
    const es_term *held = matched->releases ? es_initial(place) : es_peek(state, place);
    uint32_t first = call->callee->kind != ES_FUNCTION_FREE;

    for (uint32_t i = first; i < call->count && i - first < 64; i++)
        if (rule->lends >> (i - first) & 1)
            held = es_pushed(held, es_peek(state, es_deref(call->arguments[i])), false);
    es_store(run, state, place, rule->lends ? held : es_add(held, es_constant(1)), (es_storing){.at = call->at});
    if (output) {
        es_store(run, state, es_deref(output),
                 es_acquire(run, state, es_pair_handle_name(call->callee->name), es_point_within(call->at, 1)),
                 (es_storing){.at = call->at});
        return result;
    }
    /* The result of a setter, or of a call that reports whether it has acquired, is a status and not a handle. */
    if (!type || matched->releases || rule->if_true || rule->lends ||
        (type->kind != ES_TYPE_POINTER && type->kind != ES_TYPE_INTEGER && type->kind != ES_TYPE_ENUM))
        return result;
    return es_acquire(run, state, es_pair_handle_name(call->callee->name), es_point_within(call->at, 1));
}

static void release(es_run *run, es_state *state, const es_matched_rules *matched, const es_invocation *call)
{
    const es_term *place = pair_place(matched, call);
    bool resets = matched->acquires || matched->pair->lends;

    es_store(run, state, place, resets ? es_initial(place) : es_add(es_peek(state, place), es_constant(-1)),
             (es_storing){.at = call->at});
    for (uint32_t i = call->callee->kind != ES_FUNCTION_FREE; !resets && i < call->count; i++) {
        const es_term *handle = handle_of(run, state, call, i);

        /* The count already records the change, so a handle from the caller only escapes. */
        if (handle->flags & ES_HAS_FRESH)
            es_release(run, state, handle, call->at);
        else if (handle->kind == ES_ARGUMENT || handle->kind == ES_INITIAL)
            es_let_escape(state, handle, false);
        else
            continue;
        break;
    }
}

void es_pair_step(es_run *run, es_state *state, const es_matched_rules *matched, const es_invocation *call,
                  const es_term *result, es_exits *out)
{
    const es_pair_rule *rule = matched->pair;
    bool acquires = matched->acquires && is_written_as(rule->acquire_with, call);
    bool releases = matched->releases && is_written_as(rule->release_with, call);

    /* One setter both acquires and releases. With no pattern to tell the two apart, every second call releases. */
    if (acquires && releases)
        acquires = !rule->release_with &&
                   (rule->acquire_with || !es_state_has_changed(run->arena, state, pair_place(matched, call)));
    if (acquires && rule->if_true && result) {
        es_exit_return(run, out, es_state_copy(run->arena, state), es_constant(0));
        result = es_constant(1);
    }
    /* A null handle says that nothing was acquired. */
    const es_type *type = es_type_of(run->analysis, call->callee->result);
    if (acquires && !releases && !rule->if_true && type && type->kind == ES_TYPE_POINTER)
        es_exit_return(run, out, es_state_copy(run->arena, state), es_constant(0));
    /* So does a status other than 0, where the handle comes through an argument. */
    const es_term *output = acquires && !releases && !rule->lends ? handle_output(run, call) : NULL;
    if (output && result && !rule->if_true) {
        es_state *failed = es_state_copy(run->arena, state);

        if (es_assume(run->arena, &failed->constraints, result, true))
            es_exit_return(run, out, failed, result);
        result = es_constant(0);
    }
    if (acquires)
        result = acquire(run, state, matched, call, result, output);
    else if (releases)
        release(run, state, matched, call);
    es_exit_return(run, out, state, result);
}

/* A free function works on the object that it takes first, if its closer takes one. */
static const es_term *bracket_holder(es_run *run, const es_bracket *bracket, const es_invocation *call)
{
    const es_type *type = call->count && bracket->closer->parameters.count ? es_argument_type(run, call, 0) : NULL;

    if (!type || !(es_is_reference(type) || type->kind == ES_TYPE_POINTER) ||
        type->key != bracket->closer->parameters.items[0].type)
        return ledger();
    return recognisable(es_deref(call->arguments[0]));
}

/* Unlike a declared pair's, the callee's own effects have been applied as well. */
static void count_bracket(es_run *run, es_state *state, const es_matched_rules *matched, const es_invocation *call)
{
    const es_bracket_side *side = matched->side;
    const es_term *place = es_part(bracket_holder(run, side->bracket, call), matched->call_slot);
    const es_term *step = side->if_true && state->value ? state->value : es_constant(side->opens ? 1 : -1);
    const es_write *write = es_state_history(state, place);
    /* Unknown code may have overwritten the object, but it changes no count. */
    const es_term *count = write && !write->undo ? es_peek(state, place) : es_initial(place);

    es_store(run, state, place, es_add(count, step), (es_storing){.at = call->at});
}

void es_protocol_returned(es_run *run, es_state *state, const es_matched_rules *matched, const es_invocation *call)
{
    uint32_t first = call->callee->kind != ES_FUNCTION_FREE;

    for (uint32_t i = first; matched->freeing && i < call->count && i - first < 64; i++)
        if (matched->freeing->frees >> (i - first) & 1)
            es_release(run, state, handle_of(run, state, call, i), call->at);
    if (matched->side)
        count_bracket(run, state, matched, call);
    else if (matched->call_slot)
        es_store(run, state, es_part(holder_of(call), matched->call_slot), es_any(),
                 (es_storing){.at = call->at, .is_by_callee = true});
    ES_EACH(invariant, &matched->restores)
        es_invariant_restore(run, state, *invariant, call->at);
}
