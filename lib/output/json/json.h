/* The document of `--format json`, written as a stream with one function or finding on a line. It is always valid
 * UTF-8: a byte that is not becomes U+FFFD. */
#ifndef ES_OUTPUT_JSON_JSON_H
#define ES_OUTPUT_JSON_JSON_H

#include "results/results.h"

#include <stdio.h>

typedef struct es_json {
    FILE *stream;
    bool needs_comma;
} es_json;

/* Opens the document and writes `schema`, `functions`, `defects`, `findings` and `errors`. Other members may follow. */
es_json es_json_begin(FILE *stream, const es_results *results);
void es_json_end(es_json *json);

/* `key` is NULL inside an array, and `bracket` one of `{[` to open and `}]` to close. A NULL text is null. */
void es_json_open(es_json *json, const char *key, char bracket);
void es_json_close(es_json *json, char bracket);
void es_json_text(es_json *json, const char *key, const char *text);
void es_json_texts(es_json *json, const char *key, const char *const *texts, size_t count);
void es_json_number(es_json *json, const char *key, uint32_t number);
void es_json_bool(es_json *json, const char *key, bool value);

#endif
