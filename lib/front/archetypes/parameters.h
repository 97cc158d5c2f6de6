/* Template parameters, and what each is for. */
#ifndef ES_FRONT_ARCHETYPES_PARAMETERS_H
#define ES_FRONT_ARCHETYPES_PARAMETERS_H

#include "front/clang/cursors.h"

/* What a template parameter stands for, as far as its name and its default tell. */
typedef enum es_purpose {
    ES_PURPOSE_UNKNOWN,
    ES_PURPOSE_ALLOCATOR,
    ES_PURPOSE_HASH,
    ES_PURPOSE_COMPARISON,
    ES_PURPOSE_ITERATOR,
    ES_PURPOSE_DEFAULTED, /* any other type with a default */
    ES_PURPOSE_TEMPLATE,
    ES_PURPOSE_FLAG,   /* a bool that the user chooses */
    ES_PURPOSE_NUMBER, /* an integer that the user chooses */
    ES_PURPOSE_CONSTANT,
} es_purpose;

typedef struct es_template_parameter {
    es_name name;
    es_purpose purpose;
    const char *type;     /* of a constant */
    const char *fallback; /* its default; may be NULL */
    bool is_deduced;      /* a parameter of the function mentions it */
    bool is_forwarded;    /* ... as `T &&` */
} es_template_parameter;

typedef ES_ARRAY(es_template_parameter) es_template_parameters;

/* The text of each argument in the first angle brackets of a type. */
es_strings es_written_arguments(es_arena *arena, const char *type);

/* Of a class, function or alias template; none for anything else. */
es_template_parameters es_parameters_read(es_arena *arena, CXCursor pattern);

/* In `template <class K, class H = hash<K>> using set = table<K, void, H>`, the alias says what `table` takes. */
void es_parameters_adopt_from_alias(es_arena *arena, CXCursor alias, es_template_parameters *own);

/* In `operator==(const map<K, V, H> &, ...)`, H is what the third parameter of `map` is. */
void es_parameters_adopt_from_class(es_arena *arena, CXType type, const char *spelled, es_template_parameters *own);

#endif
