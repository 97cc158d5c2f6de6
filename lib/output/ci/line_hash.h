/* SARIF's `primaryLocationLineHash`, by which GitHub follows an alert when its line moves. */
#ifndef ES_OUTPUT_CI_LINE_HASH_H
#define ES_OUTPUT_CI_LINE_HASH_H

#include "output/ci/places.h"

/* NULL when the file or the line is not there. `files` keeps the hashes of the files read so far. */
const char *es_line_hash(const es_places *places, es_map *files, es_location at);

#endif
