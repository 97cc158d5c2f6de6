/* Substitution: rebuilds a term from the leaves up, simplifying on the way. */
#ifndef ES_ANALYSIS_TERM_REWRITE_H
#define ES_ANALYSIS_TERM_REWRITE_H

#include "analysis/term/linear.h"

/* The first member of a struct that holds what `replace` needs. */
typedef struct es_rewriter {
    /* The term's replacement, or NULL to rebuild it from its rewritten parts. */
    const es_term *(*replace)(struct es_rewriter *self, const es_term *term);
    unsigned mask;                        /* terms with none of these flags stay */
    const es_path_condition *constraints; /* may be NULL */
    uint32_t stamp;                       /* starts as 0 */
} es_rewriter;

/* NULL stays NULL. */
const es_term *es_rewrite(es_rewriter *rewriter, const es_term *term);

/* The term with each MAYBE_CLOBBERED replaced by the value that it wraps. */
const es_term *es_unclobbered(const es_term *term);

#endif
