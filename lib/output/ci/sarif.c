/* SARIF 2.1.0, with what GitHub's code scanning needs of it. */
#include "base/buffer.h"
#include "output/ci/alerts.h"
#include "output/ci/line_hash.h"
#include "output/json/json.h"
#include "project/project.h"
#include "results/causes.h"

enum { MOST_RESULTS = 25000 }; /* GitHub refuses a run that has more */

typedef struct writer {
    es_publication *publication;
    es_json json;
    es_map line_hashes;
} writer;

static void open_on_new_line(es_json *json)
{
    fputs(json->needs_comma ? ",\n" : "\n", json->stream);
    json->needs_comma = false;
    es_json_open(json, NULL, '{');
}

/* Even in plain text, braces mark a placeholder and brackets a link. */
static void put_message(writer *out, const char *key, const char *text)
{
    es_buffer escaped = {0};

    for (text = es_legible(out->publication->arena, text); *text; text++) {
        if (*text == '{' || *text == '}')
            es_buffer_putc(&escaped, *text);
        else if (strchr("[]\\", *text))
            es_buffer_putc(&escaped, '\\');
        es_buffer_putc(&escaped, *text);
    }
    es_json_open(&out->json, key, '{');
    es_json_text(&out->json, "text", es_buffer_text(&escaped));
    es_json_close(&out->json, '}');
    es_buffer_free(&escaped);
}

static void put_artifact(es_json *json, const char *path)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
    bool is_absolute = *path == '/';
    es_buffer uri = {0};

    es_buffer_puts(&uri, is_absolute ? "file://" : "");
    for (; *path; path++) {
        if (strchr(plain, *path))
            es_buffer_putc(&uri, *path);
        else
            es_buffer_printf(&uri, "%%%02X", (unsigned char)*path);
    }
    es_json_open(json, "artifactLocation", '{');
    es_json_text(json, "uri", es_buffer_text(&uri));
    if (!is_absolute)
        es_json_text(json, "uriBaseId", "%SRCROOT%");
    es_json_close(json, '}');
    es_buffer_free(&uri);
}

static void put_physical_location(writer *out, es_location at, const char *code)
{
    es_region place = es_places_find(&out->publication->places, at, code);
    es_json *json = &out->json;

    if (!place.path)
        return;
    es_json_open(json, "physicalLocation", '{');
    put_artifact(json, place.path);
    es_json_open(json, "region", '{');
    es_json_number(json, "startLine", place.line);
    es_json_number(json, "startColumn", place.column);
    es_json_number(json, "endLine", place.line);
    es_json_number(json, "endColumn", place.end_column);
    es_json_close(json, '}');
    es_json_close(json, '}');
}

static void put_locations(writer *out, const es_finding *finding)
{
    const char *function = finding->function ? finding->function->definition->id : finding->function_name;
    es_json *json = &out->json;

    es_json_open(json, "locations", '[');
    es_json_open(json, NULL, '{');
    /* GitHub refuses a whole run for one result without a file. */
    put_physical_location(out, finding->at.file ? finding->at : (es_location){.file = ES_CONFIG_NAME}, NULL);
    if (function) {
        es_json_open(json, "logicalLocations", '[');
        es_json_open(json, NULL, '{');
        es_json_text(json, "fullyQualifiedName", function);
        es_json_text(json, "kind", "function");
        es_json_close(json, '}');
        es_json_close(json, ']');
    }
    es_json_close(json, '}');
    es_json_close(json, ']');
}

static void put_code_flow(writer *out, const es_evidence_list *evidence)
{
    es_json *json = &out->json;

    es_json_open(json, "codeFlows", '[');
    es_json_open(json, NULL, '{');
    es_json_open(json, "threadFlows", '[');
    es_json_open(json, NULL, '{');
    es_json_open(json, "locations", '[');
    ES_EACH(step, evidence) {
        es_json_open(json, NULL, '{');
        es_json_open(json, "location", '{');
        put_physical_location(out, step->at, step->text);
        put_message(out, "message", es_describe_step(out->publication->arena, step));
        es_json_close(json, '}');
        es_json_number(json, "nestingLevel", step->depth);
        es_json_close(json, '}');
    }
    for (const char *bracket = "]}]}]"; *bracket; bracket++)
        es_json_close(json, *bracket);
}

static void put_fingerprints(writer *out, const es_alert *alert)
{
    const char *line_hash = es_line_hash(&out->publication->places, &out->line_hashes, alert->finding->at);

    es_json_open(&out->json, "partialFingerprints", '{');
    es_json_text(&out->json, "esaudit/v1", alert->fingerprint);
    if (line_hash)
        es_json_text(&out->json, "primaryLocationLineHash", line_hash);
    es_json_close(&out->json, '}');
}

static void put_tags(es_json *json, const es_strings *tags)
{
    if (!tags->count)
        return;
    es_json_open(json, "properties", '{');
    es_json_texts(json, "tags", tags->items, tags->count);
    es_json_close(json, '}');
}

static void put_result(writer *out, const es_alert *alert)
{
    const es_finding *finding = alert->finding;
    const char *message = es_describe_headline(out->publication->arena, finding);
    es_json *json = &out->json;

    if (finding->fix)
        message = es_arena_printf(out->publication->arena, "%s. Fix: %s", message, finding->fix);
    open_on_new_line(json);
    es_json_text(json, "ruleId", finding->check);
    es_json_text(json, "level", es_severity_name(finding->severity));
    put_message(out, "message", message);
    put_locations(out, finding);
    put_fingerprints(out, alert);
    put_tags(json, es_finding_standard_rules(finding));
    if (finding->evidence.count)
        put_code_flow(out, &finding->evidence);
    es_json_close(json, '}');
}

static void put_rule(writer *out, const es_check_description *check)
{
    es_json *json = &out->json;
    const char *help = es_arena_printf(out->publication->arena,
                                       "%s `esaudit explain FILE:LINE` shows why a function has its level. "
                                       "`checks: %s` in " ES_CONFIG_NAME " sets the severity.",
                                       check->description, check->name);

    open_on_new_line(json);
    es_json_text(json, "id", check->name);
    put_message(out, "shortDescription", check->description);
    put_message(out, "fullDescription", check->description);
    put_message(out, "help", help);
    es_json_open(json, "defaultConfiguration", '{');
    es_json_text(json, "level", check->severity == ES_OFF ? "none" : es_severity_name(check->severity));
    es_json_close(json, '}');
    es_json_close(json, '}');
}

static void put_tool(writer *out)
{
    es_json *json = &out->json;

    es_json_open(json, "tool", '{');
    es_json_open(json, "driver", '{');
    es_json_text(json, "name", "esaudit");
    es_json_text(json, "version", ES_VERSION);
    es_json_open(json, "rules", '[');
    ES_EACH(check, &out->publication->checks)
        put_rule(out, check);
    es_json_close(json, ']');
    es_json_close(json, '}');
    es_json_close(json, '}');
}

static void put_notification(writer *out, const es_finding *problem)
{
    open_on_new_line(&out->json);
    es_json_text(&out->json, "level", es_severity_name(problem->severity));
    put_message(out, "message", problem->message);
    if (problem->at.file)
        put_locations(out, problem);
    es_json_close(&out->json, '}');
}

/* Returns whether the audit was done. */
static bool put_invocation(writer *out, uint32_t left_out)
{
    es_alerts problems = es_alerts_of_problems(out->publication);
    bool is_done = !problems.count || problems.items[0].finding->severity != ES_ERROR;
    es_json *json = &out->json;

    es_json_open(json, "invocations", '[');
    es_json_open(json, NULL, '{');
    es_json_bool(json, "executionSuccessful", is_done);
    es_json_open(json, "toolExecutionNotifications", '[');
    ES_EACH(problem, &problems)
        put_notification(out, problem->finding);
    if (left_out) {
        const char *message = es_arena_printf(out->publication->arena, "Only the worst %d of %u findings are listed.",
                                              MOST_RESULTS, MOST_RESULTS + left_out);

        put_notification(out, &(es_finding){.severity = ES_WARNING, .message = message});
    }
    es_json_close(json, ']');
    es_json_close(json, '}');
    es_json_close(json, ']');
    return is_done;
}

void es_sarif_write(es_publication *publication)
{
    writer out = {publication, {.stream = publication->stream}, {0}};
    es_json *json = &out.json;
    es_alerts alerts = es_alerts_of_findings(publication);
    uint32_t left_out = alerts.count > MOST_RESULTS ? alerts.count - MOST_RESULTS : 0;

    alerts.count -= left_out;
    es_json_open(json, NULL, '{');
    es_json_text(json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    es_json_text(json, "version", "2.1.0");
    es_json_open(json, "runs", '[');
    es_json_open(json, NULL, '{');
    put_tool(&out);
    es_json_text(json, "columnKind", "unicodeCodePoints");
    /* An empty `results` would say that every earlier alert is fixed. */
    if (put_invocation(&out, left_out)) {
        es_json_open(json, "results", '[');
        ES_EACH(alert, &alerts)
            put_result(&out, alert);
        es_json_close(json, ']');
    }
    fputs("}]}\n", json->stream);
}
