/* The callees without a body, model or rule, by how many assumed levels rest on each. */
#include "suggest/mining.h"

es_function_rule es_assumed_rule(const es_analysis *analysis, es_name name)
{
    es_function_rule rule = {.effect = ES_EFFECT_NOTHROW, .says_mutates = true};

    ES_EACH(symbol, &es_inspect_program(analysis)->symbols) {
        const es_function *function = (*symbol)->declaration;
        uint32_t first = function->kind != ES_FUNCTION_FREE;

        if (function->name != name)
            continue;
        if (!function->is_extern_c && !function->is_noexcept)
            rule.effect = ES_EFFECT_BASIC;
        for (uint32_t i = 0; i < function->parameters.count && i < 64; i++) {
            const es_type *type = es_inspect_type(analysis, function->parameters.items[i].type);

            if (!type || !type->target || type->target_is_const)
                continue;
            if (i < first)
                rule.mutates_this = true;
            else
                rule.mutates_arguments |= (uint64_t)1 << (i - first);
        }
    }
    return rule;
}

static const char *rule_text(const es_analysis *analysis, es_name name)
{
    es_function_rule rule = es_assumed_rule(analysis, name);
    const char *comma = rule.mutates_this ? ", " : "";
    es_buffer text = {0};

    es_buffer_printf(&text, "{match: '%s', effect: %s, mutates: [%s", es_name_pattern(es_inspect_arena(analysis), name),
                     rule.effect == ES_EFFECT_NOTHROW ? "nothrow" : "basic", rule.mutates_this ? "this" : "");
    for (unsigned i = 0; i < 64; i++) {
        if (rule.mutates_arguments >> i & 1) {
            es_buffer_printf(&text, "%sarg%u", comma, i);
            comma = ", ";
        }
    }
    es_buffer_puts(&text, "]}");
    return es_buffer_finish(&text, es_inspect_arena(analysis));
}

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

static void count(es_arena *arena, const es_result *row, const es_assumptions *assumptions, es_map *indices,
                  es_suggestions *out)
{
    ES_EACH(assumption, assumptions) {
        if (!rests_on(arena, row, assumption))
            continue;
        uint32_t *index = es_map_get(indices, assumption->subject);
        if (!index) {
            index = es_arena_copy(arena, &out->count, sizeof *index);
            es_map_put(arena, indices, assumption->subject, index);
            ES_PUSH(arena, out, (es_suggestion){.kind = ES_SUGGEST_FUNCTION});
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

            count(es_inspect_arena(analysis), row, &summary->assumptions, &indices, out);
            count(es_inspect_arena(analysis), row, &summary->path_assumptions, &indices, out);
        }
    }
    ES_EACH(made, out) {
        made->score = made->seen_in.count;
        made->rule = rule_text(analysis, made->names.items[0]);
        made->why = es_arena_printf(es_inspect_arena(analysis),
                                    "Unknown, and behind %u assumed level%s. The rule is read off its declaration.",
                                    made->score, made->score == 1 ? "" : "s");
    }
}
