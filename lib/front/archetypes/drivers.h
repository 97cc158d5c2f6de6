/* Drivers: lines of C++ that each call one template with archetypes for its arguments. */
#ifndef ES_FRONT_ARCHETYPES_DRIVERS_H
#define ES_FRONT_ARCHETYPES_DRIVERS_H

#include "base/buffer.h"
#include "front/archetypes/templates.h"

/* How many ways there are to fill the parameters of unknown purpose: those of the classes, and the function's own. */
enum { ES_CLASS_GUESSES = 4, ES_FUNCTION_GUESSES = 15 };

/* The ways to choose what a flavour leaves open: see docs/templates.md. */
typedef enum es_mix { ES_MIX_MODEST, ES_MIX_RICH, ES_MIX_USUAL, ES_MIX_EMPTY, ES_MIX_COUNT } es_mix;

/* The arguments of a class, and of those around it, in an instantiation that some driver has reached. */
typedef struct es_class_instance {
    const struct es_class_instance *outer;
    es_strings arguments;
    es_flavour flavour;
} es_class_instance;

/* The archetypes that one driver passes. */
typedef struct es_driver_choice {
    es_flavour flavour;
    es_mix class_mix, mix; /* for the parameters of the classes, and for the function's own */
    uint8_t class_guess, function_guess;
    const es_class_instance *instance; /* in place of the class's guess; may be NULL */
} es_driver_choice;

/* The text of a driver, in which `@` stands for its number. Choices that make no difference give the same text.
 * `es_driver_class` only instantiates the classes around the template; it is NULL when there are none. */
es_name es_driver_call(const es_template *pattern, es_driver_choice choice);
es_name es_driver_class(const es_template *pattern, es_driver_choice choice);

/* Whether the flavour changes more than whether operations throw: that is, whether an element is among the arguments.
 */
bool es_driver_has_element(es_name driver);

/* The driver with a number is the function `esaudit_driver` in the namespace that has this prefix and that number. */
#define ES_DRIVER_NAMESPACE "esaudit_driver"
void es_driver_write(es_buffer *out, es_name driver, uint32_t number);

/* One line, which defines `esaudit::members`. */
void es_driver_write_members(es_buffer *out, const es_asked_names *asked);

/* The parameters that stand for elements, as in "Key or T"; NULL when there are none. */
es_name es_driver_element_names(const es_template *pattern);

#endif
