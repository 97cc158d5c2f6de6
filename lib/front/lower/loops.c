/* `while`, `for`, `do` and range-for. */
#include "base/text.h"
#include "front/lower/lowering.h"

/* Lowers the body and goes on where `continue` does. */
static void lower_body(es_builder *b, CXCursor body, es_jump_target on_break)
{
    es_jump_target outer_break = b->on_break, outer_continue = b->on_continue;

    b->on_break = on_break;
    b->on_continue = (es_jump_target){es_build_block(b), b->cleanups};
    es_lower_scope(b, body);
    es_build_enter(b, b->on_continue.block);
    b->on_break = outer_break;
    b->on_continue = outer_continue;
}

/* The condition's variable lives for one turn. */
void es_lower_loop(es_builder *b, CXCursor statement)
{
    es_statement_parts parts = es_statement_parts_of(b->entities->tu, statement);
    es_block_id head = es_build_block(b), body = es_build_block(b), done = es_build_block(b);
    es_cleanup *mark = b->cleanups;

    es_lower_init_statement(b, &parts);
    es_jump_target end = {es_build_block(b), b->cleanups};
    es_build_enter(b, head);
    es_lower_declaration(b, parts.variable);
    if (es_cursor_exists(parts.condition))
        es_full_branch(b, parts.condition, body, done);
    else
        es_build_jump(b, body);

    b->block = done;
    es_cleanup_run(b, end.cleanups);
    es_build_jump(b, end.block);

    b->block = body;
    lower_body(b, parts.body, end);
    if (es_cursor_exists(parts.step))
        es_lower_statement(b, parts.step);
    es_cleanup_leave(b, end.cleanups);
    es_build_jump(b, head);
    b->block = end.block;
    es_cleanup_leave(b, mark);
}

void es_lower_do(es_builder *b, CXCursor statement)
{
    es_cursors children = es_children(&b->scratch, statement);
    es_block_id head = es_build_block(b), end = es_build_block(b);

    es_build_enter(b, head);
    lower_body(b, children.items[0], (es_jump_target){end, b->cleanups});
    es_full_branch(b, children.items[children.count - 1], head, end);
    b->block = end;
}

/* ---- Range-for ----
 * The loop variable's initialiser names the compiler's `__begin`, and that one's names `__range`, so both are lowered
 * as declarations. `__end`, `!=` and `++` are nowhere to be seen, and are found from the types. */

typedef struct range_loop {
    es_typed range, iterator, sentinel;
    CXCursor begin;
    es_storage end;
    es_register range_address;
} range_loop;

typedef struct name_search {
    const char *prefix;
    CXCursor found;
} name_search;

static enum CXChildVisitResult match_name(CXCursor cursor, CXCursor parent, CXClientData data)
{
    name_search *search = data;

    (void)parent;
    if (cursor.kind != CXCursor_DeclRefExpr || !es_has_prefix(es_cursor_spelling(cursor), search->prefix))
        return CXChildVisit_Recurse;
    search->found = es_clang.getCursorReferenced(cursor);
    return CXChildVisit_Break;
}

static CXCursor hidden_variable(CXCursor user, const char *prefix)
{
    name_search search = {prefix, es_clang.getNullCursor()};
    CXCursor initialiser = es_clang.Cursor_getVarDeclInitializer(user);

    if (es_cursor_exists(initialiser) && match_name(initialiser, user, &search) == CXChildVisit_Recurse)
        es_clang.visitChildren(initialiser, match_name, &search);
    return search.found;
}

static es_register unknown_step(es_builder *b, const char *what, es_register first, es_register second, es_name type)
{
    es_inputs inputs = {0};

    es_build_input(b, &inputs, first, true);
    es_build_input(b, &inputs, second, true);
    return es_build_unknown(b, what, true, inputs, type);
}

static es_pending_call begin_on(es_builder *b, es_found found, es_typed type, es_register object)
{
    es_pending_call pending = es_call_begin(found);

    es_call_pass_object(b, &pending, type, object, false);
    if (found.function->is_virtual)
        pending.call.receiver = type.key;
    return pending;
}

static void lower_end(es_builder *b, range_loop *loop)
{
    es_attribution outer = es_build_implicit(b, "end() of the range");
    es_found found = loop->range.kind == ES_TYPE_CLASS
                         ? es_entity_lookup(b->entities, loop->range.clang, es_typed_is_const(loop->range), "end", 0)
                         : (es_found){0};
    es_pending_call pending = es_call_begin(found);
    es_typed result = found.function ? es_call_result(b, &pending, loop->iterator) : loop->iterator;

    loop->sentinel = es_typed_without_reference(b, result);
    loop->end.local = es_build_local(b, NULL, loop->sentinel.key);

    es_register address = es_build_address(b, loop->end);
    es_full_scope scope = es_full_begin(b);
    if (loop->range.kind == ES_TYPE_ARRAY) {
        es_build_store(b, loop->sentinel.key, address,
                       es_build_element(b, loop->range, loop->range_address, es_build_length(b, loop->range)));
    } else if (!found.function) {
        unknown_step(b, "end() of a range", loop->range_address, address, NULL);
    } else {
        pending = begin_on(b, found, loop->range, loop->range_address);
        es_call_pass_all(b, &pending, (es_cursors){0}, ES_ORDER_FORWARD);
        es_lowered end = es_call_end(b, &pending, result, (es_goal){.into = address});
        if (!end.is_place)
            es_build_store(b, loop->sentinel.key, address, es_lowered_load(b, end, loop->sentinel));
        else if (end.value != address)
            es_lower_transfer(b, loop->sentinel, address, end.value, ES_MEMBER_COPY);
    }
    es_full_end(b, scope);
    es_cleanup_push_destroy(b, (es_cleanup){.type = loop->sentinel, .object = loop->end}, "the range's end");
    b->origin = outer;
}

/* Calls `left == right` or `left != right`, whichever exists, and tells whether they differ. */
static es_register call_comparison(es_builder *b, const es_typed types[2], const es_register objects[2])
{
    static const char *const names[] = {"operator!=", "operator=="};
    es_typed boolean = {.key = b->bool_type, .kind = ES_TYPE_BOOL};

    for (unsigned attempt = 0; attempt < 4; attempt++) {
        unsigned left = attempt / 2, is_equality = attempt % 2;
        es_found found = types[left].kind == ES_TYPE_CLASS
                             ? es_entity_lookup(b->entities, types[left].clang, false, names[is_equality], 1)
                             : (es_found){0};

        if (!found.function)
            continue;
        es_pending_call pending = begin_on(b, found, types[left], objects[left]);
        es_call_pass_object(b, &pending, types[1 - left], objects[1 - left], false);
        es_typed declared = es_call_result(b, &pending, boolean), result = es_typed_without_reference(b, declared);
        es_register value = es_lowered_load(b, es_call_end(b, &pending, declared, (es_goal){0}), result);
        value = es_lower_convert(b, value, result, boolean);
        return is_equality ? es_build_binary(b, ES_EQUAL, b->bool_type, value, es_build_constant(b, b->bool_type, 0))
                           : value;
    }
    return unknown_step(b, "operator!= of a range's iterator", objects[0], objects[1], b->bool_type);
}

static es_register lower_has_more(es_builder *b, const range_loop *loop)
{
    es_typed types[2] = {loop->iterator, loop->sentinel};
    es_register objects[2] = {es_variable_address(b, loop->begin), es_build_address(b, loop->end)};

    if (!es_typed_is_object(types[0]) && !es_typed_is_object(types[1])) {
        es_register position = es_build_load(b, types[0].key, objects[0]);

        return es_build_binary(b, ES_NOT_EQUAL, types[0].key, position, es_build_load(b, types[1].key, objects[1]));
    }
    es_attribution outer = es_build_implicit(b, "!= on the range's iterator");
    es_full_scope scope = es_full_begin(b);
    es_register differs = call_comparison(b, types, objects);
    es_full_end(b, scope);
    b->origin = outer;
    return differs;
}

static void lower_advance(es_builder *b, const range_loop *loop)
{
    es_typed type = loop->iterator;
    es_register address = es_variable_address(b, loop->begin);
    es_attribution outer = es_build_implicit(b, "++ on the range's iterator");
    es_found found =
        type.kind == ES_TYPE_CLASS ? es_entity_lookup(b->entities, type.clang, false, "operator++", 0) : (es_found){0};

    if (type.kind == ES_TYPE_POINTER) {
        es_register position = es_build_load(b, type.key, address);

        es_build_store(b, type.key, address,
                       es_build_offset(b, type.key, position, es_build_constant(b, b->index_type, 1)));
    } else if (found.function) {
        es_full_scope scope = es_full_begin(b);
        es_pending_call pending = begin_on(b, found, type, address);

        es_call_end(b, &pending, es_call_result(b, &pending, (es_typed){.kind = ES_TYPE_VOID}), (es_goal){0});
        es_full_end(b, scope);
    } else {
        unknown_step(b, "operator++ of a range's iterator", address, 0, NULL);
    }
    b->origin = outer;
}

/* Over a dependent range, each turn is one unknown step that yields the variable. */
static void lower_dependent_range(es_builder *b, const es_statement_parts *parts)
{
    es_full_scope scope = es_full_begin(b);
    es_inputs inputs = {0};
    es_cursors range = {(CXCursor *)&parts->condition, 1, 1};
    es_block_id head = es_build_block(b);

    if (es_cursor_exists(parts->condition))
        es_lower_inputs(b, range, &inputs);
    es_build_enter(b, head);
    es_register element = es_build_unknown(b, "dependent range", true, inputs, b->address_type);
    es_block_id end = es_build_if(b, es_build_opaque(b, b->bool_type, 0));
    es_cursors bindings = es_children(&b->scratch, parts->variable);

    es_variable_bind(b, parts->variable, (es_storage){.address = element}, false);
    ES_EACH(binding, &bindings)
        if (binding->kind == CXCursor_UnexposedDecl)
            es_variable_bind(b, *binding, (es_storage){.address = element}, false);
    lower_body(b, parts->body, (es_jump_target){end, b->cleanups});
    es_build_jump(b, head);
    b->block = end;
    es_full_end(b, scope);
}

void es_lower_range_for(es_builder *b, CXCursor statement)
{
    es_statement_parts parts = es_statement_parts_of(b->entities->tu, statement);
    range_loop loop = {.begin = hidden_variable(parts.variable, "__begin")};
    CXCursor range = hidden_variable(loop.begin, "__range");
    es_cleanup *mark = b->cleanups;

    es_lower_init_statement(b, &parts);
    if (!es_cursor_exists(range)) {
        lower_dependent_range(b, &parts);
        es_cleanup_leave(b, mark);
        return;
    }
    es_lower_declaration(b, range);
    es_attribution outer = es_build_at(b, parts.condition), begin = es_build_implicit(b, "begin() of the range");
    b->origin.is_pinned = true;
    es_lower_declaration(b, loop.begin);
    b->origin = begin;
    loop.range = es_typed_without_reference(b, es_typed_of(b, range));
    loop.range_address = es_variable_address(b, range);
    loop.iterator = es_typed_of(b, loop.begin);
    lower_end(b, &loop);

    es_block_id head = es_build_block(b);
    es_build_enter(b, head);
    es_jump_target end = {es_build_if(b, lower_has_more(b, &loop)), b->cleanups};
    es_build_implicit(b, es_intern_printf("initialisation of %s from the range", es_cursor_spelling(parts.variable)));
    b->origin.is_pinned = true;
    es_lower_declaration(b, parts.variable);
    b->origin = begin;
    lower_body(b, parts.body, end);
    es_cleanup_leave(b, end.cleanups);
    lower_advance(b, &loop);
    es_build_jump(b, head);

    b->block = end.block;
    b->origin = outer;
    es_cleanup_leave(b, mark);
}
