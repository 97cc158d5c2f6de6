/* Containers copy what they cannot move without a risk. Elsewhere noexcept is a contract, and not ours to suggest. */
#include "analysis/query/policy.h"
#include "checks/checking.h"

static bool is_swap(const es_analysis *analysis, const es_function *body)
{
    if (strcmp(es_unqualified(body->name), "swap") != 0 || body->parameters.count != 2)
        return false;
    const es_type *left = es_type_of(analysis, body->parameters.items[0].type);
    const es_type *right = es_type_of(analysis, body->parameters.items[1].type);
    return left && es_is_reference(right) && left->target == right->target;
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
