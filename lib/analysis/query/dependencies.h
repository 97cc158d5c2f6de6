/* Records the lookups that the interpretation of one body makes in the rest of the program and in the rules. For fixed
 * settings, a summary depends only on the body, the calling context and the answers to these lookups. So the
 * interpreter must read the program only through a function that records a dependency, or through a pointer that such a
 * function returned. */
#ifndef ES_ANALYSIS_QUERY_DEPENDENCIES_H
#define ES_ANALYSIS_QUERY_DEPENDENCIES_H

#include "analysis/query/lookup.h"
#include "base/wire.h"

typedef struct es_dependencies {
    es_buffer lookups; /* in order, with the answers */
    es_arena scratch;
    es_map seen;
    uint64_t subject;   /* of the latest lookup */
    bool is_incomplete; /* a lookup was made that a later run could not repeat */
} es_dependencies;

void es_dependencies_free(es_dependencies *dependencies);

/* Like es_note_dependency, for subjects that take more than one fingerprint to name. Without `dependencies` it does
 * nothing. */
void es_note_dispatch(es_analysis *analysis, es_query_kind query, const es_function *method, const es_type *receiver,
                      const void *answer);

/* Likewise, for a subject that is a name. `digest` is that of the answer. */
void es_note_named(const es_analysis *analysis, es_query_kind query, es_name name, uint64_t digest);

/* Begins the record of a lookup, unless one with that `identity` has been recorded. Its answer's digest must follow. */
bool es_dependencies_begin(es_dependencies *dependencies, es_query_kind query, uint64_t identity, uint64_t subject);

/* For every kind before ES_QUERY_MACRO. */
uint64_t es_answer_digest(const es_analysis *analysis, es_query_kind query, const void *answer);

#endif
