/* In a precompiled preamble the indexer sees only the functions that have a body and are no templates. The manifest
 * tells what else there is. */
#include "front/source/references.h"

#include "front/source/declarations.h"
#include "front/source/hidden.h"

typedef struct es_references {
    es_map conversions; /* the start of an expression to calls */
    es_map unplaced;    /* a source to the variables spelled in it, until one of them is asked for */
    es_map variables;   /* a token to declarations */
    es_map templates;   /* the location of a variable template to the variable that it declares */

    es_cursors calls, templated; /* the content of `conversions` and `templates`, in order */
} es_references;

static const void *location_key(CXSourceLocation location)
{
    return (const void *)(uintptr_t)location.int_data;
}

static void note_declaration(CXClientData data, const CXIdxDeclInfo *info)
{
    es_tu *tu = data;

    const void *location = location_key(es_clang.getCursorLocation(info->cursor));
    if (location && info->cursor.kind == CXCursor_VarDecl && info->entityInfo->templateKind == CXIdxEntity_Template) {
        es_group_add(tu->scratch, &tu->references->templates, location, info->cursor);
        ES_PUSH(tu->scratch, &tu->references->templated, info->cursor);
    }
    if (info->cursor.kind != CXCursor_VarDecl || !es_cursor_is_function(es_cursor_scope(info->cursor)))
        return;
    CXFile file = NULL;
    es_clang.getSpellingLocation(es_clang.getCursorLocation(info->cursor), &file, NULL, NULL, NULL);
    if (file)
        es_group_add(tu->scratch, &tu->references->unplaced, es_source_of(tu, file), info->cursor);
}

static void note_reference(CXClientData data, const CXIdxEntityRefInfo *info)
{
    es_tu *tu = data;
    CXIdxEntityKind kind = info->referencedEntity->kind;

    if (kind != CXIdxEntity_CXXConstructor && kind != CXIdxEntity_CXXConversionFunction)
        return;
    const void *start = es_clang.isExpression(info->cursor.kind) ? location_key(es_cursor_start(info->cursor)) : NULL;
    if (start) {
        es_group_add(tu->scratch, &tu->references->conversions, start, info->cursor);
        ES_PUSH(tu->scratch, &tu->references->calls, info->cursor);
    }
}

static es_references *tables(es_tu *tu)
{
    if (!tu->references) {
        IndexerCallbacks callbacks = {.indexDeclaration = note_declaration, .indexEntityReference = note_reference};
        CXIndexAction action = es_clang.IndexAction_create(tu->clang_index);

        tu->references = ES_NEW(tu->scratch, es_references);
        es_clang.indexTranslationUnit(
            action, tu, &callbacks, sizeof callbacks,
            CXIndexOpt_IndexFunctionLocalSymbols | CXIndexOpt_IndexImplicitTemplateInstantiations, tu->unit);
        es_clang.IndexAction_dispose(action);
    }
    return tu->references;
}

static bool has_fingerprint(const es_cursors *functions, uint64_t fingerprint)
{
    ES_EACH(function, functions)
        if (es_hidden_fingerprint(*function) == fingerprint)
            return true;
    return false;
}

static void add_precompiled_callees(es_tu *tu, CXSourceLocation start, es_cursors *callees)
{
    es_notes calls = es_hidden_notes(tu, ES_NOTE_CONVERSION, es_hidden_place(tu, start));

    ES_EACH(call, &calls) {
        es_notes places = es_hidden_notes(tu, ES_NOTE_CALLEE, call->value);

        if (has_fingerprint(callees, call->value))
            continue;
        ES_PUSH(tu->scratch, callees, es_hidden_function(tu, places.count ? places.items[0].value : 0, call->value));
    }
}

es_cursors es_references_conversions(es_tu *tu, CXCursor operand)
{
    es_cursors calls = es_group_get(&tables(tu)->conversions, location_key(es_cursor_start(operand))), callees = {0};

    ES_EACH(call, &calls)
        ES_PUSH(tu->scratch, &callees, es_clang.getCursorReferenced(*call));
    if (tu->precompiled)
        add_precompiled_callees(tu, es_cursor_start(operand), &callees);
    return callees;
}

es_cursors es_references_templated(es_tu *tu, CXCursor variable_template)
{
    CXSourceLocation location = es_clang.getCursorLocation(variable_template);

    if (tu->precompiled && es_hidden_notes(tu, ES_NOTE_LAMBDA_TEMPLATE, es_hidden_place(tu, location)).count)
        tu->precompiled->is_in_doubt = true;
    return es_group_get(&tables(tu)->templates, location_key(location));
}

/* Finding a variable's token means lexing its file, so only the files that are asked about pay. */
es_cursors es_references_variables(es_tu *tu, es_position name)
{
    es_references *r = tables(tu);
    es_cursors *unplaced = es_map_get(&r->unplaced, name.source);

    if (tu->precompiled &&
        (name.source->path != tu->file || es_position_token(name)->offset < tu->precompiled->manifest->prefix_size))
        tu->precompiled->is_in_doubt = true;
    if (unplaced) {
        ES_EACH(variable, unplaced) {
            es_position place = es_position_at(tu, es_clang.getCursorLocation(*variable), ES_VIEW_SPELLING);
            if (place.source)
                es_group_add(tu->scratch, &r->variables, es_position_token(place), *variable);
        }
        unplaced->count = 0;
    }
    return es_group_get(&r->variables, es_position_token(name));
}

static bool is_conversion(CXCursor callee)
{
    return callee.kind == CXCursor_Constructor || callee.kind == CXCursor_ConversionFunction;
}

es_cursors es_references_callees(es_tu *tu)
{
    es_cursors callees = {0};
    es_map seen = {0};

    ES_EACH(call, &tables(tu)->calls) {
        CXCursor callee = es_clang.getCursorReferenced(*call);

        if (is_conversion(callee) && es_map_add(tu->scratch, &seen, es_cursor_identity(callee)))
            ES_PUSH(tu->scratch, &callees, callee);
    }
    return callees;
}

static enum CXChildVisitResult stop_at_lambda(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    (void)data;
    return cursor.kind == CXCursor_LambdaExpr ? CXChildVisit_Break : CXChildVisit_Recurse;
}

void es_references_take_notes(es_tu *tu, es_notes *notes)
{
    const es_references *r = tables(tu);
    es_cursors callees = es_references_callees(tu);

    ES_EACH(call, &r->calls) {
        CXCursor callee = es_clang.getCursorReferenced(*call);

        if (is_conversion(callee))
            ES_PUSH(tu->arena, notes,
                    (es_note){ES_NOTE_CONVERSION, es_hidden_place(tu, es_cursor_start(*call)),
                              es_hidden_fingerprint(callee)});
    }
    ES_EACH(callee, &callees)
        ES_PUSH(tu->arena, notes,
                (es_note){ES_NOTE_CALLEE, es_hidden_fingerprint(*callee),
                          es_hidden_place(tu, es_clang.getCursorLocation(*callee))});
    ES_EACH(variable, &r->templated)
        if (es_clang.visitChildren(*variable, stop_at_lambda, NULL))
            ES_PUSH(tu->arena, notes,
                    (es_note){ES_NOTE_LAMBDA_TEMPLATE, es_hidden_place(tu, es_clang.getCursorLocation(*variable)), 0});
}
