/* The row of a template: which arguments its level holds for, and how the level depends on them. */
#ifndef ES_ANALYSIS_SOLVER_ARGUMENTS_H
#define ES_ANALYSIS_SOLVER_ARGUMENTS_H

#include "analysis/query/lookup.h"

/* Keeps the bodies that count: the program's instantiations and, if there are none or the world is open, those with
 * archetypes. The pattern counts only when there is nothing else. */
void es_arguments_choose_bodies(const es_analysis *analysis, es_result *row);

/* Says in `judged`, the result of one of the row's bodies, which arguments the row speaks for. */
void es_arguments_qualify(es_analysis *analysis, const es_result *row, const es_function *body, es_result *judged);

/* A sentence like "Strong if moving T does not throw, otherwise Basic", from the result of each body. NULL when the
 * level is the same for all archetypes. */
const char *es_arguments_condition(es_analysis *analysis, const es_result *row, const es_result *each);

#endif
