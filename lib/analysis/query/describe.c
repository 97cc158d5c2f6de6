/* Names a place after the nearest field, global or parameter on its access path. */
#include "analysis/query/describe.h"

#include "analysis/term/pointer.h"
#include "base/text.h"

/* A name, or a phrase that starts with "what". */
typedef struct description {
    es_name text;
    bool is_phrase;
} description;

/* A field of an archetype, or of the standard library, means nothing to the reader. */
static bool is_foreign(const es_slot *slot)
{
    return slot->owner && (es_is_built_in_file(slot->owner->file) || es_has_prefix(slot->owner->name, "std::"));
}

static description describe(const es_analysis *analysis, const es_function *function, const es_term *place)
{
    if (place == es_resource_records())
        return (description){es_intern("a memory resource"), false};
    if (place->kind == ES_GLOBAL) {
        const es_global *global = es_global_at(analysis, place);

        return (description){global ? global->name : es_intern("the outside world"), false};
    }
    if (place->kind == ES_PART) {
        const es_slot *slot = es_is_index(place->b) ? NULL : place->b->slot;
        bool has_name = slot && (slot->is_phrase || !(slot->inherits || slot->is_meta || is_foreign(slot)));

        return has_name ? (description){slot->name, slot->is_phrase} : describe(analysis, function, place->a);
    }
    const es_term *pointer = place->kind == ES_POINTEE ? place->a : place;
    while (pointer->kind == ES_REACH || pointer->kind == ES_OPERATION || pointer->kind == ES_SYMBOL ||
           pointer->kind == ES_POINTS_TO)
        pointer = pointer->a;
    if (pointer->kind == ES_INITIAL || pointer->kind == ES_ADDRESS) {
        description holder = describe(analysis, function, pointer->a);

        return holder.is_phrase ? holder : (description){es_intern_printf("what %s refers to", holder.text), true};
    }
    bool is_parameter = pointer->kind == ES_ARGUMENT && pointer->n >= 0;
    if (is_parameter && pointer->n == 0 && function->kind != ES_FUNCTION_FREE)
        return (description){es_intern("*this"), false};
    es_name parameter = is_parameter ? function->parameters.items[pointer->n].name : NULL;
    return (description){parameter ? parameter : es_intern("shared state"), false};
}

es_name es_describe_place_in(const es_analysis *analysis, const es_function *function, const es_term *place)
{
    return describe(analysis, function, place).text;
}
