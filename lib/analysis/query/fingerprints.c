/* Builds and extends the fingerprint index. */
#include "analysis/query/fingerprints.h"

#include "analysis/state/state.h"

uint64_t es_field_fingerprint(const es_member *member)
{
    return es_stir(member->owner->fingerprint, (uint64_t)(member->field - member->owner->fields.items)) | 1;
}

void es_fingerprints_add_slot(es_fingerprints *fingerprints, const es_slot *slot)
{
    es_map_put_id(fingerprints->arena, &fingerprints->slots, slot->fingerprint, slot);
}

void es_fingerprints_add_function(es_fingerprints *fingerprints, const es_function *function)
{
    es_map_put_id(fingerprints->arena, &fingerprints->functions, function->fingerprint, function);
}

es_fingerprints *es_fingerprints_of(es_arena *arena, const es_program *program)
{
    es_fingerprints *fingerprints = ES_NEW(arena, es_fingerprints);

    fingerprints->arena = arena;
    ES_EACH(type, &program->types) {
        es_map_put_id(arena, &fingerprints->types, (*type)->fingerprint, *type);
        ES_EACH(field, &(*type)->fields)
            es_map_put_id(arena, &fingerprints->fields, es_field_fingerprint(&(es_member){field, *type}), field->key);
    }
    ES_EACH(global, &program->globals)
        es_map_put_id(arena, &fingerprints->globals, (*global)->fingerprint, *global);
    ES_EACH(symbol, &program->symbols) {
        es_fingerprints_add_function(fingerprints, (*symbol)->declaration);
        for (uint32_t i = 1; i < (*symbol)->bodies.count; i++)
            es_fingerprints_add_function(fingerprints, (*symbol)->bodies.items[i].function);
    }
    for (es_builtin_slot which = 0; which < ES_SLOT_COUNT; which++)
        es_fingerprints_add_slot(fingerprints, es_builtin(which)->slot);
    return fingerprints;
}
