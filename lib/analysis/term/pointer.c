/* Builds places and pointers in normal form, and computes points-to sets. */
#include "analysis/term/pointer.h"

#include "analysis/term/linear.h"
#include "analysis/term/rewrite.h"
#include "base/limits.h"

/* ---- Places ---- */

void es_path_of(const es_term *place, es_path *out)
{
    out->length = place->kind == ES_PART ? place->op : 0;
    for (uint32_t i = out->length; i > 0; i--, place = place->a)
        out->steps[i - 1] = place->b;
    out->root = place;
}

const es_term *es_old_fresh(int64_t id)
{
    return es_term_make((es_term){.kind = ES_FRESH, .op = 1, .n = id, .flags = ES_HAS_FRESH | ES_OWN | ES_INEXACT});
}

static const es_term *make_pointee(const es_term *pointer)
{
    unsigned flags = ES_HIDDEN;

    pointer = es_unclobbered(pointer);
    if (pointer->kind == ES_SYMBOL || pointer->kind == ES_POINTS_TO) {
        for (const es_term *rest = es_points_to(pointer); rest->kind == ES_POINTS_TO; rest = rest->b)
            flags &= rest->a->kind == ES_ADDRESS ? rest->a->a->flags : rest->a->flags;
    } else {
        flags = (pointer->flags & (ES_HIDDEN | ES_OWN)) | (pointer->flags & ES_TO_PLAIN ? ES_PLAIN : 0);
    }
    return es_term_make((es_term){.kind = ES_POINTEE, .a = pointer, .flags = (uint16_t)flags});
}

const es_term *es_pointee(const es_term *pointer)
{
    const es_term *known = es_memo_get(ES_MEMO_POINTEE, pointer, pointer);

    return known ? known : es_memo_put(ES_MEMO_POINTEE, pointer, pointer, make_pointee(pointer));
}

static bool is_vague(const es_term *root)
{
    return root->kind == ES_POINTEE && (root->a->kind == ES_REACH || root->a->kind == ES_UNKNOWN_POINTER);
}

/* A PART's op is the length of its path. */
static const es_term *make_part(const es_term *place, const es_term *step)
{
    unsigned length = place->kind == ES_PART ? place->op + 1U : 1U;
    unsigned flags = place->flags & (ES_HIDDEN | ES_OWN | ES_PLAIN);

    /* A root that summarises many objects has no separate fields or elements. */
    if (is_vague(es_root(place)) && !(length == 1 && es_is_ghost(step))) {
        if (length > 1)
            return place;
        step = es_any();
    }
    if (length > ES_LONGEST_PLACE)
        return place;
    if (length == ES_LONGEST_PLACE)
        step = es_any();
    if (es_is_index(step)) {
        bool is_simple = es_is_exact(step) && step->size <= ES_LARGEST_POINTER && step->hops < ES_MOST_POINTER_HOPS - 1;

        step = is_simple && (es_is_exact(place) || es_is_constant(step, 0)) ? es_unclobbered(step) : es_any();
    } else {
        if (!step->slot->inherits)
            flags &= ~(unsigned)ES_PLAIN;
        flags |= step->flags & (ES_HIDDEN | ES_PLAIN | ES_BOOLEAN | ES_NONNEGATIVE | ES_TO_PLAIN);
    }
    return es_term_make(
        (es_term){.kind = ES_PART, .op = (uint8_t)length, .a = place, .b = step, .flags = (uint16_t)flags});
}

const es_term *es_part(const es_term *place, const es_term *step)
{
    const es_term *known = es_memo_get(ES_MEMO_PART, place, step);

    return known ? known : es_memo_put(ES_MEMO_PART, place, step, make_part(place, step));
}

static bool is_points_to_root(const es_term *root)
{
    return root->kind == ES_POINTEE && (root->a->kind == ES_POINTS_TO || root->a->kind == ES_ANY);
}

static const es_term *points_to_over_targets(const es_term *place, const es_term *(*make)(const es_term *))
{
    const es_term *all = es_any();
    es_targets targets;

    es_targets_of(place, &targets);
    for (uint32_t i = 0; i < targets.count; i++)
        all = es_points_to_either(all, make(targets.items[i]));
    return all;
}

static const es_term *make_address(const es_term *place)
{
    if (place->kind == ES_PART && place->a->kind == ES_POINTEE && es_is_constant(place->b, 0))
        return place->a->a;
    const es_term *root = es_root(place);
    if (is_points_to_root(root))
        return points_to_over_targets(place, es_address);
    bool may_be_null = root->kind == ES_POINTEE && (place == root || (place->a == root && es_is_index(place->b)));
    return es_term_make((es_term){.kind = ES_ADDRESS, .a = place, .flags = may_be_null ? 0 : ES_NONNULL});
}

const es_term *es_address(const es_term *place)
{
    return place->address ? place->address : (((es_term *)place)->address = make_address(place));
}

const es_term *es_deref(const es_term *pointer)
{
    pointer = es_unclobbered(pointer);
    return pointer->kind == ES_ADDRESS ? pointer->a : es_part(es_pointee(pointer), es_constant(0));
}

static const es_term *moved(const es_term *place, const es_term *elements)
{
    if (es_is_constant(elements, 0))
        return place;
    if (place->kind == ES_PART && es_is_index(place->b))
        return es_part(place->a, es_add(place->b, es_unclobbered(elements)));
    return es_part(place, es_any());
}

const es_term *es_offset(const es_term *pointer, const es_term *elements)
{
    if (es_is_constant(elements, 0))
        return pointer;
    const es_term *address = es_address(moved(es_deref(pointer), elements));
    const es_term *maybe_clobbered = pointer->kind == ES_MAYBE_CLOBBERED ? pointer : elements;
    return maybe_clobbered->kind == ES_MAYBE_CLOBBERED && maybe_clobbered->n
               ? es_maybe_clobbered(maybe_clobbered->n, address)
               : address;
}

const es_term *es_life_of(const es_term *pointer)
{
    const es_term *place = es_deref(pointer);
    const es_term *root = es_root(place);
    bool is_block = root->kind == ES_FRESH || (place->kind == ES_PART && place->a == root && root->kind == ES_POINTEE);

    return es_part(is_block ? root : place, es_builtin(ES_SLOT_LIFE));
}

const es_term *es_block_slot(const es_term *pointer, const es_term *slot)
{
    if (slot == es_builtin(ES_SLOT_LIFE))
        return es_life_of(pointer);
    const es_term *root = es_root(es_deref(pointer));
    const es_term *among = root->kind == ES_POINTEE && (root->a->kind == ES_SYMBOL || root->a->kind == ES_POINTS_TO)
                               ? es_points_to(root->a)
                               : es_any();

    /* Which element it is does not matter. */
    return among->kind == ES_POINTS_TO && among->b->kind == ES_ANY ? es_block_slot(among->a, slot)
                                                                   : es_part(root, slot);
}

static bool is_owned_by_argument(const es_term *place)
{
    if (place->kind != ES_PART || place->op != 2 || place->b != es_builtin(ES_SLOT_CONTENT))
        return false;
    const es_term *root = es_root(place);
    return root->kind == ES_POINTEE && root->a->kind == ES_ARGUMENT && root->a->op == ES_SOLE_OWNER;
}

/* Whether `root` is an object under construction. It is uninitialised on entry, so it holds no pointers. */
static bool is_unborn(const es_term *root)
{
    return root->kind == ES_POINTEE && root->a->kind == ES_ARGUMENT && root->a->op == ES_UNBORN;
}

static const es_term *make_initial(const es_term *place)
{
    const es_term *root = es_root(place);

    if (root->kind == ES_LOCAL || root->kind == ES_FRESH)
        return es_undefined();
    if (is_points_to_root(root))
        return points_to_over_targets(place, es_initial);
    unsigned flags = ES_HAS_ENTRY | (place->flags & (ES_HIDDEN | ES_PLAIN | ES_BOOLEAN | ES_NONNEGATIVE | ES_TO_PLAIN));
    if (is_owned_by_argument(place))
        flags |= ES_OWN;
    if (is_unborn(root))
        flags |= ES_PLAIN;
    return es_term_make((es_term){.kind = ES_INITIAL, .a = place, .flags = (uint16_t)flags});
}

const es_term *es_initial(const es_term *place)
{
    return place->initial ? place->initial : (((es_term *)place)->initial = make_initial(place));
}

const es_term *es_to_pointer(const es_term *number)
{
    const es_term *steady = es_unclobbered(number);

    if (steady->kind == ES_CONSTANT)
        return number;
    if (steady->kind == ES_ADDRESS || (steady->kind == ES_OPERATION && steady->op == ES_TO_POINTER) ||
        ((steady->kind == ES_ARGUMENT || steady->kind == ES_INITIAL) && !(steady->flags & ES_PLAIN)))
        return number;
    if (steady->flags & (ES_HAS_LOCAL | ES_HAS_FRESH) && es_points_to(steady) != es_any())
        return es_points_to(steady);
    if (!es_is_exact(steady))
        return es_points_to_either(steady, es_unknown_pointer());
    return es_term_make((es_term){.kind = ES_OPERATION, .op = ES_TO_POINTER, .a = number, .b = es_constant(0)});
}

/* ---- Targets ---- */

static bool is_root_pointer(const es_term *pointer)
{
    switch (pointer->kind) {
    case ES_INITIAL:
        return !is_unborn(es_root(pointer->a));
    case ES_ARGUMENT:
    case ES_REACH:
    case ES_UNKNOWN_POINTER:
        return true;
    case ES_OPERATION:
        return pointer->op == ES_TO_POINTER;
    case ES_SYMBOL:
        for (const es_term *rest = pointer->a; rest->kind == ES_POINTS_TO; rest = rest->b)
            if (rest->a->flags & (ES_OWN | ES_HAS_LOCAL | ES_HAS_FRESH) ||
                (rest->a->kind == ES_ADDRESS && rest->a->a->flags & (ES_OWN | ES_HIDDEN)))
                return false;
        return pointer->a->kind == ES_POINTS_TO;
    default:
        return false;
    }
}

static void add_target(const es_term *member, const es_path *path, es_targets *out)
{
    const es_term *first = path->length ? path->steps[0] : es_any();
    const es_term *place = es_is_index(first) ? moved(es_deref(member), first) : es_block_slot(member, first);
    es_targets inner;

    for (uint32_t i = 1; i < path->length; i++)
        place = es_part(place, path->steps[i]);
    es_targets_of(place, &inner);
    for (uint32_t i = 0; i < inner.count; i++) {
        if (out->count == ES_MOST_TARGETS)
            out->items[out->count - 1] = es_deref(es_unknown_pointer());
        else
            out->items[out->count++] = inner.items[i];
    }
}

void es_targets_of(const es_term *place, es_targets *out)
{
    const es_term *root = es_root(place);
    es_path path;

    out->count = 0;
    out->is_weak = !es_is_exact(place);
    if (root->kind != ES_POINTEE || is_root_pointer(root->a)) {
        out->items[out->count++] = place;
        return;
    }
    out->is_weak = true;
    es_path_of(place, &path);
    /* Small numbers are null, handles that stand for "none", and tags. */
    if (root->a->kind == ES_CONSTANT && root->a->n > 0xff)
        add_target(es_unknown_pointer(), &path, out);
    for (const es_term *rest = es_points_to(root->a); rest->kind == ES_POINTS_TO; rest = rest->b)
        if (rest->a->kind != ES_CODE)
            add_target(rest->a, &path, out);
}

/* ---- Sets of pointers ---- */

typedef struct members {
    const es_term *items[ES_POINTS_TO_ROOM];
    uint32_t count;
} members;

/* The array that a pointer points into, if it is known as an element. */
static const es_term *array_of(const es_term *member)
{
    if (member->kind != ES_ADDRESS)
        return NULL;
    return member->a->kind == ES_PART && es_is_index(member->a->b) ? member->a->a : NULL;
}

static void add_member(members *set, const es_term *member)
{
    for (uint32_t i = 0; i < set->count; i++) {
        if (set->items[i] == member)
            return;
        if (array_of(member) && array_of(member) == array_of(set->items[i])) {
            set->items[i] = es_address(es_part(array_of(member), es_any()));
            return;
        }
    }
    if (set->count == ES_POINTS_TO_ROOM)
        set->items[set->count - 1] = es_unknown_pointer();
    else
        set->items[set->count++] = member;
}

static const es_term *any_element(const es_term *place)
{
    if (place->kind != ES_PART)
        return place;
    return es_part(any_element(place->a), es_is_index(place->b) && !es_is_constant(place->b, 0) ? es_any() : place->b);
}

static void add_reach_of(members *set, const es_term *base)
{
    if (base->kind == ES_INITIAL)
        base = es_initial(any_element(base->a));
    add_member(set, es_term_make((es_term){
                        .kind = ES_REACH, .a = base, .flags = (uint16_t)(ES_INEXACT | (base->flags & ES_HIDDEN))}));
}

/* Adds a REACH that covers all that `member` reaches. It starts at the first pointer on the access path or, if
 * `coarse`, at the argument or global itself. */
static void add_reach(members *set, const es_term *member, bool coarse)
{
    if (member->kind == ES_SYMBOL) {
        for (const es_term *rest = member->a; rest->kind == ES_POINTS_TO; rest = rest->b)
            add_reach(set, rest->a, coarse);
    } else if (member->kind == ES_REACH) {
        add_reach(set, member->a, coarse);
    } else if (member->kind == ES_ARGUMENT) {
        if (member->op == ES_UNBORN)
            add_member(set, es_address(es_part(es_deref(member), es_any())));
        else
            add_reach_of(set, member);
    } else if (member->kind == ES_INITIAL || member->kind == ES_ADDRESS) {
        const es_term *root = es_root(member->a);
        bool is_first = root->kind != ES_POINTEE || root->a->kind == ES_ARGUMENT;

        if (root->kind == ES_LOCAL || root->kind == ES_FRESH)
            add_member(set, coarse ? es_address(es_part(root, es_any())) : member);
        else if (is_first && (!coarse || (member->flags | member->a->flags) & ES_HIDDEN))
            member->kind == ES_ADDRESS ? add_member(set, member) : add_reach_of(set, member);
        else if (root->kind == ES_GLOBAL)
            add_member(set, es_unknown_pointer());
        else
            add_reach(set, root->a, coarse);
    } else {
        add_member(set, member->kind == ES_CODE ? member : es_unknown_pointer());
    }
}

static bool is_too_deep(const es_term *member)
{
    const es_term *root = member->kind == ES_INITIAL || member->kind == ES_ADDRESS ? es_root(member->a) : NULL;

    return member->hops >= (es_is_exact(member) ? ES_MOST_POINTER_HOPS : ES_MOST_POINTER_HOPS - 1) ||
           member->size > ES_LARGEST_POINTER ||
           (root && root->kind == ES_POINTEE && member->kind == ES_INITIAL &&
            (root->a->kind == ES_REACH || root->a->kind == ES_UNKNOWN_POINTER));
}

static const es_term *forget_iterations(es_rewriter *self, const es_term *term)
{
    (void)self;
    return term->kind == ES_ITERATIONS || term->kind == ES_SUM ? es_any() : NULL;
}

/* Removes iteration counts from a member. Otherwise each iteration would add an element to the set. */
static const es_term *without_iterations(const es_term *member)
{
    const es_term *general =
        es_rewrite(&(es_rewriter){.replace = forget_iterations, .mask = ES_HAS_ITERATIONS}, member);

    return general->kind == member->kind ? general : member;
}

static void collect(members *set, const es_term *value, uint32_t stamp)
{
    if (!value || !es_term_visit(value, stamp))
        return;
    switch (value->kind) {
    case ES_ARGUMENT:
    case ES_INITIAL:
    case ES_ADDRESS:
        if (value->flags & ES_PLAIN)
            return;
        is_too_deep(value) ? add_reach(set, value, false) : add_member(set, without_iterations(value));
        return;
    case ES_CODE:
    case ES_REACH:
    case ES_UNKNOWN_POINTER:
        add_member(set, value);
        return;
    case ES_OPERATION:
        if (value->op == ES_TO_POINTER) {
            add_member(set, is_too_deep(value) ? es_unknown_pointer() : value);
            return;
        }
        break;
    case ES_STORE:
    case ES_APPENDED:
    case ES_INSERTED:
    case ES_ERASED:
        collect(set, value->a, stamp);
        collect(set, value->c, stamp);
        return;
    case ES_COMPARISON:
    case ES_SIZE:
    case ES_HAS:
        return;
    default:
        break;
    }
    collect(set, value->a, stamp);
    collect(set, value->b, stamp);
    collect(set, value->c, stamp);
}

static bool has_member(const members *set, const es_term *member)
{
    for (uint32_t i = 0; i < set->count; i++)
        if (set->items[i] == member)
            return true;
    return false;
}

/* Whether a REACH in the set already stands for `member`. Without this, a set would never stop changing. */
static bool is_covered(const members *set, const es_term *member)
{
    for (int coarse = 0; coarse < 2; coarse++) {
        members wide = {.count = 0};

        add_reach(&wide, member, coarse);
        if (wide.count == 1 && wide.items[0] != member && has_member(set, wide.items[0]) &&
            (wide.items[0]->kind == ES_REACH || member->kind == ES_ADDRESS || member->kind == ES_REACH))
            return true;
    }
    return false;
}

static int by_hash(const void *left, const void *right)
{
    uint64_t a = (*(const es_term *const *)left)->hash;
    uint64_t b = (*(const es_term *const *)right)->hash;

    return (a > b) - (a < b);
}

static const es_term *finish(members *set)
{
    const es_term *all = es_any();
    bool has_wide = false;

    for (int coarse = 0; coarse < 2 && set->count > ES_MOST_POINTS_TO_MEMBERS; coarse++) {
        members wide = {.count = 0};

        for (uint32_t i = 0; i < set->count; i++)
            add_reach(&wide, set->items[i], coarse);
        *set = wide;
    }
    qsort((void *)set->items, set->count, sizeof(const es_term *), by_hash);
    for (uint32_t i = 0; i < set->count; i++)
        has_wide |= !es_is_exact(set->items[i]);
    for (uint32_t i = 0; i < set->count; i++)
        if (!has_wide || set->count == 1 || !is_covered(set, set->items[i]))
            all = es_term_make((es_term){.kind = ES_POINTS_TO, .a = set->items[i], .b = all});
    return all;
}

const es_term *es_points_to_either(const es_term *left, const es_term *right)
{
    if ((left->kind == ES_POINTS_TO || left->kind == ES_ANY) &&
        (right == left || right->kind == ES_ANY || right->kind == ES_CONSTANT))
        return left;
    const es_term *known = es_memo_get(ES_MEMO_POINTS_TO, left, right);
    if (known)
        return known;
    members set;
    uint32_t stamp = es_term_new_stamp();
    set.count = 0;
    collect(&set, left, stamp);
    collect(&set, right, stamp);
    return es_memo_put(ES_MEMO_POINTS_TO, left, right, finish(&set));
}

const es_term *es_points_to(const es_term *value)
{
    return value->kind == ES_SYMBOL ? value->a : es_points_to_either(value, value);
}

static const es_term *reach(const es_term *value, bool coarse)
{
    members set = {.count = 0};

    for (const es_term *rest = es_points_to(value); rest->kind == ES_POINTS_TO; rest = rest->b)
        add_reach(&set, rest->a, coarse);
    return finish(&set);
}

const es_term *es_reach(const es_term *value)
{
    const es_term *known = es_memo_get(ES_MEMO_REACH, value, value);

    return known ? known : es_memo_put(ES_MEMO_REACH, value, value, reach(value, false));
}

const es_term *es_reach_coarsely(const es_term *value)
{
    return reach(value, true);
}

const es_term *es_scratch(int64_t id)
{
    return es_leaf(ES_LOCAL, -id);
}

const es_term *es_world(void)
{
    static const es_term *world;

    return world ? world : (world = es_named(ES_GLOBAL, es_intern("$world"), ES_PLAIN));
}

const es_term *es_resource_records(void)
{
    static const es_term *records;

    return records ? records : (records = es_named(ES_GLOBAL, es_intern("$resources"), ES_PLAIN | ES_HIDDEN));
}
