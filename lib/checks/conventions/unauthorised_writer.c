/* The `writers` of an invariant are the only functions that may write its fields. */
#include "checks/shared/checking.h"

/* The function that the part's writes are blamed on; NULL when there is none, as in an implicit copy. */
static es_name writer_of(const es_checking *checking, const es_part_of_row *part)
{
    const es_definition *definition = part->function->definition;

    if (part->kind != ES_PART_CALLEE)
        return checking->row->definition->name;
    return definition && !es_inspect_is_excluded(checking->analysis, definition->at.file) ? definition->name : NULL;
}

void es_check_unauthorised_writer(es_checking *checking)
{
    es_arena *arena = checking->arena;

    ES_EACH(part, &checking->parts) {
        ES_EACH(write, &part->summary->invariant_writes) {
            const es_invariant_rule *rule = &checking->rules->invariants.items[write->invariant];
            es_name writer = writer_of(checking, part);
            if (!writer || !rule->writers.count || es_patterns_match(&rule->writers, writer) ||
                es_patterns_match(&rule->restored_by, writer))
                continue;
            es_finding finding = {
                .at = es_trace_site(write->trace)->at,
                .message = es_arena_printf(arena, "%s writes %s, but is not among the writers of \"%s\"",
                                           es_part_text(arena, checking->row, part), write->subject, rule->name),
                .fix = es_arena_printf(arena, "Call one of the writers, or add this function to `writers` at %s:%u.",
                                       rule->origin.at.file, rule->origin.at.line),
                .key = es_arena_printf(arena, "%s of %s", write->subject, rule->name)};

            es_evidence_add(arena, &finding.evidence, ES_ROLE_MUTATION, write->trace,
                            es_arena_printf(arena, "writes %s", write->subject));
            es_checking_report(checking, finding);
        }
    }
}
