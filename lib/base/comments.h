/* Doc comments, found in the gap between two tokens. */
#ifndef ES_BASE_COMMENTS_H
#define ES_BASE_COMMENTS_H

#include "base/lexer.h"

/* The white space and comments before a token of `text`. */
const char *es_gap_before(es_arena *arena, const char *text, const es_tokens *tokens, uint32_t index);

/* The last doc comment in a gap, with those on the lines just before it. NULL when there is none. */
const char *es_doc_comment_in(es_arena *arena, const char *gap);

/* Whether the text has the words that any guarantee of exception safety needs. Other comments play no part in facts. */
bool es_comment_may_promise(const char *text);

#endif
