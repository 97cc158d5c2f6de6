/* Has libclang parse one unit by itself. */
#ifndef ES_FRONT_PARSE_PARSE_H
#define ES_FRONT_PARSE_PARSE_H

#include "front/source/tu.h"

/* Sets `clang_index` and `predates_cxx17`. Precedes any parse, and needs libclang loaded. */
void es_parse_start(es_tu *tu);

/* Replaces `clang_index`. On disk, a preamble that libclang makes for itself would outlive the process. */
void es_parse_keep_preambles_in_memory(es_tu *tu);

/* Sets `unit` and `file`. Compiler errors are no failure: false means that there is no unit at all. */
bool es_parse_unit(es_tu *tu, es_error *err);

/* Adds a hint to the first of the unit's errors, when the command's target or compiler is the likely cause. */
void es_parse_explain_errors(const es_tu *tu, es_unit *unit);

#endif
