/* The tests in a body that decide whether a call, a write or a throw is reached. */
#ifndef ES_CHECKS_SHARED_DECIDING_H
#define ES_CHECKS_SHARED_DECIDING_H

#include "checks/shared/body.h"

typedef struct es_decision {
    const es_call *call;     /* at the site; NULL when it is none */
    bool is_in_handler;      /* only an exception leads there */
    bool is_before_throw;    /* a throw follows, or a call that does not return, with no branch between */
    es_registers conditions; /* of the last branches at which a path can still avoid the site */
} es_decision;

/* One step of a trace. */
typedef struct es_frame {
    es_body_view view;
    es_decision decision;
    bool is_through_library; /* the next step is not called from here, but by the library function that is */
} es_frame;

typedef ES_ARRAY(es_frame) es_frames;

/* The steps that lie in bodies, outermost first. They last while the current row is checked. */
es_frames es_frames_of(const es_checking *checking, const es_trace *trace);

#endif
