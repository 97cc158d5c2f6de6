/* How the callers of a C function read its status, when it hands out a handle through an argument. */
#ifndef ES_ANALYSIS_INFER_STATUS_H
#define ES_ANALYSIS_INFER_STATUS_H

#include "analysis/infer/infer.h"

/* Learns from the call `acquisition` in `body` which status is success, and whether a failure leaves a handle too. */
void es_infer_status(es_inferring *in, const es_function *body, const es_instruction *acquisition,
                     es_handle_function *handle);

#endif
