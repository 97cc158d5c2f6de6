/* The formats that CI services read. Each writes valid UTF-8, in which no name, path or reason is taken for syntax.
 * Recorded debt is left out. An audit that could not be done never looks like one that found nothing. */
#ifndef ES_OUTPUT_CI_FORMATS_H
#define ES_OUTPUT_CI_FORMATS_H

#include "output/ci/places.h"
#include "results/results.h"

#include <stdio.h>

/* A check, as SARIF lists it among the tool's rules. */
typedef struct es_check_description {
    const char *name;
    const char *description;
    es_severity severity; /* the default */
} es_check_description;

typedef struct es_publication {
    es_arena *arena;
    FILE *stream;
    const char *command;
    const es_results *results; /* a problem that is not tolerated means that the audit was not done */
    ES_ARRAY(es_check_description) checks;
    es_places places;
    bool is_strict; /* warnings fail too */
} es_publication;

void es_sarif_write(es_publication *publication);  /* SARIF 2.1.0 */
void es_github_write(es_publication *publication); /* the workflow commands of GitHub Actions */
void es_gitlab_write(es_publication *publication); /* GitLab's Code Quality report */
void es_junit_write(es_publication *publication);  /* JUnit XML, with a test case for each function */

#endif
