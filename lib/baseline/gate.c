#include "baseline/gate.h"

#include "base/map.h"

#include <assert.h>

typedef ES_ARRAY(uint32_t) indices;

static uint32_t index_of(const es_gate *gate, const es_result *function)
{
    const es_result *first = gate->results->functions.items;

    assert(function >= first && function < first + gate->results->functions.count);
    return (uint32_t)(function - first);
}

const es_verdict *es_gate_verdict(const es_gate *gate, const es_result *function)
{
    return &gate->verdicts.items[index_of(gate, function)];
}

es_level es_verdict_reviewed_level(const es_verdict *verdict)
{
    const es_row *row = verdict->lineage.row;

    return row->has_derived && row->level == row->derived ? verdict->function->level : row->level;
}

/* A rename or a new parameter changes the hash, and leaves what the reviewer read. */
static bool is_same_code(const es_lineage *lineage, const es_definition *definition)
{
    return lineage->row->hash == definition->hash ||
           (!lineage->has_own_row && lineage->row->body_hash == definition->body_hash);
}

static bool records_basis(es_arena *arena, const es_row *row, const es_result *function)
{
    es_tokens basis = es_tokens_of_basis(arena, function);
    es_tokens paths = es_tokens_have_paths(&row->basis) ? es_tokens_of_paths(arena, function) : (es_tokens){0};

    return es_tokens_have_all(&row->basis, &basis) && es_tokens_have_all(&row->basis, &paths);
}

static es_verdict judge(es_arena *arena, const es_result *function, es_lineage lineage)
{
    const es_row *row = lineage.row;
    es_verdict verdict = {.function = function, .lineage = lineage};
    bool basis_matters = row && (function->level == ES_NONE || row->status == ES_ROW_REVIEWED);
    bool knows_basis = basis_matters && records_basis(arena, row, function);
    es_level recorded;

    verdict.has_promise = lineage.ancestor && es_row_promise(lineage.ancestor, &verdict.promised);
    verdict.is_weaker = verdict.has_promise && function->level > verdict.promised;
    verdict.is_edited = !row || !lineage.has_own_row || row->hash != function->definition->hash;
    verdict.is_new_none =
        function->level == ES_NONE && !(knows_basis && es_row_promise(row, &recorded) && recorded == ES_NONE);
    verdict.keeps_review =
        knows_basis && es_row_is_review(row) && is_same_code(&lineage, function->definition) && !verdict.is_weaker;
    return verdict;
}

static void hand_out_findings(es_gate *gate)
{
    ES_EACH(finding, &gate->results->findings) {
        if (!finding->function || finding->severity == ES_OFF)
            continue;
        es_verdict *verdict = &gate->verdicts.items[index_of(gate, finding->function)];
        es_finding own = *finding;

        own.is_recorded = verdict->lineage.row &&
                          es_tokens_have(&verdict->lineage.row->accepted, es_token_of_finding(gate->arena, finding));
        ES_PUSH(gate->arena, &verdict->findings, own);
    }
}

/* For each function, whether it is one of `pending` or calls one, at any depth. */
static bool *spread_to_callers(const es_gate *gate, indices pending)
{
    indices *callers = ES_NEW_ARRAY(gate->arena, indices, gate->verdicts.count);
    bool *is_reached = ES_NEW_ARRAY(gate->arena, bool, gate->verdicts.count);

    for (uint32_t i = 0; i < gate->verdicts.count; i++) {
        ES_EACH(callee, &gate->verdicts.items[i].function->callees)
            ES_PUSH(gate->arena, &callers[index_of(gate, *callee)], i);
    }
    while (pending.count) {
        uint32_t next = pending.items[--pending.count];

        if (is_reached[next])
            continue;
        is_reached[next] = true;
        ES_EACH(caller, &callers[next])
            ES_PUSH(gate->arena, &pending, *caller);
    }
    return is_reached;
}

const bool *es_gate_callers(const es_gate *gate, const es_result *function)
{
    indices start = {0};

    ES_PUSH(gate->arena, &start, index_of(gate, function));
    return spread_to_callers(gate, start);
}

static void mark_reassessed(es_gate *gate)
{
    indices edited = {0};

    for (uint32_t i = 0; i < gate->verdicts.count; i++) {
        if (gate->verdicts.items[i].is_edited)
            ES_PUSH(gate->arena, &edited, i);
    }
    const bool *is_affected = spread_to_callers(gate, edited);
    for (uint32_t i = 0; i < gate->verdicts.count; i++)
        gate->verdicts.items[i].is_reassessed = !is_affected[i];
}

static void find_vacancies(es_gate *gate, const es_row_list *rows)
{
    es_arena scratch = {0};
    es_map holders = {0};

    ES_EACH(verdict, &gate->verdicts) {
        if (verdict->lineage.row)
            es_map_put(&scratch, &holders, verdict->lineage.row, verdict);
    }
    ES_EACH(row, rows) {
        const es_verdict *holder = es_map_get(&holders, *row);

        /* A shared row that a variant does not use may belong to another configuration. */
        if ((!holder || !holder->lineage.has_own_row) && strcmp((*row)->variant, gate->variant) == 0)
            ES_PUSH(gate->arena, &gate->vacancies, (es_vacancy){.row = *row, .heir = holder});
    }
    es_arena_free(&scratch);
}

/* For the same reason, mere resemblance to a shared row says nothing about a function of a variant. */
static es_lineage without_foreign_guess(const es_gate *gate, es_lineage lineage)
{
    if (lineage.is_guess && strcmp(lineage.ancestor->variant, gate->variant) != 0) {
        lineage.ancestor = lineage.row;
        lineage.is_guess = false;
    }
    return lineage;
}

es_row_list es_rows_of_variant(es_arena *arena, const es_baseline *baseline, const char *variant)
{
    es_row_list rows = {0};

    ES_RESERVE(arena, &rows, baseline->rows.count);
    ES_EACH(row, &baseline->rows) {
        const es_row *last = rows.count ? rows.items[rows.count - 1] : NULL;

        if (*row->variant && (!variant || strcmp(row->variant, variant) != 0))
            continue;
        if (last && last->file == row->file && last->function == row->function) /* the shared row sorts first */
            rows.count--;
        ES_PUSH(arena, &rows, row);
    }
    return rows;
}

es_gate es_gate_compare(es_arena *arena, const es_baseline *baseline, const es_results *results,
                        const es_gate_options *options)
{
    es_gate gate = {.arena = arena,
                    .baseline = baseline,
                    .results = results,
                    .revision = options->revision,
                    .severities = options->severities,
                    .variant = options->variant ? options->variant : ""};
    es_row_list candidates = es_rows_of_variant(arena, baseline, gate.variant);
    es_row_list rows = {0};

    ES_RESERVE(arena, &rows, candidates.count);
    ES_RESERVE(arena, &gate.verdicts, results->functions.count);
    ES_EACH(entry, &candidates) {
        const es_row *row = *entry;

        if (options->is_out_of_sight && options->is_out_of_sight(options->context, row->file))
            ES_PUSH(arena, &gate.vacancies, (es_vacancy){.row = row, .is_out_of_sight = true});
        else
            ES_PUSH(arena, &rows, row);
    }
    const es_lineage *lineages = es_follow(arena, &rows, results);
    for (uint32_t i = 0; i < results->functions.count; i++)
        ES_PUSH(arena, &gate.verdicts,
                judge(arena, &results->functions.items[i], without_foreign_guess(&gate, lineages[i])));
    hand_out_findings(&gate);
    find_vacancies(&gate, &rows);
    if (baseline->revision && baseline->revision != options->revision)
        mark_reassessed(&gate);
    return gate;
}
