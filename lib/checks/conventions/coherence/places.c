#include "checks/conventions/coherence/places.h"

#include "base/limits.h"

static es_watched classify(es_access_paths *paths, es_name name)
{
    es_watched *known = name ? es_map_get(&paths->fields, name) : NULL;

    if (!name || known)
        return known ? *known : (es_watched){0};
    known = ES_NEW(paths->arena, es_watched);
    if (es_patterns_match(&paths->watch.inferred, name))
        known->inferred = name;
    else if (es_patterns_match(&paths->watch.significant, name))
        known->significant = name;
    es_map_put(paths->arena, &paths->fields, name, known);
    return *known;
}

const es_access_path *es_access_path_root(es_access_paths *paths, es_root_kind root, uint32_t index)
{
    uint64_t key = ((uint64_t)root + 1) << 32 | index;
    es_access_path *path = es_map_get_id(&paths->roots, key);

    if (!path) {
        path = ES_NEW(paths->arena, es_access_path);
        *path = (es_access_path){.object = path, .root = root, .index = index};
        es_map_put_id(paths->arena, &paths->roots, key, path);
    }
    return path;
}

/* `name` is that of the field or global `key`; both are NULL for a pointer's target. */
static const es_access_path *extend(es_access_paths *paths, const es_access_path *parent, es_name key, es_name name)
{
    const void *step = key ? (const void *)key : parent;
    es_access_path *path = es_map_get(&parent->children, step);

    if (path)
        return path;
    es_watched own = classify(paths, name);
    path = ES_NEW(paths->arena, es_access_path);
    *path = (es_access_path){.parent = parent,
                             .field = key,
                             .object = key ? parent->object : path,
                             .root = parent->root,
                             .index = parent->index,
                             .length = parent->length + 1,
                             .in = key && !own.significant && !own.inferred ? parent->in : own};
    es_map_put(paths->arena, &((es_access_path *)parent)->children, step, path);
    return path;
}

const es_access_path *es_access_path_global(es_access_paths *paths, es_name key)
{
    const es_global *global = es_program_global(es_inspect_program(paths->analysis), key);

    return extend(paths, es_access_path_root(paths, ES_ROOT_ELSEWHERE, 0), key, global ? global->name : NULL);
}

const es_access_path *es_access_path_field(es_access_paths *paths, const es_access_path *object, es_name key)
{
    const es_member *member = es_program_member(es_inspect_program(paths->analysis), key);

    return extend(paths, object, key, member ? member->field->name : NULL);
}

const es_access_path *es_access_path_target(es_access_paths *paths, const es_access_path *pointer)
{
    if (pointer->root != ES_ROOT_PARAMETER || pointer->length >= ES_LONGEST_ACCESS_PATH)
        return es_access_path_root(paths, ES_ROOT_ELSEWHERE, 0);
    return extend(paths, pointer, NULL, NULL);
}

static void include(es_watched *whole, es_watched part)
{
    whole->significant = whole->significant ? whole->significant : part.significant;
    whole->inferred = whole->inferred ? whole->inferred : part.inferred;
}

es_watched es_watched_in_type(es_access_paths *paths, es_name key)
{
    const es_type *type = es_inspect_type(paths->analysis, key);
    es_watched *found = type ? es_map_get(&paths->types, type) : NULL;

    if (!type || !es_view_type(paths->analysis, type).is_in_memory || found)
        return found ? *found : (es_watched){0};
    found = ES_NEW(paths->arena, es_watched);
    es_map_put(paths->arena, &paths->types, type, found);

    es_type_view traits = es_view_type(paths->analysis, type);
    if (type->kind == ES_TYPE_ARRAY)
        include(found, es_watched_in_type(paths, type->target));
    if (traits.is_modelled && (!traits.is_pointer_like || traits.is_sole_owner))
        ES_EACH(argument, &type->arguments)
            include(found, es_watched_in_type(paths, *argument));
    ES_EACH(base, &type->bases)
        include(found, es_watched_in_type(paths, base->type));
    ES_EACH(field, &type->fields) {
        es_watched own = classify(paths, field->name);

        include(found, own.significant || own.inferred ? own : es_watched_in_type(paths, field->type));
    }
    return *found;
}
