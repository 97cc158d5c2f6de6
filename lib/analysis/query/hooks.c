/* Searches the whole program for the calls and overrides that change what the library does. */
#include "analysis/query/hooks.h"

#include "analysis/query/policy.h"

static bool is_library(const es_function *function, const char *name)
{
    return function->is_modelled && strcmp(function->name, name) == 0;
}

static bool may_be_new_handler(const es_analysis *analysis, const es_function *function)
{
    const es_type *result = es_type_of(analysis, function->result);
    const es_type *owner = es_type_of(analysis, function->owner);

    return result && result->kind == ES_TYPE_VOID &&
           function->parameters.count == (function->kind != ES_FUNCTION_FREE) &&
           (function->kind == ES_FUNCTION_FREE || (owner && owner->is_closure));
}

static void add_once(es_arena *arena, es_functions *list, const es_function *function)
{
    ES_EACH(known, list)
        if (*known == function)
            return;
    ES_PUSH(arena, list, function);
}

/* The instruction that sets a register. */
static const es_instruction *source_of(const es_function *body, es_register name)
{
    ES_EACH(block, &body->blocks)
        ES_EACH(instruction, &block->instructions)
            if (instruction->result == name)
                return instruction;
    return NULL;
}

typedef struct handler_search {
    es_analysis *analysis;
    es_name setter;
    es_functions named;     /* those that a call of the setter names */
    es_functions addressed; /* all of the right type whose address is taken */
    bool is_passed_along;   /* some call of the setter gets a variable */
} handler_search;

static void search_instruction(handler_search *s, const es_function *body, const es_instruction *instruction)
{
    bool is_setting = instruction->op == ES_OP_CALL && instruction->call->callee == s->setter;
    const es_instruction *source = is_setting ? source_of(body, instruction->call->arguments.items[0]) : instruction;

    if (source && source->op == ES_OP_FUNCTION) {
        const es_function *function = es_symbol_by_key(s->analysis, source->key)->declaration;

        if (may_be_new_handler(s->analysis, function))
            add_once(s->analysis->arena, is_setting ? &s->named : &s->addressed, function);
    } else if (is_setting) {
        s->is_passed_along |= !source || source->op != ES_OP_CONSTANT;
    }
}

static int by_key(const void *left, const void *right)
{
    return strcmp((*(const es_function *const *)left)->key, (*(const es_function *const *)right)->key);
}

static es_functions find_new_handlers(es_analysis *analysis, const es_function *setter)
{
    handler_search s = {.analysis = analysis, .setter = setter->key};

    ES_EACH(symbol, &analysis->program->symbols) {
        ES_EACH(body, &(*symbol)->bodies) {
            const es_function *function = body->function;

            if (function->at.file && analysis->scope->is_excluded(analysis->scope->context, function->at.file))
                continue;
            ES_EACH(block, &function->blocks)
                ES_EACH(instruction, &block->instructions)
                    search_instruction(&s, function, instruction);
        }
    }
    return s.is_passed_along ? s.addressed : s.named;
}

static bool is_own_buffer_method(es_analysis *analysis, const es_function *function)
{
    if (function->is_modelled || function->is_noexcept)
        return false;
    ES_EACH(key, &function->overrides) {
        const es_function *overridden = es_symbol_by_key(analysis, *key)->declaration;

        if (es_class_is(analysis, es_type_of(analysis, overridden->owner), ES_CLASS_BUFFER))
            return true;
    }
    return false;
}

static uint64_t add_functions(uint64_t digest, es_functions *functions)
{
    ES_SORT(functions, by_key);
    ES_EACH(function, functions)
        digest = es_stir(digest, (*function)->fingerprint);
    return es_stir(digest, functions->count);
}

const es_hooks *es_hooks_find(es_analysis *analysis)
{
    es_hooks *hooks = ES_NEW(analysis->arena, es_hooks);

    ES_EACH(symbol, &analysis->program->symbols) {
        const es_function *function = (*symbol)->declaration;

        hooks->arms_streams |= is_library(function, "std::basic_ios::exceptions") && function->parameters.count > 1;
        hooks->overrides_buffer |= is_own_buffer_method(analysis, function);
        hooks->sets_unexpected |= is_library(function, "std::set_unexpected");
        if (is_library(function, "std::set_new_handler") && function->parameters.count == 1)
            hooks->new_handlers = find_new_handlers(analysis, function);
        if (function->is_modelled && es_map_get(&analysis->overriders, function->key))
            ES_PUSH(analysis->arena, &hooks->overridden, function);
    }
    hooks->digest = add_functions(
        add_functions(1U + hooks->arms_streams + 2U * hooks->overrides_buffer + 4U * hooks->sets_unexpected,
                      &hooks->overridden),
        &hooks->new_handlers);
    return hooks;
}
