/* A template is instantiated after the text of a unit that has it, so that it means what it does in the build. Each
 * such unit is parsed again, so few and small ones are chosen. */
#include "extract/templates.h"

typedef ES_ARRAY(const es_body *) body_list;

static bool is_supplied(const es_body *body, const es_template_scope *scope)
{
    ES_EACH(unit, &body->units)
        if (!scope->is_excluded(scope->context, *unit))
            return true;
    return false;
}

/* The patterns of the listed templates that must hold for any argument. */
static body_list wanted_patterns(es_arena *arena, const es_program *program, const es_template_scope *scope)
{
    es_map instantiated = {0};
    body_list patterns = {0};

    ES_EACH(symbol, &program->symbols) {
        ES_EACH(body, &(*symbol)->bodies) {
            const es_definition *definition = body->function->definition;

            if (definition && body->function->is_pattern && scope->is_listed(scope->context, definition))
                ES_PUSH(arena, &patterns, body);
            else if (definition && !scope->is_open && body->function->is_instantiation && is_supplied(body, scope))
                es_map_put_pair(arena, &instantiated, definition->at.file, definition->id, body);
        }
    }
    ES_KEEP_IF(
        body, &patterns,
        !es_map_get_pair(&instantiated, (*body)->function->definition->at.file, (*body)->function->definition->id));
    return patterns;
}

static int by_place(const void *left, const void *right)
{
    const es_location *a = left, *b = right;
    int order = strcmp(a->file, b->file);

    if (order || a->line == b->line)
        return order ? order : (a->column > b->column) - (a->column < b->column);
    return a->line < b->line ? -1 : 1;
}

/* Those with little choice go first, so that the others can join them. */
static int by_choice(const void *left, const void *right)
{
    const es_body *a = *(const es_body *const *)left, *b = *(const es_body *const *)right;

    if (a->units.count != b->units.count)
        return a->units.count < b->units.count ? -1 : 1;
    return by_place(&a->function->definition->at, &b->function->definition->at);
}

/* NULL when all units that have it have errors. */
static es_name unit_for(const es_body *pattern, const es_map *chosen, const es_map *input_counts)
{
    es_name best = NULL;

    ES_EACH(unit, &pattern->units) {
        uintptr_t count = (uintptr_t)es_map_get(input_counts, *unit);

        if (es_map_get(chosen, *unit))
            return *unit;
        if (count && (!best || count < (uintptr_t)es_map_get(input_counts, best)))
            best = *unit;
    }
    return best;
}

es_commands es_template_commands(es_arena *arena, const es_program *program, const es_commands *commands,
                                 const es_map *input_counts, const es_template_scope *scope)
{
    body_list patterns = wanted_patterns(arena, program, scope);
    es_commands driving = {0};
    es_map chosen = {0};

    ES_SORT(&patterns, by_choice);
    ES_EACH(pattern, &patterns) {
        es_name unit = unit_for(*pattern, &chosen, input_counts);
        es_locations *templates = unit ? es_map_ensure(arena, &chosen, unit, sizeof *templates) : NULL;

        if (templates)
            ES_PUSH(arena, templates, (*pattern)->function->definition->at);
    }
    ES_EACH(command, &commands->units) {
        es_locations *templates = es_map_get(&chosen, command->name);

        if (!templates)
            continue;
        ES_SORT(templates, by_place);
        ES_PUSH(arena, &driving.units, *command);
        driving.units.items[driving.units.count - 1].templates = *templates;
    }
    return driving;
}
