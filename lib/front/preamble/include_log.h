/* The files and includes that a shared parse has read. The log is written during the parse, so that forked processes
 * inherit it. */
#ifndef ES_FRONT_PREAMBLE_INCLUDE_LOG_H
#define ES_FRONT_PREAMBLE_INCLUDE_LOG_H

#include "front/source/source.h"

/* An #include that the preprocessor carried out, even if a guard then skipped the file. */
typedef struct es_logged_include {
    uint32_t offset;
    CXFile target;
} es_logged_include;

typedef struct es_logged_file {
    const es_source *source;
    es_blob content;
    es_name step; /* the preamble header that first led to it; NULL outside the preamble */
    ES_ARRAY(es_logged_include) includes;
    bool is_system_includer;
} es_logged_file;

typedef struct es_logged_header {
    es_name header;
    CXFile target;
} es_logged_header;

typedef struct es_include_log {
    ES_ARRAY(es_logged_file *) files; /* in the order that they were first read */
    es_map file_by_source;
    ES_ARRAY(es_logged_header) steps;
    es_name step;         /* the preamble header being parsed */
    es_logged_file *main; /* the unit's file */
    bool is_unusable;     /* a file cannot be read, or could tell that the unit's file is not the main one */
} es_include_log;

/* Whether a text names `__BASE_FILE__` or `__INCLUDE_LEVEL__`, which differ in a shared parse. */
bool es_blob_uses_include_depth(es_blob content);

/* Logs an #include in the project's code or in a header. */
void es_include_log_add(es_tu *tu, es_include_log *log, CXSourceLocation at, CXFile target);

/* Logs an #include of our script: that of the preamble header `header` or, with NULL, of the unit's file. */
void es_include_log_add_scripted(es_tu *tu, es_include_log *log, es_name header, CXFile target);

/* NULL for a file that was not read. */
es_logged_file *es_include_log_find(es_tu *tu, const es_include_log *log, CXFile file);

#endif
