/* What the front end knows about one unit. Each group of members belongs to the file named above it. */
#ifndef ES_FRONT_CONTEXT_H
#define ES_FRONT_CONTEXT_H

#include "base/map.h"
#include "front/clang/cursors.h"
#include "front/front.h"

struct es_entities {
    es_arena *arena;   /* the facts */
    es_arena *scratch; /* freed when the unit is done */
    const es_front_request *request;
    CXIndex clang_index;
    CXTranslationUnit unit;
    es_name file;
    bool predates_cxx17;

    /* source.c */
    es_map sources;

    /* diagnostics.c */
    ES_ARRAY(CXSourceLocation) error_locations;

    /* declarations.c, expressions.c, references.c: each is built on first use */
    struct es_declarations *declarations;
    struct es_expressions *expressions;
    struct es_references *references;

    /* names.c */
    es_map names;

    /* keys.c */
    es_map declaration_keys;
    es_map type_keys;
    es_map taken_keys;

    /* classes.c */
    es_map classes;

    /* types.c */
    es_map types_by_key;
    ES_ARRAY(es_type *) types;

    /* globals.c */
    es_map globals_by_key;
    ES_ARRAY(es_global) globals;

    /* functions.c */
    es_map functions_by_key;
    es_map functions_by_cursor;
    ES_ARRAY(struct es_function_entry *) functions;

    /* definitions.c */
    es_map definitions;
    es_map taken_ids;

    /* constants.c */
    es_map immediates;
    es_map context_free;

    /* callbacks.c */
    es_map library_nodes;
    uint32_t callback_searches;
};

#endif
