/* Infers pairs, brackets, relations, guards and stored callables from the project's bodies, without interpreting them.
 */
#ifndef ES_ANALYSIS_INFER_INFER_H
#define ES_ANALYSIS_INFER_INFER_H

#include "analysis/query/hierarchy.h"
#include "analysis/query/inferred.h"
#include "analysis/query/premises.h"
#include "ir/registers.h"

/* Sets `analysis->inferred`. Call it after es_hierarchy_build, and before any field or rule is looked up. */
void es_infer(es_analysis *analysis);

/* ---- Shared by the files that each infer one kind ---- */

typedef struct es_inferring {
    es_analysis *analysis;
    es_arena scratch;
    es_functions bodies; /* of the project, sorted by key */
    es_inferred *out;
} es_inferring;

void es_infer_handles(es_inferring *in);
void es_infer_relations(es_inferring *in);
void es_infer_guards(es_inferring *in);
void es_infer_brackets(es_inferring *in);
void es_infer_callables(es_inferring *in);

/* Whether the rules forbid inferring anything about the function or field with this name. */
bool es_infer_is_denied(const es_inferring *in, es_name name);

/* Whether a field is neither denied nor in a declared invariant. */
bool es_infer_is_open(const es_inferring *in, es_name field);

/* Adds a destructor to the set, with the members that it calls. */
void es_infer_note_teardown(es_inferring *in, es_map *tearing_down, const es_function *body);

/* The function that an instruction calls by name; else NULL. */
const es_function *es_infer_callee(const es_inferring *in, const es_instruction *instruction);

/* Its built-in model; NULL when it has none. `function` may be NULL. */
const es_model *es_infer_model(const es_inferring *in, const es_function *function);

/* The field whose address is in the register; else NULL. */
const es_member *es_infer_field_at(const es_inferring *in, es_producers producers, es_register address);

/* stretches.c: adds the instructions from `first` to before `end`. */
#define ES_STRETCH_TO_EXIT UINT32_MAX
void es_stretch_cover(es_arena *arena, es_stretch *stretch, const es_block *block, uint32_t first, uint32_t end);

/* flow.c: where values may come from, whatever the order of statements. Each origin is one bit. */
typedef uint64_t es_origins;

typedef struct es_value_flow {
    es_producers producers;
    es_origins *registers, *locals;
} es_value_flow;

/* Whether the type is a class template that holds nothing but a pointer to its first argument. */
bool es_infer_is_wrapper(const es_inferring *in, es_name key);

es_value_flow es_value_flow_new(es_arena *arena, const es_function *body);

/* Spreads the origins that the caller has set: through locals, arithmetic and the library's accessors. With
 * `through_bounds`, a local also takes those of what it is compared with. */
void es_value_flow_spread(const es_inferring *in, const es_function *body, es_value_flow *flow, bool through_bounds);

#endif
