/* Each body is read once for each rule, callees first. */
#include "checks/conventions/coherence/coherence.h"

#include "base/limits.h"

void es_watched_writes_add(es_arena *arena, es_watched_writes *list, es_watched_write write)
{
    ES_EACH(known, list) {
        if (known->object == write.object && known->of.significant == write.of.significant &&
            known->of.inferred == write.of.inferred) {
            if (write.is_stale && !known->is_stale)
                *known = write;
            return;
        }
    }
    if (list->count < ES_MOST_WATCHED_WRITES || (write.of.significant && list->count < 2 * ES_MOST_WATCHED_WRITES))
        ES_PUSH(arena, list, write);
}

const char *es_watched_write_text(es_arena *arena, const es_watched_write *write)
{
    return es_arena_printf(arena, "%s %s", write->is_whole ? "erases or replaces the object that holds" : "writes",
                           write->of.significant);
}

static bool is_written_in(const es_function *lambda, const es_function *outer)
{
    const es_definition *definition = outer->definition;

    return lambda->at.file == outer->at.file &&
           lambda->at.line >= (definition ? definition->first_line : outer->at.line) &&
           (!definition || lambda->at.line <= definition->end_line);
}

bool es_trace_is_delegated(const es_analysis *analysis, const es_trace *trace)
{
    for (const es_trace *step = trace->inner; step; step = step->inner) {
        const es_type *owner = es_inspect_type(analysis, step->function->owner);
        const es_trace *outer = trace;

        while (outer != step && !is_written_in(step->function, outer->function))
            outer = outer->inner;
        if (owner && owner->is_closure && outer == step)
            return true;
    }
    return false;
}

static void conclude(es_coherence *coherence, es_routine *routine)
{
    es_arena *arena = coherence->paths.arena;
    unsigned flags = 0;

    ES_EACH(each, &routine->actions) {
        es_action *action = *each;

        flags |= action->flags;
        routine->reinferer = routine->reinferer ? routine->reinferer : action->reinferer;
        action->is_stale = action->flags & ES_ACTION_DIRTIES && es_action_goes_stale(action);
        ES_EACH(write, &action->writes) {
            es_watched_write left = *write;

            left.is_stale &= action->is_stale;
            es_watched_writes_add(arena, &routine->writes, left);
        }
        ES_EACH(callee, &action->callees)
            ES_PUSH(arena, &(*callee)->callers, action);
    }
    /* If a function writes a field itself, its update belongs to that write and does not cover a caller's. */
    routine->flags =
        flags & (ES_ACTION_REINFERS | ES_ACTION_PREDICTS | (flags & ES_ACTION_WRITES ? 0 : ES_ACTION_UPDATES));
}

es_routine *es_routine_of(es_coherence *coherence, const es_function *body)
{
    es_arena *arena = coherence->paths.arena;
    es_routine *routine = es_map_get(&coherence->routines, body);

    if (!routine) {
        routine = ES_NEW(arena, es_routine);
        routine->function = body;
        es_map_put(arena, &coherence->routines, body, routine);
        es_routine_read(coherence, routine);
        conclude(coherence, routine);
    }
    return routine;
}

const es_routine *es_routine_of_part(es_coherence *coherence, const es_part_of_row *part)
{
    return part->kind == ES_PART_CALLEE ? NULL : es_map_get(&coherence->routines, part->function);
}

es_coherence *es_coherence_for(es_checking *checking, const void *rule, const es_watch *watch)
{
    es_analysis *analysis = checking->analysis;
    es_coherence *coherence = es_map_get(checking->shared, rule);

    if (coherence)
        return coherence;
    coherence = ES_NEW(checking->arena, es_coherence);
    coherence->paths = (es_access_paths){.arena = checking->arena, .analysis = analysis, .watch = *watch};
    es_map_put(checking->arena, checking->shared, rule, coherence);
    ES_EACH(symbol, &es_inspect_program(analysis)->symbols) {
        ES_EACH(body, &(*symbol)->bodies) {
            const es_function *function = body->function;

            if (function->blocks.count && !function->is_pattern && function->at.file &&
                !es_inspect_is_excluded(analysis, function->at.file))
                es_routine_of(coherence, function);
        }
    }
    return coherence;
}

es_coherence *es_coherence_of_invariant(es_checking *checking, const es_invariant_rule *rule)
{
    return es_coherence_for(checking, &rule->inferred,
                            &(es_watch){rule->fields, rule->inferred, rule->restored_by, rule->predicted_by});
}
