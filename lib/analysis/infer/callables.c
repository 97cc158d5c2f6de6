/* Finds all that a stored std::function can hold. Whatever may pass one to another is put in one set, as in
 * Steensgaard's points-to analysis; a container of them counts as one. A set that code out of sight may add to is open.
 */
#include "analysis/infer/infer.h"
#include "analysis/query/policy.h"
#include "base/text.h"

typedef struct set {
    struct set *parent;
    es_stored_callables held;
    bool is_open;
    es_stored_callables *result;
} set;

typedef struct invocation {
    const es_function *body;
    uint32_t site;
    set *callable;
} invocation;

typedef struct finder {
    es_inferring *in;
    es_map carriers;     /* by type key: whether it holds a std::function */
    es_map sets;         /* by a field's or global's key, or by the address of a parameter, a local or a result */
    es_map called, lent; /* function keys: called by name in the project; reached in any other way */
    es_map project;      /* function keys */
    ES_ARRAY(invocation) invocations;
    const es_function *body;
    es_producers producers;
} finder;

static bool is_library_class(const es_type *type)
{
    return type->is_modelled || es_has_prefix(type->name, "std::");
}

static bool carries(finder *f, es_name key)
{
    const es_type *type = es_type_of(f->in->analysis, key);
    bool *known = type ? es_map_get(&f->carriers, key) : &(bool){false};

    if (known)
        return *known;
    known = es_map_ensure(&f->in->scratch, &f->carriers, key, sizeof *known);
    bool holds =
        type->kind != ES_TYPE_CLASS ? carries(f, type->target) : es_class_is(f->in->analysis, type, ES_CLASS_FUNCTION);
    for (uint32_t i = 0; type->kind == ES_TYPE_CLASS && is_library_class(type) && i < type->arguments.count; i++)
        holds |= carries(f, type->arguments.items[i]);
    return *known = holds;
}

static set *root_of(set *member)
{
    while (member->parent)
        member = member->parent->parent ? (member->parent = member->parent->parent) : member->parent;
    return member;
}

static set *set_for(finder *f, const void *key, es_name type)
{
    return carries(f, type) ? root_of(es_map_ensure(&f->in->scratch, &f->sets, key, sizeof(set))) : NULL;
}

static void add_name(es_arena *arena, es_names *names, es_name name)
{
    ES_EACH(known, names)
        if (*known == name)
            return;
    ES_PUSH(arena, names, name);
}

static void open_up(set *member)
{
    if (member)
        root_of(member)->is_open = true;
}

/* NULL is a value that is not followed, so the other side is open. */
static set *unite(finder *f, set *a, set *b)
{
    if (!a || !b) {
        open_up(a ? a : b);
        return a ? a : b;
    }
    a = root_of(a);
    b = root_of(b);
    if (a == b)
        return a;
    b->parent = a;
    a->is_open |= b->is_open;
    a->held.may_be_empty |= b->held.may_be_empty;
    a->held.field = a->held.field ? a->held.field : b->held.field;
    a->held.stored = a->held.stored.function ? a->held.stored : b->held.stored;
    ES_EACH(type, &b->held.types)
        add_name(&f->in->scratch, &a->held.types, *type);
    ES_EACH(function, &b->held.functions)
        add_name(&f->in->scratch, &a->held.functions, *function);
    return a;
}

static set *set_of(finder *f, es_register name);

static set *set_of_field(finder *f, const es_instruction *instruction)
{
    const es_member *member = es_program_member(f->in->analysis->program, instruction->field.key);

    if (!member || !carries(f, member->field->type))
        return NULL;
    if (is_library_class(member->owner))
        return set_of(f, instruction->field.object);
    set *found = set_for(f, member->field->key, member->field->type);
    found->is_open |=
        !member->owner->file || member->owner->file[0] == '/' || es_infer_is_denied(f->in, member->field->name);
    if (!found->held.field && !member->owner->is_closure)
        found->held.field = member->field->name;
    return found;
}

static set *set_of(finder *f, es_register name)
{
    const es_instruction *source = f->producers[name];
    const es_global *global =
        source && source->op == ES_OP_GLOBAL ? es_program_global(f->in->analysis->program, source->key) : NULL;

    if (!source)
        return NULL;
    switch (source->op) {
    case ES_OP_FIELD:
        return set_of_field(f, source);
    case ES_OP_LOCAL:
        return set_for(f, &f->body->locals.items[source->index], f->body->locals.items[source->index].type);
    case ES_OP_PARAMETER:
        return set_for(f, &f->body->parameters.items[source->index], f->body->parameters.items[source->index].type);
    case ES_OP_RESULT:
        return set_for(f, &f->body->result, f->body->result);
    case ES_OP_GLOBAL:
        /* The initialisers of globals are not in sight. */
        return unite(f, global ? set_for(f, global->key, global->type) : NULL, NULL);
    case ES_OP_CALL:
        return set_for(f, source, source->type);
    case ES_OP_LOAD:
    case ES_OP_DECAY:
    case ES_OP_OFFSET:
        return set_of(f, es_derived_from(source));
    default:
        return NULL;
    }
}

/* An argument that holds no std::function may become one. */
static void bind(finder *f, set *holder, const es_instruction *call, uint32_t index)
{
    es_analysis *analysis = f->in->analysis;
    const es_function *callee = es_infer_callee(f->in, call);
    const es_type *type = es_type_of(analysis, callee->parameters.items[index].type);
    const es_instruction *code = f->producers[call->call->arguments.items[index]];

    type = es_is_reference(type) ? es_type_of(analysis, type->target) : type;
    if (type && type->kind == ES_TYPE_CLASS && es_call_operators(analysis, type->key))
        add_name(&f->in->scratch, &holder->held.types, type->key);
    else if (code && code->op == ES_OP_FUNCTION)
        add_name(&f->in->scratch, &holder->held.functions, code->key);
    else if (type && strstr(type->name, "nullptr_t"))
        holder->held.may_be_empty = true;
    else
        holder->is_open |= !type || (type->kind == ES_TYPE_CLASS ? !type->is_modelled : type->kind > ES_TYPE_FLOAT);
    if (!holder->held.stored.function && holder->held.types.count + holder->held.functions.count)
        holder->held.stored = (es_citation){f->body->key, call->site};
}

/* Only a std::function that is always made from a callable, and never moved from, is known not to be empty. */
static bool may_leave_empty(finder *f, const es_function *callee, const es_call *call)
{
    if (!es_class_is(f->in->analysis, es_type_of(f->in->analysis, callee->owner), ES_CLASS_FUNCTION))
        return true;
    if (callee->kind == ES_FUNCTION_DESTRUCTOR || strstr(callee->shape, ") const"))
        return false;
    return call->arguments.count != 2 || (callee->special == ES_SPECIAL_MOVE &&
                                          !es_produced_by(f->producers, call->arguments.items[1], ES_OP_LOCAL) &&
                                          !es_produced_by(f->producers, call->arguments.items[1], ES_OP_PARAMETER));
}

static void note_library_call(finder *f, const es_instruction *instruction, const es_function *callee)
{
    const es_call *call = instruction->call;
    bool invokes = es_model_has(es_infer_model(f->in, callee), ES_VERB_INVOKE) && callee->kind == ES_FUNCTION_METHOD;
    set *all = set_for(f, instruction, callee->result);

    if (call->into && all)
        all = unite(f, all, set_of(f, call->into));
    for (uint32_t i = 0; i < callee->parameters.count; i++) {
        set *argument = set_of(f, call->arguments.items[i]);

        if (invokes && !i && argument)
            ES_PUSH(&f->in->scratch, &f->invocations, (invocation){f->body, instruction->site, argument});
        else if (carries(f, callee->parameters.items[i].type))
            all = unite(f, all ? all : argument, argument);
        else
            open_up(argument);
    }
    if (invokes || !all) {
        open_up(all);
        return;
    }
    for (uint32_t i = 0; i < callee->parameters.count; i++)
        if (!carries(f, callee->parameters.items[i].type))
            bind(f, root_of(all), instruction, i);
    root_of(all)->held.may_be_empty |= may_leave_empty(f, callee, call);
}

static void note_call(finder *f, const es_instruction *instruction)
{
    const es_function *callee = es_infer_callee(f->in, instruction);
    const es_call *call = instruction->call;
    bool is_followed = callee && !call->receiver && es_map_get(&f->project, callee->key);

    if (callee && !is_followed && !callee->is_variadic &&
        (callee->is_modelled || es_has_prefix(callee->name, "std::"))) {
        note_library_call(f, instruction, callee);
        return;
    }
    if (is_followed)
        es_map_add(&f->in->scratch, &f->called, callee->key);
    for (uint32_t i = 0; i < call->arguments.count; i++) {
        const es_parameter *parameter =
            is_followed && i < callee->parameters.count ? &callee->parameters.items[i] : NULL;

        unite(f, set_of(f, call->arguments.items[i]), parameter ? set_for(f, parameter, parameter->type) : NULL);
    }
    unite(f, call->into ? set_of(f, call->into) : set_for(f, instruction, instruction->type),
          is_followed ? set_for(f, &callee->result, callee->result) : NULL);
}

static void read_body(finder *f, const es_function *body)
{
    es_arena scratch = {0};

    f->body = body;
    f->producers = es_producers_of(&scratch, body);
    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            if (instruction->op == ES_OP_CALL)
                note_call(f, instruction);
            else if (instruction->op == ES_OP_COPY || instruction->op == ES_OP_STORE)
                unite(f, set_of(f, instruction->memory.address), set_of(f, instruction->memory.value));
            for (uint32_t i = 0; instruction->op == ES_OP_UNKNOWN && i < instruction->unknown->inputs.count; i++)
                open_up(set_of(f, instruction->unknown->inputs.items[i].value));
        }
        if (block->exit.kind == ES_EXIT_RETURN && block->exit.value)
            unite(f, set_for(f, &body->result, body->result), set_of(f, block->exit.value));
    }
    es_arena_free(&scratch);
}

/* Notes the functions that this one lets code out of sight call. */
static void note_lent(finder *f, const es_function *function)
{
    bool is_of_project = es_map_get(&f->project, function->key);

    ES_EACH(key, &function->callbacks)
        es_map_add(&f->in->scratch, &f->lent, *key);
    ES_EACH(block, &function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            if (instruction->op == ES_OP_FUNCTION)
                es_map_add(&f->in->scratch, &f->lent, instruction->key);
            else if (instruction->op == ES_OP_CALL && !is_of_project && instruction->call->callee &&
                     es_map_get(&f->called, instruction->call->callee))
                es_map_add(&f->in->scratch, &f->lent, instruction->call->callee);
        }
    }
}

/* Unseen callers may pass anything, and an unseen member or another body of it may store anything. */
static void open_unseen(finder *f, const es_symbol *symbol)
{
    const es_function *function = symbol->declaration;
    const es_type *owner = es_type_of(f->in->analysis, function->owner);
    bool is_read = es_map_get(&f->project, function->key) && symbol->bodies.count == 1;

    for (uint32_t i = 0; owner && !is_read && !function->is_pure && !function->is_pattern && i < owner->fields.count;
         i++)
        open_up(es_map_get(&f->sets, owner->fields.items[i].key));
    if (is_read && !function->is_virtual && es_map_get(&f->called, function->key) &&
        !es_map_get(&f->lent, function->key))
        return;
    ES_EACH(parameter, &function->parameters)
        open_up(es_map_get(&f->sets, parameter));
    const es_type *result = es_type_of(f->in->analysis, function->result);
    if (result && result->target && !result->target_is_const)
        open_up(es_map_get(&f->sets, &function->result));
}

static bool is_known(const set *all)
{
    uint32_t count = all->held.types.count + all->held.functions.count;

    return !all->is_open && all->held.field && count && count <= ES_MOST_INLINE_OVERRIDERS;
}

static void publish(finder *f, const invocation *call)
{
    es_arena *arena = f->in->analysis->arena;
    set *all = root_of(call->callable);

    if (!is_known(all))
        return;
    if (!all->result) {
        all->result = es_arena_copy(arena, &all->held, sizeof all->held);
        ES_MOVE_ITEMS(arena, &all->result->types);
        ES_MOVE_ITEMS(arena, &all->result->functions);
        ES_PUSH(arena, &f->in->out->callables, all->result);
    }
    es_stored_calls *calls = es_map_ensure(arena, &f->in->out->stored_calls, call->body, sizeof *calls);
    ES_PUSH(arena, calls, (es_stored_call){call->site, all->result});
}

void es_infer_callables(es_inferring *in)
{
    finder f = {.in = in};
    bool has_holder = false;

    ES_EACH(type, &in->analysis->program->types)
        for (uint32_t i = 0; i < (*type)->fields.count && !is_library_class(*type); i++)
            has_holder |= carries(&f, (*type)->fields.items[i].type);
    if (!has_holder || in->analysis->settings.world_is_open)
        return;
    ES_EACH(body, &in->bodies)
        es_map_add(&in->scratch, &f.project, (*body)->key);
    ES_EACH(body, &in->bodies)
        read_body(&f, *body);
    /* The rest of the program can only open sets. */
    ES_KEEP_IF(call, &f.invocations, is_known(root_of(call->callable)));
    if (!f.invocations.count)
        return;
    ES_EACH(symbol, &in->analysis->program->symbols)
        note_lent(&f, (*symbol)->declaration);
    ES_EACH(symbol, &in->analysis->program->symbols)
        open_unseen(&f, *symbol);
    ES_EACH(call, &f.invocations)
        publish(&f, call);
}
