#include "ir/dataflow.h"

struct es_dataflow {
    const es_cfg *cfg;
    const es_dataflow_problem *problem;
    uint32_t rank;   /* of the block in hand */
    char *states;    /* by block, in this sweep */
    char *sent_back; /* by block, for the next sweep */
};

void es_dataflow_send(es_dataflow *flow, es_block_id to, const void *state)
{
    if (to == ES_BLOCK_EXIT)
        return;
    char *states = flow->cfg->rank[to] > flow->rank ? flow->states : flow->sent_back;
    flow->problem->join(states + to * flow->problem->state_size, state);
}

bool es_dataflow_solve(const es_cfg *cfg, const es_dataflow_problem *problem, void *context, const void *entry)
{
    size_t size = problem->state_size * cfg->function->blocks.count;
    es_dataflow flow = {cfg, problem, 0, es_arena_alloc(cfg->arena, size), es_arena_alloc(cfg->arena, size)};
    char *start = es_arena_alloc(cfg->arena, size);

    for (uint32_t sweep = 0; cfg->count && sweep < problem->most_sweeps; sweep++) {
        memcpy(start, flow.sent_back, size);
        memcpy(flow.states, start, size);
        memset(flow.sent_back, 0, size);
        problem->join(flow.states, entry);
        for (flow.rank = 0; flow.rank < cfg->count; flow.rank++) {
            es_block_id block = cfg->order[flow.rank];

            problem->transfer(context, &flow, block, flow.states + block * problem->state_size);
        }
        if (memcmp(start, flow.sent_back, size) == 0)
            return true;
    }
    return !cfg->count;
}
