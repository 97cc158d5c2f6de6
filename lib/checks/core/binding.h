/* Holds a function to a level that it must have, whether `require` or its doc comment names that. */
#ifndef ES_CHECKS_CORE_BINDING_H
#define ES_CHECKS_CORE_BINDING_H

#include "checks/shared/checking.h"

typedef struct es_obligation {
    es_level level;
    const char *claim;       /* what follows the function's name and precedes the level: "is documented as" */
    const char *retreat;     /* how to take it back, to end the sentence "Change the code, or ..." */
    const es_location *rule; /* where it is written, if that is in the rules; else NULL */
} es_obligation;

/* Reports the row unless it is proved or reviewed to have the level. An error that it reports is binding. */
void es_hold_to(es_checking *checking, es_obligation obligation);

/* The row's level in words, with how it depends on a template's arguments. */
const char *es_level_in_words(es_arena *arena, const es_result *row);

#endif
