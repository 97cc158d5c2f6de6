/* The database is built in memory, so that it reaches the disk like any other file: whole, or not at all. */
#include "output/document/embedded.h"
#include "output/document/formats.h"
#include "output/document/visible.h"

#include <inttypes.h>
#include <sqlite3.h>

typedef struct writer {
    const es_document *document;
    sqlite3 *database;
    es_map statements; /* by the address of their text */
    int status;        /* the first failure */
} writer;

/* A value for one column. A zeroed one is NULL. */
typedef struct cell {
    const char *text;
    bool is_number;
    uint32_t number;
} cell;

static cell text(const char *value)
{
    return (cell){.text = value && *value ? value : NULL};
}

static cell number(uint32_t value)
{
    return (cell){.is_number = true, .number = value};
}

static cell positive(uint32_t value)
{
    return (cell){.is_number = value > 0, .number = value};
}

static cell id_of(const writer *w, const es_result *function)
{
    const es_report_entry *entry = es_document_entry(w->document, function);

    return positive(entry ? es_document_index(w->document, entry) + 1 : 0);
}

static sqlite3_stmt *statement_for(writer *w, const char *table, size_t count)
{
    sqlite3_stmt *statement = es_map_get(&w->statements, table);
    es_buffer sql = {0};

    if (statement)
        return statement;
    es_buffer_printf(&sql, "INSERT INTO %s VALUES (", table);
    for (size_t i = 1; i <= count; i++)
        es_buffer_puts(&sql, i < count ? "?, " : "?)");
    w->status = sqlite3_prepare_v2(w->database, es_buffer_text(&sql), -1, &statement, NULL);
    es_buffer_free(&sql);
    es_map_put(w->document->arena, &w->statements, table, statement);
    return statement;
}

static void insert(writer *w, const char *table, const cell *cells, size_t count)
{
    sqlite3_stmt *statement = w->status == SQLITE_OK ? statement_for(w, table, count) : NULL;

    for (int i = 0; i < (int)count && w->status == SQLITE_OK; i++) {
        const char *value = cells[i].text ? es_visible(w->document->arena, cells[i].text, "\t\n") : NULL;

        w->status = cells[i].is_number ? sqlite3_bind_int64(statement, i + 1, cells[i].number)
                                       : sqlite3_bind_text(statement, i + 1, value, -1, SQLITE_STATIC);
    }
    if (w->status == SQLITE_OK) {
        sqlite3_step(statement);
        w->status = sqlite3_reset(statement);
    }
}

#define INSERT(w, table, ...) insert(w, table, (cell[]){__VA_ARGS__}, sizeof((cell[]){__VA_ARGS__}) / sizeof(cell))

static void insert_scope(writer *w)
{
    const es_document *document = w->document;

    INSERT(w, "scope", text("Title"), text(document->title));
    ES_EACH(fact, &document->facts)
        INSERT(w, "scope", text(fact->name), text(fact->value));
    INSERT(w, "scope", text("Caveat"), text(es_document_caveat));
    ES_EACH(gap, &document->gaps)
        INSERT(w, "unclassified", text(gap->file), positive(gap->bodies), text(gap->cause), text(gap->detail),
               positive(gap->lines));
    ES_EACH(invariant, &document->invariants)
        INSERT(w, "invariants", text(*invariant));
    ES_EACH(ground, &document->grounds) {
        if (!(*ground)->entries.count)
            INSERT(w, "grounds", text((*ground)->text), text(NULL));
        ES_EACH(entry, &(*ground)->entries)
            INSERT(w, "grounds", text((*ground)->text), id_of(w, (*entry)->function));
    }
}

static void insert_entry(writer *w, const es_report_entry *entry)
{
    const es_result *function = entry->function;
    const es_definition *definition = function->definition;
    const char *hash = es_arena_printf(w->document->arena, "%016" PRIx64, definition->hash);
    cell id = id_of(w, function);
    uint32_t steps = 0;

    INSERT(w, "functions", id, text(definition->at.file), number(definition->at.line), number(definition->end_line),
           text(definition->id), text(definition->name), text(hash), text(es_level_name(entry->standing.level)),
           text(es_level_name(function->level)), number(function->assumed), number(function->is_noexcept),
           text(entry->status), text(entry->kind), text(entry->defect), id_of(w, entry->root), number(entry->callers),
           text(entry->standing.reviewer), text(entry->standing.reason));
    ES_EACH_STEP(step, &function->chains) {
        steps++;
        INSERT(w, "evidence", id, number(steps), number(step->depth), text(es_role_name(step->role)),
               text(step->at.file), positive(step->at.line), text(step->text), text(step->note));
    }
    ES_EACH(callee, &function->callees) {
        if (es_document_entry(w->document, *callee))
            INSERT(w, "calls", id, id_of(w, *callee));
    }
    if (entry->queued)
        INSERT(w, "queue", number(entry->queue_place), id, text(entry->queued));
}

static void insert_defects(writer *w)
{
    ES_EACH(defect, &w->document->defects) {
        cell place = number((uint32_t)(defect - w->document->defects.items) + 1);
        const es_root_cause *cause = defect->cause;
        const es_report_entry *root = es_document_entry(w->document, defect->root);

        INSERT(w, "defects", place, id_of(w, defect->root), text(defect->at.file), positive(defect->at.line),
               text(defect->kind), text(defect->reason), text(cause ? es_root_cause_trigger(cause) : NULL),
               number(cause && cause->is_discarded), text(defect->fix));
        if (root && root->root)
            INSERT(w, "reaches", place, id_of(w, defect->root));
        ES_EACH(caller, &defect->callers)
            INSERT(w, "reaches", place, id_of(w, (*caller)->function));
    }
}

static void insert_findings(writer *w)
{
    ES_EACH(finding, &w->document->findings)
        INSERT(w, "findings", id_of(w, finding->function),
               text(finding->function ? finding->function->definition->id : finding->function_name),
               text(finding->at.file), positive(finding->at.line), text(finding->check), text(finding->message),
               text(es_severity_name(finding->severity)), number(finding->is_recorded));
}

static void insert_changes(writer *w)
{
    ES_EACH(change, &w->document->changes)
        INSERT(w, "changes", id_of(w, change->function), text(change->id), text(change->at.file),
               text(es_change_name(change->kind)), text(change->message), text(change->was), text(change->now),
               text(es_join_texts(w->document->arena, change->details.items, change->details.count, "\n")),
               text(change->diff.text), number(change->is_recorded), text(change->reason), text(change->by),
               text(change->acceptance));
}

static void insert_breaches(writer *w, const es_compliance_row *rule, const char *state, const es_breaches *breaches)
{
    ES_EACH(breach, breaches)
        INSERT(w, "breaches", text(rule->standard), text(rule->id), text(state), id_of(w, breach->function),
               text(breach->function->definition->id), text(breach->at.file), positive(breach->at.line),
               text(breach->message), text(breach->reason), text(breach->by));
}

static void insert_compliance(writer *w)
{
    ES_EACH(rule, &w->document->compliance) {
        INSERT(w, "compliance", text(rule->standard), text(rule->id), text(rule->says),
               text(es_decided_words(rule->decided)), text(rule->remark), number(rule->open.count),
               number(rule->deviations.count), number(rule->assumed));
        insert_breaches(w, rule, "open", &rule->open);
        insert_breaches(w, rule, "deviation", &rule->deviations);
    }
}

static void execute(writer *w, const char *sql)
{
    if (w->status == SQLITE_OK)
        w->status = sqlite3_exec(w->database, sql, NULL, NULL, NULL);
}

bool es_document_sqlite(const es_document *document, es_buffer *out, es_error *err)
{
    writer w = {.document = document};
    sqlite3_int64 size = 0;

    w.status = sqlite3_open(":memory:", &w.database);
    execute(&w, "BEGIN");
    execute(&w, es_report_schema);
    insert_scope(&w);
    ES_EACH(entry, &document->entries)
        insert_entry(&w, entry);
    insert_defects(&w);
    insert_findings(&w);
    insert_changes(&w);
    insert_compliance(&w);
    execute(&w, "COMMIT");

    unsigned char *bytes = w.status == SQLITE_OK ? sqlite3_serialize(w.database, "main", &size, 0) : NULL;
    bool ok = bytes != NULL;
    if (ok)
        es_buffer_append(out, bytes, (size_t)size);
    else
        es_error_set(err, "cannot build the database: %s", sqlite3_errmsg(w.database));
    sqlite3_free(bytes);
    while (w.database && sqlite3_next_stmt(w.database, NULL))
        sqlite3_finalize(sqlite3_next_stmt(w.database, NULL));
    sqlite3_close(w.database);
    return ok;
}
