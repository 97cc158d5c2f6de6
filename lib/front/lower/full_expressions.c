/* Full expressions: their temporaries die at the end, and one whose order of evaluation is open is lowered twice,
 * forward and reversed, under a free choice. */
#include "front/lower/lowering.h"

es_full_scope es_full_begin(es_builder *b)
{
    es_full_scope scope = {b->full, b->cleanups};

    b->full = (es_full_expression){.start = b->block};
    return scope;
}

void es_full_end(es_builder *b, es_full_scope scope)
{
    es_cleanup_end_temporaries(b, scope.mark);
    b->full = scope.outer;
}

/* Drives `for (orders o = first_order(...); o.left; next_order(b, &o))` around the lowering of an expression. */
typedef struct orders {
    es_full_scope scope;
    unsigned left;
    es_block_id reversed, end;
} orders;

static orders first_order(es_builder *b, CXCursor expression)
{
    orders o = {.scope = es_full_begin(b), .left = 1};
    es_openness openness = es_cursor_exists(expression) ? es_syntax_openness(b, expression) : ES_SEQUENCED;

    if (openness == ES_OPEN_ONCE) {
        es_build_unknown(b, "order of evaluation around a statement expression", false, (es_inputs){0}, NULL);
    } else if (openness == ES_OPEN) {
        o.left = 2;
        o.reversed = es_build_if(b, es_build_opaque(b, b->bool_type, 0));
        o.end = es_build_block(b);
        b->full.is_repeated = true;
    }
    return o;
}

static void next_order(es_builder *b, orders *o)
{
    es_cleanup_end_temporaries(b, o->scope.mark);
    if (--o->left) {
        /* The second order pushes again, on the same locals, whatever outlives the expression. */
        es_build_jump(b, o->end);
        b->block = o->reversed;
        b->cleanups = o->scope.mark;
        b->full.is_reversed = true;
        b->full.extended_seen = 0;
        return;
    }
    if (b->full.is_repeated)
        es_build_enter(b, o->end);
    b->full = o->scope.outer;
}

void es_full_effects(es_builder *b, CXCursor expression)
{
    for (orders o = first_order(b, expression); o.left; next_order(b, &o))
        es_lower_effects(b, expression);
}

es_register es_full_value(es_builder *b, CXCursor expression, es_typed type, bool extends)
{
    orders o = first_order(b, expression);
    es_register value;

    if (o.left == 1) {
        value = es_lower_scalar(b, type, expression, extends);
        next_order(b, &o);
        return value;
    }
    es_block_id forward = b->block;
    b->block = b->full.start;
    es_register address = es_build_local_address(b, es_build_local(b, NULL, type.key));
    for (b->block = forward; o.left; next_order(b, &o))
        es_build_store(b, type.key, address, es_lower_scalar(b, type, expression, extends));
    return es_build_load(b, type.key, address);
}

void es_full_branch(es_builder *b, CXCursor condition, es_block_id if_true, es_block_id if_false)
{
    for (orders o = first_order(b, condition); o.left; next_order(b, &o)) {
        es_block_id arms[2] = {es_build_block(b), es_build_block(b)};

        es_lower_branch(b, condition, arms[0], arms[1]);
        for (int i = 0; i < 2; i++) {
            b->block = arms[i];
            es_cleanup_run(b, o.scope.mark);
            es_build_jump(b, i == 0 ? if_true : if_false);
        }
        b->cleanups = o.scope.mark;
    }
}

void es_full_initialise(es_builder *b, es_cleanup object, CXCursor initialiser, const char *what)
{
    bool is_local = !object.object.address;

    object.outlives = true;
    for (orders o = first_order(b, initialiser); o.left; next_order(b, &o)) {
        b->full.is_static = is_local && b->locals.items[object.object.local].is_static;
        if (es_cursor_exists(initialiser))
            es_lower_initialise(b, object.type, es_build_address(b, object.object), initialiser, is_local);
        else if (es_typed_is_object(object.type))
            es_lower_default(b, object.type, es_build_address(b, object.object), false);
        if (what)
            es_cleanup_push_destroy(b, object, what);
    }
}
