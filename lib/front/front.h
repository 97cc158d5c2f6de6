/* The front end: parses one translation unit with libclang and lowers it to facts. Only workers parse. */
#ifndef ES_FRONT_FRONT_H
#define ES_FRONT_FRONT_H

#include "front/preamble/sharing.h"
#include "front/source/manifest.h"
#include "front/source/request.h"
#include "ir/ir.h"

/* Loads libclang, once. Call it before forking, so that workers share the work and a failure is reported once. */
bool es_front_load(es_error *err);

/* Loads libclang on first use. A unit with compiler errors is a success, with `errors` filled; false means that there
 * is no unit at all. The facts live in `arena`, and are the same on every run. */
bool es_front_lower(es_arena *arena, const es_front_request *request, es_unit *out, es_error *err);

/* Gives the facts that es_front_lower would for the file of the last turn; `request->file` is not used. False when
 * the facts might differ, or the unit has errors. Runs on the caller's stack, which must be large, and frees
 * nothing. */
bool es_front_lower_shared(es_arena *arena, const es_front_request *request, const es_front_sharing *sharing,
                           es_unit *out);

/* Gives the facts that es_front_lower would, over a precompiled preamble whose inputs are unchanged. False when the
 * facts might differ, or the unit has errors. Runs on the caller's stack, which must be large, and frees nothing if it
 * succeeds. */
bool es_front_lower_precompiled(es_arena *arena, const es_front_request *request, const es_manifest *manifest,
                                es_unit *out);

/* Precompiles the prefix of the manifest's text, completes the manifest in `arena`, and then does the same. */
bool es_front_precompile(es_arena *arena, const es_front_request *request, es_manifest *manifest, es_unit *out);

#endif
