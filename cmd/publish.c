#include "publish.h"

#include "checks/checks.h"
#include "output/ci/formats.h"
#include "output/json/json.h"

void es_publish(es_session *session, const es_results *results)
{
    es_publication publication = {.arena = session->arena,
                                  .stream = session->out.stream,
                                  .command = session->options->command ? session->options->command : "",
                                  .results = results,
                                  .places = es_places_make(session->arena, session->audit.project.root),
                                  .is_strict = session->options->is_strict};

    for (const es_check *check = es_checks; check < es_checks + es_check_count; check++)
        ES_PUSH(session->arena, &publication.checks,
                (es_check_description){check->name, check->description, check->severity});
    switch (session->options->format) {
    case ES_FORMAT_TEXT:
        break;
    case ES_FORMAT_JSON: {
        es_json json = es_json_begin(session->out.stream, results);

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

void es_publish_failure(es_session *session, const es_error *err)
{
    es_results results = {.problems = session->audit.results.problems};

    ES_PUSH(session->arena, &results.problems, (es_problem){.message = err->message});
    es_publish(session, &results);
}
