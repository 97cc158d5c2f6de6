/* Where an instruction comes from: its place, its text, and the macro invocations around it. */
#include "front/entities/entities.h"
#include "front/semantics/classes.h"
#include "front/source/macros.h"
#include "front/source/source.h"

static es_name text_of(es_span span)
{
    return span.source ? es_tokens_text(&span.source->tokens, span.first, span.last) : es_intern("");
}

/* Whether the span lies within one argument of the invocation from `name` to `close`. */
static bool is_in_argument(es_span span, es_position name, es_position close)
{
    int depth = 0;

    if (span.first <= name.index + 1 || span.last >= close.index)
        return false;
    for (uint32_t i = name.index + 2; i <= span.last; i++) {
        const es_token *token = &span.source->tokens.items[i];
        depth += es_token_is(token, "(") - es_token_is(token, ")");
        /* Commas of the expression itself, as in `{1, 2}`, have brackets or braces open before them. */
        if (i >= span.first && token->text[0] != '(' && token->text[0] != ')')
            depth += es_token_nesting(token);
        if (i > span.first && depth == 0 && es_token_is(token, ","))
            return false;
    }
    return true;
}

/* The macro whose #define holds the token. */
static es_name defining_macro(es_position spelled)
{
    if (!spelled.source || es_position_token(spelled)->directive == ES_NO_TOKEN)
        return NULL;
    es_position keyword = es_position_next((es_position){spelled.source, es_position_token(spelled)->directive});
    return es_position_is(keyword, "define") ? es_position_text(es_position_next(keyword)) : NULL;
}

/* libclang knows the outermost invocation and the innermost #define. Those nested in arguments are read from the
 * tokens; those used by other macros' bodies leave no trace. */
static void add_macros(es_entities *e, CXSourceLocation start, es_span span, es_site *site)
{
    es_position outermost = es_position_at(e->tu, start, ES_VIEW_EXPANSION);
    es_position spelled = es_position_at(e->tu, start, ES_VIEW_SPELLING);

    if (es_position_equals(outermost, spelled) || outermost.source != span.source)
        return;
    for (es_position name = outermost; name.index <= span.first; name.index++) {
        if (es_position_token(name)->kind != ES_TOKEN_WORD || !es_macro_exists(e->tu, es_position_text(name)))
            continue;
        es_position close = es_position_invocation_end(e->tu, name);
        if (close.index >= span.last)
            ES_PUSH(e->arena, &site->macros, (es_macro_use){es_position_text(name), is_in_argument(span, name, close)});
        else if (name.index < span.first)
            name = close;
    }

    /* `OBJECT.run()` begins in a macro, and is no part of it. */
    if (!site->macros.count || site->macros.items[site->macros.count - 1].in_argument)
        return;
    es_name innermost = defining_macro(spelled);
    if (innermost && innermost != site->macros.items[site->macros.count - 1].name)
        ES_PUSH(e->arena, &site->macros, (es_macro_use){innermost, false});
}

/* An instantiated class has the extent of one of its template's declarations, and which one depends on the order of
 * headers. */
static CXCursor as_written(es_entities *e, CXCursor cursor)
{
    const es_class *class = es_class_of(e->sema, cursor);

    return class && class->is_from_pattern ? class->written : cursor;
}

es_site es_entity_site(es_entities *entities, CXCursor cursor, const char *phrase)
{
    cursor = as_written(entities, cursor);
    CXSourceRange extent = es_clang.getCursorExtent(cursor);
    CXSourceLocation start = es_clang.getRangeStart(extent);

    if (!start.int_data)
        start = es_clang.getCursorLocation(cursor);
    es_span span = es_span_of(entities->tu, start, es_clang.getRangeEnd(extent));
    es_site site = {.at = es_source_location(entities->tu, start), .text = phrase ? es_intern(phrase) : text_of(span)};

    if (span.source)
        add_macros(entities, start, span, &site);
    return site;
}
