#include "results/results.h"

#include <strings.h>

const char *es_level_name(es_level level)
{
    static const char *const names[] = {"NoThrow", "Strong", "Basic", "None"};

    return names[level];
}

bool es_level_parse(const char *text, es_level *out)
{
    for (es_level level = ES_NOTHROW; level <= ES_NONE; level++) {
        if (strcasecmp(text, es_level_name(level)) == 0) {
            *out = level;
            return true;
        }
    }
    return false;
}

const char *es_defect_name(es_defect_kind kind)
{
    static const char *const names[] = {NULL, "callee", "dangling", "leak", "unbalanced", "out-of-sync", "invariant"};

    return names[kind];
}

const char *es_severity_name(es_severity severity)
{
    static const char *const names[] = {"off", "note", "warning", "error"};

    return names[severity];
}

const char *es_role_name(es_role role)
{
    static const char *const names[] = {"mutation", "throw",      "acquire", "release", "rollback",
                                        "skipped",  "assumption", "rule",    "proof"};

    return names[role];
}

static int compare_findings(const void *left, const void *right)
{
    const es_finding *a = left;
    const es_finding *b = right;
    int order = strcmp(a->at.file ? a->at.file : "", b->at.file ? b->at.file : "");

    if (order)
        return order;
    if (a->at.line != b->at.line)
        return a->at.line < b->at.line ? -1 : 1;
    if (a->at.column != b->at.column)
        return a->at.column < b->at.column ? -1 : 1;
    order = strcmp(a->check, b->check);
    return order ? order : strcmp(a->message, b->message);
}

void es_results_sort_findings(es_results *results)
{
    ES_SORT(&results->findings, compare_findings);
}

uint32_t es_results_count_new(const es_results *results, es_severity severity)
{
    uint32_t count = 0;

    ES_EACH(finding, &results->findings)
        count += finding->severity == severity && !finding->is_recorded;
    return count;
}
