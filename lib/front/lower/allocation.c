/* `new` and `delete`. Neither shows the operator that it calls, nor `delete` the destructor. */
#include "front/lower/lowering.h"

/* The class's own operator with the fewest parameters from `least` to `most`, if it has one. */
static es_found find_operator(es_builder *b, es_typed type, const char *name, unsigned least, unsigned most)
{
    bool is_unknown = false;

    while (type.kind == ES_TYPE_ARRAY)
        type = es_typed_target(b, type);
    for (unsigned count = least; type.kind == ES_TYPE_CLASS && count <= most; count++) {
        es_found found = es_entity_lookup(b->entities, type.clang, false, name, count);

        if (found.function && found.function->owner)
            return found;
        is_unknown = is_unknown || found.is_unknown;
    }
    return (es_found){.is_unknown = is_unknown};
}

/* Sizes, alignments and tags are opaque. */
static void pass_opaque_until(es_builder *b, es_pending_call *pending, uint32_t count)
{
    while (pending->call.arguments.count < count)
        es_call_pass(b, pending,
                     es_build_opaque(b, pending->callee->parameters.items[pending->call.arguments.count].type, 0));
}

void es_lower_deallocate(es_builder *b, es_found deallocator, es_typed type, es_register address)
{
    if (!deallocator.function) {
        es_build_effect(b, (es_instruction){.op = ES_OP_FREE, .type = type.key, .operand = address});
        return;
    }
    es_pending_call pending = es_call_begin(deallocator);
    es_call_pass(b, &pending, address);
    pass_opaque_until(b, &pending, pending.callee->parameters.count);
    es_call_end_void(b, &pending);
}

/* ---- new ---- */

typedef struct allocation {
    es_register address;
    bool may_be_null;
    bool is_placement; /* the storage was there already */
    bool is_freed;     /* when the initialiser throws */
    es_found deallocator;
} allocation;

static allocation call_class_operator(es_builder *b, es_found found, es_typed type, const es_new_parts *parts)
{
    es_pending_call pending = es_call_begin(found);
    es_typed address = {.key = b->address_type, .kind = ES_TYPE_POINTER};
    const char *name = parts->is_array ? "operator delete[]" : "operator delete";
    unsigned count = parts->placement.count + 1;
    allocation result = {.may_be_null = found.function->is_noexcept,
                         .deallocator = find_operator(b, type, name, count, count == 1 ? 3 : count)};

    pass_opaque_until(b, &pending, 1);
    es_call_pass_all(b, &pending, parts->placement, ES_ORDER_OPEN);
    result.address = es_call_end(b, &pending, address, (es_goal){0}).value;
    result.is_freed = result.deallocator.function || !parts->placement.count;
    return result;
}

static allocation allocate(es_builder *b, es_typed type, const es_new_parts *parts)
{
    es_cursors placement = parts->placement;
    const char *name = parts->is_array ? "operator new[]" : "operator new";
    es_found own =
        parts->is_global ? (es_found){0} : find_operator(b, type, name, placement.count + 1, placement.count + 2);
    es_typed last = es_typed_of(b, placement.count ? placement.items[placement.count - 1] : es_clang.getNullCursor());
    bool is_nothrow = es_typed_is_named(b, last, "std::nothrow_t");
    bool is_aligned =
        placement.count && strstr(es_typed_entry(b, es_typed_of(b, placement.items[0]))->name, "align_val_t");

    if (own.function)
        return call_class_operator(b, own, type, parts);
    if (own.is_unknown)
        es_build_unknown(b, "a class's operator new", true, (es_inputs){0}, NULL);
    if (placement.count == (unsigned)is_nothrow + (unsigned)is_aligned) {
        es_instruction instruction = {
            .op = ES_OP_ALLOCATE, .type = type.key, .allocate = {is_nothrow, parts->is_array}};

        ES_EACH(argument, &placement)
            es_lower_effects(b, *argument);
        return (allocation){.address = es_build_value(b, instruction), .may_be_null = is_nothrow, .is_freed = true};
    }
    bool is_storage = last.kind == ES_TYPE_POINTER && es_typed_target(b, last).kind == ES_TYPE_VOID;
    if (placement.count == 1 && (is_storage || (b->function->is_pattern && last.kind == ES_TYPE_POINTER)))
        return (allocation){.address = es_lower_value(b, placement.items[0]), .is_placement = true};

    es_inputs inputs = {0};
    es_lower_inputs(b, placement, &inputs);
    return (allocation){.address = es_build_unknown(b, "placement operator new", true, inputs, b->address_type)};
}

/* The written elements come first; the rest are default-initialised, or with `()` or `{}` value-initialised. */
static void initialise_array(es_builder *b, es_typed element, es_register first, es_register count,
                             CXCursor initialiser)
{
    CXCursor bare = es_syntax_strip(b, initialiser);
    es_typed written = es_typed_of(b, bare);
    bool has_elements = bare.kind == CXCursor_InitListExpr || bare.kind == CXCursor_CXXParenListInitExpr;
    long long done = has_elements && written.kind == ES_TYPE_ARRAY ? es_clang.getArraySize(written.clang) : 0;

    if (has_elements && written.kind != ES_TYPE_ARRAY) {
        es_lower_unknown(b, "dependent initialisation", true, es_syntax_operands(b, bare),
                         (es_typed){.kind = ES_TYPE_ARRAY}, (es_goal){.into = first});
        return;
    }
    if (done > 0) {
        es_cleanup *mark = b->cleanups;
        es_cursors elements = es_syntax_operands(b, bare);

        /* The storage is a run of elements, not an array object, unless braces were left out. */
        if (elements.count > done)
            es_lower_braces(b, written, first, bare, false);
        for (uint32_t i = 0; elements.count <= done && i < elements.count; i++) {
            es_register slot =
                es_build_offset(b, es_typed_pointer(b, element), first, es_build_constant(b, b->index_type, i));

            es_lower_initialise(b, element, slot, elements.items[i], false);
            es_cleanup_push_destroy(b, (es_cleanup){.type = element, .object.address = slot, .only_on_unwind = true},
                                    "an element");
        }
        if (elements.count < done)
            done = elements.count;
        es_cleanup_dismiss(b, mark);
    }
    if (!es_cursor_exists(initialiser) && element.kind != ES_TYPE_DEPENDENT)
        return;

    es_element_loop loop = es_build_loop(b, es_build_constant(b, b->index_type, done > 0 ? done : 0), count);
    es_cleanup *outer = b->cleanups;
    es_cleanup_push_built(b, element, first, es_build_constant(b, b->index_type, 0), loop);
    es_full_scope scope = es_full_begin(b);
    es_lower_default(b, element, es_build_offset(b, es_typed_pointer(b, element), first, loop.index),
                     bare.kind != CXCursor_CallExpr);
    es_full_end(b, scope);
    es_cleanup_dismiss(b, outer);
    es_build_loop_end(b, loop);
}

/* `new (placement) T[size](initialiser)` */
es_lowered es_lower_new(es_builder *b, CXCursor expression)
{
    es_typed pointer = es_typed_of(b, expression);
    es_new_parts parts = es_new_parts_of(b->entities->tu, expression);
    es_register count = 0;

    if (pointer.kind != ES_TYPE_POINTER)
        return es_lower_unmodelled(b, "dependent new", expression, (es_goal){0});
    es_typed type = es_typed_target(b, pointer);
    if (parts.is_array) {
        es_typed index = {.key = b->index_type, .kind = ES_TYPE_INTEGER};

        count = es_cursor_exists(parts.size) ? es_lower_value_as(b, parts.size, index)
                                             : es_build_opaque(b, b->index_type, 0);
    }

    allocation storage = allocate(b, type, &parts);
    bool is_tested = storage.may_be_null && es_cursor_exists(parts.initialiser);
    es_block_id end = 0;
    if (is_tested) {
        end = es_build_if(
            b, es_build_binary(b, ES_NOT_EQUAL, pointer.key, storage.address, es_build_constant(b, pointer.key, 0)));
        b->full.conditions++;
    }

    es_cleanup *mark = b->cleanups;
    if (storage.is_freed)
        es_cleanup_push(b, (es_cleanup){.kind = ES_CLEANUP_FREE,
                                        .type = type,
                                        .object.address = storage.address,
                                        .deallocator = storage.deallocator,
                                        .only_on_unwind = true});
    if (parts.is_array)
        initialise_array(b, type, storage.address, count, parts.initialiser);
    else if (es_cursor_exists(parts.initialiser))
        es_lower_initialise(b, type, storage.address, parts.initialiser, false);
    else if (type.kind == ES_TYPE_DEPENDENT)
        es_lower_default(b, type, storage.address, false);
    if (storage.is_placement && !parts.is_array)
        es_build_effect(b, (es_instruction){.op = ES_OP_PLACED, .type = type.key, .operand = storage.address});
    es_cleanup_dismiss(b, mark);

    if (is_tested) {
        b->full.conditions--;
        es_build_enter(b, end);
    }
    return es_lowered_value(storage.address);
}

/* ---- delete ---- */

static void destroy_one(es_builder *b, es_typed type, es_register address)
{
    es_found found =
        type.kind == ES_TYPE_CLASS ? es_entity_special(b->entities, type.clang, ES_MEMBER_DESTROY) : (es_found){0};

    if (!found.function || !found.function->is_virtual || es_typed_entry(b, type)->is_final) {
        es_lower_destroy(b, type, address);
        return;
    }
    es_pending_call pending = es_call_begin(found);
    es_call_pass(b, &pending, address);
    pending.call.receiver = type.key;
    es_call_end_void(b, &pending);
}

/* `delete p`, `delete[] p`. The storage is freed even when a destructor throws. */
void es_lower_delete(es_builder *b, CXCursor expression)
{
    CXCursor operand = es_syntax_last_operand(b, expression);
    es_typed pointer = es_typed_of(b, operand);

    if (pointer.kind != ES_TYPE_POINTER) {
        es_lower_unknown(b, "dependent delete", false, es_syntax_operands(b, expression), es_typed_of(b, expression),
                         (es_goal){0});
        return;
    }
    es_typed type = es_typed_target(b, pointer);
    bool is_array = es_delete_is_array(b->entities->tu, expression);
    bool is_global = strcmp(es_syntax_token(b, expression, 0), "::") == 0;
    es_register address = es_lower_value(b, operand);
    es_found own =
        is_global ? (es_found){0} : find_operator(b, type, is_array ? "operator delete[]" : "operator delete", 1, 3);

    if (!es_typed_needs_destructor(b, type)) {
        es_lower_deallocate(b, own, type, address);
        return;
    }
    es_block_id end =
        es_build_if(b, es_build_binary(b, ES_NOT_EQUAL, pointer.key, address, es_build_constant(b, pointer.key, 0)));
    es_cleanup *mark = b->cleanups;
    es_cleanup_push(b,
                    (es_cleanup){.kind = ES_CLEANUP_FREE, .type = type, .object.address = address, .deallocator = own});
    if (is_array) {
        es_element_loop loop =
            es_build_loop(b, es_build_constant(b, b->index_type, 0), es_build_opaque(b, b->index_type, 0));

        es_lower_destroy(b, type, es_build_offset(b, pointer.key, address, loop.index));
        es_build_loop_end(b, loop);
    } else {
        destroy_one(b, type, address);
    }
    es_cleanup_leave(b, mark);
    es_build_enter(b, end);
}
