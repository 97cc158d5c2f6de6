/* Fields that are written together. Two are linked when most of their writers write both; the link is stronger when
 * they grow together in one function and shrink together in another, as containers and their counters do. */
#include "suggest/mining.h"
#include "suggest/words.h"
#include "suggest/writers.h"

typedef struct tie {
    uint32_t both;
    bool grow, shrink, move;
} tie;

static tie tie_of(const es_written_field *a, const es_written_field *b)
{
    tie t = {0};

    ES_EACH(w, &a->writers) {
        unsigned first = es_directions_in(*w, a);
        unsigned second = es_directions_in(*w, b);

        if (!second)
            continue;
        t.both++;
        t.grow |= (first | second) & ES_GROWS && first != ES_SHRINKS && second != ES_SHRINKS;
        t.shrink |= (first | second) & ES_SHRINKS && first != ES_GROWS && second != ES_GROWS;
        t.move |= (first ^ second) == (ES_GROWS | ES_SHRINKS);
    }
    return t;
}

/* Whether `a` is named like a count, and every writer of `b`, a field of the same class, also writes it. */
static bool counts(const es_written_field *a, const es_written_field *b, tie t)
{
    es_arena scratch = {0};
    es_names words = es_words_of(&scratch, a->name);
    bool is_count = es_words_include(&words, words.count, "count size length num");

    es_arena_free(&scratch);
    return is_count && t.both == b->writers.count && es_share_scope(a->name, b->name);
}

/* Whether one name extends the other, as `items` and `items_by_id` do. */
static bool are_namesakes(const es_written_field *a, const es_written_field *b)
{
    size_t first = strlen(a->name);
    size_t second = strlen(b->name);

    return es_share_scope(a->name, b->name) && strncmp(a->name, b->name, first < second ? first : second) == 0;
}

/* 0 when the tie is too loose. */
static uint32_t score_of(const es_written_field *a, const es_written_field *b, tie t)
{
    uint32_t share = 100 * t.both / (a->writers.count + b->writers.count - t.both);
    bool is_mirrored = t.grow && t.shrink;

    if (t.both >= 2 && share < 66 && (counts(a, b, t) || counts(b, a, t)))
        share = 66;
    if (t.both < 2 || share < (is_mirrored ? 40U : 66U))
        return 0;
    if (are_namesakes(a, b))
        share *= 2;
    return share * (t.both < 6 ? t.both : 6) * (is_mirrored ? 4 : t.grow || t.shrink || t.move ? 2 : 1);
}

static bool is_declared(const es_rules *rules, const es_written_field *a, const es_written_field *b)
{
    ES_EACH(rule, &rules->invariants)
        if (es_patterns_match(&rule->fields, a->name) && es_patterns_match(&rule->fields, b->name))
            return true;
    return es_is_declared_unobservable(rules, a->name) || es_is_declared_unobservable(rules, b->name);
}

static void link_field(es_writers *m, const es_written_field *a, es_suggestions *links)
{
    es_arena scratch = {0};
    es_map seen = {0};

    ES_EACH(w, &a->writers) {
        ES_EACH(write, &(*w)->writes) {
            const es_written_field *b = es_map_get(&m->by_name, write->field);

            if (strcmp(a->name, b->name) >= 0 || !es_map_add(&scratch, &seen, b))
                continue;
            es_suggestion link = {.kind = ES_SUGGEST_INVARIANT, .score = score_of(a, b, tie_of(a, b))};
            if (!link.score || is_declared(es_inspect_rules(m->analysis), a, b))
                continue;
            ES_PUSH(m->arena, &link.names, a->name);
            ES_PUSH(m->arena, &link.names, b->name);
            ES_PUSH(m->arena, links, link);
        }
    }
    es_arena_free(&scratch);
}

static bool have_same_writers(const es_written_field *a, const es_written_field *b)
{
    return a->writers.count == b->writers.count && tie_of(a, b).both == a->writers.count;
}

/* Fields with the very same writers make one invariant. */
static void widen(es_writers *m, es_suggestion *group, es_written_field *a, es_written_field *b)
{
    if (!have_same_writers(a, b))
        return;
    a->group = b->group = a;
    ES_EACH(write, &a->writers.items[0]->writes) {
        es_written_field *other = es_map_get(&m->by_name, write->field);

        if (other->group || !have_same_writers(a, other))
            continue;
        other->group = a;
        ES_PUSH(m->arena, &group->names, other->name);
    }
}

static void describe(es_writers *m, es_suggestion *group, const es_written_field *a, const es_written_field *b)
{
    tie t = tie_of(a, b);
    es_buffer rule = {0};

    ES_EACH(w, &a->writers) {
        es_definitions *list = es_directions_in(*w, b) ? &group->seen_in : &group->exceptions;

        ES_PUSH(m->arena, list, (*w)->definition);
    }
    ES_EACH(w, &b->writers)
        if (!es_directions_in(*w, a))
            ES_PUSH(m->arena, &group->exceptions, (*w)->definition);
    group->why = es_arena_printf(m->arena, "Written together by %u of their %u writers%s.", t.both,
                                 t.both + group->exceptions.count,
                                 t.grow && t.shrink ? "; they grow together and shrink together"
                                 : t.move           ? "; one grows as the other shrinks"
                                                    : "");
    es_buffer_puts(&rule, "{name: '");
    ES_EACH(name, &group->names)
        es_buffer_printf(&rule, "%s%s", name == group->names.items ? "" : " and ", es_unqualified(*name));
    es_buffer_puts(&rule, " change together', fields: [");
    ES_EACH(name, &group->names)
        es_buffer_printf(&rule, "%s'%s'", name == group->names.items ? "" : ", ", es_name_pattern(m->arena, *name));
    es_buffer_puts(&rule, "]}");
    group->rule = es_buffer_finish(&rule, m->arena);
}

void es_mine_fields(es_analysis *analysis, const es_profiles *profiles, es_suggestions *out)
{
    es_writers m = es_writers_find(analysis, profiles, false);
    es_suggestions links = {0};

    ES_EACH(f, &m.fields)
        link_field(&m, *f, &links);
    es_suggestions_rank(&links);
    ES_EACH(link, &links) {
        es_written_field *a = es_map_get(&m.by_name, link->names.items[0]);
        es_written_field *b = es_map_get(&m.by_name, link->names.items[1]);

        /* A group's first field stands for it. */
        if ((a->group && a->group != a) || (b->group && b->group != b))
            continue;
        widen(&m, link, a, b);
        describe(&m, link, a, b);
        ES_PUSH(m.arena, out, *link);
    }
}
