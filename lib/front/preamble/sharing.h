/* How the caller steers a parse that several units share. */
#ifndef ES_FRONT_PREAMBLE_SHARING_H
#define ES_FRONT_PREAMBLE_SHARING_H

#include "front/preamble/preamble.h"

/* What a shared parse does after a pause: parse more headers and pause again, or finish with a unit. */
typedef struct es_front_turn {
    es_names headers;            /* the next headers of the preamble */
    const char *file;            /* absolute; NULL for a pause */
    const es_preamble *preamble; /* of `file` */
} es_front_turn;

typedef struct es_front_sharing {
    es_names headers; /* up to the first pause */
    /* May fork, and returns in each process that is to go on. */
    es_front_turn (*pause)(void *context);
    void *context;
} es_front_sharing;

#endif
