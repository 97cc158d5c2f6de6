/* Calls and constructions: their callees, receivers, arguments and results. */
#include "base/limits.h"
#include "front/lower/lowering.h"
#include "front/semantics/constants.h"
#include "front/source/source.h"

/* ---- Putting a call together ---- */

es_pending_call es_call_begin(es_found callee)
{
    es_pending_call pending = {.callee = callee.function, .declaration = callee.declaration};

    pending.type = es_cursor_type(callee.declaration);
    return pending;
}

void es_call_pass(es_builder *b, es_pending_call *pending, es_register argument)
{
    ES_PUSH(b->arena, &pending->call.arguments, argument);
}

/* The position of the next argument among the declared parameters, which leave out `this`. */
static int next_parameter(const es_pending_call *pending)
{
    int declared = es_clang.getNumArgTypes(pending->type);
    int implicit = declared < 0 ? 0 : (int)pending->callee->parameters.count - declared;

    return (int)pending->call.arguments.count - implicit;
}

static es_typed parameter_type(es_builder *b, const es_pending_call *pending, int index)
{
    return es_typed_from(b, index < 0 ? (CXType){0} : es_clang.getArgType(pending->type, (unsigned)index));
}

void es_call_pass_object(es_builder *b, es_pending_call *pending, es_typed type, es_register address, bool is_rvalue)
{
    es_typed wanted = parameter_type(b, pending, next_parameter(pending));
    es_register argument = address;

    if (wanted.kind == ES_TYPE_CLASS && es_typed_derives(b, type, wanted)) {
        es_new_object copy = es_object_begin(b, wanted, (es_goal){0});

        es_lower_transfer(b, wanted, copy.address, address, is_rvalue ? ES_MEMBER_MOVE : ES_MEMBER_COPY);
        argument = es_object_end(b, copy).value;
    } else if (wanted.kind != ES_TYPE_VOID && !es_typed_is_object(wanted) && !es_typed_is_reference(wanted)) {
        argument = es_lower_convert(b, es_lowered_load(b, es_lowered_place(address), type), type, wanted);
    }
    es_call_pass(b, pending, argument);
}

static CXCursor own_default(CXCursor function, int index)
{
    return es_clang.Cursor_getVarDeclInitializer(es_clang.Cursor_getArgument(function, (unsigned)index));
}

/* An inherited constructor has no defaults of its own: they are those of the base's with the same parameters. */
static CXCursor inherited_default(es_builder *b, CXType owner, CXCursor constructor, int index)
{
    es_clang_types bases = es_entity_bases(b->entities, owner);
    int count = es_clang.Cursor_getNumArguments(constructor);
    CXType type = es_cursor_type(constructor);

    ES_EACH(base, &bases) {
        es_cursors members = es_children(&b->scratch, es_clang.getTypeDeclaration(*base));
        CXCursor found = es_clang.getNullCursor();

        ES_EACH(member, &members) {
            CXType other = es_cursor_type(*member);
            bool is_same = member->kind == CXCursor_Constructor && es_clang.getNumArgTypes(other) == count;

            for (unsigned i = 0; is_same && i < (unsigned)count; i++)
                is_same = es_clang.equalTypes(es_clang.getArgType(type, i), es_clang.getArgType(other, i));
            if (is_same)
                found = own_default(*member, index);
        }
        if (es_cursor_exists(found) || es_cursor_exists(found = inherited_default(b, *base, constructor, index)))
            return found;
    }
    return es_clang.getNullCursor();
}

static es_register lower_argument(es_builder *b, es_typed type, CXCursor argument)
{
    if (!es_typed_is_object(type))
        return es_lower_scalar(b, type, argument, false);

    es_attribution outer = es_build_at(b, argument);
    es_new_object object = es_object_begin(b, type, (es_goal){0});
    es_lower_initialise(b, type, object.address, argument, false);
    es_object_end(b, object);
    b->origin = outer;
    return object.address;
}

/* A default that libclang does not show has not been instantiated. For the standard library's allocators, comparators
 * and hashers it is a value-initialised object. */
static es_register lower_missing_default(es_builder *b, const es_pending_call *pending, es_typed type)
{
    es_typed object = es_typed_without_reference(b, type);
    bool is_address = es_typed_is_object(type) || es_typed_is_reference(type);

    if (!pending->callee->is_modelled)
        return es_build_unknown(b, "default argument", true, (es_inputs){0}, is_address ? b->address_type : type.key);
    if (!is_address)
        return es_build_opaque(b, type.key, 0);
    es_new_object value = es_object_begin(b, object, (es_goal){0});
    es_lower_default(b, object, value.address, true);
    return es_object_end(b, value).value;
}

static es_register lower_default_argument(es_builder *b, const es_pending_call *pending, int index)
{
    es_typed type = parameter_type(b, pending, index);
    CXCursor function = pending->declaration, value = own_default(function, index);
    es_register argument;

    if (!es_cursor_exists(value) && function.kind == CXCursor_Constructor)
        value =
            inherited_default(b, es_clang.getCursorType(es_clang.getCursorSemanticParent(function)), function, index);

    es_attribution outer = es_build_implicit(b, es_intern_printf("default argument of %s", pending->callee->name));
    b->origin.is_pinned = true;
    argument = es_cursor_exists(value) ? lower_argument(b, type, value) : lower_missing_default(b, pending, type);
    b->origin = outer;
    return argument;
}

/* Records arguments such as fopen's mode, on which a model may depend. */
static void note_short_literals(es_builder *b, es_call *call, es_cursors arguments)
{
    for (uint32_t i = 0; i < arguments.count; i++) {
        CXCursor argument = es_syntax_strip(b, arguments.items[i]);
        es_name text = argument.kind == CXCursor_StringLiteral ? es_cursor_spelling(argument) : NULL;

        if (!text || text[0] != '"' || strlen(text) > ES_LONGEST_KEPT_LITERAL)
            continue;
        while (call->short_literals.count < arguments.count)
            ES_PUSH(b->arena, &call->short_literals, es_intern(""));
        call->short_literals.items[i] = es_intern_n(text + 1, strlen(text) - 2);
    }
}

void es_call_pass_all(es_builder *b, es_pending_call *pending, es_cursors arguments, es_order order)
{
    int first = next_parameter(pending), declared = es_clang.getNumArgTypes(pending->type) - first;
    int count = declared > (int)arguments.count ? declared : (int)arguments.count;
    es_register *values = ES_NEW_ARRAY(&b->scratch, es_register, (size_t)count + 1);
    bool is_backward = order == ES_ORDER_BACKWARD || (order == ES_ORDER_OPEN && b->full.is_reversed);

    for (int step = 0; step < count; step++) {
        int i = is_backward ? count - 1 - step : step;

        if (i >= (int)arguments.count || (i < declared && es_syntax_is_omitted(b, arguments.items[i])))
            values[i] = lower_default_argument(b, pending, first + i);
        else if (i < declared)
            values[i] = lower_argument(b, parameter_type(b, pending, first + i), arguments.items[i]);
        else
            values[i] = es_lower_value(b, arguments.items[i]);
    }
    for (int i = 0; i < count; i++) {
        es_call_pass(b, pending, values[i]);
        if (pending->call.arguments.count > pending->callee->parameters.count && i < (int)arguments.count)
            ES_PUSH(b->arena, &pending->call.variadic_types, es_typed_of(b, arguments.items[i]).key);
    }
    if (pending->callee->is_extern_c ||
        (pending->callee->is_modelled && pending->callee->kind == ES_FUNCTION_CONSTRUCTOR))
        note_short_literals(b, &pending->call, arguments);
}

es_typed es_call_result(es_builder *b, const es_pending_call *pending, es_typed otherwise)
{
    if (pending->type.kind != CXType_FunctionProto)
        return otherwise;
    es_typed result = es_typed_from(b, es_clang.getResultType(pending->type));
    return es_typed_without_reference(b, result).kind == ES_TYPE_DEPENDENT ? otherwise : result;
}

/* Emits the call; `type` is that of its result register, or NULL. */
static es_register emit(es_builder *b, es_pending_call *pending, es_name type)
{
    const es_function *callee = pending->callee;
    es_call *call = &pending->call;
    es_instruction instruction = {.op = ES_OP_CALL, .type = type};
    es_register result = 0;

    if (call->arguments.count != callee->parameters.count + call->variadic_types.count) {
        es_inputs inputs = {0};

        ES_EACH(argument, &call->arguments)
            es_build_input(b, &inputs, *argument, true);
        es_build_input(b, &inputs, call->into, true);
        return es_build_unknown(b, callee->name, !callee->is_noexcept, inputs, type);
    }
    if (call->target)
        call->signature = callee->key;
    else
        call->callee = callee->key;
    instruction.call = es_arena_copy(b->arena, call, sizeof *call);
    if (type)
        result = es_build_value(b, instruction);
    else
        es_build_effect(b, instruction);
    if (callee->is_noreturn)
        es_build_exit(b, (es_exit){.kind = ES_EXIT_UNREACHABLE});
    return result;
}

void es_call_end_void(es_builder *b, es_pending_call *pending)
{
    emit(b, pending, NULL);
}

es_lowered es_call_end(es_builder *b, es_pending_call *pending, es_typed result, es_goal goal)
{
    if (!es_typed_is_object(result)) {
        es_register value = emit(b, pending, result.kind == ES_TYPE_VOID ? NULL : result.key);

        return (es_lowered){value, es_typed_is_reference(result)};
    }
    es_new_object object = es_object_begin(b, result, goal);
    pending->call.into = object.address;
    emit(b, pending, NULL);
    return es_object_end(b, object);
}

static es_pending_call begin_named(es_builder *b, CXCursor function)
{
    return es_call_begin((es_found){.function = es_entity_function(b->entities, function), .declaration = function});
}

/* ---- Trivial special members ---- */

static bool is_trivial(es_builder *b, CXCursor function, es_member_kind kind)
{
    if (!es_clang.CXXMethod_isDefaulted(function))
        return false;
    CXType owner = es_clang.getCursorType(es_clang.getCursorSemanticParent(function));
    if (owner.kind != CXType_Record || es_typed_from(b, owner).kind != ES_TYPE_CLASS)
        return false;
    es_found found = es_entity_special(b->entities, owner, kind);
    return !found.function && !found.is_unknown;
}

static bool is_trivial_copy(es_builder *b, CXCursor function)
{
    return (es_clang.CXXConstructor_isCopyConstructor(function) && is_trivial(b, function, ES_MEMBER_COPY)) ||
           (es_clang.CXXConstructor_isMoveConstructor(function) && is_trivial(b, function, ES_MEMBER_MOVE));
}

static bool is_trivial_assignment(es_builder *b, CXCursor function)
{
    return (es_clang.CXXMethod_isCopyAssignmentOperator(function) && is_trivial(b, function, ES_MEMBER_COPY_ASSIGN)) ||
           (es_clang.CXXMethod_isMoveAssignmentOperator(function) && is_trivial(b, function, ES_MEMBER_MOVE_ASSIGN));
}

/* ---- Constructions ---- */

static void construct(es_builder *b, CXCursor call, CXCursor constructor, es_typed type, es_register address)
{
    es_cursors arguments = es_syntax_arguments(b, call);

    if (type.kind == ES_TYPE_ARRAY) {
        es_lower_default(b, type, address, es_clang.CXXMethod_isDefaulted(constructor));
    } else if (arguments.count == 1 && is_trivial_copy(b, constructor)) {
        es_build_copy(b, type.key, address, es_lower_place(b, arguments.items[0], false));
    } else if (!arguments.count && es_clang.CXXMethod_isDefaulted(constructor) &&
               is_trivial(b, constructor, ES_MEMBER_DEFAULT)) {
        /* `T x;` and `T()` look alike. Zeroing what would be indeterminate changes no valid program. */
        es_build_zero(b, type.key, address);
    } else {
        es_pending_call pending = begin_named(b, constructor);

        if (!arguments.count && es_clang.CXXMethod_isDefaulted(constructor) && !pending.callee->is_modelled)
            es_build_zero(b, type.key, address);
        es_call_pass(b, &pending, address);
        es_call_pass_all(b, &pending, arguments, ES_ORDER_OPEN);
        /* A consteval constructor, such as that of std::format's string, has run by the time the program does. */
        if (es_function_is_consteval(b->entities->sema, constructor))
            es_build_copy(b, type.key, address, es_build_opaque(b, b->address_type, 0));
        else
            es_call_end_void(b, &pending);
    }
}

/* ---- Receivers ---- */

/* Whether the expression is an object whose dynamic type is its static one. */
static bool is_complete_object(es_builder *b, CXCursor object)
{
    if (object.kind == CXCursor_DeclRefExpr || object.kind == CXCursor_MemberRefExpr) {
        CXCursor named = es_clang.getCursorReferenced(object);

        return named.kind != CXCursor_UnexposedDecl && es_typed_of(b, named).kind == ES_TYPE_CLASS;
    }
    return es_typed_of(b, object).kind == ES_TYPE_CLASS && es_syntax_category(b, object) == ES_PRVALUE;
}

/* `using Base::f;` can make name lookup skip the final overrider. */
static bool has_using_declaration(es_builder *b, es_typed type)
{
    es_cursors members = es_children(&b->scratch, es_clang.getTypeDeclaration(type.clang));

    ES_EACH(member, &members)
        if (member->kind == CXCursor_UsingDeclaration)
            return true;
    return false;
}

/* The class that a virtual call dispatches from; NULL when there is nothing to dispatch. */
static es_name receiver_of(es_builder *b, CXCursor object, const es_function *method)
{
    if (!es_cursor_exists(object))
        return b->self_class ? b->self_class : method->owner;

    CXCursor bare = es_syntax_strip(b, object);
    es_typed type = es_typed_of(b, bare);
    bool is_known = is_complete_object(b, bare);
    if (type.kind == ES_TYPE_POINTER || type.kind == ES_TYPE_ARRAY)
        type = es_typed_target(b, type);
    if (type.kind != ES_TYPE_CLASS)
        return method->owner;
    is_known = is_known || es_typed_entry(b, type)->is_final;
    return is_known && (type.key == method->owner || !has_using_declaration(b, type)) ? NULL : type.key;
}

/* The class of the object that a library's method is called on, if the method may call that class's overrides. */
static es_name overriding_class_of(es_builder *b, CXCursor object, const es_function *method)
{
    if (!method->is_modelled)
        return NULL;
    if (!es_cursor_exists(object))
        return b->self_class;

    es_typed type = es_typed_of(b, es_syntax_strip(b, object));
    if (type.kind == ES_TYPE_POINTER)
        type = es_typed_target(b, type);
    return type.kind == ES_TYPE_CLASS && es_typed_entry(b, type)->is_polymorphic ? type.key : NULL;
}

static es_register lower_object(es_builder *b, CXCursor object)
{
    if (!es_cursor_exists(object))
        return es_lower_this(b);
    es_type_kind kind = es_typed_of(b, object).kind;
    return kind == ES_TYPE_POINTER || kind == ES_TYPE_ARRAY ? es_lower_value(b, object)
                                                            : es_lower_place(b, object, false);
}

/* ---- Written calls ---- */

/* A builtin that takes any type has a declaration whose result is not the call's. */
static es_typed result_of(es_builder *b, const es_pending_call *pending, CXCursor call)
{
    es_typed type = es_typed_of(b, call), declared = es_call_result(b, pending, type);

    return es_typed_is_reference(declared) ? declared : type;
}

static es_lowered lower_trivial_assignment(es_builder *b, CXCursor function, CXCursor object, CXCursor source)
{
    es_register to = es_full_takes_old_order(b) ? lower_object(b, object) : 0;
    es_register from = es_lower_place(b, source, false);

    if (!to)
        to = lower_object(b, object);
    es_build_copy(b, es_typed_of(b, es_clang.getCursorSemanticParent(function)).key, to, from);
    return es_lowered_place(to);
}

/* `x.f(a)`, `f(a)` on `this`, and the member operator `x + a`. */
static es_lowered lower_method(es_builder *b, CXCursor call, CXCursor method, CXCursor object, es_cursors arguments,
                               es_goal goal)
{
    bool is_operator = es_syntax_is_operator_call(b, call);

    if (arguments.count == 1 && is_trivial_assignment(b, method))
        return lower_trivial_assignment(b, method, object, arguments.items[0]);
    if (method.kind == CXCursor_Destructor && is_trivial(b, method, ES_MEMBER_DESTROY)) {
        lower_object(b, object);
        return es_lowered_value(0);
    }

    es_pending_call pending = begin_named(b, method);
    es_order order = es_syntax_argument_order(b, call);
    bool is_object_last =
        es_full_takes_old_order(b) || (is_operator && strcmp(es_cursor_spelling(method), "operator()") != 0 &&
                                       strcmp(es_cursor_spelling(method), "operator[]") != 0 &&
                                       (order == ES_ORDER_BACKWARD || (order == ES_ORDER_OPEN && b->full.is_reversed)));
    es_call_pass(b, &pending, is_object_last ? 0 : lower_object(b, object));
    es_call_pass_all(b, &pending, arguments, order);
    if (is_object_last)
        pending.call.arguments.items[0] = lower_object(b, object);
    /* libclang never reports an operator call as virtual. */
    if (es_clang.CXXMethod_isVirtual(method) && (is_operator || es_clang.Cursor_isDynamicCall(call)))
        pending.call.receiver = receiver_of(b, object, pending.callee);
    pending.call.object_class = overriding_class_of(b, object, pending.callee);
    pending.call.is_explicit_destructor = method.kind == CXCursor_Destructor;
    return es_call_end(b, &pending, result_of(b, &pending, call), goal);
}

static es_cursors without_first(es_cursors cursors)
{
    return (es_cursors){cursors.items + 1, cursors.count - 1, cursors.count - 1};
}

static es_lowered lower_named(es_builder *b, CXCursor call, CXCursor callee, CXCursor function, es_goal goal)
{
    es_cursors arguments = es_syntax_arguments(b, call);
    bool is_operator = es_syntax_is_operator_call(b, call);
    bool is_member = function.kind != CXCursor_FunctionDecl;
    bool is_static = is_member && es_clang.CXXMethod_isStatic(function);
    es_lowered result;

    if (es_lower_builtin(b, call, function, &result))
        return result;
    callee = es_syntax_strip(b, callee);
    CXCursor object =
        callee.kind == CXCursor_MemberRefExpr ? es_syntax_member_base(b, callee) : es_clang.getNullCursor();
    /* With an explicit object parameter, the object is an argument like any other. */
    bool has_this = is_operator ? (int)arguments.count > es_clang.Cursor_getNumArguments(function)
                                : callee.kind == CXCursor_MemberRefExpr;
    if (is_member && is_operator && has_this) {
        object = arguments.items[0];
        arguments = without_first(arguments);
    }
    if (is_member && !is_static && has_this)
        return lower_method(b, call, function, object, arguments, goal);

    if (es_cursor_exists(object))
        es_lower_effects(b, object);
    es_pending_call pending = begin_named(b, function);
    es_call_pass_all(b, &pending, arguments, es_syntax_argument_order(b, call));
    return es_call_end(b, &pending, result_of(b, &pending, call), goal);
}

/* `fp(a)`, `(x.*pm)(a)` */
static es_lowered lower_indirect(es_builder *b, CXCursor call, CXCursor callee, es_goal goal)
{
    CXCursor bare = es_syntax_strip(b, callee);
    enum CXBinaryOperatorKind op = es_clang.getCursorBinaryOperatorKind(bare);
    es_cursors bound = es_syntax_operands(b, bare);
    bool takes_this = bare.kind == CXCursor_BinaryOperator && bound.count == 2 &&
                      (op == CXBinaryOperator_PtrMemD || op == CXBinaryOperator_PtrMemI) &&
                      es_typed_target(b, es_typed_of(b, bound.items[1])).kind == ES_TYPE_FUNCTION;
    CXCursor pointer = takes_this ? bound.items[1] : callee;
    es_typed type = es_typed_target(b, es_typed_of(b, pointer));

    if (type.clang.kind != CXType_FunctionProto)
        return es_lower_unmodelled(b, b->function->is_pattern ? "dependent call" : "call", call, goal);

    es_name written = es_entity_site(b->entities, callee, NULL).text;
    es_pending_call pending = {
        .callee = es_entity_signature(b->entities, type.clang, takes_this, written ? written : "a function pointer"),
        .declaration = es_clang.getNullCursor(),
        .type = type.clang,
    };
    if (takes_this)
        es_call_pass(b, &pending, lower_object(b, bound.items[0]));
    pending.call.target = es_lower_value(b, pointer);
    es_call_pass_all(b, &pending, es_syntax_arguments(b, call), ES_ORDER_OPEN);
    return es_call_end(b, &pending, result_of(b, &pending, call), goal);
}

static bool is_dependent_call(es_builder *b, CXCursor call)
{
    es_cursors arguments = es_syntax_arguments(b, call);

    if (es_clang.Cursor_getNumArguments(call) < 0)
        return true;
    if (!b->function->is_pattern && !b->function->has_errors)
        return false;
    ES_EACH(argument, &arguments)
        if (es_typed_of(b, *argument).kind == ES_TYPE_DEPENDENT)
            return true;
    return es_typed_of(b, call).kind == ES_TYPE_DEPENDENT;
}

/* A call names the version `target("default")`, and the loader may pick another. */
static bool has_versions(es_builder *b, CXCursor function)
{
    if (!es_clang.Cursor_hasAttrs(function) || !es_source_is_project(b->entities->tu, function))
        return false;
    es_cursors children = es_children(&b->scratch, function);

    ES_EACH(child, &children) {
        for (unsigned i = 0; child->kind == CXCursor_UnexposedAttr && i < 5; i++) {
            es_name token = es_syntax_token(b, *child, i);

            if (token == es_intern("\"default\"") || token == es_intern("cpu_dispatch"))
                return true;
        }
    }
    return false;
}

es_lowered es_lower_call(es_builder *b, CXCursor call, es_goal goal)
{
    CXCursor referenced = es_clang.getCursorReferenced(call), elided = es_syntax_elided(b, call);

    if (is_dependent_call(b, call))
        return es_lower_unmodelled(b, "dependent call", call, goal);
    if (referenced.kind == CXCursor_Constructor) {
        es_new_object object = es_object_begin(b, es_typed_of(b, call), goal);

        construct(b, call, referenced, object.type, object.address);
        return es_object_end(b, object);
    }
    if (es_syntax_is_unknown_immediate(b, call))
        return es_lower_unknown(b, ES_UNKNOWN_CONSTANT, false, (es_cursors){0}, es_typed_of(b, call), goal);
    if (es_cursor_exists(elided))
        return es_lower_operand(b, elided, goal);

    es_cursors operands = es_syntax_operands(b, call);
    if (!operands.count)
        return es_lower_unmodelled(b, "call", call, goal);
    CXCursor callee = operands.items[es_syntax_is_operator_call(b, call) ? 1 : 0];
    CXCursor function = es_syntax_named_function(b, callee), bare = es_syntax_strip(b, callee);
    if (es_cursor_exists(function) && has_versions(b, function))
        return es_lower_unmodelled(b, "choice among the versions of a function", call, goal);
    if (es_cursor_exists(function))
        return lower_named(b, call, callee, function, goal);
    /* `p->~T()` on a scalar. */
    if (bare.kind == CXCursor_MemberRefExpr && es_typed_of(b, call).kind == ES_TYPE_VOID &&
        !es_cursor_exists(es_clang.getCursorReferenced(bare))) {
        es_cursors object = es_syntax_operands(b, bare);

        if (object.count)
            es_lower_effects(b, object.items[0]);
        return es_lowered_value(0);
    }
    return lower_indirect(b, call, callee, goal);
}
