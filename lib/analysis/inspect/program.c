/* Lookups in the program and the rules. */
#include "analysis/exec/contract.h"
#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"
#include "analysis/verdict/fixes.h"
#include "analysis/verdict/proposal.h"

/* Last, since it declares some of their functions again. */
#include "analysis/inspect.h"
#include "analysis/query/premises.h"

es_arena *es_inspect_arena(const es_analysis *analysis)
{
    return analysis->arena;
}

const es_program *es_inspect_program(const es_analysis *analysis)
{
    return analysis->program;
}

const es_rules *es_inspect_rules(const es_analysis *analysis)
{
    return es_all_rules(analysis);
}

const es_scope *es_inspect_scope(const es_analysis *analysis)
{
    return analysis->scope;
}

const es_function *es_inspect_function(const es_analysis *analysis, es_name key)
{
    const es_symbol *symbol = es_symbol_by_key(analysis, key);

    return symbol ? symbol->declaration : NULL;
}

const es_function *es_inspect_body(const es_analysis *analysis, const es_function *function)
{
    const es_symbol *symbol = es_symbol_by_key(analysis, function->key);

    return symbol && symbol->bodies.count ? symbol->bodies.items[0].function : NULL;
}

const es_function *es_callee_of(const es_analysis *analysis, const es_instruction *instruction)
{
    return instruction->op == ES_OP_CALL ? es_inspect_function(analysis, instruction->call->callee) : NULL;
}

const es_function *es_prototype_of(const es_analysis *analysis, const es_call *call)
{
    return es_inspect_function(analysis, call->callee ? call->callee : call->signature);
}

static es_function_list list_of(const es_functions *functions)
{
    return functions ? (es_function_list){.items = functions->items, .count = functions->count} : (es_function_list){0};
}

es_function_list es_inspect_overriders(es_analysis *analysis, const es_call *call)
{
    return list_of(es_dispatch(analysis, es_prototype_of(analysis, call), es_type_of(analysis, call->receiver), false));
}

es_function_list es_inspect_call_operators(const es_analysis *analysis, es_name type)
{
    return list_of(es_call_operators(analysis, type));
}

bool es_inspect_may_catch(const es_analysis *analysis, es_name caught, const es_thrown *thrown)
{
    return es_handler_takes(analysis, caught, thrown) != ES_NEVER;
}

bool es_inspect_is_excluded(const es_analysis *analysis, es_name file)
{
    return analysis->scope->is_excluded(analysis->scope->context, file);
}

bool es_has_row(const es_analysis *analysis, const es_function *function)
{
    return function->definition && analysis->scope->is_listed(analysis->scope->context, function->definition);
}

bool es_is_named(const es_function *function, const char *name)
{
    return strcmp(es_unqualified(function->name), name) == 0;
}

es_type_view es_view_type(es_analysis *analysis, const es_type *type)
{
    const es_traits *traits = es_type_traits(analysis, type);

    return (es_type_view){.is_reference = es_is_reference(type),
                          .is_in_memory = es_is_in_memory(type),
                          .is_modelled = traits->is_modelled,
                          .has_types_rule = traits->like != NULL,
                          .is_plain = traits->is_plain,
                          .is_pointer_like = traits->is_pointer_like,
                          .is_sole_owner = traits->is_sole_owner,
                          .guard = traits->guard,
                          .allocator = traits->allocator};
}

es_function_view es_view_function(es_analysis *analysis, const es_function *function)
{
    const es_matched_rules *matched = es_rules_matching(analysis, function);

    return (es_function_view){.throwing = matched->throwing,
                              .mutating = matched->mutating,
                              .model = matched->model,
                              .is_basic_by_design = matched->by_design != NULL,
                              .is_in_pair = matched->pair != NULL,
                              .is_unobservable = matched->is_unobservable};
}

es_name es_inspect_observable_field(es_analysis *analysis, es_name key)
{
    const es_term *field = es_field_slot(analysis, key);

    return es_is_observable(field) ? field->slot->name : NULL;
}

es_name es_inspect_observable_global(es_analysis *analysis, const es_function *function, es_name key)
{
    const es_term *place = es_global_place(analysis, key);

    return es_is_observable(place) ? es_describe_place_in(analysis, function, place) : NULL;
}
