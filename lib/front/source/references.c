#include "front/source/references.h"

#include "front/source/declarations.h"

typedef struct es_references {
    es_map conversions; /* the start of an expression to calls */
    es_map unplaced;    /* a source to the variables spelled in it, until one of them is asked for */
    es_map variables;   /* a token to declarations */
    es_map templates;   /* the location of a variable template to the variable that it declares */
} es_references;

static const void *location_key(CXSourceLocation location)
{
    return (const void *)(uintptr_t)location.int_data;
}

static void note_declaration(CXClientData data, const CXIdxDeclInfo *info)
{
    es_tu *tu = data;

    const void *location = location_key(es_clang.getCursorLocation(info->cursor));
    if (location && info->cursor.kind == CXCursor_VarDecl && info->entityInfo->templateKind == CXIdxEntity_Template)
        es_group_add(tu->scratch, &tu->references->templates, location, info->cursor);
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
    if (start)
        es_group_add(tu->scratch, &tu->references->conversions, start, info->cursor);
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

es_cursors es_references_conversions(es_tu *tu, CXCursor operand)
{
    return es_group_get(&tables(tu)->conversions, location_key(es_cursor_start(operand)));
}

es_cursors es_references_templated(es_tu *tu, CXCursor variable_template)
{
    return es_group_get(&tables(tu)->templates, location_key(es_clang.getCursorLocation(variable_template)));
}

/* Finding a variable's token means lexing its file, so only the files that are asked about pay. */
es_cursors es_references_variables(es_tu *tu, es_position name)
{
    es_references *r = tables(tu);
    es_cursors *unplaced = es_map_get(&r->unplaced, name.source);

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
