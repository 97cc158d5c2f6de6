/* Whether an exception that the analysis could not rule out is also known to be possible. */
#ifndef ES_CHECKS_SHARED_POSSIBLE_H
#define ES_CHECKS_SHARED_POSSIBLE_H

#include "checks/shared/checking.h"

typedef enum es_doubt {
    ES_DOUBT_NONE,
    ES_DOUBT_PATH,   /* the analysis itself doubts the path */
    ES_DOUBT_LIMIT,  /* something would have to grow past its length limit */
    ES_DOUBT_VALUES, /* a callee's check would have to fail, on values that the code has worked out or keeps in step */
} es_doubt;

/* `thrown` has a trace that starts in the function that is asked about. */
es_doubt es_doubt_about(const es_checking *checking, const es_thrown *thrown);

/* Whether its class says that a caller has broken a precondition. */
bool es_is_failed_check(const es_checking *checking, const es_thrown *thrown);

/* A clause that follows "but". */
const char *es_doubt_text(es_doubt doubt);

#endif
