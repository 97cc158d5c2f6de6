/* Derives a summary for every function that matters, and reads the levels off the summaries. */
#ifndef ES_ANALYSIS_ANALYSIS_H
#define ES_ANALYSIS_ANALYSIS_H

#include "analysis/summary_cache.h"
#include "base/buffer.h"
#include "ir/program.h"
#include "results/results.h"
#include "rules/rules.h"

/* Increase this when a change to the analysis can change a result. */
enum { ES_ANALYSIS_REVISION = 3 };

typedef struct es_analysis es_analysis;

typedef struct es_scope {
    /* Whether a definition gets a row, that is, an entry in the results. */
    bool (*is_listed)(void *context, const es_definition *definition);
    /* Whether `exclude` names the file: it then supplies no overriders and no instantiations. */
    bool (*is_excluded)(void *context, es_name file);
    /* The review that holds for a definition, else NULL; it must outlive the analysis. The callback may be NULL. A
     * review affects callers only: the function's own row shows the level derived from its body. */
    const es_review *(*review_of)(void *context, const es_definition *definition);
    void *context;
    size_t summary_bytes; /* past this, summaries are packed, to be unpacked when they are next needed */
    unsigned jobs;        /* how many processes may derive summaries at once */
} es_scope;

/* Fills `out->functions`. The results and the analysis live in `arena`, and point into `program`, `rules` and `cache`.
 * `cache` may be NULL. It recurses as deep as calls go, so run it on a large stack. */
es_analysis *es_analyse(es_arena *arena, const es_program *program, const es_rules *rules, const es_scope *scope,
                        es_summary_cache *cache, es_results *out);

/* What other processes have contributed to an analysis. */
typedef struct es_help {
    uint32_t processes, summaries;
} es_help;

es_help es_analysis_help(const es_analysis *analysis);

/* How a row can fail: each class that it can throw, each place that it may have changed by then, and the number of
 * its throw points. */
es_tallies es_analysis_failures(es_analysis *analysis, es_arena *arena, const es_result *row);

/* Something that the program's own code shows, and that the analysis holds it to without a rule. */
typedef struct es_inference {
    const char *kind; /* "pair", "relation" or "targets" */
    const char *text;
    es_name name;           /* to give under `not_inferred` */
    es_evidence_list shown; /* folded */
} es_inference;

typedef ES_ARRAY(es_inference) es_inferences;

es_inferences es_analysis_inferences(es_analysis *analysis);

/* Appends the summary of one of a row's bodies, as text. */
void es_analysis_dump(es_analysis *analysis, const es_function *body, es_buffer *out);

#endif
