/* A unit's preamble: the headers that can be parsed before its source file without changing what that file means.
 * Units whose preambles begin with the same headers can share that part of the parse. The preamble is predicted from
 * the leading includes of each file, and verify.h checks the prediction after the parse. */
#ifndef ES_FRONT_PREAMBLE_PREAMBLE_H
#define ES_FRONT_PREAMBLE_PREAMBLE_H

#include "base/overlay.h"
#include "front/preamble/leading_includes.h"

/* A file whose leading includes the preamble relies on. */
typedef struct es_preamble_file {
    const es_leading_includes *leading;
    const struct es_preamble_file *includer; /* NULL for the unit's own file */
    uint32_t offset;                         /* of the directive in the includer */
} es_preamble_file;

/* A header to be parsed ahead, and the directive that includes it in the unit. */
typedef struct es_preamble_header {
    es_name header; /* with its delimiters */
    const es_preamble_file *includer;
    uint32_t offset;
    bool is_standard; /* a standard header, which may be read twice */
} es_preamble_header;

typedef ES_ARRAY(es_preamble_header) es_preamble_headers;

/* A shared parse may take any of the `unordered` headers, in any order that puts those ending in `.h` last. Once it
 * has taken them all, it may go on with any prefix of `ordered`. */
typedef struct es_preamble {
    const es_preamble_file *file;
    es_preamble_headers unordered; /* the standard headers that come before any other code */
    es_preamble_headers ordered;
    es_names conditions; /* macros that are defined or tested before some of `unordered`, which must not use them */
} es_preamble;

/* Reads the preambles of units that have one set of flags. */
typedef struct es_preamble_reader es_preamble_reader;

/* NULL when no unit with these flags has a preamble. The reader and its results live in `arena`. */
es_preamble_reader *es_preamble_reader_new(es_arena *arena, const char *directory, const es_strings *flags,
                                           const es_overlay *overlay);

/* NULL when the file must be parsed as the main file. */
es_preamble *es_preamble_read(es_preamble_reader *reader, const char *path);

#endif
