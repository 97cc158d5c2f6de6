/* What every format says in the same words. */
#include "output/document/document.h"

const char *const es_level_meanings[ES_LEVEL_COUNT] = {
    [ES_NOTHROW] = "No exception reaches the caller.",
    [ES_STRONG] = "Can throw, and then leaves observable state as it was.",
    [ES_BASIC] = "Can throw after an observable change. No broken invariant was found.",
    [ES_NONE] = "Can throw while an invariant is broken.",
};

const char es_document_caveat[] =
    "Basic means that no violation was found among the invariants declared, and no leak, dangling pointer or "
    "unbalanced pair. It is not a proof that all invariants hold. An assumed level rests on something that esaudit "
    "could not see. Levels hold for the program as compiled: these macros, overriders and instantiations.";

const char es_compliance_legend[] =
    "Decided says how much of a rule esaudit checks. An open finding breaks the rule, and a deviation is one that a "
    "person has accepted. Assumed counts the functions that may break it in code that esaudit could not see. The "
    "table covers changed and unchanged code.";

const char *es_document_summary(const es_document *document)
{
    uint32_t shown = document->entries.count;
    uint32_t all = document->results->functions.count;
    const char *part = shown == all ? "" : es_arena_printf(document->arena, "%u of ", shown);
    const char *since = document->since ? es_arena_printf(document->arena, " changed since %s", document->since) : "";
    uint32_t assumed = 0;

    for (es_level level = ES_NOTHROW; level <= ES_NONE; level++)
        assumed += document->assumed[level];
    return es_arena_printf(document->arena, "%s%s%s: %s; %u assumed, %u to review.", part,
                           es_counted(document->arena, all, "function"), since,
                           es_defects_total(document->arena, document->defects.count, document->counts[ES_NONE]),
                           assumed, document->queue.count);
}

const char *es_document_share(const es_document *document, es_level level)
{
    uint32_t count = document->counts[level];
    double share = count ? 100.0 * count / document->entries.count : 0;

    /* Rounding must not turn a few into none, or most into all. */
    if (count && share < 0.1)
        return "<0.1%";
    if (count < document->entries.count && share > 99.9)
        return ">99.9%";
    return es_arena_printf(document->arena, "%.1f%%", share);
}
