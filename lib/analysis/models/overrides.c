/* The steps of a model that call the program's overrides of a library's virtual methods. */
#include "analysis/exec/object_class.h"
#include "analysis/models/callbacks.h"
#include "analysis/query/hooks.h"
#include "analysis/query/policy.h"

static es_object_class class_of(const es_modelling *m, const es_state *state, es_operand object)
{
    if (!object.place)
        return (es_object_class){NULL, false};
    bool is_this = m->call->count && object.place == es_deref(m->call->arguments[0]);
    const es_type *written =
        is_this && m->call->object_class ? es_type_of(m->run->analysis, m->call->object_class) : object.type;

    return es_class_of_object(m->run, state, object.place, written);
}

/* Whether `base`, and no other class of the library, is on each way up from `type` that reaches `base`. */
static bool extends_directly(es_analysis *analysis, const es_type *type, const es_type *base)
{
    if (type == base || !es_derives_from(analysis, type, base))
        return true;
    if (type->is_modelled)
        return false;
    ES_EACH(each, &type->bases)
        if (!extends_directly(analysis, es_type_of(analysis, each->type), base))
            return false;
    return true;
}

bool es_is_extended(const es_modelling *m, const es_state *state, es_operand object)
{
    const es_type *type = class_of(m, state, object).type;

    return type && type != object.type && extends_directly(m->run->analysis, type, object.type);
}

static es_functions overrides_of(const es_modelling *m, es_name name, es_object_class class)
{
    es_analysis *analysis = m->run->analysis;
    es_functions found = {0};

    ES_EACH(method, &analysis->hooks->overridden) {
        const es_type *owner = (*method)->name == name ? es_type_of(analysis, (*method)->owner) : NULL;

        if (!owner || (class.type && !es_derives_from(analysis, class.type, owner)))
            continue;
        ES_EACH(target, es_dispatch(analysis, *method, class.type ? class.type : owner, class.is_exact))
            if (!(*target)->is_modelled)
                ES_PUSH(m->run->arena, &found, *target);
    }
    return found;
}

static es_exits call_override(const es_modelling *m, const es_state *state, const es_function *target,
                              const es_term *object)
{
    es_operands arguments = es_step_operands_from(m, state, 2);
    es_calling calling = {arguments.items, arguments.count, .at = es_point_within(m->at, target->fingerprint)};
    es_exits exits = {0};

    es_call_with(m->run, es_state_copy(m->run->arena, state), target, object, &calling, &exits);
    ES_EACH(returned, &exits.returned)
        if ((*returned)->value)
            es_let_fresh_escape(*returned, (*returned)->value);
    return exits;
}

es_state *es_step_overrides(const es_modelling *m, es_state *state)
{
    es_analysis *analysis = m->run->analysis;
    es_operand object = es_step_operand_at(m, state, 1);
    es_object_class class = class_of(m, state, object);
    es_functions targets = overrides_of(m, m->step->operands[0].word, class);
    bool is_anonymous = !class.type || es_class_is(analysis, class.type, ES_CLASS_RESOURCE);
    es_states after = {0};

    if (analysis->settings.world_is_open && !class.is_exact && class.type && class.type != object.type) {
        es_assumption open = {.kind = ES_ASSUMPTION_OPEN_WORLD, m->step->operands[0].word, m->at.trace, NULL};

        es_assumptions_add(m->run->arena, &state->assumptions, open);
        es_run_assume(m->run, open);
    }
    if (is_anonymous && targets.count)
        es_store(m->run, state, es_resource_records(), es_any(), (es_storing){.at = m->at});
    ES_EACH(target, &targets) {
        es_exits exits = call_override(m, state, *target, is_anonymous ? es_any() : es_address(object.place));

        es_model_take_thrown(m, &exits);
        ES_EACH(returned, &exits.returned)
            ES_PUSH(m->run->arena, &after, *returned);
    }
    return es_join_all(m->run, state, &after);
}
