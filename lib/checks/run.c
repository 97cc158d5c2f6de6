/* Runs each check on each row. */
#include "checks/checks.h"
#include "checks/shared/checking.h"

static void check_row(es_checking checking, es_findings *out)
{
    for (const es_check *check = es_checks; check < es_checks + es_check_count; check++) {
        checking.check_name = check->name;
        checking.severity = check->run ? es_check_severity(checking.rules, check) : ES_OFF;
        checking.findings.count = 0;
        if (checking.severity != ES_OFF)
            check->run(&checking);
        ES_EACH(finding, &checking.findings)
            ES_PUSH(checking.arena, out, *finding);
    }
}

void es_checks_run(es_analysis *analysis, es_sources sources, es_results *results)
{
    es_arena arena = {0};
    es_arena scratch = {0};
    es_lambdas lambdas = es_lambdas_place(&arena, analysis, results);
    es_source_reader reader = {.tree = sources.tree, .root = sources.root};
    es_checking checking = {.arena = es_inspect_arena(analysis),
                            .scratch = &scratch,
                            .analysis = analysis,
                            .rules = es_inspect_rules(analysis),
                            .sources = &reader,
                            .shared = &(es_map){0},
                            .matches = &(es_map){0}};

    ES_EACH(row, &results->functions) {
        checking.row = row;
        checking.parts = es_parts_of(&scratch, analysis, &lambdas, row);
        check_row(checking, &results->findings);
        es_inspect_release(analysis);
        es_arena_free(&scratch);
    }
    es_arena_free(&arena);
    es_arena_free(&reader.arena);
}
