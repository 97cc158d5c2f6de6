#include "checks/shared/body.h"

es_body_view es_body_view_of(const es_checking *checking, const es_function *function, es_edges edges)
{
    es_arena *arena = checking->scratch;

    return (es_body_view){arena, checking->analysis, function, es_producers_of(arena, function),
                          es_cfg_of(arena, function, edges)};
}

const es_function *es_function_in(const es_analysis *analysis, es_producers producers, es_register value)
{
    const es_instruction *address = es_produced_by(producers, value, ES_OP_FUNCTION);

    return address ? es_inspect_function(analysis, address->key) : NULL;
}

bool es_site_is_from(const es_site *site, const es_patterns *macros)
{
    ES_EACH(use, &site->macros)
        if (!use->in_argument && es_patterns_match(macros, use->name))
            return true;
    return false;
}

void es_body_cite(const es_body_view *view, es_evidence_list *list, es_role role, uint32_t site, const char *note)
{
    es_evidence_add(es_inspect_arena(view->analysis), list, role,
                    es_trace_make(view->analysis, view->function, site, NULL), note);
}
