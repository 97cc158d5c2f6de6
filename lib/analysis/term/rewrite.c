/* Rewrites a term bottom-up through the simplifying constructors. */
#include "analysis/term/rewrite.h"
#include "base/limits.h"

#include "analysis/term/object.h"

/* Such a sum is neither negative nor large enough to wrap around. */
static bool is_sum_of_sizes(const es_term *value)
{
    const es_term *rest = value;

    while (rest->kind == ES_SUM && rest->a->kind == ES_SIZE && rest->n > 0)
        rest = rest->b;
    return rest->kind == ES_SIZE || (rest != value && rest->kind == ES_CONSTANT && rest->n >= 0 &&
                                     !es_may_exceed(NULL, value, ES_MAX_SIZE_BITS));
}

static const es_term *rebuild_part(es_rewriter *rewriter, const es_term *place)
{
    const es_term *step = es_rewrite(rewriter, place->b);

    if (place->a->kind != ES_POINTEE)
        return es_part(es_rewrite(rewriter, place->a), step);
    const es_term *pointer = es_rewrite(rewriter, place->a->a);
    if (!es_is_index(step))
        return es_block_slot(pointer, step);
    return es_unclobbered(pointer)->kind == ES_ADDRESS ? es_deref(es_offset(pointer, step))
                                                       : es_part(es_pointee(pointer), step);
}

static const es_term *rebuild_sum(es_rewriter *rewriter, const es_term *sum)
{
    return es_add(es_scale(es_rewrite(rewriter, sum->a), sum->n), es_rewrite(rewriter, sum->b));
}

static const es_term *rebuild_with(const es_term *term, const es_term *object, const es_term *step, const es_term *part)
{
    if (!es_is_index(step))
        return es_store_term(object, step, part);
    step = es_is_exact(step) ? es_unclobbered(step) : es_any();
    if (step == term->b && es_object_base(object) == es_object_base(term->a) && es_is_exact(step))
        return es_store_term(object, step, part);
    /* The other elements of a new block have taken in such a write already. */
    if (term->b == es_any() && es_object_base(term) == es_undefined())
        return es_store_term(object, step, es_join(es_project(object, step), part, NULL));
    return es_update(object, &step, 1, part, false);
}

static const es_term *rebuild(es_rewriter *rewriter, const es_term *term)
{
    if (term->kind == ES_PART)
        return rebuild_part(rewriter, term);
    if (term->kind == ES_SUM)
        return rebuild_sum(rewriter, term);
    const es_term *a = es_rewrite(rewriter, term->a);
    const es_term *b = es_rewrite(rewriter, term->b);
    const es_term *c = es_rewrite(rewriter, term->c);
    if (a == term->a && b == term->b && c == term->c)
        return term;
    switch ((es_term_kind)term->kind) {
    case ES_POINTEE:
        return es_unclobbered(a)->kind == ES_ADDRESS ? es_deref(es_offset(a, es_any())) : es_pointee(a);
    case ES_ADDRESS:
        return es_address(a);
    case ES_INITIAL:
        return es_initial(a);
    case ES_SYMBOL:
        return es_symbol_of(term->n, a, term->flags & ~(unsigned)ES_INHERITED);
    case ES_MAYBE_CLOBBERED:
        if (term->op)
            return es_wrapped(rewriter->constraints, a, term->op);
        return !term->n && is_sum_of_sizes(a) ? a : es_maybe_clobbered(term->n, a);
    case ES_OPERATION:
        if (term->op == ES_NARROW)
            return es_narrowed(rewriter->constraints, a, b->n);
        return term->op == ES_RESIZE ? es_resized(rewriter->constraints, a, b, es_any()) : es_operation(term->op, a, b);
    case ES_COMPARISON:
        return es_relate((es_relation)term->op, es_difference(a, es_constant(0)));
    case ES_POINTS_TO:
        return es_points_to_either(b, a);
    case ES_REACH:
        return es_reach(a);
    case ES_STORE:
        return rebuild_with(term, a, b, c);
    case ES_PUSHED:
        return es_pushed(a, c, term->op);
    case ES_APPENDED:
        return es_appended(a, b, c);
    case ES_POPPED:
        return es_popped(rewriter->constraints, a, term->op);
    case ES_INSERTED:
        return es_inserted(a, b, c);
    case ES_ERASED:
        return es_erased(a, b);
    case ES_SIZE:
        return es_size(a);
    case ES_HAS:
        return es_has(a, b);
    default:
        return term; /* the other kinds have no parts */
    }
}

const es_term *es_rewrite(es_rewriter *rewriter, const es_term *term)
{
    if (!term || !(term->flags & rewriter->mask))
        return term;
    if (!rewriter->stamp)
        rewriter->stamp = es_term_new_stamp();
    if (term->stamp == rewriter->stamp)
        return term->memo;
    const es_term *result = rewriter->replace(rewriter, term);
    if (!result)
        result = rebuild(rewriter, term);
    ((es_term *)term)->stamp = rewriter->stamp;
    ((es_term *)term)->memo = result;
    return result;
}

static const es_term *unwrap(es_rewriter *self, const es_term *term)
{
    return term->kind == ES_MAYBE_CLOBBERED ? es_rewrite(self, term->a) : NULL;
}

const es_term *es_unclobbered(const es_term *term)
{
    es_rewriter rewriter = {.replace = unwrap, .mask = ES_HAS_MAYBE_CLOBBERED};

    if (!term || !(term->flags & ES_HAS_MAYBE_CLOBBERED))
        return term;
    const es_term *known = es_memo_get(ES_MEMO_UNCLOBBERED, term, term);
    return known ? known : es_memo_put(ES_MEMO_UNCLOBBERED, term, term, es_rewrite(&rewriter, term));
}
