/* RFC 4180, with a byte-order mark, without which Excel does not read UTF-8. */
#include "output/document/formats.h"
#include "output/document/visible.h"

/* A spreadsheet computes a cell that starts like a formula, quoted or not; an apostrophe makes it text. Where the
 * list separator is a semicolon, what follows one may start a cell too. */
static void put_cell(es_arena *arena, const char *cell, es_buffer *out)
{
    const char *text = es_visible(arena, cell, "");

    es_buffer_putc(out, '"');
    for (const char *at = text; *at; at++) {
        if (at == text || at[-1] == ';') {
            char first = at[strspn(at, " \"")];

            if (first && strchr("=+-@", first))
                es_buffer_putc(out, '\'');
        }
        if (*at == '"')
            es_buffer_putc(out, '"');
        es_buffer_putc(out, *at);
    }
    es_buffer_putc(out, '"');
}

enum { CHANGE_COLUMN = 14, COLUMN_COUNT = 18 };

static void put_row(es_arena *arena, const char *const cells[COLUMN_COUNT], es_buffer *out)
{
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        put_cell(arena, cells[i], out);
        es_buffer_puts(out, i + 1 < COLUMN_COUNT ? "," : "\r\n");
    }
}

static void put_entry(const es_report_entry *entry, es_buffer *out)
{
    es_arena scratch = {0};
    const es_result *function = entry->function;
    const es_root_cause *worst = entry->root ? es_worst_cause(function) : NULL;
    const char *cells[COLUMN_COUNT] = {
        function->definition->at.file,
        es_arena_printf(&scratch, "%u", function->definition->at.line),
        function->definition->id,
        es_level_name(entry->standing.level),
        es_level_name(function->level),
        function->assumed ? "yes" : "no",
        entry->status,
        es_defect_name(function->kind),
        function->reason,
        entry->root ? entry->root->definition->id : NULL,
        es_arena_printf(&scratch, "%u", entry->callers),
        entry->queued,
        entry->standing.reviewer,
        entry->standing.reason,
        entry->change,
        worst ? es_arena_printf(&scratch, "%u", worst->rank + 1) : NULL,
        worst ? es_root_cause_trigger(worst) : NULL,
        worst && worst->is_discarded ? "yes" : NULL,
    };

    put_row(&scratch, cells, out);
    es_arena_free(&scratch);
}

bool es_document_csv(const es_document *document, es_buffer *out, es_error *err)
{
    (void)err;
    es_buffer_puts(out, "\xef\xbb\xbf"
                        "file,line,function,level,derived,assumed,status,kind,defect,root_cause,callers,to_review,"
                        "reviewer,reason,change,rank,trigger,discarded\r\n");
    ES_EACH(entry, &document->entries)
        put_entry(entry, out);
    ES_EACH(change, &document->changes) {
        const char *cells[COLUMN_COUNT] = {change->at.file, NULL,
                                           change->function_name, [CHANGE_COLUMN] = change->check};

        if (!change->function)
            put_row(document->arena, cells, out);
    }
    return true;
}
