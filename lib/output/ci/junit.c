/* JUnit XML: one suite, with a case for each function, each finding outside those, and each problem. */
#include "output/ci/alerts.h"

/* The counts of the suite are indexed by this. */
typedef enum outcome { PASSED, FAILED, NOT_DONE, SKIPPED, OUTCOMES } outcome;

typedef struct test_case {
    const char *path; /* may be NULL */
    const char *name;
    outcome outcome;
    es_alerts alerts; /* the worst first */
} test_case;

typedef ES_ARRAY(test_case *) test_cases;

static void put_escaped(FILE *stream, const char *text)
{
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            fprintf(stream, "&#%d;", *text);
        else
            fputc(*text, stream);
    }
}

static void put_attribute(const es_publication *publication, const char *name, const char *value)
{
    fprintf(publication->stream, " %s=\"", name);
    put_escaped(publication->stream, es_legible(publication->arena, value));
    fputc('"', publication->stream);
}

static void put_details(const es_publication *publication, const es_finding *finding)
{
    FILE *stream = publication->stream;
    const char *path = es_places_path(&publication->places, finding->at.file);
    es_strings lines = es_describe_finding(publication, finding);

    if (path) {
        put_escaped(stream, es_legible(publication->arena, path));
        fprintf(stream, ":%u: ", finding->at.line ? finding->at.line : 1);
    }
    fprintf(stream, "%s [%s]: ", es_severity_name(finding->severity), finding->check);
    ES_EACH(line, &lines) {
        fputs(line == lines.items ? "" : "  ", stream);
        put_escaped(stream, *line);
        fputc('\n', stream);
    }
}

static void put_case(const es_publication *publication, const test_case *test)
{
    static const char *const elements[] = {"system-out", "failure", "error", "skipped"};
    FILE *stream = publication->stream;

    fputs("    <testcase", stream);
    put_attribute(publication, "classname", test->path ? test->path : "esaudit");
    put_attribute(publication, "name", test->name);
    if (test->path)
        put_attribute(publication, "file", test->path);
    if (!test->alerts.count) {
        fputs("/>\n", stream);
        return;
    }
    fprintf(stream, ">\n      <%s", elements[test->outcome]);
    if (test->outcome != PASSED)
        put_attribute(publication, "message", test->alerts.items[0].finding->message);
    if (test->outcome == FAILED || test->outcome == NOT_DONE)
        put_attribute(publication, "type", test->alerts.items[0].finding->check);
    fputc('>', stream);
    ES_EACH(alert, &test->alerts)
        put_details(publication, alert->finding);
    fprintf(stream, "</%s>\n    </testcase>\n", elements[test->outcome]);
}

/* Some readers take the name alone for the identity, and two files may each have a `static` function of one id. */
static test_case *add_case(const es_publication *publication, test_cases *cases, const char *file, const char *name)
{
    test_case *test = ES_NEW(publication->arena, test_case);
    const char *path = es_places_path(&publication->places, file);

    *test =
        (test_case){.path = path, .name = path ? es_arena_printf(publication->arena, "%s in %s", name, path) : name};
    ES_PUSH(publication->arena, cases, test);
    return test;
}

static test_case *add_lone_case(const es_publication *publication, test_cases *cases, const es_alert *alert)
{
    const char *name = es_arena_printf(publication->arena, "%s %s", alert->finding->check, alert->fingerprint);

    return add_case(publication, cases, alert->finding->at.file, name);
}

static test_case *case_of(const es_publication *publication, test_cases *cases, es_map *by_definition,
                          const es_definition *definition)
{
    test_case *test = es_map_get(by_definition, definition);

    if (!test) {
        test = add_case(publication, cases, definition->at.file, definition->id);
        es_map_put(publication->arena, by_definition, definition, test);
    }
    return test;
}

/* The worst first, and the functions without a finding last. */
static test_cases collect_cases(const es_publication *publication)
{
    es_alerts problems = es_alerts_of_problems(publication);
    es_alerts alerts = es_alerts_of_findings(publication);
    test_cases cases = {0};
    es_map by_definition = {0};
    es_map shown = {0};

    ES_EACH(function, &publication->results->functions)
        es_map_add(publication->arena, &shown, function->definition);
    ES_EACH(problem, &problems) {
        test_case *test = add_lone_case(publication, &cases, problem);

        test->outcome = problem->finding->severity == ES_ERROR ? NOT_DONE : SKIPPED;
        ES_PUSH(publication->arena, &test->alerts, *problem);
    }
    ES_EACH(alert, &alerts) {
        const es_finding *finding = alert->finding;
        const es_definition *definition = finding->function ? finding->function->definition : NULL;
        test_case *test = definition && es_map_get(&shown, definition)
                              ? case_of(publication, &cases, &by_definition, definition)
                              : add_lone_case(publication, &cases, alert);

        if (finding->severity >= (publication->is_strict ? ES_WARNING : ES_ERROR))
            test->outcome = FAILED;
        ES_PUSH(publication->arena, &test->alerts, *alert);
    }
    ES_EACH(function, &publication->results->functions)
        case_of(publication, &cases, &by_definition, function->definition);
    return cases;
}

void es_junit_write(es_publication *publication)
{
    FILE *stream = publication->stream;
    test_cases cases = collect_cases(publication);
    uint32_t counts[OUTCOMES] = {0};

    ES_EACH(test, &cases)
        counts[(*test)->outcome]++;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n", stream);
    fprintf(stream, "  <testsuite name=\"esaudit %s\" tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\">\n",
            publication->command, cases.count, counts[FAILED], counts[NOT_DONE], counts[SKIPPED]);
    ES_EACH(test, &cases)
        put_case(publication, *test);
    fputs("  </testsuite>\n</testsuites>\n", stream);
}
