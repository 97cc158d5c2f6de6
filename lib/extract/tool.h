/* What facts depend on besides the unit: this program, libclang, the system's compilers and the built-in model. */
#ifndef ES_EXTRACT_TOOL_H
#define ES_EXTRACT_TOOL_H

#include "rules/rules.h"

/* Does not load libclang. A project's own rules play no part. */
uint64_t es_tool_digest(const es_rules *rules);

/* Of the sources that make and store facts. digest_sources.py writes it at build time. */
extern const char es_tool_source_digest[];

#endif
