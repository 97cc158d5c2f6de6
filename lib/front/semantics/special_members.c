#include "front/semantics/special_members.h"

bool es_special_kind(CXCursor function, es_member_kind *kind)
{
    if (!es_cursor_is_function(function) || es_cursor_is_template(function))
        return false;
    if (function.kind == CXCursor_Destructor)
        *kind = ES_MEMBER_DESTROY;
    else if (es_clang.CXXConstructor_isCopyConstructor(function))
        *kind = ES_MEMBER_COPY;
    else if (es_clang.CXXConstructor_isMoveConstructor(function))
        *kind = ES_MEMBER_MOVE;
    else if (es_clang.CXXConstructor_isDefaultConstructor(function))
        *kind = ES_MEMBER_DEFAULT;
    else if (es_clang.CXXMethod_isCopyAssignmentOperator(function))
        *kind = ES_MEMBER_COPY_ASSIGN;
    else if (es_clang.CXXMethod_isMoveAssignmentOperator(function))
        *kind = ES_MEMBER_MOVE_ASSIGN;
    else
        return false;
    return true;
}

static bool is_special(CXCursor function, es_member_kind wanted)
{
    es_member_kind kind;

    return es_special_kind(function, &kind) && kind == wanted;
}

/* Among several, one that can be called, then one that takes a const source, then a defaulted one. */
static CXCursor find(const es_cursors *functions, es_member_kind kind)
{
    CXCursor best = es_clang.getNullCursor();
    int best_rank = -1;

    ES_EACH(function, functions) {
        if (!is_special(*function, kind))
            continue;
        CXType source = es_clang.getPointeeType(es_clang.getArgType(es_cursor_type(*function), 0));
        bool is_copy = kind == ES_MEMBER_COPY || kind == ES_MEMBER_COPY_ASSIGN;
        int rank =
            4 * !es_clang.CXXMethod_isDeleted(*function) +
            2 * (is_copy == (es_clang.isConstQualifiedType(source) && !es_clang.isVolatileQualifiedType(source))) +
            !!es_clang.CXXMethod_isDefaulted(*function);
        if (rank > best_rank) {
            best = *function;
            best_rank = rank;
        }
    }
    return best;
}

/* [class.copy.ctor]: declaring any of these suppresses the implicit moves. */
static bool has_implicit_moves(const es_class *class)
{
    ES_EACH(member, &class->members) {
        es_member_kind kind;
        if (es_special_kind(*member, &kind) && kind != ES_MEMBER_DEFAULT)
            return false;
    }
    return true;
}

/* `template <class T> Box(T &&)` takes an rvalue better than the copy constructor does. */
static CXCursor find_template_move(const es_class *class, es_member_kind kind)
{
    ES_EACH(function, &class->functions) {
        CXType type = es_cursor_type(*function), source = es_clang.getArgType(type, 0);
        bool is_wanted = kind == ES_MEMBER_MOVE ? function->kind == CXCursor_Constructor
                                                : es_cursor_spelling(*function) == es_intern("operator=");
        if (is_wanted && es_clang.getNumArgTypes(type) == 1 && source.kind == CXType_RValueReference &&
            es_type_equals(es_clang.getPointeeType(source), class->type))
            return *function;
    }
    return es_clang.getNullCursor();
}

static void add_subobject(es_semantics *sema, es_subobjects *out, CXType type, es_member_kind kind, CXCursor field)
{
    if (es_clang.isConstQualifiedType(type) && kind == ES_MEMBER_MOVE)
        kind = ES_MEMBER_COPY;
    type = es_type_element(type);
    if (type.kind == CXType_Record || es_type_is_dependent(type))
        ES_PUSH(sema->scratch, out, (es_subobject){type, kind, field});
}

es_subobjects es_special_subobjects(es_semantics *sema, es_class *class, es_member_kind kind)
{
    es_subobjects subobjects = {0};
    es_class_bases bases = es_class_bases_of(sema, class);

    ES_EACH(base, &bases)
        add_subobject(sema, &subobjects, base->type, kind, es_clang.getNullCursor());
    ES_EACH(field, &class->fields) {
        if (!class->is_union)
            add_subobject(sema, &subobjects, es_cursor_type(*field), kind, *field);
    }
    return subobjects;
}

bool es_special_has_initialisers(es_semantics *sema, const es_class *class)
{
    ES_EACH(member, &class->members) {
        if (member->kind == CXCursor_FieldDecl && es_field_has_initialiser(sema, *member))
            return true;
    }
    return false;
}

static bool is_trivial(es_semantics *sema, es_class *class, es_special_member member)
{
    if (class->is_modelled)
        return false;
    if (!class->is_pattern && es_clang.isPODType(class->type))
        return true;
    if (member.kind == ES_MEMBER_DESTROY) {
        if (es_cursor_exists(member.declaration) && es_clang.CXXMethod_isVirtual(member.declaration))
            return false;
    } else if (es_class_is_polymorphic(sema, class) || es_class_has_virtual_base(sema, class)) {
        return false;
    }
    if (member.kind == ES_MEMBER_DEFAULT && es_special_has_initialisers(sema, class))
        return false;

    es_subobjects subobjects = es_special_subobjects(sema, class, member.kind);
    ES_EACH(subobject, &subobjects) {
        es_class *inner = es_class_of_type(sema, subobject->type);
        if (!inner || es_special_member_of(sema, inner, subobject->kind).origin != ES_MEMBER_TRIVIAL)
            return false;
    }
    return true;
}

static es_special_member resolve(es_semantics *sema, es_class *class, es_member_kind kind)
{
    es_special_member member = {ES_MEMBER_WRITTEN, kind, find(&class->functions, kind)};
    bool is_move = kind == ES_MEMBER_MOVE || kind == ES_MEMBER_MOVE_ASSIGN;

    if (!es_cursor_exists(member.declaration) && class->is_from_pattern)
        member = (es_special_member){ES_MEMBER_UNDEFINED, kind, find(&class->members, kind)};
    bool is_declared = es_cursor_exists(member.declaration);
    bool is_defaulted = is_declared && es_clang.CXXMethod_isDefaulted(es_clang.getCanonicalCursor(member.declaration));

    /* [class.copy.ctor]: a defaulted move that turns out deleted is passed over too. */
    if (is_move &&
        (is_declared ? is_defaulted && es_clang.CXXMethod_isDeleted(member.declaration) : !has_implicit_moves(class))) {
        CXCursor instead = find_template_move(class, kind);
        if (es_cursor_exists(instead))
            return (es_special_member){ES_MEMBER_WRITTEN, kind, instead};
        return es_special_member_of(sema, class, kind == ES_MEMBER_MOVE ? ES_MEMBER_COPY : ES_MEMBER_COPY_ASSIGN);
    }
    if (is_declared && !is_defaulted)
        return member;

    /* The default constructor may be a template that this unit does not instantiate. */
    bool is_hidden = kind == ES_MEMBER_DEFAULT && !is_declared && es_class_has_member(class, CXCursor_Constructor);
    if (!class->is_modelled && (is_hidden || !class->is_complete))
        member.origin = ES_MEMBER_UNKNOWN;
    else if (is_trivial(sema, class, member))
        member.origin = ES_MEMBER_TRIVIAL;
    else
        member.origin = class->is_pattern && !class->is_modelled ? ES_MEMBER_UNKNOWN : ES_MEMBER_IMPLICIT;
    return member;
}

es_special_member es_special_member_of(es_semantics *sema, es_class *class, es_member_kind kind)
{
    if (!class->specials[kind]) {
        es_special_member *member = ES_NEW(sema->scratch, es_special_member);
        /* Only a class with errors can hold itself. */
        *member = (es_special_member){ES_MEMBER_UNKNOWN, kind, es_clang.getNullCursor()};
        class->specials[kind] = member;
        *member = resolve(sema, class, kind);
    }
    return *class->specials[kind];
}
