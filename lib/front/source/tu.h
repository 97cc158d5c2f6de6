/* One translation unit as libclang has parsed it, with the indexes that this folder builds over it. */
#ifndef ES_FRONT_SOURCE_TU_H
#define ES_FRONT_SOURCE_TU_H

#include "base/map.h"
#include "front/clang/cursors.h"
#include "front/source/request.h"
#include "ir/ir.h"

typedef struct es_tu {
    es_arena *arena;   /* holds the facts */
    es_arena *scratch; /* freed when the unit is done */
    const es_front_request *request;
    const char *resources; /* the folder of clang's own headers, for -resource-dir; NULL when they were not found */
    CXIndex clang_index;
    CXTranslationUnit unit;
    es_name file;
    bool predates_cxx17;
    bool needs_its_compiler;       /* it has errors only in the code that it selects for the compiler of its command */
    struct es_hidden *precompiled; /* NULL unless its preamble is */

    /* Each of these belongs to the file that is named beside it, and is built on first use. */
    es_map sources;                                /* source.c */
    ES_ARRAY(struct CXUnsavedFile) exempt_headers; /* parse/impersonation.c */
    es_map macros;                                 /* macros.c */
    ES_ARRAY(CXSourceLocation) error_locations;    /* diagnostics.c */
    struct es_declarations *declarations;          /* declarations.c */
    struct es_expressions *expressions;            /* expressions.c */
    struct es_references *references;              /* references.c */
} es_tu;

#endif
