/* A Basic function whose throws all depend on nothing but what held on entry. */
#include "checks/checking.h"

/* When one call holds both the mutation and the throw, the order is the callee's to change. */
static bool is_own_order(const es_exposure *exposed)
{
    return exposed->history.trace->site != exposed->thrown.trace->site;
}

void es_check_validate_first(es_checking *checking)
{
    const es_result *row = checking->row;
    const es_exposure *exposed = NULL;

    if (row->level != ES_BASIC || row->assumed)
        return;
    ES_EACH(part, &checking->parts) {
        const es_verdict *verdict = &part->summary->verdict;

        if (part->kind != ES_PART_BODY || !verdict->exposed.place)
            continue;
        if (!verdict->can_check_first || !is_own_order(&verdict->exposed))
            return;
        exposed = &verdict->exposed;
    }
    if (!exposed)
        return;
    es_checking_report(
        checking,
        (es_finding){.at = es_trace_site(exposed->thrown.trace)->at,
                     .message = es_arena_printf(checking->arena, "%s would be Strong if this check came before `%s`",
                                                row->definition->id, es_trace_site(exposed->history.trace)->text),
                     .fix = "Move the check ahead of the first change: it does not depend on that change.",
                     .key = "order",
                     .evidence = row->chains});
}
