/* Calls. Each function here takes ownership of `state`, and adds the states in which the call ends to `out`. */
#ifndef ES_ANALYSIS_EXEC_CALL_H
#define ES_ANALYSIS_EXEC_CALL_H

#include "analysis/exec/memory.h"
#include "analysis/state/merge.h"

typedef struct es_invocation {
    const es_function *callee;
    const es_term *const *arguments; /* as in es_call */
    uint32_t count;
    const es_name *variadic_types; /* may be NULL */
    es_names short_literals;       /* as in es_call */
    const es_term *into;           /* may be NULL */
    es_name receiver;              /* as in es_call */
    es_name object_class;          /* as in es_call */
    es_point at;
} es_invocation;

typedef struct es_exits {
    es_states returned; /* each with `value` set, or NULL */
    es_states thrown;
} es_exits;

es_disjunct_limits es_run_limits(const es_run *run);
void es_exit_return(es_run *run, es_exits *out, es_state *state, const es_term *value);
void es_exit_throw(es_run *run, es_exits *out, es_state *state, es_thrown thrown);
void es_exit_throw_one_of(es_run *run, es_exits *out, es_state *state, const es_thrown *thrown, uint32_t count);
void es_exits_take(es_run *run, es_exits *into, const es_exits *from);

es_thrown es_allocation_failure(es_point at);

/* `throw;` */
void es_rethrow(es_run *run, es_state *state, es_point at, es_exits *out);

/* The type of one of a call's arguments; NULL when it is not known. */
const es_type *es_argument_type(const es_run *run, const es_invocation *call, uint32_t index);

/* By the callee's rules, model or body; virtual calls too. */
void es_invoke(es_run *run, es_state *state, const es_invocation *call, es_exits *out);

/* The same, ignoring the rules that match the callee. */
void es_invoke_unruled(es_run *run, es_state *state, const es_invocation *call, es_exits *out);

/* Through the function pointer `target`; `call->callee` has its signature. */
void es_invoke_indirect(es_run *run, es_state *state, const es_term *target, const es_invocation *call, es_exits *out);

/* Runs the destructor of the object at `address`, if it has one. */
void es_destroy(es_run *run, es_state *state, const es_term *address, const es_type *type, bool is_virtual, es_point at,
                es_exits *out);

/* apply.c: by the summary of one body. */
void es_apply(es_run *run, es_state *state, const es_function *body, const es_invocation *call, es_exits *out);

/* One of the callee's terms, in those of the caller. */
const es_term *es_term_at_call(es_run *run, const es_state *state, const es_invocation *call, const es_term *term);

/* What is compared with std::uncaught_exceptions() in this state. */
const es_term *es_uncaught(const es_state *state);

/* The condition that a handler for `type` takes the exception that the caller is handling. */
const es_term *es_current_is(es_name type);

#endif
