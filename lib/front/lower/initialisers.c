/* Initialises an object, a scalar or a reference from an expression. Mostly the tree shows the conversion; between
 * braces it does not, and it is found from the two types. */
#include "front/lower/lowering.h"

static bool is_braces(CXCursor expression)
{
    return expression.kind == CXCursor_InitListExpr;
}

static es_cursors just(es_builder *b, CXCursor cursor)
{
    es_cursors one = {0};

    ES_PUSH(&b->scratch, &one, cursor);
    return one;
}

static const char *unknown_conversion(es_builder *b)
{
    return b->function->is_pattern ? "dependent initialisation" : "implicit conversion";
}

static es_found find_conversion(es_builder *b, CXCursor operand, es_typed to)
{
    bool is_rvalue = es_syntax_category(b, operand) != ES_LVALUE;

    if (es_typed_without_reference(b, to).kind == ES_TYPE_DEPENDENT ||
        es_typed_of(b, operand).kind == ES_TYPE_DEPENDENT)
        return (es_found){.is_unknown = true};
    return es_entity_conversion(b->entities, operand, is_rvalue, to.clang);
}

/* Calls a conversion function. `*result` is what it is expected to give, and becomes what it gives. */
static es_lowered call_conversion(es_builder *b, es_found found, CXCursor operand, es_typed *result, es_goal goal)
{
    es_pending_call pending = es_call_begin(found);
    es_typed declared = es_call_result(b, &pending, *result);

    es_call_pass(b, &pending, es_lower_place(b, operand, false));
    if (found.function->is_virtual)
        pending.call.receiver = es_typed_of(b, operand).key;
    if (declared.key != result->key)
        goal.into = 0;
    *result = es_typed_without_reference(b, declared);
    return es_call_end(b, &pending, declared, goal);
}

/* ---- Scalars and references ---- */

static es_register scalar_from_class(es_builder *b, es_typed type, CXCursor initialiser)
{
    es_attribution outer = es_build_at(b, initialiser);
    es_found found = find_conversion(b, initialiser, type);
    es_typed result = type;
    es_lowered operand =
        found.function ? call_conversion(b, found, initialiser, &result, (es_goal){0})
                       : es_lower_unknown(b, unknown_conversion(b), true, just(b, initialiser), type, (es_goal){0});
    es_register value = es_lower_convert(b, es_lowered_load(b, operand, result), result, type);

    b->origin = outer;
    return value;
}

static bool binds_directly(es_builder *b, es_typed target, es_typed from)
{
    if (from.kind == ES_TYPE_VOID)
        return false;
    return from.key == target.key || target.kind == ES_TYPE_DEPENDENT || target.kind == ES_TYPE_FUNCTION ||
           (from.kind == target.kind && (from.kind == ES_TYPE_ARRAY || from.kind == ES_TYPE_POINTER)) ||
           es_typed_derives(b, from, target);
}

static es_register bind_reference(es_builder *b, es_typed reference, CXCursor initialiser, bool extends)
{
    es_typed target = es_typed_target(b, reference), from = es_typed_of(b, initialiser);

    if (is_braces(initialiser)) {
        es_cursors elements = es_syntax_operands(b, initialiser);

        if (elements.count == 1 && binds_directly(b, target, es_typed_of(b, elements.items[0])))
            return bind_reference(b, reference, elements.items[0], extends);
    }
    if (binds_directly(b, target, from))
        return es_lower_place(b, initialiser, extends);
    if (from.kind == ES_TYPE_DEPENDENT || target.kind == ES_TYPE_DEPENDENT) {
        es_inputs inputs = {0};

        es_lower_inputs(b, just(b, initialiser), &inputs);
        return es_build_unknown(b, "dependent initialisation", true, inputs, b->address_type);
    }
    if (from.kind == ES_TYPE_CLASS && !is_braces(initialiser)) {
        es_found found = find_conversion(b, initialiser, target);
        es_pending_call pending = es_call_begin(found);

        /* `operator T &()` gives the object to bind to. */
        if (found.function && found.function->kind == ES_FUNCTION_METHOD &&
            es_typed_is_reference(es_call_result(b, &pending, target)))
            return call_conversion(b, found, initialiser, &target, (es_goal){0}).value;
    }

    es_attribution outer = es_build_at(b, initialiser);
    es_new_object object = es_object_begin(b, target, (es_goal){.extends = extends});
    es_lower_initialise(b, target, object.address, initialiser, extends);
    es_object_end(b, object);
    b->origin = outer;
    return object.address;
}

es_register es_lower_scalar(es_builder *b, es_typed type, CXCursor initialiser, bool extends)
{
    es_typed from = es_typed_of(b, initialiser);

    if (es_typed_is_reference(type))
        return bind_reference(b, type, initialiser, extends);
    /* In a pattern, the parentheses of `int n(x)` have no type either. */
    if (is_braces(initialiser) || from.clang.kind == CXType_Invalid) {
        es_cursors elements = es_syntax_operands(b, initialiser);

        if (elements.count == 1)
            return es_lower_scalar(b, type, elements.items[0], false);
        ES_EACH(element, &elements)
            es_lower_effects(b, *element);
        return elements.count || type.kind == ES_TYPE_FLOAT ? es_build_opaque(b, type.key, 0)
                                                            : es_build_constant(b, type.key, 0);
    }
    /* Between braces, the name of an overloaded function stays unresolved. */
    if (from.clang.kind == CXType_Overload)
        return es_build_opaque(b, type.key, 0);
    if (from.kind == ES_TYPE_CLASS || from.kind == ES_TYPE_DEPENDENT)
        return scalar_from_class(b, type, initialiser);
    if (type.kind == ES_TYPE_POINTER && es_typed_is_integral(from))
        return es_build_constant(b, type.key, 0);
    if (type.kind != ES_TYPE_POINTER && es_syntax_is_omitted(b, initialiser))
        return type.kind == ES_TYPE_FLOAT ? es_build_opaque(b, type.key, 0) : es_build_constant(b, type.key, 0);
    return es_lower_value_as(b, initialiser, type);
}

/* ---- Objects ---- */

static void initialise_unknown(es_builder *b, es_typed type, es_register address, CXCursor initialiser)
{
    es_lower_unknown(b, unknown_conversion(b), true, just(b, initialiser), type, (es_goal){.into = address});
}

/* From an object of the same class, or of a derived one. */
static void initialise_from_same(es_builder *b, es_typed type, es_register address, CXCursor initialiser, bool extends)
{
    es_typed from = es_typed_of(b, initialiser);
    es_goal goal = {
        .want = ES_WANT_PLACE, .into = from.key == type.key ? address : 0, .extends = extends && from.key == type.key};
    es_category category = es_syntax_category(b, initialiser);

    goal.extends = goal.extends && category == ES_PRVALUE;
    es_lowered source = es_lower_operand(b, initialiser, goal);
    if (source.value && source.value != address) {
        bool moves = category != ES_LVALUE && !es_typed_is_const(from);

        es_lower_transfer(b, type, address, source.value, moves ? ES_MEMBER_MOVE : ES_MEMBER_COPY);
    }
}

static void initialise_converted(es_builder *b, es_typed type, es_register address, CXCursor initialiser)
{
    es_found found = find_conversion(b, initialiser, type);

    if (!found.function) {
        initialise_unknown(b, type, address, initialiser);
    } else if (found.function->kind == ES_FUNCTION_CONSTRUCTOR) {
        es_pending_call pending = es_call_begin(found);

        es_call_pass(b, &pending, address);
        es_call_pass_all(b, &pending, just(b, initialiser), ES_ORDER_FORWARD);
        es_call_end_void(b, &pending);
    } else {
        es_typed result = type;
        es_lowered source = call_conversion(b, found, initialiser, &result, (es_goal){.into = address});

        if (source.value != address)
            es_lower_transfer(b, type, address, source.value, ES_MEMBER_COPY);
    }
}

void es_lower_initialise(es_builder *b, es_typed type, es_register address, CXCursor initialiser, bool extends)
{
    if (!es_typed_is_object(type)) {
        es_build_store(b, type.key, address, es_lower_scalar(b, type, initialiser, extends));
        return;
    }

    es_typed from = es_typed_of(b, initialiser);
    es_attribution outer = es_build_at(b, initialiser);
    if (type.kind == ES_TYPE_DEPENDENT && from.key == type.key && es_syntax_category(b, initialiser) == ES_PRVALUE)
        es_lower_operand(b, initialiser, (es_goal){.want = ES_WANT_PLACE, .into = address});
    else if (type.kind == ES_TYPE_DEPENDENT || from.kind == ES_TYPE_DEPENDENT || from.clang.kind == CXType_Invalid)
        initialise_unknown(b, type, address, initialiser);
    else if (is_braces(initialiser))
        es_lower_braces(b, type, address, initialiser, extends);
    else if (type.kind == ES_TYPE_ARRAY && es_syntax_strip(b, initialiser).kind == CXCursor_StringLiteral)
        es_build_copy(b, type.key, address, es_build_opaque(b, b->address_type, 0));
    else if (type.kind == ES_TYPE_ARRAY && from.kind == ES_TYPE_ARRAY && from.key != type.key)
        es_lower_operand(b, initialiser, (es_goal){.want = ES_WANT_PLACE, .into = address, .extends = extends});
    else if (from.key == type.key || es_typed_derives(b, from, type))
        initialise_from_same(b, type, address, initialiser, extends);
    else
        initialise_converted(b, type, address, initialiser);
    b->origin = outer;
}

void es_lower_field_default(es_builder *b, es_typed owner, es_register object, CXCursor field, es_register address)
{
    es_register self = b->self;
    es_name self_class = b->self_class;
    const char *hidden = es_syntax_hidden_initialiser(b, field);

    if (hidden) {
        es_name type = es_typed_of(b, field).key;
        es_inputs inputs = {0};

        es_build_input(b, &inputs, object, true);
        es_build_store(b, type, address,
                       strchr(hidden, '(') ? es_build_unknown(b, "initialiser of a bit-field", true, inputs, type)
                                           : es_build_opaque(b, type, 0));
        return;
    }
    b->self = object;
    b->self_class = owner.key;
    es_lower_initialise(b, es_typed_of(b, field), address, es_syntax_field_initialiser(b, field), false);
    b->self = self;
    b->self_class = self_class;
}
