/* The directives that a file begins with, read without preprocessing it. */
#ifndef ES_FRONT_PREAMBLE_LEADING_INCLUDES_H
#define ES_FRONT_PREAMBLE_LEADING_INCLUDES_H

#include "base/name.h"

#include <stdbool.h>

typedef struct es_include_line {
    es_name header; /* without its delimiters */
    bool is_quoted;
    uint32_t offset;   /* of the `#` */
    es_name condition; /* the macro of an #ifdef or #ifndef around it, or NULL */
} es_include_line;

typedef struct es_leading_includes {
    uint64_t digest; /* XXH3 of the whole text */
    bool is_guarded; /* by `#pragma once` or by `guard` */
    es_name guard;   /* the macro of an include guard around the whole file, or NULL */
    ES_ARRAY(es_include_line) includes;
    bool has_content;           /* other code follows the includes, or the guard may be a setting */
    bool is_position_dependent; /* its meaning may depend on being the main file, or on how it is found */
} es_leading_includes;

/* `text` has a NUL after its `size` bytes, and is not kept. */
es_leading_includes es_leading_includes_read(es_arena *arena, const char *text, size_t size);

/* Whether `<name>` is a header of the C++ library that may be included at any time, to the same effect
 * [using.headers]. That leaves out `<cassert>`. */
bool es_header_is_standard(const char *name);

/* All such names, then NULL. */
extern const char *const es_standard_headers[];

#endif
