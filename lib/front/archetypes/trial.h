/* Reads from a parse which drivers have compiled. */
#ifndef ES_FRONT_ARCHETYPES_TRIAL_H
#define ES_FRONT_ARCHETYPES_TRIAL_H

#include "front/archetypes/reached.h"

typedef enum es_driver_status { ES_DRIVER_UNTRIED, ES_DRIVER_PASSED, ES_DRIVER_FAILED } es_driver_status;

typedef struct es_driver {
    es_name text;
    const es_template *pattern; /* NULL when it only instantiates a class */
    struct es_driver *class;    /* the driver that does so for this one's class; may be NULL */
    es_flavour flavour;
    es_driver_status status;
} es_driver;

typedef ES_ARRAY(es_driver *) es_drivers;

/* The main file has this many lines before the first driver, and then a line for each. */
enum { ES_LINES_BEFORE_DRIVERS = 2 };

typedef enum es_trial_result {
    ES_TRIAL_CLEAN,
    ES_TRIAL_BLAMED,      /* errors have failed some drivers */
    ES_TRIAL_UNEXPLAINED, /* there are errors, and none belongs to a driver */
} es_trial_result;

/* Sets the status of the drivers that `tu` was parsed with. One passes if it calls its own template, and nothing that
 * it reaches has an error. `reached` gains what those instantiate. */
es_trial_result es_trial_read(es_tu *tu, const es_drivers *drivers, es_reached *reached);

#endif
