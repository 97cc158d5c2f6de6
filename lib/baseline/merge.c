#include "baseline/merge.h"

#include "base/buffer.h"
#include "base/text.h"
#include "baseline/merge_moves.h"

static bool is_same(es_arena *arena, const es_row *a, const es_row *b)
{
    return a && b ? es_row_equal(arena, a, b) : a == b;
}

static bool is_plain(const es_row *row)
{
    return row->status != ES_ROW_REVIEWED && !row->bad_level && row->has_derived && row->level == row->derived;
}

/* Whether `row` holds a review, a reason or debt that `base` lacks. Either may be NULL. */
static bool adds_decision(const es_row *base, const es_row *row)
{
    if (!row)
        return false;
    return row->status == ES_ROW_REVIEWED || (*row->reason && (!base || strcmp(row->reason, base->reason) != 0)) ||
           !es_tags_have_all(base ? &base->accepted : &(es_tags){0}, &row->accepted);
}

static es_tags merge_tags(es_arena *arena, const es_tags *base, const es_tags *ours, const es_tags *theirs)
{
    es_tags merged = {0};

    ES_EACH(tag, ours)
        if (es_strings_have(theirs, *tag) || !es_strings_have(base, *tag))
            es_tags_add(arena, &merged, *tag);
    ES_EACH(tag, theirs)
        if (!es_strings_have(base, *tag))
            es_tags_add(arena, &merged, *tag);
    return merged;
}

/* A row also changes when a callee does, so two branches that edit different functions can both change it. The level
 * is that of the side that changed it or, if both did, the weaker. A review is never carried to another side's row. */
static bool combine(es_arena *arena, const es_row *base, const es_row *ours, const es_row *theirs, es_row *out)
{
    if (!base || !ours || !theirs || !is_plain(ours) || !is_plain(theirs))
        return false;
    if (ours->hash != base->hash && theirs->hash != base->hash && ours->hash != theirs->hash)
        return false;
    const es_row *edited = ours->hash != base->hash ? ours : theirs;
    bool takes_theirs =
        theirs->derived != base->derived && (ours->derived == base->derived || theirs->derived > ours->derived);
    const es_row *other = takes_theirs ? ours : theirs;

    *out = takes_theirs ? *theirs : *ours;
    out->hash = edited->hash;
    out->body_hash = edited->body_hash;
    out->is_noexcept = edited->is_noexcept;
    out->basis = merge_tags(arena, &base->basis, &ours->basis, &theirs->basis);
    out->accepted = merge_tags(arena, &base->accepted, &ours->accepted, &theirs->accepted);
    if (other->status != base->status)
        out->status = other->status;
    if (*other->reason && strcmp(other->reason, base->reason) != 0 && strcmp(other->reason, out->reason) != 0)
        out->reason = *out->reason && strcmp(out->reason, base->reason) != 0
                          ? es_arena_printf(arena, "%s; %s", out->reason, other->reason)
                          : other->reason;
    return true;
}

static void merge_row(es_arena *arena, const es_row *base, const es_row *ours, const es_row *theirs, es_merge *out)
{
    const es_row *kept = ours;
    const es_row *survivor = ours && theirs ? NULL : ours ? ours : theirs;
    es_row combined;

    if (is_same(arena, base, ours))
        kept = theirs;
    else if (is_same(arena, base, theirs) || is_same(arena, ours, theirs))
        kept = ours;
    else if (combine(arena, base, ours, theirs, &combined))
        kept = &combined;
    else if (base && survivor && is_plain(survivor) && survivor->hash == base->hash && !adds_decision(base, survivor))
        kept = NULL; /* one side removed the function, and the other only changed a callee */
    else
        ES_PUSH(arena, &out->conflicts, (es_conflict){ours, theirs, adds_decision(base, survivor)});
    if (kept)
        ES_PUSH(arena, &out->baseline.rows, *kept);
}

static const es_row *key_of(const es_conflict *conflict)
{
    return conflict->ours ? conflict->ours : conflict->theirs;
}

static int compare_conflicts(const void *left, const void *right)
{
    return es_row_compare(key_of(left), key_of(right));
}

static es_merge merge_by_key(es_arena *arena, const es_baseline *base, const es_baseline *ours,
                             const es_baseline *theirs)
{
    es_merge merge = {.baseline.revision = ours->revision > theirs->revision ? ours->revision : theirs->revision};

    ES_EACH(line, &ours->comments)
        if (es_strings_have(&theirs->comments, *line) || !es_strings_have(&base->comments, *line))
            ES_PUSH(arena, &merge.baseline.comments, *line);
    ES_EACH(line, &theirs->comments)
        if (!es_strings_have(&ours->comments, *line) && !es_strings_have(&base->comments, *line))
            ES_PUSH(arena, &merge.baseline.comments, *line);
    ES_EACH(row, &ours->rows)
        merge_row(arena, es_baseline_find(base, row), row, es_baseline_find(theirs, row), &merge);
    ES_EACH(row, &theirs->rows)
        if (!es_baseline_find(ours, row))
            merge_row(arena, es_baseline_find(base, row), NULL, row, &merge);
    ES_SORT(&merge.baseline.rows, es_row_compare);
    ES_SORT(&merge.conflicts, compare_conflicts);
    return merge;
}

es_merge es_baseline_merge(es_arena *arena, const es_baseline *base, const es_baseline *ours, const es_baseline *theirs)
{
    es_baseline old = *base;
    es_baseline left = *ours;
    es_baseline right = *theirs;

    es_merge_follow_moves(arena, &old, &left, &right);
    es_merge_follow_moves(arena, &old, &right, &left);
    return merge_by_key(arena, &old, &left, &right);
}

static void put_side(es_buffer *text, const es_conflict *conflict, const es_row *row)
{
    if (row || conflict->keeps_row)
        es_baseline_format_row(text, row ? row : key_of(conflict));
}

static void put_conflict(es_buffer *text, const es_conflict *conflict)
{
    es_buffer_puts(text, "<<<<<<< ours\n");
    put_side(text, conflict, conflict->ours);
    es_buffer_puts(text, "=======\n");
    put_side(text, conflict, conflict->theirs);
    es_buffer_puts(text, ">>>>>>> theirs\n");
}

const char *es_merge_format(es_arena *arena, const es_merge *merge)
{
    es_baseline frame = {.revision = merge->baseline.revision, .comments = merge->baseline.comments};
    es_buffer text = {0};
    uint32_t next = 0;

    es_buffer_puts(&text, es_baseline_format(arena, &frame));
    ES_EACH(row, &merge->baseline.rows) {
        bool is_in_conflict = false;

        while (next < merge->conflicts.count && es_row_compare(key_of(&merge->conflicts.items[next]), row) <= 0) {
            is_in_conflict = merge->conflicts.items[next].ours != NULL;
            put_conflict(&text, &merge->conflicts.items[next++]);
        }
        if (!is_in_conflict)
            es_baseline_format_row(&text, row);
    }
    while (next < merge->conflicts.count)
        put_conflict(&text, &merge->conflicts.items[next++]);
    return es_buffer_finish(&text, arena);
}
