/* Builds and digests stretches. */
#include "analysis/infer/infer.h"

#include "base/digest.h"

void es_stretch_cover(es_arena *arena, es_stretch *stretch, const es_block *block, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end && i < block->instructions.count; i++)
        if (es_may_unwind(&block->instructions.items[i]))
            ES_PUSH(arena, &stretch->inside, block->instructions.items[i].site);
    if (end == ES_STRETCH_TO_EXIT && block->exit.kind == ES_EXIT_THROW)
        ES_PUSH(arena, &stretch->inside, block->exit.site);
}

/* By its text, so that an edit elsewhere in the body leaves the digest alone. */
static uint64_t digest_site(uint64_t digest, const es_stretch *stretch, uint32_t site)
{
    return es_digest_optional(digest, stretch->body->sites.items[site].text);
}

uint64_t es_stretches_digest(uint64_t digest, const es_stretches *stretches)
{
    ES_EACH(stretch, stretches) {
        digest = digest_site(digest_site(es_digest_optional(digest, stretch->body->key), stretch, stretch->start),
                             stretch, stretch->end);
        ES_EACH(site, &stretch->inside)
            digest = digest_site(digest, stretch, *site);
    }
    return digest;
}
