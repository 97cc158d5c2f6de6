/* A function's profile: the fields that it writes, the calls that it makes and the flags that it uses, on the paths
 * where nothing throws. It is read from the IR alone. */
#ifndef ES_SUGGEST_PROFILE_H
#define ES_SUGGEST_PROFILE_H

#include "analysis/inspect.h"
#include "ir/cfg.h"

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
    es_name text;      /* as written; may be NULL */
    es_block_id block;
    es_block_id if_false; /* where a branch on its result goes when that is zero; 0 when there is none */
} es_call_made;

typedef struct es_flag_use {
    es_name field; /* a bool */
    enum { ES_FLAG_READ, ES_FLAG_RAISED, ES_FLAG_CLEARED } how;
} es_flag_use;

typedef struct es_profile {
    const es_function *function;
    es_cfg cfg;
    es_field_writes writes;       /* of objects that outlive the call; each field once */
    ES_ARRAY(es_call_made) calls; /* in the order in which they run, loops aside; no library calls */
    ES_ARRAY(es_flag_use) flags;  /* in that order too */
} es_profile;

typedef ES_ARRAY(es_profile) es_profiles;

/* One for each definition outside the excluded files, sorted by place. */
es_profiles es_profiles_read(es_analysis *analysis);

void es_field_writes_add(es_arena *arena, es_field_writes *writes, es_field_write write);

/* Whether a path from the start of a block reaches a call of `wanted` before any call of `barrier`. */
bool es_profile_reaches(const es_profile *profile, es_block_id from, es_name wanted, es_name barrier);

#endif
