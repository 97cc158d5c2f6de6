/* The walk through one body, shared between its blocks (interpret.c) and its instructions (execute.c). */
#ifndef ES_ANALYSIS_EXEC_INTERPRET_H
#define ES_ANALYSIS_EXEC_INTERPRET_H

#include "analysis/exec/call.h"
#include "analysis/exec/flow.h"

typedef struct es_walk {
    es_run run;
    es_flow flow;
    bool *is_ignored; /* by local: declared by a macro that the rules ignore */
} es_walk;

const es_term *es_register_value(const es_walk *walk, const es_state *state, es_register name);

/* Executes an instruction that can neither fork nor unwind, and returns true; else does nothing. */
bool es_execute_simple(es_walk *walk, es_state *state, const es_instruction *instruction, int64_t id);

/* Executes an instruction that es_execute_simple has declined. */
void es_execute(es_walk *walk, es_state *state, const es_instruction *instruction, int64_t id, es_exits *out);

/* Sets the dynamic type of the object that a constructor or destructor works on. */
void es_set_own_type(es_run *run, es_state *state);

/* Interprets a body. The summary lives in the analysis's `summaries`. */
es_summary *es_interpret(es_analysis *analysis, const es_function *function, const es_calling_context *calling_context);

/* Interprets a body only to see where it follows the pointers that held on entry. A long one is not read to its end. */
es_uses es_uses_in(es_analysis *analysis, es_arena *arena, const es_function *function);

/* The summary of a function that cannot be followed: that of an unknown callee that also changes the world. */
es_summary *es_give_up(es_analysis *analysis, const es_function *function);

#endif
