#include "front/source/diagnostics.h"

#include "front/source/source.h"

/* Adds the places that asked for a failed instantiation. Other notes point at correct code, such as candidates and
 * earlier declarations. libclang tells notes apart only by their text. */
static void add_requesters(es_tu *tu, CXDiagnostic diagnostic)
{
    CXDiagnosticSet notes = es_clang.getChildDiagnostics(diagnostic);

    for (unsigned i = 0; notes && i < es_clang.getNumDiagnosticsInSet(notes); i++) {
        CXDiagnostic note = es_clang.getDiagnosticInSet(notes, i);
        es_name message = es_take_string(es_clang.getDiagnosticSpelling(note));
        if (strstr(message, "requested here") || strstr(message, "required here"))
            ES_PUSH(tu->scratch, &tu->error_locations, es_clang.getDiagnosticLocation(note));
        es_clang.disposeDiagnostic(note);
    }
}

/* Asked one by one, libclang would sort all diagnostics under their notes again each time. */
es_clang_errors es_diagnostics_errors(es_arena *arena, CXTranslationUnit unit)
{
    CXDiagnosticSet all = es_clang.getDiagnosticSetFromTU(unit);
    es_clang_errors errors = {0};

    for (unsigned i = 0; all && i < es_clang.getNumDiagnosticsInSet(all); i++)
        if (es_clang.getDiagnosticSeverity(es_clang.getDiagnosticInSet(all, i)) >= CXDiagnostic_Error)
            ES_PUSH(arena, &errors, es_clang.getDiagnosticInSet(all, i));
    return errors;
}

void es_diagnostics_read(es_tu *tu, es_unit *unit)
{
    es_clang_errors errors = es_diagnostics_errors(tu->scratch, tu->unit);

    ES_EACH(diagnostic, &errors) {
        CXSourceLocation location = es_clang.getDiagnosticLocation(*diagnostic);
        es_diagnostic error = {es_source_location(tu, location),
                               es_take_string(es_clang.getDiagnosticSpelling(*diagnostic))};

        if (!tu->resources && strstr(error.message, ".h' file not found"))
            error.message = es_intern_printf("%s (clang's own headers are not installed beside libclang: install "
                                             "them, or name their folder with -resource-dir)",
                                             error.message);
        if (!error.at.file) /* about a flag */
            error.at.file = tu->file;
        ES_PUSH(tu->arena, &unit->errors, error);
        ES_PUSH(tu->scratch, &tu->error_locations, location);
        add_requesters(tu, *diagnostic);
    }
}

bool es_diagnostics_inside(es_tu *tu, CXCursor cursor)
{
    if (!tu->error_locations.count)
        return false;
    CXSourceLocation start = es_cursor_start(cursor);
    es_span span = es_span_of(tu, start.int_data ? start : es_clang.getCursorLocation(cursor), es_cursor_end(cursor));
    ES_EACH(location, &tu->error_locations) {
        es_position at = es_position_at(tu, *location, ES_VIEW_FILE);
        if (at.source && at.source == span.source && at.index >= span.first && at.index <= span.last)
            return true;
    }
    return es_clang.isInvalidDeclaration(cursor);
}
