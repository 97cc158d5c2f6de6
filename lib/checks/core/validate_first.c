/* A Basic function would be Strong if its throws, which depend only on what held on entry, came before its changes. */
#include "checks/shared/checking.h"

/* When one call makes both the change and the throw, only the callee can reorder them. */
static bool is_own_order(const es_lasting_change *change)
{
    return change->write->site != change->thrown.trace->site;
}

void es_check_validate_first(es_checking *checking)
{
    const es_result *row = checking->row;
    const es_lasting_change *change = NULL;

    if (row->level != ES_BASIC || row->assumed)
        return;
    ES_EACH(part, &checking->parts) {
        if (part->kind != ES_PART_BODY || !part->summary->change.exists)
            continue;
        change = &part->summary->change;
        if (!change->can_check_first || !is_own_order(change))
            return;
    }
    if (!change)
        return;
    es_checking_report(
        checking,
        (es_finding){.at = es_trace_site(change->thrown.trace)->at,
                     .message = es_arena_printf(checking->arena, "%s would be Strong if this check came before `%s`",
                                                row->definition->id, es_trace_site(change->write)->text),
                     .fix = "Move the check ahead of the first change: it does not depend on that change.",
                     .key = "order",
                     .evidence = row->chains});
}
