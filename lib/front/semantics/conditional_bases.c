/* libclang does not open a dependent name, but the specifier's children name its template and the types given to it. */
#include "front/semantics/conditional_bases.h"

#include "base/text.h"
#include "front/semantics/names.h"
#include "front/source/declarations.h"

/* `type`, from `typename Choose<A, B>::type`. NULL when the name does not follow a template's arguments directly. */
static es_name member_name(CXType type)
{
    es_name spelling = es_take_string(es_clang.getTypeSpelling(type));
    const char *last = strrchr(spelling, '>');

    return last && es_has_prefix(last, ">::") && !strchr(last + strlen(">::"), ':') ? es_intern(last + strlen(">::"))
                                                                                    : NULL;
}

static bool is_own_parameter(const es_cursors *members, CXType type)
{
    ES_EACH(member, members) {
        if (member->kind == CXCursor_TemplateTypeParameter && es_type_equals(es_cursor_type(*member), type))
            return true;
    }
    return false;
}

/* Reads one definition of the template. A default argument would be a choice that the specifier does not show. */
static bool read_definition(es_semantics *sema, CXCursor definition, es_name name, es_conditional_base *out)
{
    es_cursors members = es_children(sema->scratch, definition);

    ES_EACH(member, &members) {
        if (member->kind == CXCursor_TemplateTypeParameter && es_children(sema->scratch, *member).count)
            return false;
        if (!es_clang.isDeclaration(member->kind) || es_cursor_spelling(*member) != name)
            continue;
        if (!es_cursor_is_class(*member))
            return is_own_parameter(&members, es_type_plain(es_clang.getTypedefDeclUnderlyingType(*member)));
        out->may_be_empty = true;
        return es_clang.isCursorDefinition(*member) && !es_children(sema->scratch, *member).count;
    }
    /* A definition that lacks the member cannot be the selected one, unless it inherits the member. */
    return !es_cursor_exists(es_cursor_child(definition, CXCursor_CXXBaseSpecifier));
}

bool es_conditional_base_read(es_semantics *sema, CXCursor specifier, es_conditional_base *out)
{
    es_cursors children = es_children(sema->scratch, specifier);
    es_name name = member_name(es_cursor_type(specifier));
    CXCursor template = es_clang.getNullCursor();

    *out = (es_conditional_base){0};
    ES_EACH(child, &children) {
        if (child->kind == CXCursor_TypeRef) {
            ES_PUSH(sema->scratch, &out->choices, es_type_plain(es_cursor_type(*child)));
        } else if (child->kind == CXCursor_TemplateRef) {
            if (es_cursor_exists(template)) /* nested template arguments would be mistaken for choices */
                return false;
            template = es_clang.getCursorReferenced(*child);
        }
    }
    if (!name || template.kind != CXCursor_ClassTemplate)
        return false;

    es_cursors definitions = es_declarations_patterns_named(sema->tu, es_cursor_spelling(template));
    ES_EACH(definition, &definitions) {
        if (es_name_qualified(sema, *definition) == es_name_qualified(sema, template) &&
            !read_definition(sema, *definition, name, out))
            return false;
    }
    return definitions.count > 0;
}
