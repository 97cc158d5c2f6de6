#include "analysis/query/fingerprints.h"

#include "analysis/state/state.h"

uint64_t es_field_essence(const es_member *member)
{
    return es_stir(member->owner->essence, (uint64_t)(member->field - member->owner->fields.items)) | 1;
}

void es_roster_add_slot(es_roster *roster, const es_slot *slot)
{
    es_map_put_id(roster->arena, &roster->slots, slot->essence, slot);
}

void es_roster_add_function(es_roster *roster, const es_function *function)
{
    es_map_put_id(roster->arena, &roster->functions, function->essence, function);
}

es_roster *es_roster_of(es_arena *arena, const es_program *program)
{
    es_roster *roster = ES_NEW(arena, es_roster);

    roster->arena = arena;
    ES_EACH(type, &program->types) {
        es_map_put_id(arena, &roster->types, (*type)->essence, *type);
        ES_EACH(field, &(*type)->fields)
            es_map_put_id(arena, &roster->fields, es_field_essence(&(es_member){field, *type}), field->key);
    }
    ES_EACH(global, &program->globals)
        es_map_put_id(arena, &roster->globals, (*global)->essence, *global);
    ES_EACH(symbol, &program->symbols) {
        es_roster_add_function(roster, (*symbol)->declaration);
        for (uint32_t i = 1; i < (*symbol)->bodies.count; i++)
            es_roster_add_function(roster, (*symbol)->bodies.items[i].function);
    }
    for (es_builtin_slot which = 0; which < ES_SLOT_COUNT; which++)
        es_roster_add_slot(roster, es_builtin(which)->slot);
    return roster;
}
