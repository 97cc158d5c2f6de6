/* The checks, which report findings from what the analysis has derived. The table also lists the findings of the
 * gate, since `checks:` configures those in the same way. */
#ifndef ES_CHECKS_CHECKS_H
#define ES_CHECKS_CHECKS_H

#include "analysis/analysis.h"

struct es_checking;

typedef struct es_check {
    const char *name;
    es_severity severity; /* the default */
    const char *description;
    void (*run)(struct es_checking *checking); /* on each row; NULL for the gate's */
} es_check;

extern const es_check es_checks[];
extern const size_t es_check_count;

es_strings es_check_names(es_arena *arena);

/* What `checks:` says of a check; NULL when it says nothing. */
const es_check_setting *es_check_setting_of(const es_rules *rules, const char *name);
es_severity es_check_severity(const es_rules *rules, const es_check *check);

/* The same by the name, which must be a check's. */
es_severity es_check_severity_named(const es_rules *rules, const char *name);

/* Where checks read the project's files. A NULL `tree` is the disk. */
typedef struct es_sources {
    const es_tree *tree;
    const char *root;
} es_sources;

/* Appends, unsorted, the findings of the checks that are not off. They live in the analysis's arena. Like
 * es_analyse, it needs a large stack. */
void es_checks_run(es_analysis *analysis, es_sources sources, es_results *results);

#endif
