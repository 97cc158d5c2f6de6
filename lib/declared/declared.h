/* Completes the rules with what the program itself declares: annotated fields, predicates and checklists. */
#ifndef ES_DECLARED_DECLARED_H
#define ES_DECLARED_DECLARED_H

#include "ir/program.h"
#include "rules/rules.h"

typedef struct es_declaring {
    es_arena *arena; /* the rules' */
    const es_program *program;
    const es_tree *tree;
    const char *root;
    es_strings warnings; /* on declarations that could not be used; each starts with a file and a line */
} es_declaring;

/* Fills `conditions` and `step_lists`, and leaves in `invariants` those that tie fields together or have writers.
 * Call it once, before the analysis. Fails when a source file cannot be read. */
bool es_declared_complete(es_declaring *declaring, es_rules *rules, es_error *err);

#endif
