/* A unit as bytes: what a worker sends and the cache keeps. Equal facts give equal bytes, on any host. */
#ifndef ES_IR_STORED_H
#define ES_IR_STORED_H

#include "base/buffer.h"
#include "base/error.h"
#include "ir/ir.h"

/* Appends the stored form of `unit`. */
void es_ir_store(const es_unit *unit, es_buffer *out);

/* Whether the bytes are a whole stored unit of this version, by their checksum. */
bool es_ir_is_intact(const void *bytes, size_t size, es_error *err);

/* Decodes a whole unit into `arena`. Any bytes are safe to pass; those from outside also need es_ir_validate. */
bool es_ir_load(es_arena *arena, const void *bytes, size_t size, es_unit *out, es_error *err);

/* ---- One entry at a time, so that what is already known need not be decoded ---- */

typedef enum es_entry_kind { ES_ENTRY_TYPE, ES_ENTRY_GLOBAL, ES_ENTRY_FUNCTION } es_entry_kind;

typedef struct es_stored_entry {
    es_entry_kind kind;
    uint64_t digest; /* of the key and the content, so equal in every unit that has the same entry; never 0 */
    const unsigned char *bytes;
    size_t size;
} es_stored_entry;

typedef struct es_stored {
    es_unit head; /* without its types, globals and functions */
    ES_ARRAY(es_stored_entry) entries;
    ES_ARRAY(struct es_stored_string) strings;
} es_stored;

/* The result lives in `arena`, and points into `bytes`. */
bool es_stored_open(es_arena *arena, const void *bytes, size_t size, es_stored *out, es_error *err);

/* An es_type, es_global or es_function, by the entry's kind; NULL when it is damaged. It needs only `arena` afterwards.
 * Equal arrays inside functions, but for their sites, may be one array: do not change their items, or know an
 * instruction by its address. */
void *es_stored_decode(es_arena *arena, es_stored *stored, const es_stored_entry *entry, es_error *err);

es_name es_entry_key(es_entry_kind kind, const void *entry);

/* The digest that a decoded entry would be stored with. */
uint64_t es_entry_digest(es_entry_kind kind, void *entry);

/* One of a unit's own stored entries, or else a decoded one. */
typedef struct es_stored_part {
    const es_stored_entry *kept;
    es_entry_kind kind;
    void *entry;
} es_stored_part;

typedef ES_ARRAY(es_stored_part) es_stored_parts;

/* Appends a stored unit with the head of `unit`, and these entries. */
void es_stored_rewrite(const es_stored *unit, const es_stored_parts *parts, es_buffer *out);

#endif
