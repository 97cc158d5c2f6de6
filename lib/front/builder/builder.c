#include "front/builder/builder.h"

#include "front/builder/typed.h"

void es_build_start(es_builder *b, es_entities *entities, es_function *function, CXCursor origin,
                    es_landing_pad *landing_pad)
{
    *b = (es_builder){
        .entities = entities,
        .landing_pad = landing_pad,
        .arena = entities->arena,
        .function = function,
        .definition = origin,
        .bool_type = es_entity_plain_type(entities, "bool")->key,
        .index_type = es_entity_plain_type(entities, "long")->key,
        .address_type = es_entity_plain_type(entities, "void *")->key,
        .predates_cxx17 = entities->tu->predates_cxx17,
        .register_count = 1,
        .origin = {.cursor = origin, .phrase = function->name, .site = 1},
    };
    ES_PUSH(&b->scratch, &b->sites, es_entity_site(entities, origin, function->name));
    b->block = es_build_block(b);
}

/* ---- Sites ---- */

es_attribution es_build_at(es_builder *b, CXCursor cursor)
{
    es_attribution previous = b->origin;

    /* A binary operator always has a location, and asking for it would walk the whole of a long sum. */
    if (!previous.is_pinned &&
        (cursor.kind == CXCursor_BinaryOperator ||
         !es_clang.equalLocations(es_clang.getCursorLocation(cursor), es_clang.getNullLocation())))
        b->origin = (es_attribution){.cursor = cursor};
    return previous;
}

es_attribution es_build_implicit(es_builder *b, const char *phrase)
{
    es_attribution previous = b->origin;

    if (!previous.is_pinned)
        b->origin = (es_attribution){.cursor = previous.cursor, .phrase = phrase};
    return previous;
}

/* A site is costly to make, so only an instruction that a finding may point at gets its own. The others share the
 * latest. */
static uint32_t site_for(es_builder *b, bool is_evidence)
{
    if (!b->origin.site && is_evidence) {
        ES_PUSH(&b->scratch, &b->sites, es_entity_site(b->entities, b->origin.cursor, b->origin.phrase));
        b->origin.site = b->sites.count;
        b->sites.items[b->sites.count - 1].open_expression = b->full.is_repeated ? b->full.start + 1 : 0;
        b->sites.items[b->sites.count - 1].is_reversed = b->full.is_reversed;
    }
    return (b->origin.site ? b->origin.site : b->sites.count) - 1;
}

/* ---- Blocks ---- */

es_block_id es_build_block(es_builder *b)
{
    ES_PUSH(&b->scratch, &b->blocks, (es_block){.exit.kind = ES_EXIT_UNREACHABLE});
    return b->blocks.count - 1;
}

void es_build_exit(es_builder *b, es_exit exit)
{
    exit.site = site_for(b, exit.kind != ES_EXIT_JUMP && exit.kind != ES_EXIT_BRANCH);
    b->blocks.items[b->block].exit = exit;
    b->block = es_build_block(b);
}

void es_build_jump(es_builder *b, es_block_id target)
{
    es_build_exit(b, (es_exit){.kind = ES_EXIT_JUMP, .next = target});
}

void es_build_branch(es_builder *b, es_register condition, es_block_id if_true, es_block_id if_false)
{
    es_build_exit(b, (es_exit){.kind = ES_EXIT_BRANCH, .value = condition, .next = if_true, .other = if_false});
}

void es_build_enter(es_builder *b, es_block_id target)
{
    es_build_jump(b, target);
    b->block = target;
}

es_block_id es_build_if(es_builder *b, es_register condition)
{
    es_block_id then = es_build_block(b), end = es_build_block(b);

    es_build_branch(b, condition, then, end);
    b->block = then;
    return end;
}

es_element_loop es_build_loop(es_builder *b, es_register from, es_register count)
{
    es_element_loop loop = {.counter = es_build_local(b, NULL, b->index_type), .head = es_build_block(b)};

    es_build_store(b, b->index_type, es_build_local_address(b, loop.counter), from);
    es_build_enter(b, loop.head);
    loop.index = es_build_load(b, b->index_type, es_build_local_address(b, loop.counter));
    loop.end = es_build_if(b, es_build_binary(b, ES_LESS, b->index_type, loop.index, count));
    return loop;
}

void es_build_loop_end(es_builder *b, es_element_loop loop)
{
    es_register next = es_build_binary(b, ES_ADD, b->index_type, loop.index, es_build_constant(b, b->index_type, 1));

    es_build_store(b, b->index_type, es_build_local_address(b, loop.counter), next);
    es_build_jump(b, loop.head);
    b->block = loop.end;
}

/* ---- Instructions ---- */

/* Findings point at what changes memory or may throw. */
static bool may_be_evidence(const es_instruction *instruction)
{
    es_op op = instruction->op;

    return es_has_unwind(instruction) || op == ES_OP_STORE || op == ES_OP_COPY || op == ES_OP_ZERO ||
           op == ES_OP_PLACED || op == ES_OP_FREE;
}

void es_build_effect(es_builder *b, es_instruction instruction)
{
    b->instruction_count++;
    if (es_has_unwind(&instruction))
        instruction.unwind = es_may_unwind(&instruction) ? b->landing_pad(b) : ES_BLOCK_EXIT;
    instruction.site = site_for(b, may_be_evidence(&instruction));
    ES_PUSH(&b->scratch, &b->blocks.items[b->block].instructions, instruction);
}

es_register es_build_value(es_builder *b, es_instruction instruction)
{
    instruction.result = b->register_count++;
    es_build_effect(b, instruction);
    return instruction.result;
}

es_register es_build_constant(es_builder *b, es_name type, int64_t constant)
{
    return es_build_value(b, (es_instruction){.op = ES_OP_CONSTANT, .type = type, .constant = constant});
}

es_register es_build_opaque(es_builder *b, es_name type, es_register input)
{
    es_registers inputs = {0};

    if (input)
        ES_PUSH(b->arena, &inputs, input);
    return es_build_value(b, (es_instruction){.op = ES_OP_OPAQUE, .type = type, .inputs = inputs});
}

es_register es_build_parameter(es_builder *b, uint32_t index)
{
    es_name type = b->function->parameters.items[index].type;

    return es_build_value(b, (es_instruction){.op = ES_OP_PARAMETER, .type = type, .index = index});
}

es_register es_build_binary(es_builder *b, es_operator op, es_name type, es_register left, es_register right)
{
    return es_build_value(b, (es_instruction){.op = ES_OP_BINARY, .type = type, .binary = {op, left, right}});
}

es_register es_build_offset(es_builder *b, es_name pointer_type, es_register pointer, es_register count)
{
    return es_build_value(
        b, (es_instruction){.op = ES_OP_OFFSET, .type = pointer_type, .binary = {ES_ADD, pointer, count}});
}

es_register es_build_decay(es_builder *b, es_typed array, es_register address)
{
    es_name type = es_typed_pointer(b, es_typed_target(b, array));

    return es_build_value(b, (es_instruction){.op = ES_OP_DECAY, .type = type, .operand = address});
}

es_register es_build_element(es_builder *b, es_typed array, es_register address, es_register index)
{
    es_name type = es_typed_pointer(b, es_typed_target(b, array));

    return es_build_offset(b, type, es_build_decay(b, array, address), index);
}

es_register es_build_length(es_builder *b, es_typed array)
{
    long long length = es_clang.getArraySize(array.clang);

    return length < 0 ? es_build_opaque(b, b->index_type, 0) : es_build_constant(b, b->index_type, length);
}

es_register es_build_load(es_builder *b, es_name type, es_register address)
{
    return es_build_value(b, (es_instruction){.op = ES_OP_LOAD, .type = type, .memory.address = address});
}

void es_build_store(es_builder *b, es_name type, es_register address, es_register value)
{
    es_build_effect(b, (es_instruction){.op = ES_OP_STORE, .type = type, .memory = {address, value, false}});
}

void es_build_copy(es_builder *b, es_name type, es_register to, es_register from)
{
    es_build_effect(b, (es_instruction){.op = ES_OP_COPY, .type = type, .memory = {to, from, false}});
}

void es_build_zero(es_builder *b, es_name type, es_register address)
{
    es_build_effect(b, (es_instruction){.op = ES_OP_ZERO, .type = type, .memory.address = address});
}

void es_build_input(es_builder *b, es_inputs *inputs, es_register value, bool is_writable)
{
    if (value)
        ES_PUSH(b->arena, inputs, (es_input){value, is_writable});
}

es_register es_build_unknown(es_builder *b, const char *what, bool may_throw, es_inputs inputs, es_name type)
{
    es_instruction unknown = {.op = ES_OP_UNKNOWN, .type = type, .unknown = ES_NEW(b->arena, es_construct)};

    *unknown.unknown = (es_construct){es_intern(what), may_throw, {inputs.items, inputs.count, inputs.count}};
    if (type)
        return es_build_value(b, unknown);
    es_build_effect(b, unknown);
    return 0;
}

/* ---- Locals ---- */

uint32_t es_build_new_local(es_builder *b, es_name name, es_name type)
{
    ES_PUSH(&b->scratch, &b->locals, (es_local){.name = name && *name ? name : NULL, .type = type});
    return b->locals.count - 1;
}

void es_build_declare(es_builder *b, uint32_t local)
{
    es_build_effect(b, (es_instruction){.op = ES_OP_DECLARE, .type = b->locals.items[local].type, .index = local});
}

uint32_t es_build_local(es_builder *b, es_name name, es_name type)
{
    uint32_t local = es_build_new_local(b, name, type);

    es_build_declare(b, local);
    return local;
}

es_register es_build_local_address(es_builder *b, uint32_t local)
{
    return es_build_value(b, (es_instruction){.op = ES_OP_LOCAL, .type = b->address_type, .index = local});
}

es_register es_build_address(es_builder *b, es_storage storage)
{
    return storage.address ? storage.address : es_build_local_address(b, storage.local);
}
