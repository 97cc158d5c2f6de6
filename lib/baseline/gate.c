#include "baseline/gate.h"

#include "baseline/basis.h"

#include <assert.h>

typedef ES_ARRAY(uint32_t) indices;

static uint32_t index_of(const es_gate *gate, const es_result *function)
{
    const es_result *first = gate->results->functions.items;

    assert(function >= first && function < first + gate->results->functions.count);
    return (uint32_t)(function - first);
}

const es_assessment *es_gate_assessment(const es_gate *gate, const es_result *function)
{
    return &gate->assessments.items[index_of(gate, function)];
}

es_level es_assessment_reviewed_level(const es_assessment *assessment)
{
    const es_row *row = assessment->lineage.row;

    return row->has_derived && row->level == row->derived ? assessment->function->level : row->level;
}

es_severity es_gate_severity_of(const es_gate *gate, const char *check, es_severity usual)
{
    ES_EACH(setting, &gate->options.severities) {
        if (strcmp(setting->check, check) == 0)
            return setting->severity;
    }
    return usual;
}

const es_edits *es_gate_edits(const es_gate *gate, es_period period)
{
    return gate->options.edits_of ? gate->options.edits_of(gate->options.context, period) : NULL;
}

/* An early baseline has no counts, lists no failures, and has rows for headers only if `include` named them. */
static bool predates_counts(const es_gate *gate)
{
    return gate->baseline->revision && gate->baseline->revision < ES_FIRST_COUNTING_REVISION;
}

static es_tallies failures_of(const es_gate *gate, const es_result *function)
{
    return gate->options.failures_of ? gate->options.failures_of(gate->options.context, function) : (es_tallies){0};
}

es_tags es_gate_review_basis(const es_gate *gate, const es_result *function, es_level level)
{
    es_tags basis = es_basis_of(gate->arena, function);

    if (level < function->level) {
        es_tallies failures = failures_of(gate, function);

        es_basis_add_overruled(gate->arena, &basis, function, &failures);
    }
    return basis;
}

/* Whether the code is what the reviewer read. A rename or a new parameter changes the hash, so then the body's hash
 * decides. */
static bool is_same_code(const es_row *row, const es_definition *definition)
{
    return row->hash == definition->hash || (!es_row_is_of(row, definition) && row->body_hash == definition->body_hash);
}

/* Another revision of the analysis may show the same code by another path. */
static bool has_seen_failures(const es_gate *gate, const es_assessment *assessment)
{
    const es_tags *basis = &assessment->lineage.row->basis;

    if (assessment->is_reassessed)
        return true;
    if (predates_counts(gate) && es_row_overrules(assessment->lineage.row) && assessment->rests_on_edit &&
        !assessment->is_edited)
        return false;
    es_tallies failures = es_basis_lists_failures(basis) ? failures_of(gate, assessment->function) : (es_tallies){0};
    return es_basis_has_paths(gate->arena, basis, assessment->function) &&
           es_basis_has_failures(gate->arena, basis, &failures);
}

static void find_new_witnesses(const es_gate *gate, es_assessment *assessment)
{
    const es_row *row = assessment->lineage.row;
    bool has_counts = assessment->is_edited || !predates_counts(gate);

    ES_EACH(witness, &assessment->function->witnesses) {
        if (!row || !es_basis_has_witness(gate->arena, &row->basis, assessment->function, witness, has_counts))
            ES_PUSH(gate->arena, &assessment->new_witnesses, witness);
    }
}

/* A defect inherited from a callee is reported at the callee. It counts here only if this function was edited too. */
static bool has_new_defect(const es_assessment *assessment)
{
    ES_EACH(witness, &assessment->new_witnesses) {
        if (assessment->is_edited || !(*witness)->is_inherited)
            return true;
    }
    return false;
}

static void judge(const es_gate *gate, es_assessment *assessment)
{
    const es_result *function = assessment->function;
    const es_row *row = assessment->lineage.row;
    bool is_review = row && es_row_is_review(row);

    find_new_witnesses(gate, assessment);
    assessment->has_promise = row && es_row_promise(row, &assessment->promised);
    assessment->is_weaker = assessment->has_promise && function->level > assessment->promised;
    assessment->is_new_none =
        function->level == ES_NONE && (!assessment->has_promise || assessment->is_weaker || has_new_defect(assessment));
    assessment->keeps_review = is_review && is_same_code(row, function->definition) && !assessment->is_weaker &&
                               !assessment->new_witnesses.count &&
                               es_basis_has_assumptions(gate->arena, &row->basis, function) &&
                               has_seen_failures(gate, assessment);
    assessment->is_unexcused =
        function->level == ES_NONE && is_review && row->level != ES_NONE && !assessment->keeps_review;
}

static void hand_out_findings(es_gate *gate)
{
    ES_EACH(finding, &gate->results->findings) {
        if (!finding->function || finding->severity == ES_OFF)
            continue;
        es_assessment *assessment = &gate->assessments.items[index_of(gate, finding->function)];
        es_finding own = *finding;
        const es_row *row = assessment->lineage.row;

        /* The number of places is compared only for an edited function: places that a callee's edit adds are reported
         * at the callee. */
        own.is_recorded = row && !finding->is_binding &&
                          es_tags_count(&row->accepted, es_tag_of_finding(gate->arena, finding)) >
                              (assessment->is_edited && !predates_counts(gate) ? finding->repeats : 0);
        ES_PUSH(gate->arena, &assessment->findings, own);
    }
}

/* For each function, whether it is one of `pending` or calls one, at any depth. */
static bool *spread_to_callers(const es_gate *gate, indices pending)
{
    indices *callers = ES_NEW_ARRAY(gate->arena, indices, gate->assessments.count);
    bool *is_reached = ES_NEW_ARRAY(gate->arena, bool, gate->assessments.count);

    for (uint32_t i = 0; i < gate->assessments.count; i++) {
        ES_EACH(callee, &gate->assessments.items[i].function->callees)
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

/* The edits to judge a function by. If an early baseline has no rows for its header, edits there never called for an
 * update, so only the uncommitted change counts. */
static const es_edits *edits_for(const es_gate *gate, const es_assessment *assessment, const es_map *recorded_files)
{
    bool was_unlisted = predates_counts(gate) && !assessment->lineage.row &&
                        !assessment->function->definition->in_main_file &&
                        !es_map_get(recorded_files, assessment->function->definition->at.file);

    return es_gate_edits(gate, was_unlisted ? ES_SINCE_COMMIT : ES_SINCE_RECORD);
}

/* An edit to a macro, a type, a rule or a function without a row changes no hash, yet can cause a defect. So a defect
 * is blamed on a new revision of the analysis only when nothing in the program was edited. */
static bool may_rest_on_edit(const es_edits *edits, const es_assessment *assessment)
{
    const es_result *function = assessment->function;

    ES_EACH(finding, &assessment->findings) {
        if (edits && edits->affect_program && finding->severity == ES_ERROR && !finding->is_recorded)
            return true;
    }
    if (function->level == ES_NONE)
        return edits ? edits->affect_program : function->kind == ES_DEFECT_CALLEE && !function->root_definition;
    ES_EACH_STEP(step, &function->chains) {
        if (edits && step->depth && step->at.file && es_map_get(&edits->files, step->at.file))
            return true;
    }
    return false;
}

/* When the baseline is from another revision, a function without a row in an unchanged file is not new: that revision
 * did not list it. */
static void trace_edits(es_gate *gate)
{
    bool is_other_revision = gate->baseline->revision && gate->baseline->revision != gate->options.revision;
    es_map recorded_files = {0};
    indices edited = {0};
    indices added = {0};

    for (uint32_t i = 0; is_other_revision && i < gate->baseline->rows.count; i++)
        es_map_put(gate->arena, &recorded_files, gate->baseline->rows.items[i].file, gate);
    for (uint32_t i = 0; i < gate->assessments.count; i++) {
        const es_assessment *assessment = &gate->assessments.items[i];
        const es_edits *edits =
            is_other_revision && !assessment->lineage.row ? edits_for(gate, assessment, &recorded_files) : NULL;

        if (assessment->is_edited && (!edits || es_map_get(&edits->files, assessment->function->definition->at.file)))
            ES_PUSH(gate->arena, assessment->lineage.row ? &edited : &added, i);
    }
    const bool *calls_edited = edited.count ? spread_to_callers(gate, edited) : NULL;
    const bool *calls_added = is_other_revision ? spread_to_callers(gate, added) : NULL;
    for (uint32_t i = 0; i < gate->assessments.count; i++) {
        es_assessment *assessment = &gate->assessments.items[i];

        assessment->rests_on_edit = calls_edited && calls_edited[i];
        assessment->is_reassessed = is_other_revision && !assessment->rests_on_edit && !calls_added[i] &&
                                    !may_rest_on_edit(edits_for(gate, assessment, &recorded_files), assessment);
    }
}

/* Only a row of the run's own variant can be vacant. A shared row without a function may belong to another build. */
static void add_vacancy(es_gate *gate, es_vacancy vacancy)
{
    if (strcmp(vacancy.row->variant, gate->options.variant) == 0)
        ES_PUSH(gate->arena, &gate->vacancies, vacancy);
}

static void find_vacancies(es_gate *gate, const es_row_list *rows)
{
    es_arena scratch = {0};
    es_map holders = {0};

    ES_EACH(assessment, &gate->assessments) {
        if (assessment->lineage.row)
            es_map_put(&scratch, &holders, assessment->lineage.row, assessment);
        if (assessment->lineage.displaced)
            es_map_put(&scratch, &holders, assessment->lineage.displaced, assessment);
    }
    ES_EACH(row, rows) {
        const es_assessment *holder = es_map_get(&holders, *row);

        if (!holder || !es_row_is_of(*row, holder->function->definition))
            add_vacancy(gate, (es_vacancy){.row = *row, .heir = holder});
    }
    es_arena_free(&scratch);
}

/* The rows that have a function, or whose function is gone. The others become vacancies that nobody can take. */
static es_row_list rows_in_sight(es_gate *gate)
{
    const es_gate_options *options = &gate->options;
    es_row_list rows = es_rows_of_variant(gate->arena, gate->baseline, options->variant);
    es_arena scratch = {0};
    es_map present = {0};
    uint32_t count = 0;

    if (!options->absence_of)
        return rows;
    ES_EACH(function, &gate->results->functions)
        es_map_put_pair(&scratch, &present, function->definition->at.file, function->definition->id, function);
    ES_EACH(row, &rows) {
        bool is_present = es_map_get_pair(&present, (*row)->file, (*row)->function) != NULL;
        es_absence absence = is_present ? ES_ABSENT_FROM_SOURCE : options->absence_of(options->context, *row);

        if (absence == ES_ABSENT_FROM_SOURCE)
            rows.items[count++] = *row;
        else
            add_vacancy(gate, (es_vacancy){.row = *row, .absence = absence});
    }
    rows.count = count;
    es_arena_free(&scratch);
    return rows;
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
    es_gate gate = {.arena = arena, .baseline = baseline, .results = results, .options = *options};

    gate.options.variant = options->variant ? options->variant : "";
    es_row_list rows = rows_in_sight(&gate);
    const es_lineage *lineages = es_follow(arena, &rows, results);

    ES_RESERVE(arena, &gate.assessments, results->functions.count);
    for (uint32_t i = 0; i < results->functions.count; i++) {
        es_assessment assessment = {.function = &results->functions.items[i], .lineage = lineages[i]};
        const es_row *own = lineages[i].displaced ? lineages[i].displaced : lineages[i].row;

        assessment.is_edited = !lineages[i].has_own_row || own->hash != assessment.function->definition->hash;
        ES_PUSH(arena, &gate.assessments, assessment);
    }
    hand_out_findings(&gate);
    trace_edits(&gate);
    ES_EACH(assessment, &gate.assessments)
        judge(&gate, assessment);
    find_vacancies(&gate, &rows);
    return gate;
}
