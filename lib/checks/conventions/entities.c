#include "checks/conventions/entities.h"

#include "base/limits.h"
#include "base/text.h"

static bool is_entity_class(const es_entity_variables *v, const es_type *type)
{
    if (!type || type->kind != ES_TYPE_CLASS)
        return false;
    ES_EACH(base, &type->bases)
        if (base->type != type->key && is_entity_class(v, es_inspect_type(v->view->analysis, base->type)))
            return true;
    return es_patterns_match(v->classes, type->name);
}

/* A smart pointer: a template whose first argument is an entity. */
static bool is_handle(const es_entity_variables *v, es_name key)
{
    const es_type *type = es_inspect_type(v->view->analysis, key);

    return type && type->arguments.count &&
           is_entity_class(v, es_inspect_type(v->view->analysis, type->arguments.items[0])) &&
           !is_entity_class(v, type);
}

/* Also notes the templates that serve as handles. */
static bool stands_for_entity(es_entity_variables *v, es_name key)
{
    const es_type *type = es_inspect_type(v->view->analysis, key);

    while (type && (type->kind == ES_TYPE_POINTER || es_view_type(v->view->analysis, type).is_reference))
        type = es_inspect_type(v->view->analysis, type->target);
    if (!type || !is_handle(v, type->key))
        return is_entity_class(v, type);
    es_map_put(v->view->arena, &v->handles, type->name, type);
    return true;
}

static bool is_handle_to_base(const es_entity_variables *v, const es_type *type, es_name source_key)
{
    const es_analysis *analysis = v->view->analysis;
    const es_type *source = es_inspect_type(analysis, source_key);
    const es_type *base = type->arguments.count ? es_inspect_type(analysis, type->arguments.items[0]) : NULL;

    if (source && source->target)
        source = es_inspect_type(analysis, source->target);
    if (source && is_handle(v, source->key))
        source = es_inspect_type(analysis, source->arguments.items[0]);
    return base && source && source->kind == ES_TYPE_CLASS && es_derives_from(analysis, source, base);
}

bool es_entity_is_handle_operation(const es_entity_variables *variables, const es_function *function)
{
    const es_type *owner = es_inspect_type(variables->view->analysis, function->owner);

    /* A conversion to a handle for a base class counts too, even if that class is not an entity. */
    if (owner && function->kind != ES_FUNCTION_FREE)
        return is_handle(variables, owner->key) || es_map_get(&variables->handles, owner->name) ||
               (function->kind == ES_FUNCTION_CONSTRUCTOR && function->parameters.count == 2 &&
                is_handle_to_base(variables, owner, function->parameters.items[1].type));
    return es_has_prefix(es_unqualified(function->name), "operator") || strcmp(function->name, "std::move") == 0 ||
           strcmp(function->name, "std::forward") == 0;
}

static uint32_t variable_at(const es_entity_variables *v, es_register address)
{
    const es_instruction *producer = v->view->producers[address];

    if (producer && producer->op == ES_OP_PARAMETER)
        return producer->index;
    return producer && producer->op == ES_OP_LOCAL ? v->view->function->parameters.count + producer->index
                                                   : ES_NO_VARIABLE;
}

/* The variable that the instruction sets. `from` is the register that it is copied from, or 0 if it is computed. */
static uint32_t assignment(const es_entity_variables *v, const es_instruction *instruction, es_register *from)
{
    *from = 0;
    if (instruction->op == ES_OP_STORE || instruction->op == ES_OP_COPY) {
        *from = instruction->memory.value;
        return variable_at(v, instruction->memory.address);
    }
    if (instruction->op != ES_OP_CALL)
        return ES_NO_VARIABLE;
    const es_function *callee = es_callee_of(v->view->analysis, instruction);
    const es_registers *arguments = &instruction->call->arguments;
    bool is_handle_operation = callee && arguments->count && es_entity_is_handle_operation(v, callee);

    if (instruction->call->into) {
        *from = is_handle_operation ? arguments->items[0] : 0;
        return variable_at(v, instruction->call->into);
    }
    if (!is_handle_operation || (callee->kind != ES_FUNCTION_CONSTRUCTOR && !es_is_named(callee, "operator=")))
        return ES_NO_VARIABLE;
    *from = arguments->count > 1 ? arguments->items[1] : 0;
    return variable_at(v, arguments->items[0]);
}

uint32_t es_entity_set_by(const es_entity_variables *variables, const es_instruction *instruction)
{
    es_register from;

    return assignment(variables, instruction, &from);
}

es_entity_variables es_entity_variables_of(const es_body_view *view, const es_patterns *classes)
{
    const es_function *function = view->function;
    uint32_t first_local = function->parameters.count;
    uint32_t count = first_local + function->locals.count;
    es_entity_variables v = {view,
                             classes,
                             count,
                             ES_NEW_ARRAY(view->arena, bool, count + 1),
                             ES_NEW_ARRAY(view->arena, es_register, count + 1),
                             {0}};
    bool *is_set = ES_NEW_ARRAY(view->arena, bool, count + 1);

    for (uint32_t i = 0; i < count; i++)
        v.is_entity[i] = stands_for_entity(&v, i < first_local ? function->parameters.items[i].type
                                                               : function->locals.items[i - first_local].type);
    ES_EACH(block, &function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            es_register from;
            uint32_t variable = assignment(&v, instruction, &from);

            if (variable == ES_NO_VARIABLE || variable < first_local)
                continue;
            v.origins[variable] = is_set[variable] ? 0 : from;
            is_set[variable] = true;
        }
    }
    return v;
}

uint32_t es_entity_in(const es_entity_variables *variables, es_register value)
{
    uint32_t found = ES_NO_VARIABLE;

    for (uint32_t steps = 0; value && steps < ES_LONGEST_VARIABLE_CHAIN; steps++) {
        const es_instruction *producer = variables->view->producers[value];
        const es_function *callee = es_callee_of(variables->view->analysis, producer);
        uint32_t variable = variable_at(variables, value);

        if (variable != ES_NO_VARIABLE) {
            found = variables->is_entity[variable] ? variable : found;
            value = variables->origins[variable];
        } else if (producer->op == ES_OP_LOAD || (callee && es_entity_is_handle_operation(variables, callee))) {
            value = es_derived_from(producer);
        } else {
            break;
        }
    }
    return found;
}

es_name es_entity_name(const es_entity_variables *variables, uint32_t variable)
{
    const es_function *function = variables->view->function;

    if (!variable && function->kind != ES_FUNCTION_FREE)
        return "this";
    return variable < function->parameters.count ? function->parameters.items[variable].name
                                                 : function->locals.items[variable - function->parameters.count].name;
}
