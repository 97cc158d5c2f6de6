#include "front/entities/types.h"

#include "front/entities/functions.h"
#include "front/semantics/keys.h"
#include "front/semantics/names.h"
#include "front/source/expressions.h"
#include "front/source/source.h"

#include <assert.h>
#include <limits.h>

/* An entry is findable before it is filled in, since a class's fields may lead back to it. */
static es_type *enter(es_entities *e, es_name key, es_name name, es_type_kind kind)
{
    es_type *type = ES_NEW(e->scratch, es_type);

    *type = (es_type){.key = key, .name = name, .kind = kind, .is_complete = true};
    es_map_put(e->scratch, &e->types_by_key, key, type);
    ES_PUSH(e->scratch, &e->types, type);
    return type;
}

/* A closure's field is unnamed, and has the location of the capture: for an implicit one, of the first use. */
static es_name captured_name(es_entities *e, const es_class *closure, CXCursor field)
{
    CXSourceLocation location = es_clang.getCursorLocation(field);
    es_position place = es_position_at(e->tu, location, ES_VIEW_SPELLING);
    CXCursor enclosing = es_cursor_scope(closure->cursor);

    while (es_cursor_is_function(enclosing) || es_cursor_is_closure(enclosing))
        enclosing = es_cursor_scope(enclosing);
    CXType type = es_cursor_type(field);
    es_class *target = type.kind == CXType_Pointer ? es_class_of_type(e->sema, es_clang.getPointeeType(type)) : NULL;
    if (target && target == es_class_of(e->sema, enclosing) &&
        !es_expressions_names_variable(e->tu, closure->cursor, location))
        return es_intern("this");
    if (es_position_is(place, "*"))
        return es_intern("this");
    return place.source ? es_position_text(place) : es_intern("capture");
}

static void add_field(es_entities *e, const es_class *class, CXCursor cursor, es_type *type)
{
    es_name spelling = es_cursor_spelling(cursor);
    bool is_named = *spelling && !strchr(spelling, '(');
    CXType declared = es_cursor_type(cursor);
    es_field field = {
        .key = es_intern_printf("%s.%s", class->key, spelling),
        .name = is_named ? es_name_qualified(e->sema, cursor)
                         : es_intern_printf("%s::%s", class->name,
                                            class->is_closure ? captured_name(e, class, cursor) : "unnamed"),
        .type = es_entity_type(e, declared)->key,
        .width = es_clang.getFieldDeclBitWidth(cursor) > 0 ? (uint16_t)es_clang.getFieldDeclBitWidth(cursor) : 0,
        .is_mutable = es_clang.CXXField_isMutable(cursor),
        .is_const = es_clang.isConstQualifiedType(declared),
    };

    if (!is_named || es_map_get(&e->sema->taken_keys, field.key))
        field.key = es_intern_printf("%s.%u", class->key, type->fields.count);
    es_map_put(e->scratch, &e->sema->taken_keys, field.key, field.key);
    es_map_put(e->scratch, &e->sema->declaration_keys, cursor.data[0], field.key);
    ES_PUSH(e->arena, &type->fields, field);
}

/* Of a modelled class only the public bases matter, to handlers; seeking the others would cost time. */
static es_class_bases listed_bases(es_entities *e, es_class *class)
{
    es_class_bases listed = {0};
    bool has_public = false;

    if (!class->is_modelled)
        return es_class_bases_of(e->sema, class);
    ES_EACH(member, &class->members)
        has_public |=
            member->kind == CXCursor_CXXBaseSpecifier && es_clang.getCXXAccessSpecifier(*member) == CX_CXXPublic;
    es_class_bases bases = has_public ? es_class_bases_of(e->sema, class) : listed;
    ES_EACH(base, &bases) {
        if (base->is_public && base->type.kind == CXType_Record)
            ES_PUSH(e->scratch, &listed, *base);
    }
    return listed;
}

/* A virtual call may reach an overrider in a library's class, even if no code names that overrider. */
static void enter_virtual_methods(es_entities *e, const es_class *class)
{
    ES_EACH(function, &class->functions) {
        if (es_clang.CXXMethod_isVirtual(*function) && !es_clang.CXXMethod_isDeleted(*function))
            es_entity_function(e, *function);
    }
}

static void fill_class(es_entities *e, es_class *class, es_type *type)
{
    es_class_bases bases = listed_bases(e, class);

    type->file = es_source_location(e->tu, es_clang.getCursorLocation(class->written)).file;
    type->is_final = es_class_has_member(class, CXCursor_CXXFinalAttr);
    type->is_polymorphic =
        (bases.count || !class->is_modelled || !es_class_has_member(class, CXCursor_CXXBaseSpecifier)) &&
        es_class_is_polymorphic(e->sema, class);
    ES_EACH(base, &bases)
        ES_PUSH(e->arena, &type->bases,
                (es_base){es_entity_type(e, base->type)->key, base->is_public, base->is_virtual});
    ES_EACH(field, &class->fields) {
        if (!class->is_modelled)
            add_field(e, class, *field, type);
    }
    const es_function *destructor = es_function_special(e, class, ES_MEMBER_DESTROY).function;
    type->destructor = destructor ? destructor->key : NULL;
    if (type->is_polymorphic && !class->is_modelled && !class->is_pattern)
        enter_virtual_methods(e, class);
}

const es_type *es_type_of_class(es_entities *e, es_class *class)
{
    es_type *type = es_map_get(&e->types_by_key, class->key);

    if (type)
        return type;
    type = enter(e, class->key, class->name, class->is_pattern ? ES_TYPE_DEPENDENT : ES_TYPE_CLASS);
    type->is_complete = class->is_complete;
    type->is_union = class->is_union;
    type->is_closure = class->is_closure;
    type->is_modelled = class->is_modelled;
    es_clang_types arguments = class->is_pattern ? (es_clang_types){0} : es_type_arguments(e->scratch, class->type);
    ES_EACH(argument, &arguments)
        ES_PUSH(e->arena, &type->arguments, es_entity_type(e, *argument)->key);
    if (class->is_complete)
        fill_class(e, class, type);
    return type;
}

static es_type_kind kind_of(CXType type)
{
    switch (type.kind) {
    case CXType_Void:
        return ES_TYPE_VOID;
    case CXType_Bool:
        return ES_TYPE_BOOL;
    case CXType_Enum:
        return ES_TYPE_ENUM;
    case CXType_Pointer:
    case CXType_BlockPointer:
    case CXType_NullPtr:
        return ES_TYPE_POINTER;
    case CXType_LValueReference:
        return ES_TYPE_REFERENCE;
    case CXType_RValueReference:
        return ES_TYPE_RVALUE_REFERENCE;
    case CXType_MemberPointer:
        return ES_TYPE_MEMBER_POINTER;
    case CXType_FunctionProto:
    case CXType_FunctionNoProto:
        return ES_TYPE_FUNCTION;
    default:
        if (es_type_is_array(type))
            return ES_TYPE_ARRAY;
        if (es_type_is_dependent(type))
            return ES_TYPE_DEPENDENT;
        bool is_integer = (type.kind >= CXType_Char_U && type.kind <= CXType_Int128) || type.kind == CXType_Unexposed;
        return is_integer ? ES_TYPE_INTEGER : ES_TYPE_FLOAT;
    }
}

static void set_width(es_type *type, CXType integer)
{
    long long size = integer.kind == CXType_Invalid ? 0 : es_clang.Type_getSizeOf(integer);

    type->bits = (uint16_t)(CHAR_BIT * (size > 0 ? (size_t)size : sizeof(int)));
    type->is_signed = integer.kind >= CXType_Char_S && integer.kind <= CXType_Int128;
}

const es_type *es_entity_type(es_entities *entities, CXType type)
{
    es_name key = es_key_of_type(entities->sema, type);
    es_type *entry = es_map_get(&entities->types_by_key, key);

    if (entry)
        return entry;
    CXType plain = es_type_plain(type);
    es_class *class = es_class_of_type(entities->sema, plain);
    if (class)
        return es_type_of_class(entities, class);

    entry = enter(entities, key, es_name_of_type(entities->sema, plain), kind_of(plain));
    if (entry->kind == ES_TYPE_INTEGER || entry->kind == ES_TYPE_BOOL) {
        set_width(entry, plain);
    } else if (entry->kind == ES_TYPE_ENUM) {
        set_width(entry, es_type_plain(es_clang.getEnumDeclIntegerType(es_clang.getTypeDeclaration(plain))));
    } else if (plain.kind == CXType_NullPtr) {
        entry->target = es_entity_plain_type(entities, "void")->key;
    } else if (entry->kind == ES_TYPE_ARRAY) {
        entry->target = es_entity_type(entities, es_clang.getArrayElementType(plain))->key;
    } else if (entry->kind == ES_TYPE_POINTER || entry->kind == ES_TYPE_MEMBER_POINTER || es_type_is_reference(plain)) {
        entry->target_is_const = es_clang.isConstQualifiedType(es_clang.getPointeeType(plain));
        entry->target_is_volatile =
            entry->kind == ES_TYPE_POINTER && es_clang.isVolatileQualifiedType(es_clang.getPointeeType(plain));
        entry->target = es_entity_type(entities, es_clang.getPointeeType(plain))->key;
    }
    return entry;
}

const es_type *es_type_derived(es_entities *e, es_type_kind kind, const es_type *target, bool target_is_const)
{
    const char *declarator = kind == ES_TYPE_POINTER ? "*" : kind == ES_TYPE_REFERENCE ? "&" : "&&";
    es_name key = es_key_of_compound(target->key, target_is_const, declarator);
    es_type *type = es_map_get(&e->types_by_key, key);

    if (!type) {
        type =
            enter(e, key,
                  es_name_of_compound(target->is_closure ? "lambda" : target->name, target_is_const, declarator), kind);
        type->target = target->key;
        type->target_is_const = target_is_const;
    }
    return type;
}

const es_type *es_entity_pointer_to(es_entities *entities, CXType target)
{
    bool is_const = es_clang.isConstQualifiedType(es_clang.getCanonicalType(target));

    return es_type_derived(entities, ES_TYPE_POINTER, es_entity_type(entities, target), is_const);
}

const es_type *es_entity_plain_type(es_entities *entities, const char *spelling)
{
    static const es_type plain[] = {
        {.name = "void", .kind = ES_TYPE_VOID},
        {.name = "bool", .kind = ES_TYPE_BOOL, .bits = CHAR_BIT},
        {.name = "int", .kind = ES_TYPE_INTEGER, .bits = CHAR_BIT * sizeof(int), .is_signed = true},
        {.name = "long", .kind = ES_TYPE_INTEGER, .bits = CHAR_BIT * sizeof(long), .is_signed = true},
        {.name = "unsigned long", .kind = ES_TYPE_INTEGER, .bits = CHAR_BIT * sizeof(long)},
    };
    es_name key = es_intern(spelling);
    es_type *type = es_map_get(&entities->types_by_key, key);

    for (size_t i = 0; !type && i < ES_COUNT(plain); i++) {
        if (strcmp(spelling, plain[i].name) == 0) {
            type = enter(entities, key, key, plain[i].kind);
            type->bits = plain[i].bits;
            type->is_signed = plain[i].is_signed;
        }
    }
    assert(type || strcmp(spelling, "void *") == 0);
    return type ? type : es_type_derived(entities, ES_TYPE_POINTER, es_entity_plain_type(entities, "void"), false);
}

es_clang_types es_entity_bases(es_entities *entities, CXType type)
{
    es_class *class = es_class_of_type(entities->sema, type);
    es_class_bases bases = class ? listed_bases(entities, class) : (es_class_bases){0};
    es_clang_types types = {0};

    ES_EACH(base, &bases)
        ES_PUSH(entities->scratch, &types, base->type);
    return types;
}

es_name es_entity_field(es_entities *entities, CXCursor field)
{
    es_class *class = es_class_of(entities->sema, es_cursor_scope(field));

    if (!class || field.kind != CXCursor_FieldDecl)
        return NULL;
    es_type_of_class(entities, class);
    return es_map_get(&entities->sema->declaration_keys, field.data[0]);
}
