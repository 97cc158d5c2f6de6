/* The calls to special members that no node shows: default construction, copies, moves and destruction, of a class or
 * of each element of an array. */
#include "front/lower/lowering.h"

static const char *const member_names[] = {
    [ES_MEMBER_DEFAULT] = "default constructor", [ES_MEMBER_COPY] = "copy constructor",
    [ES_MEMBER_MOVE] = "move constructor",       [ES_MEMBER_COPY_ASSIGN] = "copy assignment",
    [ES_MEMBER_MOVE_ASSIGN] = "move assignment", [ES_MEMBER_DESTROY] = "destructor",
};

static es_typed innermost_element(es_builder *b, es_typed type)
{
    while (type.kind == ES_TYPE_ARRAY)
        type = es_typed_target(b, type);
    return type;
}

static es_found find(es_builder *b, es_typed type, es_member_kind kind)
{
    type = innermost_element(b, type);
    if (type.kind != ES_TYPE_CLASS)
        return (es_found){.is_unknown = type.kind == ES_TYPE_DEPENDENT};
    if (es_typed_is_const(type) && kind == ES_MEMBER_MOVE)
        kind = ES_MEMBER_COPY;
    return es_entity_special(b->entities, type.clang, kind);
}

/* `from` is 0 for a default constructor or a destructor. */
static void call_member(es_builder *b, es_typed type, es_found found, es_member_kind kind, es_register to,
                        es_register from)
{
    bool moves = kind == ES_MEMBER_MOVE || kind == ES_MEMBER_MOVE_ASSIGN;

    if (found.is_unknown) {
        es_inputs inputs = {0};

        es_build_input(b, &inputs, to, true);
        es_build_input(b, &inputs, from, moves);
        es_build_unknown(b, member_names[kind], kind != ES_MEMBER_DESTROY, inputs, NULL);
    } else if (type.kind == ES_TYPE_ARRAY) {
        es_register zero = es_build_constant(b, b->index_type, 0);
        es_element_loop loop = es_build_loop(b, zero, es_build_length(b, type));
        es_cleanup *mark = b->cleanups;

        if (kind == ES_MEMBER_DEFAULT || kind == ES_MEMBER_COPY || kind == ES_MEMBER_MOVE)
            es_cleanup_push_built(b, es_typed_target(b, type), es_build_decay(b, type, to), zero, loop);
        es_full_scope scope = es_full_begin(b);
        call_member(b, es_typed_target(b, type), found, kind, es_build_element(b, type, to, loop.index),
                    from ? es_build_element(b, type, from, loop.index) : 0);
        es_full_end(b, scope);
        es_cleanup_dismiss(b, mark);
        es_build_loop_end(b, loop);
    } else {
        es_pending_call pending = es_call_begin(found);

        es_call_pass(b, &pending, to);
        if (from)
            es_call_pass_object(b, &pending, type, from, moves);
        es_call_pass_all(b, &pending, (es_cursors){0}, ES_ORDER_FORWARD);
        es_typed result = es_call_result(b, &pending, (es_typed){.kind = ES_TYPE_VOID});
        if (es_typed_is_object(result))
            es_call_end(b, &pending, result, (es_goal){0});
        else
            es_call_end_void(b, &pending);
    }
}

void es_lower_default(es_builder *b, es_typed type, es_register address, bool zeroes)
{
    if (!es_typed_is_object(type)) {
        if (zeroes)
            es_build_store(b, type.key, address,
                           type.kind == ES_TYPE_FLOAT ? es_build_opaque(b, type.key, 0)
                                                      : es_build_constant(b, type.key, 0));
        return;
    }
    es_found found = find(b, type, ES_MEMBER_DEFAULT);
    if (zeroes && !found.is_unknown &&
        (!found.function || (found.function->is_implicit && !found.function->is_modelled)))
        es_build_zero(b, type.key, address);
    if (found.function || found.is_unknown)
        call_member(b, type, found, ES_MEMBER_DEFAULT, address, 0);
}

void es_lower_transfer(es_builder *b, es_typed type, es_register to, es_register from, es_member_kind kind)
{
    if (!es_typed_is_object(type)) {
        es_build_store(b, type.key, to, es_build_load(b, type.key, from));
        return;
    }
    es_found found = find(b, type, kind);
    if (found.function || found.is_unknown)
        call_member(b, type, found, kind, to, from);
    else
        es_build_copy(b, type.key, to, from);
}

void es_lower_destroy(es_builder *b, es_typed type, es_register address)
{
    if (es_typed_needs_destructor(b, type))
        call_member(b, type, find(b, type, ES_MEMBER_DESTROY), ES_MEMBER_DESTROY, address, 0);
}
