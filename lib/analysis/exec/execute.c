/* What each instruction does to a state. */
#include "analysis/exec/callable.h"
#include "analysis/exec/contract.h"
#include "analysis/exec/interpret.h"
#include "analysis/exec/placement.h"
#include "analysis/exec/transfer.h"
#include "analysis/exec/unknown.h"
#include "analysis/exec/unwinding.h"
#include "analysis/query/policy.h"
#include "analysis/state/lifetime.h"

const es_term *es_register_value(const es_walk *walk, const es_state *state, es_register name)
{
    if (walk->flow.fixed[name])
        return walk->flow.fixed[name];
    for (uint32_t i = state->registers.count; i > 0; i--)
        if (state->registers.items[i - 1].name == name)
            return state->registers.items[i - 1].value;
    return es_any();
}

static es_point point_of(es_walk *walk, const es_instruction *instruction, int64_t id)
{
    return (es_point){es_trace_make(walk->run.analysis, walk->run.function, instruction->site, NULL), id};
}

static const es_macro_rule *macro_rule_of(es_walk *walk, const es_instruction *instruction, int64_t id)
{
    const es_site *site = &walk->run.function->sites.items[instruction->site];
    const es_macro_rule *rule = site->macros.count ? es_macro_rule_at(walk->run.analysis, site) : NULL;

    if (rule)
        es_run_rule(&walk->run, point_of(walk, instruction, id), &rule->origin, site->macros.items[0].name);
    return rule;
}

static bool is_skipped(const es_macro_rule *rule)
{
    return rule && rule->effect != ES_EFFECT_NOTHROW;
}

static const es_term *load(es_walk *walk, es_state *state, const es_instruction *instruction, int64_t id)
{
    es_analysis *analysis = walk->run.analysis;
    const es_term *place = es_deref(es_register_value(walk, state, instruction->memory.address));
    const es_global *global = es_global_at(analysis, place);
    unsigned flags = es_type_flags(analysis, instruction->type);

    es_run_note_use(&walk->run, state, es_register_value(walk, state, instruction->memory.address), instruction->site);
    if (global && global->function)
        return es_named(ES_CODE, global->function, 0);
    if (instruction->memory.is_volatile) {
        const es_term *value = es_peek(state, place);

        /* Keep the symbolic value, so that a decrement cancels an increment even if other threads change the count. */
        return value->flags & ES_HAS_ENTRY && es_is_exact(value) && place->kind != ES_GLOBAL
                   ? es_maybe_clobbered(id, value)
                   : es_name_value(es_points_to(value), id, flags);
    }
    if (global && global->is_const)
        return es_peek(state, place);
    return es_load(&walk->run, state, place, instruction->type, id);
}

static const es_term *opaque(es_walk *walk, const es_state *state, const es_instruction *instruction, int64_t id)
{
    const es_term *pointers = es_any();

    ES_EACH(input, &instruction->inputs) {
        const es_term *value = es_register_value(walk, state, *input);

        pointers = es_points_to_either(pointers, es_points_to(value)->kind == ES_POINTS_TO ? es_offset(value, es_any())
                                                                                           : es_any());
    }
    return es_name_value(pointers, id, es_type_flags(walk->run.analysis, instruction->type));
}

/* The exception object is not observable state, but the pointers in it may point anywhere. */
static const es_term *caught(es_walk *walk, es_state *state, const es_instruction *instruction, int64_t id)
{
    const es_type *type = es_type_of(walk->run.analysis, instruction->type);
    const es_type *target = type ? es_type_of(walk->run.analysis, type->target) : NULL;
    const es_term *pointers = es_points_to(es_unknown_pointer());

    if (type && !es_is_reference(type) && !(target && target->kind == ES_TYPE_VOID))
        return es_name_value(pointers, id, es_type_flags(walk->run.analysis, type->key));
    es_state_cell(walk->run.arena, state, es_scratch(id))->value = pointers;
    return es_address(es_scratch(id));
}

static const es_term *evaluate(es_walk *walk, es_state *state, const es_instruction *instruction, int64_t id)
{
    es_analysis *analysis = walk->run.analysis;

    switch (instruction->op) {
    case ES_OP_OPAQUE:
        return opaque(walk, state, instruction, id);
    case ES_OP_CAUGHT:
        return caught(walk, state, instruction, id);
    case ES_OP_FIELD:
        return es_address(es_part(es_deref(es_register_value(walk, state, instruction->field.object)),
                                  es_field_slot(analysis, instruction->field.key)));
    case ES_OP_DECAY:
        return es_address(es_part(es_deref(es_register_value(walk, state, instruction->operand)), es_constant(0)));
    case ES_OP_OFFSET:
        return es_offset(es_register_value(walk, state, instruction->binary.left),
                         es_register_value(walk, state, instruction->binary.right));
    case ES_OP_BINARY:
        return es_compute(
            &state->constraints, instruction->binary.op, es_register_value(walk, state, instruction->binary.left),
            es_register_value(walk, state, instruction->binary.right), es_type_of(analysis, instruction->type));
    case ES_OP_CONVERT:
        return es_convert(&state->constraints, es_register_value(walk, state, instruction->convert.operand),
                          es_type_of(analysis, instruction->convert.from), es_type_of(analysis, instruction->type));
    default:
        return load(walk, state, instruction, id);
    }
}

static void write_memory(es_walk *walk, es_state *state, const es_instruction *instruction, int64_t id)
{
    es_run *run = &walk->run;
    const es_term *address = es_register_value(walk, state, instruction->memory.address);
    const es_term *place = es_deref(address);
    const es_type *type = es_type_of(run->analysis, instruction->type);
    bool is_local = es_root(place)->kind == ES_LOCAL;
    const es_macro_rule *rule = is_local ? NULL : macro_rule_of(walk, instruction, id);
    es_point at = is_local ? (es_point){NULL, id} : point_of(walk, instruction, id);

    es_run_note_use(run, state, address, instruction->site);
    if (rule && rule->effect == ES_EFFECT_IGNORE)
        return;
    if (instruction->op == ES_OP_ZERO) {
        es_store_object(run, state, place, es_constant(0), type, at);
        return;
    }
    const es_term *value = es_register_value(walk, state, instruction->memory.value);
    if (instruction->op == ES_OP_COPY) {
        value = es_read(state, es_deref(value), NULL);
        es_store_object(run, state, place, value, type, at);
    } else {
        es_store(run, state, place, value,
                 (es_storing){.at = at,
                              .type = instruction->type,
                              .is_crossed = !is_local && es_may_miss_undo(state, place, address),
                              .is_literal = walk->flow.fixed[instruction->memory.value] != NULL});
    }
    if (run->follows_ranges)
        es_transfer_note_value(run, state, place, value, instruction->type);
}

static void end_catch(es_run *run, es_state *state)
{
    es_defects defects = {0};

    if (!state->handler)
        return;
    if (!state->thrown.count) {
        state->swallowed = es_thrown_best(&state->handler->thrown);
        ES_EACH(defect, &state->defects) {
            es_defect swallowed = *defect;

            swallowed.is_swallowed = true;
            es_defects_add(run->arena, &defects, swallowed);
        }
        state->defects = defects;
    }
    state->handler = state->handler->outer;
}

bool es_execute_simple(es_walk *walk, es_state *state, const es_instruction *instruction, int64_t id)
{
    es_run *run = &walk->run;

    switch (instruction->op) {
    case ES_OP_CONSTANT:
    case ES_OP_PARAMETER:
    case ES_OP_RESULT:
    case ES_OP_LOCAL:
    case ES_OP_GLOBAL:
    case ES_OP_FUNCTION:
        return true;
    case ES_OP_OPAQUE:
    case ES_OP_CAUGHT:
    case ES_OP_FIELD:
    case ES_OP_DECAY:
    case ES_OP_OFFSET:
    case ES_OP_BINARY:
    case ES_OP_CONVERT:
    case ES_OP_LOAD:
        if (!walk->flow.fixed[instruction->result])
            ES_PUSH(run->arena, &state->registers,
                    (es_binding){instruction->result, evaluate(walk, state, instruction, id)});
        return true;
    case ES_OP_DECLARE: {
        const es_term *root = walk->flow.locals[instruction->index];

        walk->is_ignored[instruction->index] = is_skipped(macro_rule_of(walk, instruction, id));
        *es_state_cell(run->arena, state, root) =
            (es_cell){.root = root,
                      .value = es_undefined(),
                      .has_escaped = run->function->locals.items[instruction->index].is_static};
        return true;
    }
    case ES_OP_STORE:
    case ES_OP_COPY:
    case ES_OP_ZERO:
        write_memory(walk, state, instruction, id);
        return true;
    case ES_OP_FREE:
        es_release(run, state, es_register_value(walk, state, instruction->operand), point_of(walk, instruction, id));
        return true;
    case ES_OP_PLACED:
        es_placement_built(run, state, es_register_value(walk, state, instruction->operand),
                           es_type_of(run->analysis, instruction->type), point_of(walk, instruction, id));
        return true;
    case ES_OP_END_CATCH:
        end_catch(run, state);
        return true;
    case ES_OP_ALLOCATE:
    case ES_OP_CALL:
    case ES_OP_MAY_THROW:
    case ES_OP_UNKNOWN:
        break;
    }
    return false;
}

void es_set_own_type(es_run *run, es_state *state)
{
    const es_function *function = run->function;
    const es_type *owner = es_type_of(run->analysis, function->owner);

    if (owner && owner->is_polymorphic &&
        (function->kind == ES_FUNCTION_CONSTRUCTOR || function->kind == ES_FUNCTION_DESTRUCTOR))
        es_poke(run->arena, state, es_part(es_deref(es_argument(run->analysis, function, 0)), es_builtin(ES_SLOT_TYPE)),
                es_named(ES_TYPE_TAG, owner->key, 0), false);
}

/* Follows a call of a constructor or destructor. */
static void note_lifetime(es_run *run, es_state *state, const es_call *call, const es_invocation *invocation)
{
    const es_function *callee = invocation->callee;
    const es_type *owner = es_type_of(run->analysis, callee->owner);

    if (call->is_explicit_destructor && invocation->count)
        es_placement_destroyed(run, state, invocation->arguments[0], invocation->at);
    if (!invocation->count || callee->kind != ES_FUNCTION_CONSTRUCTOR || !owner || !owner->is_polymorphic)
        return;
    const es_term *object = es_deref(invocation->arguments[0]);
    if (run->function->kind == ES_FUNCTION_CONSTRUCTOR &&
        invocation->arguments[0] == es_argument(run->analysis, run->function, 0))
        es_set_own_type(run, state);
    else
        es_poke(run->arena, state, es_part(object, es_builtin(ES_SLOT_TYPE)), es_named(ES_TYPE_TAG, owner->key, 0),
                false);
}

static bool is_ignored_local(const es_walk *walk, const es_term *address)
{
    return address->kind == ES_ADDRESS && address->a->kind == ES_LOCAL && address->a->n >= 0 &&
           walk->is_ignored[address->a->n];
}

static void invoke_noting_transfer(es_run *run, es_state *state, const es_invocation *call, bool is_explicit_destructor,
                                   es_exits *out)
{
    es_carried transfer;
    bool is_transfer = es_transfer_of_call(state, call, &transfer);

    run->is_in_element = is_transfer || is_explicit_destructor;
    es_invoke(run, state, call, out);
    run->is_in_element = false;
    for (uint32_t i = 0; is_transfer && i < out->returned.count; i++)
        es_note_carried(run->arena, out->returned.items[i], transfer);
}

static void call(es_walk *walk, es_state *state, const es_call *call, es_point at, bool skips, es_exits *out)
{
    es_run *run = &walk->run;
    const es_symbol *symbol = es_symbol_by_key(run->analysis, call->callee ? call->callee : call->signature);
    const es_term **arguments = ES_NEW_ARRAY(run->arena, const es_term *, call->arguments.count);

    for (uint32_t i = 0; i < call->arguments.count; i++)
        arguments[i] = es_register_value(walk, state, call->arguments.items[i]);
    es_invocation invocation = {.callee = symbol->declaration,
                                .arguments = arguments,
                                .count = call->arguments.count,
                                .variadic_types = call->variadic_types.items,
                                .short_literals = call->short_literals,
                                .into = call->into ? es_register_value(walk, state, call->into) : NULL,
                                .receiver = call->receiver,
                                .object_class = call->object_class,
                                .at = at};
    if (skips || (invocation.callee->kind == ES_FUNCTION_DESTRUCTOR && is_ignored_local(walk, arguments[0]))) {
        es_exit_return(run, out, state, es_any());
        return;
    }
    if (!call->callee) {
        es_invoke_indirect(run, state, es_register_value(walk, state, call->target), &invocation, out);
        return;
    }
    if (invocation.callee->kind == ES_FUNCTION_DESTRUCTOR)
        es_unwinding_note_destruction(run, state, es_deref(arguments[0]), at);
    if (invocation.callee->kind == ES_FUNCTION_METHOD)
        es_run_note_use(run, state, arguments[0], at.trace->site);
    if (run->follows_ranges)
        invoke_noting_transfer(run, state, &invocation, call->is_explicit_destructor, out);
    else
        es_invoke(run, state, &invocation, out);
    ES_EACH(returned, &out->returned)
        note_lifetime(run, *returned, call, &invocation);
}

static void allocate(es_run *run, es_state *state, const es_instruction *instruction, const es_term *count, es_point at,
                     es_exits *out)
{
    const es_type *type = es_type_of(run->analysis, instruction->type);

    if (!run->analysis->settings.allocation_terminates)
        state = es_call_new_handlers(run, state, at, instruction->allocate.is_nothrow ? &(es_exits){0} : out);
    if (instruction->allocate.is_nothrow)
        es_exit_return(run, out, es_state_copy(run->arena, state), es_constant(0));
    else if (!run->analysis->settings.allocation_terminates)
        es_exit_throw(run, out, es_state_copy(run->arena, state), es_allocation_failure(at));
    es_name resource = es_intern_printf("the %s%s from new", type ? type->name : "object",
                                        instruction->allocate.is_array ? " array" : "");
    const es_term *block = es_acquire(run, state, resource, at);
    es_note_extent(run, state, block, count);
    es_exit_return(run, out, state, block);
}

void es_execute(es_walk *walk, es_state *state, const es_instruction *instruction, int64_t id, es_exits *out)
{
    es_run *run = &walk->run;
    es_point at = point_of(walk, instruction, id);
    const es_macro_rule *rule = macro_rule_of(walk, instruction, id);
    es_assumptions assumptions = run->summary->assumptions;
    bool is_unwinding = state->thrown.count;

    if (is_unwinding && instruction->op == ES_OP_CALL && instruction->call->callee)
        es_contracts_note_unwinding(run, state, instruction->call, at);
    if (instruction->op == ES_OP_CALL) {
        call(walk, state, instruction->call, at, is_skipped(rule), out);
    } else if (is_skipped(rule)) {
        es_exit_return(run, out, state, es_any());
    } else if (instruction->op == ES_OP_ALLOCATE) {
        allocate(run, state, instruction, es_register_value(walk, state, instruction->allocate.count), at, out);
    } else if (instruction->op == ES_OP_MAY_THROW) {
        const es_type *type = es_type_of(run->analysis, instruction->type);

        es_exit_throw(run, out, es_state_copy(run->arena, state),
                      (es_thrown){.cause = ES_CAUSE_LIBRARY, .name = type ? type->name : NULL, .trace = at.trace});
        es_exit_return(run, out, state, NULL);
    } else {
        const es_term **inputs = ES_NEW_ARRAY(run->arena, const es_term *, instruction->unknown->inputs.count);

        for (uint32_t i = 0; i < instruction->unknown->inputs.count; i++)
            inputs[i] = es_register_value(walk, state, instruction->unknown->inputs.items[i].value);
        es_run_unknown(run, state, instruction, inputs, at, out);
    }
    /* [except.terminate]: a second exception during unwinding ends the process. */
    if (is_unwinding && instruction->op == ES_OP_CALL && instruction->call->callee)
        ES_EACH(thrown, &out->thrown)
            es_run_notice(
                run,
                (es_notice){.kind = ES_NOTICE_UNWINDING,
                            .trace = at.trace,
                            .subject = es_symbol_by_key(run->analysis, instruction->call->callee)->declaration->name,
                            .thrown = *es_thrown_best(&(*thrown)->thrown)});
    if (rule || is_unwinding) {
        if (out->thrown.count)
            es_run_end_path(run, ES_TERMINATED);
        out->thrown.count = 0;
        run->summary->assumptions = rule ? assumptions : run->summary->assumptions;
    }
}
