/* Results made by hand, and the gate over them. */
#ifndef ES_TESTS_SAMPLE_H
#define ES_TESTS_SAMPLE_H

#include "baseline/update.h"
#include "expect.h"

enum { SAMPLE_REVISION = 5 };

/* Adds a function on a line of its own. `body` stands for its tokens. Earlier pointers stay valid. */
es_result *sample_add(es_results *code, const char *file, const char *id, const char *body, es_level level);
es_result *sample_add_leak(es_results *code, const char *file, const char *id, const char *body, const char *witness);
void sample_witness(es_result *function, const char *witness);
void sample_call(es_result *caller, const es_result *callee);
void sample_assume(es_result *function, const char *assumption);
void sample_find(es_results *code, const es_result *function, const char *check, es_severity severity, const char *key);

es_gate sample_gate(const es_baseline *baseline, const es_results *code);

/* What `update` would do to the files below `path` (NULL: all). The new baseline has been written and read again. */
es_update sample_update(const es_baseline *baseline, const es_results *code, const char *path, const char *reason);
es_baseline sample_init(const es_results *code);

/* "error changed f, recorded needs-review g" */
const char *sample_list(const es_findings *findings);
es_findings sample_findings(const es_baseline *baseline, const es_results *code);
const char *sample_check(const es_baseline *baseline, const es_results *code);

#endif
