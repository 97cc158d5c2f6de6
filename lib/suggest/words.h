/* What the words of a function's name say, in snake_case or CamelCase. */
#ifndef ES_SUGGEST_WORDS_H
#define ES_SUGGEST_WORDS_H

#include "base/name.h"

#include <stdbool.h>

/* The lower-case words of the unqualified name. */
es_names es_words_of(es_arena *arena, es_name name);

/* Whether the second undoes the first: BeginFrame and EndFrame, lock and unlock. */
bool es_words_are_opposite(const es_names *first, const es_names *second);

/* Whether the second closes what the first names, which may say more: BeginPopupModal and EndPopup, TreeNode and
 * TreePop. */
bool es_words_close(const es_names *first, const es_names *second);

/* Whether one of the first `most` words is in `list`, which has one space between its words. */
bool es_words_include(const es_names *words, uint32_t most, const char *list);

/* How a method changes the object that it is called on, as bits. */
typedef enum es_direction { ES_GROWS = 1, ES_SHRINKS = 2, ES_SETS = 4 } es_direction;

/* 0 when the name speaks of no change. */
unsigned es_words_direction(const es_names *words);

#endif
