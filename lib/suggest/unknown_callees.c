/* The callees without a body, model or rule, by how many assumed levels rest on each. */
#include "suggest/mining.h"

static bool rests_on(es_arena *arena, const es_result *row, const es_assumption *assumption)
{
    if ((assumption->kind != ES_ASSUMPTION_CALLEE && assumption->kind != ES_ASSUMPTION_C_CALLEE) ||
        !assumption->subject)
        return false;
    const char *text = es_assumption_text(arena, assumption);
    ES_EACH(known, &row->assumptions)
        if (strcmp(*known, text) == 0)
            return true;
    return false;
}

static void count(es_analysis *analysis, const es_result *row, const es_assumptions *assumptions, es_map *indices,
                  es_suggestions *out)
{
    es_arena *arena = es_inspect_arena(analysis);

    ES_EACH(assumption, assumptions) {
        if (!rests_on(arena, row, assumption))
            continue;
        uint32_t *index = es_map_get(indices, assumption->subject);
        if (!index) {
            const char *rule = es_proposed_rule_text(analysis, assumption->subject);

            if (!rule)
                continue;
            index = es_arena_copy(arena, &out->count, sizeof *index);
            es_map_put(arena, indices, assumption->subject, index);
            ES_PUSH(arena, out, (es_suggestion){.kind = ES_SUGGEST_FUNCTION, .rule = rule});
            ES_PUSH(arena, &out->items[*index].names, assumption->subject);
        }
        es_sighting_add(arena, &out->items[*index].seen_in, row->definition);
    }
}

void es_mine_unknown_callees(es_analysis *analysis, const es_results *results, es_suggestions *out)
{
    es_map indices = {0};

    ES_EACH(row, &results->functions) {
        for (uint32_t i = 0; row->assumed && i < row->bodies.count; i++) {
            const es_summary_view *summary =
                es_view_summary(analysis, es_inspect_arena(analysis), row->bodies.items[i]);

            count(analysis, row, &summary->assumptions, &indices, out);
            count(analysis, row, &summary->path_assumptions, &indices, out);
        }
    }
    ES_EACH(made, out) {
        made->score = made->seen_in.count;
        made->why = es_arena_printf(es_inspect_arena(analysis),
                                    "Unknown, and behind %u assumed level%s. The rule is read off its declaration.",
                                    made->score, made->score == 1 ? "" : "s");
    }
}
