/* A key identifies an entity across units. It is a readable name followed by a digest: see ir/ir.h. */
#ifndef ES_FRONT_SEMANTICS_KEYS_H
#define ES_FRONT_SEMANTICS_KEYS_H

#include "front/semantics/semantics.h"

/* Of a class, enumeration, function or variable. */
es_name es_key_of_declaration(es_semantics *sema, CXCursor declaration);
es_name es_key_of_type(es_semantics *sema, CXType type);
/* Of a pointer or reference, given its target's key and `*`, `&` or `&&`. */
es_name es_key_of_compound(es_name target, bool target_is_const, const char *declarator);

#endif
