/* Runs a C function as an unknown one, except for what it does to a handle. */
#include "analysis/exec/handles.h"

#include "analysis/exec/unknown.h"
#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"
#include "analysis/state/lifetime.h"

/* A function works on the handle that it takes first or as const, and does not keep it, unless it is named like one
 * that does. */
static bool only_uses(es_run *run, const es_invocation *call, uint32_t index)
{
    const es_type *type = es_argument_type(run, call, index);

    return type && type->kind == ES_TYPE_POINTER && es_is_handle_type(run->analysis, type->target) &&
           (type->target_is_const || (!index && !es_name_is(run->analysis, call->callee->name, ES_CLASS_RELEASING)));
}

static void count_reference(es_run *run, es_state *state, const es_term *handle, int64_t step, es_point at)
{
    const es_term *count = es_block_slot(handle, es_builtin(ES_SLOT_REFERENCES));

    es_store(run, state, count, es_add(es_peek(state, count), es_constant(step)), (es_storing){.at = at});
}

static void return_with_output(es_run *run, es_state *state, const es_handle_function *handle,
                               const es_invocation *call, es_exits *out)
{
    const es_term *status = state->value;
    bool may_fail = status && !handle->holds_on_failure;

    if (may_fail && handle->knows_success) {
        es_state *failed = es_state_copy(run->arena, state);

        if (es_assume(run->arena, &failed->constraints, es_subtract(status, es_constant(handle->success)), true))
            es_exit_return(run, out, failed, status);
        status = es_constant(handle->success);
    }
    const es_term *acquired =
        es_acquire(run, state, es_pair_handle_name(call->callee->name), es_point_within(call->at, 1));
    es_store(run, state, es_deref(call->arguments[handle->output]), acquired, (es_storing){.at = call->at});
    if (may_fail && !handle->knows_success)
        es_store(run, state, es_life_of(acquired), es_any(), (es_storing){.at = call->at});
    es_exit_return(run, out, state, status);
}

/* It may also fail, and give null or a number that is not positive. */
static void return_handle(es_run *run, es_state *state, const es_invocation *call, es_exits *out)
{
    es_state *failed = es_state_copy(run->arena, state);
    bool is_number = es_type_of(run->analysis, call->callee->result)->kind == ES_TYPE_INTEGER;

    if (!is_number ||
        es_assume_range(run->arena, &failed->constraints, state->value, (es_range){INT64_MIN, 0, 0, false}))
        es_exit_return(run, out, failed, is_number ? state->value : es_constant(0));
    es_exit_return(run, out, state,
                   es_acquire(run, state, es_pair_handle_name(call->callee->name), es_point_within(call->at, 1)));
}

static void finish(es_run *run, es_state *state, const es_handle_function *handle, const es_invocation *call,
                   es_exits *out)
{
    const es_term *given = call->count ? call->arguments[0] : es_any();

    if (handle->role == ES_ACQUIRES) {
        handle->output < 0 ? return_handle(run, state, call, out) : return_with_output(run, state, handle, call, out);
        return;
    }
    if (handle->role == ES_RETAINS && given->flags & ES_HAS_FRESH)
        es_store(run, state, es_life_of(given), es_any(), (es_storing){.at = call->at});
    else if (handle->role == ES_RETAINS || (handle->is_counted && !(given->flags & ES_HAS_FRESH)))
        count_reference(run, state, given, handle->role == ES_RETAINS ? 1 : -1, call->at);
    else
        es_release(run, state, given, call->at);
    /* A callee that gives back a reference has disposed of its caller's new handle. */
    if (handle->role == ES_RELEASES && handle->is_counted)
        es_let_escape(state, given, false);
    es_exit_return(run, out, state, state->value);
}

void es_invoke_c(es_run *run, es_state *state, const es_invocation *call, es_exits *out)
{
    const es_handle_function *handle = es_handle_function_of(run->analysis, call->callee);
    const es_term **arguments =
        es_arena_copy(run->arena, (const void *)call->arguments, call->count * sizeof(const es_term *));
    es_invocation rest = *call;
    es_exits exits = {0};

    for (uint32_t i = 0; i < call->count; i++) {
        bool is_handled = handle && (handle->role != ES_ACQUIRES || handle->output == (int)i);

        if (!is_handled && !only_uses(run, call, i))
            continue;
        const es_type *type = es_argument_type(run, call, i);
        if (type && type->kind == ES_TYPE_POINTER && !type->target_is_const)
            es_havoc(run, state, es_deref(arguments[i]), es_any(), (es_storing){.at = call->at, .is_guessed = true});
        arguments[i] = es_any();
    }
    rest.arguments = arguments;
    es_invoke_unknown(run, state, &rest, ES_ASSUMPTION_C_CALLEE, handle ? &exits : out);
    es_exits_take(run, out, &(es_exits){.thrown = exits.thrown});
    ES_EACH(returned, &exits.returned)
        finish(run, *returned, handle, call, out);
}

void es_handles_add_grounds(es_analysis *analysis, es_defect *defect)
{
    const es_function *callee =
        defect->cause && !defect->grounds ? es_callee_at(analysis, es_trace_end(defect->cause)) : NULL;
    const es_handle_function *handle = callee ? es_handle_function_of(analysis, callee) : NULL;

    if (!handle)
        return;
    defect->grounds = es_cite(analysis, handle->shown);
    defect->grounds_note =
        es_intern_printf("shows that an owner must release such a handle once, with %s", handle->release->name);
}
