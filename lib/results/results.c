#include "results/results.h"

#include "base/text.h"
#include "results/causes.h"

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
    static const char *const names[] = {NULL,         "callee",   "dangling",    "leak",
                                        "unbalanced", "unusable", "out-of-sync", "invariant"};

    return names[kind];
}

const char *es_severity_name(es_severity severity)
{
    static const char *const names[] = {"off", "note", "warning", "error"};

    return names[severity];
}

const char *es_role_name(es_role role)
{
    static const char *const names[] = {"mutation", "throw",   "acquire",    "release", "rollback",
                                        "skipped",  "grounds", "assumption", "rule",    "proof"};

    return names[role];
}

const char *es_finding_kind_name(es_finding_kind kind)
{
    static const char *const names[] = {
        [ES_FINDING_UNCLASSIFIED] = "unclassified", [ES_FINDING_CHANGED] = "changed",
        [ES_FINDING_WEAKENED] = "weakened",         [ES_FINDING_UNSAFE] = "unsafe",
        [ES_FINDING_NEEDS_REVIEW] = "needs-review", [ES_FINDING_REASSESSED] = "reassessed",
        [ES_FINDING_IMPROVED] = "improved",         [ES_FINDING_STALE] = "stale",
        [ES_FINDING_NOT_BUILT] = "not-built",       [ES_FINDING_UNCOMPILED] = "uncompiled",
        [ES_FINDING_ACCEPTED] = "accepted",         [ES_FINDING_RAISED] = "raised",
        [ES_FINDING_REVIEWED] = "reviewed",         [ES_FINDING_RELAXED] = "relaxed",
        [ES_FINDING_REMOVED] = "removed",           [ES_FINDING_OUT_OF_SCOPE] = "out-of-scope",
        [ES_FINDING_ERROR_BUDGET] = "error-budget",
    };

    return names[kind];
}

es_finding es_finding_as(es_finding_kind kind, es_finding finding)
{
    finding.kind = kind;
    finding.check = es_finding_kind_name(kind);
    return finding;
}

es_finding es_uncompiled_finding(es_arena *arena, const es_uncompiled *uncompiled, es_severity severity)
{
    es_finding finding =
        es_finding_as(ES_FINDING_UNCOMPILED, (es_finding){.severity = severity, .at = {.file = uncompiled->file}});
    const char *why = "no C++ unit of the compilation database compiles it";

    finding.cause = "sources that the build leaves out; regenerate the database, or name them in `exclude`";
    finding.fix = "Add the file to the build and regenerate the database, or name it in `exclude`.";
    if (uncompiled->target) {
        why = es_arena_printf(arena, "a symbolic link leads to %s", uncompiled->target);
        finding.cause = "links to files that are not selected; name their targets in `include` or `exclude`";
        finding.fix = "Name the target in `include`, or in `exclude`.";
    } else if (uncompiled->is_header_only && uncompiled->is_header) {
        why = "it defines functions, and no header includes it under `header_flags`";
        finding.cause = "parts that no header includes; include them, or name them in `exclude`";
        finding.fix = "Include it from a header, define the macro that it is included under, or name it in `exclude`.";
    } else if (uncompiled->is_header_only) {
        why = "it is a source, and `header_flags` compiles only headers";
        finding.cause = "sources in a header-only project; name them in `exclude`, or use a compilation database";
        finding.fix = "Name it in `exclude`, or remove `header_flags` and use a compilation database.";
    } else if (uncompiled->is_header) {
        why = "it defines functions, and no unit includes it";
        finding.cause = "headers that nothing includes; include them from a source, or name them in `exclude`";
        finding.fix = "Include the header from a source that is compiled, or name it in `exclude`.";
    }
    finding.message = es_arena_printf(arena, "%s is not audited: %s", uncompiled->file, why);
    return finding;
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
    order = order ? order : strcmp(a->message, b->message);
    return order ? order : es_root_cause_compare(a->defect, b->defect);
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

/* Whether the function that `call` calls is running already, in the chain that begins at `first`. */
static bool recurses(const es_trace *first, const es_trace *call)
{
    while (first != call->inner && first->function != call->inner->function)
        first = first->inner;
    return first != call->inner;
}

const es_evidence *es_step_next(es_step_cursor *cursor)
{
    bool is_first = !cursor->rest;
    uint32_t depth = cursor->step.depth + 1;

    if (is_first && cursor->next == cursor->chains->count)
        return NULL;
    if (is_first)
        cursor->rest = cursor->chains->items[cursor->next++].trace;
    const es_evidence *chain = &cursor->chains->items[cursor->next - 1];
    const es_trace *trace = cursor->rest;
    es_evidence *step = &cursor->step;

    *step = *chain;
    if (!trace)
        return step;
    if (trace->inner) {
        const es_site *site = es_trace_site(trace);

        *step = (es_evidence){.role = step->role,
                              .at = site->at,
                              .text = site->text ? site->text : "",
                              .note = es_intern_printf("calls %s%s", trace->inner->function->name,
                                                       recurses(chain->trace, trace) ? " recursively" : ""),
                              .function = trace->function->name};
    }
    if (is_first && chain->when)
        step->note = es_intern_printf("%s, %s", chain->when, step->note ? step->note : step->text);
    step->depth = is_first ? chain->depth : depth;
    step->trace = NULL;
    step->when = NULL;
    cursor->rest = trace->inner;
    return step;
}

es_evidence_list es_evidence_unfold(es_arena *arena, const es_evidence_list *chains)
{
    es_evidence_list steps = {0};

    ES_EACH_STEP(step, chains)
        ES_PUSH(arena, &steps, *step);
    return steps;
}

const char *es_result_arguments(es_arena *arena, const es_result *result)
{
    const char *worst = result->instantiation;

    if (result->is_for_any_argument && result->condition)
        return es_arena_printf(arena, "For any template argument: %s.", result->condition);
    if (result->is_for_any_argument && worst && result->level > ES_NOTHROW)
        return es_arena_printf(arena, "This holds for any template argument. The evidence is that of %s.", worst);
    if (result->is_for_any_argument)
        return "This holds for any template argument.";
    if (worst && result->bodies.count > 1)
        return es_arena_printf(arena, "This is the level of %s, and the program's other instantiations are no worse.",
                               worst);
    return worst ? es_arena_printf(arena, "This is the level of %s, the program's only instantiation.", worst) : NULL;
}

/* It exchanges two objects of one type, unlike `Deck::swap(int card)`. */
static bool is_swap(const es_program *program, const es_function *function)
{
    if (strcmp(es_unqualified(function->name), "swap") != 0 || function->parameters.count != 2)
        return false;
    const es_type *left = es_program_type(program, function->parameters.items[0].type);
    const es_type *right = es_program_type(program, function->parameters.items[1].type);

    if (!left || !right)
        return false;
    return es_is_reference(right) ? left->target == right->target : left == right && right->kind == ES_TYPE_CLASS;
}

unsigned es_function_duties(const es_program *program, const es_function *function)
{
    return (function->kind == ES_FUNCTION_CONSTRUCTOR ? ES_DUTY_CONSTRUCTOR : 0) |
           (function->kind == ES_FUNCTION_DESTRUCTOR ? ES_DUTY_DESTRUCTOR : 0) |
           (es_has_prefix(es_unqualified(function->name), "operator delete") ? ES_DUTY_DEALLOCATION : 0) |
           (function->special == ES_SPECIAL_MOVE ? ES_DUTY_MOVE : 0) | (is_swap(program, function) ? ES_DUTY_SWAP : 0);
}
