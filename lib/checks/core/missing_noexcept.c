/* A container copies its elements when their move may throw, so moves and swaps should be noexcept. For other
 * functions noexcept is a design decision, and is not suggested. */
#include "checks/shared/checking.h"

void es_check_missing_noexcept(es_checking *checking)
{
    const es_result *row = checking->row;
    const es_function *body = row->bodies.items[0];

    /* A template may throw with other arguments. */
    if (row->level != ES_NOTHROW || row->assumed || row->is_noexcept || body->is_instantiation || body->is_pattern ||
        !(row->duties & (ES_DUTY_MOVE | ES_DUTY_SWAP)))
        return;
    es_checking_report(checking,
                       (es_finding){.at = row->definition->at,
                                    .message = es_arena_printf(checking->arena, "%s cannot throw, but is not noexcept",
                                                               row->definition->id),
                                    .fix = "Declare it noexcept, so that containers and generic code can rely on it.",
                                    .key = "noexcept",
                                    .evidence = row->chains});
}
