/* The part of es_rules that only this folder sees. */
#ifndef ES_RULES_PRIVATE_H
#define ES_RULES_PRIVATE_H

#include "rules/models.h"

struct es_rules_private {
    es_patterns patterns;  /* all of them, to verify and to close */
    size_t compiled_bytes; /* of those that were compiled as they were read */
    es_model_index models;
};

#endif
