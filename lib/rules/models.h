/* Finding the model of a library function among hundreds, without trying each. */
#ifndef ES_RULES_MODELS_H
#define ES_RULES_MODELS_H

#include "rules/index.h"

/* A zeroed index is ready; es_rules_model fills it. */
typedef struct es_model_index {
    es_arena arena;
    es_pattern_index patterns; /* of the models that there were at the last question */
    es_map by_name;            /* a name -> the models that match it */
} es_model_index;

void es_model_index_free(es_model_index *index);

/* Whether there is a model of the destructor of the class `name`. */
bool es_models_have_class(const es_rules *rules, const char *name);

/* Those classes, as far as the models' patterns spell them out; sorted. For suggestions. */
es_strings es_models_list_classes(es_arena *arena, const es_rules *rules);

#endif
