/* The table of checks, and their settings. */
#include "checks/checks.h"
#include "checks/shared/checking.h"

#define ROW(function, name, severity, description) {name, severity, description, es_check_##function},

const es_check es_checks[] = {
    ES_EACH_CHECK(ROW)

    /* The gate reports these. */
    {"unclassified", ES_ERROR, "A function has no row in the baseline, or no valid level in it.", NULL},
    {"changed", ES_ERROR, "A function's hash differs from its row's.", NULL},
    {"weakened", ES_ERROR, "A function's level fell.", NULL},
    {"unsafe", ES_ERROR, "A function is the root cause of a None that its row does not record.", NULL},
    {"needs-review", ES_WARNING, "A row needs a review, or its level went from proved to assumed.", NULL},
    {"reassessed", ES_WARNING, "Another revision of the analysis judges unchanged code differently.", NULL},
    {"stale", ES_WARNING, "A row's function is gone, or has left the scope.", NULL},
    {"not-built", ES_NOTE, "A row's function is still in the source, and this build does not audit it.", NULL},
    {"uncompiled", ES_ERROR, "The build leaves out a file in scope, and the baseline does not list it as such.", NULL},
    {"improved", ES_NOTE, "A function's level rose.", NULL},
    {"error-budget", ES_ERROR, "The tolerated findings have reached the limit of `budget`.", NULL},
    {"incidental-noexcept", ES_OFF, "A function gained a noexcept that nothing needs.", NULL},
    {"accepted", ES_WARNING, "With --since: a weakening or a defect was recorded with a reason.", NULL},
    {"raised", ES_WARNING, "With --since: a new rule or review makes a result better.", NULL},
    {"relaxed", ES_WARNING,
     "With --since: a check, a rule or a promise was loosened, errors are tolerated, or a review was deleted.", NULL},
    {"out-of-scope", ES_WARNING, "With --since: code is still there, or new, and has been taken out of the audit.",
     NULL},
    {"reviewed", ES_NOTE, "With --since: a new review confirms or lowers a level.", NULL},
    {"removed", ES_NOTE, "With --since: a function is gone.", NULL},
};

const size_t es_check_count = ES_COUNT(es_checks);

es_strings es_check_names(es_arena *arena)
{
    es_strings names = {0};

    for (size_t i = 0; i < es_check_count; i++)
        ES_PUSH(arena, &names, es_checks[i].name);
    return names;
}

const es_check_setting *es_check_setting_of(const es_rules *rules, const char *name)
{
    ES_EACH(setting, &rules->checks)
        if (strcmp(setting->check, name) == 0)
            return setting;
    return NULL;
}

es_severity es_check_severity(const es_rules *rules, const es_check *check)
{
    const es_check_setting *setting = es_check_setting_of(rules, check->name);

    return setting ? setting->severity : check->severity;
}

es_severity es_check_severity_named(const es_rules *rules, const char *name)
{
    const es_check *check = es_checks;

    while (strcmp(check->name, name) != 0)
        check++;
    return es_check_severity(rules, check);
}
