/* One function on record. docs/baseline.md describes the columns. */
#ifndef ES_BASELINE_ROW_H
#define ES_BASELINE_ROW_H

#include "results/results.h"

typedef enum es_column {
    ES_COLUMN_FILE,
    ES_COLUMN_FUNCTION,
    ES_COLUMN_LEVEL,
    ES_COLUMN_STATUS,
    ES_COLUMN_HASH,
    ES_COLUMN_DERIVED,
    ES_COLUMN_BASIS,
    ES_COLUMN_ACCEPTED,
    ES_COLUMN_VARIANT,
    ES_COLUMN_REASON,
    ES_COLUMN_REVIEWER,
    ES_COLUMN_BODY,
} es_column;

enum { ES_COLUMN_COUNT = ES_COLUMN_BODY + 1 };
extern const char *const es_column_names[ES_COLUMN_COUNT];

typedef enum es_row_status { ES_ROW_DERIVED, ES_ROW_NEEDS_REVIEW, ES_ROW_REVIEWED } es_row_status;

enum { ES_ROW_STATUS_COUNT = ES_ROW_REVIEWED + 1 };
extern const char *const es_row_status_names[ES_ROW_STATUS_COUNT];

/* The word in `basis` that keeps a row in the review queue after its review has lapsed. */
#define ES_LAPSED "lapsed"

/* Sorted, without repeats. */
typedef es_strings es_tags;

/* An empty cell is "", an empty set, or a hash of 0. */
typedef struct es_row {
    es_name file;
    es_name function;
    es_level level;
    const char *bad_level; /* the cell, when it holds no level; else NULL */
    es_row_status status;
    uint64_t hash;
    bool has_derived;
    es_level derived;
    bool is_noexcept;
    es_tags basis;
    es_tags accepted;
    const char *variant;
    const char *reason;
    const char *reviewer;
    uint64_t body_hash;
    uint32_t line; /* where it was read; 0 for a new row */
} es_row;

/* The row that records `function` and its `findings`, with no history and no basis. */
es_row es_row_derive(es_arena *arena, const es_result *function, const es_findings *findings);

/* The level that the function must not fall below: what was derived, or a better one that was typed in without a
 * review. False when the row holds no level at all. */
bool es_row_promise(const es_row *row, es_level *out);

/* Whether the row is a complete review: one that differs from the derived level needs a reason. */
bool es_row_is_review(const es_row *row);

static inline bool es_row_is_of(const es_row *row, const es_definition *definition)
{
    return row->file == definition->at.file && row->function == definition->id;
}

/* Whether its level is better than the derived one. */
static inline bool es_row_overrules(const es_row *row)
{
    return row->has_derived && row->level < row->derived;
}

/* Whether it has a review, or the words of one that has lapsed. */
bool es_row_was_reviewed(const es_row *row);

/* By file, function and variant; for qsort. */
int es_row_compare(const void *left, const void *right);

/* The text of a cell, before any escaping. */
const char *es_row_cell(es_arena *arena, const es_row *row, es_column column);

/* Whether all their cells are equal. */
bool es_row_equal(es_arena *arena, const es_row *a, const es_row *b);

/* `LABEL:DIGEST`. A spreadsheet would turn a bare digest such as `00123456` or `12e45678` into a number. */
const char *es_tag_make(es_arena *arena, const char *label, const char *text);
/* What stands for a finding in `accepted`, without its count. */
const char *es_tag_of_finding(es_arena *arena, const es_finding *finding);

/* A tag that counts for more than one ends in `*COUNT`. The count of one that is absent is 0. */
void es_tags_add_counted(es_arena *arena, es_tags *tags, const char *stem, uint32_t count);
uint32_t es_tags_count(const es_tags *tags, const char *stem);

void es_tags_add(es_arena *arena, es_tags *tags, const char *tag);
bool es_tags_have_all(const es_tags *tags, const es_tags *wanted);

#endif
