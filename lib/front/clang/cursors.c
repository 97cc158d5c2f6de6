#include "front/clang/cursors.h"

#include "base/text.h"

typedef struct collector {
    es_arena *arena;
    es_cursors cursors;
} collector;

static bool is_from_opening(CXCursor attribute)
{
    CXFile file = NULL;

    es_clang.getExpansionLocation(es_clang.getCursorLocation(attribute), &file, NULL, NULL, NULL);
    CXString name = es_clang.getFileName(file);
    bool is_ours = file && strcmp(es_clang.getCString(name), ES_PREAMBLE_OPENING) == 0;
    es_clang.disposeString(name);
    return is_ours;
}

static enum CXChildVisitResult collect(CXCursor cursor, CXCursor parent, CXClientData data)
{
    collector *c = data;

    (void)parent;
    if (cursor.kind != CXCursor_UnexposedAttr || !is_from_opening(cursor))
        ES_PUSH(c->arena, &c->cursors, cursor);
    return CXChildVisit_Continue;
}

es_cursors es_children(es_arena *arena, CXCursor parent)
{
    collector c = {.arena = arena};

    es_clang.visitChildren(parent, collect, &c);
    return c.cursors;
}

bool es_cursors_have_members(const es_cursors *children)
{
    ES_EACH(child, children)
        if (es_clang.isDeclaration(child->kind) || child->kind == CXCursor_CXXBaseSpecifier)
            return true;
    return false;
}

static enum CXVisitorResult collect_field(CXCursor field, CXClientData data)
{
    collect(field, field, data);
    return CXVisit_Continue;
}

es_cursors es_type_fields(es_arena *arena, CXType type)
{
    collector c = {.arena = arena};

    es_clang.Type_visitFields(type, collect_field, &c);
    return c.cursors;
}

es_cursors es_cursor_overridden(es_arena *arena, CXCursor method)
{
    CXCursor *overridden = NULL;
    unsigned count = 0;

    es_clang.getOverriddenCursors(method, &overridden, &count);
    es_cursors methods = {overridden, count, count};
    ES_MOVE_ITEMS(arena, &methods);
    if (overridden)
        es_clang.disposeOverriddenCursors(overridden);
    return methods;
}

es_name es_take_string(CXString string)
{
    const char *text = es_clang.getCString(string);
    es_name name = es_intern(text ? text : "");

    es_clang.disposeString(string);
    return name;
}

/* For declarations, this is the one word that clang_equalCursors compares. */
const void *es_cursor_identity(CXCursor declaration)
{
    return es_clang.getCanonicalCursor(declaration).data[0];
}

CXCursor es_cursor_best(CXCursor declaration)
{
    CXCursor definition = es_clang.getCursorDefinition(declaration);

    return !es_cursor_exists(definition) ? declaration : definition;
}

/* The compiler numbers the variables of a range-for by the depth of their scope, which a precompiled preamble adds to.
 */
static es_name without_depth(es_name variable)
{
    bool is_numbered = es_has_prefix(variable, "__range") || es_has_prefix(variable, "__begin");
    const char *number = is_numbered ? variable + strlen("__range") : "";

    return *number && !number[strspn(number, "0123456789")] ? es_intern_n(variable, (size_t)(number - variable))
                                                            : variable;
}

es_name es_cursor_spelling(CXCursor cursor)
{
    es_name name = es_take_string(es_clang.getCursorSpelling(cursor));

    return cursor.kind == CXCursor_VarDecl ? without_depth(name) : name;
}

bool es_cursor_is_extern_c(CXCursor function)
{
    if (function.kind != CXCursor_FunctionDecl)
        return false;
    /* Only with C linkage does the USR end with the name; otherwise the parameters follow. */
    es_name usr = es_take_string(es_clang.getCursorUSR(function));
    const char *last = strrchr(usr, '@');
    return last && strcmp(last + 1, es_cursor_spelling(function)) == 0;
}

CXCursor es_cursor_scope(CXCursor declaration)
{
    CXCursor scope = es_clang.getCursorSemanticParent(declaration);

    while (scope.kind == CXCursor_LinkageSpec || scope.kind == CXCursor_UnexposedDecl)
        scope = es_clang.getCursorSemanticParent(scope);
    return scope;
}

CXSourceLocation es_cursor_start(CXCursor cursor)
{
    return es_clang.getRangeStart(es_clang.getCursorExtent(cursor));
}

CXSourceLocation es_cursor_end(CXCursor cursor)
{
    return es_clang.getRangeEnd(es_clang.getCursorExtent(cursor));
}

bool es_cursor_is_function(CXCursor cursor)
{
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
           cursor.kind == CXCursor_Constructor || cursor.kind == CXCursor_Destructor ||
           cursor.kind == CXCursor_ConversionFunction || cursor.kind == CXCursor_FunctionTemplate;
}

bool es_cursor_is_class(CXCursor cursor)
{
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl ||
           cursor.kind == CXCursor_UnionDecl || cursor.kind == CXCursor_ClassTemplate ||
           cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
}

bool es_cursor_is_template(CXCursor cursor)
{
    return cursor.kind == CXCursor_FunctionTemplate || cursor.kind == CXCursor_ClassTemplate ||
           cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
}

bool es_cursor_is_closure(CXCursor cursor)
{
    return cursor.kind == CXCursor_ClassDecl && es_has_prefix(es_cursor_spelling(cursor), "(lambda");
}

bool es_cursor_is_pattern(CXCursor declaration)
{
    if (!es_clang.isDeclaration(declaration.kind) || declaration.kind == CXCursor_Namespace)
        return false;
    if (es_cursor_is_template(declaration))
        return true;
    /* A variable template is not the scope of the lambdas in its initialiser. */
    if (es_cursor_is_closure(declaration) &&
        es_clang.Type_getSizeOf(es_clang.getCursorType(declaration)) == CXTypeLayoutError_Dependent)
        return true;
    CXCursor scope = es_cursor_scope(declaration);
    /* A friend defined in a class template belongs to the namespace. */
    if (declaration.kind == CXCursor_FunctionDecl)
        scope = es_clang.getCursorLexicalParent(declaration);
    return es_cursor_is_pattern(scope);
}

enum CXCursorKind es_cursor_declared_kind(CXCursor cursor)
{
    return es_cursor_is_template(cursor) ? es_clang.getTemplateCursorKind(cursor) : cursor.kind;
}

static bool has_explicit_object(CXCursor function)
{
    if (es_clang.Cursor_getNumArguments(function) < 1)
        return false;
    /* `this Self &self`: libclang has no query, but the parameter's extent or text begins with the keyword. */
    CXString text = es_clang.getCursorPrettyPrinted(es_clang.Cursor_getArgument(function, 0), NULL);
    bool is_explicit = es_has_prefix(es_clang.getCString(text), "this ");
    es_clang.disposeString(text);
    return is_explicit;
}

bool es_cursor_takes_this(CXCursor function)
{
    return es_cursor_declared_kind(function) != CXCursor_FunctionDecl && !es_clang.CXXMethod_isStatic(function) &&
           !has_explicit_object(function);
}

typedef struct search {
    enum CXCursorKind kind, other_kind;
    CXCursor found;
} search;

static enum CXChildVisitResult keep_last(CXCursor cursor, CXCursor parent, CXClientData data)
{
    search *s = data;

    (void)parent;
    if (cursor.kind == s->kind || cursor.kind == s->other_kind)
        s->found = cursor;
    return CXChildVisit_Continue;
}

static CXCursor last_child(CXCursor parent, enum CXCursorKind kind, enum CXCursorKind other_kind)
{
    search s = {kind, other_kind, es_clang.getNullCursor()};

    es_clang.visitChildren(parent, keep_last, &s);
    return s.found;
}

CXCursor es_cursor_child(CXCursor parent, enum CXCursorKind kind)
{
    return last_child(parent, kind, kind);
}

CXCursor es_cursor_body(CXCursor function)
{
    CXCursor body = last_child(function, CXCursor_CompoundStmt, CXCursor_CXXTryStmt);

    if (es_cursor_exists(body))
        return body;
    /* A coroutine's body is wrapped in an unexposed statement, which has no place if it is a function-try-block. */
    body = es_cursor_child(function, CXCursor_UnexposedStmt);
    if (!es_cursor_exists(body) || es_cursor_start(body).int_data)
        return body;
    return es_cursor_child(es_cursor_child(body, CXCursor_CompoundStmt), CXCursor_CXXTryStmt);
}

es_cursors es_cursor_parameters(es_arena *arena, CXCursor function)
{
    es_cursors parameters = {0};
    int count = es_clang.Cursor_getNumArguments(function);

    for (int i = 0; i < count; i++)
        ES_PUSH(arena, &parameters, es_clang.Cursor_getArgument(function, (unsigned)i));
    if (count >= 0)
        return parameters;

    /* A template lists them only as children, after those of a function type in its result. */
    es_cursors children = es_children(arena, function);
    ES_EACH(child, &children) {
        if (child->kind == CXCursor_ParmDecl &&
            es_cursor_identity(es_clang.getCursorSemanticParent(*child)) == es_cursor_identity(function))
            ES_PUSH(arena, &parameters, *child);
    }
    return parameters;
}

bool es_cursor_has_same_parameters(CXCursor function, CXCursor other)
{
    CXType a = es_cursor_type(function), b = es_cursor_type(other);
    int count = es_clang.getNumArgTypes(a);

    for (int i = 0; i < count; i++) {
        if (!es_type_equals(es_clang.getArgType(a, (unsigned)i), es_clang.getArgType(b, (unsigned)i)))
            return false;
    }
    return count == es_clang.getNumArgTypes(b);
}

CXType es_cursor_type(CXCursor cursor)
{
    return es_clang.getCanonicalType(es_clang.getCursorType(cursor));
}

CXType es_type_plain(CXType type)
{
    return type.kind == CXType_Invalid ? type : es_clang.getUnqualifiedType(es_clang.getCanonicalType(type));
}

CXType es_type_referred(CXType type)
{
    type = es_type_plain(type);
    return es_type_is_reference(type) ? es_type_plain(es_clang.getPointeeType(type)) : type;
}

CXType es_type_element(CXType type)
{
    type = es_type_plain(type);
    while (es_type_is_array(type))
        type = es_type_plain(es_clang.getArrayElementType(type));
    return type;
}

bool es_type_is_reference(CXType type)
{
    return type.kind == CXType_LValueReference || type.kind == CXType_RValueReference;
}

bool es_type_is_integral(CXType type)
{
    return (type.kind >= CXType_Bool && type.kind <= CXType_Int128) || type.kind == CXType_Enum;
}

bool es_type_is_array(CXType type)
{
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
           type.kind == CXType_VariableArray || type.kind == CXType_DependentSizedArray;
}

bool es_type_is_dependent(CXType type)
{
    if (type.kind != CXType_Unexposed)
        return type.kind == CXType_Invalid || type.kind == CXType_Dependent || type.kind == CXType_Auto ||
               type.kind == CXType_Overload;
    /* char8_t and _BitInt are unexposed too. */
    es_name spelling = es_take_string(es_clang.getTypeSpelling(es_type_plain(type)));
    return strcmp(spelling, "char8_t") != 0 && !es_has_prefix(spelling, "_BitInt(") &&
           !es_has_prefix(spelling, "unsigned _BitInt(");
}

bool es_type_equals(CXType a, CXType b)
{
    return es_clang.equalTypes(a, b);
}

bool es_types_contain(const es_clang_types *types, CXType type)
{
    ES_EACH(other, types) {
        if (es_type_equals(*other, type))
            return true;
    }
    return false;
}

CXCursor es_type_class(CXType type)
{
    type = es_type_plain(type);
    if (type.kind != CXType_Record && type.kind != CXType_Unexposed)
        return es_clang.getNullCursor();
    CXCursor declaration = es_clang.getTypeDeclaration(type);
    /* A dependent `Other<T>` leads to its template, which may not be the class that it ends up naming. */
    if (!es_cursor_is_class(declaration) || declaration.kind == CXCursor_ClassTemplate)
        return es_clang.getNullCursor();
    return declaration;
}

es_clang_types es_type_arguments(es_arena *arena, CXType type)
{
    es_clang_types arguments = {0};
    int count = es_clang.Type_getNumTemplateArguments(type);

    for (int i = 0; i < count; i++) {
        CXType argument = es_clang.Type_getTemplateArgumentAsType(type, (unsigned)i);
        if (argument.kind != CXType_Invalid)
            ES_PUSH(arena, &arguments, es_clang.getCanonicalType(argument));
    }
    return arguments;
}

/* libclang does not expand a function's parameter pack, and gives no template arguments for a method. In those cases
 * the parameter types, from which they were deduced, are used instead. */
es_clang_types es_cursor_type_arguments(es_arena *arena, CXCursor function)
{
    es_clang_types arguments = {0};

    if (function.kind == CXCursor_FunctionTemplate ||
        es_clang.getSpecializedCursorTemplate(function).kind != CXCursor_FunctionTemplate)
        return arguments;
    int count = es_clang.Cursor_getNumTemplateArguments(function);
    bool is_partial = count < 0;
    for (int i = 0; i < count; i++) {
        enum CXTemplateArgumentKind kind = es_clang.Cursor_getTemplateArgumentKind(function, (unsigned)i);
        if (kind == CXTemplateArgumentKind_Type)
            ES_PUSH(arena, &arguments,
                    es_clang.getCanonicalType(es_clang.Cursor_getTemplateArgumentType(function, (unsigned)i)));
        is_partial |= kind == CXTemplateArgumentKind_Pack;
    }
    CXType type = es_cursor_type(function);
    for (int i = 0; is_partial && i < es_clang.getNumArgTypes(type); i++)
        ES_PUSH(arena, &arguments, es_type_referred(es_clang.getArgType(type, (unsigned)i)));
    return arguments;
}
