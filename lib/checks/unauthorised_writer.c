/* The `writers` of an invariant are the only functions that may write its fields. */
#include "checks/checking.h"

/* Who answers for the part's writes; NULL when nobody does, as for the copy of a whole object. */
static es_name writer_of(const es_checking *checking, const es_part_of_row *part)
{
    const es_scope *scope = checking->analysis->scope;
    const es_definition *definition = part->function->definition;

    if (part->kind != ES_PART_CALLEE)
        return checking->row->definition->name;
    return definition && !scope->is_excluded(scope->context, definition->at.file) ? definition->name : NULL;
}

void es_check_unauthorised_writer(es_checking *checking)
{
    es_arena *arena = checking->arena;

    ES_EACH(part, &checking->parts) {
        ES_EACH(notice, &part->summary->notices) {
            if (notice->kind != ES_NOTICE_WRITE)
                continue;
            const es_invariant_rule *rule = &checking->analysis->rules->invariants.items[notice->invariant];
            es_name writer = writer_of(checking, part);
            if (!writer || !rule->writers.count || es_patterns_match(&rule->writers, writer) ||
                es_patterns_match(&rule->restored_by, writer))
                continue;
            es_finding finding = {
                .at = es_trace_site(notice->trace)->at,
                .message = es_arena_printf(arena, "%s writes %s, but is not among the writers of \"%s\"",
                                           es_part_text(arena, checking->row, part), notice->subject, rule->name),
                .fix = es_arena_printf(arena, "Call one of the writers, or add this function to `writers` at %s:%u.",
                                       rule->origin.at.file, rule->origin.at.line),
                .key = es_arena_printf(arena, "%s of %s", notice->subject, rule->name)};

            es_evidence_add(arena, &finding.evidence, ES_ROLE_MUTATION, notice->trace,
                            es_arena_printf(arena, "writes %s", notice->subject));
            es_checking_report(checking, finding);
        }
    }
}
