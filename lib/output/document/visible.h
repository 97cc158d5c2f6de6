/* Text that shows as what it is. */
#ifndef ES_OUTPUT_DOCUMENT_VISIBLE_H
#define ES_OUTPUT_DOCUMENT_VISIBLE_H

#include "base/arena.h"

/* `text` (NULL: "") as UTF-8, with `\xNN` for each byte of a control character that is not in `kept`, of a character
 * that turns the direction of writing, or of no character at all. May return `text` itself. */
const char *es_visible(es_arena *arena, const char *text, const char *kept);

#endif
