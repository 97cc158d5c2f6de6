#include "front/archetypes/calls.h"

typedef struct reader {
    es_call_graph *graph;
    es_call_node *caller;
} reader;

es_call_node *es_call_node_of(es_call_graph *graph, CXCursor function)
{
    const void *identity = es_cursor_identity(function);
    es_call_node *node = es_map_get(&graph->nodes, identity);

    if (!node) {
        node = es_map_ensure(graph->arena, &graph->nodes, identity, sizeof *node);
        node->function = es_cursor_best(function);
        node->is_broken = es_clang.isInvalidDeclaration(node->function);
    }
    return node;
}

static enum CXChildVisitResult read_cursor(CXCursor cursor, CXCursor parent, CXClientData data)
{
    const reader *r = data;

    (void)parent;
    if (cursor.kind != CXCursor_CallExpr && cursor.kind != CXCursor_DeclRefExpr &&
        cursor.kind != CXCursor_MemberRefExpr)
        return CXChildVisit_Recurse;
    CXCursor function = es_clang.getCursorReferenced(cursor);
    es_call_node *callee = es_cursor_is_function(function) && !es_cursor_is_template(function)
                               ? es_call_node_of(r->graph, function)
                               : NULL;

    ES_EACH(known, &r->caller->callees)
        callee = *known == callee ? NULL : callee;
    if (callee)
        ES_PUSH(r->graph->arena, &r->caller->callees, callee);
    return CXChildVisit_Recurse;
}

es_call_node *es_call_node_read(es_call_graph *graph, es_call_node *node)
{
    if (!node->is_read)
        es_clang.visitChildren(node->function, read_cursor, &(reader){graph, node});
    node->is_read = true;
    return node;
}
