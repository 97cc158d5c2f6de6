/* What a function does, as its callers need it: the ways in which it can end. */
#ifndef ES_ANALYSIS_SUMMARY_SUMMARY_H
#define ES_ANALYSIS_SUMMARY_SUMMARY_H

#include "analysis/state/merge.h"

typedef ES_ARRAY(const es_term *) es_terms;

/* The value that a caller supplies for one of the callee's requests: a callable or a dynamic type. */
typedef struct es_context_entry {
    const es_term *request;
    const es_term *value;
} es_context_entry;

typedef ES_ARRAY(es_context_entry) es_calling_context;

typedef struct es_effect_on {
    es_change change;
    es_write history;
    bool drops; /* what the place held is nowhere in the outcome */
} es_effect_on;

/* One way to return, or to throw. The state has no locals or registers, and other outcomes may share it. */
typedef struct es_outcome {
    const es_state *state;
    ES_ARRAY(es_effect_on) effects;
} es_outcome;

typedef ES_ARRAY(es_outcome) es_outcomes;

typedef enum es_notice_kind {
    ES_NOTICE_STOPPED,   /* an exception reaches the edge of this noexcept function */
    ES_NOTICE_UNWINDING, /* a destructor can throw during unwinding */
    ES_NOTICE_BOUNDARY,  /* an exception can leave a thread or a callback */
    ES_NOTICE_WRITE,     /* the function itself writes a field of an invariant */

    ES_NOTICE_STEP_FAILED,   /* unwinding ends the step of a checklist */
    ES_NOTICE_LATE_CONTRACT, /* unwinding evaluates a scoped contract */
} es_notice_kind;

/* An event in the body that a check may report. */
typedef struct es_notice {
    es_notice_kind kind;
    const es_trace *trace;
    es_name subject;
    es_thrown thrown;
    uint32_t invariant;
} es_notice;

/* A mutation that a throw leaves behind, or that was undone in time. */
typedef struct es_exposure {
    const es_term *place; /* NULL when there is none */
    es_write history;
    es_thrown thrown;
} es_exposure;

/* How a function's own throwing paths are judged. */
typedef struct es_verdict {
    es_exposure exposed;
    es_exposure rolled_back;
    bool is_certain;            /* `exposed` rests on no guess */
    es_assumptions assumptions; /* on its throwing paths */
    es_defects defects;         /* with known throws and with guessed ones, swallowed or not */
    es_thrown_list thrown;
    bool can_check_first; /* it is Basic only because a check follows a mutation that it could precede */
    bool is_basic_by_design;
} es_verdict;

/* What became of the paths through one block. */
enum es_coverage_flag {
    ES_ENTERED = 1 << 0,
    ES_LEFT = 1 << 1,          /* one came to its end */
    ES_STOPPED = 1 << 2,       /* one threw or terminated in it, and did not go on */
    ES_NEXT_REFUTED = 1 << 3,  /* one was shown not to leave by `next` */
    ES_OTHER_REFUTED = 1 << 4, /* ... or not by `other` */
};

/* A summary as es_summary_pack gives it. */
typedef struct es_packed {
    const void *bytes; /* NULL until it is packed; they outlive the `summaries` arena */
    uint32_t size;
    uint64_t digest; /* 0 until that is needed */
} es_packed;

/* Which parts of a summary have not been unpacked yet. The order matters: each value misses more than the one
 * before. */
typedef enum es_missing_parts { ES_MISSING_NOTHING, ES_MISSING_OUTCOMES, ES_MISSING_ALL } es_missing_parts;

typedef struct es_summary {
    es_outcomes returns;
    es_outcomes throws;
    es_assumptions assumptions; /* about whether it throws, and the rules that it rests on */
    es_terms requests;          /* the callables and dynamic types, as on entry, that it could be specialised for */
    ES_ARRAY(es_notice) notices;
    ES_ARRAY(const es_function *) callees;
    ES_ARRAY(uint8_t) coverage; /* by block, if nothing is thrown although the function is not noexcept */
    uint64_t work;              /* the steps that deriving it took */
    bool is_saturated;
    bool builds_in_place, destroys_in_place; /* it or a callee manages the lifetime of objects by hand */
    struct es_summary *condensed;            /* a coarser copy for callers near their work limit; made on first use */
    const es_term *count;                    /* in the destructor of a counting handle: the count that it decrements */
    es_verdict verdict;

    es_packed packed;
    es_missing_parts missing;
} es_summary;

/* Turns the states in which a function ends into outcomes that live in `arena`. It changes those states. */
void es_outcomes_make(es_arena *arena, es_arena *scratch, const es_states *states, es_disjunct_limits limits,
                      es_outcomes *out);

/* Whether callers get the same results from both, traces and notices aside. */
bool es_summary_equal(const es_summary *a, const es_summary *b);

/* For recursion: widens `next` to cover `previous` too. Returns whether the result covers more than `previous`. */
bool es_summary_widen(es_arena *arena, const es_summary *previous, es_summary *next, uint32_t round);

#endif
