/* Rules that the code itself suggests, each with its evidence and with what it would change. */
#ifndef ES_SUGGEST_SUGGEST_H
#define ES_SUGGEST_SUGGEST_H

#include "analysis/analysis.h"

typedef enum es_suggestion_kind {
    ES_SUGGEST_INVARIANT, /* what changes together, or a dirty flag */
    ES_SUGGEST_PAIR,      /* an acquire and its release */
    ES_SUGGEST_FUNCTION,  /* an unknown callee */
} es_suggestion_kind;

typedef ES_ARRAY(const es_definition *) es_definitions;

typedef struct es_suggestion {
    es_suggestion_kind kind;
    es_names names; /* the fields; the acquires and then the release; or the function */
    es_names calls; /* of an invariant: any of them goes with any of the fields */
    bool dirty;
    bool if_true;
    const char *release_with; /* a pattern; may be NULL */
    const char *rule;         /* an entry of its kind's list, as YAML on one line */
    uint32_t score;           /* ranks those of one kind */
    const char *why;
    es_definitions seen_in;
    es_definitions exceptions; /* the functions that do only a part of it */

    /* What a second analysis found, with all the suggestions in force. */
    es_definitions turn_none;
    es_definitions rise;
    es_definitions settled; /* no longer assumed */
} es_suggestion;

typedef ES_ARRAY(es_suggestion) es_suggestions;

/* By kind, then best first. What the rules already say is left out. The suggestions live in the analysis's arena.
 * Without `results` only the IR is read: nothing is tried out, and no unknown callee is proposed. */
es_suggestions es_suggest(es_analysis *analysis, const es_results *results);

#endif
