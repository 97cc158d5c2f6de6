/* Walks the project's declarations, but no function's body. A lambda is named after its holder: the innermost
 * declaration around it. */
#include "front/entities/lambdas.h"

#include "front/entities/definitions.h"
#include "front/semantics/names.h"
#include "front/source/declarations.h"
#include "front/source/expressions.h"
#include "front/source/macros.h"
#include "front/source/references.h"

#include <ctype.h>

typedef struct walk {
    es_entities *e;
    CXCursor holder;
} walk;

/* The letters, digits and underscores of a text, each run joined to the last by an underscore. */
static void put_words(es_buffer *out, const char *text)
{
    size_t start = out->size;

    for (bool is_apart = false; *text; text++) {
        bool is_letter = isalnum((unsigned char)*text) || *text == '_' || (unsigned char)*text > 0x7F;

        if (is_letter && is_apart && out->size > start)
            es_buffer_putc(out, '_');
        if (is_letter)
            es_buffer_putc(out, *text);
        is_apart = !is_letter;
    }
}

/* A name that a macro generates may contain __LINE__ or __COUNTER__, and so be unstable. If it has a digit, the
 * macro and its first argument are used instead: `ON("save", [] {})` is `ON::save`. */
static es_name holder_name(es_entities *e, CXCursor holder)
{
    CXSourceLocation location = es_clang.getCursorLocation(holder);
    es_name name = es_cursor_spelling(holder);
    es_position macro = es_position_at(e->tu, location, ES_VIEW_EXPANSION);
    es_buffer out = {0};

    if (!strpbrk(name, "0123456789") || !macro.source || es_position_at(e->tu, location, ES_VIEW_SPELLING).source) {
        put_words(&out, *name ? name : "unnamed");
        return es_intern_buffer(&out);
    }
    es_position open = es_position_next(macro), first = es_position_next(open);
    es_buffer_puts(&out, es_position_text(macro));
    if (es_position_is(open, "(") && first.source &&
        (es_position_token(first)->kind == ES_TOKEN_WORD || es_position_token(first)->kind == ES_TOKEN_STRING)) {
        es_buffer_puts(&out, "::");
        put_words(&out, es_position_text(first));
    }
    return es_intern_buffer(&out);
}

static bool is_call_operator(CXCursor member)
{
    return es_cursor_is_function(member) && es_cursor_spelling(member) == es_intern("operator()");
}

CXCursor es_lambdas_enter_one(es_entities *e, CXCursor expression)
{
    CXCursor closure = es_type_class(es_cursor_type(expression)), written = es_clang.getNullCursor();

    if (!es_cursor_exists(closure))
        return written;
    es_cursors members = es_children(e->scratch, closure);
    es_expressions_note_lambda(e->tu, expression);
    ES_EACH(member, &members) {
        if (is_call_operator(*member)) {
            written = *member;
            es_entity_function(e, written);
        }
    }
    return written;
}

static void enter_with_row(es_entities *e, CXCursor expression, CXCursor holder)
{
    CXCursor method = es_lambdas_enter_one(e, expression);

    if (!es_cursor_exists(method))
        return;
    es_definitions_add_lambda(e, expression, method, es_cursor_scope(holder), holder_name(e, holder));
    es_cursors instantiated = es_declarations_instantiated(e->tu, es_cursor_scope(method));
    ES_EACH(member, &instantiated)
        if (is_call_operator(*member))
            es_entity_function(e, *member);
}

/* libclang's tree shows neither a variable template nor its children. The indexer does but is slow, so it is used
 * only when the declaration has a `[`, or a macro that may hide one. */
static bool may_hide_lambda(es_entities *e, CXCursor declaration)
{
    if (declaration.kind != CXCursor_UnexposedDecl || es_children(e->scratch, declaration).count)
        return false;
    es_span span = es_span_of(e->tu, es_cursor_start(declaration), es_cursor_end(declaration));
    for (es_position at = {span.source, span.first}; at.source && at.index <= span.last; at.index++)
        if (es_position_is(at, "[") || es_macro_exists(e->tu, es_position_text(at)))
            return true;
    return false;
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    const walk *w = data;

    if (es_cursor_is_function(parent) && cursor.kind != CXCursor_ParmDecl)
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_LambdaExpr) {
        enter_with_row(w->e, cursor, w->holder);
        return CXChildVisit_Continue;
    }
    if (!es_clang.isDeclaration(cursor.kind))
        return CXChildVisit_Recurse;
    bool is_open = cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec;
    /* A lambda in a static assertion never runs. */
    if (!is_open && (cursor.kind == CXCursor_StaticAssert || !es_source_is_project(w->e->tu, cursor)))
        return CXChildVisit_Continue;
    es_cursors hidden = may_hide_lambda(w->e, cursor) ? es_references_templated(w->e->tu, cursor) : (es_cursors){0};
    es_clang.visitChildren(hidden.count ? hidden.items[0] : cursor, visit, &(walk){w->e, cursor});
    return CXChildVisit_Continue;
}

void es_lambdas_enter(es_entities *e)
{
    CXCursor unit = es_clang.getTranslationUnitCursor(e->tu->unit);
    es_cursors top_level = es_declarations_top_level(e->tu);

    /* Instantiations are listed here too, but a lambda is named where it is written. */
    ES_EACH(cursor, &top_level)
        if (!es_cursor_is_function(*cursor) || !es_cursor_exists(es_clang.getSpecializedCursorTemplate(*cursor)))
            visit(*cursor, unit, &(walk){e, unit});
}
