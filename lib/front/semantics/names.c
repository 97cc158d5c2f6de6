#include "front/semantics/names.h"

#include "base/buffer.h"
#include "base/text.h"
#include "front/source/source.h"

/* Drops the end of `(lambda at /src/a.cpp:3:9)` and `(unnamed struct at ...)`. */
es_name es_name_printed(CXString printed)
{
    es_name text = es_take_string(printed);
    es_buffer out = {0};

    for (const char *at; (at = strstr(text, " at "));) {
        const char *end = at;
        while ((end = strchr(end + 1, ')')) && (end[-1] < '0' || end[-1] > '9'))
            ;
        if (!end)
            break;
        es_buffer_append(&out, text, (size_t)(at - text));
        text = end;
    }
    es_buffer_puts(&out, text);
    return es_intern_buffer(&out);
}

es_name es_name_unqualified(es_semantics *sema, CXCursor declaration)
{
    enum CXCursorKind kind = es_cursor_declared_kind(declaration);

    /* Spelled `Box<T>` in a template, and like the base when inherited. */
    if (kind == CXCursor_Constructor || kind == CXCursor_Destructor)
        return es_intern_printf("%s%s", kind == CXCursor_Destructor ? "~" : "",
                                es_name_unqualified(sema, es_cursor_scope(declaration)));
    if (es_cursor_is_closure(declaration))
        return es_intern("lambda");
    es_name spelling = es_cursor_spelling(declaration);
    if ((es_cursor_is_class(declaration) || kind == CXCursor_EnumDecl) && (!*spelling || strchr(spelling, '(')))
        return es_intern("unnamed");
    if (kind != CXCursor_ConversionFunction)
        return spelling;

    CXType result = es_clang.getResultType(es_clang.getCursorType(declaration));
    if (strstr(spelling, "type-parameter-"))
        return es_intern_printf("operator %s", es_name_printed(es_clang.getTypeSpelling(result)));
    if (es_type_plain(result).kind == CXType_Record)
        return es_intern_printf("operator %s", es_name_unqualified(sema, es_type_class(result)));
    return es_intern_printf("operator %s", es_name_of_type(sema, result));
}

static bool is_unnamed_scope(CXCursor scope)
{
    if (scope.kind == CXCursor_Namespace)
        return es_clang.Cursor_isInlineNamespace(scope) || es_clang.Cursor_isAnonymous(scope);
    return es_cursor_is_class(scope) && es_clang.Cursor_isAnonymousRecordDecl(scope);
}

es_name es_name_within(es_semantics *sema, CXCursor scope, es_name name)
{
    while (is_unnamed_scope(scope))
        scope = es_cursor_scope(scope);
    return es_clang.isDeclaration(scope.kind) ? es_intern_printf("%s::%s", es_name_qualified(sema, scope), name) : name;
}

es_name es_name_qualified(es_semantics *sema, CXCursor declaration)
{
    es_name name = es_map_get(&sema->names, declaration.data[0]);

    if (name)
        return name;
    name = es_name_within(sema, es_cursor_scope(declaration), es_name_unqualified(sema, declaration));
    es_map_put(sema->scratch, &sema->names, declaration.data[0], name);
    return name;
}

bool es_name_is_allocation(const char *name)
{
    return es_has_prefix(name, "operator new") || es_has_prefix(name, "operator delete");
}

es_name es_name_of_compound(const char *target, bool target_is_const, const char *declarator)
{
    const char *qualifier = target_is_const ? "const " : "";

    if (target[strlen(target) - 1] == '*')
        return es_intern_printf("%s%s%s", target, qualifier, declarator);
    return es_intern_printf("%s%s %s", qualifier, target, declarator);
}

static es_name compound_name(es_semantics *sema, CXType target, const char *declarator)
{
    return es_name_of_compound(es_name_of_type(sema, target), es_clang.isConstQualifiedType(target), declarator);
}

es_name es_name_of_type(es_semantics *sema, CXType type)
{
    type = es_type_plain(type);
    if (type.kind == CXType_Invalid)
        return es_intern("dependent");
    if (type.kind == CXType_Pointer || type.kind == CXType_MemberPointer)
        return compound_name(sema, es_clang.getPointeeType(type), type.kind == CXType_Pointer ? "*" : "::*");
    if (es_type_is_reference(type))
        return compound_name(sema, es_clang.getPointeeType(type), type.kind == CXType_LValueReference ? "&" : "&&");
    if (es_type_is_array(type))
        return es_intern_printf("%s[]", es_name_of_type(sema, es_clang.getArrayElementType(type)));
    if (type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto)
        return es_intern("function");

    CXCursor declaration = es_clang.getTypeDeclaration(type);
    if (es_cursor_is_closure(declaration))
        return es_intern("lambda");
    if (es_cursor_is_class(declaration) || declaration.kind == CXCursor_EnumDecl)
        return es_name_qualified(sema, declaration);
    return es_name_printed(es_clang.getTypeSpelling(type));
}

es_name es_name_shape(es_semantics *sema, CXType function, bool is_const)
{
    es_buffer out = {0};
    int count = es_clang.getNumArgTypes(function);

    es_buffer_putc(&out, '(');
    for (int i = 0; i < count; i++)
        es_buffer_printf(&out, "%s%s", i ? ", " : "",
                         es_name_of_type(sema, es_clang.getArgType(function, (unsigned)i)));
    if (es_clang.isFunctionTypeVariadic(function))
        es_buffer_puts(&out, count > 0 ? ", ..." : "...");
    es_buffer_puts(&out, is_const ? ") const" : ")");
    if (es_clang.Type_getCXXRefQualifier(function) == CXRefQualifier_RValue)
        es_buffer_puts(&out, " &&");
    return es_intern_buffer(&out);
}

bool es_name_is_library(es_semantics *sema, CXCursor declaration)
{
    CXCursor outermost = declaration;

    if (es_source_is_project(sema->tu, es_cursor_best(declaration)))
        return es_cursor_is_extern_c(declaration) && es_cursor_spelling(declaration)[0] == '_';
    for (CXCursor scope = declaration; es_clang.isDeclaration(scope.kind); scope = es_cursor_scope(scope))
        outermost = scope;
    es_name name = es_cursor_spelling(outermost);
    if (name[0] == '_' || strcmp(name, "std") == 0)
        return true;
    return es_cursor_is_extern_c(declaration) || es_name_is_allocation(name);
}
