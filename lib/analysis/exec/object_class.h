/* What is known of an object's dynamic type: its class, or a class that it is at least. */
#ifndef ES_ANALYSIS_EXEC_OBJECT_CLASS_H
#define ES_ANALYSIS_EXEC_OBJECT_CLASS_H

#include "analysis/exec/run.h"

typedef struct es_object_class {
    const es_type *type; /* NULL when nothing is known */
    bool is_exact;       /* otherwise the object may be of a class derived from it */
} es_object_class;

/* For the object at `place`, which an expression names as a `written`. The result is that class or derives from it. */
es_object_class es_class_of_object(es_run *run, const es_state *state, const es_term *place, const es_type *written);

/* This call's answer to a request of `callee`, which `terms` rewrites for the caller; NULL when it has none. */
const es_term *es_answer_request(es_run *run, const es_function *callee, const es_term *request, es_rewriter *terms);

/* Whether an answer says only which class an object is at least. */
bool es_is_class_bound(const es_term *answer);

#endif
