/* Holds a function to its level under `require`. */
#include "checks/core/binding.h"

void es_check_required_level(es_checking *checking)
{
    const es_requirement *rule = es_rules_requirement(checking->rules, checking->row->definition->name);

    if (rule)
        es_hold_to(checking,
                   (es_obligation){rule->level, "is required to be", "lower the requirement", &rule->origin.at});
}
