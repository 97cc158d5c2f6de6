/* The small language in which rules/std.yaml and rules/posix.yaml say what a library function does.
 * docs/models.md describes it. */
#ifndef ES_RULES_STEPS_H
#define ES_RULES_STEPS_H

#include "base/error.h"
#include "base/name.h"

typedef enum es_operand_base {
    ES_OPERAND_THIS,
    ES_OPERAND_ARGUMENT,  /* argN, or `last` (index -1) */
    ES_OPERAND_ARGUMENTS, /* argN+ */
    ES_OPERAND_RESULT,
    ES_OPERAND_IT,          /* the model's scratch object */
    ES_OPERAND_SPARE,       /* `n`: its scratch number or pointer */
    ES_OPERAND_WORLD,       /* `world`: files, sockets, processes */
    ES_OPERAND_NUMBER,      /* `index` is the number; `null` is 0 */
    ES_OPERAND_NOTHING,     /* `empty` */
    ES_OPERAND_SOME,        /* `some`: any value that points nowhere */
    ES_OPERAND_NPOS,        /* `npos` */
    ES_OPERAND_ALTERNATIVE, /* `alternative`: the type that std::get<T> and its like ask a variant for */
    ES_OPERAND_WORD,        /* a class name after `throw`, a resource's name after `acquire` */
} es_operand_base;

/* What follows the base of an operand, left to right. */
typedef enum es_selector {
    ES_SELECT_TARGET, /* .target: what a pointer, iterator or view refers to */
    ES_SELECT_RANGE,  /* .range: any element of the sequence that it points into */
    ES_SELECT_ANY,    /* .any: any element of a container */
    ES_SELECT_FIRST,  /* .front */
    ES_SELECT_LAST,   /* .back */
    ES_SELECT_END,    /* .end: one past the last */
    ES_SELECT_HELD,   /* .held: what an optional, variant or function holds */
    ES_SELECT_FIELD0, /* .first of a pair */
    ES_SELECT_FIELD1, /* .second */
    ES_SELECT_TAG,    /* .tag: whether, or which */
    ES_SELECT_STOP,   /* .stop: the end of a container of nodes */
    ES_SELECT_ROOM,   /* .room: a lower bound of the capacity */
} es_selector;

enum { ES_MOST_SELECTORS = 3, ES_MOST_OPERANDS = 5 };

typedef struct es_step_operand {
    es_operand_base base;
    int index;
    es_name word;
    bool is_address; /* a leading & */
    uint8_t selector_count;
    es_selector selectors[ES_MOST_SELECTORS];
} es_step_operand;

/* X(constant, spelling, fewest operands, most operands), in groups: conditions, from IF; ways out, from ALLOCATE;
 * values, from SYNCHRONISE; any elements, from HOOKS; one object, from MAKE; callables, from INVOKE; containers, from
 * SIZE; marks on a destructor, from POINTS. */
#define ES_VERBS(X)                           \
    X(IF, "if", 1, 1)                         \
    X(UNLESS, "unless", 1, 1)                 \
    X(MAYBE, "maybe", 0, 0)                   \
    X(IF_HAS, "if-has", 2, 2)                 \
    X(IF_OWN, "if-own", 1, 1)                 \
    X(IF_STATEFUL, "if-stateful", 1, 1)       \
    X(IF_EQUAL, "if-equal", 2, 2)             \
    X(ELSE, "else", 0, 0)                     \
    X(END, "end", 0, 0)                       \
    X(ALLOCATE, "allocate", 0, 0)             \
    X(THROW, "throw", 0, 1)                   \
    X(FAIL, "fail", 0, 1)                     \
    X(CHECK_INDEX, "check-index", 2, 2)       \
    X(CHECK_POSITION, "check-position", 2, 2) \
    X(STREAM_FAILURE, "stream-failure", 0, 0) \
    X(RETHROW, "rethrow", 0, 0)               \
    X(TERMINATE, "terminate", 0, 0)           \
    X(UNKNOWN, "unknown", 0, 0)               \
    X(SYNCHRONISE, "synchronise", 0, 0)       \
    X(SET, "set", 2, 2)                       \
    X(MIX, "mix", 1, 5)                       \
    X(CHANGE, "change", 1, 4)                 \
    X(TAKE, "take", 1, 4)                     \
    X(SWAP, "swap", 2, 2)                     \
    X(ADD, "add", 3, 3)                       \
    X(SUBTRACT, "subtract", 3, 3)             \
    X(COMPARE, "compare", 3, 3)               \
    X(TEST, "test", 2, 2)                     \
    X(NEGATE, "negate", 2, 2)                 \
    X(OBSERVE, "observe", 2, 2)               \
    X(COUNT, "count", 1, 1)                   \
    X(UNCAUGHT, "uncaught", 1, 1)             \
    X(EMIT, "emit", 1, 1)                     \
    X(ACQUIRE, "acquire", 2, 2)               \
    X(RELEASE, "release", 1, 1)               \
    X(KEEP, "keep", 1, 4)                     \
    X(HOOKS, "hooks", 0, 4)                   \
    X(COMPARISONS, "comparisons", 0, 4)       \
    X(TRANSFERS, "transfers", 0, 4)           \
    X(REHEARSE, "rehearse", 0, 0)             \
    X(COPY, "copy", 2, 2)                     \
    X(MAKE, "make", 1, 2)                     \
    X(ASSIGN, "assign", 2, 2)                 \
    X(DESTROY, "destroy", 1, 1)               \
    X(DELETE, "delete", 2, 2)                 \
    X(INVOKE, "invoke", 1, 2)                 \
    X(BIND, "bind", 2, 2)                     \
    X(LAUNCH, "launch", 1, 2)                 \
    X(SIZE, "size", 2, 2)                     \
    X(CAPACITY, "capacity", 2, 2)             \
    X(AT, "at", 3, 3)                         \
    X(RESERVE, "reserve", 2, 2)               \
    X(GROW, "grow", 2, 2)                     \
    X(REHASH, "rehash", 1, 1)                 \
    X(PUSH, "push", 2, 2)                     \
    X(EXTEND, "extend", 2, 3)                 \
    X(POP, "pop", 1, 1)                       \
    X(PUSH_FRONT, "push-front", 2, 2)         \
    X(POP_FRONT, "pop-front", 1, 1)           \
    X(RESIZE, "resize", 2, 2)                 \
    X(ERASE_AT, "erase-at", 2, 3)             \
    X(INSERT, "insert", 3, 3)                 \
    X(ERASE, "erase", 2, 2)                   \
    X(POINTS, "points", 0, 0)                 \
    X(VIEWS, "views", 0, 0)                   \
    X(OWNS, "owns", 0, 0)                     \
    X(WRAPS, "wraps", 0, 0)

typedef enum es_verb {
#define ES_VERB_CONSTANT(constant, spelling, fewest, most) ES_VERB_##constant,
    ES_VERBS(ES_VERB_CONSTANT)
#undef ES_VERB_CONSTANT
} es_verb;

typedef struct es_step {
    es_verb verb;
    uint8_t operand_count;
    es_step_operand operands[ES_MOST_OPERANDS];
    uint32_t skip_to; /* of a condition: the step after its `else` or `end`; of `else`: the step after `end` */
} es_step;

typedef struct es_steps {
    ES_ARRAY(es_step) steps;
} es_steps;

/* Reads steps separated by semicolons; the text may be empty. They live in `arena`. */
bool es_steps_parse(es_arena *arena, const char *text, const es_steps **out, es_error *err);

#endif
