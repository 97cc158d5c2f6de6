/* Sources, paths and reasons come in any encoding; what esaudit writes is UTF-8. */
#ifndef ES_RESULTS_UTF8_H
#define ES_RESULTS_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The length of the character at `text`, which is NUL-terminated; 0 when the bytes there are not UTF-8. */
size_t es_utf8_decode(const char *text, uint32_t *character);

/* Whether a terminal would obey the character rather than show it. */
bool es_utf8_is_control(uint32_t character);

#endif
