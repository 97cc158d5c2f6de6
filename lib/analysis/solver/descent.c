/* A depth-first walk over direct calls, with an explicit stack. It skips functions that lead to a cycle, since the
 * summaries of a cycle depend on where it is entered. */
#include "analysis/solver/descent.h"

#include "base/limits.h"

enum { UNSEEN = 0, CYCLIC = UINT16_MAX };

typedef struct frame {
    const es_symbol *symbol;
    uint32_t block, instruction; /* the next to look at */
    uint16_t height;             /* of the highest callee so far */
} frame;

static const es_symbol *next_callee(const es_program *program, frame *at)
{
    const es_function *body = at->symbol->declaration;

    for (; at->block < body->blocks.count; at->block++, at->instruction = 0) {
        const es_block *block = &body->blocks.items[at->block];

        while (at->instruction < block->instructions.count) {
            const es_instruction *instruction = &block->instructions.items[at->instruction++];
            const es_symbol *callee = instruction->op == ES_OP_CALL && !instruction->call->receiver
                                          ? es_program_symbol(program, instruction->call->callee)
                                          : NULL;

            if (callee && callee->bodies.count)
                return callee;
        }
    }
    return NULL;
}

/* `heights`, by symbol, count the levels down to what is derived already. A symbol on the stack is CYCLIC. */
static void descend(es_analysis *analysis, const es_symbol *start, uint16_t *heights, frame *stack)
{
    uint32_t depth = 0;

    stack[depth++] = (frame){.symbol = start};
    heights[start->index] = CYCLIC;
    while (depth) {
        frame *top = &stack[depth - 1];
        const es_symbol *callee = next_callee(analysis->program, top);

        if (callee && heights[callee->index] == UNSEEN) {
            stack[depth++] = (frame){.symbol = callee};
            heights[callee->index] = CYCLIC;
            continue;
        }
        if (!callee) {
            if (top->height == ES_LONGEST_CALL_CHAIN) {
                es_summary_without_outcomes(analysis, top->symbol->declaration);
                es_summaries_evict(analysis);
            }
            callee = top->symbol;
            heights[callee->index] = top->height == CYCLIC ? CYCLIC : top->height % ES_LONGEST_CALL_CHAIN + 1;
            depth--;
        }
        if (depth && heights[callee->index] > stack[depth - 1].height)
            stack[depth - 1].height = heights[callee->index];
    }
}

void es_derive_long_chains(es_analysis *analysis, const es_results *results)
{
    es_arena scratch = {0};
    uint16_t *heights = ES_NEW_ARRAY(&scratch, uint16_t, analysis->program->symbols.count);
    frame *stack = ES_NEW_ARRAY(&scratch, frame, analysis->program->symbols.count);

    ES_EACH(row, &results->functions) {
        const es_symbol *symbol = es_program_symbol(analysis->program, row->bodies.items[0]->key);

        if (heights[symbol->index] == UNSEEN)
            descend(analysis, symbol, heights, stack);
    }
    es_arena_free(&scratch);
}
