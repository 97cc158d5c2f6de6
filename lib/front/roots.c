#include "front/roots.h"

#include "front/archetypes/flavours.h"
#include "front/entities/definitions.h"
#include "front/entities/functions.h"
#include "front/entities/lambdas.h"
#include "front/entities/types.h"
#include "front/semantics/constants.h"
#include "front/source/declarations.h"
#include "front/source/hidden.h"
#include "front/source/source.h"

static void enter_function(es_entities *e, CXCursor function)
{
    if (!es_clang.isCursorDefinition(function) || es_clang.CXXMethod_isDeleted(function) ||
        es_cursor_is_closure(es_cursor_scope(function)))
        return;
    if (!es_clang.CXXMethod_isDefaulted(function))
        es_definitions_add(e, function);
    /* A member that is defaulted in its class is synthesised by each unit that uses it. */
    if (!es_clang.CXXMethod_isDefaulted(es_clang.getCanonicalCursor(function)) &&
        (!e->tu->request->templates.count || es_flavour_of(function)))
        es_entity_function(e, function);
}

static enum CXChildVisitResult find_code(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    (void)data;
    if (cursor.kind == CXCursor_CallExpr || cursor.kind == CXCursor_CXXNewExpr ||
        cursor.kind == CXCursor_CXXThrowExpr ||
        (cursor.kind == CXCursor_InitListExpr && es_type_element(es_cursor_type(cursor)).kind == CXType_Record))
        return CXChildVisit_Break;
    return cursor.kind == CXCursor_LambdaExpr ? CXChildVisit_Continue : CXChildVisit_Recurse;
}

/* Whether the variable lives outside any function and template, and its initialiser may run code. */
static bool is_initialised_dynamically(CXCursor variable)
{
    return es_clang.Cursor_hasVarDeclGlobalStorage(variable) == 1 &&
           !es_cursor_is_function(es_cursor_scope(variable)) && !es_cursor_is_pattern(variable) &&
           es_cursor_exists(es_clang.Cursor_getVarDeclInitializer(variable)) &&
           es_clang.visitChildren(variable, find_code, NULL) && !es_variable_is_constant_initialised(variable);
}

/* Bodies are walked too, for their local classes and lambdas. */
static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    es_entities *e = data;

    (void)parent;
    if (cursor.kind == CXCursor_LambdaExpr)
        es_lambdas_enter_one(e, cursor);
    if (!es_clang.isDeclaration(cursor.kind) || cursor.kind == CXCursor_Namespace ||
        cursor.kind == CXCursor_LinkageSpec)
        return CXChildVisit_Recurse;
    if (!es_source_is_project(e->tu, cursor))
        return CXChildVisit_Continue;
    if (es_cursor_is_function(cursor)) {
        enter_function(e, cursor);
    } else if (cursor.kind == CXCursor_VarDecl) {
        if (e->tu->request->wants_initialisers && is_initialised_dynamically(cursor))
            es_function_enter_initialiser(e, cursor);
    } else if (es_cursor_is_class(cursor) && es_clang.isCursorDefinition(cursor) && !es_cursor_is_pattern(cursor)) {
        es_class *class = es_class_of(e->sema, cursor);
        if (es_class_is_polymorphic(e->sema, class))
            es_type_of_class(e, class);
    }
    return CXChildVisit_Recurse;
}

static bool may_be_instantiation(const es_tu *tu, CXCursor cursor)
{
    return es_cursor_is_function(cursor) && (es_cursor_exists(es_clang.getSpecializedCursorTemplate(cursor)) ||
                                             !es_hidden_is_outermost(tu, es_clang.getCursorLexicalParent(cursor)));
}

static void walk(es_entities *e, bool wants_instantiations)
{
    es_cursors top_level = es_declarations_top_level(e->tu);

    ES_EACH(cursor, &top_level) {
        if (may_be_instantiation(e->tu, *cursor) == wants_instantiations &&
            visit(*cursor, *cursor, e) == CXChildVisit_Recurse)
            es_clang.visitChildren(*cursor, visit, e);
    }
}

/* An instantiation can be listed before the namespace that holds its pattern. */
void es_roots_enter(es_entities *e)
{
    walk(e, false);
    walk(e, true);
    es_lambdas_enter(e); /* last, so that no function's id depends on a lambda */
}
