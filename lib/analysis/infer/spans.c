/* Builds and digests spans. */
#include "analysis/infer/infer.h"

#include "base/digest.h"

void es_span_cover(es_arena *arena, es_span *span, const es_block *block, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end && i < block->instructions.count; i++)
        if (es_may_unwind(&block->instructions.items[i]))
            ES_PUSH(arena, &span->inside, block->instructions.items[i].site);
    if (end == ES_SPAN_TO_EXIT && block->exit.kind == ES_EXIT_THROW)
        ES_PUSH(arena, &span->inside, block->exit.site);
}

/* By its text, so that an edit elsewhere in the body leaves the digest alone. */
static uint64_t digest_site(uint64_t digest, const es_span *span, uint32_t site)
{
    return es_digest_optional(digest, span->body->sites.items[site].text);
}

uint64_t es_spans_digest(uint64_t digest, const es_spans *spans)
{
    ES_EACH(span, spans) {
        digest =
            digest_site(digest_site(es_digest_optional(digest, span->body->key), span, span->start), span, span->end);
        ES_EACH(site, &span->inside)
            digest = digest_site(digest, span, *site);
    }
    return digest;
}
