/* A key that the mover removed is tied to one that it added when both rows record the same code. The surest evidence
 * goes first, and evidence that fits two rows on either end ties none of them. */
#include "baseline/merge_moves.h"

#include "base/map.h"

#include <inttypes.h>

typedef enum clue { SAME_ID_AND_HASH, SAME_HASH, SAME_BODY } clue;

typedef struct end {
    const es_row *row; /* for a removed key, the other side's row if it has one, since its review is of that code */
    const struct end *partner;
} end;

typedef ES_ARRAY(end) ends;

/* The ends that share some evidence. */
typedef struct group {
    end *last;
    uint32_t count;
} group;

/* NULL when the row lacks the hash. */
static es_name evidence_of(const es_row *row, clue by)
{
    uint64_t hash = by == SAME_BODY ? row->body_hash : row->hash;
    const char *name = by == SAME_ID_AND_HASH ? row->function : "";

    return hash ? es_intern_printf("%" PRIx64 "\n%s\n%s", hash, row->variant, name) : NULL;
}

static es_map group_untied(es_arena *arena, const ends *all, clue by)
{
    es_map groups = {0};

    ES_EACH(one, all) {
        es_name evidence = one->partner ? NULL : evidence_of(one->row, by);

        if (!evidence)
            continue;
        group *alike = es_map_ensure(arena, &groups, evidence, sizeof *alike);
        *alike = (group){one, alike->count + 1};
    }
    return groups;
}

static void tie(es_arena *arena, const ends *removed, const ends *added, clue by)
{
    es_map sources = group_untied(arena, removed, by);
    es_map targets = group_untied(arena, added, by);

    ES_EACH(from, removed) {
        es_name evidence = from->partner ? NULL : evidence_of(from->row, by);
        const group *source = evidence ? es_map_get(&sources, evidence) : NULL;
        const group *target = evidence ? es_map_get(&targets, evidence) : NULL;

        if (source && target && source->count == 1 && target->count == 1) {
            from->partner = target->last;
            target->last->partner = from;
        }
    }
}

/* `moves` maps a row of `baseline` to the end of its key. A new name changes the hash of the same code. */
static void rekey(es_arena *arena, es_baseline *baseline, const es_map *moves)
{
    es_baseline moved = {.revision = baseline->revision, .comments = baseline->comments};

    ES_RESERVE(arena, &moved.rows, baseline->rows.count);
    ES_EACH(row, &baseline->rows) {
        const end *from = es_map_get(moves, row);
        es_row copy = *row;

        if (from) {
            const es_row *to = from->partner->row;

            copy.file = to->file;
            copy.function = to->function;
            if (row->hash == from->row->hash) {
                copy.hash = to->hash;
                copy.body_hash = to->body_hash;
            }
        }
        ES_PUSH(arena, &moved.rows, copy);
    }
    ES_SORT(&moved.rows, es_row_compare);
    *baseline = moved;
}

void es_merge_follow_moves(es_arena *arena, es_baseline *base, const es_baseline *mover, es_baseline *other)
{
    ends removed = {0};
    ends added = {0};
    es_map moves = {0};

    ES_EACH(row, &base->rows) {
        if (es_baseline_find(mover, row))
            continue;
        const es_row *kept = es_baseline_find(other, row);
        ES_PUSH(arena, &removed, (end){.row = kept ? kept : row});
    }
    ES_EACH(row, &mover->rows)
        if (!es_baseline_find(base, row))
            ES_PUSH(arena, &added, (end){.row = row});
    for (clue by = SAME_ID_AND_HASH; by <= SAME_BODY; by++)
        tie(arena, &removed, &added, by);
    ES_EACH(from, &removed) {
        const es_row *kept = es_baseline_find(other, from->row);

        /* The other side has the function once: under its old key or, if it made the same move, under the new one. */
        if (!from->partner || !kept == !es_baseline_find(other, from->partner->row))
            continue;
        es_map_put(arena, &moves, es_baseline_find(base, from->row), from);
        if (kept)
            es_map_put(arena, &moves, kept, from);
    }
    if (!moves.count)
        return;
    rekey(arena, base, &moves);
    rekey(arena, other, &moves);
}
