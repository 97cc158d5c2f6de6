/* What a unit has in its precompiled preamble, where libclang lists nothing. See preamble/kept.c for how the preamble
 * is laid out so that its declarations can be reached all the same. */
#ifndef ES_FRONT_SOURCE_HIDDEN_H
#define ES_FRONT_SOURCE_HIDDEN_H

#include "front/source/manifest.h"
#include "front/source/tu.h"

typedef struct es_hidden {
    const es_manifest *manifest;
    CXCursor block;    /* the `extern "C++"` around the preamble */
    unsigned origin;   /* the marker's location */
    es_map functions;  /* a place to the functions that libclang has listed there */
    es_map notes;      /* a kind and a key to es_notes */
    es_map wanted;     /* its keys are the fingerprints of the functions that were not found */
    bool has_declared; /* `functions` has those without a body too */
    bool is_in_doubt;  /* a question was asked whose answer may not be that of a plain parse */
} es_hidden;

/* Finds the marker among `cursors`, and sets `block` and `origin`. */
bool es_hidden_find_marker(es_tu *tu, const es_cursors *cursors);

/* A location as a number that is the same while the preamble is made and wherever it is loaded. Never 0. */
uint64_t es_hidden_place(const es_tu *tu, CXSourceLocation location);

/* Tells apart the functions at one place, alike in every parse. Never 0. */
uint64_t es_hidden_fingerprint(CXCursor function);

/* The top-level declarations that a plain parse would list, given those that libclang does. */
es_cursors es_hidden_top_level(es_tu *tu, const es_cursors *listed);

/* The manifest's notes of that kind and key. */
es_notes es_hidden_notes(es_tu *tu, es_note_kind kind, uint64_t key);

/* The function with that place and fingerprint; a null cursor, and doubt, unless exactly one is found. */
CXCursor es_hidden_function(es_tu *tu, uint64_t place, uint64_t fingerprint);

/* Whether the cursor is the unit, or the block that stands for it in a preamble. */
bool es_hidden_is_outermost(const es_tu *tu, CXCursor scope);

#endif
