/* Validation goes on after a failure and reports only the first, so no function here has to return a status. */
#include "ir/validate.h"

#include "base/map.h"

typedef struct checker {
    es_arena scratch;
    es_map types, fields, globals, functions;
    const es_function *function;
    bool *is_set; /* by register */
    bool has_failed;
    es_error *err;
} checker;

static void ES_PRINTF(2, 3) fail(checker *c, const char *format, ...)
{
    va_list arguments;

    if (c->has_failed)
        return;
    c->has_failed = true;
    va_start(arguments, format);
    es_error_set(c->err, "%s", es_arena_vprintf(&c->scratch, format, arguments));
    va_end(arguments);
}

static void add_entry(checker *c, es_map *map, const char *what, es_name key, const void *entry)
{
    if (!key)
        fail(c, "a %s has no key", what);
    else if (es_map_get(map, key))
        fail(c, "the %s %s has two entries", what, key);
    else
        es_map_put(&c->scratch, map, key, entry);
}

static const void *need(checker *c, const es_map *map, const char *what, es_name key)
{
    const void *entry = key ? es_map_get(map, key) : NULL;

    if (!key)
        fail(c, "the key of a %s is missing", what);
    else if (!entry)
        fail(c, "the %s %s has no entry", what, key);
    return entry;
}

static void need_type(checker *c, es_name key)
{
    need(c, &c->types, "type", key);
}

static void allow_type(checker *c, es_name key)
{
    if (key)
        need_type(c, key);
}

static void need_types(checker *c, const es_names *keys)
{
    ES_EACH(key, keys)
        need_type(c, *key);
}

static const es_function *need_function(checker *c, es_name key)
{
    return need(c, &c->functions, "function", key);
}

static void need_index(checker *c, const char *what, uint32_t index, uint32_t count)
{
    if (index >= count)
        fail(c, "there is no %s %u", what, index);
}

static void need_block(checker *c, es_block_id block)
{
    need_index(c, "block", block, c->function->blocks.count);
}

static void need_unwind(checker *c, es_block_id block)
{
    if (block != ES_BLOCK_EXIT)
        need_block(c, block);
}

static void need_register(checker *c, es_register value)
{
    if (value >= c->function->register_count || !c->is_set[value])
        fail(c, "r%u is used and never set", value);
}

static void allow_register(checker *c, es_register value)
{
    if (value)
        need_register(c, value);
}

static void check_call(checker *c, const es_call *call)
{
    if (!call) {
        fail(c, "a call has no operands");
        return;
    }
    const es_function *callee = need_function(c, call->callee ? call->callee : call->signature);

    if (!call->callee)
        need_register(c, call->target);
    allow_type(c, call->receiver);
    allow_type(c, call->object_class);
    allow_register(c, call->into);
    need_types(c, &call->variadic_types);
    ES_EACH(argument, &call->arguments)
        need_register(c, *argument);
    if (callee && call->arguments.count != callee->parameters.count + call->variadic_types.count)
        fail(c, "%s takes %u arguments and %u variadic ones, and is given %u", callee->key, callee->parameters.count,
             call->variadic_types.count, call->arguments.count);
}

static void check_instruction(checker *c, const es_instruction *in)
{
    need_index(c, "site", in->site, c->function->sites.count);
    allow_type(c, in->type);
    if (es_is_value(in) && !in->result)
        fail(c, "a value has no result register");
    switch (in->op) {
    case ES_OP_CONSTANT:
    case ES_OP_RESULT:
    case ES_OP_CAUGHT:
    case ES_OP_END_CATCH:
        break;
    case ES_OP_OPAQUE:
        ES_EACH(input, &in->inputs)
            need_register(c, *input);
        break;
    case ES_OP_PARAMETER:
        need_index(c, "parameter", in->index, c->function->parameters.count);
        break;
    case ES_OP_LOCAL:
    case ES_OP_DECLARE:
        need_index(c, "local", in->index, c->function->locals.count);
        break;
    case ES_OP_GLOBAL:
        need(c, &c->globals, "global", in->key);
        break;
    case ES_OP_FUNCTION:
        need_function(c, in->key);
        break;
    case ES_OP_FIELD:
        need_register(c, in->field.object);
        need(c, &c->fields, "field", in->field.key);
        break;
    case ES_OP_DECAY:
    case ES_OP_PLACED:
    case ES_OP_FREE:
        need_register(c, in->operand);
        break;
    case ES_OP_OFFSET:
    case ES_OP_BINARY:
        need_register(c, in->binary.left);
        need_register(c, in->binary.right);
        break;
    case ES_OP_CONVERT:
        need_register(c, in->convert.operand);
        need_type(c, in->convert.from);
        break;
    case ES_OP_LOAD:
    case ES_OP_ZERO:
        need_register(c, in->memory.address);
        break;
    case ES_OP_STORE:
    case ES_OP_COPY:
        need_register(c, in->memory.address);
        need_register(c, in->memory.value);
        break;
    case ES_OP_ALLOCATE:
    case ES_OP_MAY_THROW:
        need_unwind(c, in->unwind);
        break;
    case ES_OP_CALL:
        need_unwind(c, in->unwind);
        check_call(c, in->call);
        break;
    case ES_OP_UNKNOWN:
        need_unwind(c, in->unwind);
        ES_EACH(input, &in->unknown->inputs)
            need_register(c, input->value);
        break;
    }
}

static void check_exit(checker *c, const es_exit *exit)
{
    need_index(c, "site", exit->site, c->function->sites.count);
    allow_type(c, exit->type);
    allow_register(c, exit->value);
    switch (exit->kind) {
    case ES_EXIT_JUMP:
        need_block(c, exit->next);
        break;
    case ES_EXIT_BRANCH:
        need_register(c, exit->value);
        need_block(c, exit->next);
        need_block(c, exit->other);
        break;
    case ES_EXIT_THROW:
    case ES_EXIT_RETHROW:
        need_unwind(c, exit->next);
        break;
    case ES_EXIT_CATCH:
        need_block(c, exit->next);
        need_unwind(c, exit->other);
        break;
    case ES_EXIT_RETURN:
    case ES_EXIT_RESUME:
    case ES_EXIT_UNREACHABLE:
        break;
    }
}

static void note_results(checker *c, const es_block *block)
{
    ES_EACH(in, &block->instructions) {
        if (!in->result)
            continue;
        if (in->result >= c->function->register_count)
            fail(c, "r%u is past the register count", in->result);
        else if (c->is_set[in->result])
            fail(c, "r%u is set twice", in->result);
        else
            c->is_set[in->result] = true;
    }
}

static void check_body(checker *c, const es_function *function)
{
    c->function = function;
    c->is_set = ES_NEW_ARRAY(&c->scratch, bool, (size_t)function->register_count + 1);
    ES_EACH(block, &function->blocks)
        note_results(c, block);
    for (uint32_t id = 0; id < function->blocks.count && !c->has_failed; id++) {
        const es_block *block = &function->blocks.items[id];

        for (uint32_t i = 0; i < block->instructions.count; i++) {
            check_instruction(c, &block->instructions.items[i]);
            if (c->has_failed) {
                es_error_wrap(c->err, "b%u, instruction %u", id, i);
                return;
            }
        }
        check_exit(c, &block->exit);
        if (c->has_failed)
            es_error_wrap(c->err, "b%u, exit", id);
    }
}

static void check_function(checker *c, const es_function *function)
{
    if (!function->name)
        fail(c, "it has no name");
    allow_type(c, function->owner);
    allow_type(c, function->result);
    need_types(c, &function->arguments);
    ES_EACH(parameter, &function->parameters)
        need_type(c, parameter->type);
    ES_EACH(local, &function->locals)
        need_type(c, local->type);
    ES_EACH(key, &function->overrides)
        need_function(c, *key);
    ES_EACH(key, &function->callbacks)
        need_function(c, *key);
    if (function->definition && !(function->definition->id && function->definition->at.file))
        fail(c, "its definition has no id or no file");
    if (!c->has_failed)
        check_body(c, function);
}

static void check_type(checker *c, const es_type *type)
{
    allow_type(c, type->target);
    need_types(c, &type->arguments);
    if (type->destructor)
        need_function(c, type->destructor);
    ES_EACH(base, &type->bases)
        need_type(c, base->type);
    ES_EACH(field, &type->fields)
        need_type(c, field->type);
}

static void index_entries(checker *c, const es_unit *unit)
{
    ES_EACH(type, &unit->types) {
        add_entry(c, &c->types, "type", type->key, type);
        ES_EACH(field, &type->fields)
            add_entry(c, &c->fields, "field", field->key, field);
    }
    ES_EACH(global, &unit->globals)
        add_entry(c, &c->globals, "global", global->key, global);
    ES_EACH(function, &unit->functions)
        add_entry(c, &c->functions, "function", function->key, function);
}

static bool check_entries(checker *c, const es_unit *unit)
{
    ES_EACH(type, &unit->types) {
        check_type(c, type);
        if (c->has_failed)
            return es_error_wrap(c->err, "type %s", type->key);
    }
    ES_EACH(global, &unit->globals) {
        allow_type(c, global->type);
        if (global->function)
            need_function(c, global->function);
        if (c->has_failed)
            return es_error_wrap(c->err, "global %s", global->key);
    }
    ES_EACH(function, &unit->functions) {
        check_function(c, function);
        if (c->has_failed)
            return es_error_wrap(c->err, "function %s", function->key);
    }
    return true;
}

bool es_ir_validate(const es_unit *unit, es_error *err)
{
    checker c = {.err = err};

    index_entries(&c, unit);
    bool ok = !c.has_failed && check_entries(&c, unit);
    es_arena_free(&c.scratch);
    return ok;
}
