/* libclang cannot substitute into a type. So the base `Holder<T>` of `Box<int>` is sought among the types that
 * appear in the unit: first those that the class's constructors initialise, then those with an instantiated member,
 * then all. An empty base that appears nowhere is replaced by its own bases. */
#include "front/semantics/bases.h"

#include "base/text.h"
#include "front/semantics/ancestors.h"
#include "front/semantics/conditional_bases.h"
#include "front/semantics/names.h"
#include "front/source/declarations.h"
#include "front/source/expressions.h"
#include "front/source/source.h"

/* What a template parameter stands for: one type, or those of a pack. An invalid type is a value, or not known. */
typedef struct binding {
    es_name parameter; /* `type-parameter-0-1` */
    es_clang_types types;
} binding;

typedef ES_ARRAY(binding) bindings;

typedef struct search {
    es_semantics *sema;
    es_class *class;
    const struct search *outer; /* set while a base is being replaced by its own */
    CXCursor definition;        /* whose base specifiers are being read */
    bindings bindings;
    es_clang_types initialised; /* by the written initialisers of the constructors */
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
    if (!es_has_prefix(spelling, prefix))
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

static es_clang_types arguments_of(search *s, CXType type)
{
    es_clang_types types = {0};
    int count = es_clang.Type_getNumTemplateArguments(type);

    for (int i = 0; i < count; i++)
        ES_PUSH(s->sema->scratch, &types,
                es_clang.getCanonicalType(es_clang.Type_getTemplateArgumentAsType(type, (unsigned)i)));
    return types;
}

static es_clang_types result_and_parameters(search *s, CXType function)
{
    es_clang_types types = {0};

    ES_PUSH(s->sema->scratch, &types, es_clang.getResultType(function));
    for (int i = 0; i < es_clang.getNumArgTypes(function); i++)
        ES_PUSH(s->sema->scratch, &types, es_clang.getArgType(function, (unsigned)i));
    return types;
}

static es_clang_types slice(es_clang_types types, uint32_t first, uint32_t end)
{
    end = end < types.count ? end : types.count;
    return first < end ? (es_clang_types){types.items + first, end - first, end - first} : (es_clang_types){0};
}

static bool is_concrete(CXType type)
{
    return !strstr(es_take_string(es_clang.getTypeSpelling(type)), "type-parameter-") && !es_type_is_dependent(type) &&
           !es_cursor_is_pattern(es_clang.getTypeDeclaration(type));
}

static fit unify(search *s, bindings *bound, CXType pattern, CXType actual);

static fit unify_parameter(search *s, bindings *bound, es_name parameter, es_clang_types actual)
{
    const binding *known = find_binding(bound, parameter);

    if (!known) {
        ES_PUSH(s->sema->scratch, bound, (binding){parameter, actual});
        return FIT_LOOSELY;
    }
    if (known->types.count > 1 && actual.count == 1) /* one turn of `Leaf<Ts>...` */
        return FIT_LOOSELY;
    if (known->types.count != actual.count)
        return FIT_NOT;
    fit result = FIT_EXACTLY;
    for (uint32_t i = 0; i < actual.count; i++) {
        CXType a = known->types.items[i], b = actual.items[i];
        bool is_open = a.kind == CXType_Invalid || b.kind == CXType_Invalid;
        if (!is_open && !es_type_equals(es_type_plain(a), es_type_plain(b)))
            return FIT_NOT;
        if (is_open || !es_type_equals(a, b))
            result = FIT_LOOSELY;
    }
    return result;
}

static fit unify_lists(search *s, bindings *bound, es_clang_types wanted, es_clang_types actual)
{
    fit result = FIT_EXACTLY;

    for (uint32_t i = 0; i < wanted.count && result != FIT_NOT; i++) {
        bool is_expansion, is_last = i + 1 == wanted.count;
        es_name parameter = parameter_name(wanted.items[i], &is_expansion);
        if (is_expansion && parameter && is_last)
            return worse(result, unify_parameter(s, bound, parameter, slice(actual, i, actual.count)));
        if (is_expansion || (wanted.items[i].kind == CXType_Invalid && is_last))
            return FIT_LOOSELY;
        if (i >= actual.count)
            return FIT_NOT;
        result = worse(result, unify(s, bound, wanted.items[i], actual.items[i]));
    }
    return wanted.count == actual.count ? result : worse(result, FIT_LOOSELY);
}

/* Values and dependent names such as `typename T::base` match anything, but only as a loose fit. */
static fit unify(search *s, bindings *bound, CXType pattern, CXType actual)
{
    bool is_expansion;

    if (pattern.kind == CXType_Invalid || actual.kind == CXType_Invalid)
        return FIT_LOOSELY;
    if (es_type_equals(pattern, actual))
        return FIT_EXACTLY;
    es_name parameter = parameter_name(es_type_plain(pattern), &is_expansion);
    if (parameter) {
        es_clang_types one = {0};
        ES_PUSH(s->sema->scratch, &one, es_clang.isConstQualifiedType(pattern) ? es_type_plain(actual) : actual);
        return unify_parameter(s, bound, parameter, one);
    }
    if (pattern.kind == CXType_Pointer || es_type_is_reference(pattern)) {
        if (pattern.kind != actual.kind)
            return es_type_is_reference(pattern) && es_type_is_reference(actual) ? FIT_LOOSELY : FIT_NOT;
        return unify(s, bound, es_clang.getPointeeType(pattern), es_clang.getPointeeType(actual));
    }
    if (pattern.kind == CXType_FunctionProto && actual.kind == CXType_FunctionProto)
        return worse(FIT_LOOSELY,
                     unify_lists(s, bound, result_and_parameters(s, pattern), result_and_parameters(s, actual)));
    if (pattern.kind != CXType_Unexposed) {
        if (es_type_is_array(pattern))
            return es_type_is_array(actual) ? FIT_LOOSELY : FIT_NOT;
        return pattern.kind == actual.kind && !is_concrete(pattern) ? FIT_LOOSELY : FIT_NOT;
    }
    CXCursor template = es_clang.getTypeDeclaration(pattern);
    if (!es_cursor_is_class(template))
        return FIT_LOOSELY;
    if (actual.kind != CXType_Record || es_cursor_spelling(template) != es_cursor_spelling(es_type_class(actual)))
        return FIT_NOT;
    return unify_lists(s, bound, arguments_of(s, pattern), arguments_of(s, actual));
}

static bool is_template_parameter(CXCursor cursor)
{
    return cursor.kind == CXCursor_TemplateTypeParameter || cursor.kind == CXCursor_NonTypeTemplateParameter ||
           cursor.kind == CXCursor_TemplateTemplateParameter;
}

/* Binds the parameters of a template or of a specialisation. False when the arguments cannot have chosen it. */
static bool bind_parameters(search *s, CXCursor definition, es_clang_types arguments)
{
    if (definition.kind != CXCursor_ClassTemplate)
        return unify_lists(s, &s->bindings, arguments_of(s, es_cursor_type(definition)), arguments) != FIT_NOT;

    es_cursors members = es_children(s->sema->scratch, definition);
    uint32_t index = 0, count = 0;
    ES_EACH(member, &members)
        count += is_template_parameter(*member);
    ES_EACH(member, &members) {
        if (!is_template_parameter(*member))
            continue;
        bool is_expansion;
        es_name parameter = parameter_name(es_cursor_type(*member), &is_expansion);
        if (member->kind == CXCursor_TemplateTypeParameter && parameter)
            ES_PUSH(s->sema->scratch, &s->bindings,
                    (binding){parameter, slice(arguments, index, index + 1 < count ? index + 1 : arguments.count)});
        index++;
    }
    return true;
}

static void bind_with_enclosing(search *s, const es_class *class)
{
    if (!class)
        return;
    bind_with_enclosing(s, es_class_of(s->sema, es_cursor_scope(class->cursor)));
    if (class->is_from_pattern)
        bind_parameters(s, class->written, arguments_of(s, class->type));
}

/* A base's initialiser shows as a reference to its type, then an expression; a member's follows a MemberRef. */
static void find_initialised(search *s)
{
    ES_EACH(function, &s->class->functions) {
        es_cursors children = {0};
        if (function->kind == CXCursor_Constructor)
            children = es_children(s->sema->scratch, *function);
        for (uint32_t i = 1; i < children.count; i++) {
            CXType type = es_type_plain(es_cursor_type(children.items[i]));
            if (es_clang.isExpression(children.items[i].kind) && children.items[i - 1].kind != CXCursor_MemberRef &&
                type.kind == CXType_Record && !es_type_equals(type, s->class->type) &&
                !es_types_contain(&s->initialised, type))
                ES_PUSH(s->sema->scratch, &s->initialised, type);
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
    ES_PUSH(s->sema->scratch, &s->bases, base);
}

/* A loose fit may be wrong, and a wrong base may lead back to the class: `Count<N> : Count<N - 1>`. */
static bool leads_back(search *s, CXType candidate)
{
    es_class *class = es_class_of_type(s->sema, candidate);

    return es_cursor_identity(class->written) == es_cursor_identity(s->class->written) ||
           (class->has_bases && !class->bases.count && es_class_has_member(class, CXCursor_CXXBaseSpecifier)) ||
           es_class_derives_from(s->sema, class, s->class->type);
}

static bool is_base_of_any(search *s, CXType type, const es_clang_types *others)
{
    ES_EACH(other, others) {
        if (es_class_derives_from(s->sema, es_class_of_type(s->sema, *other), type))
            return true;
    }
    return false;
}

/* Narrows `types` to the one that the class shows to be a base, if there is just one. */
static void prefer_shown(search *s, es_clang_types *types)
{
    es_clang_types printed = s->outer ? (es_clang_types){0} : es_ancestors_printed(s->sema, s->class, types);

    if (printed.count == 1) {
        *types = printed;
        return;
    }
    es_clang_types ancestors = es_ancestors_shown(s->sema, s->class), shown = {0};
    ES_EACH(type, types) {
        if (es_types_contain(&ancestors, *type))
            ES_PUSH(s->sema->scratch, &shown, *type);
    }
    if (shown.count == 1 && !is_base_of_any(s, shown.items[0], types))
        *types = shown;
}

/* Takes the candidate that fits exactly, else the only one that fits at all. Returns how many it had to choose from. */
static unsigned choose(search *s, es_class_base base, es_cursors candidates)
{
    es_clang_types loose = {0};

    ES_EACH(candidate, &candidates) {
        CXType type = es_cursor_type(*candidate);
        fit result = try_candidate(s, base.type, type);
        if (result == FIT_EXACTLY) {
            add_base(s, base, type);
            return 1;
        }
        if (result == FIT_LOOSELY)
            ES_PUSH(s->sema->scratch, &loose, type);
    }
    if (loose.count > 1)
        prefer_shown(s, &loose);
    if (loose.count == 1 && leads_back(s, loose.items[0]))
        return 2;
    if (loose.count == 1)
        add_base(s, base, loose.items[0]);
    return loose.count;
}

static es_class_base read_specifier(CXCursor specifier)
{
    return (es_class_base){.type = es_type_plain(es_cursor_type(specifier)),
                           .is_public = es_clang.getCXXAccessSpecifier(specifier) == CX_CXXPublic,
                           .is_virtual = es_clang.isVirtualBase(specifier)};
}

/* With `is_uncalled`, the unit instantiates no member of the class, so its defined member functions are ignored. */
static bool holds_nothing(es_semantics *sema, CXCursor definition, bool is_uncalled)
{
    es_cursors members = es_children(sema->scratch, definition);

    ES_EACH(member, &members) {
        if (member->kind == CXCursor_FieldDecl || es_clang.Cursor_isAnonymousRecordDecl(*member))
            return false;
        if (!es_cursor_is_function(*member))
            continue;
        bool is_special = member->kind == CXCursor_Constructor || member->kind == CXCursor_Destructor ||
                          es_cursor_spelling(*member) == es_intern("operator=");
        bool is_harmless = es_clang.CXXMethod_isDefaulted(*member) || es_clang.CXXMethod_isDeleted(*member) ||
                           (is_uncalled && es_clang.isCursorDefinition(es_cursor_best(*member)));
        if (es_clang.CXXMethod_isVirtual(*member) || (is_special && !is_harmless))
            return false;
    }
    return true;
}

/* False when not even their number is known. */
static bool substitute_arguments(search *s, CXType pattern, es_clang_types *out)
{
    es_clang_types arguments = arguments_of(s, pattern);

    ES_EACH(argument, &arguments) {
        bool is_expansion;
        const binding *bound = find_binding(&s->bindings, parameter_name(*argument, &is_expansion));
        if (bound) {
            ES_EACH(type, &bound->types)
                ES_PUSH(s->sema->scratch, out, *type);
        } else if (is_expansion) {
            return false;
        } else {
            ES_PUSH(s->sema->scratch, out, is_concrete(*argument) ? *argument : (CXType){.kind = CXType_Invalid});
        }
    }
    return true;
}

static bool is_being_read(const search *s, CXCursor definition)
{
    return s &&
           (es_cursor_identity(s->definition) == es_cursor_identity(definition) || is_being_read(s->outer, definition));
}

static bool are_same(const es_class_bases *a, const es_class_bases *b)
{
    for (uint32_t i = 0; i < a->count && i < b->count; i++) {
        if (!es_type_equals(a->items[i].type, b->items[i].type))
            return false;
    }
    return a->count == b->count;
}

static bool read_bases(search *s);

/* We cannot tell which specialisation the arguments select, so all the candidates must have the same bases. */
static bool add_stand_ins(search *s, es_class_base base, CXCursor template, bool is_uncalled)
{
    es_cursors definitions = es_declarations_patterns_named(s->sema->tu, es_cursor_spelling(template));
    es_clang_types arguments = {0};
    es_class_bases agreed = {0};
    bool has_any = false;

    if (es_cursor_is_class(es_cursor_scope(template)) || !substitute_arguments(s, base.type, &arguments))
        return false;
    ES_EACH(definition, &definitions) {
        search inner = {.sema = s->sema, .class = s->class, .outer = s, .definition = *definition};
        if (es_name_qualified(s->sema, *definition) != es_name_qualified(s->sema, template) ||
            !bind_parameters(&inner, *definition, arguments))
            continue;
        /* Detects recursion such as `Count<N> : Count<N - 1>`, which can be ignored only if the class is empty. */
        bool is_recursive = is_being_read(s, *definition);
        if (!holds_nothing(s->sema, *definition, is_uncalled))
            return false;
        if (is_recursive)
            continue;
        if (!read_bases(&inner) || (has_any && !are_same(&agreed, &inner.bases)))
            return false;
        agreed = inner.bases;
        has_any = true;
    }
    ES_EACH(inner, &agreed)
        ES_PUSH(s->sema->scratch, &s->bases,
                (es_class_base){inner->type, inner->is_public && base.is_public, inner->is_virtual});
    return has_any;
}

/* [func.require]: a weak result type is only typedefs. libc++ picks the bases that supply them with `decltype`. */
static bool is_weak_result_type(es_semantics *sema, CXCursor template)
{
    return es_name_qualified(sema, template) == es_intern("std::__weak_result_type");
}

static bool is_pack_expansion(es_semantics *sema, CXCursor specifier)
{
    es_position last = es_position_last(sema->tu, es_cursor_end(specifier));

    return es_position_is(last, "...") || es_position_is(es_position_next(last), "...");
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

/* What a concrete type or a lone parameter stands for; invalid for anything else. */
static CXType substitute_plain(search *s, CXType type)
{
    bool is_expansion;
    const binding *bound = find_binding(&s->bindings, parameter_name(type, &is_expansion));

    if (bound && bound->types.count == 1)
        return es_type_plain(bound->types.items[0]);
    return is_concrete(type) ? type : (CXType){.kind = CXType_Invalid};
}

static es_clang_types plain_bases(search *s)
{
    es_cursors members = es_children(s->sema->scratch, s->definition);
    es_clang_types types = {0};

    ES_EACH(member, &members) {
        if (member->kind == CXCursor_CXXBaseSpecifier)
            ES_PUSH(s->sema->scratch, &types, substitute_plain(s, read_specifier(*member).type));
    }
    return types;
}

/* For a base such as `AddUnlessBase<E, Tag>::type`: skips the choices that are bases already, and takes the one that
 * the class reveals to be a base. */
static bool take_selected(search *s, CXCursor specifier, es_class_base base)
{
    es_clang_types others = plain_bases(s), shown = {0};
    es_conditional_base selector;

    if (s->outer || !es_conditional_base_read(s->sema, specifier, &selector))
        return false;
    es_clang_types ancestors = es_ancestors_shown(s->sema, s->class), choices = {0};
    ES_EACH(choice, &selector.choices) {
        CXType type = substitute_plain(s, *choice);
        if (type.kind == CXType_Invalid)
            return false;
        if (type.kind != CXType_Record || es_types_contain(&choices, type) || es_types_contain(&others, type) ||
            is_base_of_any(s, type, &others))
            continue;
        ES_PUSH(s->sema->scratch, &choices, type);
        if (es_types_contain(&ancestors, type) || es_types_contain(&s->initialised, type))
            ES_PUSH(s->sema->scratch, &shown, type);
    }
    if (shown.count != 1 || is_base_of_any(s, shown.items[0], &choices))
        return !choices.count && selector.may_be_empty;
    add_base(s, base, shown.items[0]);
    return true;
}

static bool substitute(search *s, CXCursor specifier, es_class_base base, bool is_only_base)
{
    bool is_expansion, is_pack = is_pack_expansion(s->sema, specifier);
    const binding *bound = find_binding(&s->bindings, parameter_name(base.type, &is_expansion));

    if (bound) {
        ES_EACH(type, &bound->types) {
            if (type->kind == CXType_Invalid)
                return false;
            add_base(s, base, *type);
        }
        return true;
    }
    CXType aliased = s->outer ? (CXType){.kind = CXType_Invalid} : es_ancestors_aliased(s->sema, s->class, specifier);
    if (aliased.kind == CXType_Record) {
        add_base(s, base, aliased);
        return true;
    }
    CXCursor template = es_clang.getTypeDeclaration(base.type);
    if (!es_cursor_is_class(template)) /* `typename T::base`, which any class fits */
        return (is_only_base && s->initialised.count == 1 && take_initialised(s, base, false)) ||
               (!is_pack && take_selected(s, specifier, base));
    if (is_weak_result_type(s->sema, template) || take_initialised(s, base, is_pack))
        return true;

    es_name name = es_cursor_spelling(template);
    unsigned fitting = is_pack ? 2 : choose(s, base, es_declarations_specialisations(s->sema->tu, name));
    uint32_t count = s->bases.count;
    if (fitting == 1 || (add_stand_ins(s, base, template, fitting == 0) && (!is_pack || s->bases.count == count)))
        return true;
    return fitting == 0 && choose(s, base, es_expressions_specialisations(s->sema->tu, name)) == 1;
}

/* Returns whether all were found. */
static bool read_bases(search *s)
{
    es_cursors members = es_children(s->sema->scratch, s->definition), specifiers = {0};
    bool has_all = true;

    ES_EACH(member, &members) {
        if (member->kind == CXCursor_CXXBaseSpecifier)
            ES_PUSH(s->sema->scratch, &specifiers, *member);
    }
    ES_EACH(specifier, &specifiers) {
        es_class_base base = read_specifier(*specifier);
        if (!s->class->is_from_pattern || is_concrete(base.type)) {
            add_base(s, base, base.type);
        } else if (!substitute(s, *specifier, base, specifiers.count == 1)) {
            has_all = false;
            if (!es_clang.isPODType(s->class->type)) /* the bases of a POD class are trivial */
                add_base(s, base, base.type);
        }
    }
    return has_all;
}

es_class_bases es_bases_find(es_semantics *sema, es_class *class)
{
    search s = {.sema = sema, .class = class, .definition = class->written};

    if (!es_class_has_member(class, CXCursor_CXXBaseSpecifier))
        return s.bases;
    if (class->is_from_pattern) {
        bind_with_enclosing(&s, class);
        find_initialised(&s);
    }
    read_bases(&s);
    return s.bases;
}
