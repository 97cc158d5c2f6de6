/* The lookups in the rules and the inferences whose subject is a name, rather than an entity with a fingerprint. */
#ifndef ES_ANALYSIS_QUERY_NAMED_H
#define ES_ANALYSIS_QUERY_NAMED_H

#include "analysis/query/inferred.h"

/* The rule for the macro that a site's code came from; NULL when there is none. */
const es_macro_rule *es_macro_rule_at(es_analysis *analysis, const es_site *site);

/* NULL when the macro is no contract. */
const es_contract_rule *es_contract_rule_of(es_analysis *analysis, es_name macro);

/* A function rule may name the field that holds a callable, to say what that callable can throw. NULL if none does. */
const es_function_rule *es_holder_rule_of(es_analysis *analysis, es_name field);

typedef ES_ARRAY(const es_field_condition *) es_conditions;

/* What must hold for the field or global with this name. */
const es_conditions *es_conditions_of(es_analysis *analysis, es_name field);

/* NULL unless the function is one side of an inferred pair. */
const es_handle_function *es_handle_function_of(es_analysis *analysis, const es_function *function);

/* Whether an inferred pair deals in pointers to the type with this key, which may be NULL. */
bool es_is_handle_type(es_analysis *analysis, es_name type);

/* The digest of the answer to one of these lookups. */
uint64_t es_named_digest(es_analysis *analysis, es_query_kind query, es_name name);

#endif
