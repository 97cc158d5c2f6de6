/* The pipeline that every command runs: configuration, compile commands, facts, levels. */
#ifndef ES_CMD_AUDIT_H
#define ES_CMD_AUDIT_H

#include "analysis/analysis.h"
#include "deadline.h"
#include "extract/extract.h"
#include "git/git.h"
#include "options.h"
#include "project/selection.h"
#include "output/text/printer.h"
#include "results/query.h"

typedef struct es_audit {
    es_arena *arena;
    const es_options *options;
    es_printer out; /* results */
    es_printer log; /* progress and errors */

    es_strings operands; /* the paths on the command line, as typed */
    es_query *query;     /* a function that is listed wherever it lies; may be NULL */

    es_map reviews; /* those that callers are judged by, under es_audit_review_key */

    es_deadline *deadline;   /* es_audit_run fails when it ends after this; may be NULL */
    es_map known_uncompiled; /* its keys are the files that the baseline lists as such, if `scan` has found one */

    /* Set by es_audit_open. */
    es_project project;
    es_rules rules;
    bool has_rules;
    const es_tree *tree; /* the index with --staged, else NULL: the disk */
    es_git git;          /* only with --staged */

    /* Set by es_audit_run. */
    es_commands commands;
    es_strings paths; /* those that narrow the output, spelled like es_location.file */
    es_selection *selection;
    es_extraction extraction;
    es_map units; /* its keys are their files */
    es_uncompiled_list uncompiled;
    es_map edits;                 /* see edits.c */
    struct es_coverage *coverage; /* see coverage.c */
    es_arena derived;             /* holds the analysis, and the functions and findings of the results */
    es_names reviews_used;        /* the keys of the reviews that the analysis met */
    es_cache_backend *backend;    /* both NULL without a cache */
    unsigned summary_mib;
    es_summary_cache *kept;
    es_analysis *analysis;
    es_results results;
} es_audit;

/* Finds the project and loads its configuration. Call es_audit_close afterwards, whatever the outcome. */
bool es_audit_open(es_audit *audit, es_error *err);
void es_audit_close(es_audit *audit);

/* Replaces the rules with those of the file `config` in `tree`. Call it before es_audit_run. */
bool es_audit_load_rules(es_audit *audit, const es_tree *tree, const char *config, es_error *err);

/* The scope that `rules` and the command line give. */
es_scope_globs es_audit_globs(const es_audit *audit, const es_rules *rules);

/* The first step of es_audit_run, which does not repeat it once it has succeeded. */
bool es_audit_find_commands(es_audit *audit, es_error *err);

/* Appends the facts of the options' shard to `file`. The compiler's errors are printed. */
bool es_audit_extract_shard(es_audit *audit, es_buffer *file, es_error *err);

/* Derives the results. The compiler's errors are printed, and kept among the results' problems. */
bool es_audit_run(es_audit *audit, es_error *err);

/* Derives the results again, after a change of `reviews`. Pointers to the earlier ones become invalid. */
void es_audit_analyse(es_audit *audit);

es_name es_audit_review_key(es_name file, es_name id, uint64_t hash);

/* Runs the audit of a command whose first operand is `NAME|FILE:LINE`, and picks what that names. */
bool es_audit_run_query(es_audit *audit, es_results *out, es_error *err);

/* Whether a file is a unit, or one includes it, as in a unity build. */
bool es_audit_compiles(const es_audit *audit, es_name file);

/* Fails when a path names neither a file of the audit nor one of `known` (may be NULL): a misspelt path must not make
 * a check pass. Warns when nothing at all is listed. */
bool es_audit_verify_paths(es_audit *audit, const es_strings *known, es_error *err);

void es_audit_warn(es_audit *audit, const char *message);

#endif
