/* The state of one audit: its project, rules, facts and results. pipeline.h fills it in. */
#ifndef ES_AUDIT_AUDIT_H
#define ES_AUDIT_AUDIT_H

#include "analysis/analysis.h"
#include "audit/request.h"
#include "baseline/baseline.h"
#include "extract/extract.h"
#include "git/git.h"
#include "project/selection.h"
#include "results/query.h"

typedef struct es_audit {
    /* Set by the caller, who zeroes the rest. */
    es_arena *arena;
    es_request request;
    es_observer observer;

    es_query *query;         /* a function that is listed even when it lies outside the scope; may be NULL */
    es_map reviews;          /* the es_review that callers assume of a function, by es_audit_review_key */
    es_baseline recorded;    /* as it was before the run; empty when none was read */
    es_map known_uncompiled; /* the set of files that the baseline lists as uncompiled; see scan.c */

    /* Set by es_audit_open. */
    es_project project;
    es_rules rules;
    bool has_rules;
    unsigned summary_mib;
    const es_tree *tree; /* the index with --staged, else NULL: the disk */
    es_git git;          /* only with --staged */

    /* Set by es_audit_run. */
    es_commands commands;
    es_strings paths; /* the operands that narrow the results, spelled like es_location.file */
    es_selection *selection;
    es_extraction extraction;
    es_map units; /* by file */
    es_uncompiled_list uncompiled;
    es_findings idle_requirements; /* see requirements.h */
    es_map edits;                  /* see edits.c */
    struct es_coverage *coverage;  /* see coverage.c */
    es_arena derived;              /* holds the analysis, and the functions and findings of the results */
    es_names reviews_used;         /* the keys of the reviews that the analysis looked up */
    es_cache_backend *backend;     /* NULL without a cache */
    es_summary_cache *summaries;   /* likewise */
    es_analysis *analysis;
    es_results results;
} es_audit;

/* Finds the project and loads its configuration. Call es_audit_close afterwards, whatever the outcome. */
bool es_audit_open(es_audit *audit, es_error *err);
void es_audit_close(es_audit *audit);

/* Replaces the rules with those of the file `config` in `tree`. Call it before es_audit_run. */
bool es_audit_load_rules(es_audit *audit, const es_tree *tree, const char *config, es_error *err);

/* The scope that `rules` and the request give. */
es_scope_globs es_audit_globs(const es_audit *audit, const es_rules *rules);

/* Whether a file is a unit, or one includes it, as in a unity build. */
bool es_audit_compiles(const es_audit *audit, es_name file);

/* A file, spelled like es_location.file, as a path from the working directory. */
const char *es_audit_shown_path(const es_audit *audit, const char *file);

void es_audit_warn(es_audit *audit, const char *format, ...) ES_PRINTF(2, 3);

#endif
