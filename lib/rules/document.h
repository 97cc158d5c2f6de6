/* A YAML file as a tree whose size and depth are bounded, aliases expanded. It knows nothing of our keys. */
#ifndef ES_RULES_DOCUMENT_H
#define ES_RULES_DOCUMENT_H

#include "base/error.h"
#include "base/name.h"

enum {
    ES_DOCUMENT_MOST_BYTES = 4 * 1024 * 1024, /* of the file, and of its text with the aliases expanded */
    ES_DOCUMENT_MOST_VALUES = 200000,
    ES_DOCUMENT_DEEPEST = 32,
};

typedef enum es_yaml_kind { ES_YAML_NULL, ES_YAML_TEXT, ES_YAML_LIST, ES_YAML_MAPPING } es_yaml_kind;

typedef struct es_yaml {
    es_yaml_kind kind;
    uint32_t line;
    uint32_t column;
    const char *text; /* of a TEXT */
    /* A list's items; a mapping's keys and values in turn. Keys are texts, and no two of one mapping are equal. */
    ES_ARRAY(const struct es_yaml *) children;
} es_yaml;

/* The tree lives in `arena`. An empty file gives a NULL node. Errors start with `file` and a line. */
bool es_document_parse(es_arena *arena, const char *file, const char *bytes, size_t size, const es_yaml **out,
                       es_error *err);

/* The value of `key` in a mapping; NULL when it is absent. */
const es_yaml *es_document_find(const es_yaml *mapping, const char *key);

/* Folds all that `node` says into `digest`. Positions, comments and quoting play no part. */
uint64_t es_document_digest(uint64_t digest, const es_yaml *node);

#endif
