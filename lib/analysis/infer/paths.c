/* Marks the blocks that lead to others, and reads the tests of branches. */
#include "analysis/infer/paths.h"

es_paths es_paths_of(es_arena *arena, const es_function *body)
{
    es_paths paths = {body, es_producers_of(arena, body), es_cfg_of(arena, body, ES_EDGES_NORMAL),
                      ES_NEW_ARRAY(arena, bool, body->blocks.count)};

    for (es_block_id id = 0; id < body->blocks.count; id++)
        paths.returns[id] = body->blocks.items[id].exit.kind == ES_EXIT_RETURN;
    es_paths_mark_leading(&paths, paths.returns, NULL);
    return paths;
}

void es_paths_mark_leading(const es_paths *paths, bool *marks, const bool *stops)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t rank = paths->cfg.count; rank > 0; rank--) {
            es_block_id id = paths->cfg.order[rank - 1];

            ES_EACH(next, &paths->cfg.successors[id])
                if (marks[*next] && !marks[id] && !(stops && stops[id]))
                    marks[id] = has_grown = true;
        }
    }
}

static bool is_zero(es_producers producers, es_register value)
{
    const es_instruction *constant = es_produced_by(producers, value, ES_OP_CONSTANT);

    return constant && !constant->constant;
}

es_zero_test es_zero_test_of(es_producers producers, const es_block *block)
{
    es_zero_test test = {NULL, block->exit.other, block->exit.next};

    for (es_register value = block->exit.kind == ES_EXIT_BRANCH ? block->exit.value : 0; value;) {
        const es_instruction *source = es_follow_back(producers, value, ES_THROUGH(ES_OP_CONVERT));

        test.value = source;
        if (!source || source->op != ES_OP_BINARY ||
            (source->binary.op != ES_EQUAL && source->binary.op != ES_NOT_EQUAL))
            break;
        value = is_zero(producers, source->binary.right)  ? source->binary.left
                : is_zero(producers, source->binary.left) ? source->binary.right
                                                          : 0;
        if (source->binary.op == ES_EQUAL)
            test = (es_zero_test){source, test.if_not, test.if_zero};
    }
    return test;
}
