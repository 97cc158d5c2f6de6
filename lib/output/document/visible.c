#include "output/document/visible.h"

#include "base/buffer.h"
#include "results/utf8.h"

#include <string.h>

const char *es_visible(es_arena *arena, const char *text, const char *kept)
{
    es_buffer out = {0};
    const char *copied = text;

    if (!text)
        return "";
    for (const char *at = text; *at;) {
        uint32_t character;
        size_t length = es_utf8_decode(at, &character);

        if (length && (!es_utf8_is_control(character) || strchr(kept, *at))) {
            at += length;
            continue;
        }
        es_buffer_append(&out, copied, (size_t)(at - copied));
        es_buffer_printf(&out, "\\x%02x", (unsigned char)*at);
        copied = ++at;
    }
    if (copied == text)
        return text;
    es_buffer_puts(&out, copied);
    return es_buffer_finish(&out, arena);
}
