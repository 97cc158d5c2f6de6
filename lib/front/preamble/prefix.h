/* The part of a source that can be precompiled. */
#ifndef ES_FRONT_PREAMBLE_PREFIX_H
#define ES_FRONT_PREAMBLE_PREFIX_H

#include <stddef.h>

/* The size of the text up to the end of its leading directives: includes, macros, and whole conditionals with nothing
 * else in them. 0 when there are none. */
size_t es_prefix_size(const char *text, size_t size);

#endif
