/* Workflow commands: `::error file=F,line=N::MESSAGE`. Text from the project stands only inside a command, because the
 * runner looks for commands of its older syntax, `##[name]`, anywhere in any other line. */
#include "output/ci/alerts.h"

static void put_escaped(FILE *stream, const char *text, const char *special)
{
    for (; *text; text++) {
        if (strchr(special, *text))
            fprintf(stream, "%%%02X", (unsigned char)*text);
        else
            fputc(*text, stream);
    }
}

static void put_annotation(es_publication *publication, const es_finding *finding)
{
    FILE *stream = publication->stream;
    es_region place = es_places_find(&publication->places, finding->at, NULL);
    es_strings lines = es_describe_finding(publication, finding);

    fprintf(stream, "::%s ", finding->severity == ES_NOTE ? "notice" : es_severity_name(finding->severity));
    if (place.path) {
        fputs("file=", stream);
        put_escaped(stream, es_legible(publication->arena, place.path), "%:,");
        fprintf(stream, ",line=%u,col=%u,", place.line, place.column);
    }
    fprintf(stream, "title=esaudit %s::", finding->check);
    ES_EACH(line, &lines) {
        fputs(line == lines.items ? "" : "%0A", stream);
        put_escaped(stream, *line, "%");
    }
    fputc('\n', stream);
}

void es_github_write(es_publication *publication)
{
    es_alerts problems = es_alerts_of_problems(publication);
    es_alerts alerts = es_alerts_of_findings(publication);

    ES_EACH(problem, &problems)
        put_annotation(publication, problem->finding);
    ES_EACH(alert, &alerts)
        put_annotation(publication, alert->finding);
}
