#include "analysis/solver/arguments.h"

#include "analysis/solver/scc.h"
#include "analysis/verdict/levels.h"

static bool has_archetypes(const es_result *row)
{
    ES_EACH(body, &row->bodies)
        if ((*body)->flavour)
            return true;
    return false;
}

void es_arguments_choose_bodies(const es_analysis *analysis, es_result *row)
{
    bool is_instantiated = false;

    ES_EACH(body, &row->bodies)
        is_instantiated |= !(*body)->is_pattern && !(*body)->flavour;
    if (is_instantiated && !analysis->settings.world_is_open)
        ES_KEEP_IF(body, &row->bodies, !(*body)->flavour);
    if (is_instantiated || has_archetypes(row))
        ES_KEEP_IF(body, &row->bodies, !(*body)->is_pattern);
}

void es_arguments_qualify(es_analysis *analysis, const es_result *row, const es_function *body, es_result *judged)
{
    judged->is_for_any_argument = has_archetypes(row);
    judged->instantiation = body->flavour ? NULL : body->instance;
    if (judged->is_for_any_argument || !analysis->settings.world_is_open || !body->is_instantiation ||
        body->is_noexcept || judged->level >= ES_BASIC)
        return;
    const es_trace *start = es_trace_make(analysis, body, body->blocks.items[0].exit.site, NULL);

    es_level_assume(analysis, body, &(es_assumption){.kind = ES_ASSUMPTION_OPEN_WORLD, body->name, start, NULL},
                    judged);
}

/* What a user may know about the arguments, from the most to the least. Each takes in those before it. */
typedef enum knowledge { NOTHING_THROWS, NO_MOVE_THROWS, COPIES_OR_MOVES_SAFELY, ANYTHING } knowledge;

static bool throws_through_archetype(es_analysis *analysis, const es_function *body)
{
    ES_EACH(thrown, &es_summary_without_outcomes(analysis, body)->verdict.thrown)
        if (es_is_archetype(es_trace_end(thrown->trace)->function))
            return true;
    return false;
}

/* The most that a user may know and still have this body's arguments. */
static knowledge knowledge_of(es_analysis *analysis, const es_function *body)
{
    switch (body->flavour) {
    case ES_FLAVOUR_NOTHROW:
        return NOTHING_THROWS;
    case ES_FLAVOUR_TRIVIAL:
        return throws_through_archetype(analysis, body) ? NO_MOVE_THROWS : NOTHING_THROWS;
    case ES_FLAVOUR_NOTHROW_MOVE:
        return NO_MOVE_THROWS;
    case ES_FLAVOUR_NOTHROW_MOVE_CONSTRUCTION:
    case ES_FLAVOUR_THROWING:
        return COPIES_OR_MOVES_SAFELY;
    case ES_FLAVOUR_MOVE_ONLY:
    case ES_FLAVOUR_NONE:
    case ES_FLAVOUR_COUNT:
        break;
    }
    return ANYTHING;
}

static void put_knowledge(es_buffer *out, knowledge known, const char *elements)
{
    if (known == NOTHING_THROWS)
        es_buffer_puts(out, "no operation of a template argument throws");
    else if (known == NO_MOVE_THROWS)
        es_buffer_printf(out, "moving %s does not throw", elements);
    else
        es_buffer_printf(out, "%s can be copied or moving it does not throw", elements);
}

const char *es_arguments_condition(es_analysis *analysis, const es_result *row, const es_result *each)
{
    es_level levels[ANYTHING + 1] = {ES_NOTHROW};
    bool is_tried[ANYTHING + 1] = {false};
    bool is_assumed[ANYTHING + 1] = {false};
    const char *elements = "an element";
    es_buffer text = {0};

    for (uint32_t i = 0; i < row->bodies.count; i++) {
        const es_function *body = row->bodies.items[i];
        knowledge first = knowledge_of(analysis, body);

        is_tried[first] |= body->flavour != ES_FLAVOUR_NONE;
        elements = body->elements ? body->elements : elements;
        for (unsigned known = first; known <= ANYTHING; known++) {
            levels[known] = each[i].level > levels[known] ? each[i].level : levels[known];
            is_assumed[known] |= each[i].assumed;
        }
    }
    for (unsigned known = NOTHING_THROWS; known < ANYTHING; known++) {
        unsigned next = known + 1;

        while (next < ANYTHING && !is_tried[next])
            next++;
        if (!is_tried[known] || levels[known] == levels[next])
            continue;
        es_buffer_printf(&text, "%s%s if ", es_level_name(levels[known]), is_assumed[known] ? " (assumed)" : "");
        put_knowledge(&text, (knowledge)known, elements);
        es_buffer_puts(&text, ", ");
    }
    if (!text.size)
        return NULL;
    es_buffer_printf(&text, "otherwise %s", es_level_name(levels[ANYTHING]));
    return es_buffer_finish(&text, analysis->arena);
}
