/* Compares the guarantee in a doc comment with the function's level. As an error the guarantee binds, so it must be
 * proved. Otherwise it is reported only when it is proved to be broken. */
#include "checks/core/binding.h"
#include "checks/core/promise.h"

/* A promise does not cover an argument that the caller has given up: an rvalue, or a copy. */
static bool changes_given_up_argument(const es_checking *checking, const es_part_of_row *part)
{
    int index = part->summary->change.parameter;
    const es_type *type =
        index < 0 ? NULL : es_inspect_type(checking->analysis, part->function->parameters.items[index].type);

    return type && (type->kind == ES_TYPE_RVALUE_REFERENCE || type->kind == ES_TYPE_CLASS);
}

static bool breaks(const es_checking *checking, const es_part_of_row *part, es_level promised,
                   es_evidence_list *evidence)
{
    const es_summary_view *summary = part->summary;
    es_arena *arena = checking->arena;

    if (promised == ES_NOTHROW && summary->thrown.count && es_thrown_best(&summary->thrown)->cause != ES_CAUSE_GUESS) {
        es_evidence_add_throw(arena, evidence, es_thrown_best(&summary->thrown));
        return true;
    }
    /* A function is also Basic when the analysis is unsure, so the level alone is not enough. */
    if (promised == ES_STRONG && !changes_given_up_argument(checking, part) &&
        es_inspect_change_is_proved(checking->analysis, checking->scratch, part->function)) {
        es_evidence_add(arena, evidence, ES_ROLE_MUTATION, summary->change.write, "changes observable state");
        es_evidence_add_throw(arena, evidence, &summary->change.thrown);
        return true;
    }
    return false;
}

static void report_if_broken(es_checking *checking, es_level promised)
{
    const es_result *row = checking->row;
    es_evidence_list evidence = {0};

    if (row->level <= promised)
        return;
    bool is_broken = row->level == ES_NONE;
    ES_EACH(part, &checking->parts)
        if (!is_broken && part->kind == ES_PART_BODY)
            is_broken = breaks(checking, part, promised, &evidence);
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
