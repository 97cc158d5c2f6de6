/* Values with parts: objects, arrays and the contents of containers. */
#ifndef ES_ANALYSIS_TERM_OBJECT_H
#define ES_ANALYSIS_TERM_OBJECT_H

#include "analysis/term/linear.h"
#include "analysis/term/pointer.h"

const es_term *es_project(const es_term *object, const es_term *step);

/* `object` with one part replaced, whatever that part overlaps. */
const es_term *es_store_term(const es_term *object, const es_term *step, const es_term *part);

/* `object` after `value` is written at the end of `steps`. A weak write may not happen. */
const es_term *es_update(const es_term *object, const es_term *const *steps, uint32_t length, const es_term *value,
                         bool is_weak);

/* `object` without the parts that STORE terms replace. */
const es_term *es_object_base(const es_term *object);

/* A value that covers both. With `iterations`, `right` is the value one iteration of that loop after `left`, and
 * numbers that differ by a constant are extrapolated to any number of iterations. */
const es_term *es_join(const es_term *left, const es_term *right, const es_term *iterations);

/* Containers. `constraints` may be NULL. */
const es_term *es_size(const es_term *content);
const es_term *es_has(const es_term *content, const es_term *key);
const es_term *es_pushed(const es_term *content, const es_term *element, bool at_front);
const es_term *es_appended(const es_term *content, const es_term *count, const es_term *elements);
const es_term *es_popped(const es_path_condition *constraints, const es_term *content, bool at_front);
const es_term *es_resized(const es_path_condition *constraints, const es_term *content, const es_term *size,
                          const es_term *filler);
const es_term *es_inserted(const es_term *content, const es_term *key, const es_term *element);
const es_term *es_erased(const es_term *content, const es_term *key);

/* A resize that es_resized could not simplify. It is tried again with the caller's values. */
enum { ES_RESIZE = ES_NARROW + 1 };

#endif
