/* A packed summary, or packed calling context, in a program of one function whose fingerprint is 1. */
#include "analysis/query/fingerprints.h"
#include "analysis/summary/packed.h"
#include "harness.h"

void fuzz(es_arena *arena, const char *text, size_t size)
{
    static es_site sites[4];
    static const es_function function = {.fingerprint = 1, .sites = {sites, ES_COUNT(sites), 0}};
    static const es_program program;
    es_analysis analysis = {
        .arena = arena, .program = &program, .summaries = arena, .fingerprints = es_fingerprints_of(arena, &program)};
    es_summary summary = {.packed = {.bytes = (const void *)text, .size = size}};
    es_calling_context calling_context = {0};

    es_fingerprints_add_function(analysis.fingerprints, &function);
    es_context_unpack(&analysis, arena, es_wire_over(text, size), &calling_context);
    es_summary_unpack(&analysis, &summary);
}
