/* One body with its control-flow graph, for the checks that read the IR. */
#ifndef ES_CHECKS_SHARED_BODY_H
#define ES_CHECKS_SHARED_BODY_H

#include "checks/shared/checking.h"
#include "ir/cfg.h"
#include "ir/registers.h"

typedef struct es_body_view {
    es_arena *arena;
    es_analysis *analysis;
    const es_function *function;
    es_producers producers;
    es_cfg cfg;
} es_body_view;

/* It lasts while the current row is checked. */
es_body_view es_body_view_of(const es_checking *checking, const es_function *function, es_edges edges);

/* The function whose address the register holds, as it is or converted; else NULL. */
const es_function *es_function_in(const es_analysis *analysis, es_producers producers, es_register value);

/* Whether the site is in the body of one of the macros, as opposed to their arguments. */
bool es_site_is_from(const es_site *site, const es_patterns *macros);

/* Appends a site of the function itself to the evidence. */
void es_body_cite(const es_body_view *view, es_evidence_list *list, es_role role, uint32_t site, const char *note);

#endif
