#include "analysis/exec/object_class.h"

#include "analysis/exec/memory.h"
#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"

/* The `op` of a type tag that stands for its class or any derived from it. Only calling contexts hold such tags. */
enum { AT_LEAST = 1 };

bool es_is_class_bound(const es_term *answer)
{
    return answer->kind == ES_TYPE_TAG && answer->op == AT_LEAST;
}

static const es_type *type_in(const es_run *run, const es_term *tag)
{
    return tag && tag->kind == ES_TYPE_TAG ? es_type_of(run->analysis, tag->name) : NULL;
}

/* Pointer arithmetic may have left the object that was declared, as in `this + 1`. */
static const es_type *declared_class(const es_run *run, const es_term *place)
{
    return place->kind == ES_PART && es_is_index(place->b) && !es_is_constant(place->b, 0)
               ? NULL
               : es_declared_type(run, place);
}

/* The most derived of `written`, the class that `place` is declared with, and the one that a caller has told. */
static const es_type *narrowest(const es_run *run, const es_term *place, const es_term *tag, const es_type *written)
{
    const es_type *candidates[] = {declared_class(run, place), type_in(run, tag)};

    for (size_t i = 0; i < ES_COUNT(candidates); i++)
        if (es_derives_from(run->analysis, candidates[i], written))
            written = candidates[i];
    return written;
}

es_object_class es_class_of_object(es_run *run, const es_state *state, const es_term *place, const es_type *written)
{
    const es_term *tag = es_run_resolve(run, es_peek(state, es_part(place, es_builtin(ES_SLOT_TYPE))));

    if (tag && !es_is_class_bound(tag) && es_derives_from(run->analysis, type_in(run, tag), written))
        return (es_object_class){type_in(run, tag), true};
    const es_type *type = narrowest(run, place, tag, written);

    return (es_object_class){type, type && type->is_final};
}

const es_term *es_answer_request(es_run *run, const es_function *callee, const es_term *request, es_rewriter *terms)
{
    const es_term *known = es_run_resolve(run, es_rewrite(terms, request));

    if (request->kind != ES_INITIAL || !es_ends_in(request->a, ES_SLOT_TYPE) || (known && !es_is_class_bound(known)))
        return known;
    const es_term *object = request->a->a;
    const es_type *written = declared_class(&(es_run){.analysis = run->analysis, .function = callee}, object);
    const es_type *type = written ? narrowest(run, es_rewrite(terms, object), known, written) : NULL;

    return type == written
               ? NULL
               : es_term_make((es_term){.kind = ES_TYPE_TAG, .op = AT_LEAST, .name = type->key, .flags = ES_NONNULL});
}
