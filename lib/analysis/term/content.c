/* The contents of containers, as the operations applied to what they held on entry. Inverse operations cancel. */
#include "analysis/term/object.h"

#include "analysis/term/rewrite.h"
#include "base/limits.h"

const es_term *es_size(const es_term *content)
{
    content = es_object_base(content);
    switch (content->kind) {
    case ES_CONSTANT:
        return content->n ? es_any() : content;
    case ES_MAYBE_CLOBBERED:
        return es_maybe_clobbered(content->n, es_size(content->a));
    case ES_PUSHED:
    case ES_INSERTED:
        return es_add(es_size(content->a), es_constant(1));
    case ES_APPENDED:
        return es_add(es_size(content->a), content->b);
    case ES_POPPED:
    case ES_ERASED:
        return es_add(es_size(content->a), es_constant(-1));
    default:
        if (content->kind == ES_OPERATION && content->op == ES_RESIZE)
            return content->b;
        if (!es_is_exact(content))
            return es_any();
        return es_term_make((es_term){.kind = ES_SIZE, .a = content, .flags = ES_NONNEGATIVE});
    }
}

const es_term *es_has(const es_term *content, const es_term *key)
{
    content = es_object_base(content);
    if (es_is_constant(content, 0))
        return content;
    if (!es_is_exact(key))
        return es_any();
    if (content->kind == ES_MAYBE_CLOBBERED || key->kind == ES_MAYBE_CLOBBERED)
        return es_maybe_clobbered(content->kind == ES_MAYBE_CLOBBERED ? content->n : key->n,
                                  es_has(es_unclobbered(content), es_unclobbered(key)));
    for (const es_term *layer = content; layer->kind == ES_INSERTED; layer = es_object_base(layer->a))
        if (layer->b == key)
            return es_constant(1);
    if (content->kind == ES_ERASED && content->b == key)
        return es_constant(0);
    if ((content->kind == ES_INSERTED || content->kind == ES_ERASED) &&
        es_is_not_zero(NULL, es_subtract(content->b, key)))
        return es_has(content->a, key);
    if (!es_is_exact(content))
        return es_any();
    return es_term_make((es_term){.kind = ES_HAS, .a = content, .b = key, .flags = ES_BOOLEAN});
}

/* `content` with `element` back at `index`, whether or not it was moved from before it was removed. */
static const es_term *put_back(const es_term *content, const es_term *index, const es_term *element)
{
    return es_update(content, &index, 1, element, false);
}

const es_term *es_pushed(const es_term *content, const es_term *element, bool at_front)
{
    if (content->kind == ES_POPPED && content->op == at_front) {
        const es_term *index = at_front ? es_constant(0) : es_size(content);

        if (es_is_exact(index))
            return put_back(content->a, es_unclobbered(index), element);
    }
    return es_term_make((es_term){.kind = ES_PUSHED, .op = at_front, .a = content, .c = element});
}

const es_term *es_appended(const es_term *content, const es_term *count, const es_term *elements)
{
    /* An index that depends on an iteration count would keep the loop from converging. */
    if (elements->flags & ES_HAS_ITERATIONS || elements->size > ES_LARGEST_APPENDED_ELEMENT)
        elements = es_points_to(elements);
    if (es_is_constant(count, 0))
        return content;
    if (content->kind == ES_APPENDED)
        return es_appended(content->a, es_add(content->b, count), es_join(content->c, elements, NULL));
    return es_term_make(
        (es_term){.kind = ES_APPENDED, .a = content, .b = es_is_exact(count) ? count : es_any(), .c = elements});
}

const es_term *es_popped(const es_path_condition *constraints, const es_term *content, bool at_front)
{
    if (content->kind == ES_PUSHED && content->op == at_front)
        return content->a;
    if (content->kind == ES_APPENDED && !at_front && es_is_at_least(constraints, content->b, 1))
        return es_appended(content->a, es_add(content->b, es_constant(-1)), content->c);
    return es_term_make((es_term){.kind = ES_POPPED, .op = at_front, .a = content});
}

const es_term *es_resized(const es_path_condition *constraints, const es_term *content, const es_term *size,
                          const es_term *filler)
{
    size = es_unclobbered(size);
    for (const es_term *layer = content;; layer = layer->a) {
        const es_term *beyond = es_subtract(size, es_unclobbered(es_size(layer)));

        if (es_is_zero(constraints, beyond))
            return layer;
        if (es_is_at_least(constraints, beyond, 0))
            return es_appended(layer, beyond, layer == content ? filler : es_points_to_either(filler, content));
        if (layer->kind != ES_APPENDED && (layer->kind != ES_PUSHED || layer->op))
            break;
    }
    if (es_is_constant(size, 0))
        return size;
    if (es_is_exact(size) && content->kind == ES_INITIAL && es_points_to(filler) == es_any())
        return es_term_make((es_term){.kind = ES_OPERATION, .op = ES_RESIZE, .a = content, .b = size});
    return es_points_to_either(content, filler);
}

const es_term *es_inserted(const es_term *content, const es_term *key, const es_term *element)
{
    key = es_is_exact(key) ? es_unclobbered(key) : es_any();
    if (content->kind == ES_ERASED && content->b == key && es_is_exact(key))
        return put_back(content->a, key, element);
    return es_term_make((es_term){.kind = ES_INSERTED, .a = content, .b = key, .c = element});
}

/* `content` without the insertion of `key`; NULL when there was none. */
static const es_term *uninserted(const es_term *content, const es_term *key)
{
    if (content->kind != ES_INSERTED)
        return NULL;
    if (content->b == key)
        return content->a;
    const es_term *rest = uninserted(content->a, key);
    return rest ? es_inserted(rest, content->b, content->c) : NULL;
}

const es_term *es_erased(const es_term *content, const es_term *key)
{
    key = es_is_exact(key) ? es_unclobbered(key) : es_any();
    const es_term *rest = es_is_exact(key) ? uninserted(content, key) : NULL;
    return rest ? rest : es_term_make((es_term){.kind = ES_ERASED, .a = content, .b = key});
}
