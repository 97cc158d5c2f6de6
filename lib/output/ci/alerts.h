/* What the formats share: which findings are shown, in which order, under which identity and in which words. */
#ifndef ES_OUTPUT_CI_ALERTS_H
#define ES_OUTPUT_CI_ALERTS_H

#include "output/ci/formats.h"

typedef struct es_alert {
    const es_finding *finding;
    const char *fingerprint; /* unique in the run, and the same after lines are added above */
} es_alert;

typedef ES_ARRAY(es_alert) es_alerts;

/* The findings that are not recorded debt. The worst come first, since services show only so many. */
es_alerts es_alerts_of_findings(const es_publication *publication);

/* The problems as findings of the check `not-audited`: warnings when they are tolerated, else errors. */
es_alerts es_alerts_of_problems(const es_publication *publication);

/* `text` on one line. What a terminal would obey, or XML forbids, is spelled `\xNN`. */
const char *es_legible(es_arena *arena, const char *text);

/* "throw: in price: calls at". Not yet legible. */
const char *es_describe_step(es_arena *arena, const es_evidence *step);

/* The message, the standards' rules, and for a defect what sets it off. Not yet legible. */
const char *es_describe_headline(es_arena *arena, const es_finding *finding);

/* Legible lines: the headline, each step with its place, and the fix. */
es_strings es_describe_finding(const es_publication *publication, const es_finding *finding);

#endif
