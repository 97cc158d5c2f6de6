#include "front/entities/functions.h"

#include "base/text.h"
#include "front/entities/definitions.h"
#include "front/entities/types.h"
#include "front/semantics/keys.h"
#include "front/semantics/names.h"
#include "front/semantics/special_members.h"
#include "front/semantics/specifiers.h"
#include "front/source/source.h"

static es_function_entry *enter(es_entities *e, es_name key)
{
    es_function_entry *entry = ES_NEW(e->scratch, es_function_entry);

    entry->function.key = key;
    entry->cursor = es_clang.getNullCursor();
    es_map_put(e->scratch, &e->functions_by_key, key, entry);
    ES_PUSH(e->scratch, &e->functions, entry);
    return entry;
}

static bool model_has(es_entities *e, es_name name, es_name shape)
{
    return e->tu->request->is_modelled && e->tu->request->is_modelled(e->tu->request->context, name, shape);
}

static void add_parameter(es_entities *e, es_function *function, es_name name, const es_type *type)
{
    ES_PUSH(e->arena, &function->parameters, (es_parameter){name, type->key});
}

static void add_this(es_entities *e, es_function *function, const es_type *owner, bool is_const)
{
    add_parameter(e, function, es_intern("this"), es_type_derived(e, ES_TYPE_POINTER, owner, is_const));
}

/* ---- Special members ---- */

static const struct {
    const char *suffix;
    es_function_kind function_kind;
    es_special special;
} member_traits[ES_MEMBER_KINDS] = {
    [ES_MEMBER_DEFAULT] = {"default", ES_FUNCTION_CONSTRUCTOR, ES_SPECIAL_DEFAULT},
    [ES_MEMBER_COPY] = {"copy", ES_FUNCTION_CONSTRUCTOR, ES_SPECIAL_COPY},
    [ES_MEMBER_MOVE] = {"move", ES_FUNCTION_CONSTRUCTOR, ES_SPECIAL_MOVE},
    [ES_MEMBER_COPY_ASSIGN] = {"copy=", ES_FUNCTION_METHOD, ES_SPECIAL_COPY},
    [ES_MEMBER_MOVE_ASSIGN] = {"move=", ES_FUNCTION_METHOD, ES_SPECIAL_MOVE},
    [ES_MEMBER_DESTROY] = {"destroy", ES_FUNCTION_DESTRUCTOR, ES_SPECIAL_NONE},
};

/* Made from the class's key, so that it is the same whether or not a unit has a cursor for the member. */
static es_name member_key(const es_class *class, es_member_kind kind)
{
    return es_intern_printf("%s:%s", class->key, member_traits[kind].suffix);
}

static bool has_virtual_destructor(es_entities *e, es_class *class)
{
    if (!class)
        return false;
    CXCursor declaration = es_special_member_of(e->sema, class, ES_MEMBER_DESTROY).declaration;
    if (es_cursor_exists(declaration) && es_clang.CXXMethod_isVirtual(declaration))
        return true;
    es_clang_types bases = es_entity_bases(e, class->type);
    ES_EACH(base, &bases) {
        if (has_virtual_destructor(e, es_class_of_type(e->sema, *base)))
            return true;
    }
    return false;
}

static void add_overridden_destructors(es_entities *e, es_class *class, es_function *function)
{
    es_clang_types bases = es_entity_bases(e, class->type);

    function->is_virtual |= has_virtual_destructor(e, class);
    ES_EACH(type, &bases) {
        es_class *base = es_class_of_type(e->sema, *type);
        const es_function *overridden =
            has_virtual_destructor(e, base) ? es_function_special(e, base, ES_MEMBER_DESTROY).function : NULL;
        if (overridden)
            ES_PUSH(e->arena, &function->overrides, overridden->key);
    }
}

static es_name member_name(es_entities *e, const es_class *class, es_member_kind kind)
{
    if (member_traits[kind].function_kind == ES_FUNCTION_METHOD)
        return es_intern_printf("%s::operator=", class->name);
    return es_intern_printf("%s::%s%s", class->name, kind == ES_MEMBER_DESTROY ? "~" : "",
                            es_name_unqualified(e->sema, class->cursor));
}

/* The entry of a special member that has no cursor, or one that says `= default`. */
static es_function_entry *synthesise(es_entities *e, es_class *class, es_member_kind kind, bool is_memberwise)
{
    es_function_entry *entry = es_map_get(&e->functions_by_key, member_key(class, kind));

    if (entry)
        return entry;
    entry = enter(e, member_key(class, kind));
    entry->class = class;
    entry->kind = kind;
    entry->is_memberwise = is_memberwise;

    es_function *f = &entry->function;
    const es_type *owner = es_type_of_class(e, class);
    CXCursor declaration = es_special_member_of(e->sema, class, kind).declaration;
    f->name = member_name(e, class, kind);
    f->kind = member_traits[kind].function_kind;
    f->special = member_traits[kind].special;
    f->at = es_source_location(
        e->tu, es_clang.getCursorLocation(!es_cursor_exists(declaration) ? class->written : declaration));
    f->owner = owner->key;
    f->result = f->kind == ES_FUNCTION_METHOD ? es_type_derived(e, ES_TYPE_REFERENCE, owner, false)->key
                                              : es_entity_plain_type(e, "void")->key;
    f->shape = es_intern("()");
    add_this(e, f, owner, false);
    if (f->special == ES_SPECIAL_COPY || f->special == ES_SPECIAL_MOVE) {
        bool is_copy = f->special == ES_SPECIAL_COPY;
        const es_type *source =
            es_type_derived(e, is_copy ? ES_TYPE_REFERENCE : ES_TYPE_RVALUE_REFERENCE, owner, is_copy);
        add_parameter(e, f, es_intern("other"), source);
        f->shape = es_intern_printf("(%s)", source->name);
    }
    f->is_noexcept = es_special_is_noexcept(e->sema, class, kind);
    f->is_implicit = is_memberwise;
    f->is_pattern = class->is_pattern;
    f->is_instantiation = class->is_from_pattern;
    f->is_modelled = !es_source_is_project(e->tu, class->written) && model_has(e, f->name, f->shape);
    f->has_errors = es_clang.isInvalidDeclaration(class->cursor);
    if (kind == ES_MEMBER_DESTROY)
        add_overridden_destructors(e, class, f);
    return entry;
}

const es_function *es_function_implicit(es_entities *e, es_class *class, es_member_kind kind)
{
    es_special_origin origin = es_special_member_of(e->sema, class, kind).origin;

    return &synthesise(e, class, kind, origin == ES_MEMBER_IMPLICIT || origin == ES_MEMBER_TRIVIAL)->function;
}

es_found es_function_special(es_entities *e, es_class *class, es_member_kind kind)
{
    es_special_member member = es_special_member_of(e->sema, class, kind);
    es_found found = {.declaration = es_clang.getNullCursor(), .is_unknown = member.origin == ES_MEMBER_UNKNOWN};

    if (member.origin == ES_MEMBER_WRITTEN) {
        found.function = es_entity_function(e, member.declaration);
        found.declaration = member.declaration;
    } else if (member.origin == ES_MEMBER_IMPLICIT || member.origin == ES_MEMBER_UNDEFINED) {
        found.function = es_function_implicit(e, class, member.kind);
    }
    return found;
}

es_found es_entity_special(es_entities *entities, CXType type, es_member_kind kind)
{
    CXType element = es_type_element(type);
    es_class *class = es_class_of_type(entities->sema, element);

    if (class)
        return es_function_special(entities, class, kind);
    return (es_found){.declaration = es_clang.getNullCursor(), .is_unknown = es_type_is_dependent(element)};
}

/* ---- Functions that have a cursor ---- */

static es_name shape_of(es_entities *e, CXCursor function)
{
    return es_name_shape(e->sema, es_cursor_type(function), es_clang.CXXMethod_isConst(function));
}

/* A function that the project defines is never modelled, whatever its name. One that it only declares may be, if it
 * is a C function. */
bool es_function_is_modelled(es_entities *e, CXCursor function)
{
    CXCursor best = es_cursor_best(function);

    if (es_source_is_project(e->tu, best) &&
        (es_clang.isCursorDefinition(best) ||
         (es_source_is_project(e->tu, es_clang.getCanonicalCursor(best)) && !es_cursor_is_extern_c(best))))
        return false;
    return model_has(e, es_name_qualified(e->sema, function), shape_of(e, function));
}

/* An inherited constructor has the location of the using-declaration. */
bool es_function_is_inherited(es_entities *e, CXCursor function)
{
    const es_class *class =
        function.kind == CXCursor_Constructor ? es_class_of(e->sema, es_cursor_scope(function)) : NULL;

    for (uint32_t i = 0; class && i < class->members.count; i++) {
        CXCursor member = class->members.items[i];
        if ((member.kind == CXCursor_UsingDeclaration || member.kind == CXCursor_UnexposedDecl) &&
            es_clang.equalLocations(es_clang.getCursorLocation(member), es_clang.getCursorLocation(function)))
            return true;
    }
    return false;
}

static CXCursor find_base_constructor(es_entities *e, es_class *class, CXCursor like)
{
    es_class_bases bases = es_class_bases_of(e->sema, class);

    ES_EACH(direct, &bases) {
        es_class *base = es_class_of_type(e->sema, direct->type);
        if (!base)
            continue;
        ES_EACH(function, &base->functions) {
            /* An inherited constructor is spelled like the one that it stands for. */
            if (function->kind == CXCursor_Constructor && es_cursor_spelling(*function) == es_cursor_spelling(like) &&
                es_cursor_has_same_parameters(*function, like))
                return *function;
        }
        CXCursor further = find_base_constructor(e, base, like);
        if (es_cursor_exists(further))
            return further;
    }
    return es_clang.getNullCursor();
}

CXCursor es_function_inherited_target(es_entities *e, CXCursor function)
{
    if (!es_function_is_inherited(e, function))
        return es_clang.getNullCursor();
    return find_base_constructor(e, es_class_of(e->sema, es_cursor_scope(function)), function);
}

static bool comes_from_template(CXCursor declaration)
{
    for (; es_cursor_is_function(declaration) || es_cursor_is_class(declaration);
         declaration = es_cursor_scope(declaration)) {
        if (es_cursor_exists(es_clang.getSpecializedCursorTemplate(declaration)))
            return true;
    }
    return false;
}

static es_function_kind kind_of(CXCursor function)
{
    enum CXCursorKind kind = es_cursor_declared_kind(function);

    if (kind == CXCursor_Constructor)
        return ES_FUNCTION_CONSTRUCTOR;
    if (kind == CXCursor_Destructor)
        return ES_FUNCTION_DESTRUCTOR;
    return es_cursor_takes_this(function) ? ES_FUNCTION_METHOD : ES_FUNCTION_FREE;
}

static void add_signature(es_entities *e, CXType type, es_cursors parameters, es_function *f)
{
    int count = es_clang.getNumArgTypes(type);
    bool has_names = (int)parameters.count == count;

    for (int i = 0; i < count; i++) {
        es_name name = has_names ? es_cursor_spelling(parameters.items[i]) : "";
        add_parameter(e, f, *name ? name : NULL, es_entity_type(e, es_clang.getArgType(type, (unsigned)i)));
    }
    f->result = es_entity_type(e, es_clang.getResultType(type))->key;
    f->is_variadic = es_clang.isFunctionTypeVariadic(type);
}

static void add_overridden(es_entities *e, CXCursor method, es_function *f)
{
    es_cursors overridden = es_cursor_overridden(e->scratch, method);

    ES_EACH(base, &overridden)
        ES_PUSH(e->arena, &f->overrides, es_entity_function(e, *base)->key);
}

static void describe(es_entities *e, es_function_entry *entry, CXCursor declaration)
{
    es_function *f = &entry->function;
    CXCursor cursor = entry->cursor;
    bool is_special = es_special_kind(cursor, &entry->kind);

    f->name = es_name_qualified(e->sema, cursor);
    f->shape = shape_of(e, cursor);
    f->kind = kind_of(cursor);
    f->special = is_special ? member_traits[entry->kind].special : ES_SPECIAL_NONE;
    /* A builtin is declared wherever some header first uses it. */
    if (!es_has_prefix(f->name, "__builtin_") || es_clang.isCursorDefinition(cursor))
        f->at = es_source_location(e->tu, es_clang.getCursorLocation(cursor));
    f->is_noexcept = es_function_is_noexcept(e->sema, cursor) || es_function_is_noexcept(e->sema, declaration);
    f->is_noreturn = es_function_is_noreturn(e->sema, cursor) || es_function_is_noreturn(e->sema, declaration);
    /* Unlike the other builtins, these throw. */
    f->is_extern_c = es_cursor_is_extern_c(cursor) && f->name != es_intern("__builtin_operator_new") &&
                     f->name != es_intern("__builtin_coro_resume");
    f->is_virtual = es_clang.CXXMethod_isVirtual(cursor);
    f->is_hidden = es_clang.getCXXAccessSpecifier(cursor) == CX_CXXPrivate ||
                   es_clang.getCXXAccessSpecifier(cursor) == CX_CXXProtected;
    f->is_pure = es_clang.CXXMethod_isPureVirtual(es_clang.getCanonicalCursor(cursor));
    f->is_implicit = es_clang.CXXMethod_isDefaulted(cursor) || es_function_is_inherited(e, cursor);
    f->is_pattern = es_cursor_is_pattern(cursor);
    f->is_instantiation = !f->is_pattern && comes_from_template(cursor);
    f->is_modelled = es_function_is_modelled(e, cursor);
    entry->is_memberwise = is_special && es_clang.CXXMethod_isDefaulted(cursor);

    const es_type *owner = entry->class ? es_type_of_class(e, entry->class) : NULL;
    f->owner = owner ? owner->key : NULL;
    if (owner && f->kind != ES_FUNCTION_FREE)
        add_this(e, f, owner, es_clang.CXXMethod_isConst(cursor));
    add_signature(e, es_cursor_type(cursor), es_cursor_parameters(e->scratch, cursor), f);
    es_clang_types arguments = es_cursor_type_arguments(e->scratch, cursor);
    ES_EACH(argument, &arguments)
        ES_PUSH(e->arena, &f->arguments, es_entity_type(e, *argument)->key);
    if (f->kind == ES_FUNCTION_DESTRUCTOR && entry->class)
        add_overridden_destructors(e, entry->class, f);
    else if (f->is_virtual)
        add_overridden(e, cursor, f);
}

static es_function_entry *find_or_enter(es_entities *e, CXCursor declaration)
{
    es_class *class = es_class_of(e->sema, es_cursor_scope(declaration));
    es_member_kind kind;
    bool is_special = class && es_special_kind(declaration, &kind);

    if (is_special && es_clang.CXXMethod_isDefaulted(es_clang.getCanonicalCursor(declaration))) {
        es_function_entry *entry = synthesise(e, class, kind, true);
        /* Prefer the compiler's answer, where it has computed one. */
        if (es_clang.getCursorExceptionSpecificationType(declaration) !=
                CXCursor_ExceptionSpecificationKind_Unevaluated &&
            !class->is_pattern)
            entry->function.is_noexcept = es_function_is_noexcept(e->sema, declaration);
        return entry;
    }
    es_name key =
        is_special && kind == ES_MEMBER_DESTROY ? member_key(class, kind) : es_key_of_declaration(e->sema, declaration);
    es_function_entry *entry = es_map_get(&e->functions_by_key, key);
    if (!entry) {
        entry = enter(e, key);
        entry->cursor = es_cursor_best(declaration);
        entry->class = class;
        describe(e, entry, declaration);
    }
    return entry;
}

const es_function *es_entity_function(es_entities *entities, CXCursor declaration)
{
    es_function_entry *entry = es_map_get(&entities->functions_by_cursor, declaration.data[0]);

    if (!entry) {
        entry = find_or_enter(entities, declaration);
        es_map_put(entities->scratch, &entities->functions_by_cursor, declaration.data[0], entry);
    }
    return &entry->function;
}

/* ---- Stand-ins ---- */

const es_function *es_entity_signature(es_entities *entities, CXType function, bool takes_this, const char *written)
{
    CXType type = es_type_plain(function);
    es_name key = es_intern_printf("%s:%s%s", es_key_of_type(entities->sema, type), takes_this ? "->*" : "", written);
    es_function_entry *entry = es_map_get(&entities->functions_by_key, key);

    if (entry)
        return &entry->function;
    es_function *f = &enter(entities, key)->function;
    /* libclang has no query for the `const` of a member function's type. */
    es_name spelling = es_take_string(es_clang.getTypeSpelling(type));
    const char *last = strrchr(spelling, ')');
    bool is_const = takes_this && last && es_has_prefix(last, ") const");

    f->name = es_intern(written);
    f->shape = es_name_shape(entities->sema, type, is_const);
    f->kind = takes_this ? ES_FUNCTION_METHOD : ES_FUNCTION_FREE;
    f->is_noexcept = es_function_type_is_noexcept(type);
    f->is_noreturn = es_function_type_is_noreturn(type);
    if (takes_this)
        add_this(entities, f, es_entity_plain_type(entities, "void"), is_const);
    add_signature(entities, type, (es_cursors){0}, f);
    return f;
}

void es_function_enter_initialiser(es_entities *e, CXCursor variable)
{
    es_name key = es_intern_printf("%s:initialiser", es_key_of_declaration(e->sema, variable));
    es_definition *definition =
        es_map_get(&e->functions_by_key, key) ? NULL : es_definitions_of_initialiser(e, variable);

    if (!definition)
        return;
    es_function_entry *entry = enter(e, key);

    entry->cursor = variable;
    entry->function = (es_function){.key = key,
                                    .name = definition->name,
                                    .shape = es_intern("()"),
                                    .at = es_source_location(e->tu, es_clang.getCursorLocation(variable)),
                                    .result = es_entity_plain_type(e, "void")->key,
                                    .definition = definition};
}

const es_function *es_entity_list_constructor(es_entities *entities, CXType list)
{
    const es_type *owner = es_entity_type(entities, list), *nothing = es_entity_plain_type(entities, "void");
    es_name key = es_intern_printf("%s:list", owner->key);
    es_function_entry *entry = es_map_get(&entities->functions_by_key, key);

    if (entry)
        return &entry->function;
    es_function *f = &enter(entities, key)->function;
    f->name = es_intern("std::initializer_list::initializer_list");
    f->shape = es_intern("(const void *)");
    f->kind = ES_FUNCTION_CONSTRUCTOR;
    f->owner = owner->key;
    f->result = nothing->key;
    f->is_noexcept = f->is_modelled = f->is_instantiation = true;
    add_this(entities, f, owner, false);
    add_parameter(entities, f, es_intern("elements"), es_type_derived(entities, ES_TYPE_POINTER, nothing, true));
    return f;
}
