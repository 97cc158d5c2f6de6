/* The steps of a model that compute and store values. */
#include "analysis/models/model.h"
#include "analysis/query/policy.h"
#include "analysis/state/lifetime.h"

static bool is_pointer(es_analysis *analysis, es_operand operand)
{
    const es_type *held = es_element_type(analysis, operand.type);

    if (!operand.type)
        return false;
    return operand.type->kind == ES_TYPE_POINTER || es_type_traits(analysis, operand.type)->is_pointer_like ||
           (held && held->kind == ES_TYPE_POINTER);
}

static const es_term *sum(const es_modelling *m, const es_state *state, int64_t sign)
{
    es_operand left = es_step_operand_at(m, state, 1);
    es_operand right = es_step_operand_at(m, state, 2);
    const es_term *a = es_operand_value(m->run, state, left);
    const es_term *b = es_operand_value(m->run, state, right);
    const es_type *held = es_element_type(m->run->analysis, left.type);

    if (is_pointer(m->run->analysis, right))
        return es_difference(a, b);
    if (is_pointer(m->run->analysis, left))
        return es_offset(a, es_scale(b, sign));
    return held && held->kind == ES_TYPE_FLOAT ? es_any() : es_add(a, es_scale(b, sign));
}

/* Applies the comparison operator that the function is named after. */
static const es_term *compare(const es_modelling *m, const es_state *state)
{
    static const struct {
        const char *name;
        es_operator op;
    } operators[] = {{"operator==", ES_EQUAL},      {"operator!=", ES_NOT_EQUAL}, {"operator<", ES_LESS},
                     {"operator<=", ES_LESS_EQUAL}, {"operator>", ES_GREATER},    {"operator>=", ES_GREATER_EQUAL}};
    const char *name = es_unqualified(m->call->callee->name);

    for (size_t i = 0; i < ES_COUNT(operators); i++)
        if (strcmp(name, operators[i].name) == 0)
            return es_compute(&state->constraints, operators[i].op, es_step_operand_value(m, state, 1),
                              es_step_operand_value(m, state, 2), NULL);
    return es_any();
}

static const es_term *points_to_of(const es_modelling *m, const es_state *state, uint32_t first)
{
    es_operands operands = es_step_operands_from(m, state, first);
    const es_term *all = es_any();

    ES_EACH(operand, &operands)
        all = es_points_to_either(all, es_operand_value(m->run, state, *operand));
    return all;
}

static bool is_movable(es_operand operand)
{
    return operand.is_rvalue && es_is_in_memory(operand.type);
}

/* Whether it is a tuple or the like through which something may be moved from. */
static bool forwards_rvalue(es_analysis *analysis, const es_type *type)
{
    for (uint32_t i = 0; type && i < type->arguments.count; i++) {
        const es_type *argument = es_type_of(analysis, type->arguments.items[i]);

        if (argument && argument->kind == ES_TYPE_RVALUE_REFERENCE &&
            es_is_in_memory(es_type_of(analysis, argument->target)))
            return true;
    }
    return false;
}

static void change(const es_modelling *m, es_state *state)
{
    es_operands operands = es_step_operands_from(m, state, 0);
    es_storing how = {.at = m->at};

    ES_EACH(operand, &operands) {
        if (m->step->verb == ES_VERB_TAKE && operand->place && forwards_rvalue(m->run->analysis, operand->type))
            es_havoc(m->run, state, es_deref(es_points_to(es_peek(state, operand->place))), es_any(), how);
        if (operand->place && !operand->is_const && (m->step->verb == ES_VERB_CHANGE || is_movable(*operand)))
            es_havoc(m->run, state, es_operand_place(m->run, *operand), es_any(), how);
    }
}

static void count_into(const es_modelling *m, es_state *state)
{
    es_operands operands = es_step_operands_from(m, state, 0);

    ES_EACH(operand, &operands) {
        const es_type *target =
            operand->type && operand->type->kind == ES_TYPE_POINTER && !operand->type->target_is_const
                ? es_type_of(m->run->analysis, operand->type->target)
                : NULL;

        if (target && target->kind == ES_TYPE_INTEGER && target->is_signed && !strstr(target->name, "char"))
            es_havoc(m->run, state, es_deref(operand->value), es_any(), (es_storing){.at = m->at});
    }
}

/* A stream's content points to where its output goes, if that is not the stream itself. */
static void emit(const es_modelling *m, es_state *state)
{
    const es_term *stream = es_step_operand_at(m, state, 0).place;
    es_storing how = {.at = m->at};
    es_targets targets;

    if (!stream || stream->flags & ES_HIDDEN)
        return;
    es_targets_of(stream, &targets);
    const es_term *root = es_root(stream);
    if (!targets.count && root->kind == ES_POINTEE && root->a->kind != ES_CONSTANT)
        es_store(m->run, state, es_world(), es_any(), how);
    es_store(m->run, state, es_part(stream, es_builtin(ES_SLOT_FIRST)), es_any(), how);
    es_havoc(m->run, state, es_deref(es_peek(state, es_content_of(stream))), es_any(), how);
}

/* Notes something about the new block that `pointer` refers to, if it does refer to one. */
static void mark_block(const es_modelling *m, es_state *state, const es_term *pointer, es_builtin_slot slot,
                       const es_term *value)
{
    const es_term *root = es_root(es_deref(pointer));

    if (root->kind == ES_FRESH && es_state_find(state, root))
        es_poke(m->run->arena, state, es_part(root, es_builtin(slot)), value, false);
}

static void share(const es_modelling *m, es_state *state)
{
    es_operand owner = es_step_operand_at(m, state, 0);
    const es_type *type = es_element_type(m->run->analysis, owner.type);
    const es_traits *traits = es_type_traits(m->run->analysis, type);

    const es_term *pointer = es_operand_value(m->run, state, owner);

    /* With no destructor, nothing releases what the object points to. Its block is no longer for this function to free.
     */
    if (type && !type->destructor) {
        mark_block(m, state, pointer, ES_SLOT_LIFE, es_any());
        return;
    }
    es_let_escape(state, pointer, false);
    if (type && !(traits->is_modelled && traits->is_plain))
        mark_block(m, state, pointer, ES_SLOT_SHARED, es_named(ES_TYPE_TAG, type->key, 0));
}

/* An allocation's first unsigned argument is its size. */
static const es_term *acquire(const es_modelling *m, es_state *state)
{
    const es_term *block = es_acquire(m->run, state, m->step->operands[1].word, m->at);

    for (uint32_t i = 0; i < m->call->count; i++) {
        const es_type *type = es_argument_type(m->run, m->call, i);

        if (type && type->kind == ES_TYPE_INTEGER && !type->is_signed) {
            es_note_extent(m->run, state, block, m->call->arguments[i]);
            break;
        }
    }
    return block;
}

static const es_term *computed(const es_modelling *m, es_state *state)
{
    const es_step *step = m->step;

    switch (step->verb) {
    case ES_VERB_SET:
        return es_step_operand_value(m, state, 1);
    case ES_VERB_MIX:
        return points_to_of(m, state, 1);
    case ES_VERB_ADD:
    case ES_VERB_SUBTRACT:
        return sum(m, state, step->verb == ES_VERB_ADD ? 1 : -1);
    case ES_VERB_COMPARE:
        return compare(m, state);
    case ES_VERB_TEST:
    case ES_VERB_NEGATE:
        return es_relate(step->verb == ES_VERB_TEST ? ES_IS_NOT_ZERO : ES_IS_ZERO, es_step_operand_value(m, state, 1));
    case ES_VERB_OBSERVE:
        return es_maybe_clobbered(m->at.id, es_step_operand_value(m, state, 1));
    case ES_VERB_COUNT:
        return es_symbol_of(m->at.id, es_any(), ES_PLAIN | ES_NONNEGATIVE);
    case ES_VERB_START:
        return es_acquire(m->run, state, es_running_thread(), m->at);
    case ES_VERB_UNCAUGHT:
        return es_uncaught(state);
    default:
        return acquire(m, state);
    }
}

es_state *es_step_values(const es_modelling *m, es_state *state)
{
    switch (m->step->verb) {
    case ES_VERB_SYNCHRONISE:
        es_clobber(state, m->at.id);
        break;
    case ES_VERB_CHANGE:
    case ES_VERB_TAKE:
        change(m, state);
        break;
    case ES_VERB_COUNT_INTO:
        count_into(m, state);
        break;
    case ES_VERB_SWAP: {
        const es_term *first = es_step_operand_value(m, state, 0);

        es_operand_set(m, state, es_step_operand_at(m, state, 0), es_step_operand_value(m, state, 1));
        es_operand_set(m, state, es_step_operand_at(m, state, 1), first);
        break;
    }
    case ES_VERB_EMIT:
        emit(m, state);
        break;
    case ES_VERB_RELEASE:
        es_release(m->run, state, es_step_operand_value(m, state, 0), m->at);
        break;
    case ES_VERB_SHARE:
        share(m, state);
        break;
    case ES_VERB_MAP_FILE:
        mark_block(m, state, es_step_operand_value(m, state, 0), ES_SLOT_MAPPED, es_constant(1));
        break;
    case ES_VERB_FOLLOW:
        es_run_note_use(m->run, state, es_step_operand_value(m, state, 0), m->at.trace->site);
        break;
    case ES_VERB_KEEP:
        es_let_escape(state, points_to_of(m, state, 0), false);
        break;
    default: {
        const es_term *value = computed(m, state);
        es_operand target = es_step_operand_at(m, state, 0);
        const es_term *store = es_operand_place(m->run, target);

        /* The content of a new object gets a symbol, so that later queries of its size and keys agree. */
        if (store && store != target.place && store->flags & ES_OWN && value->kind == ES_ANY)
            value = es_name_value(value, m->at.id, 0);
        es_operand_set(m, state, target, value);
    }
    }
    return state;
}
