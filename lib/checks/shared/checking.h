/* What a check is given, and how it reports. */
#ifndef ES_CHECKS_SHARED_CHECKING_H
#define ES_CHECKS_SHARED_CHECKING_H

#include "checks/shared/list.h"
#include "checks/shared/parts.h"

/* Where the project's files are, and the one that was read last. */
typedef struct es_source_reader {
    const es_tree *tree;
    const char *root;
    es_arena arena;
    es_name file;
    struct es_lexed_file *lexed;
} es_source_reader;

/* One check on one row. */
typedef struct es_checking {
    es_arena *arena;   /* the analysis's; findings go here */
    es_arena *scratch; /* freed after each row */
    es_analysis *analysis;
    const es_rules *rules;
    es_source_reader *sources;
    es_map *shared;  /* what a check works out once for all rows, under a key of its own; lives in `arena` */
    es_map *matches; /* for es_checking_matches; likewise */
    const es_result *row;
    es_parts parts;

    /* For es_checking_report. */
    const char *check_name;
    es_severity severity;
    es_findings findings;
    es_map repeated; /* by key and place, the findings that were counted as repeats of another */
} es_checking;

/* As es_patterns_match, for names that come up again and again, such as those of callees. */
bool es_checking_matches(const es_checking *checking, const es_patterns *patterns, es_name name);

/* The caller sets `at`, `message`, `fix`, `key` and `evidence`. A later finding with the same key counts as a repeat of
 * the first. The function's own name is removed from the key, so that a baseline still matches after a rename. */
void es_checking_report(es_checking *checking, es_finding finding);

#define ES_DECLARE_CHECK(function, ...) void es_check_##function(es_checking *checking);
ES_EACH_CHECK(ES_DECLARE_CHECK)

#endif
