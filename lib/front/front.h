/* The front end: parses one translation unit with libclang and lowers it to facts. Only workers parse. */
#ifndef ES_FRONT_FRONT_H
#define ES_FRONT_FRONT_H

#include "base/overlay.h"
#include "front/preamble/preamble.h"
#include "ir/ir.h"

typedef struct es_front_request {
    const char *root;      /* the project's root: absolute, with symbolic links resolved */
    const char *directory; /* what relative paths among the flags start from */
    const char *file;      /* absolute */
    es_strings flags;      /* cleaned: no compiler name, input or output */
    /* Whether the built-in model covers a function, given its name and shape. */
    bool (*is_modelled)(void *context, es_name name, es_name shape);
    void *context;
    const es_overlay *overlay; /* read in place of the disk; may be NULL, and all its files have a text */
    bool ends_process;         /* the process ends soon after, so libclang's memory need not be freed */
} es_front_request;

/* Loads libclang ahead of need, so that processes forked later share the work, and a failure is told once. */
bool es_front_load(es_error *err);

/* Loads libclang on first use. A unit with compiler errors is a success, with `errors` filled; false means that there
 * is no unit at all. The facts live in `arena`, and are the same on every run. */
bool es_front_lower(es_arena *arena, const es_front_request *request, es_unit *out, es_error *err);

/* How a shared parse goes on: with more headers and another pause, or with a unit. */
typedef struct es_front_turn {
    es_names headers;            /* the next steps of the preambles */
    const char *file;            /* absolute; NULL for a pause */
    const es_preamble *preamble; /* of `file` */
} es_front_turn;

typedef struct es_front_sharing {
    es_names headers; /* up to the first pause */
    /* May fork, and returns in each process that is to go on. */
    es_front_turn (*pause)(void *context);
    void *context;
} es_front_sharing;

/* Gives the facts that es_front_lower would for the file of the last turn; `request->file` is not used. False when
 * that is in doubt, or the unit has errors. Runs on the caller's stack, which must be large, and frees nothing. */
bool es_front_lower_shared(es_arena *arena, const es_front_request *request, const es_front_sharing *sharing,
                           es_unit *out);

#endif
