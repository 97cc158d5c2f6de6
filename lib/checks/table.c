/* To add a check, give it a file, a line in checking.h and a row here. */
#include "checks/checking.h"

const es_check es_checks[] = {
    {"throw-in-noexcept", ES_ERROR, "An exception can reach the edge of a noexcept function or a destructor.",
     es_check_throw_in_noexcept},
    {"throw-on-unwind", ES_ERROR, "A guard's callable, or a noexcept(false) destructor, can throw during unwinding.",
     es_check_throw_on_unwind},
    {"throw-across-boundary", ES_WARNING, "An exception can leave a thread, or a callback that C code calls.",
     es_check_throw_across_boundary},
    {"swallowed-defect", ES_WARNING, "A handler swallows an exception that has leaked or broken something.",
     es_check_swallowed_defect},
    {"possible-defect", ES_NOTE, "The function is None if an unknown callee throws.", es_check_possible_defect},
    {"leak-in-lambda", ES_ERROR, "A lambda that its function only returns or stores leaks on a throw.",
     es_check_leak_in_lambda},
    {"documented-guarantee", ES_WARNING, "The doc comment promises more than the body gives.",
     es_check_documented_guarantee},
    {"validate-first", ES_NOTE, "A Basic function would be Strong if its check came before its mutation.",
     es_check_validate_first},
    {"missing-noexcept", ES_NOTE, "A move operation or swap is NoThrow but not noexcept.", es_check_missing_noexcept},
    {"unauthorised-writer", ES_ERROR, "A function outside an invariant's writers writes one of its fields.",
     es_check_unauthorised_writer},
    {"stale-cache", ES_WARNING, "A function returns after changing significant state, and its cache is left as it was.",
     es_check_stale_cache},
    {"sensitive-write", ES_WARNING, "A field is written and reinferred, and no failure is predicted or repaired.",
     es_check_sensitive_write},
    {"impure-getter", ES_WARNING, "A function that is read-only by its name changes significant state.",
     es_check_impure_getter},
    {"checklist-step-on-throw", ES_WARNING, "An exception can leave a step's scope, which marks the step done.",
     es_check_checklist_step_on_throw},
    {"checklist-order", ES_ERROR, "A step begins before its predecessor is done, or repeats with no reset.",
     es_check_checklist_order},
    {"postcondition-on-unwind", ES_WARNING, "A scoped postcondition is evaluated while an exception is in flight.",
     es_check_postcondition_on_unwind},
    {"contract-side-effect", ES_ERROR, "A contract's condition changes state, so builds without it differ.",
     es_check_contract_side_effect},
    {"verify-after-mutation", ES_WARNING, "A verify that throws follows a change that is not undone.",
     es_check_verify_after_mutation},
    {"needless-rollback", ES_OFF, "Undo code covers nothing but allocations that terminate.",
     es_check_needless_rollback},
    {"noexcept-binding", ES_ERROR, "A function that is bound to a script engine is noexcept.",
     es_check_noexcept_binding},
    {"noexcept-mismatch", ES_OFF, "Two implementations of one method disagree on noexcept.",
     es_check_noexcept_mismatch},
    {"missing-precondition", ES_WARNING,
     "A method lacks its precondition macro or flag, or is noexcept and has the flag.", es_check_missing_precondition},
    {"teardown-progress", ES_WARNING, "A teardown loop catches and retries, and does not assert its progress.",
     es_check_teardown_progress},
    {"stale-after-event", ES_WARNING, "An entity is used after an event, with no test that it still lives.",
     es_check_stale_after_event},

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
     "With --since: a check or a rule was loosened, errors are tolerated, or a review was deleted.", NULL},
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

const es_check *es_check_named(const char *name)
{
    for (size_t i = 0; i < es_check_count; i++)
        if (strcmp(es_checks[i].name, name) == 0)
            return &es_checks[i];
    return NULL;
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
