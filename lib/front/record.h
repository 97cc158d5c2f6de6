/* What a shared parse has read. It is kept up as the parse goes, so that forked processes share this work too. */
#ifndef ES_FRONT_RECORD_H
#define ES_FRONT_RECORD_H

#include "front/source.h"

/* A directive that the preprocessor carried out, whether or not a guard then kept it out of the file. */
typedef struct es_recorded_include {
    uint32_t offset;
    CXFile target;
} es_recorded_include;

typedef struct es_recorded_file {
    const es_source *source;
    es_blob content;
    es_name step; /* the one that first led to it; NULL before and after the steps */
    ES_ARRAY(es_recorded_include) includes;
    bool is_system_includer;
} es_recorded_file;

typedef struct es_recorded_step {
    es_name header;
    CXFile target;
} es_recorded_step;

typedef struct es_parse_record {
    ES_ARRAY(es_recorded_file *) files; /* in the order that they were first read */
    es_map file_by_source;
    ES_ARRAY(es_recorded_step) steps;
    es_name step;           /* the one being parsed */
    es_recorded_file *main; /* the unit's file */
    bool is_spoilt;         /* a file cannot be read, or could tell that the unit's file is not the main one */
} es_parse_record;

/* Whether a text names `__BASE_FILE__` or `__INCLUDE_LEVEL__`, which differ in a shared parse. */
bool es_record_minds_depth(es_blob content);
bool es_record_mentions(es_blob content, const char *word);

/* For a directive in the project's code or in a header. */
void es_record_include(es_entities *e, es_parse_record *record, CXSourceLocation at, CXFile target);

/* For a directive of ours, which parses `header` ahead; or, with NULL, the unit's file. */
void es_record_step(es_entities *e, es_parse_record *record, es_name header, CXFile target);

/* NULL for a file that was not read. */
es_recorded_file *es_record_file(es_entities *e, const es_parse_record *record, CXFile file);

#endif
