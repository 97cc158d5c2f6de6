/* Finds the shared objects that have lost their last owner by collecting the garbage of a copy of the state. */
#include "analysis/exec/dropped.h"

#include "analysis/exec/callable.h"
#include "analysis/state/garbage.h"

es_state *es_destroy_dropped(es_run *run, es_state *state, const es_flow *flow, es_block_id block)
{
    es_state *reached = NULL;
    ES_ARRAY(es_cell) dropped = {0};

    ES_EACH(cell, &state->cells) {
        const es_term *class = es_block_mark(cell, ES_SLOT_SHARED);

        if (!class || class->kind != ES_TYPE_TAG || !cell->origin)
            continue;
        if (!reached)
            es_state_collect_garbage(reached = es_state_copy(run->arena, state), flow, block);
        if (!es_state_find(reached, cell->root))
            ES_PUSH(run->arena, &dropped, *cell);
    }
    /* Unseen code may still hold one, so the destructor may or may not run. */
    ES_EACH(cell, &dropped) {
        es_exits exits = {0};

        es_destroy(run, es_state_copy(run->arena, state), es_address(es_part(cell->root, es_constant(0))),
                   es_type_of(run->analysis, es_block_mark(cell, ES_SLOT_SHARED)->name), true,
                   (es_point){cell->origin, es_id_within(cell->root->n, 1)}, &exits);
        state = es_join_all(run, state, &exits.returned);
    }
    return state;
}
