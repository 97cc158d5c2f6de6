#include "checks/upkeep/places.h"

#include "analysis/query/policy.h"

enum { LONGEST_WAY = 10 };

static es_watched classify(es_ways *ways, es_name name)
{
    es_watched *known = name ? es_map_get(&ways->fields, name) : NULL;

    if (!name || known)
        return known ? *known : (es_watched){0};
    known = ES_NEW(ways->analysis->arena, es_watched);
    if (es_patterns_match(&ways->watch.inferred, name))
        known->inferred = name;
    else if (es_patterns_match(&ways->watch.significant, name))
        known->significant = name;
    es_map_put(ways->analysis->arena, &ways->fields, name, known);
    return *known;
}

const es_way *es_way_root(es_ways *ways, es_root_kind root, uint32_t index)
{
    uint64_t key = ((uint64_t)root + 1) << 32 | index;
    es_way *way = es_map_get_id(&ways->roots, key);

    if (!way) {
        way = ES_NEW(ways->analysis->arena, es_way);
        *way = (es_way){.object = way, .root = root, .index = index};
        es_map_put_id(ways->analysis->arena, &ways->roots, key, way);
    }
    return way;
}

/* `name` is that of the field or global `key`; both are NULL for a pointer's target. */
static const es_way *extend(es_ways *ways, const es_way *parent, es_name key, es_name name)
{
    const void *step = key ? (const void *)key : parent;
    es_way *way = es_map_get(&parent->children, step);

    if (way)
        return way;
    es_watched own = classify(ways, name);
    way = ES_NEW(ways->analysis->arena, es_way);
    *way = (es_way){.parent = parent,
                    .field = key,
                    .object = key ? parent->object : way,
                    .root = parent->root,
                    .index = parent->index,
                    .length = parent->length + 1,
                    .in = key && !own.significant && !own.inferred ? parent->in : own};
    es_map_put(ways->analysis->arena, &((es_way *)parent)->children, step, way);
    return way;
}

const es_way *es_way_global(es_ways *ways, es_name key)
{
    const es_global *global = es_program_global(ways->analysis->program, key);

    return extend(ways, es_way_root(ways, ES_ROOT_ELSEWHERE, 0), key, global ? global->name : NULL);
}

const es_way *es_way_field(es_ways *ways, const es_way *object, es_name key)
{
    const es_member *member = es_program_member(ways->analysis->program, key);

    return extend(ways, object, key, member ? member->field->name : NULL);
}

const es_way *es_way_target(es_ways *ways, const es_way *pointer)
{
    if (pointer->root != ES_ROOT_PARAMETER || pointer->length >= LONGEST_WAY)
        return es_way_root(ways, ES_ROOT_ELSEWHERE, 0);
    return extend(ways, pointer, NULL, NULL);
}

static void include(es_watched *whole, es_watched part)
{
    whole->significant = whole->significant ? whole->significant : part.significant;
    whole->inferred = whole->inferred ? whole->inferred : part.inferred;
}

es_watched es_watched_in_type(es_ways *ways, es_name key)
{
    const es_type *type = es_type_of(ways->analysis, key);
    es_watched *found = type ? es_map_get(&ways->types, type) : NULL;

    if (!type || !es_is_in_memory(type) || found)
        return found ? *found : (es_watched){0};
    found = ES_NEW(ways->analysis->arena, es_watched);
    es_map_put(ways->analysis->arena, &ways->types, type, found);

    const es_traits *traits = es_type_traits(ways->analysis, type);
    if (type->kind == ES_TYPE_ARRAY)
        include(found, es_watched_in_type(ways, type->target));
    if (traits->is_modelled && (!traits->is_pointer_like || traits->is_sole_owner))
        ES_EACH(argument, &type->arguments)
            include(found, es_watched_in_type(ways, *argument));
    ES_EACH(base, &type->bases)
        include(found, es_watched_in_type(ways, base->type));
    ES_EACH(field, &type->fields) {
        es_watched own = classify(ways, field->name);

        include(found, own.significant || own.inferred ? own : es_watched_in_type(ways, field->type));
    }
    return *found;
}
