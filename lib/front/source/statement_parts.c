/* Tells apart the children of statements and of `new`, which libclang lists unlabelled and without the absent ones. */
#include "front/source/statement_parts.h"

#include "front/source/references.h"
#include "front/source/source.h"

/* The tokens between the parentheses that follow a statement's keyword. */
typedef struct header {
    bool is_read; /* false when macros put it together from pieces */
    es_position open;
    es_position first_semicolon;
    unsigned semicolons;
    bool has_part[3];
} header;

/* Reads tokens in the parser's order: at the end of a macro's body, it goes on after the invocation. */
typedef struct reader {
    es_position at;
    es_position after_macro;
} reader;

static reader read_from(es_tu *tu, CXCursor cursor)
{
    CXSourceLocation start = es_cursor_start(cursor);
    reader r = {.at = es_position_at(tu, start, ES_VIEW_SPELLING)};
    es_position written = es_position_at(tu, start, ES_VIEW_FILE);

    if (written.source && !es_position_equals(written, r.at))
        r.after_macro = es_position_next(es_position_invocation_end(tu, written));
    return r;
}

static void advance(reader *r)
{
    r->at = es_position_next(r->at);
    if (!r->at.source)
        *r = (reader){.at = r->after_macro};
}

static bool accept(reader *r, const char *text)
{
    if (!es_position_is(r->at, text))
        return false;
    advance(r);
    return true;
}

static void skip_brackets(reader *r)
{
    r->at = es_position_closing(r->at);
    advance(r);
}

static header read_header(es_tu *tu, CXCursor statement)
{
    reader r = read_from(tu, statement);
    header h = {0};
    int depth = 0;

    advance(&r);
    if (!accept(&r, "constexpr"))
        accept(&r, "co_await");
    if (!es_position_is(r.at, "("))
        return h;
    h.open = r.at;
    for (es_position at = es_position_next(h.open); at.source && !h.is_read; at = es_position_next(at)) {
        depth += es_token_nesting(es_position_token(at));
        if (depth < 0)
            h.is_read = true;
        else if (depth == 0 && es_position_is(at, ";"))
            h.first_semicolon = h.semicolons++ ? h.first_semicolon : at;
        else if (h.semicolons < ES_COUNT(h.has_part))
            h.has_part[h.semicolons] = true;
    }
    return h;
}

static bool may_be_condition(CXCursor cursor)
{
    CXType type = es_cursor_type(cursor);

    return es_clang.isExpression(cursor.kind) && (type.kind == CXType_Bool || es_type_is_dependent(type));
}

/* `if (a; b) c;` and `if (a) b; else c;` both have three children. */
static void split_if(es_tu *tu, CXCursor statement, es_cursors rest, es_statement_parts *parts)
{
    CXCursor *slots[] = {&parts->init, &parts->condition, &parts->body, &parts->otherwise};
    size_t first = rest.count < 4;

    if (rest.count && rest.items[0].kind == CXCursor_CompoundStmt) { /* if consteval */
        first = 2;
    } else if (rest.count == 3 && !es_clang.isExpression(rest.items[0].kind)) {
        first = 0;
    } else if (rest.count == 3 && es_clang.isExpression(rest.items[1].kind)) {
        header h = read_header(tu, statement);
        first = h.is_read ? h.semicolons == 0 : may_be_condition(rest.items[0]);
    }
    for (size_t i = 0; i < rest.count && first + i < ES_COUNT(slots); i++)
        *slots[first + i] = rest.items[i];
}

static void split_for(es_tu *tu, CXCursor statement, es_cursors rest, es_statement_parts *parts)
{
    CXCursor *slots[] = {&parts->init, &parts->condition, &parts->step};
    header h = rest.count % 3 ? read_header(tu, statement) : (header){0};

    if (!h.is_read || h.semicolons != 2 || (unsigned)h.has_part[0] + h.has_part[1] + h.has_part[2] != rest.count) {
        /* A macro supplies the semicolons, or an empty argument: go by what each child can be. */
        bool is_clear = rest.count % 3 == 0;
        h.has_part[0] = rest.count == 3 || (rest.count && !may_be_condition(rest.items[0]));
        h.has_part[1] = rest.count == 3 || (rest.count > h.has_part[0] && may_be_condition(rest.items[h.has_part[0]]));
        h.has_part[2] = rest.count > (unsigned)h.has_part[0] + h.has_part[1];
        if (!is_clear && h.has_part[0] && !h.has_part[1] && rest.count == 1)
            parts->has_hidden_init = rest.items[0].kind != CXCursor_DeclStmt; /* it could equally be the step */
    }
    for (uint32_t slot = 0, taken = 0; slot < ES_COUNT(slots) && taken < rest.count; slot++) {
        if (h.has_part[slot])
            *slots[slot] = rest.items[taken++];
    }
}

static CXCursor enclosing_function(CXCursor cursor)
{
    while (es_cursor_exists(cursor) && !es_cursor_is_function(cursor))
        cursor = es_clang.getCursorSemanticParent(cursor);
    return cursor;
}

/* Of the variables spelled at one token, that of this instantiation and this expansion. */
static void recover_variable(es_tu *tu, CXCursor statement, es_position name, es_cursors *out)
{
    es_cursors variables = es_references_variables(tu, name);
    es_position expansion = es_position_at(tu, es_cursor_start(statement), ES_VIEW_EXPANSION);
    const void *function = es_cursor_identity(enclosing_function(statement));

    ES_EACH(variable, &variables) {
        es_position at = es_position_at(tu, es_clang.getCursorLocation(*variable), ES_VIEW_EXPANSION);
        bool is_here = es_position_equals(at, name) || es_position_equals(at, expansion);
        if (variables.count == 1 || (is_here && es_cursor_identity(enclosing_function(*variable)) == function)) {
            ES_PUSH(tu->scratch, out, *variable);
            return;
        }
    }
}

/* `switch (init; value)` and `for (init; x : range)` have no child for `init`. */
static void find_hidden_init(es_tu *tu, CXCursor statement, es_statement_parts *parts)
{
    header h = read_header(tu, statement);

    parts->has_hidden_init = h.semicolons && h.has_part[0];
    if (!parts->has_hidden_init)
        return;
    for (es_position at = es_position_next(h.open); at.index < h.first_semicolon.index; at = es_position_next(at)) {
        if (es_token_nesting(es_position_token(at)) > 0 && es_position_closing(at).source)
            at = es_position_closing(at);
        else if (es_position_token(at)->kind == ES_TOKEN_WORD)
            recover_variable(tu, statement, at, &parts->hidden_init);
    }
}

es_statement_parts es_statement_parts_of(es_tu *tu, CXCursor statement)
{
    CXCursor none = es_clang.getNullCursor();
    es_statement_parts parts = {none, none, none, none, none, none, false, {0}};
    es_cursors children = es_children(tu->scratch, statement), rest = {0};

    ES_EACH(child, &children) {
        if (es_clang.isDeclaration(child->kind))
            parts.variable = *child;
        else
            ES_PUSH(tu->scratch, &rest, *child);
    }
    if (statement.kind == CXCursor_IfStmt) {
        split_if(tu, statement, rest, &parts);
        return parts;
    }
    if (rest.count)
        parts.body = rest.items[--rest.count];
    if (statement.kind == CXCursor_ForStmt) {
        split_for(tu, statement, rest, &parts);
        return parts;
    }
    if (rest.count)
        parts.condition = rest.items[--rest.count];
    if (rest.count) /* later versions show it */
        parts.init = rest.items[0];
    else if (statement.kind != CXCursor_WhileStmt)
        find_hidden_init(tu, statement, &parts);
    return parts;
}

/* How a `new` is written: `::new (placement) Type[size](initialiser)`. */
typedef struct new_syntax {
    bool is_global, has_placement, has_brackets, has_initialiser;
} new_syntax;

static bool continues_type(es_position at)
{
    return at.source &&
           (es_position_token(at)->kind == ES_TOKEN_WORD || es_position_is(at, "::") || es_position_is(at, "*"));
}

static void skip_template_arguments(reader *r)
{
    for (int depth = 0; r->at.source && !es_position_is(r->at, ";");) {
        depth += es_position_is(r->at, "<") - es_position_is(r->at, ">");
        if (es_token_nesting(es_position_token(r->at)) > 0)
            skip_brackets(r);
        else
            advance(r);
        if (depth == 0)
            return;
    }
}

static bool holds_brackets(es_position open)
{
    es_position close = es_position_closing(open);

    return close.source && es_position_is((es_position){close.source, close.index - 1}, "]");
}

static new_syntax read_new(es_tu *tu, CXCursor expression, bool starts_with_operand)
{
    reader r = read_from(tu, expression);
    es_position last = es_position_last(tu, es_cursor_end(expression));
    new_syntax syntax = {.is_global = accept(&r, "::")};

    advance(&r);
    if (es_position_is(r.at, "(")) {
        reader after = r;
        skip_brackets(&after);
        syntax.has_placement = continues_type(after.at) || (es_position_is(after.at, "(") && starts_with_operand);
        if (syntax.has_placement && !es_position_equals(es_position_closing(r.at), last))
            r = after;
    }
    if (es_position_is(r.at, "(")) { /* new (Type) */
        syntax.has_brackets = holds_brackets(r.at);
        skip_brackets(&r);
    }
    while (continues_type(r.at) && !es_position_equals(r.at, last)) {
        bool has_operand = es_position_is(r.at, "decltype") || es_position_is(r.at, "__typeof__");
        r.at = es_position_invocation_end(tu, r.at);
        advance(&r);
        if (has_operand)
            skip_brackets(&r);
        else if (es_position_is(r.at, "<"))
            skip_template_arguments(&r);
    }
    for (; es_position_is(r.at, "["); skip_brackets(&r))
        syntax.has_brackets = true;
    syntax.has_initialiser = es_position_is(r.at, "(") || es_position_is(r.at, "{");
    return syntax;
}

/* The children are the placement arguments, what the type mentions, the size, and the initialiser. */
es_new_parts es_new_parts_of(es_tu *tu, CXCursor expression)
{
    es_cursors children = es_children(tu->scratch, expression);
    CXType allocated = es_type_element(es_clang.getPointeeType(es_cursor_type(expression)));
    bool starts_with_operand = children.count > 1 && es_clang.isExpression(children.items[0].kind);
    new_syntax syntax = read_new(tu, expression, starts_with_operand);
    es_new_parts parts = {.size = es_clang.getNullCursor(),
                          .initialiser = es_clang.getNullCursor(),
                          .is_array = syntax.has_brackets,
                          .is_global = syntax.is_global};
    uint32_t count = children.count;

    if (count && es_clang.isExpression(children.items[count - 1].kind)) {
        CXCursor last = children.items[count - 1];
        bool is_construction =
            allocated.kind == CXType_Record && es_type_equals(es_type_element(es_cursor_type(last)), allocated);
        if (syntax.has_initialiser || is_construction || !(syntax.has_brackets || syntax.has_placement)) {
            parts.initialiser = children.items[--count];
            parts.is_array |= es_type_is_array(es_cursor_type(last)) && last.kind != CXCursor_StringLiteral;
        }
    }
    if (parts.is_array && count && es_clang.isExpression(children.items[count - 1].kind))
        parts.size = children.items[--count];
    for (uint32_t i = 0; syntax.has_placement && i < count && es_clang.isExpression(children.items[i].kind); i++)
        ES_PUSH(tu->scratch, &parts.placement, children.items[i]);
    return parts;
}

bool es_delete_is_array(es_tu *tu, CXCursor expression)
{
    reader r = read_from(tu, expression);

    accept(&r, "::");
    advance(&r);
    return es_position_is(r.at, "[");
}
