#include "checks/shared/escape.h"

static bool is_in_project(const es_analysis *analysis, const es_function *function)
{
    es_name file = function->definition ? function->definition->at.file : function->at.file;

    return file && (function->definition || file[0] != '/') && !es_inspect_is_excluded(analysis, file);
}

/* What a library does among its own functions is not the project's to fix. */
static bool touches_project(const es_analysis *analysis, const es_trace *trace)
{
    for (; trace; trace = trace->inner)
        if (is_in_project(analysis, trace->function))
            return true;
    return false;
}

bool es_escape_counts(const es_checking *checking, const es_part_of_row *part, const es_thrown *thrown)
{
    const es_rules *rules = checking->rules;

    if (part->kind == ES_PART_CALLEE && !touches_project(checking->analysis, thrown->trace))
        return false;
    switch (thrown->cause) {
    case ES_CAUSE_THROW:
    case ES_CAUSE_CURRENT:
        return true;
    case ES_CAUSE_LIBRARY:
        /* `typeid(*p)` throws only for a null pointer, and no other dereference is suspected of that. */
        return (thrown->name && strcmp(thrown->name, "std::bad_typeid") != 0) ||
               rules->also_report & ES_REPORT_UNKNOWN_CALLEES;
    case ES_CAUSE_ALLOCATION:
        return rules->also_report & ES_REPORT_ALLOCATIONS;
    case ES_CAUSE_GUESS:
        return rules->also_report & ES_REPORT_UNKNOWN_CALLEES;
    }
    return false;
}

es_finding es_escape_finding(const es_checking *checking, const es_part_of_row *part, const es_observation *escape,
                             const char *message, const char *fix)
{
    const char *where = part->kind == ES_PART_CALLEE   ? part->function->name
                        : part->kind == ES_PART_LAMBDA ? "a lambda"
                                                       : "the body";
    es_finding finding = {.at = es_trace_site(escape->trace)->at,
                          .message = message,
                          .fix = fix,
                          .key = es_arena_printf(checking->arena, "%s in %s, from %s", es_thrown_text(&escape->thrown),
                                                 where, escape->subject ? escape->subject : "there")};

    es_evidence_add_throw(checking->arena, &finding.evidence, &escape->thrown);
    return finding;
}

void es_escape_note(es_checking *checking, es_finding finding)
{
    es_severity severity = checking->severity;

    finding.key = es_arena_printf(checking->arena, "perhaps %s", finding.key);
    finding.is_in_doubt = true;
    checking->severity = ES_NOTE;
    es_checking_report(checking, finding);
    checking->severity = severity;
}
