/* Indexes methods by class, resolves virtual calls, and matches exceptions with handlers. */
#include "analysis/query/hierarchy.h"

#include "analysis/query/dependencies.h"
#include "analysis/query/policy.h"

static void add_to(es_analysis *analysis, es_map *map, const void *key, const es_function *function)
{
    es_functions *list = es_map_ensure(analysis->arena, map, key, sizeof *list);

    ES_PUSH(analysis->arena, list, function);
}

static bool is_excluded(const es_analysis *analysis, const es_function *function)
{
    const es_type *owner = es_type_of(analysis, function->owner);
    es_name file = owner && owner->file ? owner->file : function->at.file;

    return file && analysis->scope->is_excluded(analysis->scope->context, file);
}

void es_hierarchy_build(es_analysis *analysis)
{
    ES_EACH(type, &analysis->program->types)
        if ((*type)->is_polymorphic && (*type)->bases.count > 1)
            ES_PUSH(analysis->arena, &analysis->joining_classes, *type);
    ES_EACH(symbol, &analysis->program->symbols) {
        const es_function *function = (*symbol)->declaration;

        if (function->is_pattern)
            continue;
        if (function->overrides.count && !is_excluded(analysis, function))
            ES_EACH(key, &function->overrides)
                add_to(analysis, &analysis->overriders, *key, function);
        if (function->definition && (function->kind == ES_FUNCTION_METHOD || function->kind == ES_FUNCTION_DESTRUCTOR))
            add_to(analysis, &analysis->methods, function->owner, function);
        if (function->owner && function->special != ES_SPECIAL_NONE)
            add_to(analysis, &analysis->special_members, function->owner, function);
        if (function->owner && strcmp(es_unqualified(function->name), "operator()") == 0)
            add_to(analysis, &analysis->call_operators, function->owner, function);
    }
}

static const es_functions *members_of(const es_analysis *analysis, es_query_kind query, const es_map *by_type,
                                      es_name key)
{
    const es_functions *members = key ? es_map_get(by_type, key) : NULL;
    const es_type *type = analysis->dependencies ? es_type_of(analysis, key) : NULL;

    if (type)
        es_note_dependency(analysis, query, type->fingerprint, members);
    return members;
}

const es_functions *es_call_operators(const es_analysis *analysis, es_name type)
{
    return members_of(analysis, ES_QUERY_CALL_OPERATORS, &analysis->call_operators, type);
}

const es_functions *es_special_members(const es_analysis *analysis, es_name type)
{
    return members_of(analysis, ES_QUERY_SPECIAL_MEMBERS, &analysis->special_members, type);
}

const es_functions *es_methods(const es_analysis *analysis, es_name type)
{
    return members_of(analysis, ES_QUERY_METHODS, &analysis->methods, type);
}

const es_function *es_method_named(const es_analysis *analysis, const es_type *type, const char *name,
                                   uint32_t arguments)
{
    const es_functions *methods = type && type->kind == ES_TYPE_CLASS ? es_methods(analysis, type->key) : NULL;
    const es_function *found = NULL;

    for (uint32_t i = 0; methods && i < methods->count; i++) {
        const es_function *method = methods->items[i];

        if (method->parameters.count == arguments + 1 && strcmp(es_unqualified(method->name), name) == 0 &&
            !method->is_virtual && !method->is_pattern &&
            (!found || (found->is_hidden != method->is_hidden ? found->is_hidden : !strstr(found->shape, ") const"))))
            found = method;
    }
    for (uint32_t i = 0; type && !found && i < type->bases.count; i++)
        found = es_method_named(analysis, es_type_of(analysis, type->bases.items[i].type), name, arguments);
    return found;
}

const es_function *es_callee_at(const es_analysis *analysis, const es_trace *trace)
{
    es_name key = NULL;

    ES_EACH(block, &trace->function->blocks)
        ES_EACH(instruction, &block->instructions)
            if (instruction->site == trace->site && instruction->op == ES_OP_CALL)
                key = instruction->call->callee;
    return key ? es_symbol_by_key(analysis, key)->declaration : NULL;
}

bool es_derives_from(const es_analysis *analysis, const es_type *derived, const es_type *base)
{
    if (!derived || derived == base)
        return derived != NULL;
    ES_EACH(direct, &derived->bases)
        if (es_derives_from(analysis, es_type_of(analysis, direct->type), base))
            return true;
    return false;
}

static void collect_overriders(es_analysis *analysis, const es_function *method, es_map *seen, es_arena *scratch,
                               es_functions *out)
{
    const es_functions *direct = es_map_get(&analysis->overriders, method->key);

    if (!es_map_add(scratch, seen, method->key))
        return;
    ES_PUSH(scratch, out, method);
    if (direct)
        ES_EACH(overrider, direct)
            collect_overriders(analysis, *overrider, seen, scratch, out);
}

typedef struct dispatching {
    es_analysis *analysis;
    es_arena scratch;
    const es_type *root; /* the class of the method that is called */
    es_functions all;    /* that method and its overriders */
    es_map visited;      /* classes */
    es_functions finals;
} dispatching;

static const es_type *owner_of(const dispatching *d, const es_function *method)
{
    return es_type_of(d->analysis, method->owner);
}

/* Whether `base` is a virtual base of `type`, or lies within one. */
static bool derives_virtually(const es_analysis *analysis, const es_type *type, const es_type *base)
{
    for (uint32_t i = 0; type && i < type->bases.count; i++) {
        const es_type *above = es_type_of(analysis, type->bases.items[i].type);

        if (type->bases.items[i].is_virtual ? es_derives_from(analysis, above, base)
                                            : derives_virtually(analysis, above, base))
            return true;
    }
    return false;
}

/* The first overrider on each way up from `type`. A class that has the root as a base twice may have two. */
static void collect_finals(dispatching *d, const es_type *type)
{
    if (!es_derives_from(d->analysis, type, d->root) || !es_map_add(&d->scratch, &d->visited, type))
        return;
    ES_EACH(candidate, &d->all) {
        if ((*candidate)->owner == type->key) {
            ES_PUSH(&d->scratch, &d->finals, *candidate);
            return;
        }
    }
    ES_EACH(base, &type->bases)
        collect_finals(d, es_type_of(d->analysis, base->type));
}

static bool is_dominated(const dispatching *d, const es_function *method)
{
    ES_EACH(other, &d->finals)
        if (derives_virtually(d->analysis, owner_of(d, *other), owner_of(d, method)))
            return true;
    return false;
}

/* Whether an object of a class derived from `receiver` can get its overrider from `owner`. A sibling's serves the
 * classes that inherit from both, and a cast can lead from one base to the other. */
static bool may_serve(const dispatching *d, const es_type *owner, const es_type *receiver)
{
    const es_analysis *analysis = d->analysis;

    if (es_derives_from(analysis, receiver, owner))
        return false;
    if (!receiver || es_derives_from(analysis, owner, receiver) || derives_virtually(analysis, owner, d->root))
        return true;
    ES_EACH(joining, &analysis->joining_classes)
        if (es_derives_from(analysis, *joining, receiver) && es_derives_from(analysis, *joining, owner))
            return true;
    return false;
}

static const es_functions *targets_of(es_analysis *analysis, const es_function *method, const es_type *receiver,
                                      bool is_exact)
{
    es_name query = es_intern_printf("%p %p %d", (const void *)method, (const void *)receiver, is_exact);
    es_functions *targets = es_map_get(&analysis->dispatches, query);
    dispatching d = {.analysis = analysis, .root = es_type_of(analysis, method->owner)};
    es_map seen = {0};

    if (targets)
        return targets;
    targets = ES_NEW(analysis->arena, es_functions);
    es_map_put(analysis->arena, &analysis->dispatches, query, targets);
    collect_overriders(analysis, method, &seen, &d.scratch, &d.all);
    collect_finals(&d, receiver);
    if (!d.finals.count)
        ES_PUSH(&d.scratch, &d.finals, method);
    ES_EACH(final, &d.finals)
        if ((!(*final)->is_pure || (*final)->kind == ES_FUNCTION_DESTRUCTOR) && !is_dominated(&d, *final))
            ES_PUSH(analysis->arena, targets, *final);
    /* A class that was instantiated with archetypes is no part of the program. */
    ES_EACH(candidate, &d.all)
        if (!is_exact && *candidate != method && !(*candidate)->is_pure &&
            (!(*candidate)->flavour || d.finals.items[0]->flavour) && may_serve(&d, owner_of(&d, *candidate), receiver))
            ES_PUSH(analysis->arena, targets, *candidate);
    es_arena_free(&d.scratch);
    return targets;
}

const es_functions *es_dispatch(es_analysis *analysis, const es_function *method, const es_type *receiver,
                                bool is_exact)
{
    struct es_dependencies *dependencies = es_dependencies_pause(analysis);
    const es_functions *targets = targets_of(analysis, method, receiver, is_exact);

    analysis->dependencies = dependencies;
    es_note_dispatch(analysis, is_exact ? ES_QUERY_EXACT_TARGETS : ES_QUERY_TARGETS, method, receiver, targets);
    return targets;
}

/* ---- Handlers ---- */

bool es_named_derives_from(const es_analysis *analysis, es_name derived, es_name base)
{
    if (derived == base)
        return true;
    ES_EACH(known, analysis->settings.exceptions)
        if (known->name == derived)
            return es_named_derives_from(analysis, known->base, base);
    return false;
}

typedef struct subobjects {
    es_arena scratch;
    es_map virtual_bases; /* those counted already */
    uint32_t count;
    bool is_public; /* by some path */
    bool is_hidden; /* by some path */
} subobjects;

static void count_subobjects(const es_analysis *analysis, const es_type *from, const es_type *to, bool is_public,
                             bool is_new, subobjects *out)
{
    if (!from)
        return;
    if (from == to ||
        (!from->bases.count && from->name != to->name && es_named_derives_from(analysis, from->name, to->name))) {
        out->count += is_new;
        out->is_public |= is_public;
        out->is_hidden |= !is_public;
        return;
    }
    ES_EACH(base, &from->bases) {
        bool is_shared = base->is_virtual && !es_map_add(&out->scratch, &out->virtual_bases, base->type);

        count_subobjects(analysis, es_type_of(analysis, base->type), to, is_public && base->is_public,
                         is_new && !is_shared, out);
    }
}

/* [except.handle]: the same type, or an unambiguous public base. Runtimes differ on a virtual base that is public by
 * only some paths. */
static es_match converts(const es_analysis *analysis, const es_type *from, const es_type *to)
{
    subobjects found = {0};

    if (to)
        count_subobjects(analysis, from, to, true, true, &found);
    es_arena_free(&found.scratch);
    return !found.is_public || found.count != 1 ? ES_NEVER : found.is_hidden ? ES_MAYBE : ES_ALWAYS;
}

es_match es_handler_takes(const es_analysis *analysis, es_name caught, const es_thrown *thrown)
{
    const es_type *handler = es_type_of(analysis, caught);
    const es_type *type = es_type_of(analysis, thrown->type);

    if (!caught || caught == thrown->type)
        return ES_ALWAYS;
    if (!thrown->name || !handler || handler->kind == ES_TYPE_DEPENDENT || (type && type->kind == ES_TYPE_DEPENDENT))
        return ES_MAYBE;
    if (!type) {
        if (es_named_derives_from(analysis, thrown->name, handler->name))
            return ES_ALWAYS;
        /* A library may throw a class derived from the one that the standard names. */
        return es_named_derives_from(analysis, handler->name, thrown->name) ? ES_MAYBE : ES_NEVER;
    }
    if (type->kind == ES_TYPE_POINTER && strstr(type->name, "nullptr_t"))
        return handler->kind == ES_TYPE_POINTER || handler->kind == ES_TYPE_MEMBER_POINTER ? ES_ALWAYS : ES_NEVER;
    if (type->kind != ES_TYPE_POINTER || handler->kind != ES_TYPE_POINTER)
        return converts(analysis, type, handler);
    const es_type *from = es_type_of(analysis, type->target);
    const es_type *to = es_type_of(analysis, handler->target);
    if (!from || !to)
        return ES_MAYBE;
    if ((type->target_is_const && !handler->target_is_const) ||
        (type->target_is_volatile && !handler->target_is_volatile))
        return ES_NEVER;
    if (from->kind == ES_TYPE_POINTER || from->kind == ES_TYPE_FUNCTION)
        return ES_MAYBE;
    return to->kind == ES_TYPE_VOID ? ES_ALWAYS : converts(analysis, from, to);
}
