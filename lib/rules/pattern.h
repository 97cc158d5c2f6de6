/* Making and freeing the patterns that rules/rules.h matches with. The only code that sees PCRE2. */
#ifndef ES_RULES_PATTERN_H
#define ES_RULES_PATTERN_H

#include "rules/rules.h"

/* A pattern that is compiled when it is first matched. `text` is copied. Its owner calls es_pattern_close. */
es_pattern *es_pattern_new(es_arena *arena, const char *text, es_location at);

/* The pattern that matches just this name. It is valid between YAML's single quotes. */
const char *es_name_pattern(es_arena *arena, es_name name);

/* Compiles it now. The error does not say where the pattern was written. */
bool es_pattern_compile(es_pattern *pattern, es_error *err);

/* The bytes that a compiled pattern takes. A counted repeat makes many from a short text. */
size_t es_pattern_size(const es_pattern *pattern);

/* False, with the file and line, when a match could not be decided and so counted as no match. */
bool es_pattern_verify(const es_pattern *pattern, es_error *err);

void es_pattern_close(es_pattern *pattern);

#endif
