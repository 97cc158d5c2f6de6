#include "analysis/state/partition.h"

static uint64_t list_digest(const es_thrown_list *list)
{
    uint64_t digest = 0;

    ES_EACH(thrown, list)
        digest += es_stir(es_stir(thrown->cause + 1U, (uintptr_t)thrown->name), (uintptr_t)thrown->type);
    return digest;
}

static uint64_t es_thrown_digest(const es_state *state)
{
    uint64_t digest = list_digest(&state->thrown);

    for (const es_handler *handler = state->handler; handler; handler = handler->outer)
        digest = es_stir(digest, list_digest(&handler->thrown));
    return digest;
}

uint64_t es_state_digest(const es_state *state)
{
    uint64_t digest = es_stir(state->partition_key.values, state->partition_key.safety) + es_thrown_digest(state) +
                      state->open_updates.count;

    ES_EACH(constraint, &state->constraints)
        digest += es_stir(es_stir(constraint->term->hash, (uint64_t)constraint->range.low),
                          (uint64_t)constraint->range.high + constraint->range.excludes);
    ES_EACH(cell, &state->cells)
        digest += cell->has_escaped ? es_stir(cell->root->hash, cell->is_exposed) : 0;
    ES_EACH(write, &state->writes)
        digest += es_stir(write->place->hash, !write->undo + 2U * !write->stale + 4U * write->is_crossed);
    digest = es_stir(digest, state->escaped ? state->escaped->hash : 0);
    return es_stir(digest, !state->clobber + 2U * !state->assumptions.count);
}
