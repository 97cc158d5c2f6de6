/* A checklist's step and a scoped postcondition take the end of their scope for success, but an exception ends the
 * scope too. */
#include "checks/shared/escape.h"

/* The declaration of the scope object, which is the first call at the same position as its destructor. */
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

static void report_scopes(es_checking *checking, const es_part_of_row *part, const es_observations *escapes,
                          const char *consequence, const char *fix)
{
    es_arena *arena = checking->arena;

    ES_EACH(escape, escapes) {
        if (escape->thrown.cause != ES_CAUSE_ALLOCATION && !es_escape_counts(checking, part, &escape->thrown))
            continue;
        es_name text = scope_text(escape->trace);
        es_finding finding = {.at = es_trace_site(escape->trace)->at,
                              .message = es_arena_printf(arena, "in %s, %s can leave the scope of `%s`, %s",
                                                         es_part_text(arena, checking->row, part),
                                                         es_thrown_text(&escape->thrown), text, consequence),
                              .fix = fix,
                              .key = text};

        es_evidence_add_throw(arena, &finding.evidence, &escape->thrown);
        es_checking_report(checking, finding);
    }
}

void es_check_checklist_step_on_throw(es_checking *checking)
{
    ES_EACH(part, &checking->parts)
        report_scopes(checking, part, &part->summary->failed_steps, "so a step that failed is marked done",
                      "Do what can throw before the step begins, or handle the exception inside the step.");
}

void es_check_postcondition_on_unwind(es_checking *checking)
{
    ES_EACH(part, &checking->parts)
        report_scopes(checking, part, &part->summary->late_contracts,
                      "so the postcondition is evaluated for work that is not finished",
                      "Check the postcondition before each return, or declare it after what can throw.");
}
