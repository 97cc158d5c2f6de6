/* Which functions a function's body names, read from the syntax tree on demand. */
#ifndef ES_FRONT_ARCHETYPES_CALLS_H
#define ES_FRONT_ARCHETYPES_CALLS_H

#include "front/source/tu.h"

typedef struct es_call_node {
    CXCursor function; /* its definition, if it has one */
    ES_ARRAY(struct es_call_node *) callees;
    bool is_read;
    bool is_broken; /* instantiating it was an error */
    uint32_t stamp; /* for the caller's searches */
} es_call_node;

/* A zeroed graph with an arena is empty. */
typedef struct es_call_graph {
    es_arena *arena;
    es_map nodes;
} es_call_graph;

es_call_node *es_call_node_of(es_call_graph *graph, CXCursor function);

/* Fills in the node's callees, and returns it. */
es_call_node *es_call_node_read(es_call_graph *graph, es_call_node *node);

#endif
