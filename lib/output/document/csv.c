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

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { CHANGE_COLUMN = 14, COLUMN_COUNT = 18 };

static void put_row(es_arena *arena, const char *const *cells, size_t count, es_buffer *out)
{
    for (size_t i = 0; i < count; i++) {
        put_cell(arena, cells[i], out);
        es_buffer_puts(out, i + 1 < count ? "," : "\r\n");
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
        entry->kind,
        entry->defect,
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

    put_row(&scratch, cells, ES_COUNT(cells), out);
    es_arena_free(&scratch);
}

bool es_document_csv(const es_document *document, es_buffer *out, es_error *err)
{
    (void)err;
    es_buffer_puts(out, BYTE_ORDER_MARK
                   "file,line,function,level,derived,assumed,status,kind,defect,root_cause,callers,to_review,"
                   "reviewer,reason,change,rank,trigger,discarded\r\n");
    ES_EACH(entry, &document->entries)
        put_entry(entry, out);
    ES_EACH(change, &document->changes) {
        const char *cells[COLUMN_COUNT] = {change->at.file, NULL,
                                           change->id, [CHANGE_COLUMN] = es_change_name(change->kind)};

        if (!change->function)
            put_row(document->arena, cells, ES_COUNT(cells), out);
    }
    return true;
}

static const char *number(es_arena *arena, uint32_t value)
{
    return es_arena_printf(arena, "%u", value);
}

bool es_document_csv_changes(const es_document *document, es_buffer *out, es_error *err)
{
    es_arena *arena = document->arena;

    (void)err;
    es_buffer_puts(out, BYTE_ORDER_MARK "file,line,function,change,level_before,level_after,message,details,recorded,"
                                        "reason,accepted_by,acceptance\r\n");
    ES_EACH(change, &document->changes) {
        const char *cells[] = {
            change->at.file,
            change->at.line ? number(arena, change->at.line) : NULL,
            change->id,
            es_change_name(change->kind),
            change->was,
            change->now,
            change->message,
            es_join_texts(arena, change->details.items, change->details.count, " "),
            change->is_recorded ? "yes" : "no",
            change->reason,
            change->by,
            change->acceptance,
        };

        put_row(arena, cells, ES_COUNT(cells), out);
    }
    return true;
}

/* The row of a rule, or with `breach` that of one of its findings. Each leaves the other's columns empty. */
static void put_compliance_row(es_arena *arena, const es_compliance_row *rule, const char *record,
                               const es_breach *breach, es_buffer *out)
{
    const char *cells[] = {
        rule->standard,
        rule->id,
        record,
        breach ? NULL : rule->says,
        breach ? NULL : es_decided_words(rule->decided),
        breach ? NULL : rule->remark,
        breach ? NULL : number(arena, rule->open.count),
        breach ? NULL : number(arena, rule->deviations.count),
        breach ? NULL : number(arena, rule->assumed),
        breach ? breach->at.file : NULL,
        breach ? number(arena, breach->at.line) : NULL,
        breach ? breach->function->definition->id : NULL,
        breach ? breach->message : NULL,
        breach ? breach->reason : NULL,
        breach ? breach->by : NULL,
    };

    put_row(arena, cells, ES_COUNT(cells), out);
}

bool es_document_csv_compliance(const es_document *document, es_buffer *out, es_error *err)
{
    if (!document->compliance.count)
        return es_error_set(err, "--table compliance needs `standards` in the configuration");
    es_buffer_puts(out, BYTE_ORDER_MARK "standard,rule,record,says,decided,remark,open,deviations,assumed,file,line,"
                                        "function,message,reason,accepted_by\r\n");
    ES_EACH(rule, &document->compliance) {
        put_compliance_row(document->arena, rule, "rule", NULL, out);
        ES_EACH(breach, &rule->open)
            put_compliance_row(document->arena, rule, "open", breach, out);
        ES_EACH(breach, &rule->deviations)
            put_compliance_row(document->arena, rule, "deviation", breach, out);
    }
    return true;
}
