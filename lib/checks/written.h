/* A definition as it is written, for what the constraints lack: macros that expand to nothing, and macros' arguments.
 */
#ifndef ES_CHECKS_WRITTEN_H
#define ES_CHECKS_WRITTEN_H

#include "base/lexer.h"
#include "checks/checking.h"

typedef struct es_written {
    const es_token *first; /* on the definition's first line */
    const es_token *name;
    const es_token *end; /* past its last line */
} es_written;

/* The tokens of the row's definition, without directives. When its file cannot be read, that is reported as a finding
 * of the check at hand, and the result is false. */
bool es_written_read(es_checking *checking, es_written *out);

bool es_token_matches(const es_token *token, const es_patterns *patterns);

/* The token after the one at `token`, or after its partner if it opens a bracket. */
const es_token *es_written_skip(const es_written *written, const es_token *token);

#endif
