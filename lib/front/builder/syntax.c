#include "front/builder/syntax.h"

#include "base/limits.h"
#include "front/semantics/constants.h"

#include <ctype.h>

static bool is_same_type(CXType left, CXType right)
{
    return left.kind != CXType_Invalid && right.kind != CXType_Invalid &&
           es_clang.equalTypes(es_clang.getUnqualifiedType(left), es_clang.getUnqualifiedType(right));
}

/* Tokenizing an empty range gives the next token where it is spelled, which works inside macros too. */
static es_name next_token(es_builder *b, CXSourceLocation *from)
{
    CXTranslationUnit unit = b->entities->tu->unit;
    CXToken *tokens = NULL;
    unsigned count = 0;
    es_name spelling = NULL;

    es_clang.tokenize(unit, es_clang.getRange(*from, *from), &tokens, &count);
    if (count) {
        spelling = es_take_string(es_clang.getTokenSpelling(unit, tokens[0]));
        *from = es_clang.getRangeEnd(es_clang.getTokenExtent(unit, tokens[0]));
        es_clang.disposeTokens(unit, tokens, count);
    }
    return spelling ? spelling : es_intern("");
}

/* ---- Children ---- */

es_cursors es_syntax_operands(es_builder *b, CXCursor cursor)
{
    es_cursors children = es_children(&b->scratch, cursor);
    uint32_t kept = 0;

    ES_EACH(child, &children)
        if (es_clang.isExpression(child->kind))
            children.items[kept++] = *child;
    children.count = kept;
    return children;
}

CXCursor es_syntax_last_operand(es_builder *b, CXCursor cursor)
{
    es_cursors operands = es_syntax_operands(b, cursor);

    return operands.count ? operands.items[operands.count - 1] : es_clang.getNullCursor();
}

es_cursors es_syntax_arguments(es_builder *b, CXCursor call)
{
    es_cursors arguments = {0};
    int count = es_clang.Cursor_getNumArguments(call);

    for (int i = 0; i < count; i++)
        ES_PUSH(&b->scratch, &arguments, es_clang.Cursor_getArgument(call, (unsigned)i));
    return arguments;
}

CXCursor es_syntax_unwrap(es_builder *b, CXCursor expression)
{
    if (expression.kind != CXCursor_UnexposedExpr && expression.kind != CXCursor_ParenExpr)
        return es_clang.getNullCursor();
    es_cursors children = es_children(&b->scratch, expression);
    return children.count == 1 && es_clang.isExpression(children.items[0].kind) ? children.items[0]
                                                                                : es_clang.getNullCursor();
}

CXCursor es_syntax_strip(es_builder *b, CXCursor expression)
{
    for (CXCursor inner; es_cursor_exists(inner = es_syntax_unwrap(b, expression));)
        expression = inner;
    return expression;
}

static bool is_leaf(es_builder *b, CXCursor expression)
{
    return expression.kind == CXCursor_UnexposedExpr && es_children(&b->scratch, expression).count == 0;
}

bool es_syntax_is_omitted(es_builder *b, CXCursor expression)
{
    return is_leaf(b, expression) && es_clang.Range_isNull(es_clang.getCursorExtent(expression));
}

/* libclang places a default member initialiser on the last token of the parentheses or the cast. A leaf that was
 * really written, such as `int()` or a trait, starts with a name and has further tokens. */
bool es_syntax_is_omitted_member(es_builder *b, CXCursor element)
{
    if (!is_leaf(b, element))
        return false;
    CXSourceLocation at = es_cursor_start(element);
    es_name first = next_token(b, &at), second = next_token(b, &at);
    return !(isalpha((unsigned char)*first) || *first == '_' || *first == ':') || !strchr("(:<", *second);
}

/* The first child may instead be a template argument, as in `get<0>()`. */
CXCursor es_syntax_member_base(es_builder *b, CXCursor member)
{
    es_cursors children = es_children(&b->scratch, member);

    if (!children.count || !es_clang.isExpression(children.items[0].kind))
        return es_clang.getNullCursor();
    return es_type_is_integral(es_cursor_type(children.items[0])) ? es_clang.getNullCursor() : children.items[0];
}

/* The cursor that the call itself references can be wrong: for `f()()` it is `f`. */
CXCursor es_syntax_named_function(es_builder *b, CXCursor callee)
{
    callee = es_syntax_strip(b, callee);
    if (callee.kind != CXCursor_DeclRefExpr && callee.kind != CXCursor_MemberRefExpr)
        return es_clang.getNullCursor();
    CXCursor named = es_clang.getCursorReferenced(callee);
    bool is_function = named.kind == CXCursor_FunctionDecl || named.kind == CXCursor_CXXMethod ||
                       named.kind == CXCursor_ConversionFunction || named.kind == CXCursor_Destructor;
    return is_function ? named : es_clang.getNullCursor();
}

/* An elidable construction references no declaration and, unlike an indirect call, has no child besides its
 * arguments. */
CXCursor es_syntax_elided(es_builder *b, CXCursor call)
{
    int count = call.kind == CXCursor_CallExpr ? es_clang.Cursor_getNumArguments(call) : 0;

    if (count < 1 || es_cursor_exists(es_clang.getCursorReferenced(call)) ||
        es_syntax_operands(b, call).count != (uint32_t)count)
        return es_clang.getNullCursor();
    return es_clang.Cursor_getArgument(call, 0);
}

/* Array bounds, a bit-field's width and expressions inside the type are children too. */
CXCursor es_syntax_field_initialiser(es_builder *b, CXCursor field)
{
    es_cursors operands = es_syntax_operands(b, field);

    if (operands.count <= (es_clang.Cursor_isBitField(field) ? 1U : 0U))
        return es_clang.getNullCursor();
    CXCursor last = operands.items[operands.count - 1];
    CXType wanted = es_cursor_type(field);
    bool ends_field = es_clang.equalLocations(es_cursor_end(last), es_cursor_end(field));
    /* Inside a macro every extent ends with the invocation. */
    bool is_plausible = (wanted.kind != CXType_Record && wanted.kind != CXType_ConstantArray) ||
                        es_cursor_type(last).kind == wanted.kind || es_cursor_type(last).kind == CXType_Void ||
                        es_cursor_type(last).kind == CXType_Dependent;
    return ends_field && is_plausible ? last : es_clang.getNullCursor();
}

/* libclang stops at a bit-field's width, but prints all of it. */
const char *es_syntax_hidden_initialiser(es_builder *b, CXCursor field)
{
    if (!es_clang.Cursor_isBitField(field) || es_cursor_exists(es_syntax_field_initialiser(b, field)))
        return NULL;
    es_name printed = es_take_string(es_clang.getCursorPrettyPrinted(field, NULL));
    const char *width = printed ? strstr(printed, " : ") : NULL;
    return width ? strpbrk(width, "={") : NULL;
}

bool es_syntax_has_initialiser(es_builder *b, CXCursor field)
{
    return es_cursor_exists(es_syntax_field_initialiser(b, field)) || es_syntax_hidden_initialiser(b, field);
}

/* ---- Tokens and constants ---- */

es_name es_syntax_token(es_builder *b, CXCursor cursor, unsigned index)
{
    CXSourceLocation at = es_cursor_start(cursor);

    while (index--)
        next_token(b, &at);
    return next_token(b, &at);
}

bool es_syntax_has_token(es_builder *b, CXCursor cursor, unsigned count, const char *word)
{
    CXSourceLocation at = es_cursor_start(cursor);

    while (count--) {
        es_name token = next_token(b, &at);

        if (strcmp(token, word) == 0)
            return true;
        if (strcmp(token, ";") == 0 || strcmp(token, "(") == 0 || strcmp(token, "{") == 0)
            break;
    }
    return false;
}

/* The preprocessor spells such a number in a buffer of its own, as it does what it pastes together. */
bool es_syntax_is_line_number(es_builder *b, CXCursor expression)
{
    CXSourceLocation at = es_cursor_start(expression);
    CXFile file = NULL;
    CXString buffer;

    if (expression.kind == CXCursor_IntegerLiteral)
        es_clang.getSpellingLocation(at, &file, NULL, NULL, NULL);
    if (expression.kind != CXCursor_IntegerLiteral || file)
        return false;
    es_name digits = next_token(b, &at);

    es_clang.getPresumedLocation(at, &buffer, NULL, NULL);
    return es_take_string(buffer) == es_intern("<scratch space>") && !digits[strspn(digits, "0123456789")];
}

bool es_syntax_is_unknown_immediate(es_builder *b, CXCursor expression)
{
    return expression.kind == CXCursor_CallExpr &&
           es_function_is_consteval(b->entities->sema, es_clang.getCursorReferenced(expression)) &&
           es_constant_depends_on_context(b->entities->sema, expression);
}

bool es_syntax_fold(es_builder *b, CXCursor expression, int64_t *value)
{
    CXType type = es_cursor_type(expression);

    /* libclang cannot hand out more than 64 bits. */
    if (!es_type_is_integral(type) || type.kind == CXType_Int128 || type.kind == CXType_UInt128 ||
        es_syntax_is_unknown_immediate(b, expression))
        return false;
    CXEvalResult result = es_clang.Cursor_Evaluate(expression);
    if (!result)
        return false;
    bool is_integer = es_clang.EvalResult_getKind(result) == CXEval_Int;
    if (is_integer)
        *value = es_clang.EvalResult_getAsLongLong(result);
    es_clang.EvalResult_dispose(result);
    return is_integer;
}

/* ---- Value categories ---- */

static es_category category_of_type(CXType type)
{
    type = es_clang.getCanonicalType(type);
    return type.kind == CXType_LValueReference   ? ES_LVALUE
           : type.kind == CXType_RValueReference ? ES_XVALUE
                                                 : ES_PRVALUE;
}

static es_category category_of_call(es_builder *b, CXCursor call)
{
    es_cursors operands = es_syntax_operands(b, call);

    if (es_clang.getCursorReferenced(call).kind == CXCursor_Constructor || !operands.count ||
        es_cursor_exists(es_syntax_elided(b, call)))
        return ES_PRVALUE;
    CXCursor callee = operands.items[es_syntax_is_operator_call(b, call) ? 1 : 0];
    CXCursor function = es_syntax_named_function(b, callee);
    CXCursor bound = es_syntax_strip(b, callee);
    CXType type = es_cursor_type(es_cursor_exists(function) ? function : callee);

    if (type.kind != CXType_Pointer && type.kind != CXType_FunctionProto && bound.kind == CXCursor_BinaryOperator)
        type = es_cursor_type(es_syntax_last_operand(b, bound));
    if (type.kind == CXType_Pointer || type.kind == CXType_MemberPointer)
        type = es_clang.getPointeeType(type);
    return category_of_type(es_clang.getResultType(type));
}

static bool is_cast_to_rvalue(es_builder *b, CXCursor cast)
{
    CXSourceLocation at = es_cursor_start(cast);
    es_name closing = es_intern(cast.kind == CXCursor_CStyleCastExpr ? ")" : ">"), previous = "";

    for (int count = 0;; count++) {
        es_name token = next_token(b, &at);

        if (token == closing && *previous == '&')
            return previous[1] == '&';
        if (!*token || *token == ';' || (count && *token == '(' && previous == closing))
            break;
        previous = token;
    }
    return false;
}

/* A cast to a class has the construction as its operand, so any other cast of class type is to a reference. Only the
 * tokens tell whether that is `&` or `&&`. In an instantiation, `static_cast<T &&>(t)` collapses as the type of `t`
 * did. */
static es_category category_of_cast(es_builder *b, CXCursor cast)
{
    CXCursor operand = es_syntax_last_operand(b, cast);

    if (es_cursor_type(cast).kind != CXType_Record ||
        (is_same_type(es_cursor_type(cast), es_cursor_type(operand)) && es_syntax_category(b, operand) == ES_PRVALUE))
        return ES_PRVALUE;
    CXCursor named = es_clang.getCursorReferenced(es_syntax_strip(b, operand));
    if (b->function->is_instantiation && named.kind == CXCursor_ParmDecl &&
        es_cursor_type(named).kind == CXType_LValueReference)
        return ES_LVALUE;
    return is_cast_to_rvalue(b, cast) ? ES_XVALUE : ES_LVALUE;
}

static es_category category_of_member(es_builder *b, CXCursor member)
{
    CXCursor field = es_clang.getCursorReferenced(member), base = es_syntax_member_base(b, member);

    if (field.kind != CXCursor_FieldDecl || category_of_type(es_cursor_type(field)) != ES_PRVALUE ||
        es_cursor_type(base).kind != CXType_Record)
        return ES_LVALUE;
    return es_syntax_category(b, base) == ES_LVALUE ? ES_LVALUE : ES_XVALUE;
}

es_category es_syntax_category(es_builder *b, CXCursor expression)
{
    expression = es_syntax_strip(b, expression);
    switch (expression.kind) {
    case CXCursor_DeclRefExpr:
    case CXCursor_ArraySubscriptExpr:
    case CXCursor_CompoundAssignOperator:
    case CXCursor_StringLiteral:
    case CXCursor_CXXTypeidExpr:
        return ES_LVALUE;
    case CXCursor_MemberRefExpr:
        return category_of_member(b, expression);
    case CXCursor_CallExpr:
        return category_of_call(b, expression);
    case CXCursor_UnaryOperator:
        return es_clang.getCursorUnaryOperatorKind(expression) == CXUnaryOperator_Deref ? ES_LVALUE : ES_PRVALUE;
    case CXCursor_BinaryOperator:
        switch (es_clang.getCursorBinaryOperatorKind(expression)) {
        case CXBinaryOperator_Comma:
            return es_syntax_category(b, es_syntax_last_operand(b, expression));
        case CXBinaryOperator_Assign:
        case CXBinaryOperator_PtrMemD:
        case CXBinaryOperator_PtrMemI:
            return ES_LVALUE;
        default:
            return ES_PRVALUE;
        }
    case CXCursor_ConditionalOperator: {
        es_cursors arms = es_syntax_operands(b, expression);
        if (arms.count != 3)
            return ES_PRVALUE;
        return es_syntax_category(b, arms.items[es_cursor_type(arms.items[1]).kind == CXType_Void ? 2 : 1]);
    }
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXDynamicCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXConstCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
        return category_of_cast(b, expression);
    default:
        return ES_PRVALUE;
    }
}

/* ---- Calls ---- */

/* In an operator call the first child is the first argument, and the callee comes second. */
bool es_syntax_is_operator_call(es_builder *b, CXCursor call)
{
    if (es_clang.Cursor_getNumArguments(call) < 1)
        return false;
    es_cursors operands = es_syntax_operands(b, call);
    CXCursor first = es_clang.Cursor_getArgument(call, 0);
    /* Two cursors for one expression are unequal when they were reached through different declarations. */
    return operands.count > (uint32_t)es_clang.Cursor_getNumArguments(call) && operands.items[0].kind == first.kind &&
           es_clang.equalTypes(es_cursor_type(operands.items[0]), es_cursor_type(first)) &&
           es_clang.equalRanges(es_clang.getCursorExtent(operands.items[0]), es_clang.getCursorExtent(first));
}

bool es_syntax_is_among(const char *word, const char *const *words, size_t count)
{
    while (count--)
        if (strcmp(word, words[count]) == 0)
            return true;
    return false;
}

bool es_syntax_is_cast_function(CXCursor function)
{
    static const char *const names[] = {"move",     "forward",          "addressof", "__addressof",
                                        "as_const", "move_if_noexcept", "launder",   "forward_like"};

    if (function.kind != CXCursor_FunctionDecl || es_clang.Cursor_getNumArguments(function) != 1 ||
        !es_syntax_is_among(es_cursor_spelling(function), names, ES_COUNT(names)))
        return false;
    CXCursor scope = es_clang.getCursorSemanticParent(function);
    while (es_clang.Cursor_isInlineNamespace(scope))
        scope = es_clang.getCursorSemanticParent(scope);
    return scope.kind == CXCursor_Namespace && strcmp(es_cursor_spelling(scope), "std") == 0;
}
