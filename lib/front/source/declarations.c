#include "front/source/declarations.h"

#include "base/limits.h"
#include "front/source/source.h"

typedef struct es_declarations {
    es_cursors top_level;
    es_map macros;          /* name to definitions */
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

static enum CXChildVisitResult visit_top_level(CXCursor cursor, CXCursor parent, CXClientData data)
{
    es_tu *tu = data;

    (void)parent;
    if (cursor.kind == CXCursor_MacroDefinition)
        es_group_add(tu->scratch, &tu->declarations->macros, es_cursor_spelling(cursor), cursor);
    if (es_clang.isDeclaration(cursor.kind))
        ES_PUSH(tu->scratch, &tu->declarations->top_level, cursor);
    if (es_cursor_is_function(cursor))
        add_member(tu, cursor);
    return CXChildVisit_Continue;
}

static es_declarations *top_level_index(es_tu *tu)
{
    if (!tu->declarations) {
        tu->declarations = ES_NEW(tu->scratch, es_declarations);
        es_clang.visitChildren(es_clang.getTranslationUnitCursor(tu->unit), visit_top_level, tu);
    }
    return tu->declarations;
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

bool es_macro_exists(es_tu *tu, es_name name)
{
    return es_group_get(&top_level_index(tu)->macros, name).count > 0;
}

/* `#define CHECK CHECK_IMPL` takes them too, by ending in the name of a macro that does. */
static bool takes_arguments(es_tu *tu, es_name name, unsigned aliases_left)
{
    es_cursors definitions = es_group_get(&top_level_index(tu)->macros, name);

    ES_EACH(definition, &definitions) {
        /* clang_Cursor_isMacroFunctionLike knows nothing of a macro that has since been undefined. */
        es_position place = es_position_at(tu, es_clang.getCursorLocation(*definition), ES_VIEW_FILE);
        es_position next = es_position_next(place);
        if (!place.source)
            return es_clang.Cursor_isMacroFunctionLike(*definition);
        if (es_position_is(next, "(") && es_position_token(next)->offset == es_position_token(place)->end)
            return true;
        for (; next.source; next = es_position_next(next))
            place = next;
        if (aliases_left && es_position_text(place) != name &&
            takes_arguments(tu, es_position_text(place), aliases_left - 1))
            return true;
    }
    return false;
}

bool es_macro_takes_arguments(es_tu *tu, es_name name)
{
    return takes_arguments(tu, name, ES_MOST_MACRO_ALIASES);
}
