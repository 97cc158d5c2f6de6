/* Conversions, written and implicit, and the other expressions that libclang leaves unexposed. */
#include "base/text.h"
#include "front/lower/lowering.h"
#include "front/source/declarations.h"

static bool is_literal(CXCursor expression)
{
    return expression.kind == CXCursor_IntegerLiteral || expression.kind == CXCursor_CharacterLiteral ||
           expression.kind == CXCursor_CXXBoolLiteralExpr;
}

/* `operand` as the type of `expression`. */
static es_lowered convert(es_builder *b, CXCursor expression, CXCursor operand, es_goal goal)
{
    es_typed to = es_typed_of(b, expression), from = es_typed_of(b, operand);
    int64_t constant;

    if (to.kind == ES_TYPE_VOID) {
        es_lower_effects(b, operand);
        return es_lowered_value(0);
    }
    if (to.key == from.key) {
        es_lowered same = es_lower_operand(b, operand, goal);
        bool reads_volatile = !es_typed_is_object(to) && es_clang.isVolatileQualifiedType(from.clang) &&
                              !es_clang.isVolatileQualifiedType(to.clang);

        return reads_volatile ? es_lowered_value(es_lowered_load(b, same, from)) : same;
    }
    if (to.kind == ES_TYPE_DEPENDENT || (from.kind == ES_TYPE_DEPENDENT && es_typed_is_object(to))) {
        es_cursors operands = {&operand, 1, 1};

        return es_lower_unknown(b, "dependent conversion", true, operands, to, goal);
    }
    if (from.kind == ES_TYPE_ARRAY && es_typed_is_named(b, to, "std::initializer_list")) {
        es_new_object object = es_object_begin(b, to, goal);

        es_lower_initializer_list(b, to, object.address, operand, goal.extends);
        return es_object_end(b, object);
    }
    if (to.kind == ES_TYPE_ARRAY && from.kind == ES_TYPE_ARRAY)
        return es_lower_operand(b, operand, goal);
    /* To a base, or to a reference to some other type. */
    if (es_typed_is_object(to) || to.kind == ES_TYPE_FUNCTION)
        return es_lowered_place(es_lower_place(b, operand, goal.extends));

    if ((is_literal(operand) || operand.kind == CXCursor_GNUNullExpr) && to.kind != ES_TYPE_FLOAT &&
        !es_syntax_is_line_number(b, operand)) {
        if (es_syntax_fold(b, es_typed_is_integral(to) ? expression : operand, &constant) &&
            (es_typed_is_integral(to) || constant == 0))
            return es_lowered_value(es_build_constant(b, to.key, constant));
    }
    return es_lowered_value(es_lower_value_as(b, operand, to));
}

/* `int()`, `T *()`, a trait, offsetof, __builtin_FILE(), an implied value. */
static es_lowered lower_leaf(es_builder *b, CXCursor expression, es_typed type, es_goal goal)
{
    if (type.kind == ES_TYPE_VOID)
        return es_lowered_value(0);
    if (type.kind == ES_TYPE_DEPENDENT)
        return es_lower_unmodelled(b, "dependent expression", expression, goal);
    if (es_typed_is_object(type)) {
        es_new_object object = es_object_begin(b, type, goal);

        es_lower_default(b, type, object.address, true);
        return es_object_end(b, object);
    }
    if (type.kind == ES_TYPE_POINTER && strncmp(es_syntax_token(b, expression, 0), "__builtin", 9) != 0)
        return es_lowered_value(es_build_constant(b, type.key, 0));
    return es_lowered_value(es_build_opaque(b, type.key, 0));
}

static bool is_va_arg(es_builder *b, CXCursor expression, CXCursor operand)
{
    return es_typed_of(b, operand).key != es_typed_of(b, expression).key &&
           !es_clang.equalRanges(es_clang.getCursorExtent(expression), es_clang.getCursorExtent(operand)) &&
           es_has_prefix(es_syntax_token(b, expression, 0), "__builtin_va_arg");
}

/* Only numbers are handled: the target of a pointer from a va_list is unknown. A va_list that is itself a plain
 * pointer is not handled either. */
static bool is_number_from_list(es_builder *b, es_typed type, es_cursors operands)
{
    es_typed list = es_typed_of(b, operands.items[0]);

    return operands.count == 1 && (es_typed_is_integral(type) || type.kind == ES_TYPE_FLOAT) &&
           list.kind == ES_TYPE_POINTER && es_typed_target(b, list).kind == ES_TYPE_CLASS;
}

/* `va_arg(list, int)` advances the list. */
static es_lowered lower_va_arg(es_builder *b, es_typed type, CXCursor list)
{
    es_register address = es_lower_value(b, list);

    es_build_copy(b, es_typed_target(b, es_typed_of(b, list)).key, address, es_build_opaque(b, b->address_type, 0));
    return es_lowered_value(es_build_opaque(b, type.key, 0));
}

/* `a ?: b` shows `a`, its test, `a` again, and `b`. */
static bool is_short_conditional(es_cursors operands)
{
    return operands.count == 4 && es_clang.equalRanges(es_clang.getCursorExtent(operands.items[0]),
                                                       es_clang.getCursorExtent(operands.items[1]));
}

/* `v.xy` and `p->x` look like conversions. */
static bool selects_lanes(es_typed from, es_typed to)
{
    if (from.kind == ES_TYPE_POINTER)
        return to.kind != ES_TYPE_POINTER && to.kind != ES_TYPE_BOOL &&
               es_clang.getPointeeType(from.clang).kind == CXType_ExtVector;
    return from.clang.kind == CXType_ExtVector && from.key != to.key;
}

es_lowered es_lower_unexposed(es_builder *b, CXCursor expression, es_goal goal)
{
    es_typed type = es_typed_of(b, expression);
    CXCursor inner = es_syntax_unwrap(b, expression);
    int64_t constant;

    if (es_cursor_exists(inner) && type.clang.kind != CXType_Invalid) {
        es_typed from = es_typed_of(b, inner);

        if (type.kind == ES_TYPE_DEPENDENT && inner.kind != CXCursor_LambdaExpr && from.key != type.key)
            return es_lower_unmodelled(b, "dependent expression", expression, goal);
        if (selects_lanes(from, type))
            return es_lowered_place(es_build_opaque(
                b, b->address_type,
                from.kind == ES_TYPE_POINTER ? es_lower_value(b, inner) : es_lower_place(b, inner, goal.extends)));
        if (from.kind != ES_TYPE_POINTER || !is_va_arg(b, expression, inner))
            return convert(b, expression, inner, goal);
    }

    es_cursors operands = es_syntax_operands(b, expression);
    es_name first = es_syntax_token(b, expression, 0);
    if (es_has_prefix(first, "co_"))
        return es_lower_unmodelled(b, first, expression, goal);
    if (is_short_conditional(operands))
        return es_lower_conditional(b, expression, goal);
    if ((!operands.count || es_has_prefix(first, "__")) && es_syntax_fold(b, expression, &constant))
        return es_lowered_value(es_build_constant(b, type.key, constant));
    if (!operands.count)
        return lower_leaf(b, expression, type, goal);
    if (es_has_prefix(first, "__builtin_offsetof")) {
        ES_EACH(operand, &operands)
            es_lower_effects(b, *operand);
        return es_lowered_value(es_build_opaque(b, type.key, 0));
    }
    if (es_has_prefix(first, "__atomic") || es_has_prefix(first, "__c11_atomic"))
        return es_lower_atomic(b, expression, first, goal);
    if (es_has_prefix(first, "__builtin_va_arg") && is_number_from_list(b, type, operands))
        return lower_va_arg(b, type, operands.items[0]);
    if (es_has_prefix(first, "__builtin_"))
        return es_lower_unknown(b, first, false, operands, type, goal);
    /* The copy of an array for a structured binding: the array, then the copy of one element. */
    if (type.kind == ES_TYPE_ARRAY && operands.count == 2 && es_typed_of(b, operands.items[0]).key == type.key) {
        es_register from = es_lower_place(b, operands.items[0], false);
        es_new_object object = es_object_begin(b, type, goal);
        bool is_lvalue = es_syntax_category(b, operands.items[0]) == ES_LVALUE;

        es_lower_transfer(b, type, object.address, from, is_lvalue ? ES_MEMBER_COPY : ES_MEMBER_MOVE);
        return es_object_end(b, object);
    }
    return es_lower_unmodelled(b, b->function->is_pattern ? "dependent expression" : "expression", expression, goal);
}

/* The actual conversion is usually a wrapper around the operand. The cast's type does not tell `T` from `T &`, but a
 * scalar that is cast by value is under a wrapper that reads it. */
es_lowered es_lower_cast(es_builder *b, CXCursor expression, es_goal goal)
{
    CXCursor operand = es_syntax_last_operand(b, expression);
    es_typed to = es_typed_of(b, expression), from = es_typed_of(b, operand);

    es_lower_bounds(b, expression, true);
    if (expression.kind == CXCursor_BuiltinBitCastExpr) {
        es_register source = es_lower_place(b, operand, false);

        if (!es_typed_is_object(to))
            return es_lowered_value(es_build_opaque(b, to.key, es_build_load(b, b->address_type, source)));
        es_new_object object = es_object_begin(b, to, goal);
        es_build_copy(b, to.key, object.address, source);
        return es_object_end(b, object);
    }
    if (to.kind == ES_TYPE_VOID || es_typed_is_object(to) || from.kind == ES_TYPE_DEPENDENT)
        return convert(b, expression, operand, goal);

    bool is_read =
        operand.kind == CXCursor_UnexposedExpr || operand.kind == CXCursor_InitListExpr || b->function->is_pattern;
    if (!is_read && to.key != from.key) {
        es_lowered bare = es_lower_operand(b, operand, (es_goal){.want = ES_WANT_PLACE});
        bool is_reference = bare.is_place && from.kind != ES_TYPE_FUNCTION;

        return is_reference ? bare : es_lowered_value(es_lower_convert(b, es_lowered_load(b, bare, from), from, to));
    }
    if (is_read && !es_typed_is_const(to) && !es_clang.isVolatileQualifiedType(to.clang) && to.kind != ES_TYPE_FUNCTION)
        return es_lowered_value(
            es_lowered_load(b, convert(b, expression, operand, (es_goal){.want = ES_WANT_VALUE}), to));
    return convert(b, expression, operand, goal);
}

/* ---- Run-time type information ---- */

typedef struct class_search {
    const char *name;
    CXCursor found;
} class_search;

static enum CXChildVisitResult find_standard_class(CXCursor cursor, CXCursor parent, CXClientData data)
{
    class_search *search = data;

    if (cursor.kind == CXCursor_LinkageSpec ||
        (cursor.kind == CXCursor_Namespace && strcmp(es_cursor_spelling(cursor), "std") == 0))
        return CXChildVisit_Recurse;
    if (cursor.kind != CXCursor_ClassDecl || parent.kind != CXCursor_Namespace ||
        strcmp(es_cursor_spelling(cursor), search->name) != 0)
        return CXChildVisit_Continue;
    search->found = cursor;
    return CXChildVisit_Break;
}

/* Without <typeinfo> the class has no declaration, and what is thrown stays unknown. */
static void may_throw(es_builder *b, const char *name)
{
    class_search search = {name, es_clang.getNullCursor()};

    es_declarations_visit(b->entities->tu, find_standard_class, &search);
    if (es_cursor_exists(search.found))
        es_build_effect(b, (es_instruction){.op = ES_OP_MAY_THROW, .type = es_typed_of(b, search.found).key});
    else
        es_build_unknown(b, name, true, (es_inputs){0}, NULL);
}

es_lowered es_lower_dynamic_cast(es_builder *b, CXCursor expression, es_goal goal)
{
    CXCursor operand = es_syntax_last_operand(b, expression);
    es_typed to = es_typed_of(b, expression), from = es_typed_of(b, operand);

    if (to.kind == ES_TYPE_POINTER)
        return es_lowered_value(es_build_opaque(b, to.key, es_lower_value(b, operand)));
    if (to.kind != ES_TYPE_CLASS)
        return es_lower_unmodelled(b, "dependent conversion", expression, goal);

    es_register object = es_lower_place(b, operand, goal.extends);
    if (!es_typed_derives(b, from, to))
        may_throw(b, "bad_cast");
    return es_lowered_place(object);
}

/* [expr.typeid]: only a polymorphic glvalue is evaluated, and only `*p` can throw. */
es_lowered es_lower_typeid(es_builder *b, CXCursor expression)
{
    CXCursor operand = es_syntax_last_operand(b, expression);
    es_typed type = es_typed_of(b, operand);
    bool is_polymorphic = type.kind == ES_TYPE_CLASS && es_typed_entry(b, type)->is_polymorphic;

    if (type.kind == ES_TYPE_DEPENDENT || (is_polymorphic && es_syntax_category(b, operand) != ES_PRVALUE)) {
        CXCursor bare = es_syntax_strip(b, operand);

        if (bare.kind == CXCursor_DeclRefExpr || bare.kind == CXCursor_MemberRefExpr ||
            bare.kind == CXCursor_CallExpr ||
            (bare.kind == CXCursor_UnaryOperator &&
             es_syntax_strip(b, es_syntax_last_operand(b, bare)).kind == CXCursor_CXXThisExpr)) {
            es_lower_effects(b, operand);
        } else {
            es_register object = es_lower_place(b, operand, false);
            es_register null = es_build_constant(b, b->address_type, 0);
            es_block_id end = es_build_if(b, es_build_binary(b, ES_EQUAL, b->address_type, object, null));

            may_throw(b, "bad_typeid");
            es_build_enter(b, end);
        }
    }
    return es_lowered_place(es_build_opaque(b, b->address_type, 0));
}
