/* Fields that are written together. Two are linked when most of their writers write both; the link is stronger when
 * they grow together in one function and shrink together in another, as containers and their counters do. */
#include "analysis/policy.h"
#include "suggest/mining.h"
#include "suggest/words.h"

enum {
    MOST_WRITTEN = 12, /* a function that writes more fields resets or loads an object, and links none of them */
};

typedef struct writer {
    const es_definition *definition;
    es_field_writes writes;
} writer;

typedef struct field {
    es_name name;
    ES_ARRAY(const writer *) writers;
    const struct field *group; /* the first of the fields that share an invariant; NULL when it is in none */
} field;

typedef struct miner {
    es_analysis *analysis;
    es_arena *arena;
    es_map by_name;
    ES_ARRAY(field *) fields;
} miner;

typedef struct tie {
    uint32_t both;
    bool grow, shrink, move;
} tie;

static unsigned directions_in(const writer *w, const field *f)
{
    ES_EACH(write, &w->writes)
        if (write->field == f->name)
            return write->directions;
    return 0;
}

/* These write every field, related or not. */
static bool handles_whole_object(const es_function *function)
{
    return function->kind == ES_FUNCTION_CONSTRUCTOR || function->kind == ES_FUNCTION_DESTRUCTOR ||
           function->special != ES_SPECIAL_NONE || strcmp(es_unqualified(function->name), "swap") == 0;
}

static void add_writer(miner *m, const writer *w)
{
    ES_EACH(write, &w->writes) {
        field *f = es_map_get(&m->by_name, write->field);

        if (!f) {
            f = es_arena_copy(m->arena, &(field){.name = write->field}, sizeof *f);
            es_map_put(m->arena, &m->by_name, f->name, f);
            ES_PUSH(m->arena, &m->fields, f);
        }
        ES_PUSH(m->arena, &f->writers, w);
    }
}

/* A setter, which writes one field, counts as a write in each of its callers, and then not by itself. */
static void find_writers(miner *m, const es_conducts *conducts)
{
    es_map setters = {0};
    es_map called = {0};

    ES_EACH(conduct, conducts) {
        if (conduct->writes.count == 1 && !handles_whole_object(conduct->function))
            es_map_put(m->arena, &setters, conduct->function->name, conduct->writes.items);
        ES_EACH(call, &conduct->calls)
            es_map_put(m->arena, &called, call->callee->name, call);
    }
    ES_EACH(conduct, conducts) {
        writer *w = es_arena_copy(m->arena, &(writer){.definition = conduct->function->definition}, sizeof *w);

        ES_EACH(write, &conduct->writes)
            es_field_writes_add(m->arena, &w->writes, *write);
        ES_EACH(call, &conduct->calls) {
            const es_field_write *write = es_map_get(&setters, call->callee->name);

            if (write && !call->is_on_local)
                es_field_writes_add(m->arena, &w->writes, *write);
        }
        bool is_setter =
            conduct->writes.count == 1 && w->writes.count == 1 && es_map_get(&called, conduct->function->name);
        if (!is_setter && w->writes.count <= MOST_WRITTEN && !handles_whole_object(conduct->function))
            add_writer(m, w);
    }
}

static tie tie_of(const field *a, const field *b)
{
    tie t = {0};

    ES_EACH(w, &a->writers) {
        unsigned first = directions_in(*w, a);
        unsigned second = directions_in(*w, b);

        if (!second)
            continue;
        t.both++;
        t.grow |= (first | second) & ES_GROWS && first != ES_SHRINKS && second != ES_SHRINKS;
        t.shrink |= (first | second) & ES_SHRINKS && first != ES_GROWS && second != ES_GROWS;
        t.move |= (first ^ second) == (ES_GROWS | ES_SHRINKS);
    }
    return t;
}

/* 0 when the tie is too loose. */
static uint32_t score_of(const field *a, const field *b, tie t)
{
    uint32_t share = 100 * t.both / (a->writers.count + b->writers.count - t.both);
    bool is_mirrored = t.grow && t.shrink;

    if (t.both < 2 || share < (is_mirrored ? 40U : 66U))
        return 0;
    return share * (t.both < 6 ? t.both : 6) * (is_mirrored ? 4 : t.grow || t.shrink || t.move ? 2 : 1);
}

static bool is_declared(const es_rules *rules, const field *a, const field *b)
{
    ES_EACH(rule, &rules->invariants)
        if (es_patterns_match(&rule->fields, a->name) && es_patterns_match(&rule->fields, b->name))
            return true;
    ES_EACH(rule, &rules->unobservable)
        if (es_pattern_matches(rule->match, a->name) || es_pattern_matches(rule->match, b->name))
            return true;
    return false;
}

static void link_field(miner *m, const field *a, es_suggestions *links)
{
    es_arena scratch = {0};
    es_map seen = {0};

    ES_EACH(w, &a->writers) {
        ES_EACH(write, &(*w)->writes) {
            const field *b = es_map_get(&m->by_name, write->field);

            if (strcmp(a->name, b->name) >= 0 || es_map_get(&seen, b))
                continue;
            es_map_put(&scratch, &seen, b, b);
            es_suggestion link = {.kind = ES_SUGGEST_INVARIANT, .score = score_of(a, b, tie_of(a, b))};
            if (!link.score || is_declared(m->analysis->rules, a, b))
                continue;
            ES_PUSH(m->arena, &link.names, a->name);
            ES_PUSH(m->arena, &link.names, b->name);
            ES_PUSH(m->arena, links, link);
        }
    }
    es_arena_free(&scratch);
}

static bool have_same_writers(const field *a, const field *b)
{
    return a->writers.count == b->writers.count && tie_of(a, b).both == a->writers.count;
}

/* Fields with the very same writers make one invariant. */
static void widen(miner *m, es_suggestion *group, field *a, field *b)
{
    if (!have_same_writers(a, b))
        return;
    a->group = b->group = a;
    ES_EACH(write, &a->writers.items[0]->writes) {
        field *other = es_map_get(&m->by_name, write->field);

        if (other->group || !have_same_writers(a, other))
            continue;
        other->group = a;
        ES_PUSH(m->arena, &group->names, other->name);
    }
}

static void describe(miner *m, es_suggestion *group, const field *a, const field *b)
{
    tie t = tie_of(a, b);
    es_buffer rule = {0};

    ES_EACH(w, &a->writers) {
        es_definitions *list = directions_in(*w, b) ? &group->seen_in : &group->exceptions;

        ES_PUSH(m->arena, list, (*w)->definition);
    }
    ES_EACH(w, &b->writers)
        if (!directions_in(*w, a))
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

void es_mine_fields(es_analysis *analysis, const es_conducts *conducts, es_suggestions *out)
{
    miner m = {.analysis = analysis, .arena = analysis->arena};
    es_suggestions links = {0};

    find_writers(&m, conducts);
    ES_EACH(f, &m.fields)
        link_field(&m, *f, &links);
    es_suggestions_rank(&links);
    ES_EACH(link, &links) {
        field *a = es_map_get(&m.by_name, link->names.items[0]);
        field *b = es_map_get(&m.by_name, link->names.items[1]);

        /* A group's first field stands for it. */
        if ((a->group && a->group != a) || (b->group && b->group != b))
            continue;
        widen(&m, link, a, b);
        describe(&m, link, a, b);
        ES_PUSH(m.arena, out, *link);
    }
}
