/* A checklist and a step are known by the constants that a call's arguments were made from. What a function touches
 * only grows, so the fixpoint over the calls ends. */
#include "checks/checklist.h"

#include "analysis/exec/contract.h"
#include "analysis/query/policy.h"

enum { LONGEST_CHAIN = 16 };

typedef struct body {
    es_analysis *analysis;
    const es_function *function;
    const es_instruction **definitions; /* by register */
} body;

static const es_function *callee_of(const es_analysis *analysis, const es_call *call)
{
    return call->callee ? es_program_symbol(analysis->program, call->callee)->declaration : NULL;
}

static bool is_same_local(const body *b, es_register one, es_register other)
{
    return one && b->definitions[one]->op == ES_OP_LOCAL && b->definitions[other]->op == ES_OP_LOCAL &&
           b->definitions[one]->index == b->definitions[other]->index;
}

/* Whether `instruction` gives the local at `address` a value, and if so from what; 0 when that is not one thing. */
static bool fills(const body *b, const es_instruction *instruction, es_register address, es_register *source)
{
    if (instruction->op == ES_OP_STORE || instruction->op == ES_OP_COPY) {
        *source = instruction->memory.value;
        return is_same_local(b, instruction->memory.address, address);
    }
    const es_function *callee = instruction->op == ES_OP_CALL ? callee_of(b->analysis, instruction->call) : NULL;
    if (!callee)
        return false;
    const es_registers *arguments = &instruction->call->arguments;
    if (callee->kind == ES_FUNCTION_CONSTRUCTOR || strcmp(es_unqualified(callee->name), "operator=") == 0) {
        *source = arguments->count > 1 ? arguments->items[1] : 0;
        return is_same_local(b, arguments->items[0], address);
    }
    /* Only a conversion inside the macro is taken to keep the name. */
    *source =
        arguments->count == 1 && b->function->sites.items[instruction->site].macros.count ? arguments->items[0] : 0;
    return is_same_local(b, instruction->call->into, address);
}

/* The name of the constant that a value was made from; else NULL. */
static es_name constant_behind(const body *b, es_register value, int depth)
{
    const es_instruction *definition = value && depth < LONGEST_CHAIN ? b->definitions[value] : NULL;
    es_name found = NULL;
    es_register source;

    if (!definition)
        return NULL;
    if (definition->op == ES_OP_GLOBAL) {
        const es_global *global = es_program_global(b->analysis->program, definition->key);

        return global && global->is_const ? global->name : NULL;
    }
    if (definition->op == ES_OP_LOAD || definition->op == ES_OP_DECAY)
        return constant_behind(b, definition->op == ES_OP_LOAD ? definition->memory.address : definition->operand,
                               depth + 1);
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

    ES_EACH(list, &analysis->rules->step_lists) {
        es_name member = es_intern_printf("%s::%s", list->owner, es_unqualified(constant));

        if (member == constant)
            return list;
        if (es_has_suffix(constant, es_intern_printf("::%s", member)))
            found = list;
    }
    return found;
}

/* The first argument names the checklist, and the second the step. */
static es_move move_of(const body *b, es_move_kind kind, const es_call *call)
{
    uint32_t first = callee_of(b->analysis, call)->kind != ES_FUNCTION_FREE;
    es_move move = {.kind = kind, .step = -1, .names_list = call->arguments.count > first};
    es_name list = move.names_list ? constant_behind(b, call->arguments.items[first], 0) : NULL;
    es_name step = call->arguments.count > first + 1 ? constant_behind(b, call->arguments.items[first + 1], 0) : NULL;

    move.list = list ? list_with(b->analysis, list) : NULL;
    for (uint32_t i = 0; step && move.list && i < move.list->steps.count; i++)
        if (strcmp(move.list->steps.items[i], es_unqualified(step)) == 0 && list_with(b->analysis, step) == move.list)
            move.step = (int)i;
    return move;
}

/* The end of a step is that of the scope which began it. */
static es_move end_of(const body *b, const es_call *destruction)
{
    es_move move = {.kind = ES_MOVE_END, .step = -1};

    ES_EACH(block, &b->function->blocks)
        ES_EACH(instruction, &block->instructions)
            if (instruction->op == ES_OP_CALL && instruction->call->callee &&
                callee_of(b->analysis, instruction->call)->kind == ES_FUNCTION_CONSTRUCTOR &&
                is_same_local(b, instruction->call->arguments.items[0], destruction->arguments.items[0]))
                move = move_of(b, ES_MOVE_END, instruction->call);
    return move;
}

static bool kind_of(const es_analysis *analysis, const es_function *callee, es_move_kind *out)
{
    if (callee->kind >= ES_FUNCTION_CONSTRUCTOR) {
        *out = callee->kind == ES_FUNCTION_CONSTRUCTOR ? ES_MOVE_BEGIN : ES_MOVE_END;
        return es_is_of_step_scope(analysis, callee);
    }
    ES_EACH(rule, &analysis->rules->checklists) {
        *out = es_patterns_match(&rule->reset, callee->name) ? ES_MOVE_RESET : ES_MOVE_QUERY;
        if (*out == ES_MOVE_RESET || es_patterns_match(&rule->queries, callee->name))
            return true;
    }
    return false;
}

static uint64_t find_moves(es_checklists *checklists, es_analysis *analysis, const es_function *function)
{
    es_arena scratch = {0};
    body b = {analysis, function, ES_NEW_ARRAY(&scratch, const es_instruction *, function->register_count + 1)};
    uint64_t touched = 0;
    es_move_kind kind;

    ES_EACH(block, &function->blocks)
        ES_EACH(instruction, &block->instructions)
            b.definitions[instruction->result] = instruction;
    ES_EACH(block, &function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_call *call = instruction->op == ES_OP_CALL ? instruction->call : NULL;

            if (!call || !call->callee || !kind_of(analysis, callee_of(analysis, call), &kind))
                continue;
            es_move move = kind == ES_MOVE_END ? end_of(&b, call) : move_of(&b, kind, call);
            es_map_put(analysis->arena, &checklists->moves, call, es_arena_copy(analysis->arena, &move, sizeof move));
            touched |= move.list ? es_checklist_bit(analysis, move.list) : UINT64_MAX;
        }
    }
    es_arena_free(&scratch);
    return touched;
}

uint64_t es_checklist_bit(const es_analysis *analysis, const es_step_list *list)
{
    return (uint64_t)1 << (list - analysis->rules->step_lists.items) % 64;
}

uint64_t es_checklists_touched(const es_checklists *checklists, const es_function *function)
{
    const uint64_t *touched = es_map_get(&checklists->touched, function);

    return touched ? *touched : 0;
}

es_functions es_bodies_called(es_arena *arena, es_analysis *analysis, const es_call *call)
{
    const es_function *callee = callee_of(analysis, call);
    const es_functions direct = {.items = &callee, .count = callee != NULL};
    es_functions bodies = {0};

    ES_EACH(target, callee && call->receiver
                        ? es_dispatch(analysis, callee, es_type_of(analysis, call->receiver), false)
                        : &direct)
        ES_EACH(each, &es_program_symbol(analysis->program, (*target)->key)->bodies)
            ES_PUSH(arena, &bodies, each->function);
    return bodies;
}

static bool take_from_callees(es_checklists *checklists, es_analysis *analysis, const es_function *function)
{
    uint64_t *touched = es_map_get(&checklists->touched, function);
    const es_type *owner = es_type_of(analysis, function->owner);
    uint64_t before = *touched;
    es_arena scratch = {0};

    ES_EACH(block, &function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            if (instruction->op != ES_OP_CALL || es_map_get(&checklists->moves, instruction->call))
                continue;
            es_functions bodies = es_bodies_called(&scratch, analysis, instruction->call);
            ES_EACH(callee, &bodies)
                *touched |= es_checklists_touched(checklists, *callee);
        }
    }
    es_arena_free(&scratch);
    if (function->is_virtual || (owner && owner->is_closure))
        checklists->called_in |= *touched;
    return *touched != before;
}

es_checklists *es_checklists_of(es_analysis *analysis)
{
    es_checklists *checklists = analysis->checklists;

    if (checklists)
        return checklists;
    checklists = analysis->checklists = ES_NEW(analysis->arena, es_checklists);
    ES_EACH(symbol, &analysis->program->symbols) {
        ES_EACH(each, &(*symbol)->bodies) {
            uint64_t touched = find_moves(checklists, analysis, each->function);

            es_map_put(analysis->arena, &checklists->touched, each->function,
                       es_arena_copy(analysis->arena, &touched, sizeof touched));
        }
    }
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        ES_EACH(symbol, &analysis->program->symbols)
            ES_EACH(each, &(*symbol)->bodies)
                has_grown |= take_from_callees(checklists, analysis, each->function);
    }
    return checklists;
}
