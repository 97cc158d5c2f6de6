/* A parse that several units share: it pauses after some headers, and goes on differently in each forked process. */
#ifndef ES_FRONT_PREAMBLE_SHARED_PARSE_H
#define ES_FRONT_PREAMBLE_SHARED_PARSE_H

#include "front/preamble/sharing.h"
#include "front/source/tu.h"

/* Sets `tu->unit` and `tu->file`. False unless the result is that of a plain parse, and has no errors. */
bool es_shared_parse(es_tu *tu, const es_front_sharing *sharing);

/* Whether `file` is one of the generated scripts that steer a shared parse. */
bool es_shared_is_script(CXFile file);

#endif
