/* Summaries as bytes. They hold no line and no address, so equal summaries give equal bytes in every run. */
#ifndef ES_ANALYSIS_SUMMARY_PACKED_H
#define ES_ANALYSIS_SUMMARY_PACKED_H

#include "analysis/query/lookup.h"
#include "analysis/summary/summary.h"
#include "base/wire.h"

/* Appends the summary, and returns a digest, never 0, of all that its callers can see of it. */
uint64_t es_summary_pack(const es_summary *summary, es_buffer *out);
void es_context_pack(const es_calling_context *calling_context, es_buffer *out);

/* False when the bytes are malformed, or name something that the analysis's fingerprint index lacks. A summary
 * is filled in from its `packed`, as far as its `missing` says, and lives in the analysis's `summaries`. */
bool es_summary_unpack(es_analysis *analysis, es_summary *summary);
bool es_context_unpack(es_analysis *analysis, es_arena *arena, es_wire bytes, es_calling_context *out);

#endif
