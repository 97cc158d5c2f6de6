#include "baseline/rivals.h"

static es_name key_of(const es_row *row)
{
    return es_intern_printf("%s\n%s\n%s", row->file, row->function, row->variant);
}

void es_rivals_note(es_arena *arena, es_rivals *rivals, const es_baseline *before, const es_baseline *now)
{
    ES_EACH(row, &now->rows) {
        const es_row *old = es_baseline_find(before, row);
        es_arena scratch = {0};

        if (!old || !es_row_equal(&scratch, old, row))
            es_map_put(arena, &rivals->keys, key_of(row), row);
        es_arena_free(&scratch);
    }
}

/* A variant's row goes when the shared one says the same. */
static const es_row *successor_of(const es_baseline *next, es_row row)
{
    const es_row *own = es_baseline_find(next, &row);

    row.variant = "";
    return own ? own : es_baseline_find(next, &row);
}

static bool is_undone(const es_row *row, const es_row *next)
{
    es_level promised, kept;

    if (!next || next->hash != row->hash || !es_has_prefix(next->reason, row->reason))
        return true;
    if (es_row_promise(row, &promised) && es_row_promise(next, &kept) && kept > promised)
        return true;
    /* A review that only confirmed the derived level rises with it. */
    bool has_risen_alike = row->level == row->derived && next->level == next->derived;
    return row->status == ES_ROW_REVIEWED &&
           (next->status != ES_ROW_REVIEWED || strcmp(next->reviewer, row->reviewer) != 0 ||
            (next->level != row->level && !has_risen_alike));
}

const es_row *es_rivals_undone(const es_rivals *rivals, const es_baseline *now, const es_baseline *next)
{
    if (!rivals->keys.count)
        return NULL;
    ES_EACH(row, &now->rows) {
        if (es_map_get(&rivals->keys, key_of(row)) && is_undone(row, successor_of(next, *row)))
            return row;
    }
    return NULL;
}
