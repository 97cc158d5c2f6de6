/* Builds stretches. */
#include "analysis/infer/infer.h"

void es_stretch_cover(es_arena *arena, es_stretch *stretch, const es_block *block, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end && i < block->instructions.count; i++)
        if (es_may_unwind(&block->instructions.items[i]))
            ES_PUSH(arena, &stretch->inside, block->instructions.items[i].site);
    if (end == ES_STRETCH_TO_EXIT && block->exit.kind == ES_EXIT_THROW)
        ES_PUSH(arena, &stretch->inside, block->exit.site);
}
