#include "front/entities/entities.h"
#include "front/semantics/keys.h"
#include "front/semantics/names.h"

/* The function in `f`, `&f` or `(f)`, or a null cursor. */
static CXCursor named_function(es_entities *e, CXCursor expression)
{
    while (expression.kind == CXCursor_UnexposedExpr || expression.kind == CXCursor_ParenExpr ||
           expression.kind == CXCursor_InitListExpr ||
           (expression.kind == CXCursor_UnaryOperator &&
            es_clang.getCursorUnaryOperatorKind(expression) == CXUnaryOperator_AddrOf)) {
        es_cursors children = es_children(e->scratch, expression);
        expression = children.count == 1 ? children.items[0] : es_clang.getNullCursor();
    }
    CXCursor named = expression.kind == CXCursor_DeclRefExpr ? es_clang.getCursorReferenced(expression) : expression;
    return es_cursor_is_function(named) ? named : es_clang.getNullCursor();
}

es_name es_entity_global(es_entities *entities, CXCursor variable)
{
    es_name key = es_key_of_declaration(entities->sema, variable);

    if (!es_map_add(entities->scratch, &entities->globals_by_key, key))
        return key;

    CXCursor best = es_cursor_best(variable);
    CXType type = es_cursor_type(best);
    es_global global = {.key = key,
                        .name = es_name_qualified(entities->sema, variable),
                        .type = es_entity_type(entities, type)->key,
                        .is_const = es_clang.isConstQualifiedType(type)};
    if (global.is_const || es_type_is_reference(type)) {
        CXCursor function = named_function(entities, es_clang.Cursor_getVarDeclInitializer(best));
        if (es_cursor_exists(function))
            global.function = es_entity_function(entities, function)->key;
    }
    ES_PUSH(entities->scratch, &entities->globals, global);
    return key;
}
