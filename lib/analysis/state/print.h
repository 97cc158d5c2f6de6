/* Terms as text, for `esaudit dump`. */
#ifndef ES_ANALYSIS_STATE_PRINT_H
#define ES_ANALYSIS_STATE_PRINT_H

#include "analysis/state/trace.h"
#include "base/buffer.h"

typedef struct es_state_printer {
    es_buffer *out;
    es_arena *arena;
    const char *(*assumption_text)(es_arena *arena, const es_assumption *assumption);
} es_state_printer;

void es_print_term(es_buffer *out, const es_term *term);
void es_print_term_line(es_buffer *out, const char *label, const es_term *term);

#endif
