/* A unit's opening: the headers that can be parsed ahead of its file without changing what it means. Units whose
 * openings begin alike can share that part of the parse. It is foretold from the files' headings, and premises.h
 * checks it against the parse. */
#ifndef ES_FRONT_OPENING_H
#define ES_FRONT_OPENING_H

#include "base/overlay.h"
#include "front/heading.h"

/* A file whose heading the opening relies on. */
typedef struct es_opened {
    const es_heading *heading;
    const struct es_opened *includer; /* NULL for the unit's own file */
    uint32_t offset;                  /* of the directive in the includer */
} es_opened;

/* A header to be parsed ahead, and the directive that includes it in the unit. */
typedef struct es_step {
    es_name header; /* with its delimiters */
    const es_opened *includer;
    uint32_t offset;
    bool is_standard; /* so it may be read twice */
} es_step;

typedef ES_ARRAY(es_step) es_steps;

/* Any of `unordered` may go ahead, in any order that has those with `.h` last. After all of them, any number of
 * `ordered` may, from the first on. */
typedef struct es_opening {
    const es_opened *file;
    es_steps unordered; /* the standard headers that come before any other code */
    es_steps ordered;
    es_names conditions; /* macros that `unordered` may pass: guards, and those that decide on includes */
} es_opening;

/* Reads the openings of units that have one set of flags. */
typedef struct es_opening_reader es_opening_reader;

/* NULL when no unit with these flags has an opening. The reader and its results live in `arena`. */
es_opening_reader *es_opening_reader_new(es_arena *arena, const char *directory, const es_strings *flags,
                                         const es_overlay *overlay);

/* NULL when the file must be parsed as the main file. */
es_opening *es_opening_read(es_opening_reader *reader, const char *path);

#endif
