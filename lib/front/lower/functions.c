/* Whole functions: their parameters, what surrounds their bodies, and the bodies that the compiler writes. */
#include "front/lower/lower.h"

#include "front/entities/entities.h"
#include "front/lower/lowering.h"
#include "front/source/source.h"

static void bind_self(es_builder *b)
{
    if (b->function->kind != ES_FUNCTION_FREE && b->function->parameters.count) {
        b->self = es_build_parameter(b, 0);
        b->self_class = b->function->owner;
    }
}

/* libclang counts no arguments for a function template. */
static es_cursors parameters_of(es_builder *b, CXCursor function)
{
    es_cursors parameters = es_syntax_arguments(b, function);
    es_cursors children =
        es_clang.Cursor_getNumArguments(function) < 0 ? es_children(&b->scratch, function) : (es_cursors){0};

    ES_EACH(child, &children)
        if (child->kind == CXCursor_ParmDecl)
            ES_PUSH(&b->scratch, &parameters, *child);
    return parameters;
}

/* A class parameter is the caller's temporary; any other gets a local. */
static void bind_parameters(es_builder *b, CXCursor function)
{
    es_cursors declared = parameters_of(b, function);
    uint32_t count = b->function->parameters.count;

    for (uint32_t i = count > declared.count ? count - declared.count : 0, next = 0; i < count; i++) {
        CXCursor parameter = declared.items[next++];
        es_typed type = es_typed_of(b, parameter);
        es_storage storage = {0};

        if (es_typed_is_object(type)) {
            storage.address = es_build_parameter(b, i);
        } else {
            /* For a library's template, which declaration libclang gives depends on the order of headers. */
            es_attribution outer =
                es_source_is_project(b->entities->tu, function) ? es_build_at(b, parameter) : b->origin;

            storage.local = es_build_local(b, es_cursor_spelling(parameter), type.key);
            es_register address = es_build_address(b, storage);
            es_build_store(b, type.key, address, es_build_parameter(b, i));
            b->origin = outer;
        }
        es_variable_bind(b, parameter, storage, es_typed_is_reference(type));
    }
}

static CXCursor body_of(es_builder *b, CXCursor function)
{
    es_cursors children = es_children(&b->scratch, function);

    while (children.count--)
        if (es_clang.isStatement(children.items[children.count].kind))
            return children.items[children.count];
    return es_clang.getNullCursor();
}

/* ---- Constructors ---- */

/* The children hold, for each initialiser, a MemberRef or the parts of a type, and then the value. A template argument
 * in that type is an expression too, but never one of class type or of none. */
static void collect_written(es_builder *b, CXCursor constructor, es_construction *construction)
{
    es_cursors children = es_children(&b->scratch, constructor);
    CXCursor field = es_clang.getNullCursor();

    ES_EACH(child, &children) {
        if (child->kind == CXCursor_MemberRef) {
            field = es_clang.getCursorReferenced(*child);
        } else if (es_clang.isExpression(child->kind)) {
            es_type_kind kind = es_typed_of(b, *child).kind;

            if (es_cursor_exists(field) || kind == ES_TYPE_CLASS || kind == ES_TYPE_VOID)
                ES_PUSH(&b->scratch, &construction->written, (es_member_initialiser){field, *child});
            field = es_clang.getNullCursor();
        }
    }
}

static void lower_initialisers(es_builder *b, CXCursor constructor)
{
    es_construction construction = {.owner = es_clang.getCursorSemanticParent(constructor)};

    collect_written(b, constructor, &construction);
    if (construction.written.count == 1 && !es_cursor_exists(construction.written.items[0].field)) {
        CXCursor value = construction.written.items[0].value;
        es_cleanup whole = {.type = es_typed_of(b, value), .object.address = b->self, .only_on_unwind = true};

        /* [except.ctor]: once the delegate has returned, the destructor will run. */
        if (whole.type.kind == ES_TYPE_CLASS && whole.type.key == b->function->owner) {
            b->function->is_delegating = true;
            es_full_initialise(b, whole, value, "the object");
            return;
        }
    }
    es_lower_construct_members(b, &construction);
}

/* ---- Written bodies ---- */

static void lower_body(es_builder *b, CXCursor function, CXCursor body)
{
    es_function_kind kind = b->function->kind;
    bool is_try = body.kind == CXCursor_CXXTryStmt;
    es_try attempt = is_try ? es_try_begin(b, body) : (es_try){0};

    if (kind == ES_FUNCTION_CONSTRUCTOR)
        lower_initialisers(b, function);
    else if (kind == ES_FUNCTION_DESTRUCTOR)
        es_lower_push_members(b, es_clang.getCursorSemanticParent(function));

    if (!es_cursor_exists(body)) {
        es_lower_unseen(b, "missing body");
    } else if (body.kind == CXCursor_UnexposedStmt) {
        /* A coroutine: the written body, then the compiler's calls on the promise. */
        es_lower_coroutine(b, es_children(&b->scratch, body).items[0]);
    } else {
        es_lower_scope(b, is_try ? attempt.children.items[0] : body);
    }
    if (is_try)
        es_try_end(b, attempt, kind == ES_FUNCTION_CONSTRUCTOR || kind == ES_FUNCTION_DESTRUCTOR);
    es_cleanup_leave(b, NULL);
}

/* Replaces all that was built with one unknown step. */
static void give_up(es_builder *b)
{
    static const char what[] = "body of more than a million operations";
    es_typed result = b->result;

    es_arena_free(&b->scratch);
    es_build_start(b, b->entities, b->function, b->definition, es_cleanup_unwind);
    es_lower_unseen(b, what);
    bool has_value = result.kind != ES_TYPE_VOID && !es_typed_is_object(result);
    es_register value = has_value ? es_build_unknown(b, what, false, (es_inputs){0}, result.key) : 0;
    es_build_exit(b, (es_exit){.kind = ES_EXIT_RETURN, .value = value});
}

/* What happens when control flows off the end. An error may have swallowed the `return`. */
static void finish(es_builder *b)
{
    es_exit exit = {.kind = ES_EXIT_RETURN};
    bool is_main = strcmp(b->function->name, "main") == 0;

    if (b->result.kind != ES_TYPE_VOID && b->result.kind != ES_TYPE_DEPENDENT) {
        if (!is_main && !b->function->has_errors)
            exit.kind = ES_EXIT_UNREACHABLE;
        else if (!es_typed_is_object(b->result))
            exit.value = is_main ? es_build_constant(b, b->result.key, 0) : es_build_opaque(b, b->result.key, 0);
    }
    es_build_exit(b, exit);
    es_lower_resolve_jumps(b);
    if (es_build_is_full(b))
        give_up(b);
    es_build_finish(b);
}

void es_lower_definition(es_entities *entities, CXCursor definition, es_function *function)
{
    es_builder b;

    es_build_start(&b, entities, function, definition, es_cleanup_unwind);
    b.result = es_typed_from(&b, es_clang.getCursorResultType(definition));
    bind_self(&b);
    bind_parameters(&b, definition);
    lower_body(&b, definition, body_of(&b, definition));
    finish(&b);
}

void es_lower_lambda(es_entities *entities, CXCursor expression, CXCursor method, es_function *function)
{
    es_builder b;

    es_build_start(&b, entities, function, method, es_cleanup_unwind);
    b.result = es_typed_from(&b, es_clang.getCursorResultType(method));
    bind_self(&b);
    bind_parameters(&b, method);
    if (function->parameters.count && es_cursor_exists(expression))
        es_lower_bind_captures(&b, expression, b.self ? b.self : es_build_parameter(&b, 0));
    lower_body(&b, method, body_of(&b, method));
    finish(&b);
}

void es_lower_initialiser(es_entities *entities, CXCursor variable, es_function *function)
{
    es_builder b;

    es_build_start(&b, entities, function, variable, es_cleanup_unwind);
    b.result = (es_typed){.key = function->result, .kind = ES_TYPE_VOID};
    es_lower_static_initialiser(&b, variable, es_typed_of(&b, variable),
                                es_clang.Cursor_getVarDeclInitializer(variable));
    finish(&b);
}

/* ---- Bodies that no one wrote ---- */

void es_lower_special(es_entities *entities, CXType type, es_member_kind kind, es_function *function)
{
    CXCursor owner = es_clang.getTypeDeclaration(type);
    es_exit exit = {.kind = ES_EXIT_RETURN};
    es_builder b;

    es_build_start(&b, entities, function, owner, es_cleanup_unwind);
    bind_self(&b);
    switch (kind) {
    case ES_MEMBER_DEFAULT:
        es_lower_construct_members(&b, &(es_construction){.owner = owner});
        break;
    case ES_MEMBER_COPY_ASSIGN:
    case ES_MEMBER_MOVE_ASSIGN:
        exit.value = b.self;
        es_lower_transfer_members(&b, owner, es_build_parameter(&b, 1), kind);
        break;
    case ES_MEMBER_COPY:
    case ES_MEMBER_MOVE:
        es_lower_transfer_members(&b, owner, es_build_parameter(&b, 1), kind);
        break;
    case ES_MEMBER_DESTROY:
        es_lower_push_members(&b, owner);
        break;
    }
    es_cleanup_leave(&b, NULL);
    es_build_exit(&b, exit);
    es_build_finish(&b);
}

/* The direct base through which `type` inherits a constructor of `owner`. */
static es_name inheriting_base(es_builder *b, CXType type, es_name owner)
{
    es_clang_types bases = es_entity_bases(b->entities, type);

    ES_EACH(base, &bases) {
        es_name key = es_typed_from(b, *base).key;

        if (key == owner || inheriting_base(b, *base, owner))
            return key;
    }
    return NULL;
}

void es_lower_forwarder(es_entities *entities, CXType type, const es_function *target, es_function *function)
{
    CXCursor owner = es_clang.getTypeDeclaration(type);
    es_pending_call pending = es_call_begin((es_found){target, es_clang.getNullCursor(), false});
    es_exit exit = {.kind = ES_EXIT_RETURN};
    es_builder b;

    es_build_start(&b, entities, function, owner, es_cleanup_unwind);
    bind_self(&b);
    if (function->kind == ES_FUNCTION_FREE && target->kind != ES_FUNCTION_FREE)
        es_call_pass(&b, &pending, es_build_local_address(&b, es_build_local(&b, NULL, es_typed_from(&b, type).key)));
    for (uint32_t i = 0; i < function->parameters.count; i++)
        es_call_pass(&b, &pending, es_build_parameter(&b, i));

    if (function->kind == ES_FUNCTION_CONSTRUCTOR) {
        es_construction construction = {
            .owner = owner, .built_base = inheriting_base(&b, type, target->owner), .inherited = &pending};

        if (!construction.built_base)
            es_call_end_void(&b, &pending);
        es_lower_construct_members(&b, &construction);
    } else {
        const es_type *entry = es_map_get(&entities->types_by_key, function->result);
        es_typed result = {.key = entry->key, .kind = entry->kind};
        es_goal goal = {0};

        if (es_typed_is_object(result))
            goal.into = es_build_value(&b, (es_instruction){.op = ES_OP_RESULT, .type = b.address_type});
        es_register value = es_call_end(&b, &pending, result, goal).value;
        exit.value = goal.into ? 0 : value;
    }
    es_build_exit(&b, exit);
    es_build_finish(&b);
}
