/* Each body is read once for each rule, callees first. */
#include "checks/upkeep/upkeep.h"

enum { MOST_ALTERATIONS = 48 };

void es_alterations_add(es_arena *arena, es_alterations *list, es_alteration alteration)
{
    ES_EACH(known, list) {
        if (known->object == alteration.object && known->of.significant == alteration.of.significant &&
            known->of.inferred == alteration.of.inferred) {
            if (alteration.is_stale && !known->is_stale)
                *known = alteration;
            return;
        }
    }
    if (list->count < MOST_ALTERATIONS || (alteration.of.significant && list->count < 2 * MOST_ALTERATIONS))
        ES_PUSH(arena, list, alteration);
}

const char *es_alteration_text(es_arena *arena, const es_alteration *write)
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
        const es_type *owner = es_type_of(analysis, step->function->owner);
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
    es_arena *arena = coherence->ways.analysis->arena;
    unsigned flags = 0;

    ES_EACH(each, &routine->deeds) {
        es_deed *deed = *each;

        flags |= deed->flags;
        routine->reinferer = routine->reinferer ? routine->reinferer : deed->reinferer;
        deed->is_stale = deed->flags & ES_DEED_DIRTIES && es_deed_goes_stale(deed);
        ES_EACH(write, &deed->writes) {
            es_alteration left = *write;

            left.is_stale &= deed->is_stale;
            es_alterations_add(arena, &routine->alterations, left);
        }
        ES_EACH(callee, &deed->callees)
            ES_PUSH(arena, &(*callee)->callers, deed);
    }
    /* A function that writes a field updates the cache for that write, and not for its caller's. */
    routine->flags = flags & (ES_DEED_REINFERS | ES_DEED_PREDICTS | (flags & ES_DEED_WRITES ? 0 : ES_DEED_UPDATES));
}

es_routine *es_routine_of(es_coherence *coherence, const es_function *body)
{
    es_arena *arena = coherence->ways.analysis->arena;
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
    coherence = ES_NEW(analysis->arena, es_coherence);
    coherence->ways = (es_ways){.analysis = analysis, .watch = *watch};
    es_map_put(analysis->arena, checking->shared, rule, coherence);
    ES_EACH(symbol, &analysis->program->symbols) {
        ES_EACH(body, &(*symbol)->bodies) {
            const es_function *function = body->function;

            if (function->blocks.count && !function->is_pattern && function->at.file &&
                !analysis->scope->is_excluded(analysis->scope->context, function->at.file))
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
