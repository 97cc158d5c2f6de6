/* Each model is filed under the hashes of its pattern's literal prefixes. A name looks up the hash of each of its own
 * prefixes, and only the models found there are compiled and tried; a collision merely adds one to try. */
#include "rules/models.h"

#include "rules/prefixes.h"
#include "rules/private.h"

/* A list of models, the last written first. */
typedef struct candidate {
    const es_model *model;
    struct candidate *next;
} candidate;

typedef struct answer {
    es_name shape;
    const es_model *model;
    const struct answer *next;
} answer;

typedef struct known_name {
    candidate *matches;
    const answer *answers; /* one for each shape asked about: as many as the name has overloads */
} known_name;

/* FNV-1a, kept odd since a map's key may not be 0. */
static const uint64_t EMPTY_HASH = 0xcbf29ce484222325U;

static uint64_t extend_hash(uint64_t hash, char letter)
{
    return ((hash ^ (uint64_t)(unsigned char)letter << 1) * 0x100000001b3U) | 1;
}

static candidate *with_model(es_arena *arena, candidate *list, const es_model *model)
{
    candidate **link = &list;

    while (*link && (*link)->model > model)
        link = &(*link)->next;
    if (!*link || (*link)->model != model) {
        candidate *added = ES_NEW(arena, candidate);

        *added = (candidate){model, *link};
        *link = added;
    }
    return list;
}

static void build_index(es_model_index *index, const es_rules *rules)
{
    es_model_index_free(index);
    index->model_count = rules->models.count;
    ES_EACH(model, &rules->models) {
        es_arena scratch = {0};
        es_strings prefixes = es_pattern_prefixes(&scratch, es_pattern_text(model->match));

        ES_EACH(prefix, &prefixes) {
            uint64_t hash = EMPTY_HASH;

            for (const char *letter = *prefix; *letter; letter++)
                hash = extend_hash(hash, *letter);
            es_map_put_id(&index->arena, &index->by_prefix, hash,
                          with_model(&index->arena, es_map_get_id(&index->by_prefix, hash), model));
        }
        es_arena_free(&scratch);
    }
}

static known_name *learn_name(es_model_index *index, es_name name)
{
    known_name *known = ES_NEW(&index->arena, known_name);
    uint64_t hash = EMPTY_HASH;

    for (const char *rest = name;; hash = extend_hash(hash, *rest++)) {
        for (const candidate *one = es_map_get_id(&index->by_prefix, hash); one; one = one->next)
            if (es_pattern_matches(one->model->match, name))
                known->matches = with_model(&index->arena, known->matches, one->model);
        if (!*rest)
            break;
    }
    es_map_put(&index->arena, &index->by_name, name, known);
    return known;
}

static const es_model *choose_by_shape(es_model_index *index, known_name *known, es_name shape)
{
    const candidate *one = known->matches;

    for (const answer *given = known->answers; given; given = given->next)
        if (given->shape == shape)
            return given->model;
    while (one && one->model->shape && !es_pattern_matches(one->model->shape, shape ? shape : ""))
        one = one->next;
    answer *fresh = ES_NEW(&index->arena, answer);
    *fresh = (answer){shape, one ? one->model : NULL, known->answers};
    known->answers = fresh;
    return fresh->model;
}

const es_model *es_rules_model(const es_rules *rules, es_name name, es_name shape)
{
    es_model_index *index = &rules->private_->models;

    if (index->model_count != rules->models.count)
        build_index(index, rules);
    known_name *known = es_map_get(&index->by_name, name);
    if (!known)
        known = learn_name(index, name);
    if (!known->matches)
        return NULL;
    return known->matches->model->shape ? choose_by_shape(index, known, shape) : known->matches->model;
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
            if (es_map_get(&seen, scope))
                continue;
            es_map_put(arena, &seen, scope, scope);
            if (es_models_have_class(rules, scope))
                ES_PUSH(arena, &classes, scope);
        }
    }
    ES_SORT(&classes, es_compare_texts);
    return classes;
}
