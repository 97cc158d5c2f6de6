/* Runs each check on each row. */
#include "checks/checking.h"

#include <ctype.h>

typedef struct job {
    es_analysis *analysis;
    es_results *results;
    es_map *shared;
    es_sources *sources;
} job;

/* A local static or class is named under its function. */
static es_name without_scope(const char *key, es_name function)
{
    size_t length = strlen(function);
    es_buffer rest = {0};

    for (const char *at = key; *at;) {
        bool starts_name = at == key || !(isalnum((unsigned char)at[-1]) || at[-1] == '_' || at[-1] == ':');

        if (starts_name && strncmp(at, function, length) == 0 && at[length] == ':')
            at += length;
        else
            es_buffer_putc(&rest, *at++);
    }
    return es_intern_buffer(&rest);
}

void es_checking_report(es_checking *checking, es_finding finding)
{
    finding.check = checking->check->name;
    finding.severity = es_check_severity(checking->analysis->rules, checking->check);
    finding.function = checking->row;
    finding.function_name = checking->row->definition->name;
    finding.key = without_scope(finding.key, finding.function_name);
    ES_EACH(known, &checking->findings) {
        if (known->key != finding.key)
            continue;
        /* Instantiations repeat the places of the first. */
        es_name place =
            es_intern_printf("%s %s:%u:%u", finding.check, finding.at.file, finding.at.line, finding.at.column);

        if (!es_location_equal(known->at, finding.at) && !es_map_get_pair(&checking->repeated, known->key, place))
            known->repeats += 1 + finding.repeats;
        es_map_put_pair(checking->arena, &checking->repeated, known->key, place, place);
        return;
    }
    finding.evidence = es_evidence_unfold(checking->arena, &finding.evidence);
    ES_PUSH(checking->arena, &checking->findings, finding);
}

static void check_row(const job *j, const es_lambdas *lambdas, const es_result *row)
{
    es_arena scratch = {0};
    es_checking checking = {.arena = j->analysis->arena,
                            .analysis = j->analysis,
                            .sources = j->sources,
                            .row = row,
                            .shared = j->shared,
                            .parts = es_parts_of(&scratch, j->analysis, lambdas, row)};

    for (const es_check *check = es_checks; check < es_checks + es_check_count; check++) {
        if (!check->run || es_check_severity(j->analysis->rules, check) == ES_OFF)
            continue;
        checking.check = check;
        checking.findings.count = 0;
        check->run(&checking);
        ES_EACH(finding, &checking.findings)
            ES_PUSH(checking.arena, &j->results->findings, *finding);
    }
    es_analysis_rest(j->analysis);
    es_arena_free(&scratch);
}

void es_checks_run(es_analysis *analysis, es_sources sources, es_results *results)
{
    const job j = {analysis, results, &(es_map){0}, &sources};
    es_arena scratch = {0};
    es_lambdas lambdas = es_lambdas_place(&scratch, analysis, results);

    ES_EACH(row, &results->functions)
        check_row(&j, &lambdas, row);
    es_arena_free(&scratch);
    es_arena_free(&sources.arena);
}
