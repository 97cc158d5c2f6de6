/* The unit's files and their tokens, and the way from libclang's locations to both. */
#ifndef ES_FRONT_SOURCE_SOURCE_H
#define ES_FRONT_SOURCE_SOURCE_H

#include "base/lexer.h"
#include "front/source/tu.h"

typedef struct es_source {
    CXFile file;
    es_name path; /* spelled like es_location.file */
    bool is_under_root;
    const char *text; /* NULL until it is needed */
    size_t size;
    bool is_lexed;
    es_tokens tokens;
    es_numbers line_starts; /* empty until a line is asked for */
    uint64_t *paths;        /* by token; NULL until one is asked for */
} es_source;

/* Whether `word` occurs anywhere in the text, comments included. */
bool es_blob_mentions(es_blob content, const char *word);

/* NULL for a null file. */
es_source *es_source_of(es_tu *tu, CXFile file);

/* Of an absolute path, spelled like es_location.file. */
es_name es_source_name(es_tu *tu, const char *path);

/* Of the byte at `offset`. Asked by offset, libclang would first map all the file's macro arguments. */
es_location es_source_place(es_tu *tu, CXFile file, uint32_t offset);

/* In a macro, that of the outermost invocation. The file is NULL where there is no location. */
es_location es_source_location(es_tu *tu, CXSourceLocation location);

/* Outside system headers, or under the project's root. */
bool es_source_is_project(es_tu *tu, CXCursor cursor);

/* A token of a file. `source` is NULL when there is none, as for a pasted or predefined one. */
typedef struct es_position {
    const es_source *source;
    uint32_t index;
} es_position;

typedef enum es_view {
    ES_VIEW_EXPANSION, /* the name of the outermost macro */
    ES_VIEW_FILE,      /* in a macro's argument, where it was written; in its body, the macro's name */
    ES_VIEW_SPELLING,  /* where the characters are, which may be in a #define */
} es_view;

/* The token that begins at `location`. */
es_position es_position_at(es_tu *tu, CXSourceLocation location, es_view view);
/* The last token of what ends at `end`; when that lies in a macro's body, the last one of its invocation. */
es_position es_position_last(es_tu *tu, CXSourceLocation end);
/* The last token of the macro invocation whose name is at `name`. */
es_position es_position_invocation_end(es_tu *tu, es_position name);
/* The partner of the bracket at `open`; none when the file, or the directive that holds it, ends first. */
es_position es_position_closing(es_position open);
/* The next token, passing over directives; none at the end of the file, or of the directive that holds `place`. */
es_position es_position_next(es_position place);

/* First to last token of a cursor as it stands in a file, whole macro invocations included. */
typedef struct es_span {
    const es_source *source; /* NULL when the cursor has no extent */
    uint32_t first, last;
} es_span;
es_span es_span_of(es_tu *tu, CXSourceLocation start, CXSourceLocation end);

static inline const es_token *es_position_token(es_position place)
{
    return &place.source->tokens.items[place.index];
}

static inline bool es_position_is(es_position place, const char *text)
{
    return place.source && es_token_is(es_position_token(place), text);
}

static inline bool es_position_equals(es_position a, es_position b)
{
    return a.source == b.source && a.index == b.index;
}

/* Tells a token from the others in its file, whatever the layout, and whatever lies between braces that are not around
 * it. */
uint64_t es_position_path(es_tu *tu, es_position place);

/* The token's text; NULL when there is none. */
es_name es_position_text(es_position place);

#endif
