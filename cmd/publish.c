#include "publish.h"

#include "checks/checks.h"
#include "output/ci/formats.h"
#include "output/json/json.h"

bool es_is_for_ci(es_format format)
{
    return format != ES_FORMAT_TEXT && format != ES_FORMAT_JSON;
}

void es_publish(es_audit *audit, const es_results *results)
{
    es_publication publication = {.arena = audit->arena,
                                  .stream = audit->out.stream,
                                  .command = audit->options->command ? audit->options->command : "",
                                  .results = results,
                                  .places = es_places_make(audit->arena, audit->project.root),
                                  .is_strict = audit->options->is_strict};

    for (const es_check *check = es_checks; check < es_checks + es_check_count; check++)
        ES_PUSH(audit->arena, &publication.checks,
                (es_check_description){check->name, check->description, check->severity});
    switch (audit->options->format) {
    case ES_FORMAT_TEXT:
        break;
    case ES_FORMAT_JSON: {
        es_json json = es_json_begin(audit->out.stream, results);

        es_json_end(&json);
        break;
    }
    case ES_FORMAT_SARIF:
        es_sarif_write(&publication);
        break;
    case ES_FORMAT_GITHUB:
        es_github_write(&publication);
        break;
    case ES_FORMAT_GITLAB:
        es_gitlab_write(&publication);
        break;
    case ES_FORMAT_JUNIT:
        es_junit_write(&publication);
        break;
    }
}
