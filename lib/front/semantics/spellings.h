/* Types as libclang 19 prints them. Ids are made of these and kept in baselines, so every version should agree. */
#ifndef ES_FRONT_SEMANTICS_SPELLINGS_H
#define ES_FRONT_SEMANTICS_SPELLINGS_H

#include "front/semantics/semantics.h"

es_name es_spelling_of_parameter(es_semantics *sema, CXCursor parameter);

#endif
