/* Walks the project's declarations, but no function's body. A lambda is named after its holder: the innermost
 * declaration around it. */
#include "front/lambdas.h"

#include "front/classes.h"
#include "front/declarations.h"
#include "front/definitions.h"
#include "front/expressions.h"
#include "front/names.h"
#include "front/source.h"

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

/* A name that a macro makes up may hold __LINE__ or __COUNTER__. The macro and its first argument stand for one with a
 * digit: `ON("save", [] {})` is `ON::save`. */
static es_name holder_name(es_entities *e, CXCursor holder)
{
    CXSourceLocation location = es_clang.getCursorLocation(holder);
    es_name name = es_cursor_spelling(holder);
    es_place macro = es_place_at(e, location, ES_VIEW_EXPANSION);
    es_buffer out = {0};

    if (!strpbrk(name, "0123456789") || !macro.source || es_place_at(e, location, ES_VIEW_SPELLING).source) {
        put_words(&out, *name ? name : "unnamed");
        return es_intern_buffer(&out);
    }
    es_place open = es_place_next(macro), first = es_place_next(open);
    es_buffer_puts(&out, es_place_text(macro));
    if (es_place_is(open, "(") && first.source &&
        (es_place_token(first)->kind == ES_TOKEN_WORD || es_place_token(first)->kind == ES_TOKEN_STRING)) {
        es_buffer_puts(&out, "::");
        put_words(&out, es_place_text(first));
    }
    return es_intern_buffer(&out);
}

static void enter_lambda(es_entities *e, CXCursor expression, CXCursor holder)
{
    CXCursor closure = es_type_class(es_cursor_type(expression));
    const es_class *class = es_cursor_is_absent(closure) ? NULL : es_class_of(e, closure);

    if (!class)
        return;
    es_expressions_note_lambda(e, expression);
    ES_EACH(method, &class->functions) {
        if (es_cursor_spelling(*method) == es_intern("operator()")) {
            es_definitions_add_lambda(e, expression, *method, es_cursor_scope(holder), holder_name(e, holder));
            es_entity_function(e, *method);
        }
    }
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    const walk *w = data;

    if (es_cursor_is_function(parent) && cursor.kind != CXCursor_ParmDecl)
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_LambdaExpr) {
        enter_lambda(w->e, cursor, w->holder);
        return CXChildVisit_Continue;
    }
    if (!es_clang.isDeclaration(cursor.kind))
        return CXChildVisit_Recurse;
    bool is_open = cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec;
    /* What a static assertion holds never runs. */
    if (is_open || (cursor.kind != CXCursor_StaticAssert && es_source_is_project(w->e, cursor)))
        es_clang.visitChildren(cursor, visit, &(walk){w->e, cursor});
    return CXChildVisit_Continue;
}

void es_lambdas_enter(es_entities *e)
{
    CXCursor unit = es_clang.getTranslationUnitCursor(e->unit);
    es_cursors top_level = es_declarations_top_level(e);

    ES_EACH(cursor, &top_level)
        visit(*cursor, unit, &(walk){e, unit});
}
