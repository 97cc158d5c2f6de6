/* A baseline that is accepted is written in a form that reads back as the same rows. */
#include "baseline/baseline.h"

#include "baseline/merge.h"
#include "harness.h"

void fuzz(es_arena *arena, const char *text, size_t size)
{
    es_baseline first, second;
    es_error err = {""};

    if (!es_baseline_parse(arena, "b.tsv", text, size, &first, &err)) {
        require(es_has_prefix(err.message, "b.tsv"), "a refusal names the file");
        return;
    }
    const char *written = es_baseline_format(arena, &first);
    require(es_baseline_parse(arena, "b.tsv", written, strlen(written), &second, &err), err.message);
    require(first.rows.count == second.rows.count, "no row is lost or gained");
    for (uint32_t i = 0; i < first.rows.count; i++)
        require(es_row_equal(arena, &first.rows.items[i], &second.rows.items[i]), "a row stays the same");
    es_merge merge = es_baseline_merge(arena, &(es_baseline){0}, &first, &second);
    require(!merge.conflicts.count && merge.baseline.rows.count == first.rows.count, "it merges with itself");
}
