/* Interprets an edited copy of a body, or a single call. */
#include "analysis/exec/call.h"
#include "analysis/query/fingerprints.h"
#include "analysis/query/policy.h"

/* Last, since it declares some of their functions again. */
#include "analysis/inspect/summaries.h"

es_probe es_probe_of(es_analysis *analysis, es_arena *arena, const es_function *body)
{
    /* Traces and the analysis's tables will point to the copy, so it must last as long as they do. */
    es_function *copy = es_arena_copy(analysis->arena, body, sizeof *body);
    uint32_t count = body->blocks.count;
    uint32_t site = body->blocks.items[0].exit.site;

    copy->blocks.items = ES_NEW_ARRAY(arena, es_block, count + 2);
    copy->blocks.count = copy->blocks.room = count + 2;
    for (es_block_id id = 0; id < count; id++) {
        es_block *block = &copy->blocks.items[id];

        *block = body->blocks.items[id];
        if (block->instructions.count)
            block->instructions.items =
                es_arena_copy(arena, block->instructions.items, block->instructions.count * sizeof(es_instruction));
    }
    copy->blocks.items[count].exit = (es_exit){.kind = ES_EXIT_UNREACHABLE, .site = site};
    copy->blocks.items[count + 1].exit = (es_exit){.kind = ES_EXIT_RETURN, .site = site};
    return (es_probe){.original = body, .function = copy, .dead_end = count, .way_out = count + 1};
}

void es_probe_cut(es_block *block, const es_instruction *instruction)
{
    block->instructions.count = (uint32_t)(instruction - block->instructions.items);
    block->exit.kind = ES_EXIT_UNREACHABLE;
}

/* Covers the original's fingerprint and all that an edit may change. */
static uint64_t fingerprint_of(const es_function *copy)
{
    uint64_t fingerprint = copy->fingerprint;

    ES_EACH(block, &copy->blocks) {
        const es_exit *exit = &block->exit;
        const uint32_t shape[] = {block->instructions.count, exit->kind, exit->site, exit->value,
                                  exit->type != NULL,        exit->next, exit->other};

        for (size_t i = 0; i < ES_COUNT(shape); i++)
            fingerprint = es_stir(fingerprint, shape[i]);
        ES_EACH(instruction, &block->instructions)
            if (es_has_unwind(instruction))
                fingerprint = es_stir(fingerprint, instruction->unwind);
    }
    return fingerprint | 1;
}

const es_summary_view *es_probe_run(es_analysis *analysis, es_arena *arena, es_probe *probe)
{
    es_function *copy = probe->function;

    copy->fingerprint = fingerprint_of(copy);
    es_fingerprints_add_function(analysis->fingerprints, copy);
    const es_summary *summary = es_summary_ensure_unpacked(
        analysis, copy, es_summary_cache_interpret(analysis, copy, &(es_calling_context){0}), ES_MISSING_NOTHING);
    copy->blocks = probe->original->blocks;
    probe->can_return = summary->returns.count > 0;
    return es_summary_view_of(arena, summary);
}

static void add_changes(const es_run *run, const es_state *state, es_call_changes *out)
{
    es_changes changes = {0};

    ES_EACH(cell, &state->cells)
        if (!es_is_private_root(cell->root))
            es_cell_changes(run->arena, cell, &changes);
    ES_EACH(change, &changes) {
        const es_write *write = es_state_explain(state, change->place);
        const es_term *root = es_root(change->place);

        if (!write || write->is_guessed || !es_is_observable(change->place) || es_change_is_void(state, *change))
            continue;
        es_name name = es_describe_place(run, change->place);
        bool is_argument = root->kind == ES_POINTEE && root->a->kind == ES_ARGUMENT && root->a->n >= 0;
        ES_PUSH(run->arena, out,
                (es_call_change){.name = name,
                                 .argument = is_argument ? (int)root->a->n : -1,
                                 .names_field = !run->function->is_modelled && es_unqualified(name) != name});
    }
}

es_call_changes es_probe_call(es_analysis *analysis, es_arena *arena, const es_function *caller,
                              const es_instruction *instruction)
{
    const es_call *call = instruction->call;
    const es_function *callee = es_callee_of(analysis, instruction);
    es_run run = {.analysis = analysis,
                  .arena = arena,
                  .function = callee,
                  .calling_context = &(es_calling_context){0},
                  .summary = ES_NEW(arena, es_summary)};
    const es_term **arguments = ES_NEW_ARRAY(arena, const es_term *, callee->parameters.count);
    es_exits exits = {0};
    es_call_changes changes = {0};

    if (call->arguments.count < callee->parameters.count)
        return changes;
    for (uint32_t i = 0; i < callee->parameters.count; i++)
        arguments[i] = es_argument(analysis, callee, (int)i);
    es_invoke(&run, ES_NEW(arena, es_state),
              &(es_invocation){.callee = callee,
                               .arguments = arguments,
                               .count = callee->parameters.count,
                               .into = call->into ? es_argument(analysis, callee, ES_RESULT_ARGUMENT) : NULL,
                               .receiver = call->receiver,
                               .at = {es_trace_make(analysis, caller, instruction->site, NULL), 1}},
              &exits);
    ES_EACH(state, &exits.returned)
        add_changes(&run, *state, &changes);
    return changes;
}
