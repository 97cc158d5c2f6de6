/* What a check is given, and how it reports. */
#ifndef ES_CHECKS_CHECKING_H
#define ES_CHECKS_CHECKING_H

#include "analysis/verdict/evidence.h"
#include "checks/checks.h"
#include "checks/parts.h"

/* One check on one row. */
typedef struct es_checking {
    es_arena *arena;
    es_analysis *analysis;
    es_sources *sources;
    const es_result *row;
    es_parts parts;
    const es_check *check;
    es_map repeated; /* by key and place, the findings that were counted in another */
    es_findings findings;
    es_map *shared; /* what a check works out once for all rows, under a key of its own; lives in `arena` */
} es_checking;

/* Takes `at`, `message`, `fix`, `key` and `evidence`, and fills in the rest. Of the findings with one key, a row keeps
 * the first. The function's own name is taken out of the key, so that recorded debt survives a rename. */
void es_checking_report(es_checking *checking, es_finding finding);

/* Whether an exception that ends the process is worth a finding: it is visible, or `also_report` asks for its kind. */
bool es_escape_counts(const es_checking *checking, const es_part_of_row *part, const es_thrown *thrown);

/* Reports a notice's exception, with the way to its throw. */
void es_escape_report(es_checking *checking, const es_part_of_row *part, const es_notice *notice, const char *message,
                      const char *fix);

/* Whether a callee with a row has the same defect, and so the finding. */
bool es_defect_is_inherited(const es_checking *checking, const es_part_of_row *part, const es_defect *defect);

void es_check_throw_in_noexcept(es_checking *checking);
void es_check_throw_on_unwind(es_checking *checking);
void es_check_throw_across_boundary(es_checking *checking);
void es_check_swallowed_defect(es_checking *checking);
void es_check_possible_defect(es_checking *checking);
void es_check_leak_in_lambda(es_checking *checking);
void es_check_documented_guarantee(es_checking *checking);
void es_check_validate_first(es_checking *checking);
void es_check_missing_noexcept(es_checking *checking);
void es_check_unauthorised_writer(es_checking *checking);
void es_check_stale_cache(es_checking *checking);
void es_check_sensitive_write(es_checking *checking);
void es_check_impure_getter(es_checking *checking);
void es_check_checklist_step_on_throw(es_checking *checking);
void es_check_checklist_order(es_checking *checking);
void es_check_postcondition_on_unwind(es_checking *checking);
void es_check_contract_side_effect(es_checking *checking);

void es_check_verify_after_mutation(es_checking *checking);
void es_check_needless_rollback(es_checking *checking);
void es_check_noexcept_binding(es_checking *checking);
void es_check_noexcept_mismatch(es_checking *checking);
void es_check_missing_precondition(es_checking *checking);
void es_check_teardown_progress(es_checking *checking);
void es_check_stale_after_event(es_checking *checking);

#endif
