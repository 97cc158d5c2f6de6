/* How a file differs from the version that a unit's facts were made from, when only its layout and the insides of some
 * function bodies differ. Layout is white space and comments. */
#ifndef ES_PATCH_EDIT_H
#define ES_PATCH_EDIT_H

#include "base/lexer.h"
#include "base/tree.h"
#include "ir/ir.h"

typedef struct es_source_version {
    const char *text;
    es_tokens tokens;
    es_numbers line_starts;
} es_source_version;

/* The indexes of a body's braces. */
typedef struct es_token_range {
    uint32_t open, close;
} es_token_range;

typedef struct es_edited_body {
    es_token_range before, after;
} es_edited_body;

typedef struct es_edit {
    es_name file;
    es_source_version before, after;
    ES_ARRAY(es_edited_body) bodies; /* in order */
    es_numbers respaced;             /* the tokens of `before` that have gained or lost a space before them, in order */
    uint32_t first_moved;            /* the first token of `before` that is on another line now, or ES_NO_TOKEN */
} es_edit;

/* The version lives in `arena`, and does not need `text`. */
es_source_version es_source_version_read(es_arena *arena, es_blob text);

/* Fills in the rest of an edit that has its file and versions. False when more has changed than layout and the insides
 * of `closed_bodies`, or a comment that may promise a level has. */
bool es_edit_compare(es_arena *arena, es_edit *edit, const es_locations *closed_bodies);

/* Whether each edited body is among these. */
bool es_edit_is_within(const es_edit *edit, const es_locations *closed_bodies);

/* Whether a location of that version lies in an edited body, braces included. */
bool es_edit_touches(const es_edit *edit, const es_source_version *version, es_location at);

/* Moves a location of the old version to the new. False when it is in no token, or inside an edited body. */
bool es_edit_move(const es_edit *edit, uint32_t *line, uint32_t *column);

/* The text that a site at `at` of the old version has now. NULL when that cannot be told. */
es_name es_edit_respace(const es_edit *edit, es_location at, es_name text);

#endif
