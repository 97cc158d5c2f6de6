/* Rules that the code itself suggests, each with its evidence and with what it would change. */
#ifndef ES_SUGGEST_SUGGEST_H
#define ES_SUGGEST_SUGGEST_H

#include "analysis/analysis.h"

typedef enum es_suggestion_kind {
    ES_SUGGEST_INVARIANT, /* fields that are written together */
    ES_SUGGEST_PAIR,      /* an acquire and its release */
    ES_SUGGEST_FUNCTION,  /* an unknown callee */
    ES_SUGGEST_SETTER,    /* a value that is set and reset through one function; no rule says that */
} es_suggestion_kind;

typedef ES_ARRAY(const es_definition *) es_definitions;

typedef struct es_suggestion {
    es_suggestion_kind kind;
    es_names names;   /* the fields; the acquire and the release; or the function */
    const char *rule; /* an entry of its kind's list, as YAML on one line; NULL for a setter */
    uint32_t score;   /* ranks those of one kind */
    const char *why;
    es_definitions seen_in;
    es_definitions exceptions; /* the functions that do only a part of it */

    /* What a second analysis found, with all the suggestions of this kind in force. */
    es_definitions turn_none;
    es_definitions rise;
    es_definitions settled; /* no longer assumed */
} es_suggestion;

typedef ES_ARRAY(es_suggestion) es_suggestions;

/* By kind, then best first. What the rules already say is left out. The suggestions live in the analysis's arena. */
es_suggestions es_suggest(es_analysis *analysis, const es_results *results);

#endif
