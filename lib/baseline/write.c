/* A baseline as text. */
#include "baseline/baseline.h"
#include "baseline/cells.h"

void es_baseline_format_row(es_buffer *text, const es_row *row)
{
    es_arena scratch = {0};

    for (es_column column = ES_COLUMN_FILE; column <= ES_COLUMN_BODY; column++) {
        es_cell_escape(text, es_row_cell(&scratch, row, column));
        es_buffer_putc(text, column == ES_COLUMN_BODY ? '\n' : '\t');
    }
    es_arena_free(&scratch);
}

const char *es_baseline_format(es_arena *arena, const es_baseline *baseline)
{
    es_buffer text = {0};

    es_buffer_printf(&text, "# esaudit baseline %d\n", ES_BASELINE_FORMAT);
    if (baseline->revision)
        es_buffer_printf(&text, "# analysis %u\n", baseline->revision);
    ES_EACH(comment, &baseline->comments)
        es_buffer_printf(&text, "%s\n", *comment);
    for (es_column column = ES_COLUMN_FILE; column <= ES_COLUMN_BODY; column++)
        es_buffer_printf(&text, "%s%c", es_column_names[column], column == ES_COLUMN_BODY ? '\n' : '\t');
    ES_EACH(row, &baseline->rows)
        es_baseline_format_row(&text, row);
    return es_buffer_finish(&text, arena);
}
