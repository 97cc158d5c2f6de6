/* The doc comments of a function, read from the text. libclang would give only one of them. */
#ifndef ES_FRONT_SOURCE_COMMENTS_H
#define ES_FRONT_SOURCE_COMMENTS_H

#include "front/source/tu.h"

/* Those of the first declaration and of the definition that may promise a level; NULL when there is none. */
es_name es_comments_promising(es_tu *tu, CXCursor definition);

#endif
