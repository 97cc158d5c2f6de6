/* A run: the interpretation of one body in one calling context. Also the callbacks into the layers above. */
#ifndef ES_ANALYSIS_EXEC_RUN_H
#define ES_ANALYSIS_EXEC_RUN_H

#include "analysis/query/describe.h"
#include "analysis/query/lookup.h"
#include "analysis/summary/summary.h"

/* How far the normal path takes the update of an invariant that began at `trace`. */
typedef struct es_step_progress {
    const es_trace *trace;
    uint32_t invariant;
    uint32_t fields; /* those written later, as bits */
    bool is_restored;
    const es_trace *next;
} es_step_progress;

/* Where objects were first built in a block. */
typedef struct es_placement {
    const es_term *block;
    const es_trace *trace;
} es_placement;

/* A member follows a pointer that its object held on entry, under these conditions. */
typedef struct es_use {
    const es_term *pointer;
    const es_term *place; /* behind it */
    es_path_condition constraints;
    const es_trace *trace;
} es_use;
typedef ES_ARRAY(es_use) es_uses;

/* Why a path may go no further, other than by returning or throwing. */
typedef enum es_path_end {
    ES_TERMINATED,   /* the process ends, a call never returns, or the behaviour is undefined */
    ES_CONTRADICTED, /* its conditions cannot all hold */
    ES_PATH_END_COUNT,
} es_path_end;

typedef struct es_run {
    es_analysis *analysis;
    es_arena *arena; /* freed when the run ends */
    const es_function *function;
    const es_calling_context *calling_context;
    es_summary *summary; /* what is being built; lives in the analysis's `summaries` */
    ES_ARRAY(es_step_progress) progress;
    ES_ARRAY(es_placement) placements;
    bool is_refining;      /* a second pass, which keeps more paths apart */
    bool follows_ranges;   /* see transfer.h */
    bool wants_ranges;     /* set by the verdict: following ranges might give a better one */
    bool is_in_element;    /* an element is being copied, moved or destroyed, for which ranges do not matter */
    es_slices windows;     /* see es_transfer_open_window */
    bool has_cleaned_up;   /* objects are destroyed by hand after a throw; which paths destroy too few is not known */
    bool loops_in_handler; /* likewise for what such a loop releases */
    es_uses *uses;         /* collected only when this is set; they live in `arena` */
    es_terms freed;        /* the FRESH roots that some path frees */
    uint32_t throw_points, throw_points_at_flag; /* calls seen to throw: so far, and when a dirty flag was last read */
    uint64_t work;
    uint64_t endings[ES_PATH_END_COUNT]; /* how many paths have ended in each way */
    uint64_t calls;                      /* how many have been made; if it stays the same, no code has run */
    uint32_t depth;                      /* of models that call models */

    /* es_is_opaque, which makes calls itself. NULL where no reserve is to be trusted. */
    bool (*is_opaque)(struct es_run *run, const es_term *object, const es_type *type);
} es_run;

/* Where and when something happens. */
typedef struct es_point {
    const es_trace *trace;
    int64_t id;
} es_point;

static inline es_point es_point_within(es_point at, uint64_t salt)
{
    return (es_point){at.trace, es_id_within(at.id, salt)};
}

struct es_invocation;
struct es_exits;

/* A call needs its callee's summary or model, and deriving either makes calls. The solver fills this table in, so that
 * this folder includes none of those above it. */
typedef struct es_engine {
    const es_summary *(*summary_for)(es_analysis *analysis, const es_function *function,
                                     const es_calling_context *calling_context);
    void (*run_model)(es_run *run, es_state *state, const es_model *model, const struct es_invocation *call,
                      struct es_exits *out);
    /* Judges the states in which the body ends, and completes its summary. */
    void (*conclude)(es_run *run, struct es_exits *ends);
    es_level (*level_of)(es_analysis *analysis, const es_function *body);
} es_engine;

/* A trace that goes through the call at `at` and continues with `inner` in the callee. */
static inline const es_trace *es_trace_through(es_run *run, es_point at, const es_trace *inner)
{
    return es_trace_make(run->analysis, at.trace->function, at.trace->site, inner);
}

/* Code that gives a state no successor must say why. An instruction that leaves neither makes the run give up. */
static inline void es_run_end_path(es_run *run, es_path_end why)
{
    run->endings[why]++;
}

/* These add to the summary: an assumption about whether the function throws, a rule that it relies on, a notice. */
void es_run_assume(es_run *run, es_assumption assumption);
void es_run_rule(es_run *run, es_point at, const es_origin *origin, es_name subject);
void es_run_notice(es_run *run, es_notice notice);

/* The code at `site` follows `address`. */
void es_run_add_use(es_run *run, const es_state *state, const es_term *address, uint32_t site);
static inline void es_run_note_use(es_run *run, const es_state *state, const es_term *address, uint32_t site)
{
    if (run->uses)
        es_run_add_use(run, state, address, site);
}

/* The CODE or TYPE_TAG that `value` is, by itself or in this calling context. Otherwise NULL; if a caller might know
 * the value, it is added to the summary's requests. */
const es_term *es_run_resolve(es_run *run, const es_term *value);

/* Whether a trace ends in a library function that only releases what it is given, as free() and join() do. */
bool es_ends_in_release(es_analysis *analysis, const es_trace *trace);

static inline es_name es_describe_place(const es_run *run, const es_term *place)
{
    return es_describe_place_in(run->analysis, run->function, place);
}

#endif
