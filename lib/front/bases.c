/* libclang cannot build a type, so the base `Holder<T>` of `Box<int>` is sought among the types that the unit shows:
 * first those that the class's constructors initialise, then those with an instantiated member, then all. */
#include "front/bases.h"

#include "front/declarations.h"
#include "front/expressions.h"
#include "front/source.h"

enum { DEEPEST_STAND_IN = 16 };

/* What a template parameter stands for: one type, or those of a pack. */
typedef struct binding {
    es_name parameter; /* `type-parameter-0-1` */
    es_clang_types types;
} binding;

typedef ES_ARRAY(binding) bindings;

typedef struct search {
    es_entities *e;
    es_class *class;
    unsigned specifier_count;
    bindings bindings;
    es_clang_types initialised; /* by the written initialisers of its constructors */
    es_class_bases bases;
} search;

typedef enum fit { FIT_NOT, FIT_LOOSELY, FIT_EXACTLY } fit;

static fit worse(fit a, fit b)
{
    return a < b ? a : b;
}

/* The name of a template's type parameter, or NULL for any other type. */
static es_name parameter_name(CXType type, bool *is_expansion)
{
    static const char prefix[] = "type-parameter-";
    es_name spelling = type.kind == CXType_Unexposed ? es_take_string(es_clang.getTypeSpelling(type)) : "";
    size_t length = strlen(spelling);

    *is_expansion = length > 3 && strcmp(spelling + length - 3, "...") == 0;
    if (strncmp(spelling, prefix, strlen(prefix)) != 0)
        return NULL;
    length -= *is_expansion ? 3 : 0;
    return strlen(prefix) + strspn(spelling + strlen(prefix), "0123456789-") == length ? es_intern_n(spelling, length)
                                                                                       : NULL;
}

static const binding *find_binding(const bindings *bound, es_name parameter)
{
    ES_EACH(b, bound) {
        if (b->parameter == parameter)
            return b;
    }
    return NULL;
}

static CXType argument(CXType type, int index)
{
    return es_clang.Type_getTemplateArgumentAsType(type, (unsigned)index);
}

static es_clang_types arguments_between(es_arena *arena, CXType type, int first, int end)
{
    es_clang_types types = {0};

    for (int i = first; i < end; i++)
        ES_PUSH(arena, &types, es_clang.getCanonicalType(argument(type, i)));
    return types;
}

static fit unify(search *s, bindings *bound, CXType pattern, CXType actual);

static fit unify_parameter(search *s, bindings *bound, es_name parameter, es_clang_types actual)
{
    const binding *known = find_binding(bound, parameter);

    if (!known) {
        ES_PUSH(s->e->scratch, bound, (binding){parameter, actual});
        return FIT_LOOSELY;
    }
    if (known->types.count > 1 && actual.count == 1) /* one turn of `Leaf<Ts>...` */
        return FIT_LOOSELY;
    if (known->types.count != actual.count)
        return FIT_NOT;
    for (uint32_t i = 0; i < actual.count; i++) {
        if (!es_type_equals(es_type_plain(known->types.items[i]), es_type_plain(actual.items[i])))
            return FIT_NOT;
    }
    for (uint32_t i = 0; i < actual.count; i++) {
        if (!es_type_equals(known->types.items[i], actual.items[i]))
            return FIT_LOOSELY;
    }
    return FIT_EXACTLY;
}

static fit unify_arguments(search *s, bindings *bound, CXType pattern, CXType actual)
{
    int count = es_clang.Type_getNumTemplateArguments(pattern);
    int actual_count = es_clang.Type_getNumTemplateArguments(actual);
    fit result = FIT_EXACTLY;

    for (int i = 0; i < count && result != FIT_NOT; i++) {
        CXType wanted = es_clang.getCanonicalType(argument(pattern, i));
        bool is_expansion;
        es_name parameter = parameter_name(wanted, &is_expansion);
        if (is_expansion && parameter && i == count - 1)
            return worse(result, unify_parameter(s, bound, parameter,
                                                 arguments_between(s->e->scratch, actual, i, actual_count)));
        if (is_expansion || (wanted.kind == CXType_Invalid && i == count - 1))
            return FIT_LOOSELY;
        if (i >= actual_count)
            return FIT_NOT;
        result = worse(result, unify(s, bound, wanted, es_clang.getCanonicalType(argument(actual, i))));
    }
    return count == actual_count ? result : worse(result, FIT_LOOSELY);
}

/* Values, and types such as `typename T::base`, fit anything loosely. */
static fit unify(search *s, bindings *bound, CXType pattern, CXType actual)
{
    bool is_expansion;

    if (pattern.kind == CXType_Invalid)
        return FIT_LOOSELY;
    if (es_type_equals(pattern, actual))
        return FIT_EXACTLY;
    es_name parameter = parameter_name(es_type_plain(pattern), &is_expansion);
    if (parameter) {
        es_clang_types one = {0};
        ES_PUSH(s->e->scratch, &one, es_clang.isConstQualifiedType(pattern) ? es_type_plain(actual) : actual);
        return unify_parameter(s, bound, parameter, one);
    }
    if (pattern.kind == CXType_Pointer || es_type_is_reference(pattern)) {
        if (pattern.kind != actual.kind)
            return es_type_is_reference(pattern) && es_type_is_reference(actual) ? FIT_LOOSELY : FIT_NOT;
        return unify(s, bound, es_clang.getPointeeType(pattern), es_clang.getPointeeType(actual));
    }
    if (pattern.kind != CXType_Unexposed) {
        bool may_be_dependent = es_type_is_array(pattern) || pattern.kind == CXType_FunctionProto ||
                                pattern.kind == CXType_MemberPointer ||
                                es_cursor_is_pattern(es_clang.getTypeDeclaration(pattern));
        return may_be_dependent ? FIT_LOOSELY : FIT_NOT;
    }
    CXCursor template = es_clang.getTypeDeclaration(pattern);
    if (!es_cursor_is_class(template))
        return FIT_LOOSELY;
    if (actual.kind != CXType_Record || es_cursor_spelling(template) != es_cursor_spelling(es_type_class(actual)))
        return FIT_NOT;
    return unify_arguments(s, bound, pattern, actual);
}

static bool is_template_parameter(CXCursor cursor)
{
    return cursor.kind == CXCursor_TemplateTypeParameter || cursor.kind == CXCursor_NonTypeTemplateParameter ||
           cursor.kind == CXCursor_TemplateTemplateParameter;
}

/* Binds the parameters of `class` and of the templates around it. */
static void bind_parameters(search *s, es_class *class)
{
    if (!class)
        return;
    bind_parameters(s, es_class_of(s->e, es_cursor_scope(class->cursor)));
    if (class->written.kind == CXCursor_ClassTemplatePartialSpecialization) {
        unify_arguments(s, &s->bindings, es_cursor_type(class->written), class->type);
        return;
    }
    int index = 0, count = 0;
    ES_EACH(member, &class->members)
        count += is_template_parameter(*member);
    ES_EACH(member, &class->members) {
        if (!is_template_parameter(*member))
            continue;
        bool is_expansion;
        es_name parameter = parameter_name(es_cursor_type(*member), &is_expansion);
        int end = index + 1 < count ? index + 1 : es_clang.Type_getNumTemplateArguments(class->type);
        if (member->kind == CXCursor_TemplateTypeParameter && parameter)
            ES_PUSH(s->e->scratch, &s->bindings,
                    (binding){parameter, arguments_between(s->e->scratch, class->type, index, end)});
        index++;
    }
}

static bool contains(const es_clang_types *types, CXType type)
{
    ES_EACH(other, types) {
        if (es_type_equals(*other, type))
            return true;
    }
    return false;
}

/* A base's initialiser shows as a reference to its type, then an expression; a member's follows a MemberRef. */
static void find_initialised(search *s)
{
    ES_EACH(function, &s->class->functions) {
        es_cursors children = {0};
        if (function->kind == CXCursor_Constructor)
            children = es_children(s->e->scratch, *function);
        for (uint32_t i = 1; i < children.count; i++) {
            CXType type = es_type_plain(es_cursor_type(children.items[i]));
            if (es_clang.isExpression(children.items[i].kind) && children.items[i - 1].kind != CXCursor_MemberRef &&
                type.kind == CXType_Record && !es_type_equals(type, s->class->type) && !contains(&s->initialised, type))
                ES_PUSH(s->e->scratch, &s->initialised, type);
        }
    }
}

static fit try_candidate(search *s, CXType pattern, CXType candidate)
{
    bindings copy = s->bindings;

    copy.room = copy.count; /* so that new bindings go elsewhere */
    if (es_type_equals(candidate, s->class->type))
        return FIT_NOT;
    ES_EACH(base, &s->bases) {
        if (es_type_equals(base->type, candidate))
            return FIT_NOT;
    }
    return unify(s, &copy, pattern, candidate);
}

static void add_base(search *s, es_class_base base, CXType type)
{
    base.type = es_type_plain(type);
    ES_PUSH(s->e->scratch, &s->bases, base);
}

/* A loose fit may be wrong, and a wrong base may lead back to the class: `Count<N> : Count<N - 1>`. */
static bool leads_back(search *s, CXType candidate)
{
    es_class *class = es_class_of_type(s->e, candidate);

    return es_cursor_identity(class->written) == es_cursor_identity(s->class->written) ||
           (class->has_bases && !class->bases.count && es_class_has_member(class, CXCursor_CXXBaseSpecifier)) ||
           es_class_derives_from(s->e, class, s->class->type);
}

/* Takes the candidate that fits exactly, else the only one that fits at all. Returns how many it had to choose from. */
static unsigned choose(search *s, es_class_base base, es_cursors candidates)
{
    CXType chosen = {0};
    unsigned count = 0;

    ES_EACH(candidate, &candidates) {
        CXType type = es_cursor_type(*candidate);
        fit result = try_candidate(s, base.type, type);
        if (result == FIT_EXACTLY) {
            add_base(s, base, type);
            return 1;
        }
        if (result == FIT_LOOSELY) {
            chosen = type;
            count++;
        }
    }
    if (count == 1 && leads_back(s, chosen))
        return 2;
    if (count == 1)
        add_base(s, base, chosen);
    return count;
}

static es_class_base read_specifier(CXCursor specifier)
{
    return (es_class_base){.type = es_type_plain(es_cursor_type(specifier)),
                           .is_public = es_clang.getCXXAccessSpecifier(specifier) == CX_CXXPublic,
                           .is_virtual = es_clang.isVirtualBase(specifier)};
}

static bool holds_nothing(es_entities *e, CXCursor template, unsigned depth);

static bool member_holds_nothing(es_entities *e, CXCursor member, unsigned depth)
{
    if (member.kind == CXCursor_CXXBaseSpecifier) {
        CXType base = es_cursor_type(member);
        return base.kind == CXType_Record || holds_nothing(e, es_clang.getTypeDeclaration(base), depth + 1);
    }
    if (member.kind == CXCursor_Constructor || member.kind == CXCursor_Destructor)
        return es_clang.CXXMethod_isDefaulted(member) || es_clang.CXXMethod_isDeleted(member);
    if (member.kind == CXCursor_CXXMethod && es_cursor_spelling(member) == es_intern("operator="))
        return es_clang.CXXMethod_isDefaulted(member) || es_clang.CXXMethod_isDeleted(member);
    return member.kind != CXCursor_FieldDecl && !es_clang.Cursor_isAnonymousRecordDecl(member) &&
           !(es_cursor_is_function(member) && es_clang.CXXMethod_isVirtual(member));
}

/* Whether a class template, however it is specialised, has no field and writes no special member. */
static bool holds_nothing(es_entities *e, CXCursor template, unsigned depth)
{
    if (template.kind != CXCursor_ClassTemplate || depth > DEEPEST_STAND_IN)
        return false;
    es_cursors definitions = es_declarations_patterns_named(e, es_cursor_spelling(template));
    ES_EACH(definition, &definitions) {
        bool is_primary = es_cursor_identity(*definition) == es_cursor_identity(template);
        es_cursors members = es_children(e->scratch, *definition);
        ES_EACH(member, &members) {
            if (!member_holds_nothing(e, *member, depth) || (!is_primary && member->kind == CXCursor_CXXBaseSpecifier))
                return false;
        }
    }
    return definitions.count > 0;
}

static void add_stand_ins(search *s, es_class_base base)
{
    es_cursors members = es_children(s->e->scratch, es_cursor_best(es_clang.getTypeDeclaration(base.type)));

    ES_EACH(member, &members) {
        if (member->kind != CXCursor_CXXBaseSpecifier)
            continue;
        es_class_base inner = read_specifier(*member);
        inner.is_public &= base.is_public;
        if (inner.type.kind == CXType_Record)
            add_base(s, inner, inner.type);
        else
            add_stand_ins(s, inner);
    }
}

static bool is_pack_expansion(es_entities *e, CXCursor specifier)
{
    es_place last = es_place_last(e, es_cursor_end(specifier));

    return es_place_is(last, "...") || es_place_is(es_place_next(last), "...");
}

static bool take_initialised(search *s, es_class_base base, bool is_pack)
{
    uint32_t before = s->bases.count;

    ES_EACH(type, &s->initialised) {
        if ((is_pack || s->bases.count == before) && try_candidate(s, base.type, *type) != FIT_NOT)
            add_base(s, base, *type);
    }
    return s->bases.count > before;
}

static bool substitute(search *s, CXCursor specifier, es_class_base base)
{
    bool is_expansion, is_pack = is_pack_expansion(s->e, specifier);
    const binding *bound = find_binding(&s->bindings, parameter_name(base.type, &is_expansion));

    if (bound) {
        ES_EACH(type, &bound->types)
            add_base(s, base, *type);
        return true;
    }
    CXCursor template = es_clang.getTypeDeclaration(base.type);
    if (!es_cursor_is_class(template)) /* any initialised class would fit, so it must be the only base */
        return s->specifier_count == 1 && s->initialised.count == 1 && take_initialised(s, base, false);
    if (take_initialised(s, base, is_pack))
        return true;

    es_name name = es_cursor_spelling(template);
    unsigned fitting = is_pack ? 2 : choose(s, base, es_declarations_specialisations(s->e, name));
    if (fitting == 1)
        return true;
    if (holds_nothing(s->e, template, 0)) {
        add_stand_ins(s, base);
        return true;
    }
    return fitting == 0 && choose(s, base, es_expressions_specialisations(s->e, name)) == 1;
}

es_class_bases es_bases_find(es_entities *e, es_class *class)
{
    search s = {.e = e, .class = class};
    bool is_prepared = false;

    ES_EACH(member, &class->members)
        s.specifier_count += member->kind == CXCursor_CXXBaseSpecifier;
    ES_EACH(member, &class->members) {
        if (member->kind != CXCursor_CXXBaseSpecifier)
            continue;
        es_class_base base = read_specifier(*member);
        bool is_known = base.type.kind == CXType_Record && !es_cursor_is_pattern(es_type_class(base.type));
        if (is_known || !class->is_from_pattern) {
            add_base(&s, base, base.type);
            continue;
        }
        if (!is_prepared) {
            bind_parameters(&s, class);
            find_initialised(&s);
            is_prepared = true;
        }
        /* No base of a plain old class does anything. */
        if (!substitute(&s, *member, base) && !es_clang.isPODType(class->type))
            add_base(&s, base, base.type);
    }
    return s.bases;
}
