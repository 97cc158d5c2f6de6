#include "checks/shared/provenance.h"

#include "base/limits.h"
#include "base/text.h"

typedef struct tracing {
    const es_checking *checking;
    const es_body_view *view;
    bool *seen; /* by register */
    bool *seen_locals;
    uint32_t depth;
    es_provenance found;
} tracing;

static void follow(tracing *t, es_register value);

static tracing tracing_in(const es_checking *checking, const es_body_view *view, uint32_t depth)
{
    return (tracing){.checking = checking,
                     .view = view,
                     .seen = ES_NEW_ARRAY(view->arena, bool, view->function->register_count + 1),
                     .seen_locals = ES_NEW_ARRAY(view->arena, bool, view->function->locals.count + 1),
                     .depth = depth};
}

static bool has_any_prefix(es_name name, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (es_has_prefix(name, *prefixes))
            return true;
    return false;
}

static bool asks_the_outside(es_analysis *analysis, const es_function *callee)
{
    /* The prefixes that C reserves for functions on text and memory. */
    static const char *const pure[] = {"str", "mem", "wcs", "wmem", "is", "to", "__builtin_", NULL};
    static const char *const files[] = {"std::basic_ios::",      "std::basic_istream::",  "std::basic_ostream::",
                                        "std::basic_ifstream::", "std::basic_ofstream::", "std::basic_fstream::",
                                        "std::filesystem::",     "std::getline",          NULL};
    bool has_model = callee->is_modelled || es_view_function(analysis, callee).model;

    if (es_inspect_body(analysis, callee) && !has_model)
        return false;
    if (callee->is_extern_c)
        return !has_model || !has_any_prefix(callee->name, pure);
    return has_model ? has_any_prefix(callee->name, files) : !callee->is_virtual;
}

static bool returns_external(const tracing *outer, const es_function *body)
{
    es_body_view view = es_body_view_of(outer->checking, body, ES_EDGES_NORMAL);
    tracing t = tracing_in(outer->checking, &view, outer->depth + 1);

    ES_EACH(block, &body->blocks)
        if (block->exit.kind == ES_EXIT_RETURN)
            follow(&t, block->exit.value);
    return t.found.is_external;
}

/* Whether the result is the argument, or a copy or a view of it. */
static bool hands_on(const es_function *callee)
{
    static const char *const names[] = {"std::move", "std::forward", "std::basic_string::basic_string",
                                        "std::basic_string_view::basic_string_view"};

    for (size_t i = 0; i < ES_COUNT(names); i++)
        if (strcmp(callee->name, names[i]) == 0)
            return true;
    return callee->kind == ES_FUNCTION_CONSTRUCTOR &&
           (callee->special == ES_SPECIAL_COPY || callee->special == ES_SPECIAL_MOVE);
}

static void follow_call(tracing *t, const es_instruction *instruction)
{
    es_analysis *analysis = t->view->analysis;
    const es_function *callee = es_callee_of(analysis, instruction);
    const es_function *body = callee && !callee->is_modelled ? es_inspect_body(analysis, callee) : NULL;

    ES_EACH(argument, &instruction->call->arguments)
        follow(t, *argument);
    if (callee && hands_on(callee))
        return;
    t->found.is_computed = true;
    t->found.is_from_call |= !callee || body;
    if (callee && !t->found.is_external)
        t->found.is_external =
            asks_the_outside(analysis, callee) || (body && t->depth < ES_DEEPEST_WRAPPER && returns_external(t, body));
}

static bool is_in_local(const tracing *t, es_register address, uint32_t local)
{
    const es_instruction *made =
        es_follow_back(t->view->producers, address, ES_THROUGH(ES_OP_FIELD) | ES_THROUGH(ES_OP_DECAY));

    return made && made->op == ES_OP_LOCAL && made->index == local;
}

static bool may_write_argument(const tracing *t, const es_function *callee, uint32_t index)
{
    if (!callee || index >= callee->parameters.count)
        return true;
    const es_type *type = es_inspect_type(t->view->analysis, callee->parameters.items[index].type);

    return callee->kind != ES_FUNCTION_DESTRUCTOR && type && !type->target_is_const &&
           (type->kind == ES_TYPE_POINTER || type->kind == ES_TYPE_REFERENCE);
}

static bool call_writes(const tracing *t, const es_call *call, uint32_t local)
{
    const es_function *callee = es_prototype_of(t->view->analysis, call);

    for (uint32_t i = 0; i < call->arguments.count; i++)
        if (is_in_local(t, call->arguments.items[i], local) && may_write_argument(t, callee, i))
            return true;
    return is_in_local(t, call->into, local);
}

/* Follows what the instruction puts into the local, and returns whether there is any. */
static bool follow_write(tracing *t, const es_instruction *instruction, uint32_t local)
{
    bool stores = (instruction->op == ES_OP_STORE || instruction->op == ES_OP_COPY) &&
                  is_in_local(t, instruction->memory.address, local);
    bool calls = instruction->op == ES_OP_CALL && call_writes(t, instruction->call, local);

    if (stores)
        follow(t, instruction->memory.value);
    if (calls)
        follow_call(t, instruction);
    return stores || calls;
}

static void follow_local(tracing *t, uint32_t local)
{
    const es_function *function = t->view->function;
    uint32_t writes = 0;

    if (t->seen_locals[local])
        return;
    t->seen_locals[local] = true;
    ES_EACH(block, &function->blocks)
        ES_EACH(instruction, &block->instructions)
            writes += follow_write(t, instruction, local) && !function->sites.items[instruction->site].is_reversed;
    t->found.is_computed |= writes > 1;
}

static void follow(tracing *t, es_register value)
{
    const es_instruction *made = t->view->producers[value];

    if (!made || t->seen[value])
        return;
    t->seen[value] = true;
    switch (made->op) {
    case ES_OP_CONSTANT:
    case ES_OP_FUNCTION:
        break;
    case ES_OP_OPAQUE:
        ES_EACH(input, &made->inputs)
            follow(t, *input);
        break;
    case ES_OP_PARAMETER:
        t->found.parameters |= es_parameter_bit(made->index);
        break;
    case ES_OP_LOCAL:
        follow_local(t, made->index);
        break;
    case ES_OP_GLOBAL:
        t->found.stored++;
        break;
    case ES_OP_FIELD:
        t->found.stored += !es_produced_by(t->view->producers, made->field.object, ES_OP_FIELD);
        follow(t, made->field.object);
        break;
    case ES_OP_DECAY:
        follow(t, made->operand);
        break;
    case ES_OP_CONVERT:
        follow(t, made->convert.operand);
        break;
    case ES_OP_LOAD:
        follow(t, made->memory.address);
        break;
    case ES_OP_OFFSET:
    case ES_OP_BINARY:
        t->found.is_computed = true;
        follow(t, made->binary.left);
        follow(t, made->binary.right);
        break;
    case ES_OP_CALL:
        follow_call(t, made);
        break;
    default:
        t->found.is_computed = true;
    }
}

es_provenance es_provenance_of(const es_checking *checking, const es_body_view *view, es_register value)
{
    tracing t = tracing_in(checking, view, 0);

    follow(&t, value);
    return t.found;
}

void es_provenance_add(es_provenance *into, es_provenance more)
{
    into->parameters |= more.parameters;
    into->stored += more.stored;
    into->is_computed |= more.is_computed;
    into->is_from_call |= more.is_from_call;
    into->is_external |= more.is_external;
}
