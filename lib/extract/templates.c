/* A template is instantiated after the text of a unit that has it, so that it means what it does in the build. Each
 * such unit is parsed again, so few and small ones are chosen. */
#include "extract/templates.h"

#include "base/digest.h"
#include "base/lexer.h"
#include "base/limits.h"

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
    es_map placed = {0};

    if (commands->database && !scope->is_open && patterns.count > ES_MOST_UNUSED_TEMPLATES)
        return driving;
    ES_SORT(&patterns, by_choice);
    ES_EACH(pattern, &patterns) {
        const es_definition *definition = (*pattern)->function->definition;
        /* A static template in a header has a pattern in each unit. */
        bool is_new = !es_map_get_pair(&placed, definition->at.file, definition->id);
        es_name unit = is_new ? unit_for(*pattern, &chosen, input_counts) : NULL;
        es_command *wanted = unit ? es_map_ensure(arena, &chosen, unit, sizeof *wanted) : NULL;

        if (!wanted)
            continue;
        ES_PUSH(arena, &wanted->templates, definition->at);
        wanted->templates_digest += es_digest_text(es_digest_text(0, definition->at.file), definition->id);
        es_map_put_pair(arena, &placed, definition->at.file, definition->id, unit);
    }
    ES_EACH(command, &commands->units) {
        es_command *wanted = es_map_get(&chosen, command->name);

        if (!wanted)
            continue;
        ES_SORT(&wanted->templates, by_place);
        ES_PUSH(arena, &driving.units, *command);
        driving.units.items[driving.units.count - 1].templates = wanted->templates;
        driving.units.items[driving.units.count - 1].templates_digest = wanted->templates_digest;
    }
    return driving;
}

/* The size of the directives that a text begins with; 0 if they leave a conditional open, or an include follows. */
static size_t leading_directives(es_arena *arena, const es_blob *source)
{
    es_tokens tokens = es_lex(arena, source->text, source->size);
    bool is_leading = true;
    size_t size = 0;
    int depth = 0;

    for (uint32_t i = 0; i < tokens.count; i++) {
        const es_token *token = &tokens.items[i];
        bool is_keyword = i && token->directive == i - 1;

        is_leading &= token->directive != ES_NO_TOKEN;
        if (is_keyword && !is_leading && (es_token_is(token, "include") || es_token_is(token, "include_next")))
            return 0;
        if (is_keyword && is_leading)
            depth += (token->length >= 2 && memcmp(token->text, "if", 2) == 0) - es_token_is(token, "endif");
        size = is_leading ? token->end : size;
    }
    return depth ? 0 : size;
}

static bool has_own_template(const es_command *command)
{
    ES_EACH(at, &command->templates)
        if (at->file == command->name)
            return true;
    return false;
}

const es_overlay *es_template_overlay(es_arena *arena, const es_overlay *overlay, const es_commands *commands)
{
    es_overlay *cut = ES_NEW(arena, es_overlay);

    ES_EACH(command, &commands->units) {
        const es_blob *staged = es_overlay_find(overlay, command->file);
        es_blob source = staged ? *staged : (es_blob){0};
        es_error ignored;

        if (has_own_template(command) || es_overlay_find(cut, command->file) ||
            (!staged && !es_tree_read(NULL, arena, command->file, &source, &ignored)) || !source.text)
            continue;
        size_t size = leading_directives(arena, &source);

        if (size)
            es_overlay_add(arena, cut, (es_blob){command->file, es_arena_strndup(arena, source.text, size), size});
    }
    for (uint32_t i = 0; overlay && i < overlay->files.count; i++)
        if (!es_overlay_find(cut, overlay->files.items[i]->path))
            es_overlay_add(arena, cut, *overlay->files.items[i]);
    return cut;
}
