/* What each of the project's functions does on its normal path, read off the IR alone. */
#ifndef ES_SUGGEST_ACTIONS_H
#define ES_SUGGEST_ACTIONS_H

#include "analysis/engine.h"

typedef struct es_field_write {
    es_name field;
    unsigned directions; /* es_direction bits */
} es_field_write;

typedef ES_ARRAY(es_field_write) es_field_writes;

typedef struct es_call_made {
    const es_function *callee;
    es_name receiver;  /* equal for calls on one object; NULL for a free function */
    bool is_on_local;  /* ... which does not outlive the function */
    es_name constant;  /* the last argument, spelled out, when it is a constant */
    bool passes_local; /* the last argument is what a local variable holds */
} es_call_made;

typedef struct es_conduct {
    const es_function *function;
    es_field_writes writes;       /* of objects that outlive the call; each field once */
    ES_ARRAY(es_call_made) calls; /* in the order in which they run, loops aside; no library calls */
} es_conduct;

typedef ES_ARRAY(es_conduct) es_conducts;

/* One for each definition outside the excluded files, sorted by place. */
es_conducts es_conducts_read(es_analysis *analysis);

void es_field_writes_add(es_arena *arena, es_field_writes *writes, es_field_write write);

#endif
