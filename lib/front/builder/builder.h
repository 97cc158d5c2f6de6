/* The state of one body's lowering, and the instructions that it appends. There is always a current block: after an
 * exit it is a fresh one that nothing reaches, and es_build_finish drops what stayed unreachable. */
#ifndef ES_FRONT_BUILDER_BUILDER_H
#define ES_FRONT_BUILDER_BUILDER_H

#include "base/limits.h"
#include "base/map.h"
#include "front/entities/entities.h"

typedef struct es_label es_label;
typedef struct es_switch es_switch;
typedef ES_ARRAY(es_input) es_inputs;

/* A type as both libclang and the IR see it. */
typedef struct es_typed {
    CXType clang; /* canonical, with its qualifiers; for a decayed parameter, the array or function as written */
    es_name key;
    es_type_kind kind;
} es_typed;

/* Where an object lies: in a local, else at the address in a register. */
typedef struct es_storage {
    es_register address; /* 0 for a local */
    uint32_t local;
} es_storage;

/* Where `break` or `continue` goes, and the cleanups in force there. */
typedef struct es_jump_target {
    es_block_id block;
    struct es_cleanup *cleanups;
} es_jump_target;

/* The source that new instructions are attributed to. */
typedef struct es_attribution {
    CXCursor cursor;
    const char *phrase; /* for what is implicit */
    uint32_t site;      /* the index plus one, once an instruction has needed it */
    bool is_pinned;     /* in a default argument: the place is the call's, whatever cursor is being lowered */
} es_attribution;

/* The state of the full expression being lowered. */
typedef struct es_full_expression {
    es_block_id start;
    unsigned conditions; /* how many conditional arms enclose the current point */
    bool is_repeated;    /* it is lowered once for each order of evaluation */
    bool is_reversed;
    bool is_static;              /* it initialises a local static */
    ES_ARRAY(uint32_t) extended; /* the locals of its extended temporaries, which both orders share */
    uint32_t extended_seen;
} es_full_expression;

typedef struct es_builder es_builder;

/* Returns the block that an exception goes to from the current point, and builds it if need be. */
typedef es_block_id es_landing_pad(es_builder *b);

struct es_builder {
    es_entities *entities;
    es_landing_pad *landing_pad;
    es_arena *arena; /* holds the facts */
    es_function *function;
    CXCursor definition;
    es_arena scratch; /* holds the body too, until es_build_finish */
    es_name bool_type, index_type, address_type;
    bool predates_cxx17;

    ES_ARRAY(es_block) blocks;
    ES_ARRAY(es_local) locals;
    ES_ARRAY(es_site) sites;
    uint32_t register_count, instruction_count;
    es_block_id block;
    es_attribution origin;

    struct es_cleanup *cleanups; /* the innermost */
    es_full_expression full;
    es_map variables;
    ES_ARRAY(es_label *) labels;
    es_jump_target on_break, on_continue;
    es_switch *in_switch;

    es_typed result;
    es_register self;   /* `this`; in a lambda, the captured one */
    es_name self_class; /* what it points to */
};

void es_build_start(es_builder *b, es_entities *entities, es_function *function, CXCursor origin,
                    es_landing_pad *landing_pad);
/* Moves the reachable blocks into the function, in reverse postorder, and frees the rest. */
void es_build_finish(es_builder *b);

/* Each way out of a scope repeats its cleanups, so a body can grow with the square of its length. Past this size,
 * jumps no longer run cleanups, and the caller must start afresh. */
static inline bool es_build_is_full(const es_builder *b)
{
    return b->instruction_count > ES_MOST_INSTRUCTIONS;
}

/* Attributes what follows to `cursor`, or to `phrase` at the current place. The caller puts the result back. */
es_attribution es_build_at(es_builder *b, CXCursor cursor);
es_attribution es_build_implicit(es_builder *b, const char *phrase);

/* ---- Blocks ---- */

es_block_id es_build_block(es_builder *b);
void es_build_exit(es_builder *b, es_exit exit);
void es_build_jump(es_builder *b, es_block_id target);
void es_build_branch(es_builder *b, es_register condition, es_block_id if_true, es_block_id if_false);
/* Jumps to `target` and goes on there. */
void es_build_enter(es_builder *b, es_block_id target);
/* Goes on in a block that runs only if `condition` holds. The caller enters the result where the paths meet. */
es_block_id es_build_if(es_builder *b, es_register condition);

/* A loop over the elements of an array: what is built between the two calls runs for each `index`. */
typedef struct es_element_loop {
    es_register index;
    uint32_t counter;
    es_block_id head, end;
} es_element_loop;
es_element_loop es_build_loop(es_builder *b, es_register from, es_register count);
void es_build_loop_end(es_builder *b, es_element_loop loop);

/* ---- Instructions ---- */

/* Appends an instruction, filling in its site and unwind target. The second also gives it a result. */
void es_build_effect(es_builder *b, es_instruction instruction);
es_register es_build_value(es_builder *b, es_instruction instruction);

es_register es_build_constant(es_builder *b, es_name type, int64_t constant);
/* `input` may be 0. */
es_register es_build_opaque(es_builder *b, es_name type, es_register input);
es_register es_build_parameter(es_builder *b, uint32_t index);
es_register es_build_binary(es_builder *b, es_operator op, es_name type, es_register left, es_register right);
es_register es_build_offset(es_builder *b, es_name pointer_type, es_register pointer, es_register count);
es_register es_build_decay(es_builder *b, es_typed array, es_register address);
es_register es_build_element(es_builder *b, es_typed array, es_register address, es_register index);
/* The number of elements; opaque when it is not a constant. */
es_register es_build_length(es_builder *b, es_typed array);
es_register es_build_load(es_builder *b, es_name type, es_register address);
void es_build_store(es_builder *b, es_name type, es_register address, es_register value);
void es_build_copy(es_builder *b, es_name type, es_register to, es_register from);
void es_build_zero(es_builder *b, es_name type, es_register address);
void es_build_input(es_builder *b, es_inputs *inputs, es_register value, bool is_writable);
/* Gives a result of `type`, unless that is NULL. */
es_register es_build_unknown(es_builder *b, const char *what, bool may_throw, es_inputs inputs, es_name type);

/* Adds a local without declaring it. */
uint32_t es_build_new_local(es_builder *b, es_name name, es_name type);
void es_build_declare(es_builder *b, uint32_t local);
/* Adds a local and declares it. */
uint32_t es_build_local(es_builder *b, es_name name, es_name type);
es_register es_build_local_address(es_builder *b, uint32_t local);
es_register es_build_address(es_builder *b, es_storage storage);

#endif
