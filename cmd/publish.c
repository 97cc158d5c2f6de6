#include "publish.h"

#include "formats/formats.h"
#include "report/json.h"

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
