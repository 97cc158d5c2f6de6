#include "checks/body.h"

#include "analysis/query/fingerprints.h"
#include "analysis/solver/scc.h"
#include "analysis/verdict/evidence.h"

const es_function *es_callee_of(const es_analysis *analysis, const es_instruction *instruction)
{
    const es_symbol *symbol =
        instruction->op == ES_OP_CALL ? es_program_symbol(analysis->program, instruction->call->callee) : NULL;

    return symbol ? symbol->declaration : NULL;
}

static void add_edge(es_arena *arena, es_block_ids *list, es_block_id target)
{
    if (target != ES_BLOCK_EXIT && (!list->count || list->items[list->count - 1] != target))
        ES_PUSH(arena, list, target);
}

es_body_view es_body_view_of(es_arena *arena, es_analysis *analysis, const es_function *function)
{
    es_body_view view = {arena, analysis, function,
                         ES_NEW_ARRAY(arena, const es_instruction *, function->register_count + 1),
                         ES_NEW_ARRAY(arena, es_block_ids, function->blocks.count)};

    for (es_block_id id = 0; id < function->blocks.count; id++) {
        const es_block *block = &function->blocks.items[id];
        es_exit_kind kind = block->exit.kind;

        ES_EACH(instruction, &block->instructions) {
            if (instruction->result)
                view.setters[instruction->result] = instruction;
            if (es_may_unwind(instruction))
                add_edge(arena, &view.successors[id], instruction->unwind);
        }
        if (kind == ES_EXIT_BRANCH || kind == ES_EXIT_CATCH)
            add_edge(arena, &view.successors[id], block->exit.other);
        if (kind != ES_EXIT_RETURN && kind != ES_EXIT_RESUME && kind != ES_EXIT_UNREACHABLE)
            add_edge(arena, &view.successors[id], block->exit.next);
    }
    return view;
}

bool *es_body_reach(const es_body_view *view, es_block_id from, const bool *stops)
{
    bool *is_reached = ES_NEW_ARRAY(view->arena, bool, view->function->blocks.count);
    es_block_ids pending = {0};

    ES_PUSH(view->arena, &pending, from);
    while (pending.count) {
        es_block_id id = pending.items[--pending.count];

        ES_EACH(next, &view->successors[id]) {
            if (!is_reached[*next] && !(stops && stops[*next]))
                ES_PUSH(view->arena, &pending, *next);
            is_reached[*next] = true;
        }
    }
    return is_reached;
}

uint32_t es_body_local_at(const es_body_view *view, es_register address)
{
    const es_instruction *setter = view->setters[address];

    return setter && setter->op == ES_OP_LOCAL ? setter->index : ES_NO_LOCAL;
}

const es_function *es_body_function_in(const es_body_view *view, es_register value)
{
    const es_instruction *setter = view->setters[value];

    while (setter && setter->op == ES_OP_CONVERT)
        setter = view->setters[setter->convert.operand];
    const es_symbol *symbol =
        setter && setter->op == ES_OP_FUNCTION ? es_program_symbol(view->analysis->program, setter->key) : NULL;
    return symbol ? symbol->declaration : NULL;
}

bool es_site_is_from(const es_site *site, const es_patterns *macros)
{
    ES_EACH(use, &site->macros)
        if (!use->in_argument && es_patterns_match(macros, use->name))
            return true;
    return false;
}

void es_body_cite(const es_body_view *view, es_evidence_list *list, es_role role, uint32_t site, const char *note)
{
    es_evidence_add(view->analysis->arena, list, role, es_trace_make(view->analysis, view->function, site, NULL), note);
}

es_probe es_probe_of(const es_body_view *view)
{
    const es_function *original = view->function;
    /* Traces, and the analysis's tables, go on pointing to the copy. */
    es_function *copy = es_arena_copy(view->analysis->arena, original, sizeof *original);
    uint32_t count = original->blocks.count;
    uint32_t site = original->blocks.items[0].exit.site;

    copy->blocks.items = ES_NEW_ARRAY(view->arena, es_block, count + 2);
    copy->blocks.count = copy->blocks.room = count + 2;
    for (es_block_id id = 0; id < count; id++) {
        es_block *block = &copy->blocks.items[id];

        *block = original->blocks.items[id];
        if (block->instructions.count)
            block->instructions.items = es_arena_copy(view->arena, block->instructions.items,
                                                      block->instructions.count * sizeof(es_instruction));
    }
    copy->blocks.items[count].exit = (es_exit){.kind = ES_EXIT_UNREACHABLE, .site = site};
    copy->blocks.items[count + 1].exit = (es_exit){.kind = ES_EXIT_RETURN, .site = site};
    return (es_probe){copy, count, count + 1};
}

/* The original's, and all that a probe may change. */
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

const es_summary *es_probe_run(const es_body_view *view, es_probe probe)
{
    es_analysis *analysis = view->analysis;

    probe.function->fingerprint = fingerprint_of(probe.function);
    es_fingerprints_add_function(analysis->fingerprints, probe.function);
    const es_summary *summary = es_summary_open(
        analysis, probe.function, es_summary_cache_interpret(analysis, probe.function, &(es_calling_context){0}),
        ES_LACKS_NOTHING);
    probe.function->blocks = view->function->blocks;
    return summary;
}
