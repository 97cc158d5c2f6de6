/* Hashes of tokens. Comments, white space, line ends, line splices and where a string literal is broken change none. */
#ifndef ES_BASE_TOKEN_HASH_H
#define ES_BASE_TOKEN_HASH_H

#include "base/lexer.h"

/* XXH3 over `count` tokens. `seed` chains it to another hash. */
uint64_t es_hash_tokens(const es_token *tokens, size_t count, uint64_t seed);

#endif
