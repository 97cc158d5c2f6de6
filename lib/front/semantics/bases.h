/* The bases of a class. libclang 19 lists those of an instantiation only in its pattern, unsubstituted. */
#ifndef ES_FRONT_SEMANTICS_BASES_H
#define ES_FRONT_SEMANTICS_BASES_H

#include "front/semantics/classes.h"

/* See es_class_bases_of, which remembers the answer. */
es_class_bases es_bases_find(es_semantics *sema, es_class *class);

#endif
