/* The functions by which the files of this folder call each other, as they recurse over the syntax tree. libclang
 * shows neither value categories nor which implicit conversion a wrapper stands for. So lowering is led by types and by
 * what the consumer wants: an operand stays a place until its value is needed, and a value or a class prvalue is put in
 * a temporary when its address is needed. */
#ifndef ES_FRONT_LOWER_LOWERING_H
#define ES_FRONT_LOWER_LOWERING_H

#include "front/builder/syntax.h"
#include "front/builder/typed.h"
#include "front/lower/cleanups.h"
#include "front/source/statement_parts.h"

/* ---- Expressions (expressions.c) ---- */

typedef enum es_want { ES_WANT_EFFECTS, ES_WANT_VALUE, ES_WANT_PLACE } es_want;

typedef struct es_goal {
    es_want want;
    es_register into; /* where to build the expression if it is a prvalue of class or array type; else a temporary */
    bool extends;     /* a reference is bound to the result, and extends a temporary's lifetime */
} es_goal;

typedef struct es_lowered {
    es_register value; /* 0 for void */
    bool is_place;     /* `value` is an address; objects and functions are always places */
} es_lowered;

static inline es_lowered es_lowered_value(es_register value)
{
    return (es_lowered){value, false};
}

static inline es_lowered es_lowered_place(es_register address)
{
    return (es_lowered){address, true};
}

es_lowered es_lower_operand(es_builder *b, CXCursor expression, es_goal goal);
void es_lower_effects(es_builder *b, CXCursor expression);
/* A scalar; an array decays. */
es_register es_lower_value(es_builder *b, CXCursor expression);
es_register es_lower_value_as(es_builder *b, CXCursor expression, es_typed type);
es_register es_lower_place(es_builder *b, CXCursor expression, bool extends);
es_register es_lowered_load(es_builder *b, es_lowered operand, es_typed type);
es_register es_lower_convert(es_builder *b, es_register value, es_typed from, es_typed to);

/* Storage for a prvalue object: the goal's, else a temporary that es_object_end gives a destructor. */
typedef struct es_new_object {
    es_typed type;
    es_goal goal;
    es_register address;
    uint32_t local;
} es_new_object;
es_new_object es_object_begin(es_builder *b, es_typed type, es_goal goal);
es_lowered es_object_end(es_builder *b, es_new_object object);

/* Evaluates `operands`, and adds what they give access to. */
void es_lower_inputs(es_builder *b, es_cursors operands, es_inputs *inputs);
/* An UNKNOWN that gets `operands` and gives a `type`. */
es_lowered es_lower_unknown(es_builder *b, const char *what, bool may_throw, es_cursors operands, es_typed type,
                            es_goal goal);
/* The same for the whole of `expression`. */
es_lowered es_lower_unmodelled(es_builder *b, const char *what, CXCursor expression, es_goal goal);
/* The same for code that libclang does not show: it gets every parameter. */
void es_lower_unseen(es_builder *b, const char *what);

/* casts.c */
es_lowered es_lower_unexposed(es_builder *b, CXCursor expression, es_goal goal);
es_lowered es_lower_cast(es_builder *b, CXCursor expression, es_goal goal);
es_lowered es_lower_dynamic_cast(es_builder *b, CXCursor expression, es_goal goal);
es_lowered es_lower_typeid(es_builder *b, CXCursor expression);

/* atomics.c: `name` is the builtin's. */
es_lowered es_lower_atomic(es_builder *b, CXCursor expression, es_name name, es_goal goal);

/* operators.c */
es_lowered es_lower_unary(es_builder *b, CXCursor expression, es_goal goal);
es_lowered es_lower_binary(es_builder *b, CXCursor expression, es_goal goal);
es_lowered es_lower_subscript(es_builder *b, CXCursor expression, es_goal goal);

/* conditions.c */
void es_lower_branch(es_builder *b, CXCursor condition, es_block_id if_true, es_block_id if_false);
es_lowered es_lower_logical(es_builder *b, CXCursor expression);
/* `c ? x : y`, and with four operands `x ?: y`. */
es_lowered es_lower_conditional(es_builder *b, CXCursor expression, es_goal goal);

/* ---- Full expressions (full_expressions.c) ---- */

void es_full_effects(es_builder *b, CXCursor expression);
es_register es_full_value(es_builder *b, CXCursor expression, es_typed type, bool extends);
void es_full_branch(es_builder *b, CXCursor condition, es_block_id if_true, es_block_id if_false);
/* Initialises `object.object` and, with `what`, pushes its destruction. A null cursor default-initialises. */
void es_full_initialise(es_builder *b, es_cleanup object, CXCursor initialiser, const char *what);
/* Whether the expression is being lowered in reverse order for a standard before C++17, which allowed more
 * orders. */
static inline bool es_full_takes_old_order(const es_builder *b)
{
    return b->predates_cxx17 && b->full.is_reversed;
}
/* Brackets the implicit code that has temporaries of its own. */
typedef struct es_full_scope {
    es_full_expression outer;
    es_cleanup *mark;
} es_full_scope;
es_full_scope es_full_begin(es_builder *b);
void es_full_end(es_builder *b, es_full_scope scope);

/* ---- Calls (calls.c, builtins.c) ---- */

es_lowered es_lower_call(es_builder *b, CXCursor call, es_goal goal);
/* A call that is lowered directly; false when `function` is no such builtin. */
bool es_lower_builtin(es_builder *b, CXCursor call, CXCursor function, es_lowered *out);

/* A call being put together. `callee` may be a signature, with `call.target` set. */
typedef struct es_pending_call {
    const es_function *callee;
    CXCursor declaration; /* for the parameters' types and defaults; may be a null cursor */
    CXType type;          /* the function type, when there is no declaration */
    es_call call;
} es_pending_call;
es_pending_call es_call_begin(es_found callee);
void es_call_pass(es_builder *b, es_pending_call *pending, es_register argument);
/* Passes the object at `address` as the next parameter takes it. */
void es_call_pass_object(es_builder *b, es_pending_call *pending, es_typed type, es_register address, bool is_rvalue);
/* Passes the written arguments, then the defaults for any that are missing. */
void es_call_pass_all(es_builder *b, es_pending_call *pending, es_cursors arguments, es_order order);
/* What the callee is declared to return; `otherwise` when libclang cannot say. */
es_typed es_call_result(es_builder *b, const es_pending_call *pending, es_typed otherwise);
/* Emits it. `result` is the declared result type. */
es_lowered es_call_end(es_builder *b, es_pending_call *pending, es_typed result, es_goal goal);
void es_call_end_void(es_builder *b, es_pending_call *pending);

/* ---- Objects (initialisers.c, braces.c, special_members.c) ---- */

/* The scalar, or for a reference the address, that `initialiser` gives a `type`; conversions may be hidden. */
es_register es_lower_scalar(es_builder *b, es_typed type, CXCursor initialiser, bool extends);
void es_lower_initialise(es_builder *b, es_typed type, es_register address, CXCursor initialiser, bool extends);
/* With `zeroes`, value-initialisation. */
void es_lower_default(es_builder *b, es_typed type, es_register address, bool zeroes);
/* Copies, moves or assigns, as `kind` says. */
void es_lower_transfer(es_builder *b, es_typed type, es_register to, es_register from, es_member_kind kind);
void es_lower_destroy(es_builder *b, es_typed type, es_register address);
/* Runs a field's default member initialiser, with `object` as `this`. */
void es_lower_field_default(es_builder *b, es_typed owner, es_register object, CXCursor field, es_register address);

void es_lower_braces(es_builder *b, es_typed type, es_register address, CXCursor list, bool extends);
/* Builds the std::initializer_list `type` at `address`, from an array expression or from bare braces. */
void es_lower_initializer_list(es_builder *b, es_typed type, es_register address, CXCursor elements, bool extends);

/* allocation.c */
es_lowered es_lower_new(es_builder *b, CXCursor expression);
void es_lower_delete(es_builder *b, CXCursor expression);
void es_lower_deallocate(es_builder *b, es_found deallocator, es_typed type, es_register address);

/* ---- Names (variables.c, lambdas.c) ---- */

/* `declaration` now names `storage`, or with `is_indirect` what the address stored there refers to. */
void es_variable_bind(es_builder *b, CXCursor declaration, es_storage storage, bool is_indirect);
es_register es_variable_address(es_builder *b, CXCursor declaration);
/* A variable or a structured binding; other declarations do nothing. */
void es_lower_declaration(es_builder *b, CXCursor declaration);
/* Evaluates the bounds of the variable-length arrays in the type of a declaration or a cast. With `has_operand`, its
 * last child is none of them. */
void es_lower_bounds(es_builder *b, CXCursor written, bool has_operand);
/* Initialises a variable with static storage. What it builds is never destroyed here. */
void es_lower_static_initialiser(es_builder *b, CXCursor declaration, es_typed type, CXCursor initialiser);
es_lowered es_lower_name(es_builder *b, CXCursor reference, es_goal goal);
es_lowered es_lower_member(es_builder *b, CXCursor member, es_goal goal);
es_register es_lower_this(es_builder *b);
/* The address of the field itself, also when it is a reference. */
es_register es_lower_field(es_builder *b, es_register object, CXCursor field);

es_lowered es_lower_closure(es_builder *b, CXCursor lambda, es_goal goal);
/* In the lambda's body: binds what it captures to the fields of `closure`. */
void es_lower_bind_captures(es_builder *b, CXCursor lambda, es_register closure);

/* ---- Statements (statements.c, loops.c, handlers.c) ---- */

void es_lower_statement(es_builder *b, CXCursor statement);
/* The same in a scope of its own. A null cursor does nothing. */
void es_lower_scope(es_builder *b, CXCursor statement);
es_lowered es_lower_statement_expression(es_builder *b, CXCursor expression, es_goal goal);
/* Also one that libclang hides. */
void es_lower_init_statement(es_builder *b, const es_statement_parts *parts);
/* Completes each `goto`, once all labels are known. */
void es_lower_resolve_jumps(es_builder *b);
void es_lower_loop(es_builder *b, CXCursor statement);
void es_lower_do(es_builder *b, CXCursor statement);
void es_lower_range_for(es_builder *b, CXCursor statement);
void es_lower_throw(es_builder *b, CXCursor expression);
void es_lower_coroutine(es_builder *b, CXCursor body);

typedef struct es_try {
    es_cursors children; /* the block, then the handlers */
    es_cleanup *mark;
    es_block_id dispatch;
} es_try;
es_try es_try_begin(es_builder *b, CXCursor statement);
/* Lowers the handlers. With `rethrows`, as in a constructor or destructor, they end in an implied `throw;`. */
void es_try_end(es_builder *b, es_try attempt, bool rethrows);

/* ---- Bases and members (members.c) ---- */

/* A written initialiser of a constructor; `field` is a null cursor for a base. */
typedef struct es_member_initialiser {
    CXCursor field, value;
} es_member_initialiser;

typedef struct es_construction {
    CXCursor owner; /* the class, or its template */
    ES_ARRAY(es_member_initialiser) written;
    es_name built_base; /* a base that an inherited constructor builds with `inherited` */
    es_pending_call *inherited;
} es_construction;
void es_lower_construct_members(es_builder *b, es_construction *construction);
/* Pushes the destruction of each base and member. */
void es_lower_push_members(es_builder *b, CXCursor owner);
void es_lower_transfer_members(es_builder *b, CXCursor owner, es_register from, es_member_kind kind);

#endif
