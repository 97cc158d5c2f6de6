/* The built-in operators. */
#include "front/lower/lowering.h"

static bool is_dependent(es_builder *b, CXCursor expression, es_cursors operands)
{
    if (es_typed_of(b, expression).kind == ES_TYPE_DEPENDENT)
        return true;
    ES_EACH(operand, &operands)
        if (es_typed_of(b, *operand).kind == ES_TYPE_DEPENDENT)
            return true;
    return false;
}

static void store(es_builder *b, es_typed type, es_register address, es_register value)
{
    bool is_volatile = es_clang.isVolatileQualifiedType(type.clang);

    es_build_effect(b, (es_instruction){.op = ES_OP_STORE, .type = type.key, .memory = {address, value, is_volatile}});
}

static es_register move_pointer(es_builder *b, es_operator op, es_typed type, es_register pointer, es_register count,
                                es_name count_type)
{
    if (op == ES_SUBTRACT)
        count = es_build_binary(b, ES_SUBTRACT, count_type, es_build_constant(b, count_type, 0), count);
    return es_build_offset(b, type.key, pointer, count);
}

/* ---- Unary ---- */

/* `++x`, `x--` */
static es_lowered lower_step(es_builder *b, CXCursor operand, es_operator op, bool is_postfix)
{
    es_typed type = es_typed_of(b, operand);
    es_register address = es_lower_place(b, operand, false);
    es_register before = es_lowered_load(b, es_lowered_place(address), type), after;

    if (type.kind == ES_TYPE_POINTER)
        after = es_build_offset(b, type.key, before, es_build_constant(b, b->index_type, op == ES_ADD ? 1 : -1));
    else if (type.kind == ES_TYPE_FLOAT)
        after = es_build_binary(b, op, type.key, before, es_build_opaque(b, type.key, 0));
    else
        after = es_build_binary(b, op, type.key, before, es_build_constant(b, type.key, 1));
    store(b, type, address, after);
    return is_postfix ? es_lowered_value(before) : es_lowered_place(address);
}

static es_lowered lower_address(es_builder *b, CXCursor operand, es_typed type)
{
    if (type.kind == ES_TYPE_MEMBER_POINTER && !es_cursor_exists(es_syntax_named_function(b, operand)))
        return es_lowered_value(es_build_opaque(b, type.key, 0));
    return es_lowered_value(es_lower_place(b, operand, false));
}

es_lowered es_lower_unary(es_builder *b, CXCursor expression, es_goal goal)
{
    CXCursor operand = es_syntax_last_operand(b, expression);
    es_typed type = es_typed_of(b, expression), from = es_typed_of(b, operand);
    enum CXUnaryOperatorKind op = es_clang.getCursorUnaryOperatorKind(expression);
    bool is_plain = op == CXUnaryOperator_Extension || (op == CXUnaryOperator_Deref && from.kind == ES_TYPE_POINTER);
    es_register value;
    int64_t constant;

    if (!is_plain && (type.kind == ES_TYPE_DEPENDENT || from.kind == ES_TYPE_DEPENDENT))
        return es_lower_unmodelled(b, "dependent operator", expression, goal);
    switch (op) {
    case CXUnaryOperator_PostInc:
    case CXUnaryOperator_PreInc:
        return lower_step(b, operand, ES_ADD, op == CXUnaryOperator_PostInc);
    case CXUnaryOperator_PostDec:
    case CXUnaryOperator_PreDec:
        return lower_step(b, operand, ES_SUBTRACT, op == CXUnaryOperator_PostDec);
    case CXUnaryOperator_AddrOf:
        return lower_address(b, operand, type);
    case CXUnaryOperator_Deref:
        return es_lowered_place(es_lower_value(b, operand));
    case CXUnaryOperator_Plus:
        return es_lowered_value(es_lower_value_as(b, operand, type));
    case CXUnaryOperator_Minus:
        if (operand.kind == CXCursor_IntegerLiteral && es_syntax_fold(b, expression, &constant))
            return es_lowered_value(es_build_constant(b, type.key, constant));
        value = es_lower_value(b, operand);
        return es_lowered_value(es_build_binary(b, ES_SUBTRACT, type.key, es_build_constant(b, type.key, 0), value));
    case CXUnaryOperator_Not:
        value = es_lower_value(b, operand);
        return es_lowered_value(es_build_binary(b, ES_XOR, type.key, value, es_build_constant(b, type.key, -1)));
    case CXUnaryOperator_LNot:
        value = es_lower_value(b, operand);
        return es_lowered_value(es_build_binary(b, ES_EQUAL, from.key, value, es_build_constant(b, from.key, 0)));
    case CXUnaryOperator_Real:
    case CXUnaryOperator_Imag:
        return es_lowered_place(es_build_opaque(b, b->address_type, es_lower_place(b, operand, false)));
    case CXUnaryOperator_Extension:
        return es_lower_operand(b, operand, goal);
    case CXUnaryOperator_Coawait:
    case CXUnaryOperator_Invalid:
        break;
    }
    return es_lower_unmodelled(b, "operator", expression, goal);
}

/* ---- Binary ---- */

static bool arithmetic_operator(enum CXBinaryOperatorKind kind, es_operator *op)
{
    static const struct {
        enum CXBinaryOperatorKind plain, assigning;
        es_operator op;
    } table[] = {
        {CXBinaryOperator_Add, CXBinaryOperator_AddAssign, ES_ADD},
        {CXBinaryOperator_Sub, CXBinaryOperator_SubAssign, ES_SUBTRACT},
        {CXBinaryOperator_Mul, CXBinaryOperator_MulAssign, ES_MULTIPLY},
        {CXBinaryOperator_Div, CXBinaryOperator_DivAssign, ES_DIVIDE},
        {CXBinaryOperator_Rem, CXBinaryOperator_RemAssign, ES_REMAINDER},
        {CXBinaryOperator_And, CXBinaryOperator_AndAssign, ES_AND},
        {CXBinaryOperator_Or, CXBinaryOperator_OrAssign, ES_OR},
        {CXBinaryOperator_Xor, CXBinaryOperator_XorAssign, ES_XOR},
        {CXBinaryOperator_Shl, CXBinaryOperator_ShlAssign, ES_SHIFT_LEFT},
        {CXBinaryOperator_Shr, CXBinaryOperator_ShrAssign, ES_SHIFT_RIGHT},
        {CXBinaryOperator_EQ, CXBinaryOperator_EQ, ES_EQUAL},
        {CXBinaryOperator_NE, CXBinaryOperator_NE, ES_NOT_EQUAL},
        {CXBinaryOperator_LT, CXBinaryOperator_LT, ES_LESS},
        {CXBinaryOperator_LE, CXBinaryOperator_LE, ES_LESS_EQUAL},
        {CXBinaryOperator_GT, CXBinaryOperator_GT, ES_GREATER},
        {CXBinaryOperator_GE, CXBinaryOperator_GE, ES_GREATER_EQUAL},
    };

    for (size_t i = 0; i < ES_COUNT(table); i++)
        if (table[i].plain == kind || table[i].assigning == kind) {
            *op = table[i].op;
            return true;
        }
    return false;
}

/* `x = y`: the right side comes first. */
static es_lowered lower_assignment(es_builder *b, CXCursor left, CXCursor right, es_goal goal)
{
    es_typed type = es_typed_of(b, left);

    /* Only in C is a struct assigned by the built-in operator. */
    if (type.kind == ES_TYPE_CLASS) {
        es_register from = es_lower_place(b, right, false), to = es_lower_place(b, left, false);

        es_build_copy(b, type.key, to, from);
        return es_lowered_place(to);
    }
    es_register address = es_full_takes_old_order(b) ? es_lower_place(b, left, false) : 0;
    es_register value = es_lower_scalar(b, type, right, false);

    if (!address)
        address = es_lower_place(b, left, false);
    store(b, type, address, value);
    /* A bit-field may not hold all of the value. */
    bool is_cut = es_clang.Cursor_isBitField(es_clang.getCursorReferenced(es_syntax_strip(b, left)));
    return goal.want == ES_WANT_VALUE && !is_cut ? es_lowered_value(value) : es_lowered_place(address);
}

/* `x += y`. Where the result is the same, integers are computed in the type of `x`, so that `-=` can be seen to undo
 * it. */
static es_lowered lower_compound(es_builder *b, es_operator op, CXCursor left, CXCursor right)
{
    es_typed type = es_typed_of(b, left), wide = es_typed_of(b, right);
    es_register address = es_full_takes_old_order(b) ? es_lower_place(b, left, false) : 0;
    es_register change = es_lower_value(b, right);
    bool is_modular = es_typed_is_integral(type) && es_typed_is_integral(wide) && type.kind != ES_TYPE_BOOL &&
                      op != ES_DIVIDE && op != ES_REMAINDER;
    bool is_shift = op == ES_SHIFT_LEFT || op == ES_SHIFT_RIGHT;

    if (!address)
        address = es_lower_place(b, left, false);
    if (is_modular && !is_shift)
        change = es_lower_convert(b, change, wide, type);
    es_register value = es_lowered_load(b, es_lowered_place(address), type);
    if (type.kind == ES_TYPE_POINTER) {
        value = move_pointer(b, op, type, value, change, wide.key);
    } else if (is_modular) {
        value = es_build_binary(b, op, type.key, value, change);
    } else {
        value = es_build_binary(b, op, wide.key, es_lower_convert(b, value, type, wide), change);
        value = es_lower_convert(b, value, wide, type);
    }
    store(b, type, address, value);
    return es_lowered_place(address);
}

static void lower_both(es_builder *b, es_cursors operands, bool is_open, es_register values[2])
{
    unsigned first = (is_open && b->full.is_reversed) || es_full_takes_old_order(b) ? 1 : 0;

    values[first] = es_lower_value(b, operands.items[first]);
    values[1 - first] = es_lower_value(b, operands.items[1 - first]);
}

static bool is_address(es_typed type)
{
    return type.kind == ES_TYPE_POINTER || type.kind == ES_TYPE_ARRAY;
}

static es_lowered lower_arithmetic(es_builder *b, CXCursor expression, es_operator op, es_cursors operands)
{
    es_typed type = es_typed_of(b, expression);
    es_typed left = es_typed_of(b, operands.items[0]), right = es_typed_of(b, operands.items[1]);
    es_register values[2];

    lower_both(b, operands, op != ES_SHIFT_LEFT && op != ES_SHIFT_RIGHT, values);
    if (type.kind == ES_TYPE_POINTER && is_address(left))
        return es_lowered_value(move_pointer(b, op, type, values[0], values[1], right.key));
    if (type.kind == ES_TYPE_POINTER)
        return es_lowered_value(es_build_offset(b, type.key, values[1], values[0]));
    return es_lowered_value(es_build_binary(b, op, left.key, values[0], values[1]));
}

/* `x <=> y` on scalars makes an ordering, a class. */
static es_lowered lower_three_way(es_builder *b, CXCursor expression, es_cursors operands, es_goal goal)
{
    es_register values[2];

    lower_both(b, operands, true, values);
    es_new_object object = es_object_begin(b, es_typed_of(b, expression), goal);
    es_build_copy(b, object.type.key, object.address, es_build_opaque(b, b->address_type, 0));
    return es_object_end(b, object);
}

/* `x.*m`, `p->*m`: somewhere in the object. */
static es_lowered lower_member_pointer(es_builder *b, es_cursors operands, bool is_arrow, es_goal goal)
{
    es_register object =
        is_arrow ? es_lower_value(b, operands.items[0]) : es_lower_place(b, operands.items[0], goal.extends);

    es_lower_effects(b, operands.items[1]);
    return es_lowered_place(es_build_opaque(b, b->address_type, object));
}

es_lowered es_lower_binary(es_builder *b, CXCursor expression, es_goal goal)
{
    es_cursors operands = es_syntax_operands(b, expression);
    enum CXBinaryOperatorKind kind = es_clang.getCursorBinaryOperatorKind(expression);
    es_operator op;

    if (operands.count != 2)
        return es_lower_unmodelled(b, "operator", expression, goal);
    if (kind == CXBinaryOperator_Comma) {
        es_lower_effects(b, operands.items[0]);
        return es_lower_operand(b, operands.items[1], goal);
    }
    if (b->function->is_pattern && is_dependent(b, expression, operands))
        return es_lower_unmodelled(b, "dependent operator", expression, goal);

    if (kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr)
        return es_lower_logical(b, expression);
    if (kind == CXBinaryOperator_Assign)
        return lower_assignment(b, operands.items[0], operands.items[1], goal);
    if (kind == CXBinaryOperator_PtrMemD || kind == CXBinaryOperator_PtrMemI)
        return lower_member_pointer(b, operands, kind == CXBinaryOperator_PtrMemI, goal);
    if (kind == CXBinaryOperator_Cmp)
        return lower_three_way(b, expression, operands, goal);
    if (!arithmetic_operator(kind, &op))
        return es_lower_unmodelled(b, "operator", expression, goal);
    if (expression.kind == CXCursor_CompoundAssignOperator)
        return lower_compound(b, op, operands.items[0], operands.items[1]);
    return lower_arithmetic(b, expression, op, operands);
}

/* `p[i]`, `i[p]`, and a lane of a vector type. */
es_lowered es_lower_subscript(es_builder *b, CXCursor expression, es_goal goal)
{
    es_cursors operands = es_syntax_operands(b, expression);
    es_register values[2];

    if (operands.count != 2 || is_dependent(b, expression, operands))
        return es_lower_unmodelled(b, "dependent operator", expression, goal);
    unsigned base = is_address(es_typed_of(b, operands.items[1])) ? 1 : 0;
    if (!is_address(es_typed_of(b, operands.items[base]))) {
        es_register vector = es_lower_place(b, operands.items[0], false);

        es_lower_effects(b, operands.items[1]);
        return es_lowered_place(es_build_opaque(b, b->address_type, vector));
    }
    lower_both(b, operands, false, values);
    es_name pointer = es_typed_pointer(b, es_typed_of(b, expression));
    return es_lowered_place(es_build_offset(b, pointer, values[base], values[1 - base]));
}
