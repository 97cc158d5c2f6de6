/* Clues to the bases of an instantiated class, which libclang does not list. */
#ifndef ES_FRONT_SEMANTICS_ANCESTORS_H
#define ES_FRONT_SEMANTICS_ANCESTORS_H

#include "front/semantics/classes.h"

/* Direct and indirect bases that the class's own functions reveal. There may be more. */
es_clang_types es_ancestors_shown(es_semantics *sema, const es_class *class);

/* Those of `candidates` that the class's printed head lists as direct bases. It spells out the arguments that are plain
 * parameters, values too, but leaves other expressions and aliases as they were written. */
es_clang_types es_ancestors_printed(es_semantics *sema, const es_class *class, const es_clang_types *candidates);

/* For a nested class whose base specifier is a typedef of the class around it: what that stands for, if a function of
 * the outer class mentions it. Otherwise an invalid type. */
CXType es_ancestors_aliased(es_semantics *sema, const es_class *class, CXCursor specifier);

#endif
