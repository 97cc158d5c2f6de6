#include "checks/noexcept_needs.h"

#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"
#include "checks/body.h"

static void need(es_noexcept_needs *needs, const es_function *function)
{
    if (function)
        es_map_put(needs->analysis->arena, &needs->needed, function->key, function);
}

static void need_callees(es_noexcept_needs *needs, const es_function *function)
{
    need(needs, function);
    ES_EACH(block, &function->blocks)
        ES_EACH(instruction, &block->instructions)
            need(needs, es_callee_of(needs->analysis, instruction));
}

static void survey_call(es_noexcept_needs *needs, const es_body_view *view, const es_instruction *call)
{
    es_analysis *analysis = needs->analysis;
    const es_function *callee = es_callee_of(analysis, call);
    const es_type *owner = callee ? es_type_of(analysis, callee->owner) : NULL;
    bool is_guard = es_type_traits(analysis, owner)->guard;

    ES_EACH(argument, &call->call->arguments)
        if (callee && (callee->is_extern_c || is_guard))
            need(needs, es_body_function_in(view, *argument));
    for (uint32_t i = 0; owner && is_guard && i < owner->arguments.count; i++) {
        const es_functions *operators = es_call_operators(analysis, owner->arguments.items[i]);

        for (uint32_t k = 0; operators && k < operators->count; k++)
            need_callees(needs, operators->items[k]);
    }
}

static void survey(es_noexcept_needs *needs, const es_function *function)
{
    es_arena scratch = {0};
    es_body_view view = es_body_view_of(&scratch, needs->analysis, function);

    if (function->kind == ES_FUNCTION_DESTRUCTOR)
        need_callees(needs, function);
    ES_EACH(block, &function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            if (instruction->op == ES_OP_CALL)
                survey_call(needs, &view, instruction);
            /* C libraries also take their callbacks in structs. */
            if (instruction->op == ES_OP_STORE && view.setters[instruction->memory.address]->op == ES_OP_FIELD)
                need(needs, es_body_function_in(&view, instruction->memory.value));
        }
    }
    es_arena_free(&scratch);
}

static bool is_needed_by_kind(const es_analysis *analysis, const es_function *body)
{
    ES_EACH(key, &body->overrides)
        if (es_program_symbol(analysis->program, *key)->declaration->is_noexcept)
            return true;
    return body->special == ES_SPECIAL_MOVE || body->kind == ES_FUNCTION_DESTRUCTOR || body->is_extern_c ||
           strcmp(es_unqualified(body->name), "swap") == 0 ||
           es_patterns_match(&analysis->rules->noexcept_allowed, body->name);
}

bool es_noexcept_is_needed(void *context, const es_result *row)
{
    es_noexcept_needs *needs = context;

    if (!needs->is_surveyed)
        ES_EACH(symbol, &needs->analysis->program->symbols)
            ES_EACH(body, &(*symbol)->bodies)
                survey(needs, body->function);
    needs->is_surveyed = true;
    ES_EACH(body, &row->bodies)
        if (is_needed_by_kind(needs->analysis, *body) || es_map_get(&needs->needed, (*body)->key))
            return true;
    return false;
}
