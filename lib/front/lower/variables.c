/* Declarations of variables and structured bindings, and the names and members that refer to them. */
#include "front/lower/lowering.h"
#include "front/semantics/constants.h"

typedef struct variable {
    CXCursor declaration;
    es_storage storage;
    bool is_indirect;
    struct variable *next; /* with the same hash */
} variable;

static uint64_t hash_of(CXCursor declaration)
{
    return (uint64_t)es_clang.hashCursor(declaration) + 1;
}

void es_variable_bind(es_builder *b, CXCursor declaration, es_storage storage, bool is_indirect)
{
    variable *entry = ES_NEW(&b->scratch, variable);

    *entry = (variable){declaration, storage, is_indirect, es_map_get_id(&b->variables, hash_of(declaration))};
    es_map_put_id(&b->scratch, &b->variables, hash_of(declaration), entry);
}

static const variable *find_variable(es_builder *b, CXCursor declaration)
{
    const variable *entry = es_map_get_id(&b->variables, hash_of(declaration));

    while (entry && !es_clang.equalCursors(entry->declaration, declaration))
        entry = entry->next;
    return entry;
}

static bool is_global(CXCursor declaration)
{
    return es_clang.Cursor_hasVarDeclGlobalStorage(declaration) == 1;
}

/* ---- Uses ---- */

static bool is_constant(es_builder *b, CXCursor declaration)
{
    es_typed type = es_typed_of(b, declaration);

    return declaration.kind == CXCursor_VarDecl && es_typed_is_const(type) && !es_typed_is_reference(type);
}

es_register es_variable_address(es_builder *b, CXCursor declaration)
{
    const variable *entry = find_variable(b, declaration);
    es_typed type = es_typed_of(b, declaration);

    if (entry) {
        es_register address = es_build_address(b, entry->storage);

        return entry->is_indirect ? es_build_load(b, es_typed_is_reference(type) ? type.key : b->address_type, address)
                                  : address;
    }
    if (is_global(declaration)) {
        es_instruction global = {
            .op = ES_OP_GLOBAL, .type = b->address_type, .key = es_entity_global(b->entities, declaration)};
        es_register address = es_build_value(b, global);

        return es_typed_is_reference(type) ? es_build_load(b, type.key, address) : address;
    }
    /* A lambda or a local class may read a constant of the function around it without capturing it. */
    if (is_constant(b, declaration))
        return es_build_opaque(b, b->address_type, 0);
    return es_build_unknown(b, es_intern_printf("variable %s", es_cursor_spelling(declaration)), false, (es_inputs){0},
                            b->address_type);
}

/* The name of a local constant folds to its compile-time value, but its storage holds what the initialiser gives at
 * run time. Where the two may differ, a copy with the compile-time value is used. */
static es_register constant_address(es_builder *b, CXCursor expression, CXCursor declaration)
{
    int64_t value, held;

    if (is_global(declaration) || !es_syntax_fold(b, expression, &value) ||
        (es_syntax_fold(b, es_clang.Cursor_getVarDeclInitializer(declaration), &held) && held == value))
        return es_variable_address(b, declaration);
    es_name type = es_typed_of(b, declaration).key;
    es_register copy = es_build_local_address(b, es_build_local(b, es_cursor_spelling(declaration), type));

    es_build_store(b, type, copy, es_build_constant(b, type, value));
    return copy;
}

static es_lowered lower_declared(es_builder *b, CXCursor expression, CXCursor named, es_goal goal)
{
    es_typed type = es_typed_of(b, expression);
    int64_t constant;

    switch (named.kind) {
    case CXCursor_EnumConstantDecl:
    case CXCursor_NonTypeTemplateParameter:
        if (es_syntax_fold(b, expression, &constant))
            return es_lowered_value(es_build_constant(b, type.key, constant));
        return (es_lowered){es_build_opaque(b, es_typed_is_object(type) ? b->address_type : type.key, 0),
                            es_typed_is_object(type)};
    case CXCursor_FunctionDecl:
    case CXCursor_CXXMethod:
    case CXCursor_ConversionFunction: {
        es_name key = es_entity_function(b->entities, named)->key;
        return es_lowered_place(
            es_build_value(b, (es_instruction){.op = ES_OP_FUNCTION, .type = b->address_type, .key = key}));
    }
    case CXCursor_VarDecl:
        if (goal.want != ES_WANT_PLACE && is_constant(b, named) && es_syntax_fold(b, expression, &constant))
            return es_lowered_value(es_build_constant(b, type.key, constant));
        if (goal.want == ES_WANT_PLACE && is_constant(b, named))
            return es_lowered_place(constant_address(b, expression, named));
        return es_lowered_place(es_variable_address(b, named));
    case CXCursor_ParmDecl:
        return es_lowered_place(es_variable_address(b, named));
    case CXCursor_UnexposedDecl:
        /* A binding; else a constant such as a template parameter object or a variable template's value. */
        if (!find_variable(b, named) && es_syntax_fold(b, expression, &constant))
            return es_lowered_value(es_build_constant(b, type.key, constant));
        if (!find_variable(b, named) && es_typed_is_const(type))
            return es_lowered_place(es_build_opaque(b, b->address_type, 0));
        return es_lowered_place(es_variable_address(b, named));
    default:
        return es_lowered_place(es_build_unknown(b, "dependent name", false, (es_inputs){0}, b->address_type));
    }
}

es_lowered es_lower_name(es_builder *b, CXCursor reference, es_goal goal)
{
    CXCursor named = es_clang.getCursorReferenced(reference), argument = es_syntax_last_operand(b, reference);

    /* In an instantiation, a template parameter names nothing and holds its argument. */
    if (!es_cursor_exists(named) && es_cursor_exists(argument) && es_typed_of(b, reference).kind != ES_TYPE_DEPENDENT)
        return es_lower_operand(b, argument, goal);
    return lower_declared(b, reference, named, goal);
}

es_register es_lower_this(es_builder *b)
{
    return b->self ? b->self : es_build_unknown(b, "this", false, (es_inputs){0}, b->address_type);
}

es_register es_lower_field(es_builder *b, es_register object, CXCursor field)
{
    es_name key = es_entity_field(b->entities, field);

    if (!key)
        return es_build_opaque(b, b->address_type, object);
    return es_build_value(b, (es_instruction){.op = ES_OP_FIELD, .type = b->address_type, .field = {object, key}});
}

/* libclang skips the unnamed fields between an object of the type `within` and a member of an anonymous struct. */
static es_register lower_nested_field(es_builder *b, es_register object, es_name within, CXCursor field)
{
    CXCursor parent = es_clang.getCursorSemanticParent(field);

    if (es_clang.Cursor_isAnonymousRecordDecl(parent) && es_typed_of(b, parent).key != within) {
        es_typed outer = es_typed_of(b, es_clang.getCursorSemanticParent(parent));
        es_cursors fields = outer.kind == ES_TYPE_CLASS ? es_typed_fields(b, outer) : (es_cursors){0};

        ES_EACH(holder, &fields)
            if (es_typed_of(b, *holder).key == es_typed_of(b, parent).key)
                object = lower_nested_field(b, object, within, *holder);
    }
    return es_lower_field(b, object, field);
}

es_lowered es_lower_member(es_builder *b, CXCursor member, es_goal goal)
{
    CXCursor named = es_clang.getCursorReferenced(member), base = es_syntax_member_base(b, member);
    es_typed from = es_typed_of(b, base);
    bool is_arrow = from.kind == ES_TYPE_POINTER || from.kind == ES_TYPE_ARRAY;

    if (es_clang.isDeclaration(named.kind) && named.kind != CXCursor_FieldDecl) {
        if (es_cursor_exists(base))
            es_lower_effects(b, base);
        return lower_declared(b, member, named, goal);
    }

    es_typed type = es_typed_of(b, named);
    es_register object = !es_cursor_exists(base) ? es_lower_this(b)
                         : is_arrow              ? es_lower_value(b, base)
                                    : es_lower_place(b, base, goal.extends && !es_typed_is_reference(type));
    if (named.kind != CXCursor_FieldDecl) {
        es_inputs inputs = {0};

        /* On a class, the access may be through `operator->`. */
        es_build_input(b, &inputs, object, false);
        return es_lowered_place(is_arrow || !es_cursor_exists(base)
                                    ? es_build_opaque(b, b->address_type, object)
                                    : es_build_unknown(b, "dependent member", true, inputs, b->address_type));
    }
    es_register address = lower_nested_field(b, object, (is_arrow ? es_typed_target(b, from) : from).key, named);
    return es_lowered_place(es_typed_is_reference(type) ? es_build_load(b, type.key, address) : address);
}

/* ---- Structured bindings ---- */

static void bind_to_address(es_builder *b, CXCursor binding, es_register address)
{
    uint32_t local = es_build_local(b, es_cursor_spelling(binding), b->address_type);

    es_build_store(b, b->address_type, es_build_local_address(b, local), address);
    es_variable_bind(b, binding, (es_storage){.local = local}, true);
}

/* The fields of the class or of the one base that has any. */
static es_cursors bindable_fields(es_builder *b, es_typed type)
{
    es_cursors fields = es_typed_fields(b, type);
    es_clang_types bases = es_entity_bases(b->entities, type.clang);

    for (uint32_t i = 0; !fields.count && i < bases.count; i++)
        fields = bindable_fields(b, es_typed_from(b, bases.items[i]));
    return fields;
}

static es_register call_get(es_builder *b, es_found get, es_typed type, es_register object, CXCursor binding)
{
    es_pending_call pending = es_call_begin(get);
    es_full_scope scope = es_full_begin(b);
    es_typed reference = {.key = b->address_type, .kind = ES_TYPE_REFERENCE};
    es_typed result = es_call_result(b, &pending, reference);

    es_call_pass_object(b, &pending, type, object, false);
    es_lowered part = es_call_end(b, &pending, result, (es_goal){.extends = true});
    if (!part.is_place) {
        es_register address = es_build_local_address(b, es_build_local(b, NULL, es_typed_of(b, binding).key));

        es_build_store(b, result.key, address, es_lowered_load(b, part, result));
        part.value = address;
    }
    es_full_end(b, scope);
    return part.value;
}

/* [dcl.struct.bind]: an element of an array, the result of `get`, or a field. */
static es_register lower_part(es_builder *b, es_typed type, es_register object, CXCursor binding, uint32_t index)
{
    if (type.kind == ES_TYPE_ARRAY)
        return es_build_element(b, type, object, es_build_constant(b, b->index_type, index));
    if (type.kind == ES_TYPE_CLASS) {
        es_found get =
            es_typed_is_named(b, type, "std::pair") ? (es_found){0} : es_entity_binding(b->entities, type.clang, index);
        es_cursors fields = bindable_fields(b, type);

        if (get.function)
            return call_get(b, get, type, object, binding);
        if (!get.is_unknown && index < fields.count) {
            es_typed field = es_typed_of(b, fields.items[index]);
            es_register address = es_lower_field(b, object, fields.items[index]);

            return es_typed_is_reference(field) ? es_build_load(b, field.key, address) : address;
        }
    }
    es_inputs inputs = {0};
    es_build_input(b, &inputs, object, !es_typed_is_const(type));
    return es_build_unknown(b, "structured binding", true, inputs, b->address_type);
}

static void lower_bindings(es_builder *b, CXCursor declaration)
{
    es_cursors children = es_children(&b->scratch, declaration);
    es_typed type = es_typed_without_reference(b, es_typed_of(b, declaration));
    es_register object = es_variable_address(b, declaration);
    uint32_t index = 0;

    ES_EACH(binding, &children)
        if (binding->kind == CXCursor_UnexposedDecl)
            bind_to_address(b, *binding, lower_part(b, type, object, *binding, index++));
}

/* ---- Declarations ---- */

static bool is_constexpr(es_builder *b, CXCursor declaration)
{
    return es_syntax_has_token(b, declaration, 3, "constexpr") || es_syntax_has_token(b, declaration, 3, "constinit");
}

void es_lower_static_initialiser(es_builder *b, CXCursor declaration, es_typed type, CXCursor initialiser)
{
    uint32_t local = es_build_local(b, es_cursor_spelling(declaration), type.key);

    b->locals.items[local].is_static = true;
    es_full_initialise(b, (es_cleanup){.type = type, .object.local = local}, initialiser, NULL);
}

/* `static T x = init;` runs at most once. */
static void lower_static(es_builder *b, CXCursor declaration, es_typed type, CXCursor initialiser)
{
    enum CXCursorKind kind = es_syntax_strip(b, initialiser).kind;
    bool is_literal = kind == CXCursor_IntegerLiteral || kind == CXCursor_CXXBoolLiteralExpr ||
                      kind == CXCursor_CXXNullPtrLiteralExpr;

    if (es_cursor_exists(initialiser) ? is_literal || is_constexpr(b, declaration) : type.kind != ES_TYPE_DEPENDENT)
        return;
    es_block_id end = es_build_if(b, es_build_opaque(b, b->bool_type, 0));
    es_lower_static_initialiser(b, declaration, type, initialiser);
    es_build_enter(b, end);
}

static bool is_variably_modified(CXType type)
{
    type = es_clang.getCanonicalType(type);
    while (type.kind != CXType_VariableArray &&
           (es_type_is_array(type) || es_type_is_reference(type) || type.kind == CXType_Pointer))
        type = es_type_is_array(type) ? es_clang.getArrayElementType(type) : es_clang.getPointeeType(type);
    return type.kind == CXType_VariableArray;
}

void es_lower_bounds(es_builder *b, CXCursor written, bool has_operand)
{
    if (!is_variably_modified(es_clang.getCursorType(written)))
        return;
    es_cursors bounds = es_syntax_operands(b, written);

    for (uint32_t i = 0; i + has_operand < bounds.count; i++)
        es_full_effects(b, bounds.items[i]);
}

/* `__attribute__((cleanup(f)))`. libclang does not say which function it names. */
static void push_cleanup_attribute(es_builder *b, CXCursor declaration, uint32_t local)
{
    es_cursors children =
        es_clang.Cursor_hasAttrs(declaration) ? es_children(&b->scratch, declaration) : (es_cursors){0};

    ES_EACH(child, &children)
        if (es_clang.isAttribute(child->kind) &&
            (es_syntax_has_token(b, *child, 3, "cleanup") || es_syntax_has_token(b, *child, 3, "__cleanup__")))
            es_cleanup_push(b, (es_cleanup){.kind = ES_CLEANUP_ATTRIBUTE, .object.local = local});
}

typedef struct constant_search {
    es_builder *builder;
    bool has_call;
} constant_search;

static enum CXChildVisitResult find_run_time_part(CXCursor cursor, CXCursor parent, CXClientData data)
{
    constant_search *search = data;
    CXCursor named = cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_CallExpr
                         ? es_clang.getCursorReferenced(cursor)
                         : cursor;

    (void)parent;
    search->has_call |= cursor.kind == CXCursor_CallExpr;
    if (named.kind == CXCursor_ParmDecl || named.kind == CXCursor_CXXThisExpr ||
        (named.kind == CXCursor_VarDecl && !is_global(named) && !is_constant(search->builder, named)) ||
        (cursor.kind == CXCursor_CallExpr && !es_syntax_has_token(search->builder, named, 8, "constexpr") &&
         !strstr(es_cursor_spelling(named), "is_constant_evaluated")))
        return CXChildVisit_Break;
    return CXChildVisit_Recurse;
}

/* [expr.const]: the compiler tries a reference's initialiser as a constant, with std::is_constant_evaluated() true. */
static bool may_bind_otherwise(es_builder *b, CXCursor initialiser)
{
    constant_search search = {b, false};

    return es_cursor_exists(initialiser) &&
           find_run_time_part(initialiser, initialiser, &search) != CXChildVisit_Break &&
           !es_clang.visitChildren(initialiser, find_run_time_part, &search) && search.has_call &&
           es_constant_depends_on_context(b->entities->sema, initialiser);
}

static void lower_automatic(es_builder *b, CXCursor declaration, es_typed type, CXCursor initialiser)
{
    es_name name = es_cursor_spelling(declaration);
    uint32_t local = es_build_local(b, name, type.key);
    int64_t constant;

    es_variable_bind(b, declaration, (es_storage){.local = local}, es_typed_is_reference(type));
    es_lower_bounds(b, declaration, es_cursor_exists(initialiser));
    if ((type.kind == ES_TYPE_POINTER || es_typed_is_reference(type)) && is_constexpr(b, declaration) &&
        es_constant_depends_on_context(b->entities->sema, initialiser)) {
        es_build_store(b, type.key, es_build_local_address(b, local),
                       es_build_unknown(b, ES_UNKNOWN_CONSTANT, false, (es_inputs){0}, type.key));
    } else if (es_typed_is_const(type) && es_cursor_exists(initialiser) && is_constexpr(b, declaration) &&
               type.kind != ES_TYPE_POINTER) {
        es_register address = es_build_local_address(b, local);

        if (es_typed_is_object(type))
            es_build_copy(b, type.key, address, es_build_opaque(b, b->address_type, 0));
        else
            es_build_store(b, type.key, address,
                           es_syntax_fold(b, initialiser, &constant) ? es_build_constant(b, type.key, constant)
                                                                     : es_build_opaque(b, type.key, 0));
    } else {
        es_full_initialise(b, (es_cleanup){.type = type, .object.local = local}, initialiser, name);
        if (es_typed_is_reference(type) && may_bind_otherwise(b, initialiser))
            es_build_store(b, type.key, es_build_local_address(b, local),
                           es_build_unknown(b, ES_UNKNOWN_CONSTANT, false, (es_inputs){0}, type.key));
    }
    push_cleanup_attribute(b, declaration, local);
}

void es_lower_declaration(es_builder *b, CXCursor declaration)
{
    CXCursor initialiser = es_clang.Cursor_getVarDeclInitializer(declaration);
    bool is_decomposition = declaration.kind == CXCursor_UnexposedDecl && es_cursor_spelling(declaration)[0] == '[';

    if (declaration.kind == CXCursor_TypedefDecl || declaration.kind == CXCursor_TypeAliasDecl)
        es_lower_bounds(b, declaration, false);
    if (declaration.kind != CXCursor_VarDecl && !is_decomposition)
        return;
    es_attribution outer = es_build_at(b, declaration);
    es_typed type = es_typed_of(b, declaration);
    if (!is_global(declaration))
        lower_automatic(b, declaration, type, initialiser);
    else if (es_clang.Cursor_hasVarDeclExternalStorage(declaration) != 1)
        lower_static(b, declaration, type, initialiser);
    if (is_decomposition)
        lower_bindings(b, declaration);
    b->origin = outer;
}
