/* Runs the steps of a library function's model. docs/models.md gives their meaning. */
#ifndef ES_ANALYSIS_MODELS_MODEL_H
#define ES_ANALYSIS_MODELS_MODEL_H

#include "analysis/exec/callable.h"
#include "rules/steps.h"

void es_model_run(es_run *run, es_state *state, const es_model *model, const es_invocation *call, es_exits *out);

/* ---- Shared by the files that run the steps ---- */

typedef struct es_modelling {
    es_run *run;
    const es_invocation *call;
    const es_steps *steps;
    const es_step *step;
    es_point at; /* of the step */
    es_exits *out;
    const es_state *entry; /* as the call began; NULL unless the run follows ranges */
    es_carried carried;    /* what it will have carried if it returns; `to` is NULL for nothing */
} es_modelling;

typedef ES_ARRAY(es_operand) es_operands;

/* operand.c. Each takes the index of one of the step's operands. */
es_operand es_step_operand_at(const es_modelling *m, const es_state *state, uint32_t index);
const es_term *es_step_operand_value(const es_modelling *m, const es_state *state, uint32_t index);
/* The operands from `first` on, with `argN+` spread out. */
es_operands es_step_operands_from(const es_modelling *m, const es_state *state, uint32_t first);

/* An operand's whole value, where es_operand_value gives only the content of a modelled class. */
const es_term *es_operand_whole(es_run *run, const es_state *state, es_operand operand);
void es_operand_set(const es_modelling *m, es_state *state, es_operand operand, const es_term *value);
const es_type *es_element_type(es_analysis *analysis, const es_type *type);
const es_term *es_result_scratch(const es_invocation *call);

/* These run `m->step`. They return the state that goes on, or NULL; what is thrown goes to `m->out`. */
es_state *es_step_values(const es_modelling *m, es_state *state);
es_state *es_step_containers(const es_modelling *m, es_state *state);
es_state *es_step_elements(const es_modelling *m, es_state *state);
es_state *es_step_positions(const es_modelling *m, es_state *state);
es_state *es_step_overrides(const es_modelling *m, es_state *state);
/* These may continue in several states, which they add to `next`. */
void es_step_objects(const es_modelling *m, es_state *state, es_states *next);
void es_step_callables(const es_modelling *m, es_state *state, es_states *next);

/* objects.c: what the destructor of `object` may release does not count as a leak from now on. */
void es_model_abandon(const es_modelling *m, es_state *state, es_operand object);

/* raw_ranges.c */
es_state *es_step_place(const es_modelling *m, es_state *state);

/* Gives what the step `carry` says that the call carries. */
es_carried es_step_carry(const es_modelling *m, const es_state *state);

/* overrides.c: whether the object's class is the program's own, and extends the callee's class with no other class of
 * the library in between. */
bool es_is_extended(const es_modelling *m, const es_state *state, es_operand object);

/* storage.c */
/* The last of a container's template arguments; NULL when it has no more than one. */
const es_type *es_allocator_of(es_analysis *analysis, const es_type *container);
/* Allocates, and returns the state in which that has succeeded. A `count` of elements, if not NULL, may be more than
 * the container can hold. */
es_state *es_model_allocate(const es_modelling *m, es_state *state, const es_term *count);
/* Throws what moving or copying a container's elements throws, and changes nothing. */
void es_model_fail_to_relocate(const es_modelling *m, const es_state *state, es_operand container);
/* Moves or copies a container's elements to new storage. */
es_state *es_model_relocate(const es_modelling *m, es_state *state, es_operand container);
void es_model_rehash(const es_modelling *m, const es_state *state, es_operand container);

/* elements.c: runs the function's constructor callbacks any number of times. `built` gets the pointers in what they
 * built. */
es_state *es_model_construct(const es_modelling *m, es_state *state, const es_term **built);

#endif
