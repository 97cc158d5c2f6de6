/* A call's checklist and step are found by tracing its arguments back to named constants. The set of lists that a
 * function touches only grows, so the fixpoint over the call graph ends. */
#include "checks/conventions/checklist.h"

#include "base/limits.h"
#include "ir/registers.h"

typedef struct body {
    es_analysis *analysis;
    const es_function *function;
    es_producers producers;
} body;

static bool is_same_local(const body *b, es_register one, es_register other)
{
    uint32_t local = es_local_at(b->producers, one);

    return local != ES_NO_LOCAL && local == es_local_at(b->producers, other);
}

/* Whether `instruction` assigns the local at `address`. `source` is then what it copies, or 0 for a computed value. */
static bool fills(const body *b, const es_instruction *instruction, es_register address, es_register *source)
{
    if (instruction->op == ES_OP_STORE || instruction->op == ES_OP_COPY) {
        *source = instruction->memory.value;
        return is_same_local(b, instruction->memory.address, address);
    }
    const es_function *callee = es_callee_of(b->analysis, instruction);
    if (!callee)
        return false;
    const es_registers *arguments = &instruction->call->arguments;
    if (callee->kind == ES_FUNCTION_CONSTRUCTOR || es_is_named(callee, "operator=")) {
        *source = arguments->count > 1 ? arguments->items[1] : 0;
        return is_same_local(b, arguments->items[0], address);
    }
    /* A call with one argument inside a macro is taken for a conversion of that argument. */
    *source =
        arguments->count == 1 && b->function->sites.items[instruction->site].macros.count ? arguments->items[0] : 0;
    return is_same_local(b, instruction->call->into, address);
}

/* The name of the constant that a value was made from; else NULL. */
static es_name constant_behind(const body *b, es_register value, int depth)
{
    const es_instruction *producer = value && depth < ES_LONGEST_CONSTANT_CHAIN ? b->producers[value] : NULL;
    es_name found = NULL;
    es_register source;

    if (!producer)
        return NULL;
    if (producer->op == ES_OP_GLOBAL) {
        const es_global *global = es_program_global(es_inspect_program(b->analysis), producer->key);

        return global && global->is_const ? global->name : NULL;
    }
    if (producer->op == ES_OP_LOAD || producer->op == ES_OP_DECAY)
        return constant_behind(b, es_derived_from(producer), depth + 1);
    ES_EACH(block, &b->function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            if (!fills(b, instruction, value, &source))
                continue;
            es_name name = constant_behind(b, source, depth + 1);
            if (!name || (found && found != name))
                return NULL;
            found = name;
        }
    }
    return found;
}

static const es_step_list *list_with(const es_analysis *analysis, es_name constant)
{
    const es_step_list *found = NULL;

    ES_EACH(list, &es_inspect_rules(analysis)->step_lists) {
        es_name member = es_intern_printf("%s::%s", list->owner, es_unqualified(constant));

        if (member == constant)
            return list;
        if (es_has_suffix(constant, es_intern_printf("::%s", member)))
            found = list;
    }
    return found;
}

/* The first argument names the checklist, and the second the step. */
static es_checklist_op op_of(const body *b, es_checklist_op_kind kind, const es_call *call)
{
    uint32_t first = es_inspect_function(b->analysis, call->callee)->kind != ES_FUNCTION_FREE;
    es_checklist_op op = {.kind = kind, .step = -1, .names_list = call->arguments.count > first};
    es_name list = op.names_list ? constant_behind(b, call->arguments.items[first], 0) : NULL;
    es_name step = call->arguments.count > first + 1 ? constant_behind(b, call->arguments.items[first + 1], 0) : NULL;

    op.list = list ? list_with(b->analysis, list) : NULL;
    for (uint32_t i = 0; step && op.list && i < op.list->steps.count; i++)
        if (strcmp(op.list->steps.items[i], es_unqualified(step)) == 0 && list_with(b->analysis, step) == op.list)
            op.step = (int)i;
    return op;
}

/* A scope object's destructor ends the step that its constructor began. */
static es_checklist_op end_of(const body *b, const es_call *destruction)
{
    es_checklist_op op = {.kind = ES_CHECKLIST_END, .step = -1};

    ES_EACH(block, &b->function->blocks)
        ES_EACH(instruction, &block->instructions)
            if (instruction->op == ES_OP_CALL && instruction->call->callee &&
                es_inspect_function(b->analysis, instruction->call->callee)->kind == ES_FUNCTION_CONSTRUCTOR &&
                is_same_local(b, instruction->call->arguments.items[0], destruction->arguments.items[0]))
                op = op_of(b, ES_CHECKLIST_END, instruction->call);
    return op;
}

static bool kind_of(es_analysis *analysis, const es_function *callee, es_checklist_op_kind *out)
{
    if (callee->kind == ES_FUNCTION_CONSTRUCTOR || callee->kind == ES_FUNCTION_DESTRUCTOR) {
        *out = callee->kind == ES_FUNCTION_CONSTRUCTOR ? ES_CHECKLIST_BEGIN : ES_CHECKLIST_END;
        return es_is_of_step_scope(analysis, callee);
    }
    ES_EACH(rule, &es_inspect_rules(analysis)->checklists) {
        *out = es_patterns_match(&rule->reset, callee->name) ? ES_CHECKLIST_RESET : ES_CHECKLIST_QUERY;
        if (*out == ES_CHECKLIST_RESET || es_patterns_match(&rule->queries, callee->name))
            return true;
    }
    return false;
}

static uint64_t find_ops(es_checklists *checklists, es_analysis *analysis, const es_function *function)
{
    es_arena scratch = {0};
    body b = {analysis, function, es_producers_of(&scratch, function)};
    uint64_t touched = 0;
    es_checklist_op_kind kind;

    ES_EACH(block, &function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_call *call = instruction->op == ES_OP_CALL ? instruction->call : NULL;

            if (!call || !call->callee || !kind_of(analysis, es_inspect_function(analysis, call->callee), &kind))
                continue;
            es_checklist_op op = kind == ES_CHECKLIST_END ? end_of(&b, call) : op_of(&b, kind, call);
            es_map_put(es_inspect_arena(analysis), &checklists->ops, call,
                       es_arena_copy(es_inspect_arena(analysis), &op, sizeof op));
            touched |= op.list ? es_checklist_bit(analysis, op.list) : UINT64_MAX;
        }
    }
    es_arena_free(&scratch);
    return touched;
}

uint64_t es_checklist_bit(const es_analysis *analysis, const es_step_list *list)
{
    return (uint64_t)1 << (list - es_inspect_rules(analysis)->step_lists.items) % 64;
}

uint64_t es_checklists_touched(const es_checklists *checklists, const es_function *function)
{
    const uint64_t *touched = es_map_get(&checklists->touched, function);

    return touched ? *touched : 0;
}

es_function_list es_bodies_called(es_arena *arena, es_analysis *analysis, const es_call *call)
{
    const es_function *callee = es_inspect_function(analysis, call->callee);
    es_function_list targets = {.items = &callee, .count = callee != NULL};
    es_function_list bodies = {0};

    if (callee && call->receiver)
        targets = es_inspect_overriders(analysis, call);
    ES_EACH(target, &targets)
        ES_EACH(each, &es_program_symbol(es_inspect_program(analysis), (*target)->key)->bodies)
            ES_PUSH(arena, &bodies, each->function);
    return bodies;
}

static bool take_from_callees(es_checklists *checklists, es_analysis *analysis, const es_function *function)
{
    uint64_t *touched = es_map_get(&checklists->touched, function);
    const es_type *owner = es_inspect_type(analysis, function->owner);
    uint64_t before = *touched;
    es_arena scratch = {0};

    ES_EACH(block, &function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            if (instruction->op != ES_OP_CALL || es_map_get(&checklists->ops, instruction->call))
                continue;
            es_function_list bodies = es_bodies_called(&scratch, analysis, instruction->call);
            ES_EACH(callee, &bodies)
                *touched |= es_checklists_touched(checklists, *callee);
        }
    }
    es_arena_free(&scratch);
    if (function->is_virtual || (owner && owner->is_closure))
        checklists->called_in |= *touched;
    return *touched != before;
}

es_checklists *es_checklists_of(es_checking *checking)
{
    es_analysis *analysis = checking->analysis;
    const void *key = &checking->rules->step_lists;
    es_checklists *checklists = es_map_get(checking->shared, key);

    if (checklists)
        return checklists;
    checklists = ES_NEW(checking->arena, es_checklists);
    es_map_put(checking->arena, checking->shared, key, checklists);
    ES_EACH(symbol, &es_inspect_program(analysis)->symbols) {
        ES_EACH(each, &(*symbol)->bodies) {
            uint64_t touched = find_ops(checklists, analysis, each->function);

            es_map_put(es_inspect_arena(analysis), &checklists->touched, each->function,
                       es_arena_copy(es_inspect_arena(analysis), &touched, sizeof touched));
        }
    }
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        ES_EACH(symbol, &es_inspect_program(analysis)->symbols)
            ES_EACH(each, &(*symbol)->bodies)
                has_grown |= take_from_callees(checklists, analysis, each->function);
    }
    return checklists;
}
