/* Which templates are instantiated with archetypes, and in which units. */
#ifndef ES_EXTRACT_TEMPLATES_H
#define ES_EXTRACT_TEMPLATES_H

#include "extract/extract.h"

/* Copies of some of `commands`, with `templates` set. `input_counts` has the number of files that each unit without
 * errors has read, by its name. The result lives in `arena`. */
es_commands es_template_commands(es_arena *arena, const es_program *program, const es_commands *commands,
                                 const es_map *input_counts, const es_template_scope *scope);

/* The project's overlay, with each of those units cut down to its leading directives where the templates lie in what
 * these include. An edit to the rest of a source then leaves its instantiations in the cache. */
const es_overlay *es_template_overlay(es_arena *arena, const es_overlay *overlay, const es_commands *commands);

#endif
