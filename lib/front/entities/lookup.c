/* Finds the callees of calls that libclang hides. This is no overload resolution: where the choice is not plain, the
 * answer is "unknown". */
#include "front/entities/entities.h"
#include "front/entities/functions.h"
#include "front/semantics/names.h"
#include "front/source/declarations.h"
#include "front/source/references.h"
#include "front/source/source.h"

/* The best of the candidates seen so far. A rank of 0 is no candidate. */
typedef struct choice {
    CXCursor best;
    int rank;
    bool is_tied;
} choice;

static void consider(choice *c, CXCursor function, int rank)
{
    if (rank <= 0 || es_clang.CXXMethod_isDeleted(function))
        return;
    if (rank > c->rank)
        *c = (choice){function, rank, false};
    else if (rank == c->rank && es_cursor_identity(function) != es_cursor_identity(c->best))
        c->is_tied = true;
}

static bool is_decided(const choice *c)
{
    return c->rank && !c->is_tied;
}

static es_found nothing(bool is_unknown)
{
    return (es_found){.declaration = es_clang.getNullCursor(), .is_unknown = is_unknown};
}

static es_found found(es_entities *e, const choice *c)
{
    return is_decided(c) ? (es_found){es_entity_function(e, c->best), c->best, false} : nothing(true);
}

static CXType parameter_type(CXCursor function, unsigned index)
{
    return es_clang.getArgType(es_cursor_type(function), index);
}

static int parameter_count(CXCursor function)
{
    return es_clang.getNumArgTypes(es_cursor_type(function));
}

/* How well a parameter takes an operand of its own class: 0 (not at all) to 3. */
static int rank_binding(CXType parameter, bool is_const, bool is_rvalue)
{
    bool takes_const = es_clang.isConstQualifiedType(es_clang.getPointeeType(parameter));

    if (!es_type_is_reference(parameter))
        return 2;
    if (is_const && !takes_const)
        return 0;
    if (parameter.kind == CXType_RValueReference)
        return is_rvalue ? 3 : 0;
    if (takes_const)
        return 2;
    return is_rvalue ? 0 : 3;
}

static int rank_object(CXCursor method, bool is_const, bool is_rvalue)
{
    bool takes_const = es_clang.CXXMethod_isConst(method) || es_clang.CXXMethod_isStatic(method);
    enum CXRefQualifierKind qualifier = es_clang.Type_getCXXRefQualifier(es_cursor_type(method));

    if ((is_const && !takes_const) || (qualifier == CXRefQualifier_RValue && !is_rvalue) ||
        (qualifier == CXRefQualifier_LValue && is_rvalue && !takes_const))
        return 0;
    return takes_const ? 2 : 3;
}

/* ---- Conversions ---- */

static bool is_one_argument_enough(CXCursor constructor)
{
    return parameter_count(constructor) == 1 ||
           (parameter_count(constructor) > 1 &&
            es_cursor_exists(es_clang.Cursor_getVarDeclInitializer(es_clang.Cursor_getArgument(constructor, 1))));
}

/* Only a parameter of the operand's own type, or of the pointer that it decays to, is sure to be the best. */
static int rank_exact(CXType parameter, CXType operand, bool is_rvalue)
{
    CXType taken = es_type_referred(parameter);
    bool is_const = es_clang.isConstQualifiedType(operand);

    if (es_type_equals(taken, es_type_plain(operand)))
        return rank_binding(parameter, is_const, is_rvalue);
    if (!es_type_is_array(operand) || parameter.kind != CXType_Pointer)
        return 0;
    CXType target = es_clang.getPointeeType(parameter);
    bool fits = es_type_equals(es_type_plain(target), es_type_plain(es_clang.getArrayElementType(operand)));
    return fits && is_const == (bool)es_clang.isConstQualifiedType(target) ? 2 : 0;
}

static choice choose_exact(es_entities *e, CXType from, bool is_rvalue, const es_class *to)
{
    const es_class *source = es_class_of_type(e->sema, from);
    choice c = {0};

    ES_EACH(function, &to->functions) {
        if (function->kind == CXCursor_Constructor && es_clang.CXXConstructor_isConvertingConstructor(*function) &&
            is_one_argument_enough(*function))
            consider(&c, *function, rank_exact(parameter_type(*function, 0), from, is_rvalue));
    }
    for (uint32_t i = 0; source && i < source->functions.count; i++) {
        CXCursor function = source->functions.items[i];
        if (function.kind == CXCursor_ConversionFunction && !es_clang.CXXMethod_isExplicit(function) &&
            es_type_equals(es_type_plain(es_clang.getResultType(es_cursor_type(function))), to->type))
            consider(&c, function, rank_object(function, es_clang.isConstQualifiedType(from), is_rvalue));
    }
    return c;
}

static choice choose_indexed(es_entities *e, CXCursor operand, CXType to)
{
    es_cursors callees = es_references_conversions(e->tu, operand);
    bool is_list = operand.kind == CXCursor_InitListExpr;
    bool from_class = !is_list && es_cursor_type(operand).kind == CXType_Record;
    choice c = {0};

    ES_EACH(each, &callees) {
        CXCursor callee = *each;
        if (callee.kind == CXCursor_Constructor) {
            /* Before C++17 a move follows the conversion, and is elided. */
            bool is_copy =
                es_clang.CXXConstructor_isCopyConstructor(callee) || es_clang.CXXConstructor_isMoveConstructor(callee);
            if (es_type_equals(es_cursor_type(es_cursor_scope(callee)), to) && (!is_copy || is_list))
                consider(&c, callee, is_copy ? 1 : 2);
        } else if (callee.kind == CXCursor_ConversionFunction && from_class) {
            /* If a constructor follows the conversion there are two calls, which one result cannot report. A tie
             * makes the result unknown. */
            CXType result = es_clang.getResultType(es_cursor_type(callee));
            consider(&c, callee, 2);
            c.is_tied |= to.kind == CXType_Record && !es_type_equals(es_type_plain(result), to);
        }
    }
    return c;
}

static choice choose_only_conversion(es_entities *e, es_class *class, bool is_const, bool is_rvalue)
{
    choice c = {0};

    ES_EACH(function, &class->functions) {
        if (function->kind == CXCursor_ConversionFunction && !es_clang.CXXMethod_isExplicit(*function))
            consider(&c, *function, rank_object(*function, is_const, is_rvalue) > 0);
    }
    c.is_tied |= es_class_bases_of(e->sema, class).count > 0;
    return c;
}

es_found es_entity_conversion(es_entities *entities, CXCursor operand, bool is_rvalue, CXType to)
{
    CXType from = es_cursor_type(operand), target = es_type_referred(to);
    es_class *source = es_class_of_type(entities->sema, from), *class = es_class_of_type(entities->sema, target);
    bool is_const = es_clang.isConstQualifiedType(from);

    if (es_type_is_dependent(es_type_plain(from)) || es_type_is_dependent(target))
        return nothing(true);
    if (!source && !class)
        return nothing(false);
    if (operand.kind == CXCursor_InitListExpr) {
        choice listed = choose_indexed(entities, operand, target);
        return found(entities, &listed);
    }
    if (class && (source == class || es_class_derives_from(entities->sema, source, target)))
        return es_function_special(entities, class, is_rvalue && !is_const ? ES_MEMBER_MOVE : ES_MEMBER_COPY);

    choice c = class ? choose_exact(entities, from, is_rvalue, class)
                     : choose_only_conversion(entities, source, is_const, is_rvalue);
    if (!is_decided(&c))
        c = choose_indexed(entities, operand, target);
    return found(entities, &c);
}

/* ---- Functions by name ---- */

typedef struct query {
    es_entities *e;
    CXType type;
    bool is_const;
    es_name name;
    unsigned count;
    bool has_index; /* the first template argument must be `index` */
    unsigned index;

    choice choice;
    bool is_declared; /* something of that name exists, whether or not it has a cursor */
} query;

/* `get<1>`. Of a method libclang gives no template argument, but prints it. */
static bool has_index(const query *q, CXCursor function)
{
    if (!q->has_index)
        return true;
    if (es_clang.Cursor_getNumTemplateArguments(function) > 0)
        return es_clang.Cursor_getTemplateArgumentKind(function, 0) == CXTemplateArgumentKind_Integral &&
               es_clang.Cursor_getTemplateArgumentUnsignedValue(function, 0) == q->index;
    const char *printed = strstr(es_take_string(es_clang.getCursorPrettyPrinted(function, NULL)), "get<");
    char *end;
    return printed && strtoul(printed + strlen("get<"), &end, 10) == q->index && end > printed + strlen("get<");
}

/* A library iterator also compares with its const_iterator. With an overload for a sentinel, the choice is
 * unknown. */
static int rank_operands(const query *q, CXCursor function, unsigned first)
{
    if (q->count != 1 || es_clang.CXXMethod_isStatic(function))
        return 1;
    CXType other = es_type_referred(parameter_type(function, first));
    bool is_twin = !es_type_equals(other, q->type) && other.kind == CXType_Record &&
                   es_cursor_spelling(es_type_class(other)) == es_cursor_spelling(es_type_class(q->type));
    return is_twin ? 1 : 2;
}

static void search_members(query *q, es_class *class)
{
    bool is_declared = false, is_widened = false;

    if (!class) {
        q->is_declared = true; /* it may be in an unknown base */
        return;
    }
    ES_EACH(member, &class->members) {
        bool is_using = member->kind == CXCursor_UsingDeclaration || member->kind == CXCursor_UnexposedDecl;
        if ((es_cursor_is_function(*member) || is_using) && es_cursor_spelling(*member) == q->name) {
            is_declared |= !is_using;
            is_widened |= is_using;
        }
    }
    ES_EACH(function, &class->functions) {
        if (!is_declared || es_cursor_spelling(*function) != q->name || parameter_count(*function) != (int)q->count ||
            !has_index(q, *function))
            continue;
        int rank = rank_object(*function, q->is_const, false);
        if (!rank && q->has_index)
            rank = rank_object(*function, q->is_const, true) > 0;
        consider(&q->choice, *function, rank ? 4 * rank_operands(q, *function, 0) + rank : 0);
    }
    q->is_declared |= is_declared;
    es_class_bases bases = is_declared && !is_widened ? (es_class_bases){0} : es_class_bases_of(q->e->sema, class);
    ES_EACH(base, &bases)
        search_members(q, es_class_of_type(q->e->sema, base->type));
}

static void search_free_functions(query *q, es_class *class)
{
    es_cursors functions = es_declarations_free_functions(q->e->tu, q->name);

    ES_EACH(function, &functions) {
        if (parameter_count(*function) != (int)q->count + 1)
            continue;
        CXType parameter = parameter_type(*function, 0), taken = es_type_referred(parameter);
        bool is_exact = es_type_equals(taken, q->type);
        if (es_cursor_is_pattern(*function)) {
            CXCursor template = es_clang.getTypeDeclaration(taken);
            q->is_declared |= class && es_cursor_is_class(template) &&
                              es_cursor_spelling(template) == es_cursor_spelling(class->cursor);
        } else if ((is_exact || es_class_derives_from(q->e->sema, class, taken)) && has_index(q, *function)) {
            int rank = rank_binding(parameter, q->is_const, false);
            if (!rank && q->has_index)
                rank = rank_binding(parameter, q->is_const, true) > 0;
            consider(&q->choice, *function, rank ? 16 * is_exact + 4 * rank_operands(q, *function, 1) + rank : 0);
        }
    }
}

static void search(query *q)
{
    es_class *class = es_class_of_type(q->e->sema, q->type);

    if (class || es_type_is_dependent(q->type))
        search_members(q, class);
    if (!q->choice.rank && !es_name_is_allocation(q->name))
        search_free_functions(q, class);
}

es_found es_entity_lookup(es_entities *entities, CXType type, bool is_const, const char *name, unsigned count)
{
    query q = {entities, es_type_referred(type), is_const, es_intern(name), count, .has_index = false};

    search(&q);
    /* A class without its own allocation functions uses the global ones. */
    return !q.is_declared && es_name_is_allocation(name) ? nothing(false) : found(entities, &q.choice);
}

es_found es_entity_binding(es_entities *entities, CXType type, unsigned index)
{
    CXType object = es_clang.getCanonicalType(es_clang.getNonReferenceType(type));
    query q = {entities,          es_type_plain(object), es_clang.isConstQualifiedType(object), es_intern("get"), 0,
               .has_index = true, .index = index};

    search(&q);
    return !q.is_declared && !q.choice.rank ? nothing(false) : found(entities, &q.choice);
}
