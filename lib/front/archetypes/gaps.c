/* A template can tell its arguments apart in three ways: by a constant condition, by the overload or specialisation
 * that it selects, and through a parameter that no archetype stands in for. Each is checked here. */
#include "front/archetypes/gaps.h"

#include "base/text.h"
#include "front/archetypes/drivers.h"
#include "front/archetypes/flavours.h"
#include "front/entities/functions.h"
#include "front/semantics/names.h"
#include "front/source/declarations.h"
#include "front/source/source.h"
#include "front/source/statement_parts.h"

enum { HOLDS = 1, FAILS = 2, EITHER = HOLDS | FAILS, SOME_CASES = 4 };

/* An `if`, a `switch` or a `?:`, with the ways that its instantiations take. */
typedef struct branching {
    unsigned ways;
} branching;

typedef struct marker {
    es_entities *e;
    es_map branchings; /* by the raw location of the condition */
    es_map defaults;   /* the keys of the classes that parameters were left at */
    es_map overloads;  /* by qualified name: the project's definitions */
    es_map called;     /* the es_location_keys of the definitions that some instantiation calls */
    es_name gap;       /* of the function being read */
} marker;

/* ---- Constant conditions ---- */

static CXCursor condition_of(marker *m, CXCursor cursor)
{
    if (cursor.kind == CXCursor_IfStmt || cursor.kind == CXCursor_SwitchStmt)
        return es_statement_parts_of(m->e->tu, cursor).condition;
    es_cursors operands =
        cursor.kind == CXCursor_ConditionalOperator ? es_children(m->e->scratch, cursor) : (es_cursors){0};

    return operands.count ? operands.items[0] : es_clang.getNullCursor();
}

static unsigned ways_of(CXCursor condition)
{
    CXEvalResult result = es_clang.Cursor_Evaluate(condition);
    unsigned ways = EITHER;

    if (result && es_clang.EvalResult_getKind(result) == CXEval_Int)
        ways = es_clang.EvalResult_getAsLongLong(result) ? HOLDS : FAILS;
    if (result)
        es_clang.EvalResult_dispose(result);
    return ways;
}

static branching *branching_at(marker *m, CXCursor cursor)
{
    uint64_t key = (uint64_t)es_cursor_start(cursor).int_data << 32 | es_cursor_end(cursor).int_data | 1;
    branching *known = es_map_get_id(&m->branchings, key);

    if (!known) {
        known = ES_NEW(m->e->scratch, branching);
        es_map_put_id(m->e->scratch, &m->branchings, key, known);
    }
    return known;
}

static enum CXChildVisitResult note_ways(CXCursor cursor, CXCursor parent, CXClientData data)
{
    CXCursor condition = condition_of(data, cursor);

    (void)parent;
    if (es_cursor_exists(condition))
        branching_at(data, condition)->ways |=
            cursor.kind == CXCursor_SwitchStmt && ways_of(condition) != EITHER ? SOME_CASES : ways_of(condition);
    return CXChildVisit_Recurse;
}

/* A condition that is constant in the pattern too is the same for every argument. */
static enum CXChildVisitResult find_untaken(CXCursor cursor, CXCursor parent, CXClientData data)
{
    marker *m = data;
    CXCursor condition = condition_of(m, cursor);
    unsigned ways = es_cursor_exists(condition) ? branching_at(m, condition)->ways : 0;

    (void)parent;
    if (!ways || (ways & EITHER) == EITHER || ways_of(condition) != EITHER)
        return CXChildVisit_Recurse;
    m->gap = es_intern_printf("an argument for which `%s` %s", es_entity_site(m->e, condition, NULL).text,
                              ways == SOME_CASES ? "has another value"
                              : ways == HOLDS    ? "does not hold"
                                                 : "holds");
    return CXChildVisit_Break;
}

/* ---- Overloads and specialisations ---- */

static bool takes_tag(es_arena *arena, CXCursor function)
{
    es_cursors parameters = es_cursor_parameters(arena, function);

    ES_EACH(parameter, &parameters)
        if (!*es_cursor_spelling(*parameter) && es_cursor_type(*parameter).kind == CXType_Record)
            return true;
    return false;
}

static bool is_constrained(CXCursor function)
{
    CXPrintingPolicy policy = es_clang.getCursorPrintingPolicy(function);

    es_clang.PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
    es_name head = es_take_string(es_clang.getCursorPrettyPrinted(function, policy));
    es_clang.PrintingPolicy_dispose(policy);
    return strstr(head, "enable_if") || strstr(head, "requires");
}

static bool does_nothing(es_arena *arena, CXCursor function)
{
    es_cursors children = es_children(arena, function);

    ES_EACH(child, &children)
        if (es_clang.isExpression(child->kind))
            return false;
    return !es_children(arena, es_cursor_body(function)).count;
}

/* Whether some other argument may select `other` where the archetypes have selected `chosen`. */
static bool is_alternative(marker *m, CXCursor chosen, CXCursor other, bool takes_element)
{
    es_arena *arena = m->e->scratch;

    if (es_cursor_parameters(arena, chosen).count != es_cursor_parameters(arena, other).count ||
        es_clang.CXXMethod_isConst(chosen) != es_clang.CXXMethod_isConst(other))
        return false;
    if (es_cursor_identity(es_cursor_scope(chosen)) != es_cursor_identity(es_cursor_scope(other)))
        return es_cursor_is_class(es_cursor_scope(other)) && !does_nothing(arena, other);
    return (takes_tag(arena, other) && takes_tag(arena, chosen)) ||
           (takes_element && (is_constrained(other) || !es_cursor_is_pattern(other)));
}

/* An iterator or a callable is in no danger of being taken for a number or a text. */
static bool is_passed_element(const es_function *callee)
{
    ES_EACH(argument, &callee->arguments)
        if (strstr(*argument, "::value#") || strstr(*argument, "::object#") || strstr(*argument, "::source#"))
            return true;
    return false;
}

static CXCursor pattern_of(const marker *m, const es_function *function)
{
    es_cursors overloads = es_group_get(&m->overloads, function->definition->name);

    ES_EACH(each, &overloads)
        if (es_location_key(es_definition_place(m->e->tu, *each)) == es_location_key(function->definition->at))
            return *each;
    return es_clang.getNullCursor();
}

static es_name gap_in_call(marker *m, const es_function *callee)
{
    if (es_map_get(&m->defaults, callee->owner))
        return es_intern_printf("another argument than the default %s",
                                ((const es_type *)es_map_get(&m->e->types_by_key, callee->owner))->name);
    if (!callee->definition || !callee->flavour)
        return NULL;
    CXCursor chosen = pattern_of(m, callee);
    es_cursors overloads =
        es_cursor_exists(chosen) ? es_group_get(&m->overloads, callee->definition->name) : (es_cursors){0};

    ES_EACH(other, &overloads)
        if (!es_map_get(&m->called, es_location_key(es_definition_place(m->e->tu, *other))) &&
            is_alternative(m, chosen, *other, is_passed_element(callee)))
            return es_intern_printf("an argument that selects another %s", callee->name);
    return NULL;
}

static enum CXChildVisitResult index_definitions(CXCursor cursor, CXCursor parent, CXClientData data)
{
    marker *m = data;

    (void)parent;
    if (!es_clang.isDeclaration(cursor.kind) || !es_source_is_project(m->e->tu, cursor))
        return CXChildVisit_Continue;
    if (!es_cursor_is_function(cursor))
        return CXChildVisit_Recurse;
    if (es_clang.isCursorDefinition(cursor) && es_cursor_exists(es_cursor_body(cursor)) &&
        (es_cursor_is_pattern(cursor) || !es_cursor_exists(es_clang.getSpecializedCursorTemplate(cursor))))
        es_group_add(m->e->scratch, &m->overloads, es_name_qualified(m->e->sema, cursor), cursor);
    return CXChildVisit_Continue;
}

/* ---- The unit ---- */

static const es_function *callee_of(const marker *m, const es_instruction *instruction)
{
    const es_function_entry *entry = instruction->op == ES_OP_CALL && instruction->call->callee
                                         ? es_map_get(&m->e->functions_by_key, instruction->call->callee)
                                         : NULL;

    return entry ? &entry->function : NULL;
}

static void survey(marker *m, const es_function_entry *entry)
{
    es_clang.visitChildren(entry->cursor, note_ways, m);
    ES_EACH(block, &entry->function.blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = callee_of(m, instruction);

            if (callee && callee->definition)
                es_map_add(m->e->scratch, &m->called, es_location_key(callee->definition->at));
        }
    }
}

static void find_gap(marker *m, es_function *function)
{
    CXCursor pattern = pattern_of(m, function);

    m->gap = NULL;
    if (es_cursor_exists(pattern))
        es_clang.visitChildren(pattern, find_untaken, m);
    ES_EACH(block, &function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = m->gap ? NULL : callee_of(m, instruction);

            if (callee)
                m->gap = gap_in_call(m, callee);
        }
    }
    function->gap = m->gap;
}

static void note_defaults(marker *m)
{
    es_cursors marks = es_declarations_free_functions(m->e->tu, es_intern("left_at_default"));

    ES_EACH(mark, &marks) {
        es_clang_types arguments = es_cursor_type_arguments(m->e->scratch, *mark);

        ES_EACH(type, &arguments)
            if (type->kind == CXType_Record && es_source_is_project(m->e->tu, es_type_class(*type)))
                es_map_add(m->e->scratch, &m->defaults, es_entity_type(m->e, *type)->key);
    }
}

void es_archetypes_mark(es_entities *e, const es_templates *templates)
{
    marker m = {.e = e};
    es_map elements = {0};
    ES_ARRAY(es_function_entry *) written = {0};

    ES_EACH(pattern, &templates->all)
        es_map_put(e->scratch, &elements, es_location_key(pattern->at), es_driver_element_names(pattern));
    ES_EACH(each, &e->functions) {
        es_function_entry *entry = *each;
        CXCursor declaration = es_cursor_exists(entry->cursor) || !entry->class ? entry->cursor : entry->class->cursor;

        entry->function.flavour = es_cursor_exists(declaration) ? es_flavour_of(declaration) : ES_FLAVOUR_NONE;
        if (entry->function.flavour && entry->function.definition)
            ES_PUSH(e->scratch, &written, entry);
    }
    es_clang.visitChildren(es_clang.getTranslationUnitCursor(e->tu->unit), index_definitions, &m);
    note_defaults(&m);
    ES_EACH(entry, &written)
        survey(&m, *entry);
    ES_EACH(entry, &written) {
        (*entry)->function.elements = es_map_get(&elements, es_location_key((*entry)->function.definition->at));
        find_gap(&m, &(*entry)->function);
    }
    ES_EACH(entry, &e->functions)
        if (!(*entry)->function.blocks.count)
            (*entry)->function.definition = NULL;
}
