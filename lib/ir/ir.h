/* The facts of a translation unit: types, globals, and functions lowered to control-flow graphs.
 *
 * Facts refer to each other by key. A key is equal in two units exactly when both mean the same entity, so the keys
 * of internal-linkage entities (static, in an unnamed namespace, or instantiated with such a type) carry their unit's
 * file. Keys hold no absolute path of the checkout. Every key that a unit mentions has an entry in that unit.
 *
 * A `name` is qualified, without template arguments, parameters, inline or unnamed namespaces: `std::vector::vector`,
 * `shop::Cart::items_`, `std::operator<<`. Rules match names. Every es_name is interned; an absent one is NULL.
 *
 * A `fingerprint` is a digest of all that an entry says, save where in its file it stands. It is set, and never to 0,
 * when the entry is read from its stored form; linking makes it unique in the program. */
#ifndef ES_IR_IR_H
#define ES_IR_IR_H

#include "base/name.h"

#include <stdbool.h>
#include <stdint.h>

/* It is in each key that carries its unit's file. */
#define ES_UNIT_LOCAL_MARK '`'

/* ---- Types ---- */

typedef enum es_type_kind {
    ES_TYPE_VOID,
    ES_TYPE_BOOL,
    ES_TYPE_INTEGER, /* characters too */
    ES_TYPE_ENUM,
    ES_TYPE_FLOAT,   /* also complex and vector types: arithmetic that has no exact inverse */
    ES_TYPE_POINTER, /* nullptr_t too */
    ES_TYPE_REFERENCE,
    ES_TYPE_RVALUE_REFERENCE,
    ES_TYPE_MEMBER_POINTER,
    ES_TYPE_ARRAY,
    ES_TYPE_CLASS,
    ES_TYPE_FUNCTION,
    ES_TYPE_DEPENDENT, /* in a template's pattern; handled like a class */
} es_type_kind;

typedef struct es_field {
    es_name key;  /* differs between instantiations; the members of an anonymous struct or union nest in its field */
    es_name name; /* `Shelf::books`; a closure's fields are named after what they capture */
    es_name type;
    uint16_t width; /* of a bit-field; else 0 */
    bool is_mutable;
    bool is_const;
} es_field;

typedef struct es_base {
    es_name type;
    bool is_public;
    bool is_virtual;
} es_base;

/* A canonical type without top-level const or volatile. */
typedef struct es_type {
    es_name key;
    es_name name; /* `std::vector`, `unsigned long`; for pointers, references and arrays, their shape */
    es_type_kind kind;
    uint16_t bits; /* of an integer or enum */
    bool is_signed;
    es_name target; /* of a pointer, reference or array */
    bool target_is_const;
    bool target_is_volatile; /* of a pointer only */

    bool is_complete; /* linking prefers a complete entry */
    bool is_union;
    bool is_closure;
    bool is_polymorphic;
    bool is_final;
    bool is_modelled;   /* the built-in model has its destructor, so `fields` is empty */
    es_name file;       /* where a class is defined, spelled like es_location.file */
    es_name destructor; /* a function's key; NULL when trivial */
    es_names arguments; /* a class's template arguments that are types, packs flattened, defaults included */
    ES_ARRAY(es_base) bases;
    ES_ARRAY(es_field) fields;
    uint64_t fingerprint;
} es_type;

static inline bool es_is_reference(const es_type *type)
{
    return type && (type->kind == ES_TYPE_REFERENCE || type->kind == ES_TYPE_RVALUE_REFERENCE);
}

/* A variable with static or thread storage. */
typedef struct es_global {
    es_name key;
    es_name name; /* a local static is named under its function: `tickets::issued` */
    es_name type;
    bool is_const;
    es_name function; /* set when it is const and initialised with this function's address */
    uint64_t fingerprint;
} es_global;

/* ---- Instructions ----
 *
 * Registers hold scalars: numbers, addresses, functions. They count from 1 (0 is "none"), each is set by one
 * instruction, and that instruction dominates its uses; values from different branches meet in a local.
 * Objects of class, array and dependent type are always in memory and are handled by address. A reference is stored
 * as an address. A base subobject has the address of its derived object, so casts among pointers emit nothing. */

typedef uint32_t es_register;
typedef uint32_t es_block_id;

/* As an unwind target: the exception leaves the function, with nothing left to destroy. */
#define ES_BLOCK_EXIT UINT32_MAX

typedef struct es_location {
    es_name file; /* relative to the project's root when inside it, else absolute */
    uint32_t line;
    uint32_t column;
} es_location;

typedef ES_ARRAY(es_location) es_locations;

/* One macro invocation around an instruction. */
typedef struct es_macro_use {
    es_name name;
    bool in_argument; /* the instruction was written in the invocation's arguments, not in the macro's body */
} es_macro_use;

typedef struct es_site {
    es_location at; /* the start of the expression; in a macro, of the outermost invocation */
    es_name text;   /* the expression as written, on one line, at most 100 bytes; a phrase for what is implicit */
    uint32_t open_expression; /* not 0, and equal, for the sites of an expression whose order of evaluation is open */
    bool is_reversed;         /* such an expression is lowered twice, and this is the copy that runs right to left */
    ES_ARRAY(es_macro_use) macros; /* outermost first */
} es_site;

typedef enum es_operator {
    ES_ADD,
    ES_SUBTRACT,
    ES_MULTIPLY,
    ES_DIVIDE,
    ES_REMAINDER,
    ES_AND,
    ES_OR,
    ES_XOR,
    ES_SHIFT_LEFT,
    ES_SHIFT_RIGHT,
    ES_EQUAL,
    ES_NOT_EQUAL,
    ES_LESS,
    ES_LESS_EQUAL,
    ES_GREATER,
    ES_GREATER_EQUAL,
} es_operator;

typedef enum es_op {
    /* Values. Each sets `result`. */
    ES_OP_CONSTANT,  /* `constant`: an integer, bool, enumerator or null pointer */
    ES_OP_OPAQUE,    /* some value with no effect behind it (a float, a member pointer, a literal's address, a free
                        choice of branch); as an address it may point wherever `inputs` do, and nowhere else */
    ES_OP_PARAMETER, /* what the caller passed as parameters[`index`] */
    ES_OP_RESULT,    /* the address where a function that returns a class builds it */
    ES_OP_CAUGHT,    /* the exception that the innermost handler took: its address, or as `type` says a scalar itself */
    ES_OP_LOCAL,     /* the address of locals[`index`] */
    ES_OP_GLOBAL,    /* the address of the global `key` */
    ES_OP_FUNCTION,  /* the address of the function `key`, or of that member function */
    ES_OP_FIELD,     /* the address of `field.key` in the object at `field.object` */
    ES_OP_DECAY,     /* the address of the first element of the array at `operand` */
    ES_OP_OFFSET,    /* the pointer `binary.left` moved by `binary.right` elements */
    ES_OP_BINARY,    /* `type` is that of the operands; `-x` is `0 - x`, `!x` is `x == 0`, `~x` is `x ^ -1` */
    ES_OP_CONVERT,   /* `convert.operand`, of type `convert.from`, as `type`; not emitted between pointer types */
    ES_OP_LOAD,      /* the scalar of `type` at `memory.address` */

    /* Memory. */
    ES_OP_DECLARE,  /* locals[`index`] begins its life, holding nothing; precedes every use of it, parameters' too */
    ES_OP_STORE,    /* puts the scalar `memory.value`, of `type`, at `memory.address` */
    ES_OP_COPY,     /* a trivial copy or move of the class or array `type`, from `memory.value` to `memory.address` */
    ES_OP_ZERO,     /* zero-initialises the class or array `type` at `memory.address` */
    ES_OP_ALLOCATE, /* the global operator new or new[] gives `result` room for `type`; may unwind */
    ES_OP_FREE,     /* the global operator delete or delete[] on `operand`, also when an initialiser has thrown */
    ES_OP_PLACED,   /* a placement new has finished building a `type` at `operand` */

    /* Calls and exceptions. */
    ES_OP_CALL,      /* may unwind */
    ES_OP_MAY_THROW, /* may unwind with an exception of `type`: dynamic_cast<T &>, typeid(*p) */
    ES_OP_UNKNOWN,   /* a construct without a model, or a dependent call: an unknown callee that gets its `inputs`;
                        may unwind */
    ES_OP_END_CATCH, /* the innermost handler is left, by any way, an exception included */
} es_op;

typedef ES_ARRAY(es_register) es_registers;

/* Arguments go one to one with the callee's parameters, defaults filled in and variadic ones after them. A scalar is
 * passed by value and a reference by address. For a class passed by value the caller builds a temporary, passes its
 * address and destroys it. Constructors and destructors are called like methods; a trivial one is no call. */
typedef struct es_call {
    es_name callee;       /* a function's key; NULL for an indirect call */
    es_register target;   /* of an indirect call: the function or member pointer */
    es_name signature;    /* of an indirect call: the key of a bodiless function that has the pointer's parameters,
                             result and noexcept; its name is the callee expression as written */
    es_name receiver;     /* set for virtual dispatch: the static class of arguments[0], before conversions to a base */
    es_name object_class; /* the same class, for a call of a modelled method of a polymorphic class */
    es_register into;     /* where a class result is built */
    es_registers arguments;
    es_names variadic_types; /* of the arguments past the parameters */
    /* Empty, or the text of each short string literal that a C function or a modelled constructor is passed. */
    es_names short_literals;
    bool is_explicit_destructor; /* written as `p->~T()` */
} es_call;

/* A value that an unknown construct has access to. */
typedef struct es_input {
    es_register value;
    bool is_writable; /* false for a const object or a pointer to const */
} es_input;

typedef struct es_construct {
    es_name what;
    bool may_throw;
    ES_ARRAY(es_input) inputs;
} es_construct;

typedef struct es_instruction {
    es_op op : 8;
    uint32_t site : 24; /* index into the function's sites */
    es_register result;
    es_name type; /* of the result, or as the op says */
    union {
        int64_t constant;
        uint32_t index;
        es_name key;
        es_register operand;
        es_registers inputs;
        struct {
            es_register object;
            es_name key;
        } field;
        struct {
            es_operator op;
            es_register left, right;
        } binary;
        struct {
            es_register operand;
            es_name from;
        } convert;
        struct {
            es_register address, value;
            bool is_volatile;
        } memory;
        /* CALL, ALLOCATE, MAY_THROW and UNKNOWN */
        struct {
            es_block_id unwind; /* a block that ends, maybe via others, in RESUME or CATCH; else ES_BLOCK_EXIT */
            union {
                struct {
                    bool is_nothrow;
                    bool is_array;
                    es_register count; /* of an array's elements; may be 0 */
                } allocate;
                es_construct *unknown;
                es_call *call;
            };
        };
    };
} es_instruction;

static inline bool es_has_unwind(const es_instruction *instruction)
{
    return instruction->op == ES_OP_CALL || instruction->op == ES_OP_ALLOCATE || instruction->op == ES_OP_MAY_THROW ||
           instruction->op == ES_OP_UNKNOWN;
}

/* Whether an exception can leave the instruction, for its `unwind`. */
static inline bool es_may_unwind(const es_instruction *instruction)
{
    return instruction->op == ES_OP_CALL || instruction->op == ES_OP_MAY_THROW ||
           (instruction->op == ES_OP_ALLOCATE && !instruction->allocate.is_nothrow) ||
           (instruction->op == ES_OP_UNKNOWN && instruction->unknown->may_throw);
}

/* Whether it only computes its result. */
static inline bool es_is_value(const es_instruction *instruction)
{
    switch (instruction->op) {
    case ES_OP_CONSTANT:
    case ES_OP_OPAQUE:
    case ES_OP_PARAMETER:
    case ES_OP_RESULT:
    case ES_OP_CAUGHT:
    case ES_OP_LOCAL:
    case ES_OP_GLOBAL:
    case ES_OP_FUNCTION:
    case ES_OP_FIELD:
    case ES_OP_DECAY:
    case ES_OP_OFFSET:
    case ES_OP_BINARY:
    case ES_OP_CONVERT:
    case ES_OP_LOAD:
        return true;
    case ES_OP_DECLARE:
    case ES_OP_STORE:
    case ES_OP_COPY:
    case ES_OP_ZERO:
    case ES_OP_ALLOCATE:
    case ES_OP_PLACED:
    case ES_OP_FREE:
    case ES_OP_CALL:
    case ES_OP_MAY_THROW:
    case ES_OP_UNKNOWN:
    case ES_OP_END_CATCH:
        break;
    }
    return false;
}

typedef enum es_exit_kind {
    ES_EXIT_JUMP,   /* to `next` */
    ES_EXIT_BRANCH, /* to `next` when `value` is not zero, else to `other`; a switch is a chain of these */
    ES_EXIT_RETURN, /* with `value`, if the result is a scalar or a reference */
    ES_EXIT_THROW,  /* an exception of `type`, already built at `value` (a scalar: `value` itself); unwinds to `next` */
    ES_EXIT_RETHROW,     /* `throw;`, also the implied one of a constructor's handler; unwinds to `next` */
    ES_EXIT_RESUME,      /* the exception in flight leaves the function */
    ES_EXIT_CATCH,       /* when a handler for `type` (NULL: `...`; references stripped) takes the exception in flight,
                            it begins at `next`; otherwise unwinding goes on at `other` */
    ES_EXIT_UNREACHABLE, /* after a noreturn call, or off the end of a function that has a result */
} es_exit_kind;

typedef struct es_exit {
    es_exit_kind kind;
    uint32_t site;
    es_register value;
    es_name type;
    es_block_id next;  /* when unwinding, may be ES_BLOCK_EXIT */
    es_block_id other; /* likewise */
} es_exit;

/* Destructors run as ordinary calls, on the normal path and in the blocks that unwinding passes through. There a
 * second exception terminates, so their `unwind` is not followed. A noexcept function is lowered like any other. */
typedef struct es_block {
    ES_ARRAY(es_instruction) instructions;
    es_exit exit;
} es_block;

typedef struct es_local {
    es_name name; /* NULL for a temporary */
    es_name type;
    bool is_static; /* a local static during its initialisation: what it holds outlives the call, unobserved */
} es_local;

/* ---- Functions ---- */

typedef enum es_function_kind {
    ES_FUNCTION_FREE,   /* static members too */
    ES_FUNCTION_METHOD, /* conversions and a closure's operator() too */
    ES_FUNCTION_CONSTRUCTOR,
    ES_FUNCTION_DESTRUCTOR,
} es_function_kind;

typedef enum es_special {
    ES_SPECIAL_NONE,
    ES_SPECIAL_DEFAULT, /* the constructor */
    ES_SPECIAL_COPY,    /* the constructor or the assignment */
    ES_SPECIAL_MOVE,
} es_special;

/* Archetypes are built-in types that stand for any template argument. They come in these flavours, which differ in what
 * can throw: see docs/templates.md. */
typedef enum es_flavour {
    ES_FLAVOUR_NONE,
    ES_FLAVOUR_THROWING,
    ES_FLAVOUR_MOVE_ONLY,
    ES_FLAVOUR_NOTHROW_MOVE_CONSTRUCTION,
    ES_FLAVOUR_NOTHROW_MOVE,
    ES_FLAVOUR_TRIVIAL,
    ES_FLAVOUR_NOTHROW,
    ES_FLAVOUR_COUNT,
} es_flavour;

/* The namespace of its archetypes. */
static inline const char *es_flavour_name(es_flavour flavour)
{
    static const char *const names[] = {"",        "throwing", "move_only", "nothrow_move_construction", "nothrow_move",
                                        "trivial", "nothrow"};

    return names[flavour];
}

/* Two texts that exist only in a parse: the archetypes, and the calls that instantiate templates with them. libclang
 * precompiles the includes of a main file only if something on the disk has its name. */
#define ES_ARCHETYPES_FILE "/esaudit/archetypes.hpp"
#define ES_DRIVERS_FILE "/dev/null"

static inline bool es_is_built_in_file(es_name file)
{
    return file && (strcmp(file, ES_ARCHETYPES_FILE) == 0 || strcmp(file, ES_DRIVERS_FILE) == 0);
}

typedef struct es_parameter {
    es_name name;
    es_name type;
} es_parameter;

/* A function as it is written in the source; each gets one row of the results. A template's pattern and its
 * instantiations have equal definitions. */
typedef struct es_definition {
    es_name id; /* `shop::Cart::add(const Item &) const`: types as the source spells them, whatever the white space;
                   unique within its file, and free of line numbers */
    es_name name;
    es_location at;      /* of the function's name */
    uint32_t first_line; /* of the whole definition, template header included */
    uint32_t end_line;
    uint32_t first_column, end_column; /* of its first and last byte */
    uint64_t hash;                     /* XXH3 over the definition's tokens as written */
    uint64_t body_hash;  /* the same from the body (or `:`, or `try`) on: it follows a function through a rename */
    es_name comment;     /* the doc comments of its first declaration and its definition that may promise a level */
    bool is_initialiser; /* of a variable outside any function */
    bool in_main_file;   /* the unit's own source file, not one that it includes */
} es_definition;

typedef struct es_function {
    es_name key;
    es_name name;
    /* The parameters' canonical types without `this`, template arguments or top-level const, as models match them:
     * `(const std::basic_string &, unsigned long, char *, std::vector &&, ...)`. A closure type is `lambda`, a function
     * type `function`; ` const` follows for a const method, then ` &&` for one that needs an rvalue. */
    es_name shape;
    es_function_kind kind;
    es_special special;
    es_location at;
    es_name owner;                     /* the class of a member */
    es_name result;                    /* the type; void for constructors and destructors */
    ES_ARRAY(es_parameter) parameters; /* unless the kind is FREE, `this` comes first, as a pointer */
    es_names arguments;                /* the function's own template arguments that are types */
    es_names overrides; /* keys of the virtual methods that it overrides directly, each with an entry of its own */

    bool is_noexcept;
    bool is_noreturn;
    bool is_extern_c; /* compiler builtins too */
    bool is_virtual;
    bool is_pure;
    bool is_variadic;
    bool is_hidden;     /* a private or protected member */
    bool is_implicit;   /* its body is the compiler's: implicit, defaulted or inherited */
    bool is_delegating; /* a constructor that begins by calling another; its unwind blocks then run the destructor */
    bool is_pattern;    /* a template, or something inside one, with nothing substituted */
    bool is_instantiation;
    bool is_modelled; /* the built-in model has it, so it has `callbacks` and no body */
    bool has_errors;  /* a compiler error lies inside it, so its body may lack parts */

    es_flavour flavour; /* of the archetypes that it was instantiated with, or is a member of */

    /* Of an instantiation that has a definition. */
    es_name instance; /* its name with its template arguments: `shop::Box<int>::put` */
    es_name elements; /* with archetypes: the parameters that stand for elements, as in "Key or T"; may be NULL */
    es_name gap;      /* with archetypes: arguments that they may not stand for here, in words; mostly NULL */

    uint32_t register_count; /* the body's highest register plus one */

    /* Of a modelled function: what its instantiated body, at any depth inside the library, calls or takes the address
     * of on the user's behalf. That is every function from outside the library, every non-trivial implicit or
     * defaulted member, and the modelled functions of the classes among its own and its class's template arguments
     * (at any depth), save those that are noexcept and neither construct nor assign. No destructors. */
    es_names callbacks;

    es_definition *definition; /* NULL for lambdas, implicit members, declarations and system headers */

    /* The body; no blocks when there is none. Block 0 is the entry. A constructor's includes its bases and members,
     * which its unwind blocks destroy; a destructor's ends by destroying them. */
    ES_ARRAY(es_block) blocks;
    ES_ARRAY(es_local) locals;
    ES_ARRAY(es_site) sites;
    uint64_t fingerprint;
} es_function;

/* An operation of an archetype. */
static inline bool es_is_archetype(const es_function *function)
{
    return es_is_built_in_file(function->at.file);
}

/* ---- Units ---- */

typedef struct es_diagnostic {
    es_location at;
    es_name message;
} es_diagnostic;

typedef struct es_unit {
    es_name file;
    ES_ARRAY(es_type) types;
    ES_ARRAY(es_global) globals;
    ES_ARRAY(es_function) functions;
    es_names inputs;                /* every file that the parse read, spelled like es_location.file */
    ES_ARRAY(es_diagnostic) errors; /* the compiler's */
    /* The opening braces of the bodies that other code can only call: neither constexpr nor local, and with a result
     * that is not deduced. */
    es_locations closed_bodies;
} es_unit;

#endif
