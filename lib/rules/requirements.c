/* Every requirement holds, so the order of the rules does not matter: a general one cannot undo a particular one. */
#include "rules/rules.h"

const es_requirement *es_rules_requirement(const es_rules *rules, const char *name)
{
    const es_requirement *strictest = NULL;

    ES_EACH(rule, &rules->require)
        if ((!strictest || rule->level < strictest->level) && es_pattern_matches(rule->match, name))
            strictest = rule;
    return strictest;
}
