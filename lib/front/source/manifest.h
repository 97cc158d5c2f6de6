/* A precompiled preamble, and the notes on what libclang shows of its content only while it is being made. */
#ifndef ES_FRONT_SOURCE_MANIFEST_H
#define ES_FRONT_SOURCE_MANIFEST_H

#include "base/name.h"

/* Added to the name of a source, for the file that holds its prefix while that is precompiled. */
#define ES_PREFIX_SUFFIX ".esaudit-prefix"
/* The function that ends a preamble. */
#define ES_PREAMBLE_MARKER "esaudit_end_of_preamble"
/* Holds what preamble/probes.h appends to a source. */
#define ES_PROBES_NAMESPACE "esaudit_probes"

typedef enum es_note_kind {
    ES_NOTE_INSTANTIATION,   /* key: its place; value: its fingerprint. They are in the order of a plain parse. */
    ES_NOTE_CONVERSION,      /* key: the place where the call starts; value: the callee's fingerprint */
    ES_NOTE_CALLEE,          /* key: that fingerprint; value: the callee's place */
    ES_NOTE_LAMBDA_TEMPLATE, /* key: the place of a variable template that holds a lambda */
    ES_NOTE_MACRO,           /* key: the digest of its name; value: its form, as in macros.h */
    ES_NOTE_TIME,            /* key: the digest of an input's name; value: the time that clang saw on it */
} es_note_kind;

typedef struct es_note {
    uint64_t kind, key, value;
} es_note;

typedef ES_ARRAY(es_note) es_notes;

typedef struct es_manifest {
    const char *path;   /* of the precompiled header */
    const char *text;   /* of the whole source, as it is now */
    size_t size;        /* of `text` */
    size_t prefix_size; /* how much of it the preamble stands for */
    es_names inputs;    /* the files that the prefix reads, and the source, spelled like es_location.file */
    es_notes notes;
    const char *probes; /* to append to the source; may be NULL */
} es_manifest;

#endif
