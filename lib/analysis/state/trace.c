/* Bounded lists of exceptions, assumptions and defects. */
#include "analysis/state/trace.h"

#include "base/limits.h"

#define PUSH_UNSHARED(arena, list, item) \
    do {                                 \
        (list)->room = 0;                \
        ES_RESERVE(arena, list, 1);      \
        ES_PUSH(arena, list, item);      \
    } while (0)

static const es_thrown *find_thrown(const es_thrown_list *list, const es_thrown *thrown)
{
    ES_EACH(known, list)
        if (known->cause == thrown->cause && known->name == thrown->name && known->type == thrown->type)
            return known;
    return NULL;
}

bool es_thrown_add(es_arena *arena, es_thrown_list *list, es_thrown thrown)
{
    if (list->count >= ES_MOST_THROWN)
        thrown.name = thrown.type = NULL;
    const es_thrown *known = find_thrown(list, &thrown);
    if (known && known->is_doubtful && !thrown.is_doubtful) {
        ptrdiff_t index = known - list->items;

        ES_MOVE_ITEMS(arena, list);
        list->items[index] = thrown;
    }
    if (known)
        return false;
    PUSH_UNSHARED(arena, list, thrown);
    return true;
}

void es_thrown_doubt(es_arena *arena, es_thrown_list *list)
{
    ES_MOVE_ITEMS(arena, list);
    ES_EACH(thrown, list)
        thrown->is_doubtful = true;
}

bool es_thrown_equal(const es_thrown_list *a, const es_thrown_list *b)
{
    ES_EACH(thrown, b)
        if (!find_thrown(a, thrown))
            return false;
    return a->count == b->count;
}

static bool has_assumption(const es_assumptions *list, const es_assumption *assumption)
{
    ES_EACH(known, list)
        if (known->kind == assumption->kind && known->subject == assumption->subject)
            return true;
    return false;
}

bool es_assumptions_add(es_arena *arena, es_assumptions *list, es_assumption assumption)
{
    uint32_t alike = 0;

    if (has_assumption(list, &assumption))
        return false;
    ES_EACH(known, list)
        alike += (known->kind == ES_ASSUMPTION_RULE) == (assumption.kind == ES_ASSUMPTION_RULE);
    if (alike >= ES_MOST_ASSUMPTIONS)
        return false;
    PUSH_UNSHARED(arena, list, assumption);
    return true;
}

bool es_assumptions_equal(const es_assumptions *a, const es_assumptions *b)
{
    ES_EACH(assumption, b)
        if (!has_assumption(a, assumption))
            return false;
    return a->count == b->count;
}

const es_trace *es_defect_origin(const es_defect *defect)
{
    const es_trace *step = defect->cause;

    while (step && step->function != defect->holder && step->inner)
        step = step->inner;
    return step;
}

static bool have_one_origin(const es_defect *a, const es_defect *b)
{
    const es_trace *left = es_defect_origin(a);
    const es_trace *right = es_defect_origin(b);

    return left && right ? left->function == right->function && left->site == right->site : left == right;
}

static bool are_alike(const es_defect *a, const es_defect *b)
{
    return a->is_swallowed == b->is_swallowed &&
           (a->thrown.cause == ES_CAUSE_GUESS) == (b->thrown.cause == ES_CAUSE_GUESS);
}

static bool have_one_subject(const es_defect *a, const es_defect *b)
{
    return are_alike(a, b) && a->key == b->key && a->holder == b->holder;
}

static bool is_out_of_memory(const es_defect *defect)
{
    return defect->thrown.cause == ES_CAUSE_ALLOCATION;
}

/* Another way to a known defect takes the place of the first if its exception is an ordinary one. What is broken stays
 * as it was, so that no level depends on the choice. */
static bool improve(es_arena *arena, es_defects *list, uint32_t index, es_defect defect)
{
    const es_defect *known = &list->items[index];

    if (!is_out_of_memory(known) || is_out_of_memory(&defect))
        return false;
    defect.place = known->place;
    defect.value = known->value;
    list->items = es_arena_copy(arena, list->items, list->count * sizeof *list->items);
    list->room = list->count;
    list->items[index] = defect;
    return true;
}

/* A defect counts once for each place that causes it, so that a baseline can tell one leak from two. A function's own
 * are not crowded out by its callees'. */
bool es_defects_add(es_arena *arena, es_defects *list, es_defect defect)
{
    bool is_inherited = defect.thrown.trace->function != defect.holder;
    bool is_new_subject = true;
    uint32_t subjects = 0;
    uint32_t rivals = 0;

    ES_EACH(known, list) {
        if (!are_alike(known, &defect))
            continue;
        if (have_one_subject(known, &defect)) {
            if (have_one_origin(known, &defect))
                return improve(arena, list, (uint32_t)(known - list->items), defect);
            is_new_subject = false;
        }
        const es_defect *first = list->items;
        while (!have_one_subject(first, known))
            first++;
        subjects += first == known;
        rivals += is_inherited || known->holder == defect.holder;
    }
    if (rivals >= ES_MOST_DEFECTS || (is_inherited && is_new_subject && subjects >= ES_MOST_INHERITED_DEFECTS))
        return false;
    PUSH_UNSHARED(arena, list, defect);
    return true;
}

bool es_defects_equal(const es_defects *a, const es_defects *b)
{
    ES_EACH(theirs, b) {
        bool is_shared = false;

        ES_EACH(mine, a)
            is_shared |= have_one_subject(mine, theirs) && have_one_origin(mine, theirs) &&
                         is_out_of_memory(mine) == is_out_of_memory(theirs);
        if (!is_shared)
            return false;
    }
    return a->count == b->count;
}

const es_thrown *es_thrown_best(const es_thrown_list *list)
{
    static const int rank[] = {[ES_CAUSE_THROW] = 0,
                               [ES_CAUSE_LIBRARY] = 1,
                               [ES_CAUSE_ALLOCATION] = 2,
                               [ES_CAUSE_CURRENT] = 3,
                               [ES_CAUSE_GUESS] = 4};
    const es_thrown *best = list->items;

    ES_EACH(thrown, list)
        if (rank[thrown->cause] < rank[best->cause])
            best = thrown;
    return best;
}
