/* The small language in which rules/std.yaml and rules/posix.yaml say what a library function does.
 * docs/models.md describes it. */
#ifndef ES_RULES_STEPS_H
#define ES_RULES_STEPS_H

#include "base/error.h"
#include "base/limits.h"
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

typedef struct es_step_operand {
    es_operand_base base;
    int index;
    es_name word;
    bool is_address; /* a leading & */
    uint8_t selector_count;
    es_selector selectors[ES_MOST_SELECTORS];
} es_step_operand;

/* X(constant, spelling, es_verb_group, fewest operands, most operands) */
#define ES_VERBS(X)                                 \
    X(IF, "if", CONDITION, 1, 1)                    \
    X(UNLESS, "unless", CONDITION, 1, 1)            \
    X(MAYBE, "maybe", CONDITION, 0, 0)              \
    X(RARELY, "rarely", CONDITION, 0, 0)            \
    X(IF_HAS, "if-has", CONDITION, 2, 2)            \
    X(IF_NULL, "if-null", CONDITION, 1, 1)          \
    X(IF_BITS, "if-bits", CONDITION, 2, 2)          \
    X(IF_STARTS, "if-starts", CONDITION, 2, 2)      \
    X(IF_OWN, "if-own", CONDITION, 1, 1)            \
    X(IF_STATEFUL, "if-stateful", CONDITION, 1, 1)  \
    X(IF_EXTENDED, "if-extended", CONDITION, 1, 1)  \
    X(IF_EQUAL, "if-equal", CONDITION, 2, 2)        \
    X(ELSE, "else", CONTROL, 0, 0)                  \
    X(END, "end", CONTROL, 0, 0)                    \
    X(ALLOCATE, "allocate", EXIT, 0, 1)             \
    X(THROW, "throw", EXIT, 0, 1)                   \
    X(FAIL, "fail", EXIT, 0, 1)                     \
    X(CHECK_INDEX, "check-index", EXIT, 2, 2)       \
    X(CHECK_POSITION, "check-position", EXIT, 2, 2) \
    X(STREAM_FAILURE, "stream-failure", EXIT, 0, 0) \
    X(TERMINATE, "terminate", EXIT, 0, 0)           \
    X(UNKNOWN, "unknown", EXIT, 0, 0)               \
    X(SYNCHRONISE, "synchronise", VALUE, 0, 0)      \
    X(SET, "set", VALUE, 2, 2)                      \
    X(MIX, "mix", VALUE, 1, 5)                      \
    X(CHANGE, "change", VALUE, 1, 4)                \
    X(TAKE, "take", VALUE, 1, 4)                    \
    X(COUNT_INTO, "count-into", VALUE, 1, 1)        \
    X(SWAP, "swap", VALUE, 2, 2)                    \
    X(ADD, "add", VALUE, 3, 3)                      \
    X(SUBTRACT, "subtract", VALUE, 3, 3)            \
    X(COMPARE, "compare", VALUE, 3, 3)              \
    X(TEST, "test", VALUE, 2, 2)                    \
    X(NEGATE, "negate", VALUE, 2, 2)                \
    X(OBSERVE, "observe", VALUE, 2, 2)              \
    X(COUNT, "count", VALUE, 1, 1)                  \
    X(UNCAUGHT, "uncaught", VALUE, 1, 1)            \
    X(EMIT, "emit", VALUE, 1, 1)                    \
    X(ACQUIRE, "acquire", VALUE, 2, 2)              \
    X(START, "start", VALUE, 1, 1)                  \
    X(RELEASE, "release", VALUE, 1, 1)              \
    X(FOLLOW, "follow", VALUE, 1, 1)                \
    X(KEEP, "keep", VALUE, 1, 4)                    \
    X(SHARE, "share", VALUE, 1, 1)                  \
    X(MAP_FILE, "map-file", VALUE, 1, 1)            \
    X(HOOKS, "hooks", ELEMENT, 0, 4)                \
    X(COMPARISONS, "comparisons", ELEMENT, 0, 4)    \
    X(TRANSFERS, "transfers", ELEMENT, 0, 4)        \
    X(REHEARSE, "rehearse", ELEMENT, 0, 0)          \
    X(COPY, "copy", ELEMENT, 2, 2)                  \
    X(PLACE, "place", ELEMENT, 3, 3)                \
    X(CARRY, "carry", ELEMENT, 3, 3)                \
    X(ABANDON, "abandon", OBJECT, 1, 1)             \
    X(MAKE, "make", OBJECT, 1, 2)                   \
    X(ASSIGN, "assign", OBJECT, 2, 2)               \
    X(DESTROY, "destroy", OBJECT, 1, 1)             \
    X(DELETE, "delete", OBJECT, 2, 2)               \
    X(INVOKE, "invoke", CALLABLE, 1, 2)             \
    X(BIND, "bind", CALLABLE, 2, 2)                 \
    X(LAUNCH, "launch", CALLABLE, 1, 2)             \
    X(DEFER, "defer", CALLABLE, 1, 1)               \
    X(OVERRIDE, "override", CALLABLE, 2, 3)         \
    X(BEGIN, "begin", POSITION, 2, 2)               \
    X(ADVANCE, "advance", POSITION, 1, 1)           \
    X(LOCATE, "locate", POSITION, 4, 4)             \
    X(SIZE, "size", CONTAINER_QUERY, 2, 2)          \
    X(CAPACITY, "capacity", CONTAINER_QUERY, 2, 2)  \
    X(AT, "at", CONTAINER_QUERY, 3, 3)              \
    X(RESERVE, "reserve", CONTAINER, 2, 2)          \
    X(GROW, "grow", CONTAINER, 2, 2)                \
    X(RELOCATE, "relocate", CONTAINER, 2, 2)        \
    X(REHASH, "rehash", CONTAINER, 1, 1)            \
    X(PUSH, "push", CONTAINER, 2, 2)                \
    X(EXTEND, "extend", CONTAINER, 2, 3)            \
    X(POP, "pop", CONTAINER, 1, 1)                  \
    X(PUSH_FRONT, "push-front", CONTAINER, 2, 2)    \
    X(POP_FRONT, "pop-front", CONTAINER, 1, 1)      \
    X(RESIZE, "resize", CONTAINER, 2, 2)            \
    X(ERASE_AT, "erase-at", CONTAINER, 2, 3)        \
    X(INSERT, "insert", CONTAINER, 3, 3)            \
    X(ERASE, "erase", CONTAINER, 2, 2)              \
    X(POINTS, "points", MARK, 0, 0)                 \
    X(VIEWS, "views", MARK, 0, 0)                   \
    X(OWNS, "owns", MARK, 0, 0)                     \
    X(WRAPS, "wraps", MARK, 0, 0)

typedef enum es_verb {
#define ES_VERB_CONSTANT(constant, spelling, group, fewest, most) ES_VERB_##constant,
    ES_VERBS(ES_VERB_CONSTANT)
#undef ES_VERB_CONSTANT
} es_verb;

/* Which part of the analysis runs a step. */
typedef enum es_verb_group {
    ES_GROUP_CONDITION,
    ES_GROUP_CONTROL,
    ES_GROUP_EXIT,
    ES_GROUP_VALUE,
    ES_GROUP_ELEMENT,
    ES_GROUP_OBJECT,
    ES_GROUP_CALLABLE,
    ES_GROUP_POSITION,
    ES_GROUP_CONTAINER_QUERY,
    ES_GROUP_CONTAINER,
    ES_GROUP_MARK, /* describes the class, and does nothing */
} es_verb_group;

es_verb_group es_verb_group_of(es_verb verb);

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
