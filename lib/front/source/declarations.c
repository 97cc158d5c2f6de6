#include "front/source/declarations.h"

#include "front/source/hidden.h"
#include "front/source/source.h"

typedef struct es_declarations {
    es_cursors top_level;
    es_cursors macros, includes;
    es_map instantiated;    /* class to functions */
    es_map specialisations; /* name to classes */

    bool has_nested;
    es_map free_functions; /* name to functions */
    es_map patterns;       /* location to class template */
    es_map named_patterns; /* name to class templates and specialisations */
} es_declarations;

void es_group_add(es_arena *arena, es_map *map, const void *key, CXCursor cursor)
{
    es_cursors *group = es_map_ensure(arena, map, key, sizeof *group);

    ES_PUSH(arena, group, cursor);
}

es_cursors es_group_get(const es_map *map, const void *key)
{
    const es_cursors *group = key ? es_map_get(map, key) : NULL;

    return group ? *group : (es_cursors){0};
}

static void add_member(es_tu *tu, CXCursor function)
{
    es_declarations *d = tu->declarations;
    CXCursor class = es_cursor_scope(function);

    if (!es_cursor_is_class(class) || es_cursor_is_template(class) ||
        !es_cursor_exists(es_clang.getSpecializedCursorTemplate(function)))
        return;
    const void *identity = es_cursor_identity(class);
    if (!es_map_get(&d->instantiated, identity))
        es_group_add(tu->scratch, &d->specialisations, es_cursor_spelling(class), class);
    es_group_add(tu->scratch, &d->instantiated, identity, function);
}

/* A member that is deleted or defaulted in a library's class template. Only an explicit instantiation lists it, and not
 * from a precompiled preamble. The pattern tells as much. */
static bool is_unwritten_member(es_tu *tu, CXCursor cursor)
{
    return es_cursor_is_function(cursor) &&
           (es_clang.CXXMethod_isDeleted(cursor) ||
            es_clang.CXXMethod_isDefaulted(es_clang.getCanonicalCursor(cursor))) &&
           es_cursor_exists(es_clang.getSpecializedCursorTemplate(cursor)) &&
           es_cursor_is_class(es_cursor_scope(cursor)) && !es_source_is_project(tu, cursor);
}

static enum CXChildVisitResult visit_top_level(CXCursor cursor, CXCursor parent, CXClientData data)
{
    es_tu *tu = data;

    (void)parent;
    if (cursor.kind == CXCursor_MacroDefinition)
        ES_PUSH(tu->scratch, &tu->declarations->macros, cursor);
    if (cursor.kind == CXCursor_InclusionDirective)
        ES_PUSH(tu->scratch, &tu->declarations->includes, cursor);
    if (es_clang.isDeclaration(cursor.kind) && !is_unwritten_member(tu, cursor))
        ES_PUSH(tu->scratch, &tu->declarations->top_level, cursor);
    return CXChildVisit_Continue;
}

static es_declarations *top_level_index(es_tu *tu)
{
    if (tu->declarations)
        return tu->declarations;
    es_declarations *d = tu->declarations = ES_NEW(tu->scratch, es_declarations);

    es_clang.visitChildren(es_clang.getTranslationUnitCursor(tu->unit), visit_top_level, tu);
    if (tu->precompiled)
        d->top_level = es_hidden_top_level(tu, &d->top_level);
    ES_EACH(cursor, &d->top_level)
        if (es_cursor_is_function(*cursor))
            add_member(tu, *cursor);
    return d;
}

static enum CXChildVisitResult visit_nested(CXCursor cursor, CXCursor parent, CXClientData data)
{
    es_tu *tu = data;

    (void)parent;
    if (es_cursor_is_function(cursor)) {
        if (es_cursor_declared_kind(cursor) == CXCursor_FunctionDecl)
            es_group_add(tu->scratch, &tu->declarations->free_functions, es_cursor_spelling(cursor), cursor);
        return CXChildVisit_Continue;
    }
    unsigned location = es_cursor_is_template(cursor) ? es_clang.getCursorLocation(cursor).int_data : 0;
    if (location && es_clang.isCursorDefinition(cursor))
        es_map_put_id(tu->scratch, &tu->declarations->patterns, location,
                      es_arena_copy(tu->scratch, &cursor, sizeof cursor));
    if (es_cursor_is_class(cursor) && es_clang.isCursorDefinition(cursor) &&
        (location || es_cursor_is_template(es_clang.getSpecializedCursorTemplate(cursor))))
        es_group_add(tu->scratch, &tu->declarations->named_patterns, es_cursor_spelling(cursor), cursor);
    bool is_scope = es_cursor_is_class(cursor) || cursor.kind == CXCursor_Namespace ||
                    cursor.kind == CXCursor_LinkageSpec || cursor.kind == CXCursor_UnexposedDecl ||
                    cursor.kind == CXCursor_FriendDecl;
    return is_scope ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

static es_declarations *nested_index(es_tu *tu)
{
    es_declarations *d = top_level_index(tu);

    if (!d->has_nested) {
        d->has_nested = true;
        ES_EACH(cursor, &d->top_level) {
            if (visit_nested(*cursor, *cursor, tu) == CXChildVisit_Recurse)
                es_clang.visitChildren(*cursor, visit_nested, tu);
        }
    }
    return d;
}

es_cursors es_declarations_top_level(es_tu *tu)
{
    return top_level_index(tu)->top_level;
}

void es_declarations_visit(es_tu *tu, CXCursorVisitor visitor, CXClientData data)
{
    CXCursor unit = es_clang.getTranslationUnitCursor(tu->unit);

    ES_EACH(cursor, &top_level_index(tu)->top_level) {
        enum CXChildVisitResult result = visitor(*cursor, unit, data);

        if (result == CXChildVisit_Break ||
            (result == CXChildVisit_Recurse && es_clang.visitChildren(*cursor, visitor, data)))
            return;
    }
}

es_cursors es_declarations_macros(es_tu *tu)
{
    return top_level_index(tu)->macros;
}

es_cursors es_declarations_includes(es_tu *tu)
{
    return top_level_index(tu)->includes;
}

es_cursors es_declarations_instantiated(es_tu *tu, CXCursor class)
{
    return es_group_get(&top_level_index(tu)->instantiated, es_cursor_identity(class));
}

es_cursors es_declarations_specialisations(es_tu *tu, es_name name)
{
    return es_group_get(&top_level_index(tu)->specialisations, name);
}

es_cursors es_declarations_free_functions(es_tu *tu, es_name name)
{
    return es_group_get(&nested_index(tu)->free_functions, name);
}

es_cursors es_declarations_patterns_named(es_tu *tu, es_name name)
{
    return es_group_get(&nested_index(tu)->named_patterns, name);
}

CXCursor es_declarations_pattern_at(es_tu *tu, CXSourceLocation location)
{
    const CXCursor *pattern = location.int_data ? es_map_get_id(&nested_index(tu)->patterns, location.int_data) : NULL;

    return pattern ? *pattern : es_clang.getNullCursor();
}
