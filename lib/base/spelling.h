/* Suggestions for a misspelt word. */
#ifndef ES_BASE_SPELLING_H
#define ES_BASE_SPELLING_H

#include <stddef.h>

/* The choice that the fewest edits (a letter added, dropped or replaced, or two neighbours swapped) make of `word`.
 * Case is ignored, `-` counts as `_`, and the first of equals wins. Failing that, a choice that starts with `word` or
 * that `word` starts with. NULL when no choice is close enough to be what was meant. */
const char *es_nearest_spelling(const char *word, const char *const *choices, size_t count);

#endif
