/* Precompiled headers are another compiler's and may not be built yet, so each is replaced by the header that it is
 * made from. The database tells which that is, in the entry that makes it. */
#ifndef ES_PROJECT_PRECOMPILED_H
#define ES_PROJECT_PRECOMPILED_H

#include "base/map.h"
#include "project/commands.h"

/* A zeroed one knows of none. */
typedef struct es_precompiled {
    es_arena arena;
    es_map header_by_output;
    es_map output_by_unit;
} es_precompiled;

/* Each takes note of a command that runs in `directory`: whether it precompiles `file`, and whether the unit with this
 * index names a precompiled header. */
void es_precompiled_note_output(es_precompiled *known, const char *directory, const char *file,
                                const es_strings *words);
void es_precompiled_note_use(es_precompiled *known, uint32_t unit, const char *directory, const es_strings *words);

/* Makes the units that use a known precompiled header force in its source, and frees `known`. */
void es_precompiled_replace(es_arena *arena, es_precompiled *known, es_commands *commands);

#endif
