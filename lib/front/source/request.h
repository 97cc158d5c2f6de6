/* What the front end is asked to parse. */
#ifndef ES_FRONT_SOURCE_REQUEST_H
#define ES_FRONT_SOURCE_REQUEST_H

#include "base/array.h"
#include "base/name.h"
#include "base/overlay.h"
#include "ir/ir.h"

typedef struct es_front_request {
    const char *root;      /* the project's root: absolute, with symbolic links resolved */
    const char *directory; /* what relative paths among the flags start from */
    const char *file;      /* absolute */
    es_strings flags;      /* cleaned: no compiler name, input or output */
    /* Whether the built-in model covers a function, given its name and shape. */
    bool (*is_modelled)(void *context, es_name name, es_name shape);
    void *context;
    /* The definitions of templates to instantiate with archetypes. With any, the facts are only those of what that
     * instantiates. */
    es_locations templates;
    const es_overlay *overlay; /* read in place of the disk; may be NULL, and all its files have a text */
    bool wants_initialisers;   /* each variable outside a function that needs code to initialise it gets a function */
    bool ends_process;         /* the process ends soon after, so libclang's memory need not be freed */
} es_front_request;

#endif
