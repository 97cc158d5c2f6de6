#include "front/lower/cleanups.h"

#include "front/lower/lowering.h"

void es_cleanup_push(es_builder *b, es_cleanup cleanup)
{
    es_cleanup *node = ES_NEW(&b->scratch, es_cleanup);

    *node = cleanup;
    node->outer = b->cleanups;
    if (!node->origin.cursor.kind)
        node->origin = b->origin;
    b->cleanups = node;
}

void es_cleanup_push_destroy(es_builder *b, es_cleanup cleanup, const char *what)
{
    if (!es_typed_needs_destructor(b, cleanup.type))
        return;
    cleanup.kind = ES_CLEANUP_DESTROY;
    cleanup.origin = (es_attribution){.cursor = b->origin.cursor, .phrase = es_intern_printf("destructor of %s", what)};
    es_cleanup_push(b, cleanup);
}

void es_cleanup_push_built(es_builder *b, es_typed element, es_register first, es_register from, es_element_loop loop)
{
    if (element.kind == ES_TYPE_DEPENDENT || !es_typed_needs_destructor(b, element))
        return;
    es_cleanup_push(b, (es_cleanup){.kind = ES_CLEANUP_DESTROY_ELEMENTS,
                                    .type = element,
                                    .object.address = first,
                                    .from = from,
                                    .to = loop.index,
                                    .origin = {.cursor = b->origin.cursor, .phrase = "destructor of an element"},
                                    .only_on_unwind = true});
}

static void destroy_elements(es_builder *b, const es_cleanup *cleanup)
{
    es_element_loop loop = es_build_loop(b, cleanup->from, cleanup->to);

    es_lower_destroy(b, cleanup->type,
                     es_build_offset(b, es_typed_pointer(b, cleanup->type), cleanup->object.address, loop.index));
    es_build_loop_end(b, loop);
}

/* Emits one cleanup, with those outside it in force. */
static void perform(es_builder *b, es_cleanup *cleanup)
{
    es_cleanup *in_force = b->cleanups;
    es_attribution origin = b->origin;
    es_block_id end = 0;

    b->cleanups = cleanup->outer;
    b->origin = cleanup->origin;
    if (cleanup->is_conditional)
        end = es_build_if(b, es_build_load(b, b->bool_type, es_build_local_address(b, cleanup->flag)));
    switch (cleanup->kind) {
    case ES_CLEANUP_DESTROY:
        es_lower_destroy(b, cleanup->type, es_build_address(b, cleanup->object));
        break;
    case ES_CLEANUP_DESTROY_ELEMENTS:
        destroy_elements(b, cleanup);
        break;
    case ES_CLEANUP_FREE:
        es_lower_deallocate(b, cleanup->deallocator, cleanup->type, cleanup->object.address);
        break;
    case ES_CLEANUP_ATTRIBUTE: {
        es_inputs inputs = {0};

        es_build_input(b, &inputs, es_build_address(b, cleanup->object), true);
        es_build_unknown(b, "cleanup attribute", true, inputs, NULL);
        break;
    }
    case ES_CLEANUP_END_CATCH:
        es_build_effect(b, (es_instruction){.op = ES_OP_END_CATCH});
        break;
    case ES_CLEANUP_TRY:
        break;
    }
    if (cleanup->is_conditional)
        es_build_enter(b, end);
    cleanup->origin = b->origin;
    b->origin = origin;
    b->cleanups = in_force;
}

static es_block_id unwind_from(es_builder *b, es_cleanup *cleanup)
{
    if (!cleanup)
        return ES_BLOCK_EXIT;
    if (cleanup->unwind)
        return cleanup->unwind;

    es_block_id next = unwind_from(b, cleanup->outer), current = b->block;
    b->block = cleanup->unwind = es_build_block(b);
    perform(b, cleanup);
    b->blocks.items[b->block].exit =
        next == ES_BLOCK_EXIT ? (es_exit){.kind = ES_EXIT_RESUME} : (es_exit){.kind = ES_EXIT_JUMP, .next = next};
    b->block = current;
    return cleanup->unwind;
}

es_block_id es_cleanup_unwind(es_builder *b)
{
    return unwind_from(b, b->cleanups);
}

void es_cleanup_run(es_builder *b, const es_cleanup *mark)
{
    for (es_cleanup *cleanup = b->cleanups; cleanup && cleanup != mark; cleanup = cleanup->outer)
        if (!cleanup->only_on_unwind && !es_build_is_full(b))
            perform(b, cleanup);
}

void es_cleanup_leave(es_builder *b, es_cleanup *mark)
{
    es_cleanup_run(b, mark);
    b->cleanups = mark;
}

/* Pushes again, outermost first, those from `cleanup` out to `mark` that are wanted. */
static void push_again(es_builder *b, const es_cleanup *cleanup, const es_cleanup *mark,
                       bool (*is_wanted)(const es_cleanup *))
{
    if (!cleanup || cleanup == mark)
        return;
    push_again(b, cleanup->outer, mark, is_wanted);
    if (!is_wanted(cleanup))
        return;
    if (cleanup->outer == b->cleanups) {
        b->cleanups = (es_cleanup *)cleanup;
        return;
    }
    es_cleanup_push(b, *cleanup);
    b->cleanups->unwind = 0;
}

static bool outlives(const es_cleanup *cleanup)
{
    return cleanup->outlives;
}

static bool is_temporary(const es_cleanup *cleanup)
{
    return !cleanup->outlives;
}

static bool is_whole(const es_cleanup *cleanup)
{
    return !cleanup->only_on_unwind;
}

void es_cleanup_end_temporaries(es_builder *b, es_cleanup *mark)
{
    const es_cleanup *innermost = b->cleanups;

    b->cleanups = mark;
    push_again(b, innermost, mark, outlives);
    es_cleanup *kept = b->cleanups;
    push_again(b, innermost, mark, is_temporary);
    es_cleanup_leave(b, kept);
}

void es_cleanup_dismiss(es_builder *b, es_cleanup *mark)
{
    const es_cleanup *innermost = b->cleanups;

    b->cleanups = mark;
    push_again(b, innermost, mark, is_whole);
}

const es_cleanup *es_cleanup_common(const es_cleanup *left, const es_cleanup *right)
{
    for (; left; left = left->outer)
        for (const es_cleanup *other = right; other; other = other->outer)
            if (other == left)
                return left;
    return NULL;
}

/* ---- Temporaries ----
 * One that is made in an arm of `?:`, `&&` or `||` is destroyed after the arms have met, so it is declared, with a flag
 * that says whether it was made, in the block where the full expression began. */

uint32_t es_temporary_begin(es_builder *b, es_typed type, bool is_extended)
{
    es_full_expression *full = &b->full;
    es_block_id current = b->block;
    uint32_t local;

    if (is_extended && full->extended_seen < full->extended.count)
        return full->extended.items[full->extended_seen++];
    local = es_build_new_local(b, NULL, type.key);
    if (is_extended) {
        b->locals.items[local].is_static = full->is_static;
        ES_PUSH(&b->scratch, &full->extended, local);
        full->extended_seen++;
    }
    if (full->conditions || (is_extended && full->is_repeated))
        b->block = full->start;
    es_build_declare(b, local);
    b->block = current;
    return local;
}

static uint32_t set_flag(es_builder *b)
{
    es_block_id current = b->block;

    b->block = b->full.start;
    uint32_t flag = es_build_local(b, NULL, b->bool_type);
    es_register address = es_build_local_address(b, flag);
    es_build_store(b, b->bool_type, address, es_build_constant(b, b->bool_type, 0));
    b->block = current;
    es_build_store(b, b->bool_type, address, es_build_constant(b, b->bool_type, 1));
    return flag;
}

void es_temporary_end(es_builder *b, uint32_t local, es_typed type, bool is_extended)
{
    es_cleanup cleanup = {.type = type, .object.local = local, .outlives = is_extended};

    if (b->locals.items[local].is_static || !es_typed_needs_destructor(b, type))
        return;
    if (b->full.conditions) {
        cleanup.is_conditional = true;
        cleanup.flag = set_flag(b);
    }
    es_cleanup_push_destroy(b, cleanup, "a temporary");
}
