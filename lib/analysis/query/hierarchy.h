/* Lookups in the class hierarchy: what overrides a method, and which handler catches an exception. */
#ifndef ES_ANALYSIS_QUERY_HIERARCHY_H
#define ES_ANALYSIS_QUERY_HIERARCHY_H

#include "analysis/query/lookup.h"

typedef ES_ARRAY(const es_function *) es_functions;

void es_hierarchy_build(es_analysis *analysis);

/* What a virtual call of `method` on a `receiver` can run. With `is_exact`, `receiver` is the dynamic type. */
const es_functions *es_dispatch(es_analysis *analysis, const es_function *method, const es_type *receiver,
                                bool is_exact);

/* The operator() of a closure or function object, for a generic lambda each instantiation; NULL when there is none. */
const es_functions *es_call_operators(const es_analysis *analysis, es_name type);

/* The default, copy and move operations of a class that the program uses; NULL when there are none. */
const es_functions *es_special_members(const es_analysis *analysis, es_name type);

/* The methods and the destructor of a class that are written in the project; NULL when there are none. */
const es_functions *es_methods(const es_analysis *analysis, es_name type);

/* A method of `type` or of a base that has this unqualified name and takes so many arguments; NULL when there is none.
 */
const es_function *es_method_named(const es_analysis *analysis, const es_type *type, const char *name,
                                   uint32_t arguments);

/* The function that the site at the start of `trace` calls by name, the last if there are several; else NULL. */
const es_function *es_callee_at(const es_analysis *analysis, const es_trace *trace);

bool es_derives_from(const es_analysis *analysis, const es_type *derived, const es_type *base);

/* Between the library's exception classes, by their names. */
bool es_named_derives_from(const es_analysis *analysis, es_name derived, es_name base);

typedef enum es_match { ES_NEVER, ES_MAYBE, ES_ALWAYS } es_match;

/* Whether a handler for the type `caught` (NULL: `...`) takes the exception. */
es_match es_handler_takes(const es_analysis *analysis, es_name caught, const es_thrown *thrown);

#endif
