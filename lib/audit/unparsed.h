/* What can be told, from its tokens alone, of code that no unit has compiled. */
#ifndef ES_AUDIT_UNPARSED_H
#define ES_AUDIT_UNPARSED_H

#include "base/tree.h"
#include "ir/ir.h"

typedef struct es_unparsed es_unparsed;
typedef ES_ARRAY(const es_definition *) es_definition_list;

/* The part of `file` that lies outside directives and outside the lines of `compiled`. It lives in `arena`. */
es_unparsed *es_unparsed_read(es_arena *arena, const es_blob *file, const es_definition_list *compiled);

/* Whether it has this body, or a definition with the name and parameters of this id: under an `#if`, say. */
bool es_unparsed_defines(const es_unparsed *code, const char *id, uint64_t body_hash);

/* Whether it gives a macro a word that is part of the name in this id. */
bool es_unparsed_may_paste(const es_unparsed *code, const char *id);

/* Whether it defines any function, and is C++ rather than C. */
bool es_unparsed_has_cpp_functions(const es_unparsed *code, const char *path);

/* Whether two texts differ in more than comments and white space. */
bool es_unparsed_differ(const es_blob *a, const es_blob *b);

#endif
