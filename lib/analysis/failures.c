/* What a review that raises a level overrules: the exceptions that can leave a row, and the changes that they leave. */
#include "analysis/evidence.h"
#include "analysis/witness.h"

typedef struct listing {
    es_analysis *analysis;
    es_arena *arena;
    es_strings texts;
    es_map listed;  /* the texts that come once */
    es_map leaving; /* by a type's key: the text for an exception of it that can leave the row */
    es_map visited; /* bodies */
    es_map throws;  /* the places of the `throw`s that are counted; instantiations share them */
} listing;

static void add_once(listing *l, es_name text)
{
    if (!es_map_get(&l->listed, text))
        ES_PUSH(l->arena, &l->texts, text);
    es_map_put(l->arena, &l->listed, text, text);
}

static void add_outcomes(listing *l, const es_function *body)
{
    const es_summary *summary = es_summary_for(l->analysis, body, NULL);

    ES_EACH(thrown, &summary->verdict.thrown) {
        es_name text = es_intern_printf("throws %s", es_thrown_text(thrown));

        add_once(l, text);
        if (thrown->cause == ES_CAUSE_THROW && thrown->type)
            es_map_put(l->arena, &l->leaving, thrown->type, text);
    }
    ES_EACH(outcome, &summary->throws)
        ES_EACH(effect, &outcome->effects)
            if (es_is_observable(effect->change.place) && !es_change_is_void(outcome->state, effect->change))
                add_once(l,
                         es_intern_printf("changes %s", es_describe_place_in(l->analysis, body, effect->change.place)));
}

/* A summary keeps one `throw` for each class, so the bodies are read for the others. */
static void add_throws(listing *l, const es_function *body)
{
    if (es_map_get(&l->visited, body))
        return;
    es_map_put(l->arena, &l->visited, body, body);
    const es_summary *summary = es_summary_in_outline(l->analysis, body);

    if (!summary->verdict.thrown.count && body->is_noexcept)
        return;
    ES_EACH(block, &body->blocks) {
        es_name text = block->exit.kind == ES_EXIT_THROW ? es_map_get(&l->leaving, block->exit.type) : NULL;

        if (!text)
            continue;
        es_location at = body->sites.items[block->exit.site].at;
        es_name place = es_intern_printf("%s:%u:%u %s", at.file, at.line, at.column, text);
        if (!es_map_get(&l->throws, place))
            ES_PUSH(l->arena, &l->texts, text);
        es_map_put(l->arena, &l->throws, place, place);
    }
    ES_EACH(callee, &summary->callees)
        add_throws(l, *callee);
}

es_strings es_analysis_failures(es_analysis *analysis, es_arena *arena, const es_result *row)
{
    listing l = {.analysis = analysis, .arena = arena};

    ES_EACH(body, &row->bodies)
        add_outcomes(&l, *body);
    ES_EACH(body, &row->bodies)
        add_throws(&l, *body);
    es_analysis_rest(analysis);
    return l.texts;
}
