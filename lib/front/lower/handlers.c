/* `throw`, `try` and `catch`. */
#include "front/lower/lowering.h"

/* The exception object is a local that nothing destroys. */
void es_lower_throw(es_builder *b, CXCursor expression)
{
    CXCursor operand = es_syntax_last_operand(b, expression);
    es_typed type = es_typed_of(b, operand);
    es_exit exit = {.kind = ES_EXIT_THROW, .type = type.key};

    if (!es_cursor_exists(operand)) {
        exit = (es_exit){.kind = ES_EXIT_RETHROW};
    } else if (type.kind == ES_TYPE_DEPENDENT) {
        es_lower_unmodelled(b, "dependent throw", expression, (es_goal){0});
        exit = (es_exit){.kind = ES_EXIT_UNREACHABLE};
    } else if (type.kind == ES_TYPE_CLASS) {
        exit.value = es_build_local_address(b, es_build_local(b, NULL, type.key));
        es_lower_initialise(b, type, exit.value, operand, false);
    } else {
        exit.value = es_lower_value(b, operand);
    }
    if (exit.kind != ES_EXIT_UNREACHABLE)
        exit.next = es_cleanup_unwind(b);
    es_build_exit(b, exit);
}

es_try es_try_begin(es_builder *b, CXCursor statement)
{
    es_try attempt = {es_children(&b->scratch, statement), b->cleanups, es_build_block(b)};

    es_cleanup_push(b, (es_cleanup){.kind = ES_CLEANUP_TRY, .unwind = attempt.dispatch});
    return attempt;
}

static es_register caught(es_builder *b, es_name type)
{
    return es_build_value(b, (es_instruction){.op = ES_OP_CAUGHT, .type = type});
}

static void declare_caught(es_builder *b, CXCursor variable)
{
    es_typed type = es_typed_of(b, variable);
    es_name name = es_cursor_spelling(variable);
    es_storage storage = {.local = es_build_local(b, name, type.key)};
    es_register address = es_build_address(b, storage);

    es_variable_bind(b, variable, storage, es_typed_is_reference(type));
    if (!es_typed_is_object(type)) {
        es_build_store(b, type.key, address, caught(b, type.key));
        return;
    }
    /* [except.terminate]: if the copy throws, the program ends. */
    es_build_copy(b, type.key, address, caught(b, b->address_type));
    es_cleanup_push_destroy(b, (es_cleanup){.type = type, .object = storage}, *name ? name : "the caught exception");
}

/* Begins in the block that tests for this handler, and ends in the one that tests for the next. */
static void lower_handler(es_builder *b, CXCursor handler, es_block_id end, bool rethrows)
{
    es_cursors children = es_children(&b->scratch, handler);
    CXCursor variable = children.items[0];
    es_exit test = {.kind = ES_EXIT_CATCH, .next = es_build_block(b), .other = es_build_block(b)};
    es_cleanup *mark = b->cleanups;
    es_attribution outer = es_build_at(b, handler);

    if (variable.kind == CXCursor_VarDecl)
        test.type = es_typed_without_reference(b, es_typed_of(b, variable)).key;
    es_block_id following = test.other;
    if (!test.type)
        test.other = ES_BLOCK_EXIT;
    es_build_exit(b, test);

    b->block = test.next;
    es_cleanup_push(b, (es_cleanup){.kind = ES_CLEANUP_END_CATCH});
    if (test.type)
        declare_caught(b, variable);
    es_lower_scope(b, children.items[children.count - 1]);
    if (rethrows) {
        es_build_implicit(b, "implied rethrow");
        es_build_exit(b, (es_exit){.kind = ES_EXIT_RETHROW, .next = es_cleanup_unwind(b)});
    }
    es_cleanup_leave(b, mark);
    es_build_jump(b, end);
    b->block = following;
    b->origin = outer;
}

void es_try_end(es_builder *b, es_try attempt, bool rethrows)
{
    es_block_id end = es_build_block(b);

    es_cleanup_leave(b, attempt.mark);
    es_build_jump(b, end);
    b->block = attempt.dispatch;
    for (uint32_t i = 1; i < attempt.children.count; i++)
        lower_handler(b, attempt.children.items[i], end, rethrows);

    es_block_id outer = es_cleanup_unwind(b);
    es_build_exit(b, outer == ES_BLOCK_EXIT ? (es_exit){.kind = ES_EXIT_RESUME}
                                            : (es_exit){.kind = ES_EXIT_JUMP, .next = outer});
    b->block = end;
}

/* [dcl.fct.def.coroutine]: what the body throws goes to the promise, which may or may not pass it on. */
void es_lower_coroutine(es_builder *b, CXCursor body)
{
    es_cleanup *mark = b->cleanups;
    es_block_id dispatch = es_build_block(b), handler = es_build_block(b);

    es_lower_unseen(b, "coroutine");
    es_cleanup_push(b, (es_cleanup){.kind = ES_CLEANUP_TRY, .unwind = dispatch});
    es_lower_scope(b, body);
    es_cleanup_leave(b, mark);
    es_build_exit(b, (es_exit){.kind = ES_EXIT_RETURN});

    b->block = dispatch;
    es_build_exit(b, (es_exit){.kind = ES_EXIT_CATCH, .next = handler, .other = ES_BLOCK_EXIT});
    b->block = handler;
    es_cleanup_push(b, (es_cleanup){.kind = ES_CLEANUP_END_CATCH});
    es_lower_unseen(b, "coroutine");
    es_cleanup_leave(b, mark);
    es_build_exit(b, (es_exit){.kind = ES_EXIT_RETURN});
}
