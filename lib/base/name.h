/* Interned strings. Equal texts give the same pointer, so names compare with == and key an es_map.
 * They live as long as the process. Sort and hash by the text, never by the address. Not thread-safe. */
#ifndef ES_BASE_NAME_H
#define ES_BASE_NAME_H

#include "base/array.h"
#include "base/buffer.h"

typedef const char *es_name;
typedef ES_ARRAY(es_name) es_names;

es_name es_intern(const char *text);
es_name es_intern_n(const char *text, size_t length);
es_name es_intern_printf(const char *format, ...) ES_PRINTF(1, 2);
/* Interns the text and frees the buffer. */
es_name es_intern_buffer(es_buffer *text);

static inline bool es_names_have(const es_names *names, es_name name)
{
    ES_EACH(each, names)
        if (*each == name)
            return true;
    return false;
}

/* A name without its namespaces and classes. */
const char *es_unqualified(es_name name);

#endif
