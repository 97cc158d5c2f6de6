/* Runs a model's steps in order, and handles those for control flow: conditions, returns and throws. */
#include "analysis/models/model.h"

#include "analysis/exec/unknown.h"
#include "analysis/query/hierarchy.h"
#include "analysis/query/hooks.h"
#include "analysis/query/policy.h"
#include "analysis/state/ranges.h"
#include "base/text.h"

static bool has_data(es_analysis *analysis, const es_type *type)
{
    if (!type || type->kind != ES_TYPE_CLASS)
        return false;
    ES_EACH(base, &type->bases)
        if (has_data(analysis, es_type_of(analysis, base->type)))
            return true;
    return type->fields.count > 0;
}

static const es_term *starts_with(const es_modelling *m)
{
    const es_step_operand *operands = m->step->operands;
    const es_names *literals = &m->call->short_literals;
    uint32_t index = (uint32_t)operands[0].index;

    if (operands[0].base != ES_OPERAND_ARGUMENT || !operands[1].word || index >= literals->count ||
        !*literals->items[index])
        return es_any();
    return es_constant(es_has_prefix(literals->items[index], operands[1].word));
}

static const es_term *condition_of(const es_modelling *m, const es_state *state)
{
    const es_term *first = m->step->operand_count ? es_step_operand_value(m, state, 0) : es_any();

    switch (m->step->verb) {
    case ES_VERB_IF:
        return first;
    case ES_VERB_UNLESS:
        return es_relate(ES_IS_ZERO, first);
    case ES_VERB_IF_HAS:
        return es_has(first, es_step_operand_value(m, state, 1));
    case ES_VERB_IF_NULL:
        return es_constant(es_is_constant(first, 0));
    case ES_VERB_IF_BITS:
        return es_operation(ES_AND, first, es_step_operand_value(m, state, 1));
    case ES_VERB_IF_STARTS:
        return starts_with(m);
    case ES_VERB_IF_OWN:
        return es_constant((first->flags & ES_HAS_FRESH) != 0);
    case ES_VERB_IF_STATEFUL:
        return es_constant(
            has_data(m->run->analysis, es_allocator_of(m->run->analysis, es_step_operand_at(m, state, 0).type)));
    case ES_VERB_IF_EXTENDED:
        return es_constant(es_is_extended(m, state, es_step_operand_at(m, state, 0)));
    case ES_VERB_IF_EQUAL:
        return es_relate(ES_IS_ZERO, es_difference(first, es_step_operand_value(m, state, 1)));
    default:
        return es_any();
    }
}

/* Whether the exception class stores a message, so that constructing it can run out of memory. */
static bool has_message(const es_analysis *analysis, es_name exception)
{
    return exception && (es_named_derives_from(analysis, exception, es_intern("std::logic_error")) ||
                         es_named_derives_from(analysis, exception, es_intern("std::runtime_error")));
}

/* `state` with `condition` holding; NULL when it cannot. */
static es_state *where(const es_modelling *m, es_state *state, const es_term *condition)
{
    if (es_assume(m->run->arena, &state->constraints, condition, true))
        return state;
    es_run_end_path(m->run, ES_CONTRADICTED);
    return NULL;
}

/* Throws unless `condition` holds. Returns the state in which it does, if there is one. */
static es_state *require_surely(const es_modelling *m, es_state *state, const es_term *condition, es_name name,
                                bool proves_defect)
{
    es_state *failing = es_state_copy(m->run->arena, state);

    if (es_assume(m->run->arena, &failing->constraints, condition, false)) {
        es_thrown thrown[] = {{.cause = ES_CAUSE_LIBRARY, .name = name, .trace = m->at.trace},
                              es_allocation_failure(m->at)};
        bool allocates = has_message(m->run->analysis, name) && !m->run->analysis->settings.allocation_terminates;

        thrown[0].is_doubtful = thrown[1].is_doubtful = !proves_defect;
        es_exit_throw_one_of(m->run, m->out, failing, thrown, allocates ? 2 : 1);
    }
    return where(m, state, condition);
}

static es_state *require(const es_modelling *m, es_state *state, const es_term *condition, es_name name)
{
    return require_surely(m, state, condition, name, true);
}

static es_state *step_out(const es_modelling *m, es_state *state)
{
    const es_step *step = m->step;
    es_name name = step->operand_count ? step->operands[0].word : NULL;

    switch (step->verb) {
    case ES_VERB_ALLOCATE:
        return es_model_allocate(m, state, step->operand_count ? es_step_operand_value(m, state, 0) : NULL);
    case ES_VERB_THROW:
        return require(m, state, es_constant(0), name);
    case ES_VERB_FAIL:
        return require(m, state, es_any(), name);
    case ES_VERB_CHECK_INDEX:
    case ES_VERB_CHECK_POSITION: {
        es_operand index = es_step_operand_at(m, state, 1);
        const es_term *position = es_as_unsigned(&state->constraints, es_operand_value(m->run, state, index));
        const es_term *size = es_size(es_step_operand_value(m, state, 0));
        bool is_within = es_is_at_least(&state->constraints, es_subtract(size, position), 0);
        const es_term *fits = es_compute(
            &state->constraints, step->verb == ES_VERB_CHECK_INDEX ? ES_LESS : ES_LESS_EQUAL,
            is_within || !index.type ? position : es_wrapped(&state->constraints, position, index.type->bits), size,
            NULL);

        if (step->verb == ES_VERB_CHECK_POSITION && es_is_constant(position, 0))
            return state;
        /* A position that has been computed, as by find(), is nearly always within the text. */
        return require_surely(m, state, fits, es_intern("std::out_of_range"),
                              step->verb == ES_VERB_CHECK_INDEX ||
                                  (es_is_exact(position) && !(position->flags & ES_HAS_SYMBOL)));
    }
    case ES_VERB_STREAM_FAILURE:
        if (!m->run->analysis->hooks->arms_streams)
            return state;
        /* Such a stream also passes on what its buffer throws. */
        if (m->run->analysis->hooks->overrides_buffer)
            state = require(m, state, es_any(), NULL);
        return require(m, state, es_any(), es_intern("std::ios_base::failure"));
    case ES_VERB_UNKNOWN:
        es_invoke_unknown(m->run, state, m->call, ES_ASSUMPTION_CALLEE, m->out);
        return NULL;
    default:
        es_run_end_path(m->run, ES_TERMINATED);
        return NULL;
    }
}

static void finish(const es_modelling *m, es_state *state)
{
    const es_invocation *call = m->call;
    const es_type *type = es_type_of(m->run->analysis, call->callee->result);
    const es_term *value = NULL;

    if (type && type->kind != ES_TYPE_VOID && !call->into) {
        value = es_peek(state, es_result_scratch(call));
        /* An assignment operator returns its object. */
        if (value->kind == ES_UNDEFINED && es_is_reference(type) && call->count)
            value = call->arguments[0];
        /* vector<bool> gives an element's value where other containers give its address. */
        if (type->kind == ES_TYPE_BOOL && es_unclobbered(value)->kind == ES_ADDRESS)
            value = es_any();
        if (!es_is_reference(type) || value->kind == ES_UNDEFINED)
            value = es_name_value(value, m->at.id, es_type_flags(m->run->analysis, type->key));
    }
    if (m->carried.to)
        es_note_carried(m->run->arena, state, m->carried);
    es_state_forget(state, es_result_scratch(call));
    es_state_forget(state, es_scratch(es_id_within(call->at.id, ES_OPERAND_IT)));
    es_state_forget(state, es_scratch(es_id_within(call->at.id, ES_OPERAND_SPARE)));
    es_exit_return(m->run, m->out, state, value);
}

static void run_from(es_modelling m, uint32_t index, es_state *state);

/* Runs the steps after the `else` on a copy. Returns the state in which the condition holds, if there is one. */
static es_state *branch(const es_modelling *m, es_state *state)
{
    es_arena *arena = m->run->arena;
    const es_term *condition = condition_of(m, state);
    es_state *other = es_is_not_zero(&state->constraints, condition) ? NULL : es_state_copy(arena, state);

    if (other && es_assume(arena, &other->constraints, condition, false))
        run_from(*m, m->step->skip_to, other);
    state->may_be_infeasible |= m->step->verb == ES_VERB_RARELY;
    return where(m, state, condition);
}

/* Returns the state that goes on, if any. A step that calls user code puts its states in `forked` instead. */
static es_state *run_step(const es_modelling *m, es_state *state, es_states *forked)
{
    switch (es_verb_group_of(m->step->verb)) {
    case ES_GROUP_CONDITION:
        return branch(m, state);
    case ES_GROUP_CONTROL:
    case ES_GROUP_MARK:
        return state;
    case ES_GROUP_EXIT:
        return step_out(m, state);
    case ES_GROUP_VALUE:
        return es_step_values(m, state);
    case ES_GROUP_ELEMENT:
        return es_step_elements(m, state);
    case ES_GROUP_POSITION:
        return es_step_positions(m, state);
    case ES_GROUP_CONTAINER_QUERY:
    case ES_GROUP_CONTAINER:
        return es_step_containers(m, state);
    case ES_GROUP_OBJECT:
        es_step_objects(m, state, forked);
        break;
    case ES_GROUP_CALLABLE:
        es_step_callables(m, state, forked);
        break;
    }
    return NULL;
}

static void run_from(es_modelling m, uint32_t index, es_state *state)
{
    while (state && !state->is_dead && index < m.steps->steps.count) {
        es_states forked = {0};

        m.step = &m.steps->steps.items[index++];
        m.at = es_point_within(m.call->at, index + 64);
        m.run->work++;
        index = m.step->verb == ES_VERB_ELSE ? m.step->skip_to : index;
        if (m.step->verb == ES_VERB_CARRY)
            m.carried = es_step_carry(&m, state);
        else
            state = run_step(&m, state, &forked);
        ES_EACH(each, &forked)
            run_from(m, index, *each);
    }
    m.at = es_point_within(m.call->at, 63);
    if (state)
        finish(&m, state);
}

/* Reading through some iterators changes what they point to, whatever function does it. */
static void consume_ranges(es_run *run, es_state *state, const es_invocation *call)
{
    for (uint32_t i = 0; i < call->count; i++) {
        es_operand operand = es_argument_operand(run, call, i);

        if (operand.place && es_class_is(run->analysis, operand.type, ES_CLASS_CONSUMING))
            es_havoc(run, state, es_deref(es_offset(es_points_to(es_peek(state, operand.place)), es_any())), es_any(),
                     (es_storing){.at = call->at});
    }
}

void es_model_run(es_run *run, es_state *state, const es_model *model, const es_invocation *call, es_exits *out)
{
    const es_traits *owner = es_type_traits(run->analysis, es_type_of(run->analysis, call->callee->owner));

    if (owner->like_origin)
        es_run_rule(run, call->at, owner->like_origin, es_type_of(run->analysis, call->callee->owner)->name);
    state->value = NULL;
    es_modelling m = {.run = run, .call = call, .steps = model->does, .at = call->at, .out = out};
    uint32_t windows = run->windows.count;

    if (run->follows_ranges && es_model_has(model, ES_VERB_CARRY))
        m.entry = es_state_copy(run->arena, state);
    consume_ranges(run, state, call);
    run_from(m, 0, state);
    run->windows.count = windows;
}
