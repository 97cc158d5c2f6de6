/* What libclang is given for a unit, besides its main file. */
#ifndef ES_FRONT_PARSE_INVOCATION_H
#define ES_FRONT_PARSE_INVOCATION_H

#include "front/source/tu.h"

typedef struct es_clang_arguments {
    es_strings arguments;
    ES_ARRAY(struct CXUnsavedFile) unsaved;
    unsigned options;
} es_clang_arguments;

/* Leaves out each tuning flag that this libclang refuses. With `may_impersonate`, adds the arguments of
 * impersonation.h. The result lives in the scratch arena. */
es_clang_arguments es_invocation_make(es_tu *tu, bool may_impersonate);

/* Whether libclang parses an empty file with these arguments, and has no error to tell. */
bool es_invocation_is_accepted(es_tu *tu, const es_clang_arguments *invocation);

bool es_invocation_has_errors(CXTranslationUnit unit);

#endif
