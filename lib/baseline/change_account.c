#include "baseline/change_account.h"

#include "baseline/causes.h"
#include "baseline/changes.h"

typedef struct account {
    es_arena *arena;
    const es_gate *earlier_gate, *gate;
    const es_assessment *then, *now;
    es_strings sentences;
} account;

#define SAY(a, ...) ES_PUSH((a)->arena, &(a)->sentences, es_arena_printf((a)->arena, __VA_ARGS__))

static const char *reviewer_of(const es_row *row)
{
    return *row->reviewer ? row->reviewer : "nobody named";
}

static void tell_review(account *a)
{
    const es_row *before = a->then->lineage.row;
    const es_row *after = a->now->lineage.row;
    bool is_new = es_change_has_new_review(a->then, a->now);
    const char *fate = is_new ? "is replaced" : a->then->keeps_review ? "was withdrawn" : "has lapsed";

    if (is_new) {
        es_level level = es_assessment_reviewed_level(a->now);
        es_level derived = a->now->function->level;

        SAY(a, "Reviewed as %s, which %s the %s that esaudit derives.", es_level_name(level),
            level == derived ? "confirms" : "overrules", es_level_name(derived));
    }
    if (before && es_row_is_review(before) && (is_new || !a->now->keeps_review))
        SAY(a, "The review as %s by %s %s.", es_level_name(before->level), reviewer_of(before), fate);
    else if (before && after && *before->reason && strcmp(before->reason, after->reason) != 0)
        SAY(a, "The earlier reason was \"%s\".", before->reason);
}

static bool is_newly_reviewed(const account *a, const es_result *function)
{
    return es_change_has_new_review(es_gate_assessment(a->earlier_gate, function),
                                    es_gate_assessment(a->gate, function));
}

/* Why a function whose code is the same stands differently: the nearest callee with a new review or other code. */
static void tell_cause(account *a)
{
    es_arena scratch = {0};
    ES_ARRAY(const es_result *) reached = {0};
    es_map seen = {0};
    const es_result *function = a->now->function;
    const es_result *reviewed = NULL;
    const es_result *edited = NULL;

    ES_PUSH(&scratch, &reached, function);
    es_map_add(&scratch, &seen, function);
    for (uint32_t i = 0; i < reached.count && !reviewed; i++) {
        const es_result *caller = reached.items[i];

        ES_EACH(callee, &caller->callees) {
            if (!es_map_add(&scratch, &seen, *callee))
                continue;
            ES_PUSH(&scratch, &reached, *callee);
            if (!reviewed && is_newly_reviewed(a, *callee))
                reviewed = *callee;
            if (!edited && es_gate_assessment(a->earlier_gate, *callee)->is_edited)
                edited = *callee;
        }
    }
    es_arena_free(&scratch);
    if (reviewed) {
        const es_assessment *review = es_gate_assessment(a->gate, reviewed);

        SAY(a, "It depends on %s, which %s has reviewed as %s.", reviewed->definition->id,
            reviewer_of(review->lineage.row), es_level_name(es_assessment_reviewed_level(review)));
    }
    if (edited)
        SAY(a, "It depends on %s, which is new or edited.", edited->definition->id);
}

static void tell_news(account *a)
{
    const char *fall = a->then->is_weaker ? es_cause_of_weakening(a->earlier_gate, a->then) : "";
    es_strings told = {0};

    if (*fall)
        SAY(a, "Why it fell%s.", fall);
    ES_EACH(witness, &a->then->new_witnesses) {
        if (es_strings_have(&told, (*witness)->reason))
            continue;
        ES_PUSH(a->arena, &told, (*witness)->reason);
        SAY(a, "A defect that was not on its record: %s.", (*witness)->reason);
    }
    ES_EACH(finding, &a->then->findings)
        if (!finding->is_recorded && !finding->is_binding)
            SAY(a, "A new finding of %s: %s.", finding->check, finding->message);
}

static uint32_t count_missing(const es_tags *wanted, const es_tags *tags)
{
    uint32_t count = 0;

    ES_EACH(tag, wanted)
        count += strcmp(*tag, ES_LAPSED) != 0 && !es_strings_have(tags, *tag);
    return count;
}

static void tell_cells(account *a, const es_row *before, const es_row *after)
{
    uint32_t settled = count_missing(&before->basis, &after->basis);

    if (before->status != after->status)
        SAY(a, "Its status went from %s to %s.", es_row_status_names[before->status],
            es_row_status_names[after->status]);
    if (before->has_derived && after->has_derived && before->is_noexcept != after->is_noexcept)
        SAY(a, "It is %s noexcept.", after->is_noexcept ? "now" : "no longer");
    if (settled && after->derived == ES_NONE && !a->now->keeps_review)
        SAY(a, "Its record has lost %u of %u defects and assumptions.", settled, before->basis.count);
    ES_EACH(tag, &before->accepted)
        if (!es_strings_have(&after->accepted, *tag))
            SAY(a, "A recorded finding of %.*s is gone or has changed.", (int)strcspn(*tag, ":*"), *tag);
}

/* For a difference that has no sentence of its own. */
static void quote_cells(account *a, const es_row *before, const es_row *after)
{
    for (es_column column = ES_COLUMN_LEVEL; column <= ES_COLUMN_REVIEWER; column++) {
        const char *was = es_row_cell(a->arena, before, column);
        const char *is = es_row_cell(a->arena, after, column);

        if (strcmp(was, is) != 0)
            SAY(a, "In the baseline, its %s went from \"%s\" to \"%s\".", es_column_names[column], was, is);
    }
}

es_strings es_change_account(const es_gate *then, const es_gate *now, const es_result *function)
{
    account a = {now->arena, then, now, es_gate_assessment(then, function), es_gate_assessment(now, function), {0}};
    const es_row *before = a.then->lineage.row;
    const es_row *after = a.now->lineage.row;
    bool is_edited = before && before->hash != function->definition->hash;

    if (is_edited)
        SAY(&a, "Its %s was edited.", before->body_hash == function->definition->body_hash ? "declaration" : "body");
    tell_review(&a);
    tell_news(&a);
    if (before && after)
        tell_cells(&a, before, after);
    if (before && !is_edited && a.then->lineage.has_own_row && !es_change_has_new_review(a.then, a.now))
        tell_cause(&a);
    if (before && !after)
        SAY(&a, "Its row was deleted from the baseline.");
    if (before && after && !a.sentences.count)
        quote_cells(&a, before, after);
    return a.sentences;
}
