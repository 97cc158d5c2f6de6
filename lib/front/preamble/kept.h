/* A preamble that is kept between runs: the making of one, and a parse over it. */
#ifndef ES_FRONT_PREAMBLE_KEPT_H
#define ES_FRONT_PREAMBLE_KEPT_H

#include "front/source/manifest.h"
#include "front/source/tu.h"

/* Precompiles the prefix of the manifest's text into its path, and fills in its inputs and notes, in `tu->arena`.
 * False when the prefix has errors, or could mean something else once it is precompiled. */
bool es_kept_make(es_tu *tu, es_manifest *manifest);

/* Parses the rest of the text over the preamble, and sets `unit`, `file` and `precompiled`. False when that has errors,
 * or may differ from a plain parse. */
bool es_kept_parse(es_tu *tu, const es_manifest *manifest);

/* The files that such a parse has read, those of the preamble too, in `tu->arena`. */
es_names es_kept_inputs(es_tu *tu);

/* Gives the manifest probes for the functions that `over`, a parse over it, has missed. `maker` is the unit of
 * es_kept_make. False when there are none. */
bool es_kept_add_probes(es_tu *maker, const es_tu *over, es_manifest *manifest);

#endif
