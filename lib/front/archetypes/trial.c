/* The compiler reports a faulty instantiation once, for the driver that asked first. The others that use it are found
 * by following calls. What that misses shows in the next parse. */
#include "front/archetypes/trial.h"

#include "base/text.h"
#include "front/archetypes/calls.h"
#include "front/archetypes/drivers.h"
#include "front/archetypes/flavours.h"
#include "front/source/diagnostics.h"
#include "front/source/source.h"

typedef struct trial {
    es_tu *tu;
    const es_drivers *drivers;
    es_call_graph graph;
    es_call_node **roots;  /* by driver */
    es_map broken_classes; /* by spelling */
    uint32_t stamp;
} trial;

typedef ES_ARRAY(CXSourceLocation) locations;

static enum CXChildVisitResult find_roots(CXCursor cursor, CXCursor parent, CXClientData data)
{
    trial *t = data;
    bool is_in_driver =
        parent.kind == CXCursor_Namespace && es_has_prefix(es_cursor_spelling(parent), ES_DRIVER_NAMESPACE);

    if (is_in_driver && cursor.kind == CXCursor_FunctionDecl &&
        es_cursor_spelling(cursor) == es_intern("esaudit_driver")) {
        unsigned long number = strtoul(es_cursor_spelling(parent) + strlen(ES_DRIVER_NAMESPACE), NULL, 10);

        if (number < t->drivers->count)
            t->roots[number] = es_call_node_of(&t->graph, cursor);
    }
    return cursor.kind == CXCursor_Namespace && es_clang.Location_isFromMainFile(es_clang.getCursorLocation(cursor))
               ? CXChildVisit_Recurse
               : CXChildVisit_Continue;
}

/* A class with an error in a member's declaration can still be used, so only the compiler's words tell of it. */
static void note_broken_class(trial *t, es_name message)
{
    static const char start[] = "in instantiation of template class '";
    const char *name = es_has_prefix(message, start) ? message + strlen(start) : NULL;

    if (name && strrchr(name, '\''))
        es_map_add(t->graph.arena, &t->broken_classes, es_intern_n(name, (size_t)(strrchr(name, '\'') - name)));
}

static bool passes_broken_class(trial *t, es_call_node *root)
{
    ES_EACH(callee, &es_call_node_read(&t->graph, root)->callees) {
        CXType given = es_type_referred(es_clang.getCursorResultType((*callee)->function));

        if (t->broken_classes.count && es_map_get(&t->broken_classes, es_take_string(es_clang.getTypeSpelling(given))))
            return true;
    }
    return false;
}

/* The error's own place, then each place that asked for the instantiation before it. */
static locations chain_of(trial *t, CXDiagnostic diagnostic)
{
    es_arena *arena = t->graph.arena;
    CXDiagnosticSet notes = es_clang.getChildDiagnostics(diagnostic);
    locations chain = {0};

    ES_PUSH(arena, &chain, es_clang.getDiagnosticLocation(diagnostic));
    for (unsigned i = 0; notes && i < es_clang.getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = es_clang.getDiagnosticInSet(notes, i);
        es_name message = es_take_string(es_clang.getDiagnosticSpelling(note));

        if (es_has_prefix(message, "in ") || es_has_prefix(message, "while ") || es_has_prefix(message, "during "))
            ES_PUSH(arena, &chain, es_clang.getDiagnosticLocation(note));
        note_broken_class(t, message);
        es_clang.disposeDiagnostic(note);
    }
    return chain;
}

static bool lies_in(CXSourceLocation location, CXCursor function)
{
    CXFile file, start_file;
    unsigned offset, start, end;

    es_clang.getExpansionLocation(location, &file, NULL, NULL, &offset);
    es_clang.getExpansionLocation(es_cursor_start(function), &start_file, NULL, NULL, &start);
    es_clang.getExpansionLocation(es_cursor_end(function), NULL, NULL, NULL, &end);
    return file && es_clang.File_isEqual(file, start_file) && offset >= start && offset <= end;
}

/* NULL unless exactly one callee holds the place. */
static es_call_node *callee_holding(trial *t, es_call_node *caller, CXSourceLocation location)
{
    es_call_node *found = NULL;

    ES_EACH(callee, &es_call_node_read(&t->graph, caller)->callees) {
        if (!lies_in(location, (*callee)->function))
            continue;
        if (found)
            return NULL;
        found = *callee;
    }
    return found;
}

/* Fails the driver that has asked for what went wrong, and marks the deepest function that can be told to be at fault.
 */
static bool blame(trial *t, const locations *chain)
{
    for (uint32_t i = chain->count; i-- > 0;) {
        es_location at = es_source_location(t->tu, chain->items[i]);
        uint32_t number = at.line - ES_LINES_BEFORE_DRIVERS - 1;

        if (!at.file || strcmp(at.file, ES_DRIVERS_FILE) != 0 || number >= t->drivers->count)
            continue;
        es_call_node *faulty = t->roots[number];
        for (es_call_node *deeper; faulty && i > 0 && (deeper = callee_holding(t, faulty, chain->items[--i]));)
            faulty = deeper;
        if (faulty)
            faulty->is_broken = true;
        t->drivers->items[number]->status = ES_DRIVER_FAILED;
        return true;
    }
    return false;
}

static es_trial_result read_errors(trial *t)
{
    es_trial_result result = ES_TRIAL_CLEAN;
    es_clang_errors errors = es_diagnostics_errors(t->graph.arena, t->tu->unit);

    ES_EACH(error, &errors) {
        locations chain = chain_of(t, *error);

        /* The compiler does not repeat the chain for a second error in one instantiation. */
        result = blame(t, &chain) || result == ES_TRIAL_BLAMED ? ES_TRIAL_BLAMED : ES_TRIAL_UNEXPLAINED;
    }
    return result;
}

static bool reaches_fault(trial *t, es_call_node *node)
{
    if (node->is_broken || node->stamp == t->stamp)
        return node->is_broken;
    node->stamp = t->stamp;
    ES_EACH(callee, &es_call_node_read(&t->graph, node)->callees)
        node->is_broken = node->is_broken || reaches_fault(t, *callee);
    return node->is_broken;
}

static bool is_instance(trial *t, const es_call_node *node, es_name key)
{
    return es_location_key(es_definition_place(t->tu, node->function)) == key && es_flavour_of(node->function);
}

static bool calls_its_template(trial *t, const es_driver *driver, es_call_node *root)
{
    es_name key = driver->pattern ? es_location_key(driver->pattern->at) : NULL;

    ES_EACH(callee, &es_call_node_read(&t->graph, root)->callees)
        if (key && is_instance(t, *callee, key))
            return true;
    return !key;
}

static void note_reached(trial *t, es_call_node *node, es_reached *reached)
{
    if (node->stamp == t->stamp)
        return;
    node->stamp = t->stamp;
    es_reached_add(reached, t->tu, node->function);
    ES_EACH(callee, &node->callees)
        note_reached(t, *callee, reached);
}

es_trial_result es_trial_read(es_tu *tu, const es_drivers *drivers, es_reached *reached)
{
    es_arena arena = {0};
    trial t = {tu, drivers, {&arena, {0}}, ES_NEW_ARRAY(&arena, es_call_node *, drivers->count), {0}, 0};

    es_clang.visitChildren(es_clang.getTranslationUnitCursor(tu->unit), find_roots, &t);
    es_trial_result result = read_errors(&t);

    for (uint32_t i = 0; i < drivers->count; i++) {
        es_driver *driver = drivers->items[i];

        t.stamp++;
        bool fails = driver->status == ES_DRIVER_FAILED || !t.roots[i] ||
                     (driver->class && driver->class->status == ES_DRIVER_FAILED) || reaches_fault(&t, t.roots[i]) ||
                     passes_broken_class(&t, t.roots[i]) || !calls_its_template(&t, driver, t.roots[i]);
        driver->status = fails ? ES_DRIVER_FAILED : ES_DRIVER_PASSED;
    }
    t.stamp++;
    for (uint32_t i = 0; i < drivers->count; i++)
        if (drivers->items[i]->status == ES_DRIVER_PASSED)
            note_reached(&t, t.roots[i], reached);
    es_arena_free(&arena);
    return result;
}
