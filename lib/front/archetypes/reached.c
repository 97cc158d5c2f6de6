#include "front/archetypes/reached.h"

#include "base/limits.h"
#include "front/archetypes/flavours.h"
#include "front/source/source.h"

static const es_class_instance *instance_of(es_tu *tu, CXCursor class, es_flavour flavour)
{
    if (!es_cursor_is_class(class))
        return NULL;
    es_class_instance instance = {
        instance_of(tu, es_cursor_scope(class), flavour),
        es_written_arguments(tu->scratch, es_take_string(es_clang.getCursorDisplayName(class))), flavour};

    return es_arena_copy(tu->scratch, &instance, sizeof instance);
}

static void add_class(es_reached *reached, es_tu *tu, CXCursor class)
{
    es_flavour flavour = es_cursor_is_class(class) ? es_flavour_of(class) : ES_FLAVOUR_NONE;

    if (!flavour || !es_map_add(tu->scratch, &reached->spellings, es_take_string(es_clang.getCursorUSR(class))))
        return;
    es_class_instances *known =
        es_map_ensure(tu->scratch, &reached->classes, es_location_key(es_definition_place(tu, class)), sizeof *known);
    uint32_t alike = 0;

    ES_EACH(other, known)
        alike += (*other)->flavour == flavour;
    if (alike < ES_MOST_CLASS_INSTANCES)
        ES_PUSH(tu->scratch, known, instance_of(tu, class, flavour));
}

void es_reached_add(es_reached *reached, es_tu *tu, CXCursor function)
{
    if (!es_source_is_project(tu, function) || !es_flavour_of(function))
        return;
    es_map_add(tu->scratch, &reached->functions, es_location_key(es_definition_place(tu, function)));
    add_class(reached, tu, es_cursor_scope(function));
}

bool es_reached_has(const es_reached *reached, const es_template *pattern)
{
    return es_map_get(&reached->functions, es_location_key(pattern->at)) != NULL;
}

es_class_instances es_reached_instances(const es_reached *reached, const es_template *pattern)
{
    const es_class_instances *known = pattern->class ? es_map_get(&reached->classes, pattern->class->place) : NULL;

    return known ? *known : (es_class_instances){0};
}
