#include "front/bodies.h"

#include "front/entities/callbacks.h"
#include "front/entities/definitions.h"
#include "front/lower/lower.h"
#include "front/source/diagnostics.h"
#include "front/source/expressions.h"

static void fill_forwarder(es_entities *e, es_function_entry *entry, CXCursor target)
{
    if (es_cursor_exists(target))
        es_lower_forwarder(e, entry->class->type, es_entity_function(e, target), &entry->function);
}

/* The operator() behind the static function that a closure converts to. */
static CXCursor call_operator(const es_function_entry *invoker)
{
    ES_EACH(function, &invoker->class->functions) {
        if (es_cursor_spelling(*function) == es_intern("operator()") &&
            es_cursor_has_same_parameters(*function, invoker->cursor))
            return *function;
    }
    return es_clang.getNullCursor();
}

static void fill_lambda(es_entities *e, es_function_entry *entry)
{
    CXCursor expression = es_expressions_lambda(e->tu, entry->class->cursor);
    bool is_hidden = !es_cursor_exists(expression); /* as in a variable that is instantiated */

    if ((is_hidden && entry->class->fields.count) || !es_cursor_exists(es_cursor_body(entry->cursor)))
        return;
    entry->function.has_errors |= es_diagnostics_inside(e->tu, is_hidden ? entry->cursor : expression);
    es_definitions_attach(e, entry->cursor, &entry->function);
    es_lower_lambda(e, expression, entry->cursor, &entry->function);
}

static void fill_written(es_entities *e, es_function_entry *entry, bool is_implicit)
{
    if (!es_cursor_exists(es_cursor_body(entry->cursor)))
        return;
    entry->function.has_errors |= es_diagnostics_inside(e->tu, entry->cursor);
    if (!is_implicit)
        es_definitions_attach(e, entry->cursor, &entry->function);
    /* The unit's own facts have it. Left out of those with archetypes, an edit to it does not have them tried again. */
    if (e->tu->request->templates.count && entry->function.definition && !entry->function.is_instantiation)
        return;
    es_lower_definition(e, entry->cursor, &entry->function);
}

static void fill_member(es_entities *e, es_function_entry *entry)
{
    bool is_closure = entry->class->is_closure;
    es_name name = es_cursor_spelling(entry->cursor);

    if (is_closure && name == es_intern("operator()"))
        fill_lambda(e, entry);
    else if (is_closure && name == es_intern("__invoke"))
        fill_forwarder(e, entry, call_operator(entry));
    else if (es_function_is_inherited(e, entry->cursor))
        fill_forwarder(e, entry, es_function_inherited_target(e, entry->cursor));
    else
        fill_written(e, entry, is_closure || entry->function.is_implicit);
}

/* Destroying a dependent base lowers to no call. That is right in a pattern, but in an instantiation it would hide
 * the base's destructor. */
static bool has_unknown_base(es_entities *e, es_class *class)
{
    es_class_bases bases = es_class_bases_of(e->sema, class);

    ES_EACH(base, &bases) {
        if (base->type.kind != CXType_Record)
            return true;
    }
    return false;
}

static void fill(es_entities *e, es_function_entry *entry)
{
    es_class *class = entry->class;

    /* Clang silently drops the uses of a field that has an error. */
    entry->function.has_errors |= class && es_clang.isInvalidDeclaration(class->cursor);
    if (entry->function.is_modelled) {
        es_callbacks_find(e, entry);
    } else if (class && entry->is_memberwise) {
        if (!class->is_modelled && !class->is_pattern &&
            !(entry->kind == ES_MEMBER_DESTROY && has_unknown_base(e, class)))
            es_lower_special(e, class->type, entry->kind, &entry->function);
    } else if (class) {
        if (es_cursor_exists(entry->cursor))
            fill_member(e, entry);
    } else if (entry->cursor.kind == CXCursor_VarDecl) {
        entry->function.has_errors |= es_diagnostics_inside(e->tu, entry->cursor);
        es_lower_initialiser(e, entry->cursor, &entry->function);
    } else if (es_cursor_exists(entry->cursor)) {
        fill_written(e, entry, entry->function.is_implicit);
    }
}

void es_bodies_fill(es_entities *e)
{
    for (uint32_t i = 0; i < e->functions.count; i++)
        fill(e, e->functions.items[i]);
}
