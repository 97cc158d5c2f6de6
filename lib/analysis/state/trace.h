/* The records that explain a result: exceptions, assumptions and defects, each with the trace to its site. */
#ifndef ES_ANALYSIS_STATE_TRACE_H
#define ES_ANALYSIS_STATE_TRACE_H

#include "analysis/term/term.h"
#include "results/results.h"
#include "rules/rules.h"

typedef enum es_thrown_cause {
    ES_CAUSE_THROW,      /* a `throw` in the program */
    ES_CAUSE_LIBRARY,    /* a failed cast, or a failure that a model or a rule speaks of */
    ES_CAUSE_ALLOCATION, /* running out of memory */
    ES_CAUSE_CURRENT,    /* `throw;` of what the caller is handling */
    ES_CAUSE_GUESS,      /* an unknown callee */
} es_thrown_cause;

typedef struct es_thrown {
    es_thrown_cause cause;
    es_name name; /* of its type; NULL when that is unknown */
    es_name type; /* its key; NULL too for a class that a model names */
    const es_trace *trace;
    bool is_doubtful; /* its path may be impossible, even if it has since been merged with one that is not */
} es_thrown;

typedef ES_ARRAY(es_thrown) es_thrown_list;

typedef enum es_assumption_kind {
    ES_ASSUMPTION_CALLEE,     /* it has no body, model or rule */
    ES_ASSUMPTION_C_CALLEE,   /* likewise, and it is taken not to throw */
    ES_ASSUMPTION_INDIRECT,   /* the target of a call is unknown */
    ES_ASSUMPTION_CONSTRUCT,  /* something without a model */
    ES_ASSUMPTION_OPEN_WORLD, /* others may override or instantiate it */
    ES_ASSUMPTION_ARGUMENT,   /* the archetypes may not stand for every argument of a template */
    ES_ASSUMPTION_ERRORS,     /* it did not compile */
    ES_ASSUMPTION_LIMIT,      /* it is too intricate to follow */
    ES_ASSUMPTION_ALIAS,      /* a rollback holds if two pointers differ */
    ES_ASSUMPTION_ROOM,       /* reserved room suffices if two containers differ */
    ES_ASSUMPTION_FLAG,       /* a rollback holds if a flag was clear on entry */
    ES_ASSUMPTION_COUNTED,    /* a counted object had another owner */
    ES_ASSUMPTION_LOST,       /* a resource is lost only on paths that may not be possible */
    ES_ASSUMPTION_LOST_BELOW, /* the same, in a callee that has a row of its own */
    ES_ASSUMPTION_OWNED,      /* what is freed may be shared */
    ES_ASSUMPTION_SENTINEL,   /* a write does not reach the static object that an owner holds for "nothing" */
    ES_ASSUMPTION_FITS,       /* a rollback holds if a size fitted the integer that it was saved in */
    ES_ASSUMPTION_UNREACHED,  /* no path reached a throw point, but nothing shows why */
    ES_ASSUMPTION_UNEXPECTED, /* a handler from std::set_unexpected does not run */
    ES_ASSUMPTION_ORDER,      /* an order of evaluation between the two that are followed does no worse */
    ES_ASSUMPTION_ONE_UPDATE, /* writes to two objects of a class are one update of an invariant */
    ES_ASSUMPTION_SPARE,      /* objects were built where no live one was */
    ES_ASSUMPTION_RESERVE,    /* what a class's `reserve` does keeps its elements */
    ES_ASSUMPTION_RULE,       /* no assumption, but a project's rule that the result rests on */
} es_assumption_kind;

typedef struct es_assumption {
    es_assumption_kind kind;
    es_name subject;
    const es_trace *trace;
    const es_origin *rule;
    const struct es_review *review; /* in place of a rule */
} es_assumption;

typedef ES_ARRAY(es_assumption) es_assumptions;

/* Whether it only says that some paths were not followed, which matters to NoThrow only if there is a throw point. */
static inline bool es_only_hides_paths(const es_assumption *assumption)
{
    return assumption->kind == ES_ASSUMPTION_COUNTED || assumption->kind == ES_ASSUMPTION_ORDER;
}

/* A broken invariant on a throwing path. */
typedef struct es_defect {
    es_defect_kind kind;  /* never CALLEE: an inherited defect has another `holder` instead */
    const es_term *place; /* what is broken; NULL for a leak, which nobody can repair */
    const es_term *value; /* of DANGLING: what the place holds */
    uint32_t invariant;   /* of OUT_OF_SYNC */
    es_name reason;
    es_name subject; /* what is broken or leaked, in words; NULL for a reviewed None */
    es_name key;     /* names the witness, free of line numbers */
    const es_function *holder;
    const es_trace *cause;   /* the acquisition, release or write */
    const es_trace *skipped; /* what would have put it right; may be NULL */
    const es_trace *grounds; /* the code elsewhere that shows this to be a defect; may be NULL */
    es_name grounds_note;    /* what that code does, in words */
    es_name fix;             /* NULL for the usual one of its kind */
    es_thrown thrown;
    bool is_swallowed;
    bool is_by_release; /* `cause` frees, destroys or reallocates, and is no plain write */
} es_defect;

typedef ES_ARRAY(es_defect) es_defects;

/* The step of the trace `cause` that lies in the function `holder`; NULL when it has no cause. */
const es_trace *es_defect_origin(const es_defect *defect);

/* These copy the list when they add to it, so lists may be shared. Each returns whether it added. */
bool es_thrown_add(es_arena *arena, es_thrown_list *list, es_thrown thrown);
bool es_assumptions_add(es_arena *arena, es_assumptions *list, es_assumption assumption);
bool es_defects_add(es_arena *arena, es_defects *list, es_defect defect);

/* These compare lists as sets, ignoring what the functions above ignore when they look for a duplicate. */
void es_thrown_doubt(es_arena *arena, es_thrown_list *list);
bool es_thrown_equal(const es_thrown_list *a, const es_thrown_list *b);
bool es_assumptions_equal(const es_assumptions *a, const es_assumptions *b);
bool es_defects_equal(const es_defects *a, const es_defects *b);

/* The most telling one: a written throw before a library's, and those before a guess. The list must not be empty. */
const es_thrown *es_thrown_best(const es_thrown_list *list);

#endif
