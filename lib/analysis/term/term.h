/* Symbolic places and values, in terms of what held when the function was entered.
 *
 * Terms are interned like names: equal terms are the same pointer, and live as long as the process. Constructors
 * simplify, so a mutation followed by its inverse is the term that it started from; that is how rollback is seen.
 * A term is *exact* when it stands for one value (or place) on a path. Only exact terms prove anything by being equal.
 */
#ifndef ES_ANALYSIS_TERM_TERM_H
#define ES_ANALYSIS_TERM_TERM_H

#include "ir/ir.h"

typedef enum es_term_kind {
    /* Places. What a pointer refers to is element 0 of its POINTEE, so that pointer arithmetic is indexing. */
    ES_LOCAL,   /* n */
    ES_GLOBAL,  /* name */
    ES_FRESH,   /* n: made during the call; op: stands for those of many loop iterations */
    ES_POINTEE, /* of a */
    ES_PART,    /* of a; b is a SLOT or an index */
    ES_SLOT,    /* ref: an es_slot */

    /* Scalars. */
    ES_UNDEFINED,
    ES_CONSTANT,        /* n; 0 is also null, a zeroed object and an empty container */
    ES_ADDRESS,         /* of a */
    ES_CODE,            /* name: a function's key */
    ES_TYPE_TAG,        /* name: a type's key */
    ES_ARGUMENT,        /* n; op: an es_ownership */
    ES_INITIAL,         /* what a held on entry */
    ES_SYMBOL,          /* n: one unknown value, whose pointers are in the set a */
    ES_MAYBE_CLOBBERED, /* a, unless an alias, unseen code or wrap-around has changed it; n tells reads apart */
    ES_ITERATIONS,      /* how often loop n has repeated */
    ES_UNCAUGHT,        /* std::uncaught_exceptions() on entry */
    ES_CURRENT,         /* the exception that the caller is handling */
    ES_END,             /* the index of end() in a container of nodes */
    ES_SUM,             /* n * a + b */
    ES_OPERATION,       /* a op b */
    ES_COMPARISON,      /* op, an es_relation, holds of a */

    /* Inexact values, of which only the pointers inside are known. */
    ES_ANY,             /* holds no pointer */
    ES_POINTS_TO,       /* a points-to set: its first member a, and the others b (ANY ends it) */
    ES_REACH,           /* a pointer to anything reachable from a */
    ES_UNKNOWN_POINTER, /* a pointer to some observable state */

    /* Objects and containers. */
    ES_STORE,    /* a, whose part b is c */
    ES_PUSHED,   /* a, then c; op: at the front */
    ES_APPENDED, /* a, then b elements, each among c */
    ES_POPPED,   /* a less one element; op: at the front */
    ES_INSERTED, /* a and c, under the key b that a lacks */
    ES_ERASED,   /* a without the key b that it has */
    ES_SIZE,     /* of a */
    ES_HAS,      /* whether a has the key b */
} es_term_kind;

enum es_term_flag {
    /* Passed up from the parts. */
    ES_INEXACT = 1 << 0,
    ES_HAS_LOCAL = 1 << 1,
    ES_HAS_FRESH = 1 << 2,
    ES_HAS_SYMBOL = 1 << 3,
    ES_HAS_ITERATIONS = 1 << 4,
    ES_HAS_MAYBE_CLOBBERED = 1 << 5,
    ES_HAS_ENTRY = 1 << 6, /* an ARGUMENT, INITIAL or UNCAUGHT */
    ES_INHERITED = (1 << 7) - 1,

    /* Of a place; of a pointer, HIDDEN and OWN describe its target. */
    ES_HIDDEN = 1 << 7, /* outlives the call, but is not observable */
    ES_OWN = 1 << 8,    /* the function's own storage */
    ES_PLAIN = 1 << 9,  /* holds no pointer */
    ES_BOOLEAN = 1 << 10,
    ES_NONNEGATIVE = 1 << 11,
    ES_NONNULL = 1 << 12,
    ES_TO_PLAIN = 1 << 13, /* a pointer to numbers or text */
};

typedef enum es_ownership {
    ES_BORROWED,
    ES_BY_VALUE,   /* a class parameter */
    ES_SOLE_OWNER, /* one that is the only owner of what it points to */
    ES_UNBORN,     /* a constructor's object, or the result */
} es_ownership;

enum { ES_RESULT_ARGUMENT = -1 };

typedef struct es_term es_term;
struct es_term {
    uint8_t kind;
    uint8_t op;
    uint8_t hops; /* pointers followed from an argument or a global */
    uint16_t flags;
    uint16_t size;  /* as a tree; saturates */
    uint32_t stamp; /* with `memo`, scratch for one traversal */
    int64_t n;
    union {
        es_name name;
        const struct es_slot *slot;
    };
    const es_term *a, *b, *c;
    uint64_t hash; /* of the structure, never of an address, so it may order terms */
    const es_term *memo;
    const es_term *initial, *address; /* of a place; made on first use */
    es_term *chain;
};

/* A field, or a ghost field in which the analysis tracks a property of an object. */
typedef struct es_slot {
    es_name name;
    es_name type;
    const es_type *owner;            /* the class of a field */
    const es_type *overlaid;         /* the union that it is a member of */
    const struct es_pair_rule *pair; /* the rule whose count it is */
    int32_t width;                   /* of a bit-field, negative if it is signed; else 0 */
    bool is_meta;                    /* takes no storage, so overlaps nothing */
    bool is_phrase;                  /* its name describes it, as in "what lock holds" */
    bool is_object;                  /* has parts */
    bool inherits;                   /* is as PLAIN as its object */
    uint32_t membership_count;
    const struct es_membership *memberships;
    uint64_t fingerprint; /* unique among slots, and the same in every run */
} es_slot;

/* A field's part in a declared invariant. */
typedef struct es_membership {
    uint32_t invariant;
    uint32_t field;
} es_membership;

typedef enum es_builtin_slot {
    ES_SLOT_CONTENT, /* all that a modelled class holds */
    ES_SLOT_HELD,    /* in the content: the value of an optional, variant or function */
    ES_SLOT_TAG,     /* in the content: which value that is */
    ES_SLOT_FIRST,   /* std::pair's fields, the same for every instantiation */
    ES_SLOT_SECOND,
    ES_SLOT_ROOM,   /* a lower bound of a container's capacity */
    ES_SLOT_TYPE,   /* an object's dynamic type */
    ES_SLOT_LIFE,   /* an es_life, of a block or a handle */
    ES_SLOT_ALIVE,  /* an es_life, of an object destroyed or built in place */
    ES_SLOT_SHARED, /* of a new block that its last owner destroys: the class of its object */
    ES_SLOT_MAPPED, /* of a new block: 1 if writing to it changes a file */
    ES_SLOT_BUILT,  /* of a block: the objects built in it by placement new, less those destroyed by hand */
    ES_SLOT_COUNT,
} es_builtin_slot;

typedef enum es_life { ES_LIFE_HELD = 1, ES_LIFE_ENDED } es_life;

/* Interns `shape`, of which kind, op, flags (those not inherited), n, name or slot, a, b and c count. */
const es_term *es_term_make(es_term shape);

/* A number for one traversal's stamps. */
uint32_t es_term_new_stamp(void);
static inline bool es_term_visit(const es_term *term, uint32_t stamp)
{
    bool first = term->stamp != stamp;

    ((es_term *)term)->stamp = stamp;
    return first;
}

static inline bool es_is_exact(const es_term *term)
{
    return !(term->flags & ES_INEXACT);
}

static inline bool es_is_constant(const es_term *term, int64_t n)
{
    return term->kind == ES_CONSTANT && term->n == n;
}

const es_term *es_undefined(void);
const es_term *es_any(void);
const es_term *es_unknown_pointer(void);
const es_term *es_constant(int64_t n);
const es_term *es_leaf(es_term_kind kind, int64_t n);
const es_term *es_named(es_term_kind kind, es_name name, unsigned flags);
const es_term *es_symbol_of(int64_t id, const es_term *among, unsigned flags);
const es_term *es_maybe_clobbered(int64_t id, const es_term *value);
const es_term *es_builtin(es_builtin_slot which);

/* A small cache for pure functions of two terms. es_memo_get returns NULL on a miss; es_memo_put returns `result`. */
typedef enum es_memo {
    ES_MEMO_POINTS_TO,
    ES_MEMO_JOIN,
    ES_MEMO_UNCLOBBERED,
    ES_MEMO_PROJECT,
    ES_MEMO_DIFFERENCE,
    ES_MEMO_PART,
    ES_MEMO_POINTEE,
    ES_MEMO_REACH,
    ES_MEMO_COUNT
} es_memo;
const es_term *es_memo_get(es_memo function, const es_term *left, const es_term *right);
const es_term *es_memo_put(es_memo function, const es_term *left, const es_term *right, const es_term *result);

/* Whether `part` occurs in `term`. */
bool es_term_contains(const es_term *term, const es_term *part);

/* Ids tell symbols and fresh objects apart. The high bits are the rank of the block that made them, which shows whether
 * they were made inside a given loop. */
enum { ES_RANK_SHIFT = 42 };

static inline uint64_t es_stir(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0xff51afd7ed558ccdU;
    return hash ^ (hash >> 31);
}

static inline int64_t es_id_within(int64_t id, uint64_t salt)
{
    const uint64_t low = ((uint64_t)1 << ES_RANK_SHIFT) - 1;

    return (int64_t)(((uint64_t)id & ~low) | (es_stir(es_stir(1, (uint64_t)id), salt) & low) | 1);
}

#endif
