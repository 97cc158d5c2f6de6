/* The `__atomic_*` and `__c11_atomic_*` builtins. Another thread may write at any time, so each access is volatile.
 * Whatever order they are written in, libclang shows the object's address, the memory order, then the rest. */
#include "base/text.h"
#include "front/lower/lowering.h"

enum { OBJECT, ORDER, VALUE, FAILURE_ORDER, DESIRED, WEAK, MOST_OPERANDS };

typedef struct atomic {
    const char *operation; /* the name without its prefix */
    bool is_indirect;      /* values come and go through pointers, as in `__atomic_store(&object, &value, order)` */
    es_typed type;         /* of the object's value */
    es_typed result;
    es_register operands[MOST_OPERANDS];
    uint32_t count;
} atomic;

static es_register load(es_builder *b, const atomic *a)
{
    return es_build_value(
        b, (es_instruction){.op = ES_OP_LOAD, .type = a->type.key, .memory = {a->operands[OBJECT], 0, true}});
}

static void store(es_builder *b, const atomic *a, es_register value)
{
    es_build_effect(
        b, (es_instruction){.op = ES_OP_STORE, .type = a->type.key, .memory = {a->operands[OBJECT], value, true}});
}

static es_register given(es_builder *b, const atomic *a, uint32_t index)
{
    return a->is_indirect ? es_build_load(b, a->type.key, a->operands[index]) : a->operands[index];
}

/* The place for a result is the last operand. */
static es_register give(es_builder *b, const atomic *a, es_register value)
{
    if (!a->is_indirect)
        return value;
    es_build_store(b, a->type.key, a->operands[a->count - 1], value);
    return 0;
}

static es_register compare_and_exchange(es_builder *b, const atomic *a)
{
    es_register before = load(b, a), succeeds = es_build_opaque(b, b->bool_type, 0);
    es_block_id success = es_build_block(b), failure = es_build_block(b), end = es_build_block(b);

    es_build_branch(b, succeeds, success, failure);
    b->block = success;
    store(b, a, given(b, a, DESIRED));
    es_build_jump(b, end);
    b->block = failure;
    es_build_store(b, a->type.key, a->operands[VALUE], before);
    es_build_enter(b, end);
    return succeeds;
}

/* `fetch_add` gives the old value, `add_fetch` the new one. */
static es_register modify(es_builder *b, const atomic *a)
{
    bool adds = strstr(a->operation, "add"), subtracts = strstr(a->operation, "sub");
    es_register before = load(b, a);
    es_register after = (adds || subtracts) && a->type.kind == ES_TYPE_INTEGER
                            ? es_build_binary(b, adds ? ES_ADD : ES_SUBTRACT, a->type.key, before, a->operands[VALUE])
                            : es_build_opaque(b, a->type.key, before);

    store(b, a, after);
    return strstr(a->operation, "fetch_") ? before : after;
}

static bool is(const atomic *a, const char *operation)
{
    return es_has_prefix(a->operation, operation);
}

/* How many operands the operation has at least; 0 for one that is not known. */
static uint32_t operands_needed(const atomic *a)
{
    if (is(a, "init"))
        return 2;
    if (is(a, "load"))
        return 2 + a->is_indirect;
    if (is(a, "exchange"))
        return 3 + a->is_indirect;
    if (is(a, "compare_exchange"))
        return DESIRED + 1;
    return is(a, "store") || strstr(a->operation, "fetch") ? 3 : 0;
}

static es_register perform(es_builder *b, const atomic *a)
{
    if (is(a, "load"))
        return give(b, a, load(b, a));
    if (is(a, "compare_exchange"))
        return compare_and_exchange(b, a);
    if (is(a, "init") || is(a, "store")) {
        store(b, a, given(b, a, a->count - 1));
        return 0;
    }
    if (!is(a, "exchange"))
        return modify(b, a);
    es_register value = given(b, a, VALUE), before = load(b, a);
    store(b, a, value);
    return give(b, a, before);
}

/* Not the object's own type, which may be an `_Atomic`. */
static es_typed value_type(es_builder *b, const atomic *a, es_cursors operands)
{
    if (a->is_indirect || is(a, "compare_exchange"))
        return es_typed_target(b, es_typed_of(b, operands.items[VALUE]));
    return a->result.kind == ES_TYPE_VOID ? es_typed_of(b, operands.items[operands.count - 1]) : a->result;
}

es_lowered es_lower_atomic(es_builder *b, CXCursor expression, es_name name, es_goal goal)
{
    es_cursors operands = es_syntax_operands(b, expression);
    const char *prefix_end = strstr(name, "atomic_");
    atomic a = {.operation = prefix_end ? prefix_end + strlen("atomic_") : "",
                .result = es_typed_of(b, expression),
                .count = operands.count};

    a.is_indirect = !strstr(name, "c11") && !strstr(name, "fetch") && strcmp(name + strlen(name) - 2, "_n") != 0;
    bool is_known = operands_needed(&a) && a.count >= operands_needed(&a) && a.count <= MOST_OPERANDS;
    ES_EACH(operand, &operands)
        is_known &= !es_typed_is_object(es_typed_of(b, *operand));
    if (is_known)
        a.type = value_type(b, &a, operands);
    if (!is_known || es_typed_is_object(a.type) || a.type.kind == ES_TYPE_VOID)
        return es_lower_unknown(b, name, false, operands, a.result, goal);

    for (uint32_t i = 0; i < a.count; i++)
        a.operands[i] = es_lower_value(b, operands.items[i]);
    return es_lowered_value(perform(b, &a));
}
