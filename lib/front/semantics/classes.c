#include "front/semantics/classes.h"

#include "front/semantics/bases.h"
#include "front/semantics/keys.h"
#include "front/semantics/names.h"
#include "front/source/declarations.h"
#include "front/source/source.h"

/* An instantiated class has no children, and has the location of the pattern that it was made from. */
static CXCursor find_pattern(es_semantics *sema, CXCursor class)
{
    CXCursor pattern = es_clang.getSpecializedCursorTemplate(class);

    if (!es_cursor_is_template(pattern))
        return class;
    CXCursor at_location = es_declarations_pattern_at(sema->tu, es_clang.getCursorLocation(class));
    if (es_cursor_exists(at_location))
        return at_location;
    es_position first = es_position_at(sema->tu, es_cursor_start(class), ES_VIEW_SPELLING);
    if (es_position_is(es_position_next(es_position_next(first)), ">")) /* template <> struct Empty<int> {}; */
        return class;
    while (es_cursor_exists(pattern) && !es_cursor_exists(es_clang.getCursorDefinition(pattern)))
        pattern = es_clang.getSpecializedCursorTemplate(pattern);
    return !es_cursor_exists(pattern) ? class : es_cursor_best(pattern);
}

static void read_members(es_semantics *sema, es_class *class)
{
    class->members = es_children(sema->scratch, class->cursor);
    if (!class->is_pattern && !es_cursors_have_members(&class->members)) {
        class->written = find_pattern(sema, class->cursor);
        class->is_from_pattern = es_cursor_is_template(class->written);
        class->members = es_children(sema->scratch, class->written);
    }
    if (class->type.kind != CXType_Invalid)
        class->fields = es_type_fields(sema->scratch, class->type);

    bool lacks_fields = !class->fields.count; /* a template's, or those of a class with errors */
    ES_EACH(member, &class->members) {
        if (class->is_from_pattern)
            break;
        if (member->kind == CXCursor_FieldDecl && lacks_fields)
            ES_PUSH(sema->scratch, &class->fields, *member);
        if (es_cursor_is_function(*member) && !es_cursor_is_template(*member))
            ES_PUSH(sema->scratch, &class->functions, *member);
    }
    es_cursors instantiated = es_declarations_instantiated(sema->tu, class->cursor);
    uint32_t shown = class->functions.count;
    ES_EACH(function, &instantiated) {
        if (!shown || es_cursor_is_template(es_clang.getSpecializedCursorTemplate(*function)))
            ES_PUSH(sema->scratch, &class->functions, *function);
    }
}

static bool is_modelled(es_semantics *sema, const es_class *class)
{
    /* The project's own `std::hash<Key>` is not what the model describes. */
    if (!sema->tu->request->is_modelled || es_source_is_project(sema->tu, class->written))
        return false;
    es_name destructor = es_intern_printf("%s::~%s", class->name, es_name_unqualified(sema, class->cursor));
    return sema->tu->request->is_modelled(sema->tu->request->context, destructor, es_intern("()"));
}

es_class *es_class_of(es_semantics *sema, CXCursor declaration)
{
    if (!es_cursor_is_class(declaration))
        return NULL;
    es_name key = es_key_of_declaration(sema, declaration);
    es_class *class = es_map_get(&sema->classes, key);
    if (class) {
        if (class->type.kind == CXType_Invalid)
            class->type = es_cursor_type(declaration);
        return class;
    }

    CXCursor cursor = es_cursor_best(declaration);
    class = ES_NEW(sema->scratch, es_class);
    *class = (es_class){
        .key = key,
        .name = es_name_qualified(sema, cursor),
        .cursor = cursor,
        .type = es_cursor_type(cursor),
        .written = cursor,
        .is_complete = es_clang.isCursorDefinition(cursor),
        .is_union = es_cursor_declared_kind(cursor) == CXCursor_UnionDecl,
        .is_closure = es_cursor_is_closure(cursor),
    };
    class->is_pattern = es_cursor_is_pattern(cursor) || class->type.kind == CXType_Unexposed;
    if (class->is_complete)
        read_members(sema, class);
    class->is_modelled = is_modelled(sema, class);
    es_map_put(sema->scratch, &sema->classes, key, class);
    return class;
}

es_class *es_class_of_type(es_semantics *sema, CXType type)
{
    return es_class_of(sema, es_type_class(type));
}

es_class_bases es_class_bases_of(es_semantics *sema, es_class *class)
{
    if (!class->has_bases) {
        class->has_bases = true;
        class->bases = es_bases_find(sema, class);
    }
    return class->bases;
}

bool es_class_derives_from(es_semantics *sema, es_class *class, CXType base)
{
    es_class_bases bases = class ? es_class_bases_of(sema, class) : (es_class_bases){0};

    ES_EACH(direct, &bases) {
        if (es_type_equals(direct->type, base) ||
            es_class_derives_from(sema, es_class_of_type(sema, direct->type), base))
            return true;
    }
    return false;
}

bool es_class_is_polymorphic(es_semantics *sema, es_class *class)
{
    if (!class)
        return false;
    ES_EACH(member, &class->members) {
        if (es_cursor_is_function(*member) && es_clang.CXXMethod_isVirtual(*member))
            return true;
    }
    ES_EACH(function, &class->functions) {
        if (es_clang.CXXMethod_isVirtual(*function))
            return true;
    }
    es_class_bases bases = es_class_bases_of(sema, class);
    ES_EACH(base, &bases) {
        if (es_class_is_polymorphic(sema, es_class_of_type(sema, base->type)))
            return true;
    }
    return false;
}

bool es_class_has_virtual_base(es_semantics *sema, es_class *class)
{
    es_class_bases bases = class ? es_class_bases_of(sema, class) : (es_class_bases){0};

    ES_EACH(base, &bases) {
        if (base->is_virtual || es_class_has_virtual_base(sema, es_class_of_type(sema, base->type)))
            return true;
    }
    return false;
}

bool es_class_has_member(const es_class *class, enum CXCursorKind kind)
{
    ES_EACH(member, &class->members) {
        if (es_cursor_declared_kind(*member) == kind)
            return true;
    }
    return false;
}

/* Array bounds and template arguments are expressions among the children too, but do not end the declaration. */
bool es_field_has_initialiser(es_semantics *sema, CXCursor field)
{
    es_cursors children = es_children(sema->scratch, field);

    if (!children.count || !es_clang.isExpression(children.items[children.count - 1].kind))
        return false;
    es_position name = es_position_at(sema->tu, es_clang.getCursorLocation(field), ES_VIEW_SPELLING),
                next = es_position_next(name);
    while (es_position_is(next, "["))
        next = es_position_next(es_position_closing(next));
    return !es_position_is(next, ";");
}
