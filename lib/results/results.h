/* What an audit found: plain data, shared by the analysis, the checks, the gate and the reports. */
#ifndef ES_RESULTS_RESULTS_H
#define ES_RESULTS_RESULTS_H

#include "ir/program.h"

/* Best first. */
typedef enum es_level { ES_NOTHROW, ES_STRONG, ES_BASIC, ES_NONE } es_level;

/* Why a function is None, in the order in which they are tried. */
typedef enum es_defect_kind {
    ES_DEFECT_ABSENT,
    ES_DEFECT_CALLEE,
    ES_DEFECT_DANGLING,
    ES_DEFECT_LEAK,
    ES_DEFECT_UNBALANCED,
    ES_DEFECT_UNUSABLE,
    ES_DEFECT_OUT_OF_SYNC,
    ES_DEFECT_INVARIANT,
} es_defect_kind;

typedef enum es_severity { ES_OFF, ES_NOTE, ES_WARNING, ES_ERROR } es_severity;

typedef enum es_role {
    ES_ROLE_MUTATION,   /* changes observable state, or is a call on the way there */
    ES_ROLE_THROW,      /* throws, or is a call on the way there */
    ES_ROLE_ACQUIRE,    /* takes the resource that leaks */
    ES_ROLE_RELEASE,    /* frees what is still referred to */
    ES_ROLE_ROLLBACK,   /* undoes a mutation */
    ES_ROLE_SKIPPED,    /* the undo or the completing write that the exception skips */
    ES_ROLE_GROUNDS,    /* the code that shows what the object needs, or that two things belong together */
    ES_ROLE_ASSUMPTION, /* something taken on trust */
    ES_ROLE_RULE,       /* a project's rule or review that the level rests on */
    ES_ROLE_PROOF,      /* why nothing is thrown, or nothing changed */
} es_role;

static inline bool es_location_equal(es_location a, es_location b)
{
    return a.file == b.file && a.line == b.line && a.column == b.column;
}

/* A site and, if it is a call, the way on through the callee. */
typedef struct es_trace {
    const es_function *function;
    uint32_t site;
    const struct es_trace *inner;
} es_trace;

static inline const es_site *es_trace_site(const es_trace *trace)
{
    return &trace->function->sites.items[trace->site];
}

static inline const es_trace *es_trace_end(const es_trace *trace)
{
    while (trace->inner)
        trace = trace->inner;
    return trace;
}

typedef struct es_evidence {
    es_role role;
    uint32_t depth; /* 0 in the function itself, 1 in its callee, ...; a chain goes on downward, one at a time */
    es_location at;
    const char *text;        /* the code there */
    const char *note;        /* what it does, in words; may be NULL */
    const char *settle;      /* of an assumption: a rule, as YAML, that would settle it; may be NULL */
    const es_location *rule; /* where the rule that it cites is written; may be NULL */
    const char *function;    /* the name of the function that holds `at` */
    const es_trace *trace;   /* set when it is folded: it stands for a whole chain, and tells of the last step */
    const char *when;        /* of a folded chain: words to put before its first step's note; may be NULL */
} es_evidence;

typedef ES_ARRAY(es_evidence) es_evidence_list;

typedef struct es_step_cursor {
    es_evidence step; /* first */
    const es_evidence_list *chains;
    uint32_t next;
    const es_trace *rest;
} es_step_cursor;

const es_evidence *es_step_next(es_step_cursor *cursor);

/* `step` points to each step in turn, those of folded chains too. It is valid for one turn. */
#define ES_EACH_STEP(step, list)                                                            \
    for (const es_evidence *step = es_step_next(&(es_step_cursor){.chains = (list)}); step; \
         step = es_step_next((es_step_cursor *)step))

es_evidence_list es_evidence_unfold(es_arena *arena, const es_evidence_list *chains);

/* Whether a step ends its chain: the steps before it are the calls that lead there. */
static inline bool es_evidence_is_last(const es_evidence_list *list, const es_evidence *step)
{
    return step + 1 == list->items + list->count || step[1].depth != step->depth + 1;
}

/* A person's verdict on a function, by which its callers are judged. */
typedef struct es_review {
    es_level level;
    const char *reviewer;
    const char *reason; /* may be NULL */
} es_review;

/* A text that is free of line numbers, and how often it holds. */
typedef struct es_tally {
    const char *text;
    uint32_t count;
} es_tally;

typedef ES_ARRAY(es_tally) es_tallies;

/* One defect that an exception leaves behind in a function. */
typedef struct es_witness {
    const char *key;             /* its kind and subject, free of line numbers; two leaks of one type have the same */
    es_location at;              /* the acquisition, release or write, in the function that holds the defect */
    es_location entry;           /* the same, or the recursive call that leads there; the baseline counts each */
    uint32_t repeat;             /* tells apart those that one macro puts at one place */
    es_name origin;              /* equal for the witnesses of one root cause, in whichever rows */
    es_defect_kind kind;         /* never CALLEE */
    const es_definition *holder; /* of the function that holds the defect; may be NULL */
    uint32_t depth;              /* how many calls down that function is */
    const struct es_term *place; /* what is broken, for the analysis; may be NULL */
    const char *reason;          /* it names the holder, if that is another function */
    const char *fix;
    const char *exception;             /* the class that is thrown; NULL when that is unknown */
    bool is_out_of_memory;             /* no ordinary exception is known to set it off */
    bool has_unseen_throw;             /* code out of sight may throw in this function */
    bool is_inherited;                 /* it lies in another row, which this one calls */
    bool is_reviewed;                  /* only a review of the holder says that there is a defect */
    bool is_discarded;                 /* every caller of this function discards the broken object */
    es_evidence_list chains;           /* in the order of execution */
    const struct es_root_cause *cause; /* see causes.h */
} es_witness;

/* One row. */
typedef struct es_result {
    const es_definition *definition;
    es_level level;
    es_defect_kind kind;
    const char *reason; /* of a None */
    const char *fix;    /* the usual fix; may be NULL */
    bool assumed;
    bool is_noexcept;
    unsigned duties; /* bits of es_duty */
    /* Of a template. */
    bool is_for_any_argument;  /* and not only for the instantiations that the program has */
    const char *instantiation; /* the one that gives the level; NULL when archetypes or the pattern do */
    const char *condition;     /* how the level depends on the arguments, as a sentence; may be NULL */

    es_evidence_list chains;        /* the evidence, folded */
    es_strings assumptions;         /* each a text free of line numbers; sorted, without repeats */
    ES_ARRAY(es_witness) witnesses; /* of a None */
    /* Of a None of kind `callee`: the function that holds the defect. Its definition is NULL when it has none. */
    const char *root_cause;
    const es_definition *root_definition;
    /* The rows that it calls, directly or through functions without a row; in the order of the rows. */
    ES_ARRAY(const struct es_result *) callees;
    /* The bodies behind the row: several for a template. */
    ES_ARRAY(const es_function *) bodies;
    const es_review *review; /* the one that holds; NULL when there is none, or no baseline was read */
} es_result;

/* The findings that the gate treats each in its own way. Code tests the kind, and never the check's name. */
typedef enum es_finding_kind {
    ES_FINDING_OF_CODE, /* any check of the code */
    ES_FINDING_UNCLASSIFIED,
    ES_FINDING_CHANGED,
    ES_FINDING_WEAKENED,
    ES_FINDING_UNSAFE,
    ES_FINDING_NEEDS_REVIEW,
    ES_FINDING_REASSESSED,
    ES_FINDING_IMPROVED,
    ES_FINDING_STALE,
    ES_FINDING_NOT_BUILT,
    ES_FINDING_UNCOMPILED,
    ES_FINDING_ACCEPTED,
    ES_FINDING_RAISED,
    ES_FINDING_REVIEWED,
    ES_FINDING_RELAXED,
    ES_FINDING_REMOVED,
    ES_FINDING_OUT_OF_SCOPE,
    ES_FINDING_ERROR_BUDGET,
} es_finding_kind;

typedef struct es_finding {
    const char *check; /* its name in the configuration and the output */
    es_finding_kind kind;
    es_severity severity;
    es_location at;
    const es_result *function; /* NULL when it is gone; then `function_name` says who it was */
    const char *function_name;
    const char *message;
    const char *fix;  /* may be NULL */
    const char *key;  /* tells it from the function's other findings of this check; free of line numbers; may be NULL */
    uint32_t repeats; /* how many more places have this fault, beyond the one that it shows */
    es_evidence_list evidence; /* unfolded */
    bool is_recorded;          /* set by the gate: the baseline has it as known debt */
    bool is_binding;           /* a broken promise, which the baseline can neither record nor waive */
    const char *cause;         /* shared by the findings that text output tells of together; may be NULL */
    bool is_bookkeeping;       /* it tells only that the function's row is missing or out of date */
    bool is_regression;        /* it tells that the function's level fell, or of a new defect in it */
    es_name root;              /* of a regression: equal for the findings that one defect or one edit brings about */
    uint32_t distance;         /* in calls, from where that lies */
    const struct es_root_cause *defect; /* the one that it tells of; may be NULL */
    bool is_in_doubt;                   /* what it tells of is not known to be possible */
    es_strings standard_rules;          /* of a check of the code: see es_finding_standard_rules */
} es_finding;

typedef ES_ARRAY(es_finding) es_findings;

/* A file in scope that the build leaves out, so that nothing in it is audited. */
typedef struct es_uncompiled {
    es_name file;
    es_name target; /* when it is compiled, but a symbolic link leads to this file, which is out of scope; else NULL */
    bool is_header;
    bool is_header_only; /* the project is, so there is no database */
    bool is_untracked;   /* the project is in git, and this file is not */
} es_uncompiled;

typedef ES_ARRAY(es_uncompiled) es_uncompiled_list;

/* Why the audit, or a part of it, could not be done. */
typedef struct es_problem {
    es_location at; /* the file may be NULL, and the line 0 */
    es_name unit;   /* the translation unit that was being parsed; may be NULL */
    const char *message;
    bool is_tolerated;
} es_problem;

/* A line of the report's opening, which says what was audited and how. */
typedef struct es_scope_fact {
    const char *name;
    const char *value;
} es_scope_fact;

typedef ES_ARRAY(es_scope_fact) es_scope_facts;

typedef struct es_results {
    ES_ARRAY(es_result) functions; /* sorted by file, line, column and id */
    es_findings findings;
    ES_ARRAY(es_problem) problems;
} es_results;

const char *es_level_name(es_level level);
const char *es_defect_name(es_defect_kind kind); /* NULL for ABSENT */
const char *es_severity_name(es_severity severity);
const char *es_role_name(es_role role);

/* Which arguments of a template its level holds for, as a sentence; NULL for any other function. */
const char *es_result_arguments(es_arena *arena, const es_result *result);

/* The jobs for which the language or generic code calls a function by itself. */
typedef enum es_duty {
    ES_DUTY_CONSTRUCTOR = 1 << 0,
    ES_DUTY_DESTRUCTOR = 1 << 1,
    ES_DUTY_DEALLOCATION = 1 << 2,
    ES_DUTY_MOVE = 1 << 3,
    ES_DUTY_SWAP = 1 << 4,
} es_duty;

unsigned es_function_duties(const es_program *program, const es_function *function);

/* Reads a level's name, in any case. */
bool es_level_parse(const char *text, es_level *out);

/* The name of the check; NULL for OF_CODE. */
const char *es_finding_kind_name(es_finding_kind kind);

/* `finding` with this kind, and with the kind's name as its `check`. */
es_finding es_finding_as(es_finding_kind kind, es_finding finding);

es_finding es_uncompiled_finding(es_arena *arena, const es_uncompiled *uncompiled, es_severity severity);

/* Sorts by file, line, column, check, message and defect. */
void es_results_sort_findings(es_results *results);

/* How many findings of this severity are not recorded debt. */
uint32_t es_results_count_new(const es_results *results, es_severity severity);

#endif
