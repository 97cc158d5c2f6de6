/* Command lines as words. */
#ifndef ES_PROJECT_WORDS_H
#define ES_PROJECT_WORDS_H

#include "base/array.h"
#include "base/error.h"

/* Appends the words of `line`, quoted as for a POSIX shell. Nothing is expanded. Fails on an unclosed quote. */
bool es_words_split(es_arena *arena, const char *line, es_strings *out, es_error *err);

/* Appends `words`, with each `@FILE` (from `directory`) replaced by the words in that file. */
bool es_words_expand(es_arena *arena, const char *directory, const es_strings *words, es_strings *out, es_error *err);

/* Whether `word` matches one of the shell patterns, which end with NULL. */
bool es_word_is_among(const char *word, const char *const *patterns);

#endif
