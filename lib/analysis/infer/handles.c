/* Finds pairs of C functions: one gives a handle that a class, a smart pointer or a local stores, and the destructor,
 * the deleter or the same function passes that handle to the other. */
#include "analysis/infer/status.h"
#include "analysis/query/policy.h"

typedef struct release {
    const es_function *function;
    es_citation shown;
} release;

typedef struct finder {
    es_inferring *in;
    es_map field_releases;   /* by field key */
    es_map deleter_releases; /* by the key of a deleter's class */
    es_map tearing_down;     /* the destructors, and the members that they call */
} finder;

/* What the origins of a body stand for: fields, or calls and addresses of C functions. */
typedef struct sources {
    es_value_flow flow;
    const es_instruction *items[ES_MOST_ORIGINS];
    uint32_t count;
} sources;

/* A function of which nothing is known but its declaration. */
static bool is_bare_c(const es_inferring *in, const es_function *function)
{
    if (!function || !function->is_extern_c || function->is_modelled || function->blocks.count ||
        es_infer_is_denied(in, function->name))
        return false;
    const es_matched_rules *matched = es_rules_matching(in->analysis, function);
    return !matched->pair && !matched->freeing && !matched->mutating;
}

static bool may_release(const es_inferring *in, const es_function *function)
{
    return function && function->parameters.count == 1 && !function->is_variadic && is_bare_c(in, function);
}

static bool calls_c(const es_inferring *in, const es_function *body)
{
    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = es_infer_callee(in, instruction);

            if (callee && callee->is_extern_c && !callee->is_modelled)
                return true;
        }
    }
    return false;
}

static es_origins add_source(sources *all, const es_instruction *instruction)
{
    if (all->count == ES_MOST_ORIGINS)
        return 0;
    all->items[all->count] = instruction;
    return (es_origins)1 << all->count++;
}

/* The origins are the fields of the function's own class, or for a deleter its parameter. */
static sources trace_held(es_inferring *in, const es_function *body, es_op op)
{
    sources all = {.flow = es_value_flow_new(&in->scratch, body)};

    ES_EACH(block, &body->blocks)
        ES_EACH(instruction, &block->instructions)
            if (instruction->op == op &&
                (op == ES_OP_PARAMETER
                     ? instruction->index == 1
                     : es_program_member(in->analysis->program, instruction->field.key) &&
                           es_program_member(in->analysis->program, instruction->field.key)->owner->key == body->owner))
                all.flow.registers[instruction->result] = add_source(&all, instruction);
    es_value_flow_spread(in, body, &all.flow, false);
    return all;
}

/* ---- Releases ---- */

/* The release is the last thing that is done with a handle. */
static void note_last_calls(finder *f, const es_function *body, es_op op, es_map *releases)
{
    sources held = trace_held(f->in, body, op);

    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = es_infer_callee(f->in, instruction);

            for (uint32_t i = 0; may_release(f->in, callee) && i < held.count; i++) {
                if (!(held.flow.registers[instruction->call->arguments.items[0]] >> i & 1))
                    continue;
                release *known =
                    es_map_ensure(&f->in->scratch, releases, op == ES_OP_FIELD ? held.items[i]->field.key : body->owner,
                                  sizeof *known);
                if (!known->shown.function ||
                    (known->shown.function == body->key &&
                     body->sites.items[known->shown.site].at.line <= body->sites.items[instruction->site].at.line))
                    *known = (release){callee, {body->key, instruction->site}};
            }
        }
    }
}

static bool changes_field(const es_inferring *in, const es_function *body, const sources *held, es_name field)
{
    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = es_infer_callee(in, instruction);
            es_register target =
                instruction->op == ES_OP_STORE || instruction->op == ES_OP_COPY ? instruction->memory.address : 0;

            for (uint32_t i = 0; callee && i < instruction->call->arguments.count && !target; i++)
                if (es_infer_field_at(in, held->flow.producers, instruction->call->arguments.items[i]) &&
                    !strstr(callee->shape, ") const"))
                    target = instruction->call->arguments.items[i];
            const es_member *member = es_infer_field_at(in, held->flow.producers, target);
            if (member && member->field->key == field)
                return true;
        }
    }
    return false;
}

/* A function that an ordinary member calls on the handle, and goes on holding it, is no release. */
static void refute_releases(finder *f, const es_function *body)
{
    sources held = trace_held(f->in, body, ES_OP_FIELD);

    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = es_infer_callee(f->in, instruction);

            for (uint32_t i = 0; callee && i < held.count; i++) {
                release *known = es_map_get(&f->field_releases, held.items[i]->field.key);

                if (known && known->function == callee &&
                    held.flow.registers[instruction->call->arguments.items[0]] >> i & 1 &&
                    !changes_field(f->in, body, &held, held.items[i]->field.key))
                    known->function = NULL;
            }
        }
    }
}

/* ---- Acquisitions ---- */

static es_handle_function *add_function(es_inferring *in, const es_function *function, const release *by,
                                        es_handle_role role)
{
    es_arena *arena = in->analysis->arena;
    es_handle_function *handle = es_map_get(&in->out->handle_function_by_key, function->key);

    if (handle)
        return handle;
    handle = ES_NEW(arena, es_handle_function);
    *handle = (es_handle_function){
        .function = function, .release = by->function, .role = role, .output = -1, .shown = by->shown};
    es_map_put(arena, &in->out->handle_function_by_key, function->key, handle);
    ES_PUSH(arena, &in->out->handle_functions, handle);
    return handle;
}

static bool takes_handle(const es_inferring *in, const es_function *release_function, es_name type)
{
    const es_type *wanted = es_type_of(in->analysis, release_function->parameters.items[0].type);
    const es_type *given = es_type_of(in->analysis, type);
    const es_type *target = wanted ? es_type_of(in->analysis, wanted->target) : NULL;

    if (!wanted || !given || (given->kind != ES_TYPE_POINTER && given->kind != ES_TYPE_INTEGER))
        return false;
    return wanted == given ||
           (given->kind == ES_TYPE_POINTER && target && (target->kind == ES_TYPE_VOID || given->target == target->key));
}

/* The argument that points to a pointer, which `release_function` takes unless that is NULL; -1 when there is none. */
static int output_of(const es_inferring *in, const es_instruction *call, const es_function *release_function)
{
    const es_function *callee = es_infer_callee(in, call);

    for (uint32_t i = 0; i < callee->parameters.count; i++) {
        const es_type *type = es_type_of(in->analysis, callee->parameters.items[i].type);
        const es_type *target = type && type->kind == ES_TYPE_POINTER && !type->target_is_const
                                    ? es_type_of(in->analysis, type->target)
                                    : NULL;

        if (target && target->kind == ES_TYPE_POINTER &&
            (!release_function || takes_handle(in, release_function, target->key)))
            return (int)i;
    }
    return -1;
}

static void add_pair(es_inferring *in, const es_instruction *call, const release *by, bool is_output)
{
    const es_function *callee = es_infer_callee(in, call);

    if (!callee || !by || !by->function || callee == by->function)
        return;
    int output = is_output ? output_of(in, call, by->function) : -1;
    if (is_output ? output < 0 : !takes_handle(in, by->function, callee->result))
        return;
    add_function(in, by->function, by, ES_RELEASES);
    add_function(in, callee, by, ES_ACQUIRES)->output = output;
    es_name type = is_output ? es_type_of(in->analysis, callee->parameters.items[output].type)->target : callee->result;
    const es_type *target = es_type_of(in->analysis, es_type_of(in->analysis, type)->target);
    if (target && target->kind == ES_TYPE_CLASS)
        es_map_add(in->analysis->arena, &in->out->handle_types, target->key);
}

/* Origins of what a body acquires: a C function's result, what it stores through an argument, or its address. */
typedef struct acquired {
    sources all;
    es_origins outputs;
    es_origins parameters;
} acquired;

static void seed_call(finder *f, acquired *found, const es_instruction *call)
{
    es_value_flow *flow = &found->all.flow;

    if (call->result)
        flow->registers[call->result] |= add_source(&found->all, call);
    ES_EACH(argument, &call->call->arguments) {
        const es_member *field = es_infer_field_at(f->in, flow->producers, *argument);
        uint32_t local = es_local_at(flow->producers, *argument);

        if (field)
            add_pair(f->in, call, es_map_get(&f->field_releases, field->field->key), true);
        if (local != ES_NO_LOCAL && output_of(f->in, call, NULL) >= 0) {
            es_origins origin = add_source(&found->all, call);

            flow->locals[local] |= origin;
            found->outputs |= origin;
        }
    }
}

static acquired trace_acquired(finder *f, const es_function *body)
{
    acquired found = {.all.flow = es_value_flow_new(&f->in->scratch, body)};

    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            if (is_bare_c(f->in, es_infer_callee(f->in, instruction)))
                seed_call(f, &found, instruction);
            else if (instruction->op == ES_OP_PARAMETER && instruction->index >= (body->kind != ES_FUNCTION_FREE))
                found.parameters |= found.all.flow.registers[instruction->result] = add_source(&found.all, instruction);
            else if (instruction->op == ES_OP_FUNCTION &&
                     may_release(f->in, es_symbol_by_key(f->in->analysis, instruction->key)->declaration))
                found.all.flow.registers[instruction->result] = add_source(&found.all, instruction);
        }
    }
    es_value_flow_spread(f->in, body, &found.all.flow, false);
    return found;
}

/* The body stores a handle that it was given. If it also calls a function on it that is named like taking a reference,
 * then the release gives one back. */
static void add_retain(es_inferring *in, const es_function *body, const acquired *found, es_origins stored,
                       const release *by)
{
    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = es_infer_callee(in, instruction);

            if (may_release(in, callee) && callee != by->function &&
                es_name_is(in->analysis, callee->name, ES_CLASS_RETAINING) &&
                found->all.flow.registers[instruction->call->arguments.items[0]] & stored &&
                takes_handle(in, by->function, callee->parameters.items[0].type)) {
                add_function(in, by->function, by, ES_RELEASES)->is_counted = true;
                add_function(in, callee, by, ES_RETAINS);
            }
        }
    }
}

static void note_owned(es_inferring *in, const es_function *body, const acquired *found, es_register value,
                       const release *by)
{
    es_origins origins = by && by->function ? found->all.flow.registers[value] : 0;

    for (uint32_t i = 0; i < found->all.count; i++)
        if (origins >> i & 1)
            add_pair(in, found->all.items[i], by, found->outputs >> i & 1);
    if (origins & found->parameters)
        add_retain(in, body, found, origins & found->parameters, by);
}

/* The release that a smart pointer's deleter calls, or is. */
static release deleter_of(finder *f, const es_function *body, const acquired *found, const es_instruction *call)
{
    const es_analysis *analysis = f->in->analysis;
    const es_function *callee = es_infer_callee(f->in, call);
    const es_type *owner = es_type_of(analysis, callee->owner);
    const release *known =
        owner->arguments.count > 1 ? es_map_get(&f->deleter_releases, owner->arguments.items[1]) : NULL;

    if (!known && callee->parameters.count > 2) {
        const es_type *given = es_type_of(analysis, callee->parameters.items[2].type);

        known = given ? es_map_get(&f->deleter_releases, es_is_reference(given) ? given->target : given->key) : NULL;
        for (uint32_t i = 0; i < found->all.count; i++)
            if (found->all.items[i]->op == ES_OP_FUNCTION &&
                found->all.flow.registers[call->call->arguments.items[2]] >> i & 1)
                return (release){es_symbol_by_key(analysis, found->all.items[i]->key)->declaration,
                                 {body->key, call->site}};
    }
    return known ? *known : (release){0};
}

static void note_library_call(finder *f, const es_function *body, const acquired *found, const es_instruction *call)
{
    const es_function *callee = es_infer_callee(f->in, call);
    const es_registers *arguments = &call->call->arguments;

    if (!callee || !(callee->is_modelled || es_infer_is_wrapper(f->in, callee->owner)) ||
        callee->kind == ES_FUNCTION_FREE || arguments->count < 2)
        return;
    const es_member *field = es_infer_field_at(f->in, found->all.flow.producers, arguments->items[0]);
    for (uint32_t i = 1; field && i < arguments->count; i++)
        note_owned(f->in, body, found, arguments->items[i], es_map_get(&f->field_releases, field->field->key));
    if (es_type_traits(f->in->analysis, es_type_of(f->in->analysis, callee->owner))->is_pointer_like) {
        release by = deleter_of(f, body, found, call);

        note_owned(f->in, body, found, arguments->items[1], &by);
    }
}

/* A function that passes a new pointer to what is named like a release is its owner too. */
static void note_local_release(finder *f, const es_function *body, const acquired *found, const es_instruction *call)
{
    const es_function *callee = es_infer_callee(f->in, call);
    const es_type *taken =
        may_release(f->in, callee) ? es_type_of(f->in->analysis, callee->parameters.items[0].type) : NULL;

    if (!taken || taken->kind != ES_TYPE_POINTER || !es_name_is(f->in->analysis, callee->name, ES_CLASS_RELEASING))
        return;
    es_origins origins = found->all.flow.registers[call->call->arguments.items[0]];

    for (uint32_t i = 0; i < found->all.count; i++)
        if (origins >> i & 1)
            add_pair(f->in, found->all.items[i], &(release){callee, {body->key, call->site}}, found->outputs >> i & 1);
}

static void note_acquisitions(finder *f, const es_function *body)
{
    acquired found = trace_acquired(f, body);

    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_member *field =
                instruction->op == ES_OP_STORE ||
                        (instruction->op == ES_OP_COPY && es_infer_is_wrapper(f->in, instruction->type))
                    ? es_infer_field_at(f->in, found.all.flow.producers, instruction->memory.address)
                    : NULL;

            if (field)
                note_owned(f->in, body, &found, instruction->memory.value,
                           es_map_get(&f->field_releases, field->field->key));
            else if (instruction->op == ES_OP_CALL)
                note_library_call(f, body, &found, instruction);
            note_local_release(f, body, &found, instruction);
        }
    }
}

static void note_statuses(es_inferring *in, const es_function *body)
{
    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = es_infer_callee(in, instruction);
            es_handle_function *handle = callee ? es_map_get(&in->out->handle_function_by_key, callee->key) : NULL;

            if (handle && handle->output >= 0 && instruction->result)
                es_infer_status(in, body, instruction, handle);
        }
    }
}

void es_infer_handles(es_inferring *in)
{
    finder f = {.in = in};
    es_functions bodies = {0};

    ES_EACH(body, &in->bodies)
        if (calls_c(in, *body))
            ES_PUSH(&in->scratch, &bodies, *body);
    for (uint32_t i = 0; bodies.count && i < in->bodies.count; i++)
        if (in->bodies.items[i]->kind == ES_FUNCTION_DESTRUCTOR)
            es_infer_note_teardown(in, &f.tearing_down, in->bodies.items[i]);
    ES_EACH(body, &bodies) {
        if (es_map_get(&f.tearing_down, *body))
            note_last_calls(&f, *body, ES_OP_FIELD, &f.field_releases);
        else if ((*body)->parameters.count == 2 && strcmp(es_unqualified((*body)->name), "operator()") == 0)
            note_last_calls(&f, *body, ES_OP_PARAMETER, &f.deleter_releases);
    }
    ES_EACH(body, &bodies)
        if ((*body)->kind == ES_FUNCTION_METHOD && !(*body)->is_hidden && !es_map_get(&f.tearing_down, *body))
            refute_releases(&f, *body);
    ES_EACH(body, &bodies)
        note_acquisitions(&f, *body);
    ES_EACH(body, &bodies)
        note_statuses(in, *body);
}
