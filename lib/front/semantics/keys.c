/* A USR is not enough: it is the same for all the lambdas of an inline function, and so for whatever is instantiated
 * with them; it leaves out member pointers and constraints; and it names a file without its folder. */
#include "front/semantics/keys.h"

#include "base/buffer.h"
#include "front/semantics/names.h"
#include "front/source/source.h"

#include <inttypes.h>
#include <xxhash.h>

static es_name digest(es_name name, es_buffer *identity)
{
    static const char mark[] = {ES_UNIT_LOCAL_MARK, '\0'};
    const char *text = es_buffer_text(identity);

    return es_intern_printf("%s#%016" PRIx64 "%s", name, (uint64_t)XXH3_64bits(text, identity->size),
                            strchr(text, ES_UNIT_LOCAL_MARK) ? mark : "");
}

static void add(es_buffer *identity, const char *part)
{
    es_buffer_puts(identity, part ? part : "");
    es_buffer_putc(identity, '\n');
}

static void add_type(es_semantics *sema, es_buffer *identity, CXType type)
{
    if (es_clang.isConstQualifiedType(type))
        add(identity, "const");
    if (es_clang.isVolatileQualifiedType(type))
        add(identity, "volatile");
    add(identity, es_key_of_type(sema, type));
}

static void add_types(es_semantics *sema, es_buffer *identity, es_clang_types types)
{
    ES_EACH(type, &types)
        add_type(sema, identity, *type);
}

static void add_parameters(es_semantics *sema, es_buffer *identity, CXType function)
{
    for (int i = 0; i < es_clang.getNumArgTypes(function); i++)
        add_type(sema, identity, es_clang.getArgType(function, (unsigned)i));
}

/* A key outlasts an edit to the layout of the project's files, or to another function's body. */
static void add_place(es_semantics *sema, es_buffer *identity, CXCursor declaration)
{
    CXSourceLocation location = es_clang.getCursorLocation(declaration);
    es_location at = es_source_location(sema->tu, location);
    unsigned offset;

    es_clang.getFileLocation(location, NULL, NULL, NULL, &offset);
    if (at.file && at.file[0] != '/')
        es_buffer_printf(identity, "%s:%" PRIx64 ":%" PRIx64 "\n", at.file,
                         es_position_path(sema->tu, es_position_at(sema->tu, location, ES_VIEW_EXPANSION)),
                         es_position_path(sema->tu, es_position_at(sema->tu, location, ES_VIEW_FILE)));
    else
        es_buffer_printf(identity, "%s:%u:%u:%u\n", at.file ? at.file : "", at.line, at.column, offset);
}

/* The USR of something local has its offset in a file after an `@`. */
static void add_without_offsets(es_buffer *identity, const char *usr)
{
    for (; *usr; usr += *usr == '@' ? 1 + strspn(usr + 1, "0123456789") : 1)
        es_buffer_putc(identity, *usr);
    es_buffer_putc(identity, '\n');
}

static bool belongs_to_unit(CXCursor declaration, bool is_unnamed, bool is_in_namespace)
{
    enum CXLinkageKind linkage = es_clang.getCursorLinkage(declaration);

    return linkage == CXLinkage_Internal || linkage == CXLinkage_UniqueExternal ||
           (is_unnamed && is_in_namespace && linkage != CXLinkage_External);
}

static void describe(es_semantics *sema, CXCursor declaration, es_buffer *identity)
{
    CXCursor scope = es_cursor_scope(declaration);
    bool is_in_namespace = !es_cursor_is_class(scope) && !es_cursor_is_function(scope);
    bool is_unnamed = !es_cursor_is_function(declaration) && es_clang.Cursor_isAnonymous(declaration);

    add_without_offsets(identity, es_take_string(es_clang.getCursorUSR(declaration)));
    if (!is_in_namespace)
        add(identity, es_key_of_declaration(sema, scope));
    if (is_unnamed || es_cursor_is_function(scope))
        add_place(sema, identity, declaration);
    if (belongs_to_unit(declaration, is_unnamed, is_in_namespace))
        es_buffer_printf(identity, "%c%s\n", ES_UNIT_LOCAL_MARK, sema->tu->file);
    if (es_cursor_is_function(declaration)) {
        add_parameters(sema, identity, es_cursor_type(declaration));
        add_types(sema, identity, es_cursor_type_arguments(sema->scratch, declaration));
    } else if (es_cursor_is_class(declaration) && !es_cursor_is_template(declaration)) {
        add_types(sema, identity, es_type_arguments(sema->scratch, es_cursor_type(declaration)));
    }
}

/* A pattern's class and function each have a second cursor, of the template, which their children name as parent. */
static CXCursor as_template(es_semantics *sema, CXCursor declaration)
{
    if (es_cursor_is_template(declaration) || es_cursor_type(declaration).kind != CXType_Unexposed ||
        !es_cursor_is_class(declaration))
        return declaration;
    es_cursors children = es_children(sema->scratch, es_cursor_best(declaration));
    ES_EACH(child, &children) {
        if (child->kind == CXCursor_FieldDecl || es_cursor_is_function(*child))
            return es_cursor_scope(*child);
    }
    return declaration;
}

es_name es_key_of_declaration(es_semantics *sema, CXCursor declaration)
{
    const void *identity = es_cursor_identity(declaration);
    es_name key = es_map_get(&sema->declaration_keys, identity);

    if (key)
        return key;
    CXCursor template = as_template(sema, declaration);
    es_name name = es_name_qualified(sema, declaration);
    if (template.kind != declaration.kind) {
        key = es_key_of_declaration(sema, template);
    } else if (es_cursor_is_extern_c(declaration) && es_clang.getCursorLinkage(declaration) == CXLinkage_External &&
               !es_map_get(&sema->taken_keys, es_cursor_spelling(declaration))) {
        key = es_cursor_spelling(declaration);
    } else {
        es_buffer text = {0};
        /* A lambda in a default template argument is among the arguments of its own scope. */
        es_map_put(sema->scratch, &sema->declaration_keys, identity, name);
        describe(sema, es_clang.getCanonicalCursor(declaration), &text);
        if (es_map_get(&sema->taken_keys, digest(name, &text)))
            add_place(sema, &text, es_cursor_best(declaration));
        while (es_map_get(&sema->taken_keys, key = digest(name, &text)))
            add(&text, "another");
        es_buffer_free(&text);
    }
    es_map_put(sema->scratch, &sema->taken_keys, key, key);
    es_map_put(sema->scratch, &sema->declaration_keys, identity, key);
    return key;
}

es_name es_key_of_compound(es_name target, bool target_is_const, const char *declarator)
{
    return es_intern_printf("%s%s %s", target, target_is_const ? " const" : "", declarator);
}

static es_name function_type_key(es_semantics *sema, CXType type)
{
    es_buffer text = {0};

    add(&text, es_name_printed(es_clang.getTypeSpelling(type)));
    add_type(sema, &text, es_clang.getResultType(type));
    add_parameters(sema, &text, type);
    es_name key = digest(es_intern("function"), &text);
    es_buffer_free(&text);
    return key;
}

static es_name make_type_key(es_semantics *sema, CXType type)
{
    if (type.kind == CXType_Pointer || type.kind == CXType_MemberPointer || es_type_is_reference(type)) {
        CXType target = es_clang.getPointeeType(type);
        const char *declarator = type.kind == CXType_Pointer ? "*" : type.kind == CXType_LValueReference ? "&" : "&&";
        if (type.kind == CXType_Pointer && es_clang.isVolatileQualifiedType(target))
            declarator = "volatile *";
        /* libclang 22 crashes when it is asked for a class that is dependent. */
        if (type.kind == CXType_MemberPointer && es_clang.Type_getSizeOf(type) == CXTypeLayoutError_Dependent)
            declarator = es_name_printed(es_clang.getTypeSpelling(type));
        else if (type.kind == CXType_MemberPointer)
            declarator = es_intern_printf("%s::*", es_key_of_type(sema, es_clang.Type_getClassType(type)));
        return es_key_of_compound(es_key_of_type(sema, target), es_clang.isConstQualifiedType(target), declarator);
    }
    if (es_type_is_array(type))
        return es_intern_printf("%s[%lld]", es_key_of_type(sema, es_clang.getArrayElementType(type)),
                                es_clang.getArraySize(type));
    if (type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto)
        return function_type_key(sema, type);

    CXCursor declaration = type.kind == CXType_Enum ? es_clang.getTypeDeclaration(type) : es_type_class(type);
    if (es_cursor_exists(declaration))
        return es_key_of_declaration(sema, declaration);
    es_name printed = es_name_printed(es_clang.getTypeSpelling(type));
    return es_type_is_dependent(type) ? es_intern_printf("dependent %s", printed) : printed;
}

es_name es_key_of_type(es_semantics *sema, CXType type)
{
    type = es_type_plain(type);
    if (type.kind == CXType_Invalid)
        return es_intern("dependent");
    es_name key = es_map_get(&sema->type_keys, type.data[0]);
    if (!key) {
        key = make_type_key(sema, type);
        es_map_put(sema->scratch, &sema->type_keys, type.data[0], key);
    }
    return key;
}
