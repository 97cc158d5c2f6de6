#include "rules/models.h"

#include "rules/prefixes.h"
#include "rules/private.h"

typedef struct answer {
    es_name shape;
    const es_model *model;
    const struct answer *next;
} answer;

typedef struct known_name {
    es_hits matches;
    const answer *answers; /* one for each shape asked about: as many as the name has overloads */
} known_name;

static known_name *learn_name(const es_rules *rules, es_name name)
{
    es_model_index *index = &rules->private_->models;

    if (index->patterns.count != rules->models.count)
        index->by_name = (es_map){0};
    for (uint32_t i = index->patterns.count; i < rules->models.count; i++)
        es_index_add(&index->arena, &index->patterns, rules->models.items[i].match, (es_hit){i, 0});
    known_name *known = es_map_get(&index->by_name, name);
    if (!known) {
        known = ES_NEW(&index->arena, known_name);
        known->matches = es_index_search(&index->arena, &index->patterns, name);
        es_map_put(&index->arena, &index->by_name, name, known);
    }
    return known;
}

static const es_model *choose_by_shape(const es_rules *rules, const es_hits *matches, es_name shape)
{
    for (uint32_t i = matches->count; i > 0; i--) {
        const es_model *model = &rules->models.items[matches->items[i - 1].rule];

        if (!model->shape || es_pattern_matches(model->shape, shape ? shape : ""))
            return model;
    }
    return NULL;
}

const es_model *es_rules_model(const es_rules *rules, es_name name, es_name shape)
{
    known_name *known = learn_name(rules, name);

    if (!known->matches.count)
        return NULL;
    for (const answer *given = known->answers; given; given = given->next)
        if (given->shape == shape)
            return given->model;
    answer *fresh = ES_NEW(&rules->private_->models.arena, answer);
    *fresh = (answer){shape, choose_by_shape(rules, &known->matches, shape), known->answers};
    known->answers = fresh;
    return fresh->model;
}

void es_model_index_free(es_model_index *index)
{
    es_arena_free(&index->arena);
    *index = (es_model_index){0};
}

bool es_models_have_class(const es_rules *rules, const char *name)
{
    const char *colon = strrchr(name, ':');

    return es_rules_model(rules, es_intern_printf("%s::~%s", name, colon ? colon + 1 : name), es_intern("()")) != NULL;
}

es_strings es_models_list_classes(es_arena *arena, const es_rules *rules)
{
    es_strings classes = {0};
    es_map seen = {0};

    ES_EACH(model, &rules->models) {
        es_strings prefixes = es_pattern_prefixes(arena, es_pattern_text(model->match));

        ES_EACH(prefix, &prefixes) {
            const char *colon = strrchr(*prefix, ':');

            if (!colon || colon == *prefix)
                continue;
            es_name scope = es_intern_n(*prefix, (size_t)(colon - 1 - *prefix));
            if (!es_map_add(arena, &seen, scope))
                continue;
            if (es_models_have_class(rules, scope))
                ES_PUSH(arena, &classes, scope);
        }
    }
    ES_SORT(&classes, es_compare_texts);
    return classes;
}
