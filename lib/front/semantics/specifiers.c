#include "front/semantics/specifiers.h"

#include "base/text.h"
#include "front/semantics/special_members.h"
#include "front/source/source.h"

static bool says_nothrow(int kind)
{
    return kind == CXCursor_ExceptionSpecificationKind_BasicNoexcept ||
           kind == CXCursor_ExceptionSpecificationKind_DynamicNone ||
           kind == CXCursor_ExceptionSpecificationKind_NoThrow;
}

/* `noexcept(expression)` is "computed" whether true or false. From C++17 on, the canonical type has the value. */
bool es_function_type_is_noexcept(CXType function)
{
    int kind = es_clang.getExceptionSpecificationType(function);

    if (kind != CXCursor_ExceptionSpecificationKind_ComputedNoexcept)
        return says_nothrow(kind);
    if (says_nothrow(es_clang.getExceptionSpecificationType(es_clang.getCanonicalType(function))))
        return true;
    /* The spelling may also end with the `noexcept` of a returned function pointer. */
    return es_has_suffix(es_take_string(es_clang.getTypeSpelling(function)), ") noexcept(true)") &&
           !strstr(es_take_string(es_clang.getTypeSpelling(es_clang.getResultType(function))), "noexcept(true)");
}

/* [except.spec]: as strict as everything that the implicit member would call. */
static bool subobjects_are_noexcept(es_semantics *sema, es_class *class, es_member_kind kind)
{
    if (class->is_modelled && kind == ES_MEMBER_DESTROY) /* [res.on.exception.handling] */
        return true;
    if (kind == ES_MEMBER_DEFAULT && es_special_has_initialisers(sema, class))
        return false;
    es_subobjects subobjects = es_special_subobjects(sema, class, kind);
    bool is_noexcept = true;

    class->is_being_asked = true;
    ES_EACH(subobject, &subobjects) {
        es_class *inner = es_class_of_type(sema, subobject->type);
        /* A class that contains itself is an error, but in a template the compiler may not report it. */
        bool is_known = inner && !inner->is_being_asked;
        /* An unknown destructor is assumed to be noexcept, as nearly all are. */
        is_noexcept = is_noexcept &&
                      (is_known ? es_special_is_noexcept(sema, inner, subobject->kind) : kind == ES_MEMBER_DESTROY);
    }
    class->is_being_asked = false;
    return is_noexcept;
}

/* Whether the exception specification depends on the bases and fields, and the compiler has not computed it yet. */
static bool is_left_open(CXCursor function)
{
    int kind = es_clang.getCursorExceptionSpecificationType(function);

    return kind == CXCursor_ExceptionSpecificationKind_Unevaluated ||
           (kind == CXCursor_ExceptionSpecificationKind_None && es_cursor_is_pattern(function) &&
            (function.kind == CXCursor_Destructor || es_clang.CXXMethod_isDefaulted(function)));
}

bool es_function_is_noexcept(es_semantics *sema, CXCursor function)
{
    es_class *class = es_class_of(sema, es_cursor_scope(function));
    es_member_kind kind;

    if (class && is_left_open(function) && es_special_kind(function, &kind))
        return subobjects_are_noexcept(sema, class, kind);
    return es_function_type_is_noexcept(es_clang.getCursorType(function));
}

bool es_special_is_noexcept(es_semantics *sema, es_class *class, es_member_kind kind)
{
    es_special_member member = es_special_member_of(sema, class, kind);

    if (member.origin == ES_MEMBER_UNKNOWN)
        return kind == ES_MEMBER_DESTROY;
    if (!es_cursor_exists(member.declaration) || is_left_open(member.declaration))
        return member.origin == ES_MEMBER_TRIVIAL || subobjects_are_noexcept(sema, class, member.kind);
    /* A default argument is evaluated on the caller's behalf. */
    bool has_defaults = member.origin != ES_MEMBER_TRIVIAL && member.origin != ES_MEMBER_IMPLICIT &&
                        es_clang.getNumArgTypes(es_cursor_type(member.declaration)) >
                            (kind != ES_MEMBER_DEFAULT && kind != ES_MEMBER_DESTROY);
    return !has_defaults && es_function_type_is_noexcept(es_clang.getCursorType(member.declaration));
}

/* The attribute may also belong to a function pointer among the parameters or in the result. */
bool es_function_type_is_noreturn(CXType function)
{
    static const char attribute[] = "__attribute__((noreturn))";
    es_name spelling = es_take_string(es_clang.getTypeSpelling(es_clang.getCanonicalType(function)));
    int depth = 0;

    if (!strstr(spelling, attribute) ||
        strstr(es_take_string(es_clang.getTypeSpelling(es_type_plain(es_clang.getResultType(function)))), attribute))
        return false;
    for (const char *c = spelling; *c; c++) {
        if (depth == 0 && es_has_prefix(c, attribute))
            return true;
        depth += (*c == '(') - (*c == ')');
    }
    return false;
}

bool es_function_is_noreturn(es_semantics *sema, CXCursor function)
{
    if (es_function_type_is_noreturn(es_clang.getCursorType(function)))
        return true;
    if (!es_clang.Cursor_hasAttrs(function))
        return false;
    es_cursors children = es_children(sema->scratch, function);
    ES_EACH(child, &children) {
        if (child->kind != CXCursor_UnexposedAttr)
            continue;
        es_position name = es_position_at(sema->tu, es_clang.getCursorLocation(*child), ES_VIEW_SPELLING);
        if (es_position_is(name, "noreturn") || es_position_is(name, "__noreturn__") ||
            es_position_is(name, "_Noreturn"))
            return true;
    }
    return false;
}
