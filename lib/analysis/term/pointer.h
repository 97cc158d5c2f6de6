/* Places, the pointers to them, and sets of pointers. */
#ifndef ES_ANALYSIS_TERM_POINTER_H
#define ES_ANALYSIS_TERM_POINTER_H

#include "analysis/term/term.h"
#include "base/limits.h"

/* A place as its root and the steps down from it. */
typedef struct es_path {
    const es_term *root;
    const es_term *steps[ES_LONGEST_PLACE];
    uint32_t length;
} es_path;

typedef struct es_targets {
    const es_term *items[ES_MOST_TARGETS];
    uint32_t count;
    bool is_weak; /* an access touches only one of the places, and which one is unknown */
} es_targets;

const es_term *es_pointee(const es_term *pointer);
const es_term *es_part(const es_term *place, const es_term *step);
const es_term *es_address(const es_term *place);
const es_term *es_deref(const es_term *pointer);
const es_term *es_offset(const es_term *pointer, const es_term *elements);
const es_term *es_initial(const es_term *place);
const es_term *es_to_pointer(const es_term *number);
const es_term *es_old_fresh(int64_t id);

/* The ghost place that records whether the block or handle that `pointer` refers to has been released. */
const es_term *es_life_of(const es_term *pointer);

/* A ghost place of the whole block that `pointer` points into. */
const es_term *es_block_slot(const es_term *pointer, const es_term *slot);

void es_path_of(const es_term *place, es_path *out);

static inline const es_term *es_root(const es_term *place)
{
    while (place->kind == ES_PART)
        place = place->a;
    return place;
}

static inline bool es_is_within(const es_term *place, const es_term *outer)
{
    while (place != outer && place->kind == ES_PART)
        place = place->a;
    return place == outer;
}

static inline bool es_is_observable(const es_term *place)
{
    return !(place->flags & (ES_HIDDEN | ES_OWN));
}

static inline bool es_is_index(const es_term *step)
{
    return step->kind != ES_SLOT;
}

/* Whether a step of a place is a ghost slot, which takes no storage. */
static inline bool es_is_ghost(const es_term *step)
{
    return !es_is_index(step) && step->slot->is_meta;
}

/* The places that `place` may be, each with a root that the state can hold. */
void es_targets_of(const es_term *place, es_targets *out);

/* Forgets all of a value but the pointers in it. The result is a POINTS_TO or ANY. */
const es_term *es_points_to(const es_term *value);
const es_term *es_points_to_either(const es_term *left, const es_term *right);

/* A POINTS_TO of pointers to whatever `value` can reach; an ADDRESS in it is not followed. */
const es_term *es_reach(const es_term *value);

/* Like es_reach, but starting from the arguments themselves. What globals reach becomes the unknown pointer. */
const es_term *es_reach_coarsely(const es_term *value);

/* A place for a model's own use, which no code can name. */
const es_term *es_scratch(int64_t id);

/* Files, sockets and whatever else lies outside the process. */
const es_term *es_world(void);

/* What the memory resources that are known only by the library's interface record in themselves. It is hidden, as the
 * heap's own state is, from all code that does not know a resource's class. */
const es_term *es_resource_records(void);

#endif
