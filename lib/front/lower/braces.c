/* Braces, as they were written: libclang shows neither the conversions of their elements, nor elided inner braces, nor
 * the members that were left out. This file redoes [dcl.init.list] and [dcl.init.aggr] from the types. */
#include "front/lower/lowering.h"

#include "base/limits.h"

/* The elements that are still to be placed. */
typedef struct element_stream {
    es_cursors elements;
    uint32_t next;
    bool extends;
    bool in_parentheses;
} element_stream;

static void fill_aggregate(es_builder *b, es_typed type, es_register address, element_stream *stream);

static bool has_more(const element_stream *stream)
{
    return stream->next < stream->elements.count;
}

/* `.name = value` and `[index] = value` are unexposed, void, and hold the designators and the value. */
static bool is_designated(es_builder *b, CXCursor element)
{
    return element.kind == CXCursor_UnexposedExpr && es_typed_of(b, element).kind == ES_TYPE_VOID &&
           es_children(&b->scratch, element).count > 1;
}

static void unknown_rest(es_builder *b, const char *what, es_typed type, es_register address, element_stream *stream)
{
    uint32_t left = stream->elements.count - stream->next;
    es_cursors rest = {stream->elements.items + stream->next, left, left};

    stream->next = stream->elements.count;
    es_lower_unknown(b, what, true, rest, type, (es_goal){.into = address});
}

static void keep_until_complete(es_builder *b, es_typed type, es_register address)
{
    es_cleanup_push_destroy(b, (es_cleanup){.type = type, .object.address = address, .only_on_unwind = true},
                            "an element");
}

/* Whether `element` is the first of the members of `type`, whose braces were left out. */
static bool elides_braces(es_builder *b, es_typed type, CXCursor element)
{
    es_typed from = es_typed_of(b, element);

    if (element.kind == CXCursor_InitListExpr || from.key == type.key || from.kind == ES_TYPE_DEPENDENT ||
        !es_typed_is_aggregate(b, type))
        return false;
    if (type.kind == ES_TYPE_ARRAY)
        return es_syntax_strip(b, element).kind != CXCursor_StringLiteral ||
               es_typed_target(b, type).kind != ES_TYPE_INTEGER;
    if (from.kind != ES_TYPE_CLASS)
        return true;
    if (es_typed_derives(b, from, type))
        return false;
    const es_function *conversion = es_entity_conversion(b->entities, element, false, type.clang).function;
    return !conversion || conversion->kind != ES_FUNCTION_METHOD || conversion->result != type.key;
}

static void place_next(es_builder *b, es_typed type, es_register address, element_stream *stream)
{
    CXCursor element = stream->elements.items[stream->next];

    if (elides_braces(b, type, element)) {
        fill_aggregate(b, type, address, stream);
    } else {
        stream->next++;
        es_attribution outer = es_build_at(b, element);
        es_lower_initialise(b, type, address, element, stream->extends);
        b->origin = outer;
    }
}

/* A member that was left out is initialised from `{}`. */
static void fill_omitted(es_builder *b, es_typed type, es_register address)
{
    if (type.kind == ES_TYPE_CLASS && es_typed_is_aggregate(b, type))
        fill_aggregate(b, type, address, &(element_stream){0});
    else
        es_lower_default(b, type, address, true);
}

/* ---- Arrays ---- */

static bool is_table(es_builder *b, const element_stream *stream, es_typed element)
{
    if (stream->next || stream->elements.count <= ES_MOST_LITERAL_ELEMENTS ||
        !(es_typed_is_integral(element) || element.kind == ES_TYPE_FLOAT))
        return false;
    ES_EACH(item, &stream->elements) {
        enum CXCursorKind kind = es_syntax_strip(b, *item).kind;

        if (kind != CXCursor_IntegerLiteral && kind != CXCursor_CharacterLiteral && kind != CXCursor_FloatingLiteral)
            return false;
    }
    return true;
}

static void fill_array(es_builder *b, es_typed type, es_register address, element_stream *stream)
{
    es_typed element = es_typed_target(b, type);
    long long length = es_clang.getArraySize(type.clang), index = 0;

    if (length >= stream->elements.count && is_table(b, stream, element)) {
        stream->next = stream->elements.count;
        es_build_copy(b, type.key, address, es_build_opaque(b, b->address_type, 0));
        return;
    }
    if (!es_typed_is_object(element) && length > stream->elements.count - stream->next)
        es_build_zero(b, type.key, address);
    for (; has_more(stream) && (length < 0 || index < length); index++) {
        if (is_designated(b, stream->elements.items[stream->next])) {
            unknown_rest(b, "array designator", type, address, stream);
            return;
        }
        es_register slot = es_build_element(b, type, address, es_build_constant(b, b->index_type, index));
        place_next(b, element, slot, stream);
        keep_until_complete(b, element, slot);
    }
    if (es_typed_is_object(element) && index < length) {
        es_register from = es_build_constant(b, b->index_type, index);
        es_element_loop loop = es_build_loop(b, from, es_build_length(b, type));
        es_cleanup *mark = b->cleanups;

        es_cleanup_push_built(b, element, es_build_decay(b, type, address), from, loop);
        es_full_scope scope = es_full_begin(b);
        fill_omitted(b, element, es_build_element(b, type, address, loop.index));
        es_full_end(b, scope);
        es_cleanup_dismiss(b, mark);
        es_build_loop_end(b, loop);
    }
}

/* ---- Classes ---- */

/* Whether `field` is `named`, or an anonymous struct or union around it. */
static bool holds(es_builder *b, CXCursor field, CXCursor named)
{
    es_typed type = es_typed_of(b, field);

    if (es_clang.equalCursors(field, named) ||
        (*es_cursor_spelling(field) && es_cursor_spelling(field) == es_cursor_spelling(named)))
        return true;
    if (type.kind != ES_TYPE_CLASS || !es_typed_is_anonymous(type))
        return false;
    es_cursors inner = es_typed_fields(b, type);
    ES_EACH(member, &inner)
        if (holds(b, *member, named))
            return true;
    return false;
}

/* The named members among an element's designators. */
static es_cursors designators_of(es_builder *b, CXCursor element)
{
    es_cursors children = es_children(&b->scratch, element), named = {0};

    for (uint32_t i = 0; i + 1 < children.count; i++) {
        CXCursor field = es_clang.getCursorReferenced(children.items[i]);

        if (children.items[i].kind != CXCursor_MemberRef || *es_cursor_spelling(field))
            ES_PUSH(&b->scratch, &named, field);
    }
    return named;
}

/* Whether the next element is meant for `field`. */
static bool is_next_for(es_builder *b, const element_stream *stream, CXCursor field)
{
    if (!has_more(stream))
        return false;
    CXCursor element = stream->elements.items[stream->next];
    if (!is_designated(b, element))
        return true;
    es_cursors named = designators_of(b, element);
    return named.count == 1 && holds(b, field, named.items[0]);
}

static void fill_field(es_builder *b, es_typed owner, es_register object, CXCursor field, element_stream *stream)
{
    es_typed type = es_typed_of(b, field);
    es_register address = es_lower_field(b, object, field);
    bool is_written = is_next_for(b, stream, field);
    CXCursor element = is_written ? stream->elements.items[stream->next] : es_clang.getNullCursor();

    /* The parentheses of C++20 show each member that was left out. */
    if (is_written && stream->in_parentheses && es_syntax_is_omitted_member(b, element)) {
        stream->next++;
        is_written = false;
    }
    if (!is_written && es_syntax_has_initialiser(b, field)) {
        es_lower_field_default(b, owner, object, field, address);
    } else if (!is_written) {
        fill_omitted(b, type, address);
    } else if (!is_designated(b, element)) {
        place_next(b, type, address, stream);
    } else if (!*es_cursor_spelling(field)) {
        fill_aggregate(b, type, address, stream);
    } else {
        stream->next++;
        es_lower_initialise(b, type, address, es_syntax_last_operand(b, element), stream->extends);
    }
    keep_until_complete(b, type, address);
}

/* One member is initialised: the one that is written, else one with a default, else the first. */
static void fill_union(es_builder *b, es_typed type, es_register address, element_stream *stream)
{
    es_cursors fields = es_typed_fields(b, type);

    ES_EACH(field, &fields)
        if (is_next_for(b, stream, *field)) {
            fill_field(b, type, address, *field, stream);
            return;
        }
    ES_EACH(field, &fields)
        if (es_syntax_has_initialiser(b, *field)) {
            fill_field(b, type, address, *field, stream);
            return;
        }
    es_build_zero(b, type.key, address);
    if (fields.count && es_typed_is_object(es_typed_of(b, fields.items[0])))
        fill_field(b, type, address, fields.items[0], stream);
}

static void fill_class(es_builder *b, es_typed type, es_register address, element_stream *stream)
{
    es_clang_types bases = es_entity_bases(b->entities, type.clang);
    es_cursors fields = es_typed_fields(b, type);

    ES_EACH(base, &bases) {
        es_typed part = es_typed_from(b, *base);

        if (has_more(stream) && !is_designated(b, stream->elements.items[stream->next]))
            place_next(b, part, address, stream);
        else
            fill_omitted(b, part, address);
        keep_until_complete(b, part, address);
    }
    ES_EACH(field, &fields)
        fill_field(b, type, address, *field, stream);
}

static void fill_aggregate(es_builder *b, es_typed type, es_register address, element_stream *stream)
{
    es_cleanup *mark = b->cleanups;

    if (type.kind == ES_TYPE_ARRAY)
        fill_array(b, type, address, stream);
    else if (es_typed_is_union(type))
        fill_union(b, type, address, stream);
    else
        fill_class(b, type, address, stream);
    es_cleanup_dismiss(b, mark);
}

/* ---- Lists ---- */

/* Braces that have not been given an array type are laid out as separate temporaries, which an opaque address joins. */
static es_register lower_untyped_elements(es_builder *b, es_typed list, CXCursor braces, bool extends)
{
    es_typed element = es_typed_from(b, es_clang.Type_getTemplateArgumentAsType(list.clang, 0));
    es_cursors elements = es_syntax_operands(b, braces);
    es_instruction any = {.op = ES_OP_OPAQUE, .type = es_typed_pointer(b, element)};

    ES_EACH(item, &elements) {
        es_new_object object = es_object_begin(b, element, (es_goal){.extends = extends});

        es_lower_initialise(b, element, object.address, *item, extends);
        ES_PUSH(b->arena, &any.inputs, es_object_end(b, object).value);
    }
    return es_build_value(b, any);
}

void es_lower_initializer_list(es_builder *b, es_typed type, es_register address, CXCursor elements, bool extends)
{
    es_typed array = es_typed_of(b, elements);
    es_found constructor = {es_entity_list_constructor(b->entities, type.clang), es_clang.getNullCursor(), false};
    es_pending_call pending = es_call_begin(constructor);
    es_register first;

    if (array.kind == ES_TYPE_ARRAY) {
        es_new_object object = es_object_begin(b, array, (es_goal){.extends = extends});

        es_lower_initialise(b, array, object.address, elements, extends);
        first = es_build_decay(b, array, es_object_end(b, object).value);
    } else {
        first = lower_untyped_elements(b, type, elements, extends);
    }
    es_call_pass(b, &pending, address);
    es_call_pass(b, &pending, first);
    es_call_end_void(b, &pending);
}

static bool takes_list(es_builder *b, const es_pending_call *pending)
{
    es_typed first = es_typed_from(b, es_clang.getArgType(pending->type, 0));

    return es_typed_is_named(b, es_typed_without_reference(b, first), "std::initializer_list");
}

/* Inner braces for a class with constructors. */
static void construct(es_builder *b, es_typed type, es_register address, CXCursor list, element_stream *stream)
{
    es_found found = es_entity_conversion(b->entities, list, true, type.clang);

    if (!found.function || found.function->kind != ES_FUNCTION_CONSTRUCTOR) {
        unknown_rest(b, b->function->is_pattern ? "dependent initialisation" : "constructor in braces", type, address,
                     stream);
        return;
    }
    es_pending_call pending = es_call_begin(found);
    bool is_whole = takes_list(b, &pending) && stream->elements.count &&
                    (es_typed_of(b, list).kind == ES_TYPE_ARRAY ||
                     (stream->elements.items[0].kind != CXCursor_InitListExpr &&
                      !es_typed_is_named(b, es_typed_of(b, stream->elements.items[0]), "std::initializer_list")));
    es_call_pass(b, &pending, address);
    es_call_pass_all(b, &pending, is_whole ? (es_cursors){&list, 1, 1} : stream->elements, ES_ORDER_FORWARD);
    es_call_end_void(b, &pending);
}

/* `T{t}` copies, and `char s[] = {"text"}` holds the text. */
static bool holds_whole(es_builder *b, es_typed type, CXCursor list, es_cursors elements)
{
    if (elements.count != 1 || elements.items[0].kind == CXCursor_InitListExpr)
        return false;
    if (type.kind == ES_TYPE_ARRAY)
        return !elides_braces(b, type, elements.items[0]) && es_typed_of(b, elements.items[0]).kind == ES_TYPE_ARRAY;
    return es_typed_of(b, list).kind != ES_TYPE_ARRAY && es_typed_derives(b, es_typed_of(b, elements.items[0]), type);
}

void es_lower_braces(es_builder *b, es_typed type, es_register address, CXCursor list, bool extends)
{
    bool in_parentheses = list.kind == CXCursor_CXXParenListInitExpr;
    /* Parentheses extend no temporary. */
    element_stream stream = {es_syntax_operands(b, list), 0, extends && !in_parentheses, in_parentheses};

    if (holds_whole(b, type, list, stream.elements)) {
        es_lower_initialise(b, type, address, stream.elements.items[0], extends);
    } else if (es_typed_is_named(b, type, "std::initializer_list")) {
        es_lower_initializer_list(b, type, address, list, extends);
    } else if (es_typed_is_aggregate(b, type) || es_typed_of(b, list).key == type.key) {
        fill_aggregate(b, type, address, &stream);
        if (has_more(&stream))
            unknown_rest(b, "designated initialiser", type, address, &stream);
    } else if (!stream.elements.count) {
        es_lower_default(b, type, address, true);
    } else {
        construct(b, type, address, list, &stream);
    }
}
