/* Scopes whose end means success, and that an exception ends too: a checklist's step, and a scoped postcondition. */
#include "checks/checking.h"

/* The scope as it is written: what the first call at the place of its destructor shows. */
static es_name scope_text(const es_trace *end)
{
    const es_site *last = es_trace_site(end);

    ES_EACH(block, &end->function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_site *site = &end->function->sites.items[instruction->site];

            if (instruction->op == ES_OP_CALL && site->at.line == last->at.line && site->at.column == last->at.column)
                return site->text;
        }
    }
    return last->text;
}

static void report_scopes(es_checking *checking, es_notice_kind kind, const char *consequence, const char *fix)
{
    es_arena *arena = checking->arena;

    ES_EACH(part, &checking->parts) {
        ES_EACH(notice, &part->summary->notices) {
            if (notice->kind != kind ||
                (notice->thrown.cause != ES_CAUSE_ALLOCATION && !es_escape_counts(checking, part, &notice->thrown)))
                continue;
            es_name text = scope_text(notice->trace);
            es_finding finding = {.at = es_trace_site(notice->trace)->at,
                                  .message = es_arena_printf(arena, "in %s, %s can leave the scope of `%s`, %s",
                                                             es_part_text(arena, checking->row, part),
                                                             es_thrown_text(&notice->thrown), text, consequence),
                                  .fix = fix,
                                  .key = text};

            es_evidence_add_throw(arena, &finding.evidence, &notice->thrown);
            es_checking_report(checking, finding);
        }
    }
}

void es_check_checklist_step_on_throw(es_checking *checking)
{
    report_scopes(checking, ES_NOTICE_STEP_FAILED, "so a step that failed is marked done",
                  "Do what can throw before the step begins, or handle the exception inside the step.");
}

void es_check_postcondition_on_unwind(es_checking *checking)
{
    report_scopes(checking, ES_NOTICE_LATE_CONTRACT, "so the postcondition is evaluated for work that is not finished",
                  "Check the postcondition before each return, or declare it after what can throw.");
}
