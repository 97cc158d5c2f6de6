/* Questions about the paths that lead to and from an action, within its function. */
#include "checks/conventions/coherence/coherence.h"

enum { REFRESHES_CACHE = ES_ACTION_UPDATES | ES_ACTION_REINFERS };

/* A search along the paths on which nothing throws. */
typedef struct search {
    const es_action *action;
    const es_routine *routine;
    es_cfg cfg;
    es_actions found;
} search;

static search search_for(es_arena *arena, const es_action *action)
{
    return (search){.action = action,
                    .routine = action->routine,
                    .cfg = es_cfg_of(arena, action->routine->function, ES_EDGES_NORMAL)};
}

static const es_block *block_at(const es_routine *routine, es_block_id id)
{
    return &routine->function->blocks.items[id];
}

static uint32_t index_of(const es_action *action)
{
    return (uint32_t)(action->instruction - block_at(action->routine, action->block)->instructions.items);
}

static bool leads_to(const search *s, es_block_id from, es_block_id to)
{
    return es_cfg_reach(&s->cfg, from, NULL)[to];
}

/* The first action with one of `flags` in a block, from the instruction `first` on. */
static es_action *first_with(const search *s, es_block_id id, uint32_t first, unsigned flags)
{
    ES_EACH(action, &s->routine->blocks[id])
        if ((*action)->flags & flags && index_of(*action) >= first)
            return *action;
    return NULL;
}

/* ---- Stale caches ---- */

/* Whether a branch skips an update on purpose: it tests the watched state, or it ends a loop that updates. */
static bool decides_on_update(const search *s, es_block_id id)
{
    const bool *later = es_cfg_reach(&s->cfg, id, NULL);
    bool tests_state = s->routine->tests[id] & (ES_FROM_SIGNIFICANT | ES_FROM_CACHE | ES_FROM_CACHE_TEST);

    ES_EACH(action, &s->routine->actions)
        if ((*action)->flags & REFRESHES_CACHE && later[(*action)->block] &&
            (tests_state || leads_to(s, (*action)->block, id)))
            return true;
    return false;
}

static es_visit find_stale_return(void *context, es_block_id id, uint32_t first)
{
    const search *s = context;
    es_exit_kind exit = block_at(s->routine, id)->exit.kind;

    if (first_with(s, id, first, REFRESHES_CACHE | ES_ACTION_UNDOES) ||
        (exit == ES_EXIT_BRANCH && decides_on_update(s, id)))
        return ES_VISIT_PRUNE;
    return exit == ES_EXIT_RETURN ? ES_VISIT_FOUND : ES_VISIT_CONTINUE;
}

bool es_action_goes_stale(const es_action *action)
{
    es_arena scratch = {0};
    search s = search_for(&scratch, action);
    bool is_stale = true;

    /* An update may precede the write, as when an entry is erased before its object. A reinference may not. */
    ES_EACH(each, &s.routine->actions) {
        const es_action *other = *each;

        if (other->flags & ES_ACTION_UPDATES &&
            ((other->block == action->block && other->instruction < action->instruction) ||
             leads_to(&s, other->block, action->block)))
            is_stale = false;
    }
    is_stale = is_stale && es_cfg_search(&s.cfg, action->block, index_of(action) + 1, find_stale_return, &s);
    es_arena_free(&scratch);
    return is_stale;
}

/* ---- Sensitive writes ---- */

static es_visit find_reinference(void *context, es_block_id id, uint32_t first)
{
    search *s = context;
    es_action *found = first_with(s, id, first, ES_ACTION_REINFERS);

    if (found)
        ES_PUSH(s->cfg.arena, &s->found, found);
    return found ? ES_VISIT_PRUNE : ES_VISIT_CONTINUE;
}

es_actions es_action_reinferences(es_arena *arena, const es_action *action)
{
    search s = search_for(arena, action);

    es_cfg_search(&s.cfg, action->block, index_of(action) + 1, find_reinference, &s);
    return s.found;
}

/* A predictor without a result throws or ends the program; one with a result counts at the branch that tests it. */
static bool predicts(const search *s, es_block_id id, const es_action *before)
{
    ES_EACH(action, &s->routine->blocks[id]) {
        const es_instruction *call = (*action)->instruction;

        if ((*action)->flags & ES_ACTION_PREDICTS && !call->result && !call->call->into &&
            (!before || call < before->instruction))
            return true;
    }
    return !before && s->routine->tests[id] & ES_FROM_PREDICTION;
}

static es_visit find_unpredicted(void *context, es_block_id id, uint32_t first)
{
    const search *s = context;

    (void)first;
    if (id == s->action->block)
        return predicts(s, id, s->action) ? ES_VISIT_PRUNE : ES_VISIT_FOUND;
    return predicts(s, id, NULL) ? ES_VISIT_PRUNE : ES_VISIT_CONTINUE;
}

bool es_action_is_predicted(const es_action *action)
{
    es_arena scratch = {0};
    search s = search_for(&scratch, action);
    /* No normal path reaches a handler, so a write in one is never predicted. */
    bool is_predicted = s.cfg.rank[action->block] != ES_UNRANKED && !es_cfg_search(&s.cfg, 0, 0, find_unpredicted, &s);

    es_arena_free(&scratch);
    return is_predicted;
}

/* A search along the paths of one exception. A block is entered once before the undo, and once after it. */
typedef struct repair {
    const es_routine *routine;
    bool *is_seen, *is_seen_undone;
    const es_analysis *analysis;
    const es_thrown *thrown;
} repair;

/* A write by a guard or a lambda is taken to put back a value that it has captured. */
static bool undoes(const es_analysis *analysis, const es_action *action)
{
    ES_EACH(callee, &action->callees) {
        const es_function *function = (*callee)->function;
        const es_type *owner = es_inspect_type(analysis, function->owner);

        if (action->flags & ES_ACTION_WRITES &&
            (function->kind == ES_FUNCTION_DESTRUCTOR || (owner && owner->is_closure)))
            return true;
    }
    return action->flags & ES_ACTION_UNDOES;
}

static bool repairs(repair *r, es_block_id id, bool is_undone)
{
    if (id == ES_BLOCK_EXIT)
        return false;
    bool *is_seen = is_undone ? r->is_seen_undone : r->is_seen;
    if (is_seen[id])
        return true;
    is_seen[id] = true;
    ES_EACH(action, &r->routine->blocks[id]) {
        is_undone |= undoes(r->analysis, *action);
        if (is_undone && (*action)->flags & ES_ACTION_REINFERS)
            return true;
    }
    const es_exit *exit = &block_at(r->routine, id)->exit;
    switch (exit->kind) {
    case ES_EXIT_BRANCH:
        return repairs(r, exit->next, is_undone) && repairs(r, exit->other, is_undone);
    case ES_EXIT_CATCH:
        if (r->thrown && !es_inspect_may_catch(r->analysis, exit->type, r->thrown))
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

bool es_action_is_repaired(const es_analysis *analysis, const es_action *action, const es_thrown *thrown)
{
    es_arena scratch = {0};
    uint32_t count = action->routine->function->blocks.count;
    repair r = {action->routine, ES_NEW_ARRAY(&scratch, bool, count), ES_NEW_ARRAY(&scratch, bool, count), analysis,
                thrown};
    bool is_repaired = es_may_unwind(action->instruction) && repairs(&r, action->instruction->unwind, false);

    es_arena_free(&scratch);
    return is_repaired;
}
