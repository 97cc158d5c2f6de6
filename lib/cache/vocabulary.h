/* The words from which a unit's macros could build the operand of a `__has_include`. */
#ifndef ES_CACHE_VOCABULARY_H
#define ES_CACHE_VOCABULARY_H

#include "base/map.h"
#include "base/name.h"

#include <stdbool.h>

/* A `#define`, `#if` or `#elif`. */
typedef struct es_directive {
    es_name macro;  /* that it defines; else NULL */
    es_names words; /* after that name, those within literals too; `..` and `##` count */
} es_directive;

typedef ES_ARRAY(es_directive) es_directives;
typedef ES_ARRAY(const es_directives *) es_directive_lists;

/* Reads inactive branches too. The result lives in `arena`, and `text` is not kept. */
es_directives es_directives_read(es_arena *arena, const char *text, size_t size);

typedef struct es_vocabulary {
    es_map askers; /* `__has_include`, and the macros that lead to it */
    es_map words;  /* by the digest of their text */
    bool has_parent_folder, has_pasting;
} es_vocabulary;

/* `lists` has the directives of all that a unit read. */
es_vocabulary es_vocabulary_make(es_arena *arena, const es_directive_lists *lists);

/* Whether one of the directives may evaluate a `__has_include`. */
bool es_vocabulary_is_asked_in(const es_vocabulary *vocabulary, const es_directives *directives);

/* Whether a file's or folder's name is made of nothing but the words and punctuation. */
bool es_vocabulary_spells(const es_vocabulary *vocabulary, const char *name);

#endif
