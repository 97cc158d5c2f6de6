/* Where C++ leaves the order of evaluation open. C++17 settled it for assignments, shifts, subscripts and the callee.
 */
#include "base/text.h"
#include "front/builder/syntax.h"

/* [over.match.oper]: an overloaded operator is sequenced like the built-in one. Braces, which sequence a constructor's
 * arguments, do not show; taking them for open only adds an order. */
es_order es_syntax_argument_order(es_builder *b, CXCursor call)
{
    static const char *const forward[] = {"<<", ">>", "[]", ",", "&&", "||", "->*"};
    static const char *const backward[] = {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="};
    es_name name = es_cursor_spelling(call);
    size_t prefix = strlen("operator");

    if (b->predates_cxx17 || !es_has_prefix(name, "operator") || !es_syntax_is_operator_call(b, call))
        return ES_ORDER_OPEN;
    /* The indices of `x[a, b]` are arguments like any others. */
    if (es_clang.Cursor_getNumArguments(call) > 2)
        return ES_ORDER_OPEN;
    if (es_syntax_is_among(name + prefix, forward, ES_COUNT(forward)))
        return ES_ORDER_FORWARD;
    return es_syntax_is_among(name + prefix, backward, ES_COUNT(backward)) ? ES_ORDER_BACKWARD : ES_ORDER_OPEN;
}

typedef struct order_search {
    es_builder *builder;
    bool is_open;
    bool is_unrepeatable;
} order_search;

static bool has_effect(order_search *search, CXCursor expression);

static unsigned count_effects(order_search *search, es_cursors operands)
{
    unsigned count = 0;

    ES_EACH(operand, &operands)
        count += has_effect(search, *operand);
    return count;
}

static bool call_has_effect(order_search *search, CXCursor call)
{
    es_builder *b = search->builder;
    es_cursors operands = es_syntax_operands(b, call), arguments = es_syntax_arguments(b, call);
    unsigned effects = count_effects(search, arguments);

    if (effects > 1 && es_syntax_argument_order(b, call) == ES_ORDER_OPEN)
        search->is_open = true;
    if (es_clang.Cursor_getNumArguments(call) < 0)
        count_effects(search, operands);
    else if (operands.count > arguments.count && !es_syntax_is_operator_call(b, call) &&
             has_effect(search, operands.items[0]))
        search->is_open |= effects++ && b->predates_cxx17;
    return effects || !es_syntax_is_cast_function(es_clang.getCursorReferenced(call));
}

/* A label cannot be lowered twice, and each nested block would double the work. */
static enum CXChildVisitResult find_unrepeatable(CXCursor cursor, CXCursor parent, CXClientData data)
{
    order_search *search = data;

    (void)parent;
    search->is_unrepeatable |= cursor.kind == CXCursor_LabelStmt || cursor.kind == CXCursor_StmtExpr;
    return search->is_unrepeatable ? CXChildVisit_Break : CXChildVisit_Recurse;
}

static bool is_open_operator(const es_builder *b, CXCursor expression)
{
    enum CXBinaryOperatorKind op = es_clang.getCursorBinaryOperatorKind(expression);

    if (b->predates_cxx17)
        return op != CXBinaryOperator_LAnd && op != CXBinaryOperator_LOr && op != CXBinaryOperator_Comma;
    return op >= CXBinaryOperator_Mul && op <= CXBinaryOperator_Or && op != CXBinaryOperator_Shl &&
           op != CXBinaryOperator_Shr;
}

static bool has_effect(order_search *search, CXCursor expression)
{
    switch (expression.kind) {
    case CXCursor_UnaryExpr:
    case CXCursor_RequiresExpr:
    case CXCursor_DeclRefExpr:
        return false;
    case CXCursor_StmtExpr:
        es_clang.visitChildren(expression, find_unrepeatable, search);
        return true;
    case CXCursor_CallExpr:
        return call_has_effect(search, expression);
    default:
        break;
    }

    unsigned effects = count_effects(search, es_syntax_operands(search->builder, expression));
    switch (expression.kind) {
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        search->is_open |= effects > 1 && is_open_operator(search->builder, expression);
        return effects || expression.kind == CXCursor_CompoundAssignOperator ||
               es_clang.getCursorBinaryOperatorKind(expression) == CXBinaryOperator_Assign;
    case CXCursor_ArraySubscriptExpr:
        search->is_open |= effects > 1 && search->builder->predates_cxx17;
        return effects;
    case CXCursor_UnaryOperator:
        return effects || es_clang.getCursorUnaryOperatorKind(expression) <= CXUnaryOperator_PreDec;
    case CXCursor_CXXNewExpr:
    case CXCursor_CXXDeleteExpr:
    case CXCursor_CXXThrowExpr:
    case CXCursor_CXXDynamicCastExpr:
    case CXCursor_CXXTypeidExpr:
        return true;
    case CXCursor_LambdaExpr:
        /* Of each capture's initialiser, only the children show. */
        return es_syntax_operands(search->builder, expression).count > 0;
    case CXCursor_InitListExpr:
        /* It may call constructors that do not show. */
        return effects || !es_clang.isPODType(es_cursor_type(expression));
    default:
        /* So may a default argument. */
        return effects ||
               (es_syntax_is_omitted(search->builder, expression) && es_cursor_type(expression).kind == CXType_Record &&
                !es_clang.isPODType(es_cursor_type(expression)) &&
                es_clang.Type_getSizeOf(es_cursor_type(expression)) > 1);
    }
}

es_openness es_syntax_openness(es_builder *b, CXCursor expression)
{
    order_search search = {.builder = b};

    has_effect(&search, expression);
    return !search.is_open ? ES_SEQUENCED : search.is_unrepeatable ? ES_OPEN_ONCE : ES_OPEN;
}
