/* Picks the lowering for each kind of expression, and turns an operand into what its consumer wants. */
#include "front/lower/lowering.h"

/* ---- Objects ---- */

es_new_object es_object_begin(es_builder *b, es_typed type, es_goal goal)
{
    es_new_object object = {.type = type, .goal = goal, .address = goal.into};

    if (!goal.into) {
        object.local = es_temporary_begin(b, type, goal.extends);
        object.address = es_build_local_address(b, object.local);
    }
    return object;
}

es_lowered es_object_end(es_builder *b, es_new_object object)
{
    if (!object.goal.into)
        es_temporary_end(b, object.local, object.type, object.goal.extends);
    return es_lowered_place(object.address);
}

/* ---- What has no model ---- */

static bool is_unresolved_name(CXCursor expression)
{
    return expression.kind == CXCursor_DeclRefExpr &&
           es_clang.getCursorReferenced(expression).kind == CXCursor_OverloadedDeclRef;
}

static void add_input(es_builder *b, CXCursor operand, es_inputs *inputs)
{
    if (es_syntax_is_omitted(b, operand) || is_unresolved_name(operand))
        return;
    es_typed type = es_typed_of(b, operand);
    CXCursor named = es_clang.getCursorReferenced(operand);

    if (operand.kind == CXCursor_MemberRefExpr && named.kind != CXCursor_FieldDecl && named.kind != CXCursor_VarDecl) {
        CXCursor base = es_syntax_member_base(b, operand);

        if (es_cursor_exists(base))
            add_input(b, base, inputs);
        else
            es_build_input(b, inputs, b->self, true);
        return;
    }
    /* Braces and parentheses that await a type, and a designator with its value. */
    if (type.kind == ES_TYPE_VOID &&
        (operand.kind == CXCursor_InitListExpr || operand.kind == CXCursor_UnexposedExpr)) {
        es_lower_inputs(b, es_syntax_operands(b, operand), inputs);
        return;
    }

    /* A scalar under a wrapper has been read; a bare one may be bound to a reference. */
    bool is_read = !es_typed_is_object(type) && operand.kind == CXCursor_UnexposedExpr;
    es_lowered result = es_lower_operand(b, operand, (es_goal){.want = is_read ? ES_WANT_VALUE : ES_WANT_PLACE});
    if (result.is_place && !is_read)
        es_build_input(b, inputs, result.value, !es_typed_is_const(type));
    if (type.kind == ES_TYPE_POINTER)
        es_build_input(b, inputs, es_lowered_load(b, result, type), !es_typed_is_const(es_typed_target(b, type)));
}

void es_lower_inputs(es_builder *b, es_cursors operands, es_inputs *inputs)
{
    ES_EACH(operand, &operands)
        add_input(b, *operand, inputs);
}

es_lowered es_lower_unknown(es_builder *b, const char *what, bool may_throw, es_cursors operands, es_typed type,
                            es_goal goal)
{
    es_inputs inputs = {0};

    es_lower_inputs(b, operands, &inputs);
    if (es_typed_is_object(type) && goal.into) {
        es_build_input(b, &inputs, goal.into, true);
        es_build_unknown(b, what, may_throw, inputs, NULL);
        return es_lowered_place(goal.into);
    }
    if (es_typed_is_object(type) || type.kind == ES_TYPE_FUNCTION)
        return es_lowered_place(es_build_unknown(b, what, may_throw, inputs, b->address_type));
    return es_lowered_value(es_build_unknown(b, what, may_throw, inputs, type.kind == ES_TYPE_VOID ? NULL : type.key));
}

es_lowered es_lower_unmodelled(es_builder *b, const char *what, CXCursor expression, es_goal goal)
{
    return es_lower_unknown(b, what, true, es_syntax_operands(b, expression), es_typed_of(b, expression), goal);
}

void es_lower_unseen(es_builder *b, const char *what)
{
    es_inputs inputs = {0};

    for (uint32_t i = 0; i < b->function->parameters.count; i++)
        es_build_input(b, &inputs, es_build_parameter(b, i), true);
    es_build_unknown(b, what, true, inputs, NULL);
}

/* ---- Dispatch ---- */

/* A literal or an operand that is not evaluated: sizeof, noexcept, a concept. */
static es_lowered lower_constant(es_builder *b, CXCursor expression)
{
    es_typed type = es_typed_of(b, expression);
    int64_t value;

    if (!es_syntax_is_line_number(b, expression) && es_syntax_fold(b, expression, &value))
        return es_lowered_value(es_build_constant(b, type.key, value));
    /* Outside a pattern, only the size of a variable-length array is no constant. */
    if (expression.kind == CXCursor_UnaryExpr && !b->function->is_pattern) {
        es_cursors bounds = es_syntax_operands(b, expression);

        ES_EACH(bound, &bounds)
            es_lower_effects(b, *bound);
    }
    if (es_typed_is_object(type))
        return es_lowered_place(es_build_opaque(b, b->address_type, 0));
    return es_lowered_value(es_build_opaque(b, type.key, 0));
}

static es_lowered lower_list(es_builder *b, CXCursor list, es_goal goal)
{
    es_typed type = es_typed_of(b, list);
    es_cursors elements = es_syntax_operands(b, list);

    if (type.kind == ES_TYPE_VOID || type.kind == ES_TYPE_DEPENDENT)
        return es_lower_unmodelled(b, "dependent initialisation", list, goal);
    /* `const T &r{x}` and `T{f()}` hold the very object. */
    if (list.kind == CXCursor_InitListExpr && elements.count == 1 &&
        es_typed_of(b, elements.items[0]).key == type.key && (!es_typed_is_object(type) || !goal.into))
        return es_lower_operand(b, elements.items[0], goal);
    if (!es_typed_is_object(type))
        return es_lowered_value(es_lower_scalar(b, type, list, false));

    es_new_object object = es_object_begin(b, type, goal);
    es_lower_braces(b, type, object.address, list, goal.extends);
    return es_object_end(b, object);
}

static es_lowered dispatch(es_builder *b, CXCursor expression, es_goal goal)
{
    switch (expression.kind) {
    case CXCursor_UnexposedExpr:
        return es_lower_unexposed(b, expression, goal);
    case CXCursor_ParenExpr:
    case CXCursor_CompoundLiteralExpr:
        return es_lower_operand(b, es_syntax_last_operand(b, expression), goal);
    case CXCursor_DeclRefExpr:
        return es_lower_name(b, expression, goal);
    case CXCursor_MemberRefExpr:
        return es_lower_member(b, expression, goal);
    case CXCursor_CXXThisExpr:
        return es_lowered_value(es_lower_this(b));
    case CXCursor_CallExpr:
        return es_lower_call(b, expression, goal);
    case CXCursor_CXXNullPtrLiteralExpr:
    case CXCursor_GNUNullExpr:
        return es_lowered_value(es_build_constant(b, es_typed_of(b, expression).key, 0));
    case CXCursor_IntegerLiteral:
    case CXCursor_FloatingLiteral:
    case CXCursor_ImaginaryLiteral:
    case CXCursor_FixedPointLiteral:
    case CXCursor_StringLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_CXXBoolLiteralExpr:
    case CXCursor_UnaryExpr:
    case CXCursor_SizeOfPackExpr:
    case CXCursor_ConceptSpecializationExpr:
    case CXCursor_RequiresExpr:
    case CXCursor_AddrLabelExpr:
        return lower_constant(b, expression);
    case CXCursor_UnaryOperator:
        return es_lower_unary(b, expression, goal);
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return es_lower_binary(b, expression, goal);
    case CXCursor_ArraySubscriptExpr:
        return es_lower_subscript(b, expression, goal);
    case CXCursor_ConditionalOperator:
        return es_lower_conditional(b, expression, goal);
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXConstCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
    case CXCursor_CXXAddrspaceCastExpr:
    case CXCursor_BuiltinBitCastExpr:
        return es_lower_cast(b, expression, goal);
    case CXCursor_CXXDynamicCastExpr:
        return es_lower_dynamic_cast(b, expression, goal);
    case CXCursor_CXXTypeidExpr:
        return es_lower_typeid(b, expression);
    case CXCursor_InitListExpr:
    case CXCursor_CXXParenListInitExpr:
        return lower_list(b, expression, goal);
    case CXCursor_StmtExpr:
        return es_lower_statement_expression(b, expression, goal);
    case CXCursor_LambdaExpr:
        return es_lower_closure(b, expression, goal);
    case CXCursor_CXXNewExpr:
        return es_lower_new(b, expression);
    case CXCursor_CXXDeleteExpr:
        es_lower_delete(b, expression);
        return es_lowered_value(0);
    case CXCursor_CXXThrowExpr:
        es_lower_throw(b, expression);
        return es_lowered_value(0);
    case CXCursor_PackExpansionExpr:
        return es_lower_unmodelled(b, "pack expansion", expression, goal);
    default:
        return es_lower_unmodelled(b, es_take_string(es_clang.getCursorKindSpelling(expression.kind)), expression,
                                   goal);
    }
}

es_lowered es_lower_operand(es_builder *b, CXCursor expression, es_goal goal)
{
    if (!es_cursor_exists(expression))
        return es_lowered_value(es_build_unknown(b, "missing expression", true, (es_inputs){0}, b->address_type));

    es_attribution outer = es_build_at(b, expression);
    es_lowered operand = dispatch(b, expression, goal);
    b->origin = outer;
    return operand;
}

/* ---- Consumers ---- */

void es_lower_effects(es_builder *b, CXCursor expression)
{
    es_lower_operand(b, expression, (es_goal){.want = ES_WANT_EFFECTS});
}

es_register es_lowered_load(es_builder *b, es_lowered operand, es_typed type)
{
    if (!operand.value)
        return es_build_opaque(b, type.kind == ES_TYPE_VOID ? b->index_type : type.key, 0);
    if (!operand.is_place)
        return operand.value;
    if (type.kind == ES_TYPE_ARRAY)
        return es_build_decay(b, type, operand.value);
    if (es_typed_is_object(type) || type.kind == ES_TYPE_FUNCTION || type.kind == ES_TYPE_VOID)
        return operand.value;

    es_instruction load = {.op = ES_OP_LOAD, .type = type.key, .memory.address = operand.value};
    load.memory.is_volatile = es_clang.isVolatileQualifiedType(type.clang);
    return es_build_value(b, load);
}

es_register es_lower_value(es_builder *b, CXCursor expression)
{
    es_typed type = es_typed_of(b, expression);

    if (expression.kind == CXCursor_StringLiteral)
        return es_build_opaque(b, es_typed_pointer(b, es_typed_target(b, type)), 0);
    return es_lowered_load(b, es_lower_operand(b, expression, (es_goal){.want = ES_WANT_VALUE}), type);
}

es_register es_lower_convert(es_builder *b, es_register value, es_typed from, es_typed to)
{
    bool from_address = from.kind == ES_TYPE_POINTER || from.kind == ES_TYPE_ARRAY || from.kind == ES_TYPE_FUNCTION;

    if (from.key == to.key || from.kind == ES_TYPE_VOID || to.kind == ES_TYPE_VOID ||
        (from_address && to.kind == ES_TYPE_POINTER))
        return value;
    if (from.kind == ES_TYPE_DEPENDENT || from.kind == ES_TYPE_CLASS) {
        es_inputs inputs = {0};

        es_build_input(b, &inputs, value, !es_typed_is_const(from));
        return es_build_unknown(b, "dependent conversion", true, inputs, to.key);
    }
    if (to.kind == ES_TYPE_BOOL) {
        es_name type = from_address && from.kind != ES_TYPE_POINTER ? b->address_type : from.key;

        return es_build_binary(b, ES_NOT_EQUAL, type, value, es_build_constant(b, type, 0));
    }
    if (to.kind == ES_TYPE_MEMBER_POINTER)
        return value;
    return es_build_value(b, (es_instruction){.op = ES_OP_CONVERT, .type = to.key, .convert = {value, from.key}});
}

es_register es_lower_value_as(es_builder *b, CXCursor expression, es_typed type)
{
    return es_lower_convert(b, es_lower_value(b, expression), es_typed_of(b, expression), type);
}

es_register es_lower_place(es_builder *b, CXCursor expression, bool extends)
{
    es_lowered operand = es_lower_operand(b, expression, (es_goal){.want = ES_WANT_PLACE, .extends = extends});

    if (operand.is_place)
        return operand.value;
    if (!operand.value)
        return es_build_opaque(b, b->address_type, 0);

    es_attribution outer = es_build_at(b, expression);
    es_typed type = es_typed_of(b, expression);
    es_new_object object = es_object_begin(b, type, (es_goal){.extends = extends});
    es_build_store(b, type.key, object.address, operand.value);
    b->origin = outer;
    return object.address;
}
