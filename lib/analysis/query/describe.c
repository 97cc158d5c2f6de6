#include "analysis/query/describe.h"

#include "analysis/term/pointer.h"
#include "base/text.h"

es_name es_describe_place_in(const es_analysis *analysis, const es_function *function, const es_term *place)
{
    if (place->kind == ES_GLOBAL) {
        const es_global *global = es_global_at(analysis, place);

        return global ? global->name : es_intern("the outside world");
    }
    if (place->kind == ES_PART && !es_is_index(place->b) && es_has_prefix(place->b->slot->name, "$pair "))
        return es_intern_printf("what %s holds", place->b->slot->name + strlen("$pair "));
    if (place->kind == ES_PART && !es_is_index(place->b) && es_has_prefix(place->b->slot->name, "$call "))
        return es_intern_printf("what %s sets", place->b->slot->name + strlen("$call "));
    if (place->kind == ES_PART)
        return es_is_index(place->b) || place->b->slot->inherits || place->b->slot->is_meta
                   ? es_describe_place_in(analysis, function, place->a)
                   : place->b->slot->name;
    const es_term *pointer = place->kind == ES_POINTEE ? place->a : place;
    while (pointer->kind == ES_REACH || pointer->kind == ES_OPERATION || pointer->kind == ES_SYMBOL ||
           pointer->kind == ES_POINTS_TO)
        pointer = pointer->a;
    if (pointer->kind == ES_INITIAL || pointer->kind == ES_ADDRESS) {
        es_name holder = es_describe_place_in(analysis, function, pointer->a);

        return es_has_prefix(holder, "what ") ? holder : es_intern_printf("what %s refers to", holder);
    }
    if (pointer->kind == ES_ARGUMENT && pointer->n == 0 && function->kind != ES_FUNCTION_FREE)
        return es_intern("*this");
    if (pointer->kind == ES_ARGUMENT && pointer->n >= 0 && function->parameters.items[pointer->n].name)
        return function->parameters.items[pointer->n].name;
    return es_intern("shared state");
}
