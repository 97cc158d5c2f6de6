#include "audit/budget.h"

#include "checks/checks.h"

#include <inttypes.h>

void es_budget_judge(es_audit *audit, const es_results *judged, es_results *shown)
{
    const es_budget *budget = &audit->rules.budget;
    const es_check_setting *setting = es_check_setting_of(&audit->rules, es_finding_kind_name(ES_FINDING_ERROR_BUDGET));
    es_severity when_spent = setting ? setting->severity : ES_ERROR;
    uint32_t warnings = 0;
    uint32_t defects = 0;

    if (!budget->limit || when_spent == ES_OFF)
        return;
    ES_EACH(finding, &judged->findings) {
        bool is_defect = finding->is_recorded && finding->kind == ES_FINDING_UNSAFE;

        /* Pending reviews and uncompiled files are work to do rather than faults, so they cost no points. */
        if ((finding->is_recorded && finding->kind == ES_FINDING_NEEDS_REVIEW) ||
            finding->kind == ES_FINDING_UNCOMPILED)
            continue;
        defects += is_defect;
        warnings += !is_defect && finding->severity == ES_WARNING;
    }
    uint64_t spent = (uint64_t)warnings * budget->warning + (uint64_t)defects * budget->error;
    bool is_spent = spent >= budget->limit;
    es_finding finding = {.severity = is_spent ? when_spent : ES_NOTE,
                          .at = budget->origin.at,
                          .function_name = "",
                          .message = es_arena_printf(
                              audit->arena,
                              "%" PRIu64 " of the error budget's %u points are spent, and %" PRIu64
                              " left: %s at %u, and %u recorded None at %u",
                              spent, budget->limit, is_spent ? 0 : budget->limit - spent,
                              es_counted(audit->arena, warnings, "warning"), budget->warning, defects, budget->error),
                          .fix = is_spent ? "Fix some of the tolerated findings, or raise the limit." : NULL};

    shown->findings.room = 0; /* The list may be shared. */
    ES_PUSH(audit->arena, &shown->findings, es_finding_as(ES_FINDING_ERROR_BUDGET, finding));
}

bool es_budget_is_only_error(const es_results *shown)
{
    ES_EACH(finding, &shown->findings)
        if (finding->severity == ES_ERROR && finding->kind == ES_FINDING_ERROR_BUDGET)
            return es_results_count_new(shown, ES_ERROR) == 1;
    return false;
}
