/* What the declaration of a function template, or of a member of a class template, says about how to call it. It is all
 * text, so it outlives the parse that it was read from. */
#ifndef ES_FRONT_ARCHETYPES_TEMPLATES_H
#define ES_FRONT_ARCHETYPES_TEMPLATES_H

#include "front/archetypes/asked.h"
#include "front/archetypes/parameters.h"

/* A class around a function. */
typedef struct es_enclosing_class {
    const struct es_enclosing_class *outer;
    es_name place;    /* its es_location_key */
    const char *name; /* with its template arguments, in terms of its parameters */
    es_template_parameters parameters;
    bool can_be_base;
} es_enclosing_class;

typedef enum es_call_form {
    ES_CALL_FREE,
    ES_CALL_STATIC,
    ES_CALL_METHOD,
    ES_CALL_CONSTRUCTOR,
    ES_CALL_DESTRUCTOR
} es_call_form;

typedef struct es_template {
    es_location at;                  /* of its definition */
    es_strings namespaces;           /* outermost first; "" for an unnamed one */
    const es_enclosing_class *class; /* the innermost, also of a friend that is defined there; may be NULL */
    es_template_parameters parameters;
    es_strings parameter_types; /* of the function; a pack counts as one */
    es_call_form form;
    const char *name;
    const char *result; /* of a conversion function; else NULL */
    const char *object; /* of a method: what follows the class in the type of its object, such as "const &" */
    bool is_internal;   /* private, or in a namespace of details */
} es_template;

typedef struct es_templates {
    ES_ARRAY(es_template) all;
    es_asked_names asked;
} es_templates;

/* Reads the templates that the request names, into the scratch arena. Those without a type parameter are left out. */
es_templates es_templates_read(es_tu *tu);

/* Where a function's definition stands, as es_definition.at has it. An instantiation has its pattern's. */
es_location es_definition_place(es_tu *tu, CXCursor definition);
es_name es_location_key(es_location at);

#endif
