/* Compares the guarantee in a doc comment with the function's level. As an error the guarantee binds, so it must be
 * proved. Otherwise it is reported only when it is proved to be broken. */
#include "checks/core/binding.h"
#include "checks/core/breach.h"
#include "checks/core/promise.h"

static void report_if_broken(es_checking *checking, es_level promised)
{
    const es_result *row = checking->row;
    es_evidence_list evidence = {0};

    if (row->level <= promised)
        return;
    bool is_broken = row->level == ES_NONE;
    ES_EACH(part, &checking->parts)
        if (!is_broken && part->kind == ES_PART_BODY)
            is_broken = es_breach_find(checking, part, promised, &evidence);
    if (!is_broken)
        return;
    es_checking_report(checking,
                       (es_finding){.at = row->definition->at,
                                    .message = es_arena_printf(checking->arena, "%s is documented as %s, but is %s",
                                                               row->definition->id, es_level_name(promised),
                                                               es_level_in_words(checking->arena, row)),
                                    .fix = "Make the body keep the promise, or correct the comment.",
                                    .key = es_level_name(promised),
                                    .evidence = row->level == ES_NONE ? row->chains : evidence});
}

void es_check_documented_guarantee(es_checking *checking)
{
    es_name comment = checking->row->definition->comment;
    es_level promised;

    if (!comment || !es_promise_read(comment, &promised))
        return;
    if (checking->severity == ES_ERROR)
        es_hold_to(checking, (es_obligation){promised, "is documented as", "correct the comment", NULL});
    else
        report_if_broken(checking, promised);
}
