/* Searches of one function's control-flow graph. Each visits a block at most once in each phase. */
#include "analysis/query/hierarchy.h"
#include "checks/upkeep/upkeep.h"

enum { SEES_TO_CACHE = ES_DEED_UPDATES | ES_DEED_REINFERS };

typedef struct search {
    es_arena arena;
    const es_routine *routine;
    bool *is_seen;
} search;

static bool *marks_for(search *s)
{
    return ES_NEW_ARRAY(&s->arena, bool, s->routine->function->blocks.count);
}

static void begin(search *s, const es_routine *routine)
{
    *s = (search){.routine = routine};
    s->is_seen = marks_for(s);
}

static const es_exit *exit_of(const search *s, es_block_id id)
{
    return &s->routine->function->blocks.items[id].exit;
}

/* The blocks that can follow when nothing throws. */
static uint32_t successors(const search *s, es_block_id id, es_block_id next[2])
{
    const es_exit *exit = exit_of(s, id);

    next[0] = exit->next;
    next[1] = exit->other;
    return exit->kind == ES_EXIT_BRANCH ? 2 : exit->kind == ES_EXIT_JUMP;
}

static void mark_after(const search *s, es_block_id id, bool *marks)
{
    es_block_id next[2];

    for (uint32_t i = 0, count = successors(s, id, next); i < count; i++) {
        if (!marks[next[i]]) {
            marks[next[i]] = true;
            mark_after(s, next[i], marks);
        }
    }
}

static const bool *blocks_after(search *s, es_block_id id)
{
    bool *marks = marks_for(s);

    mark_after(s, id, marks);
    return marks;
}

/* The first deed with one of `flags` in a block, after `from` unless that is NULL. */
static es_deed *first_with(const search *s, es_block_id id, const es_deed *from, unsigned flags)
{
    ES_EACH(deed, &s->routine->blocks[id])
        if ((*deed)->flags & flags && (!from || (*deed)->instruction > from->instruction))
            return *deed;
    return NULL;
}

/* ---- Stale caches ---- */

/* A branch around an update is the author's decision that none is needed, if it tests the state in question. So is
 * the end of a loop that updates. */
static bool decides_on_update(search *s, es_block_id id)
{
    const bool *later = blocks_after(s, id);
    bool tests_state = s->routine->tests[id] & (ES_FROM_SIGNIFICANT | ES_FROM_CACHE | ES_FROM_CACHE_TEST);

    ES_EACH(deed, &s->routine->deeds)
        if ((*deed)->flags & SEES_TO_CACHE && later[(*deed)->block] &&
            (tests_state || blocks_after(s, (*deed)->block)[id]))
            return true;
    return false;
}

static bool returns_stale(search *s, es_block_id id, const es_deed *from)
{
    es_block_id next[2];
    uint32_t count = successors(s, id, next);

    if (first_with(s, id, from, SEES_TO_CACHE | ES_DEED_UNDOES) || (count == 2 && decides_on_update(s, id)))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (!s->is_seen[next[i]]) {
            s->is_seen[next[i]] = true;
            if (returns_stale(s, next[i], NULL))
                return true;
        }
    }
    return exit_of(s, id)->kind == ES_EXIT_RETURN;
}

bool es_deed_goes_stale(const es_deed *deed)
{
    search s;
    bool is_stale = true;

    begin(&s, deed->routine);
    /* An update by hand may come first, as when an entry is dropped before its object. A reinference may not. */
    ES_EACH(each, &s.routine->deeds) {
        const es_deed *other = *each;

        if (other->flags & ES_DEED_UPDATES &&
            ((other->block == deed->block && other->instruction < deed->instruction) ||
             blocks_after(&s, other->block)[deed->block]))
            is_stale = false;
    }
    is_stale = is_stale && returns_stale(&s, deed->block, deed);
    es_arena_free(&s.arena);
    return is_stale;
}

/* ---- Sensitive writes ---- */

static void find_reinferences(search *s, es_arena *arena, es_block_id id, const es_deed *from, es_deeds *out)
{
    es_deed *found = first_with(s, id, from, ES_DEED_REINFERS);
    es_block_id next[2];

    if (found) {
        ES_PUSH(arena, out, found);
        return;
    }
    for (uint32_t i = 0, count = successors(s, id, next); i < count; i++) {
        if (!s->is_seen[next[i]]) {
            s->is_seen[next[i]] = true;
            find_reinferences(s, arena, next[i], NULL, out);
        }
    }
}

es_deeds es_deed_reinferences(es_arena *arena, const es_deed *deed)
{
    search s;
    es_deeds found = {0};

    begin(&s, deed->routine);
    find_reinferences(&s, arena, deed->block, deed, &found);
    es_arena_free(&s.arena);
    return found;
}

/* A predictor without a result throws or ends the program; one with a result counts at the branch that tests it. */
static bool predicts(const search *s, es_block_id id, const es_deed *before)
{
    ES_EACH(deed, &s->routine->blocks[id]) {
        const es_instruction *call = (*deed)->instruction;

        if ((*deed)->flags & ES_DEED_PREDICTS && !call->result && !call->call->into &&
            (!before || call < before->instruction))
            return true;
    }
    return !before && s->routine->tests[id] & ES_FROM_PREDICTION;
}

static bool reaches_unpredicted(search *s, es_block_id id, const es_deed *deed)
{
    es_block_id next[2];

    if (id == deed->block)
        return !predicts(s, id, deed);
    if (s->is_seen[id] || predicts(s, id, NULL))
        return false;
    s->is_seen[id] = true;
    for (uint32_t i = 0, count = successors(s, id, next); i < count; i++)
        if (reaches_unpredicted(s, next[i], deed))
            return true;
    return false;
}

bool es_deed_is_predicted(const es_deed *deed)
{
    search s;

    begin(&s, deed->routine);
    /* No normal path leads into a handler, and no prediction is made for it. */
    bool is_predicted = (deed->block == 0 || blocks_after(&s, 0)[deed->block]) && !reaches_unpredicted(&s, 0, deed);
    es_arena_free(&s.arena);
    return is_predicted;
}

typedef struct repair {
    search search;
    bool *is_seen_undone;
    const es_analysis *analysis;
    const es_thrown *thrown;
} repair;

/* A guard or a local lambda puts back a value that it has captured. */
static bool undoes(const es_analysis *analysis, const es_deed *deed)
{
    ES_EACH(callee, &deed->callees) {
        const es_function *function = (*callee)->function;
        const es_type *owner = es_type_of(analysis, function->owner);

        if (deed->flags & ES_DEED_WRITES && (function->kind == ES_FUNCTION_DESTRUCTOR || (owner && owner->is_closure)))
            return true;
    }
    return deed->flags & ES_DEED_UNDOES;
}

static bool repairs(repair *r, es_block_id id, bool is_undone)
{
    if (id == ES_BLOCK_EXIT)
        return false;
    bool *is_seen = is_undone ? r->is_seen_undone : r->search.is_seen;
    if (is_seen[id])
        return true;
    is_seen[id] = true;
    ES_EACH(deed, &r->search.routine->blocks[id]) {
        is_undone |= undoes(r->analysis, *deed);
        if (is_undone && (*deed)->flags & ES_DEED_REINFERS)
            return true;
    }
    const es_exit *exit = exit_of(&r->search, id);
    switch (exit->kind) {
    case ES_EXIT_BRANCH:
        return repairs(r, exit->next, is_undone) && repairs(r, exit->other, is_undone);
    case ES_EXIT_CATCH:
        if (r->thrown && es_handler_takes(r->analysis, exit->type, r->thrown) == ES_NEVER)
            return repairs(r, exit->other, is_undone);
        return repairs(r, exit->next, is_undone);
    case ES_EXIT_JUMP:
    case ES_EXIT_THROW:
    case ES_EXIT_RETHROW:
        return repairs(r, exit->next, is_undone);
    case ES_EXIT_UNREACHABLE:
        return true;
    case ES_EXIT_RETURN:
    case ES_EXIT_RESUME:
        break;
    }
    return false;
}

bool es_deed_is_repaired(const es_analysis *analysis, const es_deed *deed, const es_thrown *thrown)
{
    repair r = {.analysis = analysis, .thrown = thrown};

    begin(&r.search, deed->routine);
    r.is_seen_undone = marks_for(&r.search);
    bool is_repaired = repairs(&r, es_has_unwind(deed->instruction) ? deed->instruction->unwind : ES_BLOCK_EXIT, false);
    es_arena_free(&r.search.arena);
    return is_repaired;
}
