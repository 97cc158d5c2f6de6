/* Typed operands, and calling them: closures, function objects, function pointers and std::function.
 * The content of a std::function has the callable's code or class as its tag, and holds the object. */
#ifndef ES_ANALYSIS_EXEC_CALLABLE_H
#define ES_ANALYSIS_EXEC_CALLABLE_H

#include "analysis/exec/call.h"

/* An object, or a scalar that has no place. */
typedef struct es_operand {
    const es_term *place; /* NULL for a scalar */
    const es_term *value;
    const es_type *type; /* may be NULL */
    bool is_const;
    bool is_rvalue;
} es_operand;

/* An argument, through its reference if it is one. `this` gives the object. */
es_operand es_argument_operand(es_run *run, const es_invocation *call, uint32_t index);

/* The place of an operand's value: for a modelled class, its content. */
const es_term *es_operand_place(es_run *run, es_operand operand);
const es_term *es_operand_value(es_run *run, const es_state *state, es_operand operand);

/* The arguments of a call whose callee is not yet known. */
typedef struct es_calling {
    const es_operand *operands; /* in order, as far as they go */
    uint32_t count;
    bool matches_types;      /* choose each parameter's operand by type, not by position */
    const es_term *fills_in; /* a pointer to what the other parameters get; NULL when there are to be none */
    const es_term *into;     /* may be NULL */
    es_point at;
} es_calling;

/* Calls `callee`, on `object` if that is not NULL. A discarded result does not count as a leak. */
void es_call_with(es_run *run, es_state *state, const es_function *callee, const es_term *object,
                  const es_calling *calling, es_exits *out);

/* The copy or move constructor that makes a `type` from `source`; NULL when it is trivial or not known. */
const es_function *es_constructor_from(es_analysis *analysis, const es_type *type, const es_operand *source);

bool es_is_callable(es_analysis *analysis, const es_type *type);
bool es_callable_is_known(es_run *run, const es_state *state, es_operand callable);
void es_call_operand(es_run *run, es_state *state, es_operand callable, const es_calling *calling, es_exits *out);

/* Makes the object at `holder` hold `callable`, and calls what it holds. */
void es_bind(es_run *run, es_state *state, const es_term *holder, es_operand callable, es_point at);
void es_call_bound(es_run *run, es_state *state, const es_term *holder, const es_calling *calling, es_exits *out);

/* Memory has run out. Returns the state after the program's new-handlers may have run; what they throw goes to `out`.
 */
es_state *es_call_new_handlers(es_run *run, es_state *state, es_point at, es_exits *out);

/* One state that covers `state` (which may be NULL) and `others`; NULL when there are none. */
es_state *es_join_all(es_run *run, es_state *state, const es_states *others);

#endif
