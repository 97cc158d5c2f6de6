/* The names and shapes that rules match: see ir/ir.h. */
#ifndef ES_FRONT_SEMANTICS_NAMES_H
#define ES_FRONT_SEMANTICS_NAMES_H

#include "front/semantics/semantics.h"

/* `shop::Cart::add` */
es_name es_name_qualified(es_semantics *sema, CXCursor declaration);
/* The same of something called `name` in `scope`. */
es_name es_name_within(es_semantics *sema, CXCursor scope, es_name name);
/* `add` */
es_name es_name_unqualified(es_semantics *sema, CXCursor declaration);
/* Whether an unqualified name is that of an `operator new` or `operator delete`. */
bool es_name_is_allocation(const char *name);
/* The standard library and its implementation: `std`, reserved names, and the global scope of system headers. */
bool es_name_is_library(es_semantics *sema, CXCursor declaration);
/* `const std::vector *` */
es_name es_name_of_type(es_semantics *sema, CXType type);
/* The same of a pointer or reference, given its target's name and `*`, `&` or `&&`. */
es_name es_name_of_compound(const char *target, bool target_is_const, const char *declarator);
/* `(const std::vector *, int) const`, of a function type. */
es_name es_name_shape(es_semantics *sema, CXType function, bool is_const);
/* A type as libclang prints it, without the places that it gives for unnamed classes. */
es_name es_name_printed(CXString printed);

#endif
