#include "front/source/comments.h"

#include "base/comments.h"
#include "front/source/source.h"

static bool ends_earlier_code(const es_token *token)
{
    return token->directive != ES_NO_TOKEN || es_token_is(token, ";") || es_token_is(token, "{") ||
           es_token_is(token, "}");
}

/* Attributes and macros may stand between the comment and the start that libclang gives. */
static const char *promising_comment(es_tu *tu, CXCursor declaration)
{
    CXSourceLocation start = es_cursor_start(declaration);
    es_position at = es_position_at(tu, start.int_data ? start : es_clang.getCursorLocation(declaration), ES_VIEW_FILE);

    for (; at.source; at.index--) {
        const char *comment =
            es_doc_comment_in(tu->scratch, es_gap_before(tu->scratch, at.source->text, &at.source->tokens, at.index));

        if (comment)
            return es_comment_may_promise(comment) ? comment : NULL;
        if (!at.index || ends_earlier_code(es_position_token(at) - 1))
            break;
    }
    return NULL;
}

es_name es_comments_promising(es_tu *tu, CXCursor definition)
{
    CXCursor first = es_clang.getCanonicalCursor(definition);
    const char *own = promising_comment(tu, definition);
    const char *declared = es_clang.equalCursors(first, definition) ? NULL : promising_comment(tu, first);

    if (own && declared)
        return es_intern_printf("%s.\n%s", declared, own);
    return own || declared ? es_intern(own ? own : declared) : NULL;
}
