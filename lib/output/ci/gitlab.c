/* A Code Quality report: one JSON array, with an item on each line. */
#include "output/ci/alerts.h"
#include "output/json/json.h"
#include "project/project.h"

static void put_item(es_publication *publication, es_json *json, const es_alert *alert, const char *severity)
{
    const es_finding *finding = alert->finding;
    /* Every item needs a path. */
    const char *file = finding->at.file ? finding->at.file : ES_CONFIG_NAME;

    fputs(json->needs_comma ? ",\n" : "\n", json->stream);
    json->needs_comma = false;
    es_json_open(json, NULL, '{');
    es_json_text(json, "description",
                 es_legible(publication->arena, es_describe_headline(publication->arena, finding)));
    es_json_text(json, "check_name", finding->check);
    es_json_text(json, "fingerprint", alert->fingerprint);
    es_json_text(json, "severity", severity);
    es_json_open(json, "location", '{');
    es_json_text(json, "path", es_places_path(&publication->places, file));
    es_json_open(json, "lines", '{');
    es_json_number(json, "begin", finding->at.line ? finding->at.line : 1);
    es_json_close(json, '}');
    es_json_close(json, '}');
    es_json_close(json, '}');
}

void es_gitlab_write(es_publication *publication)
{
    static const char *const severities[] = {[ES_NOTE] = "info", [ES_WARNING] = "minor", [ES_ERROR] = "critical"};
    es_alerts problems = es_alerts_of_problems(publication);
    es_alerts alerts = es_alerts_of_findings(publication);
    es_json json = {.stream = publication->stream};

    es_json_open(&json, NULL, '[');
    ES_EACH(problem, &problems)
        put_item(publication, &json, problem, problem->finding->severity == ES_ERROR ? "blocker" : "minor");
    ES_EACH(alert, &alerts)
        put_item(publication, &json, alert, severities[alert->finding->severity]);
    fputs("]\n", json.stream);
}
