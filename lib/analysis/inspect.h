/* All that checks and suggestions see of a finished analysis. Nothing here changes a result. */
#ifndef ES_ANALYSIS_INSPECT_H
#define ES_ANALYSIS_INSPECT_H

#include "analysis/analysis.h"
#include "analysis/state/trace.h" /* plain data: es_thrown, es_assumption and es_defect */
#include "rules/steps.h"

/* ---- The program ---- */

typedef ES_ARRAY(const es_function *) es_function_list;

es_arena *es_inspect_arena(const es_analysis *analysis);
const es_program *es_inspect_program(const es_analysis *analysis);
const es_rules *es_inspect_rules(const es_analysis *analysis);
const es_scope *es_inspect_scope(const es_analysis *analysis);

static inline const es_type *es_inspect_type(const es_analysis *analysis, es_name key)
{
    return es_program_type(es_inspect_program(analysis), key);
}

/* The declaration with that key; NULL when there is none. */
const es_function *es_inspect_function(const es_analysis *analysis, es_name key);

/* One of the function's bodies; NULL when the program has none. */
const es_function *es_inspect_body(const es_analysis *analysis, const es_function *function);

/* NULL for anything but a direct call. */
const es_function *es_callee_of(const es_analysis *analysis, const es_instruction *instruction);

/* The callee or, for an indirect call, a declaration with the pointer's signature. */
const es_function *es_prototype_of(const es_analysis *analysis, const es_call *call);

/* What a virtual call can run. */
es_function_list es_inspect_overriders(es_analysis *analysis, const es_call *call);
/* The operator() of a closure or function object; for a generic lambda, each instantiation. */
es_function_list es_inspect_call_operators(const es_analysis *analysis, es_name type);
/* Whether a handler for the type `caught` (NULL: `...`) may take the exception. */
bool es_inspect_may_catch(const es_analysis *analysis, es_name caught, const es_thrown *thrown);

bool es_inspect_is_excluded(const es_analysis *analysis, es_name file);
bool es_has_row(const es_analysis *analysis, const es_function *function);

/* Whether the function's unqualified name is `name`. */
bool es_is_named(const es_function *function, const char *name);

/* ---- What the rules and models say ---- */

typedef struct es_type_view {
    bool is_reference;
    bool is_in_memory;    /* its values are handled by address */
    bool is_modelled;     /* by a built-in model or a `types` rule */
    bool has_types_rule;  /* a `types` rule names a modelled class that it behaves like */
    bool is_plain;        /* it holds no pointer */
    bool is_pointer_like; /* a modelled class that holds one pointer */
    bool is_sole_owner;   /* ... and owns that pointer's target alone */
    const es_guard_rule *guard;
    const es_allocator_rule *allocator;
} es_type_view;

/* `type` may be NULL. */
es_type_view es_view_type(es_analysis *analysis, const es_type *type);

typedef struct es_function_view {
    const es_function_rule *throwing; /* the rule that says whether it throws */
    const es_function_rule *mutating; /* the rule that says what it changes */
    const es_model *model;
    bool is_basic_by_design;
    bool is_in_pair;
    bool is_unobservable;
} es_function_view;

es_function_view es_view_function(es_analysis *analysis, const es_function *function);

/* The name of a field, or of a global that `function` uses, if a change of it is observable; else NULL. */
es_name es_inspect_observable_field(es_analysis *analysis, es_name key);
es_name es_inspect_observable_global(es_analysis *analysis, const es_function *function, es_name key);

/* ---- Summaries ---- */

/* Something that the analysis saw while it interpreted a body. */
typedef struct es_observation {
    const es_trace *trace;
    es_name subject;    /* what it is about; may be NULL */
    es_thrown thrown;   /* for all but a write */
    uint32_t invariant; /* for a write: an index into the rules' invariants */
} es_observation;

typedef ES_ARRAY(es_observation) es_observations;

/* An observable change that an exception leaves in place, which makes a function Basic. */
typedef struct es_lasting_change {
    bool exists;
    bool is_certain;      /* it does not depend on what an unknown callee might do */
    bool can_check_first; /* the throw depends only on what held on entry */
    int parameter;        /* through which the changed place is reached; -1 when there is none */
    const es_trace *write;
    es_thrown thrown;
} es_lasting_change;

/* Valid until es_inspect_release. */
typedef struct es_summary_view {
    es_thrown_list thrown;
    es_defects defects;
    es_lasting_change change;
    es_assumptions assumptions;      /* about whether it throws, and the rules that it rests on */
    es_assumptions path_assumptions; /* made on its throwing paths */
    es_function_list callees;

    es_observations noexcept_escapes; /* an exception would leave this noexcept function */
    es_observations unwinding_throws; /* a destructor can throw during unwinding */
    es_observations boundary_escapes; /* an exception can leave a thread or a callback */
    es_observations joinable_threads; /* unwinding destroys a thread that was started here and not joined */
    es_observations invariant_writes; /* the function itself writes a field of an invariant */
    es_observations failed_steps;     /* unwinding ends a step of a checklist */
    es_observations late_contracts;   /* unwinding evaluates a scoped contract */
} es_summary_view;

const es_summary_view *es_view_summary(es_analysis *analysis, es_arena *arena, const es_function *body);

/* Says that no view is in use any more, so that summaries may be packed to save memory. */
void es_inspect_release(es_analysis *analysis);

/* Whether the body's lasting change is of one known place, on a path that is known to be feasible. */
bool es_inspect_change_is_proved(es_analysis *analysis, es_arena *scratch, const es_function *body);

/* A change of one known place, on a throwing path that is known to be feasible. */
typedef struct es_proved_change {
    es_name name;  /* of the place */
    int parameter; /* through which it is reached; -1 when there is none */
    const es_trace *write;
    es_thrown_list thrown;
} es_proved_change;

typedef ES_ARRAY(es_proved_change) es_proved_changes;

/* Leaves out what a memory resource records of its blocks. Valid until es_inspect_release. */
es_proved_changes es_inspect_proved_changes(es_analysis *analysis, es_arena *arena, const es_function *body);

/* The exceptions that leave any body of the function, and that come from a `throw` in the program. */
es_thrown_list es_inspect_explicit_throws(es_analysis *analysis, es_arena *arena, const es_function *function);

/* ---- Probes: queries that interpret a body or a call again ---- */

/* A copy of a body, whose blocks the caller edits to select the paths of interest. Its summary is cached, so an edit
 * may only cut a block short, change its exit (but not the exit's type), or change where its instructions unwind. */
typedef struct es_probe {
    const es_function *original;
    es_function *function;
    es_block_id dead_end; /* an added block that nothing leaves */
    es_block_id way_out;  /* an added block that returns */
    bool can_return;      /* set by es_probe_run */
} es_probe;

es_probe es_probe_of(es_analysis *analysis, es_arena *arena, const es_function *body);
/* Ends a block of the copy before `instruction`, and with it every path that gets there. */
void es_probe_cut(es_block *block, const es_instruction *instruction);
/* Once for each probe. The traces in the result have the original's sites. */
const es_summary_view *es_probe_run(es_analysis *analysis, es_arena *arena, es_probe *probe);

/* An observable place that a call is known to have changed when it returns. */
typedef struct es_call_change {
    es_name name;     /* in the callee's terms */
    int argument;     /* that points to the place, or to the object around it; -1 when none does */
    bool names_field; /* `name` is that of a field, so it makes sense in the caller too */
} es_call_change;

typedef ES_ARRAY(es_call_change) es_call_changes;

/* Interprets a direct call in `caller`, with arguments about which nothing is known. */
es_call_changes es_probe_call(es_analysis *analysis, es_arena *arena, const es_function *caller,
                              const es_instruction *instruction);

/* ---- Functions of the analysis that are open as they are ----
 *
 * Their own headers, named on the right, give the contracts. The files in inspect/ include both declarations, so the
 * compiler keeps them equal. */

/* NOLINTBEGIN(readability-redundant-declaration) */
const es_macro_rule *es_macro_rule_at(es_analysis *analysis, const es_site *site); /* query/policy.h */
es_name es_pair_handle_name(const char *acquirer);
es_name es_pair_count_name(const char *acquirers);
bool es_model_has(const es_model *model, es_verb verb);

bool es_derives_from(const es_analysis *analysis, const es_type *derived, const es_type *base); /* query/hierarchy.h */
bool es_named_derives_from(const es_analysis *analysis, es_name derived, es_name base);

es_name es_contract_around(es_analysis *analysis, const es_site *site); /* exec/contract.h */
bool es_is_of_step_scope(es_analysis *analysis, const es_function *function);

uint32_t es_count_throw_points(es_analysis *analysis, const es_function *body, es_name type); /* solver/failures.h */

const es_trace *es_trace_make(es_analysis *analysis, const es_function *function, uint32_t site,
                              const es_trace *inner); /* query/lookup.h */

const char *es_thrown_text(const es_thrown *thrown); /* verdict/evidence.h */
const char *es_assumption_text(es_arena *arena, const es_assumption *assumption);
void es_evidence_add(es_arena *arena, es_evidence_list *list, es_role role, const es_trace *trace, const char *note);
void es_evidence_add_throw(es_arena *arena, es_evidence_list *list, const es_thrown *thrown);
void es_evidence_add_assumption(es_analysis *analysis, es_arena *arena, es_evidence_list *list,
                                const es_assumption *assumption);
void es_evidence_add_defect(es_arena *arena, es_evidence_list *list, const es_defect *defect);

es_name es_fix_for(const es_analysis *analysis, const es_defect *defect); /* verdict/fixes.h */

bool es_propose_rule(es_analysis *analysis, es_name name, es_function_rule *out); /* verdict/proposal.h */
const char *es_proposed_rule_text(es_analysis *analysis, es_name name);
/* NOLINTEND(readability-redundant-declaration) */

#endif
