#include "checks/shared/parts.h"

typedef ES_ARRAY(const es_result *) row_list;

/* The rows are sorted by where their names stand, so the last one around `at` is the innermost. */
static const es_result *row_around(const row_list *rows, es_location at)
{
    const es_result *found = NULL;

    ES_EACH(row, rows) {
        es_location name = (*row)->definition->at;

        if (name.line > at.line || (name.line == at.line && name.column > at.column))
            break;
        if (at.line <= (*row)->definition->end_line)
            found = *row;
    }
    return found;
}

static void place(es_arena *arena, es_lambdas *lambdas, const es_map *files, const es_function *lambda)
{
    const row_list *rows = lambda->at.file ? es_map_get(files, lambda->at.file) : NULL;
    const es_result *row = rows ? row_around(rows, lambda->at) : NULL;

    if (!row || (lambda->is_pattern && !row->bodies.items[0]->is_pattern))
        return;
    es_function_list *own = es_map_ensure(arena, &lambdas->of_row, row, sizeof *own);
    ES_PUSH(arena, own, lambda);
    es_map_put(arena, &lambdas->row_of, lambda, row);
}

es_lambdas es_lambdas_place(es_arena *arena, const es_analysis *analysis, const es_results *results)
{
    es_lambdas lambdas = {0};
    es_map files = {0};

    ES_EACH(row, &results->functions) {
        row_list *rows = es_map_ensure(arena, &files, row->definition->at.file, sizeof *rows);

        ES_PUSH(arena, rows, row);
    }
    ES_EACH(symbol, &es_inspect_program(analysis)->symbols) {
        ES_EACH(body, &(*symbol)->bodies) {
            const es_type *owner = es_inspect_type(analysis, body->function->owner);

            if (owner && owner->is_closure && !body->function->is_implicit && body->function->blocks.count &&
                !body->function->definition)
                place(arena, &lambdas, &files, body->function);
        }
    }
    return lambdas;
}

es_parts es_parts_of(es_arena *arena, es_analysis *analysis, const es_lambdas *lambdas, const es_result *row)
{
    const es_function_list *own = es_map_get(&lambdas->of_row, row);
    es_parts parts = {0};
    es_map seen = {0};

    ES_EACH(body, &row->bodies)
        ES_PUSH(arena, &parts, (es_part_of_row){ES_PART_BODY, *body, es_view_summary(analysis, arena, *body)});
    for (uint32_t i = 0; own && i < own->count; i++)
        ES_PUSH(arena, &parts,
                (es_part_of_row){ES_PART_LAMBDA, own->items[i], es_view_summary(analysis, arena, own->items[i])});
    for (uint32_t i = 0; i < parts.count; i++) {
        const es_summary_view *summary = parts.items[i].summary;

        ES_EACH(callee, &summary->callees) {
            if (!es_map_add(arena, &seen, *callee))
                continue;
            if (!es_map_get(&lambdas->row_of, *callee) && !es_has_row(analysis, *callee))
                ES_PUSH(arena, &parts,
                        (es_part_of_row){ES_PART_CALLEE, *callee, es_view_summary(analysis, arena, *callee)});
        }
    }
    return parts;
}

const char *es_part_text(es_arena *arena, const es_result *row, const es_part_of_row *part)
{
    if (part->kind == ES_PART_LAMBDA)
        return es_arena_printf(arena, "a lambda in %s", row->definition->id);
    if (part->kind == ES_PART_CALLEE)
        return es_arena_printf(arena, "%s (reached from %s)", part->function->name, row->definition->id);
    return row->definition->id;
}
