/* The tokens of a definition, for what the IR lacks: macros that expand to nothing, and the arguments of macros. */
#ifndef ES_CHECKS_CONVENTIONS_TOKENS_H
#define ES_CHECKS_CONVENTIONS_TOKENS_H

#include "base/lexer.h"
#include "checks/shared/checking.h"

typedef struct es_definition_tokens {
    const es_token *first; /* on the definition's first line */
    const es_token *name;
    const es_token *end; /* past its last line */
} es_definition_tokens;

/* The tokens of the row's definition, without directives. When its file cannot be read, that is reported as a finding
 * of the check at hand, and the result is false. */
bool es_definition_tokens_read(es_checking *checking, es_definition_tokens *out);

/* False only if no word in the row's file can match. It costs far less than reading the tokens. */
bool es_file_may_mention(es_checking *checking, const es_patterns *patterns);

bool es_token_matches(const es_token *token, const es_patterns *patterns);

/* The token after the one at `token`, or after its partner if it opens a bracket. */
const es_token *es_token_skip(const es_definition_tokens *written, const es_token *token);

#endif
