/* Finds fields and globals whose value is known to violate their declared condition. */
#include "analysis/exec/flow.h"
#include "analysis/query/policy.h"
#include "analysis/state/lifetime.h"
#include "analysis/verdict/search.h"

#include <ctype.h>

/* ---- Numbers ---- */

/* The store of this function that wrote `place` last; else NULL. */
static const es_instruction *latest_store(const es_search *s, const es_term *place)
{
    const es_write *write = es_state_history(s->state, place);
    es_flow flow;

    if (!write || write->stale)
        return NULL;
    es_flow_build(s->run, &flow);
    uint64_t rank = ((uint64_t)write->id >> ES_RANK_SHIFT) - 1;
    if (rank >= flow.count)
        return NULL;
    const es_block *block = &s->run->function->blocks.items[flow.order[rank]];
    for (uint32_t i = 0; i < block->instructions.count; i++)
        if (block->instructions.items[i].op == ES_OP_STORE &&
            es_id_within((int64_t)(rank + 1) << ES_RANK_SHIFT, i) == write->id)
            return &block->instructions.items[i];
    return NULL;
}

/* The constraints have no floating-point values, so `speed = -1.f` is read from its text. */
static bool assigned_literal(const es_search *s, const es_term *place, long double *out)
{
    const es_instruction *store = latest_store(s, place);
    const es_site *site = store ? &s->run->function->sites.items[store->site] : NULL;
    const char *sign = site && !site->macros.count ? strchr(site->text, '=') : NULL;
    char *rest;

    if (!sign || sign == site->text || strchr("+-*/", sign[-1]))
        return false;
    const char *number = sign + 1 + strspn(sign + 1, " ");
    const char *digits = number + (*number == '-');
    if (*digits != '.' && !isdigit((unsigned char)*digits))
        return false;
    *out = strtold(number, &rest);
    return !*rest || (tolower((unsigned char)*rest) == 'f' && !rest[1]);
}

static bool is_violated_by(const es_condition *holds, long double low, long double high)
{
    if (holds->kind == ES_HOLDS_OUTSIDE)
        return low >= holds->low && high <= holds->high;
    return high < holds->low || (holds->is_low_open && high == holds->low) || low > holds->high ||
           (holds->is_high_open && low == holds->high);
}

static const char *bad_number(const es_search *s, const es_condition *holds, const es_term *place, const es_type *type)
{
    long double literal;

    if (type->kind == ES_TYPE_FLOAT)
        return assigned_literal(s, place, &literal) && is_violated_by(holds, literal, literal)
                   ? es_intern_printf("is %Lg", literal)
                   : NULL;
    es_range range = es_range_of(&s->state->constraints, es_peek(s->state, place));
    /* Terms are unbounded, while an unsigned field has wrapped around. */
    if (es_is_in_memory(type) || es_range_is_full(range) ||
        (type->kind == ES_TYPE_INTEGER && !type->is_signed && range.high < 0) ||
        !is_violated_by(holds, (long double)range.low, (long double)range.high))
        return NULL;
    if (type->kind == ES_TYPE_BOOL)
        return range.high ? "is true" : "is false";
    if (range.low == range.high)
        return es_intern_printf("is %lld", (long long)range.low);
    return (long double)range.high <= holds->low ? es_intern_printf("is at most %lld", (long long)range.high)
                                                 : es_intern_printf("is at least %lld", (long long)range.low);
}

/* ---- Pointers, names and containers ---- */

/* Counts the scalars and contents in an object: all of them, and those known to be null, zero or empty. */
static void count_blanks(const es_search *s, const es_term *place, const es_type *type, uint32_t *all, uint32_t *blank)
{
    es_analysis *analysis = s->run->analysis;
    bool is_modelled = es_type_traits(analysis, type)->is_modelled;

    if (!type || type->kind != ES_TYPE_CLASS || is_modelled) {
        ++*all;
        *blank += es_is_zero(&s->state->constraints, es_peek(s->state, is_modelled ? es_content_of(place) : place));
        return;
    }
    ES_EACH(base, &type->bases)
        count_blanks(s, place, es_type_of(analysis, base->type), all, blank);
    ES_EACH(field, &type->fields)
        count_blanks(s, es_part(place, es_field_slot(analysis, field->key)), es_type_of(analysis, field->type), all,
                     blank);
}

static const char *bad_blank(const es_search *s, const es_term *place, const es_type *type)
{
    uint32_t all = 0;
    uint32_t blank = 0;

    count_blanks(s, place, type, &all, &blank);
    if (!all || blank < all)
        return NULL;
    return type->kind == ES_TYPE_CLASS ? "is empty" : "is null";
}

static bool is_pointer(const es_search *s, es_name key)
{
    const es_type *type = es_type_of(s->run->analysis, key);

    return type && (type->kind == ES_TYPE_POINTER || es_type_traits(s->run->analysis, type)->is_pointer_like);
}

static bool is_null(const es_search *s, const es_term *value)
{
    return es_is_zero(&s->state->constraints, value) ||
           (value->kind == ES_STORE && es_is_constant(es_project(value, es_builtin(ES_SLOT_CONTENT)), 0));
}

static bool has_null_element(const es_search *s, const es_term *content, const es_type *container)
{
    bool is_keyed = container->arguments.count > 1 && es_class_acts_as(s->run->analysis, container, ES_CLASS_KEYED);
    bool first_points = container->arguments.count && is_pointer(s, container->arguments.items[0]);

    for (; content->kind == ES_PUSHED || content->kind == ES_INSERTED || content->kind == ES_STORE;
         content = content->a) {
        if (content->kind == ES_STORE && content->b == es_builtin(ES_SLOT_TAG))
            continue;
        if (first_points && is_null(s, content->kind == ES_INSERTED ? content->b : content->c) &&
            (content->kind != ES_STORE || (!is_keyed && es_is_index(content->b))))
            return true;
        if (is_keyed && is_pointer(s, container->arguments.items[1]) &&
            is_null(s, es_project(content->c, es_builtin(ES_SLOT_SECOND))))
            return true;
        if (content->kind == ES_STORE) /* It may have replaced what lies deeper. */
            break;
    }
    return false;
}

/* A class that wraps containers holds what they do. */
static bool holds_null(const es_search *s, const es_term *place, const es_type *type)
{
    es_analysis *analysis = s->run->analysis;

    if (!type || type->kind != ES_TYPE_CLASS)
        return false;
    if (es_type_traits(analysis, type)->is_modelled)
        return has_null_element(s, es_peek(s->state, es_content_of(place)), type);
    ES_EACH(field, &type->fields)
        if (holds_null(s, es_part(place, es_field_slot(analysis, field->key)), es_type_of(analysis, field->type)))
            return true;
    return false;
}

/* ---- The search ---- */

/* How the field at `place` violates `holds`, in words; else NULL. */
static const char *violation(const es_search *s, const es_condition *holds, const es_term *place, const es_type *type)
{
    switch (holds->kind) {
    case ES_HOLDS_WITHIN:
    case ES_HOLDS_OUTSIDE:
        return bad_number(s, holds, place, type);
    case ES_HOLDS_NOT_BLANK:
        return bad_blank(s, place, type);
    case ES_HOLDS_NO_NULL_ELEMENT:
        return holds_null(s, place, type) ? "holds a null pointer" : NULL;
    case ES_HOLDS_UNSAID:
    case ES_HOLDS_PREDICATE:
        break;
    }
    return NULL;
}

/* The reason why `place` is broken; NULL when it is no field or global with a condition that it violates. */
static es_name reason_at(const es_search *s, const es_term *place)
{
    es_analysis *analysis = s->run->analysis;
    const es_global *global = es_global_at(analysis, place);
    const es_slot *slot = place->kind == ES_PART && !es_is_index(place->b) ? place->b->slot : NULL;

    if (!slot && !global)
        return NULL;
    es_name name = slot ? slot->name : global->name;
    const es_type *type = es_type_of(analysis, slot ? slot->type : global->type);
    ES_EACH(each, es_conditions_of(analysis, name)) {
        const es_field_condition *condition = *each;
        const char *how = type ? violation(s, &condition->holds, place, type) : NULL;

        if (how && condition->name)
            return es_intern_printf("the invariant \"%s\" (%s) is broken: %s %s", condition->name,
                                    condition->holds.text, name, how);
        if (how)
            return es_intern_printf("the invariant %s is broken: %s %s", condition->holds.text, name, how);
    }
    return NULL;
}

/* A caller may have given the field a valid value that is not the old one. */
static void drop_repaired(es_search *s)
{
    es_defects unrepaired = {0};

    ES_EACH(defect, &s->found)
        if (defect->kind != ES_DEFECT_INVARIANT || reason_at(s, defect->place) ||
            (es_peek(s->state, defect->place) == defect->value && !latest_store(s, defect->place)))
            ES_PUSH(s->run->arena, &unrepaired, *defect);
    s->found = unrepaired;
}

void es_find_violations(es_search *s)
{
    const es_function *function = s->run->function;

    if (!s->run->analysis->settings.has_conditions)
        return;
    drop_repaired(s);
    ES_EACH(change, s->changes) {
        const es_write *write = es_state_explain(s->state, change->place);

        if (!write || write->is_guessed || write->stale || es_is_freed(s->state, change->place) ||
            (function->kind == ES_FUNCTION_DESTRUCTOR &&
             es_is_within(change->place, es_deref(es_argument(s->run->analysis, function, 0)))))
            continue;
        for (const es_term *place = change->place; place; place = place->kind == ES_PART ? place->a : NULL) {
            es_name reason = es_is_exact(place) ? reason_at(s, place) : NULL;

            if (reason)
                es_search_report(
                    s,
                    (es_defect){.kind = ES_DEFECT_INVARIANT, .place = place, .cause = write->trace, .reason = reason},
                    es_describe_place(s->run, place));
        }
    }
}
