/* A parse that several units share: it pauses after some headers, and goes on differently in each forked process. */
#ifndef ES_FRONT_PREAMBLE_SHARED_PARSE_H
#define ES_FRONT_PREAMBLE_SHARED_PARSE_H

#include "front/parse/invocation.h"

/* Sets `e->unit` and `e->file`. False unless the result is that of a plain parse, and has no errors. */
bool es_shared_parse(es_entities *e, const es_clang_arguments *invocation, const es_front_sharing *sharing);

/* Whether `file` is one of those that only steer a shared parse. */
bool es_shared_is_script(CXFile file);

#endif
