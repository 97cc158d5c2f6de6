/* This folder works out what libclang does not tell about a declaration: its name and key, a class's bases and special
 * members, a function's specifiers. Asking adds nothing to the unit's facts. */
#ifndef ES_FRONT_SEMANTICS_SEMANTICS_H
#define ES_FRONT_SEMANTICS_SEMANTICS_H

#include "front/source/tu.h"

typedef struct es_semantics {
    es_tu *tu;
    es_arena *scratch; /* that of `tu` */

    /* Remembered answers. Each belongs to the file that is named beside it. */
    es_map names;                                   /* names.c */
    es_map declaration_keys, type_keys, taken_keys; /* keys.c; entities/types.c adds the keys of fields */
    es_map classes;                                 /* classes.c */
    es_map immediates, context_free;                /* constants.c */
} es_semantics;

#endif
