#include "front/builder/typed.h"

#include "front/builder/syntax.h"

static es_typed typed(CXType clang, const es_type *entry)
{
    return (es_typed){clang, entry->key, entry->kind};
}

es_typed es_typed_from(es_builder *b, CXType type)
{
    if (type.kind == CXType_Invalid)
        return typed(type, es_entity_plain_type(b->entities, "void"));
    type = es_clang.getCanonicalType(type);
    if (type.kind == CXType_Atomic)
        type = es_clang.getCanonicalType(es_clang.Type_getValueType(type));
    return typed(type, es_entity_type(b->entities, type));
}

static bool is_function(CXType type)
{
    return type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto;
}

/* For the parameter `int a[]`, and for whatever takes its type from it, libclang gives the array, not the pointer. */
static bool is_decayed(es_builder *b, CXCursor cursor)
{
    CXType type = es_cursor_type(cursor);

    if (!es_type_is_array(type) && !is_function(type))
        return false;
    switch (cursor.kind) {
    case CXCursor_ParmDecl:
    case CXCursor_CompoundAssignOperator:
        return true;
    case CXCursor_VarDecl:
        cursor = es_clang.Cursor_getVarDeclInitializer(cursor);
        return cursor.kind != CXCursor_InitListExpr && is_decayed(b, cursor);
    case CXCursor_DeclRefExpr:
        return is_decayed(b, es_clang.getCursorReferenced(cursor));
    case CXCursor_UnaryOperator: {
        enum CXUnaryOperatorKind op = es_clang.getCursorUnaryOperatorKind(cursor);
        return op != CXUnaryOperator_Deref && op != CXUnaryOperator_Extension;
    }
    case CXCursor_BinaryOperator: {
        enum CXBinaryOperatorKind op = es_clang.getCursorBinaryOperatorKind(cursor);
        if (op == CXBinaryOperator_Comma)
            return is_decayed(b, es_syntax_last_operand(b, cursor));
        return op != CXBinaryOperator_PtrMemD && op != CXBinaryOperator_PtrMemI;
    }
    case CXCursor_UnexposedExpr:
    case CXCursor_ParenExpr:
    case CXCursor_ConditionalOperator: {
        CXCursor operand = es_syntax_last_operand(b, cursor);
        CXType from = es_cursor_type(operand);
        if (es_type_is_array(from) || is_function(from))
            return is_decayed(b, operand);
        /* A pointer or a null pointer constant, converted to the parameter's type. */
        return es_cursor_exists(es_syntax_unwrap(b, cursor)) && from.kind != CXType_Void;
    }
    default:
        return false;
    }
}

es_typed es_typed_of(es_builder *b, CXCursor cursor)
{
    CXType type = es_clang.getCursorType(cursor);

    if (!is_decayed(b, cursor))
        return es_typed_from(b, type);
    type = es_clang.getCanonicalType(type);
    return typed(type,
                 es_entity_pointer_to(b->entities, es_type_is_array(type) ? es_clang.getArrayElementType(type) : type));
}

es_typed es_typed_target(es_builder *b, es_typed type)
{
    if (es_type_is_array(type.clang))
        return es_typed_from(b, es_clang.getArrayElementType(type.clang));
    return es_typed_from(b, is_function(type.clang) ? type.clang : es_clang.getPointeeType(type.clang));
}

es_typed es_typed_without_reference(es_builder *b, es_typed type)
{
    return es_typed_is_reference(type) ? es_typed_target(b, type) : type;
}

es_name es_typed_pointer(es_builder *b, es_typed target)
{
    return target.kind == ES_TYPE_VOID ? b->address_type : es_entity_pointer_to(b->entities, target.clang)->key;
}

const es_type *es_typed_entry(es_builder *b, es_typed type)
{
    return type.kind == ES_TYPE_VOID ? es_entity_plain_type(b->entities, "void")
                                     : es_entity_type(b->entities, type.clang);
}

bool es_typed_is_named(es_builder *b, es_typed type, const char *name)
{
    return type.kind == ES_TYPE_CLASS && strcmp(es_typed_entry(b, type)->name, name) == 0;
}

bool es_typed_derives(es_builder *b, es_typed type, es_typed base)
{
    if (type.kind != ES_TYPE_CLASS || base.kind != ES_TYPE_CLASS)
        return false;
    if (type.key == base.key)
        return true;
    es_clang_types bases = es_entity_bases(b->entities, type.clang);
    ES_EACH(direct, &bases)
        if (es_typed_derives(b, es_typed_from(b, *direct), base))
            return true;
    return false;
}

/* [dcl.init.aggr]. An instantiation shows at most its attributes, so its template answers for it. */
bool es_typed_is_aggregate(es_builder *b, es_typed type)
{
    if (type.kind != ES_TYPE_CLASS)
        return type.kind == ES_TYPE_ARRAY;
    const es_type *entry = es_typed_entry(b, type);
    if (entry->is_polymorphic || entry->is_closure)
        return false;

    CXCursor declaration = es_clang.getTypeDeclaration(type.clang);
    es_cursors members = es_children(&b->scratch, declaration);
    while (!es_cursors_have_members(&members) &&
           es_cursor_exists(declaration = es_clang.getSpecializedCursorTemplate(declaration)))
        members = es_children(&b->scratch, es_clang.getCursorDefinition(declaration));
    ES_EACH(member, &members) {
        bool is_part = member->kind == CXCursor_FieldDecl || member->kind == CXCursor_CXXBaseSpecifier;

        if (is_part && es_clang.getCXXAccessSpecifier(*member) != CX_CXXPublic)
            return false;
        if (member->kind == CXCursor_Constructor || es_clang.getTemplateCursorKind(*member) == CXCursor_Constructor)
            return false;
        if (member->kind == CXCursor_UsingDeclaration && es_cursor_spelling(*member) == es_cursor_spelling(declaration))
            return false;
    }
    return true;
}

bool es_typed_needs_destructor(es_builder *b, es_typed type)
{
    while (type.kind == ES_TYPE_ARRAY)
        type = es_typed_target(b, type);
    if (type.kind != ES_TYPE_CLASS || !es_typed_entry(b, type)->is_complete)
        return false;
    es_found found = es_entity_special(b->entities, type.clang, ES_MEMBER_DESTROY);
    return found.function || found.is_unknown;
}

es_cursors es_typed_fields(es_builder *b, es_typed type)
{
    es_cursors all = es_type_fields(&b->scratch, type.clang), fields = {0};

    /* An invalid field may have the type of its own class. */
    ES_EACH(field, &all)
        if (!es_clang.isInvalidDeclaration(*field) &&
            (!es_clang.Cursor_isBitField(*field) || *es_cursor_spelling(*field)))
            ES_PUSH(&b->scratch, &fields, *field);
    return fields;
}

bool es_typed_is_anonymous(es_typed type)
{
    return es_clang.Cursor_isAnonymousRecordDecl(es_clang.getTypeDeclaration(type.clang));
}

bool es_typed_is_union(es_typed type)
{
    return type.clang.kind == CXType_Record && es_clang.getTypeDeclaration(type.clang).kind == CXCursor_UnionDecl;
}
