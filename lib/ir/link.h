/* Joins stored units into a program. */
#ifndef ES_IR_LINK_H
#define ES_IR_LINK_H

#include "ir/program.h"
#include "ir/stored.h"

/* Set `arena` and zero the rest. The program lives in `arena`, and needs neither the linker nor the stored units. */
typedef struct es_linker {
    es_arena *arena;
    es_program program;
    es_arena *scratch;
    es_map known_by_digest;
    bool is_hypothetical; /* set it once all real units are in: the rest only add what the program lacks */
} es_linker;

/* Adds a unit, decoding only the entries that no earlier one had. After a failure the program holds a part of it. */
bool es_link(es_linker *linker, es_stored *unit, es_error *err);

/* No more units follow: sorts the program, and frees what only linking needs. */
void es_link_finish(es_linker *linker);

#endif
