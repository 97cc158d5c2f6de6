#include "front/references.h"

#include "front/declarations.h"
#include "front/source.h"

typedef struct es_references {
    es_map conversions; /* the start of an expression to calls */
    es_map variables;   /* a token to declarations */
} es_references;

static const void *location_key(CXSourceLocation location)
{
    return (const void *)(uintptr_t)location.int_data;
}

static void note_declaration(CXClientData data, const CXIdxDeclInfo *info)
{
    es_entities *e = data;

    if (info->cursor.kind != CXCursor_VarDecl || !es_cursor_is_function(es_cursor_scope(info->cursor)))
        return;
    es_place name = es_place_at(e, es_clang.getCursorLocation(info->cursor), ES_VIEW_SPELLING);
    if (name.source)
        es_group_add(e->scratch, &e->references->variables, es_place_token(name), info->cursor);
}

static void note_reference(CXClientData data, const CXIdxEntityRefInfo *info)
{
    es_entities *e = data;
    CXIdxEntityKind kind = info->referencedEntity->kind;

    if (kind != CXIdxEntity_CXXConstructor && kind != CXIdxEntity_CXXConversionFunction)
        return;
    const void *start = es_clang.isExpression(info->cursor.kind) ? location_key(es_cursor_start(info->cursor)) : NULL;
    if (start)
        es_group_add(e->scratch, &e->references->conversions, start, info->cursor);
}

static const es_references *tables(es_entities *e)
{
    if (!e->references) {
        IndexerCallbacks callbacks = {.indexDeclaration = note_declaration, .indexEntityReference = note_reference};
        CXIndexAction action = es_clang.IndexAction_create(e->clang_index);

        e->references = ES_NEW(e->scratch, es_references);
        es_clang.indexTranslationUnit(
            action, e, &callbacks, sizeof callbacks,
            CXIndexOpt_IndexFunctionLocalSymbols | CXIndexOpt_IndexImplicitTemplateInstantiations, e->unit);
        es_clang.IndexAction_dispose(action);
    }
    return e->references;
}

es_cursors es_references_conversions(es_entities *e, CXCursor operand)
{
    return es_group_get(&tables(e)->conversions, location_key(es_cursor_start(operand)));
}

es_cursors es_references_variables(es_entities *e, const void *token)
{
    return es_group_get(&tables(e)->variables, token);
}
