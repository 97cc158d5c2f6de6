/* A doc comment against the body. Only a level that rests on no guess can contradict it. */
#include "checks/checking.h"
#include "checks/promise.h"

/* An author's promise does not cover what the caller has given up: an rvalue, or a copy. */
static bool is_given_up(const es_checking *checking, const es_function *body, const es_term *place)
{
    while (place->kind == ES_PART || place->kind == ES_POINTEE || place->kind == ES_INITIAL)
        place = place->a;
    if (place->kind != ES_ARGUMENT || place->n < 0)
        return false;
    const es_type *type = es_type_of(checking->analysis, body->parameters.items[place->n].type);
    return type && (type->kind == ES_TYPE_RVALUE_REFERENCE || type->kind == ES_TYPE_CLASS);
}

/* Assumption lands on Basic too, so the level alone is not enough: a possible path must change a place that is known.
 */
static bool shows_change(const es_checking *checking, const es_part_of_row *part)
{
    const es_verdict *verdict = &part->summary->verdict;
    const es_term *place = verdict->exposed.place;

    if (!place || !verdict->is_certain || !es_is_exact(place) || is_given_up(checking, part->function, place))
        return false;
    ES_EACH(outcome, &es_summary_for(checking->analysis, part->function, NULL)->throws)
        if (!outcome->state->may_be_infeasible && es_state_has_changed(checking->arena, outcome->state, place))
            return true;
    return false;
}

static bool breaks(const es_checking *checking, const es_part_of_row *part, es_level promised,
                   es_evidence_list *evidence)
{
    const es_verdict *verdict = &part->summary->verdict;
    es_arena *arena = checking->arena;

    if (promised == ES_NOTHROW && verdict->thrown.count && es_thrown_best(&verdict->thrown)->cause != ES_CAUSE_GUESS) {
        es_evidence_add_throw(arena, evidence, es_thrown_best(&verdict->thrown));
        return true;
    }
    if (promised == ES_STRONG && shows_change(checking, part)) {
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
            is_broken = breaks(checking, part, promised, &evidence);
    if (!is_broken)
        return;
    es_checking_report(checking,
                       (es_finding){.at = row->definition->at,
                                    .message = es_arena_printf(checking->arena, "%s is documented as %s, but is %s",
                                                               row->definition->id, es_level_name(promised),
                                                               es_level_name(row->level)),
                                    .fix = "Make the body keep the promise, or correct the comment.",
                                    .key = es_level_name(promised),
                                    .evidence = row->level == ES_NONE ? row->chains : evidence});
}
