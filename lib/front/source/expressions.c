#include "front/source/expressions.h"

#include "front/source/declarations.h"

typedef struct es_expressions {
    es_map lambdas; /* closure to expression */
    es_map searched_scopes;

    bool has_types;
    es_map seen_types;
    es_map specialisations; /* name to classes */
} es_expressions;

static es_expressions *tables(es_tu *tu)
{
    if (!tu->expressions)
        tu->expressions = ES_NEW(tu->scratch, es_expressions);
    return tu->expressions;
}

void es_expressions_note_lambda(es_tu *tu, CXCursor expression)
{
    CXCursor closure = es_type_class(es_cursor_type(expression));

    if (es_cursor_exists(closure))
        es_group_add(tu->scratch, &tables(tu)->lambdas, es_cursor_identity(closure), expression);
}

static enum CXChildVisitResult note_lambda(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    if (cursor.kind == CXCursor_LambdaExpr)
        es_expressions_note_lambda(data, cursor);
    return CXChildVisit_Recurse;
}

static enum CXVisitorResult search_field(CXCursor field, CXClientData data)
{
    es_clang.visitChildren(field, note_lambda, data);
    return CXVisit_Continue;
}

CXCursor es_expressions_lambda(es_tu *tu, CXCursor closure)
{
    es_expressions *x = tables(tu);
    const void *identity = es_cursor_identity(closure);

    /* The lambda is usually in the enclosing function; one in a default argument may be further out. */
    for (CXCursor scope = es_cursor_scope(closure); es_cursor_exists(scope); scope = es_cursor_scope(scope)) {
        if (es_map_get(&x->lambdas, identity))
            break;
        if (!es_map_add(tu->scratch, &x->searched_scopes, scope.data[0]))
            continue;
        if (scope.kind == CXCursor_TranslationUnit)
            es_declarations_visit(tu, note_lambda, tu);
        else
            es_clang.visitChildren(scope, note_lambda, tu);
        if (es_cursor_is_class(scope) && !es_cursor_is_template(scope))
            es_clang.Type_visitFields(es_cursor_type(scope), search_field, tu);
    }
    es_cursors found = es_group_get(&x->lambdas, identity);
    return found.count ? found.items[0] : es_clang.getNullCursor();
}

static enum CXChildVisitResult stop_at_variable(CXCursor cursor, CXCursor parent, CXClientData data)
{
    const CXSourceLocation *location = data;

    (void)parent;
    if ((cursor.kind != CXCursor_DeclRefExpr && cursor.kind != CXCursor_VariableRef) ||
        es_clang.getCursorLocation(cursor).int_data != location->int_data)
        return CXChildVisit_Recurse;
    enum CXCursorKind named = es_clang.getCursorReferenced(cursor).kind;
    return named == CXCursor_VarDecl || named == CXCursor_ParmDecl ? CXChildVisit_Break : CXChildVisit_Recurse;
}

/* clang_getCursor finds nothing in the global namespace of a precompiled preamble. */
bool es_expressions_names_variable(es_tu *tu, CXCursor closure, CXSourceLocation location)
{
    CXCursor expression = es_expressions_lambda(tu, closure);

    return es_clang.visitChildren(es_cursor_exists(expression) ? expression : closure, stop_at_variable, &location);
}

static void note_type(es_tu *tu, CXType type)
{
    es_expressions *x = tu->expressions;

    if (type.kind == CXType_Invalid || !es_map_add(tu->scratch, &x->seen_types, type.data[0]))
        return;
    CXType plain = es_type_element(type);
    if (!es_type_equals(plain, type))
        note_type(tu, plain);
    else if (type.kind == CXType_Pointer || es_type_is_reference(type))
        note_type(tu, es_clang.getPointeeType(type));
    else if (type.kind == CXType_Record && es_clang.Type_getNumTemplateArguments(type) >= 0) {
        CXCursor class = es_type_class(type);
        es_group_add(tu->scratch, &x->specialisations, es_cursor_spelling(class), class);
        es_clang_types arguments = es_type_arguments(tu->scratch, type);
        ES_EACH(argument, &arguments)
            note_type(tu, *argument);
    }
}

static enum CXChildVisitResult note_types(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    if (es_clang.isPreprocessing(cursor.kind))
        return CXChildVisit_Continue;
    note_type(data, es_clang.getCursorType(cursor));
    /* The conversion to a base of an implicit `this` is not shown, but the member names its class. */
    if (cursor.kind == CXCursor_MemberRefExpr)
        note_type(data, es_clang.getCursorType(es_cursor_scope(es_clang.getCursorReferenced(cursor))));
    return CXChildVisit_Recurse;
}

es_cursors es_expressions_specialisations(es_tu *tu, es_name name)
{
    es_expressions *x = tables(tu);

    if (!x->has_types) {
        x->has_types = true;
        es_declarations_visit(tu, note_types, tu);
    }
    return es_group_get(&x->specialisations, name);
}
