/* Rows of the store that are known by a tag within their slot. A slot keeps only its newest few. */
#ifndef ES_CACHE_NOTES_H
#define ES_CACHE_NOTES_H

#include "base/tree.h"
#include "cache/store.h"

typedef struct es_note {
    uint64_t slot, tool, tag;
} es_note;

/* An empty blob is not kept. */
void es_note_put(es_store *store, es_note note, es_blob bytes);

/* It has no text when the note is missing or damaged. */
es_blob es_note_find(es_store *store, es_arena *arena, es_note note);

#endif
