/* What the macros of a set of files could do to an edit. It is read from their text, inactive branches included. */
#ifndef ES_PATCH_MACROS_H
#define ES_PATCH_MACROS_H

#include "base/map.h"
#include "patch/edit.h"

typedef struct es_macros es_macros;

/* `files` have the paths of es_location.file, and must outlive the result, which keeps allocating in `arena`. */
es_macros *es_macros_new(es_arena *arena, const es_blobs *files);

/* Whether code outside the edited bodies may now expand otherwise: through `__LINE__` or `__COUNTER__`, or because a
 * macro spells its arguments. */
bool es_macros_feel(es_macros *macros, const es_edit *edit);

/* Adds to `files` each of the project's files that decides what a macro in the edited bodies means. */
void es_macros_find_deciders(es_macros *macros, const es_edit *edit, es_map *files);

#endif
