#include "checks/shared/deciding.h"

typedef struct position {
    es_block_id block;                 /* ES_BLOCK_EXIT when there is none */
    const es_instruction *instruction; /* NULL for the block's exit */
} position;

static bool is_write(const es_instruction *instruction)
{
    return !es_is_value(instruction) && instruction->op != ES_OP_DECLARE;
}

/* An instruction that no finding points at shares the site of an earlier one, so the first is the one that is meant. */
static position first_at(const es_function *function, uint32_t site, bool (*fits)(const es_instruction *))
{
    for (es_block_id id = 0; id < function->blocks.count; id++) {
        const es_block *block = &function->blocks.items[id];

        ES_EACH(instruction, &block->instructions)
            if (instruction->site == site && fits(instruction))
                return (position){id, instruction};
        if (block->exit.site == site && (block->exit.kind == ES_EXIT_THROW || block->exit.kind == ES_EXIT_RETHROW))
            return (position){id, NULL};
    }
    return (position){ES_BLOCK_EXIT, NULL};
}

/* Adds to `marks` the blocks that lead to a marked one, but not by way of `stop`. */
static void spread_back(const es_cfg *cfg, bool *marks, es_block_id stop)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t rank = cfg->count; rank-- > 0;) {
            es_block_id block = cfg->order[rank];

            ES_EACH(next, &cfg->successors[block])
                if (marks[*next] && !marks[block] && block != stop)
                    has_grown = marks[block] = true;
        }
    }
}

static es_registers conditions_for(const es_body_view *view, es_block_id target)
{
    const es_block *blocks = view->function->blocks.items;
    uint32_t count = view->function->blocks.count;
    bool *can_reach = ES_NEW_ARRAY(view->arena, bool, count);
    bool *can_avoid = ES_NEW_ARRAY(view->arena, bool, count);
    es_registers conditions = {0};

    can_reach[target] = true;
    for (es_block_id id = 0; id < count; id++)
        can_avoid[id] = id != target && blocks[id].exit.kind == ES_EXIT_RETURN;
    spread_back(&view->cfg, can_reach, target);
    spread_back(&view->cfg, can_avoid, target);
    for (es_block_id id = 0; id < count; id++) {
        const es_exit *exit = &blocks[id].exit;

        if (exit->kind == ES_EXIT_BRANCH && can_avoid[id] &&
            ((can_reach[exit->next] && !can_avoid[exit->next]) || (can_reach[exit->other] && !can_avoid[exit->other])))
            ES_PUSH(view->arena, &conditions, exit->value);
    }
    return conditions;
}

static es_decision decision_at(const es_body_view *view, uint32_t site)
{
    position at = first_at(view->function, site, es_has_unwind);

    if (at.block == ES_BLOCK_EXIT)
        at = first_at(view->function, site, is_write);
    if (at.block == ES_BLOCK_EXIT)
        return (es_decision){0};
    es_exit_kind end = view->function->blocks.items[at.block].exit.kind;

    return (es_decision){.call = at.instruction && at.instruction->op == ES_OP_CALL ? at.instruction->call : NULL,
                         .is_in_handler = view->cfg.rank[at.block] == ES_UNRANKED,
                         .is_before_throw = end == ES_EXIT_THROW || end == ES_EXIT_UNREACHABLE,
                         .conditions = conditions_for(view, at.block)};
}

es_frames es_frames_of(const es_checking *checking, const es_trace *trace)
{
    es_frames all = {0};

    for (; trace && trace->function->blocks.count; trace = trace->inner) {
        es_frame frame = {.view = es_body_view_of(checking, trace->function, ES_EDGES_NORMAL)};

        frame.decision = decision_at(&frame.view, trace->site);
        const es_function *callee =
            frame.decision.call ? es_prototype_of(checking->analysis, frame.decision.call) : NULL;
        frame.is_through_library = trace->inner && (!callee || (callee->is_modelled && !callee->is_virtual));
        ES_PUSH(checking->scratch, &all, frame);
    }
    return all;
}
