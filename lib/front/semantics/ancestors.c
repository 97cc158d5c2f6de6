/* A base is revealed when the class overrides one of its methods, when the class is converted to it, or when
 * libclang prints the class. An enclosing class may reveal one by using a typedef for it. */
#include "front/semantics/ancestors.h"

typedef struct collector {
    es_semantics *sema;
    const es_class *class;
    es_clang_types ancestors;
} collector;

static void add(collector *c, CXType type)
{
    if (type.kind == CXType_Record && !es_type_equals(type, c->class->type) && !es_types_contain(&c->ancestors, type))
        ES_PUSH(c->sema->scratch, &c->ancestors, type);
}

static void add_overridden(collector *c, CXCursor method)
{
    es_cursors overridden = es_cursor_overridden(c->sema->scratch, method);

    ES_EACH(base, &overridden)
        add(c, es_cursor_type(es_cursor_scope(*base)));
}

static CXType object_type(CXType type)
{
    return es_type_plain(type.kind == CXType_Pointer ? es_clang.getPointeeType(type) : type);
}

/* An implicit conversion is an unexposed expression. A user-defined conversion has a call between that and its
 * operand, so a conversion without one must be to a base. */
static enum CXChildVisitResult add_conversions(CXCursor cursor, CXCursor parent, CXClientData data)
{
    collector *c = data;

    if (parent.kind == CXCursor_UnexposedExpr && es_clang.isExpression(cursor.kind) &&
        es_type_equals(object_type(es_cursor_type(cursor)), c->class->type) &&
        es_clang.equalRanges(es_clang.getCursorExtent(cursor), es_clang.getCursorExtent(parent)))
        add(c, object_type(es_cursor_type(parent)));
    return CXChildVisit_Recurse;
}

es_clang_types es_ancestors_shown(es_semantics *sema, const es_class *class)
{
    collector c = {.sema = sema, .class = class};

    ES_EACH(function, &class->functions) {
        add_overridden(&c, *function);
        es_clang.visitChildren(*function, add_conversions, &c);
    }
    return c.ancestors;
}

/* In `template<> struct Node<int, true> : Value<int>, detail::Cache<true> {`, outside all brackets. */
static bool lists_base(const char *printed, es_name base)
{
    const char *list = strstr(printed, " : ");
    size_t length = strlen(base);
    int depth = 0;

    for (const char *c = list; c && *c && *c != '{'; c++) {
        if (depth == 0 && (c[-1] == ' ' || c[-1] == ':') && strncmp(c, base, length) == 0 && c[length] != ':')
            return true;
        depth += (*c == '<') - (*c == '>');
    }
    return false;
}

es_clang_types es_ancestors_printed(es_semantics *sema, const es_class *class, const es_clang_types *candidates)
{
    CXString printed = es_clang.getCursorPrettyPrinted(class->cursor, NULL);
    es_clang_types listed = {0};

    ES_EACH(type, candidates) {
        es_name name = es_take_string(es_clang.getCursorDisplayName(es_type_class(*type)));
        if (lists_base(es_clang.getCString(printed), name))
            ES_PUSH(sema->scratch, &listed, *type);
    }
    es_clang.disposeString(printed);
    return listed;
}

typedef struct alias_search {
    CXSourceLocation declared_at; /* an instantiated typedef has the location of its pattern */
    const void *owner;
    CXType found;
} alias_search;

static enum CXChildVisitResult find_alias(CXCursor cursor, CXCursor parent, CXClientData data)
{
    alias_search *s = data;

    (void)parent;
    if (cursor.kind != CXCursor_TypeRef)
        return CXChildVisit_Recurse;
    CXCursor alias = es_clang.getCursorReferenced(cursor);
    if (!es_clang.equalLocations(es_clang.getCursorLocation(alias), s->declared_at) ||
        es_cursor_identity(es_cursor_scope(alias)) != s->owner)
        return CXChildVisit_Continue;
    s->found = es_cursor_type(alias);
    return CXChildVisit_Break;
}

CXType es_ancestors_aliased(es_semantics *sema, const es_class *class, CXCursor specifier)
{
    const es_class *outer = es_class_of(sema, es_cursor_scope(class->cursor));
    CXCursor alias = es_clang.getCursorReferenced(es_cursor_child(specifier, CXCursor_TypeRef));

    if (!outer || (alias.kind != CXCursor_TypedefDecl && alias.kind != CXCursor_TypeAliasDecl) ||
        !es_type_equals(es_cursor_type(alias), es_cursor_type(specifier)))
        return (CXType){.kind = CXType_Invalid};
    alias_search s = {es_clang.getCursorLocation(alias), es_cursor_identity(outer->cursor), {.kind = CXType_Invalid}};
    for (uint32_t i = 0; i < outer->functions.count && s.found.kind == CXType_Invalid; i++)
        es_clang.visitChildren(outer->functions.items[i], find_alias, &s);
    return s.found;
}
