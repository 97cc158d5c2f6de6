/* Memory in which forked processes leave records for each other. Nobody ever waits, and a process that dies halfway
 * through a record leaves no trace of it. */
#ifndef ES_ANALYSIS_SOLVER_EXCHANGE_H
#define ES_ANALYSIS_SOLVER_EXCHANGE_H

#include "base/wire.h"

typedef struct es_exchange es_exchange;

/* NULL when the system refuses the memory. Processes that are forked afterwards share it. */
es_exchange *es_exchange_open(uint32_t row_count);
void es_exchange_close(es_exchange *exchange);

/* A record begins with its key, as a word. Returns the copy, or NULL if the exchange is full. */
const void *es_exchange_put(es_exchange *exchange, uint32_t author, es_wire record);

/* Steps through the records with this key that others than `reader` have left. `*cursor` starts as 0. */
bool es_exchange_next(const es_exchange *exchange, uint32_t reader, uint64_t key, uint32_t *cursor, es_wire *out);

/* One process takes the rows from the front, and says so here. */
void es_exchange_reach(es_exchange *exchange, uint32_t row);

/* The others take them from the back, up to `most` at a time. False when they have met the first. */
bool es_exchange_claim(es_exchange *exchange, uint32_t most, uint32_t *first, uint32_t *end);

#endif
