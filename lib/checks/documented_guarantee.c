/* A doc comment against the body. Only a level that rests on no guess can contradict it. */
#include "checks/checking.h"
#include "checks/promise.h"

static bool breaks(const es_verdict *verdict, es_level promised, es_evidence_list *evidence, es_arena *arena)
{
    if (promised == ES_NOTHROW && verdict->thrown.count && es_thrown_best(&verdict->thrown)->cause != ES_CAUSE_GUESS) {
        es_evidence_add_throw(arena, evidence, es_thrown_best(&verdict->thrown));
        return true;
    }
    if (promised == ES_STRONG && verdict->exposed.place && verdict->is_certain) {
        es_evidence_add(arena, evidence, ES_ROLE_MUTATION, verdict->exposed.history.trace, "changes observable state");
        es_evidence_add_throw(arena, evidence, &verdict->exposed.thrown);
        return true;
    }
    return false;
}

void es_check_documented_guarantee(es_checking *checking)
{
    const es_result *row = checking->row;
    es_evidence_list evidence = {0};
    es_level promised;

    if (!row->definition->comment || !es_promise_read(row->definition->comment, &promised) || row->level <= promised)
        return;
    bool is_broken = row->level == ES_NONE;
    ES_EACH(part, &checking->parts)
        if (!is_broken && part->kind == ES_PART_BODY)
            is_broken = breaks(&part->summary->verdict, promised, &evidence, checking->arena);
    if (!is_broken)
        return;
    es_checking_report(checking,
                       (es_finding){.at = row->definition->at,
                                    .message = es_arena_printf(checking->arena, "%s is documented as %s, but is %s",
                                                               row->definition->id, es_level_name(promised),
                                                               es_level_name(row->level)),
                                    .fix = "Make the body keep the promise, or correct the comment.",
                                    .key = es_level_name(promised),
                                    .evidence = row->level == ES_NONE ? row->evidence : evidence});
}
