/* A packed summary, or packed givens, in a program of one function whose essence is 1. */
#include "analysis/summary/packed.h"
#include "analysis/query/fingerprints.h"
#include "harness.h"

void fuzz(es_arena *arena, const char *text, size_t size)
{
    static es_site sites[4];
    static const es_function function = {.essence = 1, .sites = {sites, ES_COUNT(sites), 0}};
    static const es_program program;
    es_analysis analysis = {
        .arena = arena, .program = &program, .summaries = arena, .roster = es_roster_of(arena, &program)};
    es_summary summary = {.packed = {.bytes = (const void *)text, .size = size}};
    es_givens givens = {0};

    es_roster_add_function(analysis.roster, &function);
    es_givens_unpack(&analysis, arena, es_wire_over(text, size), &givens);
    es_summary_unpack(&analysis, &summary);
}
