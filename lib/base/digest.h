/* Folding values into a digest, alike on every host. The order matters. */
#ifndef ES_BASE_DIGEST_H
#define ES_BASE_DIGEST_H

#include <stdint.h>
#include <string.h>
#include <xxhash.h>

static inline uint64_t es_digest_text(uint64_t digest, const char *text)
{
    return XXH3_64bits_withSeed(text, strlen(text) + 1, digest);
}

static inline uint64_t es_digest_number(uint64_t digest, uint64_t number)
{
    XXH64_canonical_t bytes;

    XXH64_canonicalFromHash(&bytes, number);
    return XXH3_64bits_withSeed(&bytes, sizeof bytes, digest);
}

/* `text` may be NULL. */
static inline uint64_t es_digest_optional(uint64_t digest, const char *text)
{
    return text ? es_digest_text(digest, text) : es_digest_number(digest, 0);
}

#endif
