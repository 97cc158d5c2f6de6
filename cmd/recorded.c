#include "recorded.h"

#include "output/json/json.h"

const char *es_describe_review(es_arena *arena, const es_row *row)
{
    es_buffer text = {0};

    es_buffer_printf(&text, "the review of %s", row->function);
    if (row->status == ES_ROW_REVIEWED)
        es_buffer_printf(&text, " as %s", es_row_cell(arena, row, ES_COLUMN_LEVEL));
    if (*row->reviewer)
        es_buffer_printf(&text, " by %s", row->reviewer);
    if (*row->reason)
        es_buffer_printf(&text, " (\"%s\")", row->reason);
    return es_buffer_finish(&text, arena);
}

void es_print_verdict(es_printer *out, const es_reviewing *reviewing, const es_definition *definition, es_level level)
{
    const bool *is_caller =
        es_gate_callers(&reviewing->gate, es_review_assessment(&reviewing->gate, definition)->function);
    uint32_t weaker = 0;

    for (uint32_t i = 0; i < reviewing->gate.assessments.count; i++)
        weaker += is_caller[i] && reviewing->gate.assessments.items[i].is_weaker;
    es_print_line(out, "Recorded in %s: %s is %s, reviewed by %s.", reviewing->file.name, definition->id,
                  es_level_name(level), reviewing->reviewer);
    if (reviewing->replaced)
        es_print_line(out, "It replaces %s.", es_describe_review(out->arena, reviewing->replaced));
    if (reviewing->callers.changed)
        es_print_line(out, "Renewed the rows of %s.", es_printer_count(out, reviewing->callers.changed, "caller"));
    if (weaker)
        es_print_line(out, "Weaker than on record now: %s. `esaudit check` says which.",
                      es_printer_count(out, weaker, "caller"));
}

static void put_reviews(es_json *json, const char *key, const es_row_list *rows)
{
    es_json_open(json, key, '[');
    ES_EACH(row, rows) {
        es_json_open(json, NULL, '{');
        es_json_text(json, "file", (*row)->file);
        es_json_text(json, "id", (*row)->function);
        es_json_text(json, "reviewer", (*row)->reviewer);
        es_json_text(json, "reason", (*row)->reason);
        es_json_close(json, '}');
    }
    es_json_close(json, ']');
}

void es_print_update_json(const es_results *results, const es_baseline_file *file, const es_update *update,
                          bool is_written)
{
    es_json json = es_json_begin(stdout, results);

    es_json_open(&json, "baseline", '{');
    es_json_text(&json, "file", file->name);
    es_json_bool(&json, "written", is_written);
    es_json_number(&json, "added", update->added);
    es_json_number(&json, "changed", update->changed);
    es_json_number(&json, "moved", update->moved);
    es_json_number(&json, "removed", update->removed);
    es_json_number(&json, "kept", update->unseen);
    put_reviews(&json, "lapsed_reviews", &update->lapsed);
    put_reviews(&json, "dropped_reviews", &update->lost);
    es_json_close(&json, '}');
    es_json_end(&json);
}
