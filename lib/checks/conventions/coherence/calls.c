/* What a call does to the watched state: by a rule, by its model's steps, or by its bodies. */
#include "checks/conventions/coherence/reader.h"

typedef struct call {
    es_body_reader *r;
    const es_call *ir;
    const es_function *callee;
    es_tracked_value given; /* what the arguments were computed from, and a saved value among them */
    es_tracked_value result;
} call;

static const es_access_path *argument(const call *c, uint32_t index)
{
    return es_reader_place(c->r, index < c->ir->arguments.count ? c->ir->arguments.items[index] : 0);
}

/* The type of the object that an argument refers to, if the callee may change it; else NULL. */
static es_name writable_type(const call *c, uint32_t index)
{
    const es_type *type = index < c->callee->parameters.count
                              ? es_inspect_type(c->r->analysis, c->callee->parameters.items[index].type)
                              : NULL;

    return type && !type->target_is_const ? type->target : NULL;
}

static es_tracked_value gather(const call *c)
{
    es_tracked_value given = {0};

    for (uint32_t i = 0; i < c->ir->arguments.count; i++) {
        es_tracked_value value = c->r->registers[c->ir->arguments.items[i]];
        const es_type *type = i < c->callee->parameters.count
                                  ? es_inspect_type(c->r->analysis, c->callee->parameters.items[i].type)
                                  : NULL;

        if (value.target && type && (type->target || es_view_type(c->r->analysis, type).is_in_memory))
            value = es_reader_load(c->r, value.target);
        given.sources |= value.sources;
        if (value.local && !given.saved && (i || c->callee->kind == ES_FUNCTION_FREE)) {
            given.saved = value.saved;
            given.local = value.local;
        }
    }
    return given;
}

/* ---- Bodies ---- */

/* Translates a callee's access path into the caller's. The arguments of a callback are not known. */
static const es_access_path *rebase(const call *c, const es_access_path *path, bool is_callback)
{
    if (path->root != ES_ROOT_PARAMETER)
        return path;
    if (!path->parent && is_callback)
        return path->index ? argument(c, 0) : es_access_path_root(c->r->paths, ES_ROOT_ELSEWHERE, 0);
    if (!path->parent)
        return argument(c, path->index);
    const es_access_path *parent = rebase(c, path->parent, is_callback);
    return path->field ? es_access_path_field(c->r->paths, parent, path->field) : es_reader_load(c->r, parent).target;
}

static void run_body(call *c, const es_function *body, bool is_callback)
{
    es_body_reader *r = c->r;
    es_routine *routine = es_routine_of(r->coherence, body);
    /* A library function hands its callback the elements of its first argument. */
    es_tracked_value value = is_callback ? (es_tracked_value){0} : c->given;

    ES_PUSH(r->paths->arena, &r->action.callees, routine);
    r->action.flags |= routine->flags;
    r->action.reinferer = r->action.reinferer ? r->action.reinferer : routine->reinferer;
    /* A routine that calls itself adds to this very list. */
    for (size_t i = 0, count = routine->writes.count; i < count; i++) {
        es_watched_write made = routine->writes.items[i];
        const es_access_path *place = rebase(c, made.object, is_callback);

        if (is_callback && made.object->root == ES_ROOT_PARAMETER && made.object->index && !made.object->parent)
            place = es_reader_load(r, place).target;
        made.is_stale &= made.of.significant || !(routine->flags & (ES_ACTION_REINFERS | ES_ACTION_UPDATES));
        es_reader_write(r, place, made, value);
    }
    if (is_callback)
        return;
    c->result.sources |= routine->result_sources;
    if (routine->result && !c->result.target)
        c->result.target = rebase(c, routine->result, false);
}

static bool run_bodies(call *c, es_name key, bool is_callback)
{
    const es_symbol *symbol = es_program_symbol(es_inspect_program(c->r->analysis), key);
    bool has_body = false;

    if (!symbol)
        return false;
    ES_EACH(body, &symbol->bodies) {
        if (body->function->blocks.count) {
            run_body(c, body->function, is_callback);
            has_body = true;
        }
    }
    return has_body;
}

/* Unseen code is not taken to write significant fields, but it may update a cache that is passed to it. */
static void run_unseen(call *c)
{
    for (uint32_t i = 0; i < c->ir->arguments.count; i++) {
        es_name type = writable_type(c, i);

        if (type && (argument(c, i)->in.inferred || es_watched_in_type(c->r->paths, type).inferred))
            c->r->action.flags |= ES_ACTION_UPDATES;
    }
}

static void run_ruled(call *c, const es_function_rule *rule)
{
    uint32_t first = c->callee->kind != ES_FUNCTION_FREE;

    for (uint32_t i = 0; i < c->ir->arguments.count; i++)
        if (i < first ? rule->mutates_this : i - first < 64 && (rule->mutates_arguments >> (i - first) & 1))
            es_reader_replace(c->r, argument(c, i), NULL, c->given);
    if (rule->mutates_this || rule->mutates_arguments)
        run_unseen(c);
}

/* ---- Models ---- */

static bool erases(es_verb verb)
{
    return verb == ES_VERB_ERASE || verb == ES_VERB_ERASE_AT || verb == ES_VERB_POP || verb == ES_VERB_POP_FRONT ||
           verb == ES_VERB_SET || verb == ES_VERB_ASSIGN || verb == ES_VERB_SWAP || verb == ES_VERB_DELETE;
}

static bool changes(es_verb verb)
{
    return erases(verb) || verb == ES_VERB_MIX || verb == ES_VERB_CHANGE || verb == ES_VERB_TAKE ||
           verb == ES_VERB_PUSH || verb == ES_VERB_PUSH_FRONT || verb == ES_VERB_EXTEND || verb == ES_VERB_RESIZE ||
           verb == ES_VERB_INSERT || verb == ES_VERB_ADD || verb == ES_VERB_SUBTRACT || verb == ES_VERB_COPY ||
           verb == ES_VERB_MAKE;
}

static bool is_pointer_like(const call *c, uint32_t index)
{
    const es_type *type = es_inspect_type(c->r->analysis, c->callee->parameters.items[index].type);
    es_type_view traits =
        es_view_type(c->r->analysis, type && type->target ? es_inspect_type(c->r->analysis, type->target) : type);

    return traits.is_pointer_like && !traits.is_sole_owner;
}

/* An argument's elements, or its target. */
static const es_access_path *inside(const call *c, uint32_t index)
{
    return is_pointer_like(c, index) ? es_reader_load(c->r, argument(c, index)).target : argument(c, index);
}

static void change_operand(call *c, es_verb verb, const es_step_operand *operand)
{
    uint32_t index = 0;

    if (operand->base == ES_OPERAND_ARGUMENT && operand->index >= 0)
        index = (uint32_t)operand->index + (c->callee->kind != ES_FUNCTION_FREE);
    else if (operand->base != ES_OPERAND_THIS)
        return;
    if (index >= c->callee->parameters.count || (operand->selector_count && operand->selectors[0] == ES_SELECT_ROOM))
        return;
    es_reader_replace(c->r, operand->selector_count ? inside(c, index) : argument(c, index),
                      erases(verb) ? writable_type(c, index) : NULL, c->given);
}

static void run_model(call *c, const es_model *model)
{
    es_body_reader *r = c->r;
    /* A map's subscript may add an element, but only a later write to that element counts. */
    bool is_lookup = strcmp(es_unqualified(c->callee->name), "operator[]") == 0;

    if (c->callee->parameters.count) {
        c->result.target = inside(c, 0);
        if (!c->ir->into)
            c->result.saved = es_reader_load(r, argument(c, 0)).saved;
    }
    if (c->callee->kind == ES_FUNCTION_CONSTRUCTOR && c->callee->parameters.count > 1)
        es_reader_hold(r, argument(c, 0), (es_tracked_value){.target = inside(c, 1)});
    if (model && !is_lookup && c->callee->kind != ES_FUNCTION_DESTRUCTOR) {
        ES_EACH(step, &model->does->steps) {
            if (changes(step->verb))
                change_operand(c, step->verb, &step->operands[0]);
            if (step->verb == ES_VERB_SWAP)
                change_operand(c, step->verb, &step->operands[1]);
        }
    }
    if (es_model_has(model, ES_VERB_BIND))
        return;
    ES_EACH(callback, &c->callee->callbacks) {
        const es_function *function = es_inspect_function(r->analysis, *callback);
        const es_type *owner = function ? es_inspect_type(r->analysis, function->owner) : NULL;

        if (owner && owner->is_closure && !function->is_implicit)
            run_bodies(c, *callback, true);
    }
}

/* ---- Any call ---- */

static void run_callee(call *c)
{
    es_analysis *analysis = c->r->analysis;
    const es_function *callee = c->callee;
    es_function_view matched = es_view_function(analysis, callee);
    bool copies = callee->special == ES_SPECIAL_COPY || callee->special == ES_SPECIAL_MOVE;

    if (matched.is_unobservable)
        return;
    if (matched.mutating) {
        run_ruled(c, matched.mutating);
    } else if (copies && (callee->is_implicit || callee->is_modelled || callee->kind == ES_FUNCTION_CONSTRUCTOR)) {
        es_reader_copy(c->r, argument(c, 0), argument(c, 1), callee->owner);
        c->result.target = argument(c, 0);
    } else if (matched.model || callee->is_modelled) {
        run_model(c, matched.model);
    } else if (c->ir->receiver) {
        es_function_list overriders = es_inspect_overriders(analysis, c->ir);

        ES_EACH(target, &overriders)
            if (!run_bodies(c, (*target)->key, false))
                run_unseen(c);
    } else if (!run_bodies(c, callee->key, false)) {
        run_unseen(c);
    }
}

es_tracked_value es_reader_call(es_body_reader *r, const es_call *ir)
{
    call c = {.r = r, .ir = ir, .callee = es_prototype_of(r->analysis, ir)};
    const es_watch *watch = &r->paths->watch;

    if (!c.callee)
        return (es_tracked_value){0};
    c.given = gather(&c);
    c.result.sources = c.given.sources;
    if (es_patterns_match(&watch->restored_by, c.callee->name)) {
        r->action.flags |= ES_ACTION_REINFERS;
        r->action.reinferer = c.callee;
    } else {
        run_callee(&c);
    }
    if (es_patterns_match(&watch->predicted_by, c.callee->name)) {
        r->action.flags |= ES_ACTION_PREDICTS;
        c.result.sources |= ES_FROM_PREDICTION;
    }
    if (ir->into)
        es_reader_hold(r, es_reader_place(r, ir->into), c.result);
    if (c.callee->kind == ES_FUNCTION_CONSTRUCTOR)
        es_reader_taint(r, argument(&c, 0), c.given.sources);
    return c.result;
}
