#include "ir/mentions.h"

#include "base/map.h"

typedef struct lister {
    es_arena *arena;
    es_arena scratch;
    es_map seen;
    es_names keys;
} lister;

static void add(lister *l, es_name key)
{
    if (key && es_map_add(&l->scratch, &l->seen, key))
        ES_PUSH(l->arena, &l->keys, key);
}

static void add_all(lister *l, const es_names *keys)
{
    ES_EACH(key, keys)
        add(l, *key);
}

static void add_of_type(lister *l, const es_type *type)
{
    add(l, type->target);
    add(l, type->destructor);
    add_all(l, &type->arguments);
    ES_EACH(base, &type->bases)
        add(l, base->type);
    ES_EACH(field, &type->fields)
        add(l, field->type);
}

static void add_of_instruction(lister *l, const es_instruction *in)
{
    const char *dot = in->op == ES_OP_FIELD && in->field.key ? strrchr(in->field.key, '.') : NULL;

    add(l, in->type);
    if (dot)
        add(l, es_intern_n(in->field.key, (size_t)(dot - in->field.key)));
    if (in->op == ES_OP_GLOBAL || in->op == ES_OP_FUNCTION)
        add(l, in->key);
    if (in->op == ES_OP_CONVERT)
        add(l, in->convert.from);
    if (in->op != ES_OP_CALL)
        return;
    add(l, in->call->callee);
    add(l, in->call->signature);
    add(l, in->call->receiver);
    add(l, in->call->object_class);
    add_all(l, &in->call->variadic_types);
}

static void add_of_function(lister *l, const es_function *function)
{
    add(l, function->owner);
    add(l, function->result);
    add_all(l, &function->arguments);
    add_all(l, &function->overrides);
    add_all(l, &function->callbacks);
    ES_EACH(parameter, &function->parameters)
        add(l, parameter->type);
    ES_EACH(local, &function->locals)
        add(l, local->type);
    ES_EACH(block, &function->blocks) {
        ES_EACH(instruction, &block->instructions)
            add_of_instruction(l, instruction);
        add(l, block->exit.type);
    }
}

es_names es_ir_mentions(es_arena *arena, es_entry_kind kind, const void *entry)
{
    lister l = {.arena = arena};

    switch (kind) {
    case ES_ENTRY_TYPE:
        add_of_type(&l, entry);
        break;
    case ES_ENTRY_GLOBAL:
        add(&l, ((const es_global *)entry)->type);
        add(&l, ((const es_global *)entry)->function);
        break;
    case ES_ENTRY_FUNCTION:
        add_of_function(&l, entry);
        break;
    }
    es_arena_free(&l.scratch);
    return l.keys;
}
