/* When units have different entries for one key, the more complete entry is kept, or else the first. */
#include "ir/link.h"

#include <xxhash.h>

/* An entry that has been linked. Only a function body has a symbol here. */
typedef struct known {
    es_symbol *symbol;
    uint32_t body;
} known;

static const known not_a_body;

static void note_unit(es_arena *arena, es_names *units, es_name unit)
{
    if (!units->count)
        ES_RESERVE(arena, units, 1);
    /* A file that is compiled several times is linked that often in a row. */
    if (!units->count || units->items[units->count - 1] != unit)
        ES_PUSH(arena, units, unit);
}

static void link_type(es_linker *linker, es_type *type)
{
    es_program *program = &linker->program;
    es_type *first = es_map_get(&program->type_by_key, type->key);

    if (!first) {
        es_map_put(linker->arena, &program->type_by_key, type->key, type);
        ES_PUSH(linker->arena, &program->types, type);
    } else if (type->is_complete && !first->is_complete) {
        *first = *type;
        type = first;
    }
    /* A class may have more fields in one unit than in another, and bodies from both are kept. */
    ES_EACH(field, &type->fields) {
        if (!field->key || es_program_member(program, field->key))
            continue;
        es_member *member = ES_NEW(linker->arena, es_member);
        *member = (es_member){field, type};
        es_map_put(linker->arena, &program->member_by_key, field->key, member);
    }
}

static void link_global(es_linker *linker, const es_global *global)
{
    es_global *first = es_map_get(&linker->program.global_by_key, global->key);

    if (!first) {
        es_map_put(linker->arena, &linker->program.global_by_key, global->key, global);
        ES_PUSH(linker->arena, &linker->program.globals, global);
    } else if (global->function && !first->function) {
        *first = *global;
    }
}

/* A unit that only names a library function has not instantiated it, and so knows none of its callbacks. */
static void merge_callbacks(es_arena *arena, es_function *into, const es_function *from)
{
    ES_EACH(callback, &from->callbacks) {
        uint32_t at = 0;

        while (at < into->callbacks.count && into->callbacks.items[at] != *callback)
            at++;
        if (at < into->callbacks.count)
            continue;
        ES_PUSH(arena, &into->callbacks, *callback);
        into->fingerprint = XXH3_64bits_withSeed(*callback, strlen(*callback), into->fingerprint) | 1;
    }
}

static const known *link_function(es_linker *linker, es_function *function)
{
    es_program *program = &linker->program;
    es_symbol *symbol = es_map_get(&program->symbol_by_key, function->key);

    if (!symbol) {
        symbol = ES_NEW(linker->arena, es_symbol);
        *symbol = (es_symbol){.declaration = function};
        ES_PUSH(linker->arena, &program->symbols, symbol);
        es_map_put(linker->arena, &program->symbol_by_key, function->key, symbol);
    }
    if (!function->blocks.count) {
        if (!symbol->bodies.count && symbol->declaration != function)
            merge_callbacks(linker->arena, (es_function *)symbol->declaration, function);
        return &not_a_body;
    }
    if (linker->is_hypothetical && symbol->bodies.count && !symbol->bodies.items[0].is_hypothetical)
        return &not_a_body;
    if (!symbol->bodies.count)
        symbol->declaration = function;
    function->fingerprint += 2 * (uint64_t)symbol->bodies.count; /* two bodies may differ in their lines alone */
    known *place = ES_NEW(linker->scratch, known);
    *place = (known){symbol, symbol->bodies.count};
    if (!symbol->bodies.count)
        ES_RESERVE(linker->arena, &symbol->bodies, 1);
    ES_PUSH(linker->arena, &symbol->bodies,
            (es_body){.function = function, .is_hypothetical = linker->is_hypothetical});
    return place;
}

/* NULL when the entry is damaged. */
static const known *link_entry(es_linker *linker, es_stored *unit, const es_stored_entry *entry, es_error *err)
{
    void *decoded = es_stored_decode(linker->arena, unit, entry, err);

    if (!decoded)
        return NULL;
    switch (entry->kind) {
    case ES_ENTRY_TYPE:
        link_type(linker, decoded);
        break;
    case ES_ENTRY_GLOBAL:
        link_global(linker, decoded);
        break;
    case ES_ENTRY_FUNCTION:
        return link_function(linker, decoded);
    }
    return &not_a_body;
}

bool es_link(es_linker *linker, es_stored *unit, es_error *err)
{
    if (!linker->scratch)
        linker->scratch = es_arena_child(linker->arena);
    if (!linker->is_hypothetical)
        note_unit(linker->arena, &linker->program.units, unit->head.file);
    ES_EACH(input, &unit->head.inputs)
        es_map_put(linker->arena, &linker->program.inputs, *input, *input);
    ES_EACH(entry, &unit->entries) {
        const known *place = es_map_get_id(&linker->known_by_digest, entry->digest);

        if (!place) {
            if (!(place = link_entry(linker, unit, entry, err)))
                return false;
            es_map_put_id(linker->scratch, &linker->known_by_digest, entry->digest, place);
        }
        if (place->symbol && place->symbol->bodies.items[place->body].is_hypothetical == linker->is_hypothetical)
            note_unit(linker->arena, &place->symbol->bodies.items[place->body].units, unit->head.file);
    }
    return true;
}

static int compare_names(es_name a, es_name b)
{
    return a == b ? 0 : !a || !b ? (a != NULL) - (b != NULL) : strcmp(a, b);
}

static int compare_symbols(const void *left, const void *right)
{
    const es_function *a = (*(const es_symbol *const *)left)->declaration,
                      *b = (*(const es_symbol *const *)right)->declaration;

    if (a->at.file != b->at.file)
        return compare_names(a->at.file, b->at.file);
    if (a->at.line != b->at.line)
        return a->at.line < b->at.line ? -1 : 1;
    if (a->at.column != b->at.column)
        return a->at.column < b->at.column ? -1 : 1;
    return compare_names(a->key, b->key);
}

static int compare_types(const void *left, const void *right)
{
    return compare_names((*(const es_type *const *)left)->key, (*(const es_type *const *)right)->key);
}

static int compare_globals(const void *left, const void *right)
{
    return compare_names((*(const es_global *const *)left)->key, (*(const es_global *const *)right)->key);
}

void es_link_finish(es_linker *linker)
{
    es_program *program = &linker->program;

    ES_SORT(&program->symbols, compare_symbols);
    ES_SORT(&program->types, compare_types);
    ES_SORT(&program->globals, compare_globals);
    for (uint32_t i = 0; i < program->symbols.count; i++)
        program->symbols.items[i]->index = i;
    if (linker->scratch)
        es_arena_free(linker->scratch);
    linker->known_by_digest = (es_map){0};
}
