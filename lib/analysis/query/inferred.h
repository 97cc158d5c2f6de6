/* What the project's own code shows without being told: which functions pair up, which members are kept in step or
 * guard work, and which callables a member holds. lib/analysis/infer works it out before any body is interpreted. */
#ifndef ES_ANALYSIS_QUERY_INFERRED_H
#define ES_ANALYSIS_QUERY_INFERRED_H

#include "analysis/query/lookup.h"

/* A site in the first body of a function. */
typedef struct es_citation {
    es_name function;
    uint32_t site;
} es_citation;

typedef enum es_handle_role { ES_ACQUIRES, ES_RETAINS, ES_RELEASES } es_handle_role;

/* One side of a pair of C functions. */
typedef struct es_handle_function {
    const es_function *function;
    const es_function *release; /* itself, for the release */
    es_handle_role role;
    bool is_counted;       /* of a release: its handle has several owners */
    int output;            /* of an acquisition: the argument that receives the handle, or -1 for the result */
    bool knows_success;    /* ... and with such an argument, whether `success` is known */
    bool holds_on_failure; /* ... and whether it must be released after any status */
    int64_t success;
    es_citation shown; /* where the owner releases it */
} es_handle_function;

/* Two members of a class that grow and shrink together. */
typedef struct es_kept_relation {
    es_invariant_rule rule; /* its `fields` have a count, but no patterns */
    es_name fields[2];
    es_citation kept, relied_on;
} es_kept_relation;

/* A stretch of a body that must be finished once it has begun. The numbers are sites. */
typedef struct es_stretch {
    const es_function *body;
    uint32_t start, end;
    es_numbers inside; /* where an exception would cut it short */
} es_stretch;
typedef ES_ARRAY(es_stretch) es_stretches;

/* A member that says whether some work is done, and that is written before that work. */
typedef struct es_guard_member {
    es_invariant_rule rule; /* its `fields` have a count, but no patterns */
    es_name field;
    es_stretches stretches; /* each from that write to the end of the work */
} es_guard_member;
typedef ES_ARRAY(es_guard_member) es_guard_members;

/* A function that closes, such as a pop, with those that open what it closes. */
typedef struct es_bracket {
    es_pair_rule rule; /* empty: it only marks the slot that counts */
    const es_function *closer;
    bool is_interrupted;    /* some stretch goes from the closer to an opener */
    es_stretches stretches; /* each from one side's call to the other's */
} es_bracket;

typedef struct es_bracket_side {
    const es_function *function;
    es_bracket *bracket;
    bool opens;
    bool if_true;     /* it opens only when its result is true */
    es_stretch shown; /* of a side that opens */
} es_bracket_side;

/* All that a member of type std::function, or a container of them, can hold. */
typedef struct es_stored_callables {
    es_name field;
    es_names types;     /* closures and function objects */
    es_names functions; /* keys */
    bool may_be_empty;
    es_citation stored;
} es_stored_callables;

typedef struct es_stored_call {
    uint32_t site;
    const es_stored_callables *targets;
} es_stored_call;
typedef ES_ARRAY(es_stored_call) es_stored_calls;

/* A summary reads it through the lookups below, and those of named.h and policy.h. */
typedef struct es_inferred {
    ES_ARRAY(es_handle_function *) handle_functions;
    es_map handle_function_by_key;
    es_map handle_types; /* by key */
    ES_ARRAY(es_kept_relation) relations;
    es_guard_members guards;
    ES_ARRAY(es_bracket_side *) bracket_sides;
    es_map bracket_side_by_key;
    ES_ARRAY(const es_stored_callables *) callables;
    es_map stored_calls;    /* by body; read it through es_rules_matching */
    es_map stretch_digests; /* by body */
} es_inferred;

/* Prepares the lookups, once all has been inferred. */
void es_inferred_finish(es_analysis *analysis);

typedef struct es_invariant {
    const es_invariant_rule *rule;
    const es_kept_relation *relation; /* NULL for another kind of invariant */
    const es_guard_member *guard;     /* likewise */
    uint64_t digest;                  /* of all but a guard's stretches */
} es_invariant;

/* Invariants are numbered with the declared ones first, then the relations, then the guards. NULL past the last. */
const es_invariant *es_invariant_numbered(const es_analysis *analysis, uint64_t number);

static inline const es_kept_relation *es_relation_at(const es_analysis *analysis, uint32_t invariant)
{
    return es_invariant_numbered(analysis, invariant)->relation;
}

static inline const es_guard_member *es_guard_at(const es_analysis *analysis, uint32_t invariant)
{
    return es_invariant_numbered(analysis, invariant)->guard;
}

static inline const es_invariant_rule *es_invariant_at(const es_analysis *analysis, uint32_t invariant)
{
    return es_invariant_numbered(analysis, invariant)->rule;
}

/* An expression whose order of evaluation is open is lowered twice, so two sites may stand for the same code. */
static inline bool es_is_same_code(const es_function *body, uint32_t a, uint32_t b)
{
    const es_site *sites = body->sites.items;

    return sites[a].text == sites[b].text && sites[a].at.line == sites[b].at.line &&
           sites[a].at.column == sites[b].at.column;
}

static inline bool es_stretch_starts_at(const es_stretch *stretch, const es_trace *trace)
{
    return trace && trace->function == stretch->body && es_is_same_code(stretch->body, trace->site, stretch->start);
}

/* The stretch that begins at the first step of a trace; else NULL. */
const es_stretch *es_stretch_from(es_analysis *analysis, const es_stretches *stretches, const es_trace *start);

/* Of all the stretches in a body; NULL when it has none. */
const uint64_t *es_stretches_digest(es_analysis *analysis, const es_function *body);

static inline bool es_stretch_holds(const es_stretch *stretch, const es_trace *trace)
{
    ES_EACH(site, &stretch->inside)
        if (trace && trace->function == stretch->body && trace->site == *site)
            return true;
    return false;
}

/* Whether one of the exceptions was thrown inside it. `stretch` may be NULL. */
static inline bool es_stretch_is_cut(const es_stretch *stretch, const es_thrown_list *thrown)
{
    ES_EACH(each, thrown)
        if (stretch && es_stretch_holds(stretch, each->trace))
            return true;
    return false;
}

static inline const es_trace *es_cite(es_analysis *analysis, es_citation citation)
{
    return es_trace_make(analysis, es_symbol_by_key(analysis, citation.function)->declaration, citation.site, NULL);
}

#endif
