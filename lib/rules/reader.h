/* Reads a YAML tree into C structs, as tables of keys direct. rules/schema.c has the tables. */
#ifndef ES_RULES_READER_H
#define ES_RULES_READER_H

#include "rules/document.h"
#include "rules/rules.h"

/* The reading of one file. */
typedef struct es_reader {
    es_arena *arena; /* the rules' */
    es_rules *rules;
    const es_strings *check_names; /* NULL: any name will do */
    const char *path;              /* as errors name the file */
    es_name file;                  /* as origins name it */
    bool is_built_in;
    bool is_standard;
    /* Loads the pack that `name` names. */
    bool (*load_pack)(struct es_reader *reader, const es_yaml *name);
    es_error *err;
} es_reader;

typedef struct es_key es_key;

/* Reads `value` into `field`, or fails with the file and line. */
typedef bool es_value_reader(es_reader *reader, const es_key *key, const es_yaml *value, void *field);

/* A list of these ends with a NULL word. */
typedef struct es_choice {
    const char *word;
    int value;
} es_choice;

/* A mapping and the struct that it fills. */
typedef struct es_schema {
    const char *noun;   /* "a function rule" */
    const es_key *keys; /* read in this order, whatever the file's; ends with a NULL name */
    size_t size;        /* of a rule's struct, which starts with an es_origin */
    bool may_be_bare;   /* a text alone stands for the first key's value */
    /* Checks what involves several keys. May be NULL. */
    bool (*check)(es_reader *reader, const es_yaml *mapping, const void *rule);
} es_schema;

struct es_key {
    const char *name;
    es_value_reader *read;
    size_t offset; /* of the field in the record's struct */
    size_t size;   /* of the field */
    bool is_required;
    bool is_built_in_only;
    const es_choice *choices; /* for es_read_choice */
    const es_schema *record;  /* for es_read_rules */
};

/* For a row of keys: the place of a field, and the key that is named like it. */
#define ES_FIELD(type, member) .offset = offsetof(type, member), .size = sizeof(__typeof__(((type *)0)->member))
#define ES_KEY(type, member, reader) .name = #member, .read = reader, ES_FIELD(type, member)

bool es_read_record(es_reader *reader, const es_schema *record, const es_yaml *mapping, void *out);

/* Readers for tables, with the type of their field. Lists are appended to. */
es_value_reader es_read_text;     /* const char *; not empty */
es_value_reader es_read_texts;    /* es_strings */
es_value_reader es_read_choice;   /* an enum or a bool */
es_value_reader es_read_flags;    /* an unsigned, with the value of each choice set */
es_value_reader es_read_pattern;  /* es_pattern * */
es_value_reader es_read_patterns; /* es_patterns */
es_value_reader es_read_rules;    /* an ES_ARRAY of the record's struct */

/* Calls `read` on each item of a list, or on a value that stands alone; an empty value has no items. */
bool es_read_each(es_reader *reader, const es_key *key, const es_yaml *value, void *field, es_value_reader *read);

/* An empty value passes for an empty mapping. */
bool es_reader_expect_mapping(es_reader *reader, const es_key *key, const es_yaml *value);

es_origin es_reader_origin(const es_reader *reader, const es_yaml *node);

/* These set the error, with the file and the line of `node`, and return false. */
bool es_reader_fail(es_reader *reader, const es_yaml *node, const char *format, ...) ES_PRINTF(3, 4);
bool es_reader_locate(es_reader *reader, const es_yaml *node); /* keeps the message that is there */
/* `unknown WHAT "text"`, `context`, and the nearest of `valid`, or else all of them. */
bool es_reader_fail_unknown(es_reader *reader, const es_yaml *node, const char *what, const char *context,
                            const es_strings *valid);

#endif
