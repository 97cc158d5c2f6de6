/* Finds in a file's tokens what the compiler does not keep: the arguments of annotation macros, which expand to
 * nothing, and the order of a checklist's steps. */
#ifndef ES_DECLARED_SCAN_H
#define ES_DECLARED_SCAN_H

#include "base/tree.h"
#include "rules/rules.h"

typedef struct es_annotation {
    es_location at;
    es_name member; /* qualified, except by namespaces that macros open */
    bool is_method;
    es_name value; /* without quotes; empty when the key stands alone */
} es_annotation;

typedef struct es_scanned {
    ES_ARRAY(es_annotation) annotations;
    es_step_lists step_lists;
    es_strings includes; /* the names in `#include "..."` */
} es_scanned;

es_scanned es_scan_declarations(es_arena *arena, const es_rules *rules, es_name file, const es_blob *source);

#endif
