/* libclang folds constants as if at run time, so std::is_constant_evaluated() is false even where the language makes
 * it true. This file finds the constants that may be wrong for that reason. */
#include "front/semantics/constants.h"

#include "front/semantics/classes.h"
#include "front/semantics/names.h"
#include "front/source/source.h"

/* ---- Immediate functions ---- */

/* Looks only at the specifiers, before the parameter list. */
static bool says_consteval(es_arena *arena, const char *declaration)
{
    es_tokens tokens =
        strstr(declaration, "consteval") ? es_lex(arena, declaration, strlen(declaration)) : (es_tokens){0};
    int depth = 0;

    ES_EACH(token, &tokens) {
        if (depth == 0 && es_token_is(token, "consteval"))
            return true;
        if (depth == 0 && es_token_is(token, "(") &&
            (token == tokens.items || !es_token_is(token - 1, "__attribute__")))
            break;
        depth += es_token_nesting(token);
    }
    return false;
}

/* libclang has no query for these specifiers, and in the source a macro may hide them. */
static es_name printed_declaration(CXCursor declaration)
{
    CXPrintingPolicy policy = es_clang.getCursorPrintingPolicy(declaration);

    es_clang.PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
    es_name printed = es_take_string(es_clang.getCursorPrettyPrinted(declaration, policy));
    es_clang.PrintingPolicy_dispose(policy);
    return printed;
}

bool es_function_is_consteval(es_semantics *sema, CXCursor function)
{
    if (sema->tu->predates_cxx17 || !es_cursor_is_function(function) || !es_clang.Cursor_isFunctionInlined(function))
        return false;
    const bool *known = es_map_get(&sema->immediates, function.data[0]);
    if (known)
        return *known;
    bool is_immediate = says_consteval(sema->scratch, printed_declaration(function));

    es_map_put(sema->scratch, &sema->immediates, function.data[0],
               es_arena_copy(sema->scratch, &is_immediate, sizeof is_immediate));
    return is_immediate;
}

bool es_function_may_be_constexpr(CXCursor function)
{
    if (!es_cursor_is_template(function) && !es_clang.Cursor_isFunctionInlined(function))
        return false;
    es_name printed = printed_declaration(function);

    return strstr(printed, "constexpr") || strstr(printed, "consteval");
}

bool es_variable_is_constant_initialised(CXCursor variable)
{
    es_name printed = printed_declaration(variable);
    const char *specifier = strstr(printed, "constexpr ");

    return (specifier && specifier < printed + strcspn(printed, "=({")) || strstr(printed, "constinit ");
}

/* ---- The search for the question, which reads each declaration at most once ---- */

typedef struct search {
    es_semantics *sema;
    es_cursors pending;
    bool is_in_library; /* library functions give the same result in both contexts, but may call the user's */
} search;

static void reach(search *s, CXCursor declaration)
{
    if (!es_cursor_exists(declaration) || !es_map_add(s->sema->scratch, &s->sema->context_free, declaration.data[0]))
        return;
    ES_PUSH(s->sema->scratch, &s->pending, declaration);
}

static void reach_class(search *s, CXType type)
{
    reach(s, es_type_class(es_type_element(type)));
}

/* Visits the class's constructors and destructor, since libclang hides most calls of them. */
static void reach_members(search *s, es_class *class)
{
    es_class_bases bases = es_class_bases_of(s->sema, class);

    ES_EACH(base, &bases)
        reach_class(s, base->type);
    ES_EACH(field, &class->fields) {
        reach(s, *field);
        reach_class(s, es_cursor_type(*field));
    }
    ES_EACH(function, &class->functions)
        if (function->kind == CXCursor_Constructor || function->kind == CXCursor_Destructor)
            reach(s, es_cursor_best(*function));
}

/* `if consteval` is the only `if` without a condition before its block. */
static bool is_if_consteval(const search *s, CXCursor cursor)
{
    es_cursors parts = cursor.kind == CXCursor_IfStmt ? es_children(s->sema->scratch, cursor) : (es_cursors){0};

    return parts.count && parts.items[0].kind == CXCursor_CompoundStmt;
}

static enum CXChildVisitResult read_cursor(CXCursor cursor, CXCursor parent, CXClientData data)
{
    search *s = data;

    (void)parent;
    if (!s->is_in_library && is_if_consteval(s, cursor))
        return CXChildVisit_Break;
    if (cursor.kind == CXCursor_InitListExpr)
        reach_class(s, es_cursor_type(cursor));
    if (cursor.kind != CXCursor_CallExpr && cursor.kind != CXCursor_DeclRefExpr &&
        cursor.kind != CXCursor_MemberRefExpr)
        return CXChildVisit_Recurse;

    CXCursor named = es_clang.getCursorReferenced(cursor);
    if (es_cursor_is_function(named)) {
        /* The overrider that a virtual call reaches is unknown. */
        if (!s->is_in_library &&
            (strstr(es_cursor_spelling(named), "is_constant_evaluated") || es_clang.CXXMethod_isVirtual(named)))
            return CXChildVisit_Break;
        reach(s, named); /* for its default arguments */
        reach(s, es_cursor_best(named));
        if (named.kind == CXCursor_Constructor)
            reach(s, es_cursor_scope(named));
    } else if (named.kind == CXCursor_VarDecl && !es_type_is_integral(es_cursor_type(named))) {
        reach(s, es_cursor_best(named)); /* Its own value is right, but it may point to a function. */
    }
    return CXChildVisit_Recurse;
}

static bool finds_question(search *s, CXCursor cursor)
{
    enum CXChildVisitResult next = read_cursor(cursor, cursor, s);

    return next == CXChildVisit_Break || es_clang.visitChildren(cursor, read_cursor, s);
}

bool es_constant_depends_on_context(es_semantics *sema, CXCursor expression)
{
    search s = {.sema = sema};
    bool asks = finds_question(&s, expression);

    while (!asks && s.pending.count) {
        CXCursor declaration = s.pending.items[--s.pending.count];
        es_class *class = es_cursor_is_class(declaration) ? es_class_of(sema, declaration) : NULL;

        s.is_in_library = es_name_is_library(sema, declaration);
        if (class)
            reach_members(&s, class);
        else
            asks = finds_question(&s, declaration);
    }
    if (asks) /* The visited functions cannot be remembered as free of context: some depend on it, and some were not
                 read. */
        sema->context_free = (es_map){0};
    return asks;
}
