/* Reads a rule off declarations. A rule matches by name and overrides bodies, so it has to cover every overload. */
#include "analysis/verdict/proposal.h"

#include "analysis/exec/callable.h"
#include "analysis/query/overloads.h"
#include "analysis/query/policy.h"
#include "rules/pattern.h"

enum { NAMEABLE_ARGUMENTS = 64 };

/* A span by value, or a const reference to a shared_ptr, gives as much access as a plain pointer. */
static bool gives_write_access(es_analysis *analysis, const es_type *type)
{
    if (!type)
        return true;
    if (!es_is_reference(type) && type->kind != ES_TYPE_POINTER)
        return es_type_traits(analysis, type)->writes_through;
    const es_type *target = es_type_of(analysis, type->target);
    const es_traits *traits = es_type_traits(analysis, target);

    return !type->target_is_const ||
           (target && traits->writes_through && (traits->is_pointer_like || target->kind == ES_TYPE_POINTER));
}

/* Weakens the rule until it holds for this function too. `mutates` cannot name what a callback does, nor variable
 * arguments. */
static bool cover(es_analysis *analysis, const es_symbol *symbol, es_function_rule *rule)
{
    const es_function *function = symbol->declaration;
    uint32_t first = function->kind != ES_FUNCTION_FREE;
    bool runs_own_code = symbol->bodies.count || function->callbacks.count;

    if (function->is_variadic || function->parameters.count > first + NAMEABLE_ARGUMENTS)
        return false;
    if (!function->is_noexcept && (!function->is_extern_c || runs_own_code))
        rule->effect = ES_EFFECT_BASIC;
    rule->mutates_global |= runs_own_code;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const es_type *type = es_type_of(analysis, function->parameters.items[i].type);

        if (i < first)
            rule->mutates_this |= gives_write_access(analysis, type);
        else if (es_is_callable(analysis, es_is_reference(type) ? es_type_of(analysis, type->target) : type))
            return false;
        else if (gives_write_access(analysis, type))
            rule->mutates_arguments |= (uint64_t)1 << (i - first);
    }
    return true;
}

bool es_propose_rule(es_analysis *analysis, es_name name, es_function_rule *out)
{
    const es_overloads *list = es_overloads_of(analysis, name);

    *out = (es_function_rule){.effect = ES_EFFECT_NOTHROW, .says_mutates = true};
    if (!list)
        return false;
    ES_EACH(symbol, list)
        if (!cover(analysis, *symbol, out))
            return false;
    return true;
}

const char *es_proposed_rule_text(es_analysis *analysis, es_name name)
{
    es_function_rule rule;
    es_buffer text = {0};

    if (!es_propose_rule(analysis, name, &rule))
        return NULL;
    const char *comma = rule.mutates_this ? ", " : "";

    es_buffer_printf(&text, "{match: '%s', effect: %s, mutates: [%s", es_name_pattern(analysis->arena, name),
                     rule.effect == ES_EFFECT_NOTHROW ? "nothrow" : "basic", rule.mutates_this ? "this" : "");
    for (unsigned i = 0; i < NAMEABLE_ARGUMENTS; i++) {
        if (rule.mutates_arguments >> i & 1) {
            es_buffer_printf(&text, "%sarg%u", comma, i);
            comma = ", ";
        }
    }
    if (rule.mutates_global)
        es_buffer_printf(&text, "%sglobal", comma);
    es_buffer_puts(&text, "]}");
    return es_buffer_finish(&text, analysis->arena);
}
