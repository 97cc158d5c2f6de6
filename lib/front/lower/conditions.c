/* Expressions that branch: `&&`, `||` and `?:`. */
#include "front/lower/lowering.h"

static bool is_bool(CXCursor expression)
{
    return es_cursor_type(expression).kind == CXType_Bool;
}

/* `__builtin_expect(!!(c), 1)`, as LIKELY macros write it, branches like `c`. */
static CXCursor without_hint(es_builder *b, CXCursor condition)
{
    CXCursor call = es_syntax_strip(b, condition);

    if (call.kind != CXCursor_CallExpr || strcmp(es_cursor_spelling(call), "__builtin_expect") != 0)
        return condition;
    CXCursor tested = es_clang.Cursor_getArgument(call, 0), inner = es_syntax_unwrap(b, tested);
    return is_bool(inner) ? inner : condition;
}

void es_lower_branch(es_builder *b, CXCursor condition, es_block_id if_true, es_block_id if_false)
{
    condition = without_hint(b, condition);
    for (CXCursor inner; is_bool(condition) && is_bool(inner = es_syntax_unwrap(b, condition));)
        condition = without_hint(b, inner);

    enum CXBinaryOperatorKind op = es_clang.getCursorBinaryOperatorKind(condition);
    int64_t constant;
    if (condition.kind == CXCursor_BinaryOperator && is_bool(condition) &&
        (op == CXBinaryOperator_LAnd || op == CXBinaryOperator_LOr)) {
        es_cursors operands = es_syntax_operands(b, condition);
        es_block_id rest = es_build_block(b);

        es_lower_branch(b, operands.items[0], op == CXBinaryOperator_LAnd ? rest : if_true,
                        op == CXBinaryOperator_LAnd ? if_false : rest);
        b->block = rest;
        b->full.conditions++;
        es_lower_branch(b, operands.items[1], if_true, if_false);
        b->full.conditions--;
    } else if (es_clang.getCursorUnaryOperatorKind(condition) == CXUnaryOperator_LNot && is_bool(condition)) {
        es_block_id if_operand = if_false, unless_operand = if_true;

        es_lower_branch(b, es_syntax_last_operand(b, condition), if_operand, unless_operand);
    } else if (es_syntax_fold(b, condition, &constant)) {
        if (es_syntax_strip(b, condition).kind != CXCursor_CXXBoolLiteralExpr &&
            es_syntax_strip(b, condition).kind != CXCursor_IntegerLiteral)
            es_lower_effects(b, condition);
        es_build_jump(b, constant ? if_true : if_false);
    } else {
        es_typed type = es_typed_of(b, condition);
        es_register value = es_lower_value(b, condition);

        if (es_typed_is_object(type)) {
            es_attribution outer = es_build_at(b, condition);

            value = es_lower_convert(b, value, type, (es_typed){.key = b->bool_type, .kind = ES_TYPE_BOOL});
            b->origin = outer;
        }
        es_build_branch(b, value, if_true, if_false);
    }
}

es_lowered es_lower_logical(es_builder *b, CXCursor expression)
{
    if (!is_bool(expression))
        return es_lower_unknown(b, "vector operator", false, es_syntax_operands(b, expression),
                                es_typed_of(b, expression), (es_goal){0});

    es_register result = es_build_local_address(b, es_build_local(b, NULL, b->bool_type));
    es_block_id arms[2] = {es_build_block(b), es_build_block(b)}, end = es_build_block(b);
    es_lower_branch(b, expression, arms[1], arms[0]);
    for (int truth = 0; truth < 2; truth++) {
        b->block = arms[truth];
        es_build_store(b, b->bool_type, result, es_build_constant(b, b->bool_type, truth));
        es_build_jump(b, end);
    }
    b->block = end;
    return es_lowered_value(es_build_load(b, b->bool_type, result));
}

/* How the arms of a conditional hand over their result. */
typedef struct meeting {
    enum { MEET_NOTHING, MEET_VALUE, MEET_ADDRESS, MEET_OBJECT } kind;
    es_typed type;
    es_register address; /* of the object, or of the local that holds the value or the address */
} meeting;

static void lower_arm(es_builder *b, const meeting *result, CXCursor arm)
{
    if (result->kind == MEET_NOTHING || es_typed_of(b, arm).kind == ES_TYPE_VOID)
        es_lower_effects(b, arm);
    else if (result->kind == MEET_VALUE)
        es_build_store(b, result->type.key, result->address, es_lower_value_as(b, arm, result->type));
    else if (result->kind == MEET_ADDRESS)
        es_build_store(b, b->address_type, result->address, es_lower_place(b, arm, false));
    else
        es_lower_initialise(b, result->type, result->address, arm, false);
}

/* A scalar arm of a prvalue conditional is either a prvalue or under the wrapper that reads it. */
static bool is_glvalue_arm(es_builder *b, CXCursor arm)
{
    es_typed type = es_typed_of(b, arm);

    return type.kind == ES_TYPE_VOID || ((arm.kind != CXCursor_UnexposedExpr || es_typed_is_const(type)) &&
                                         es_syntax_category(b, arm) != ES_PRVALUE);
}

/* `x ?: y` evaluates `x` once. */
static es_lowered lower_short(es_builder *b, CXCursor expression, es_cursors operands, es_goal goal)
{
    es_typed type = es_typed_of(b, expression), common = es_typed_of(b, operands.items[0]);

    if (es_typed_is_object(type) || common.kind == ES_TYPE_CLASS || common.kind == ES_TYPE_DEPENDENT) {
        operands.items[1] = operands.items[3];
        operands.count = 2;
        return es_lower_unknown(b, "?: on a class", true, operands, type, goal);
    }
    bool is_place = goal.want == ES_WANT_PLACE && common.key == type.key && is_glvalue_arm(b, operands.items[0]) &&
                    is_glvalue_arm(b, operands.items[3]);
    es_name held = is_place ? b->address_type : type.key;
    meeting result = {is_place ? MEET_ADDRESS : MEET_VALUE, type,
                      es_build_local_address(b, es_build_local(b, NULL, held))};
    es_register place = is_place ? es_lower_place(b, operands.items[0], false) : 0;
    es_register value =
        is_place ? es_lowered_load(b, es_lowered_place(place), common) : es_lower_value(b, operands.items[0]);
    es_build_store(b, held, result.address, is_place ? place : es_lower_convert(b, value, common, type));
    es_block_id end =
        es_build_if(b, es_build_binary(b, ES_EQUAL, common.key, value, es_build_constant(b, common.key, 0)));
    b->full.conditions++;
    lower_arm(b, &result, operands.items[3]);
    b->full.conditions--;
    es_build_enter(b, end);
    return (es_lowered){es_build_load(b, held, result.address), is_place};
}

es_lowered es_lower_conditional(es_builder *b, CXCursor expression, es_goal goal)
{
    es_cursors operands = es_syntax_operands(b, expression);
    meeting result = {.type = es_typed_of(b, expression)};
    es_new_object object = {0};

    if (operands.count == 4)
        return lower_short(b, expression, operands, goal);
    if (operands.count != 3)
        return es_lower_unmodelled(b, "operator", expression, goal);
    /* With a vector for its condition, it evaluates both arms. */
    enum CXTypeKind tested = es_typed_of(b, operands.items[0]).clang.kind;
    if (tested == CXType_Vector || tested == CXType_ExtVector)
        return es_lower_unknown(b, "vector operator", false, operands, result.type, goal);

    if (result.type.kind == ES_TYPE_CLASS && es_syntax_category(b, expression) == ES_PRVALUE) {
        object = es_object_begin(b, result.type, goal);
        result.kind = MEET_OBJECT;
        result.address = object.address;
    } else if (result.type.kind != ES_TYPE_VOID && goal.want != ES_WANT_EFFECTS) {
        bool is_place = es_typed_is_object(result.type) || result.type.kind == ES_TYPE_FUNCTION ||
                        (goal.want == ES_WANT_PLACE && is_glvalue_arm(b, operands.items[1]) &&
                         is_glvalue_arm(b, operands.items[2]));

        result.kind = is_place ? MEET_ADDRESS : MEET_VALUE;
        result.address =
            es_build_local_address(b, es_build_local(b, NULL, is_place ? b->address_type : result.type.key));
    }

    es_block_id arms[2] = {es_build_block(b), es_build_block(b)}, end = es_build_block(b);
    es_lower_branch(b, operands.items[0], arms[0], arms[1]);
    b->full.conditions++;
    for (int i = 0; i < 2; i++) {
        b->block = arms[i];
        lower_arm(b, &result, operands.items[i + 1]);
        es_build_jump(b, end);
    }
    b->full.conditions--;
    b->block = end;

    switch (result.kind) {
    case MEET_VALUE:
        return es_lowered_value(es_build_load(b, result.type.key, result.address));
    case MEET_ADDRESS:
        return es_lowered_place(es_build_load(b, b->address_type, result.address));
    case MEET_OBJECT:
        return es_object_end(b, object);
    case MEET_NOTHING:
        break;
    }
    return es_lowered_value(0);
}
