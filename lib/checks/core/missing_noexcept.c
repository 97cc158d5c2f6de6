/* A container copies its elements when their move may throw, so moves and swaps should be noexcept. For other
 * functions noexcept is a design decision, and is not suggested. */
#include "checks/shared/checking.h"

static bool is_swap(es_analysis *analysis, const es_function *body)
{
    if (!es_is_named(body, "swap") || body->parameters.count != 2)
        return false;
    const es_type *left = es_inspect_type(analysis, body->parameters.items[0].type);
    const es_type *right = es_inspect_type(analysis, body->parameters.items[1].type);
    return left && es_view_type(analysis, right).is_reference && left->target == right->target;
}

void es_check_missing_noexcept(es_checking *checking)
{
    const es_result *row = checking->row;
    const es_function *body = row->bodies.items[0];

    /* A template may throw with other arguments. */
    if (row->level != ES_NOTHROW || row->assumed || row->is_noexcept || body->is_instantiation || body->is_pattern ||
        (body->special != ES_SPECIAL_MOVE && !is_swap(checking->analysis, body)))
        return;
    es_checking_report(checking,
                       (es_finding){.at = row->definition->at,
                                    .message = es_arena_printf(checking->arena, "%s cannot throw, but is not noexcept",
                                                               row->definition->id),
                                    .fix = "Declare it noexcept, so that containers and generic code can rely on it.",
                                    .key = "noexcept",
                                    .evidence = row->chains});
}
