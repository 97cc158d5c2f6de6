#include "base/file.h"
#include "output/document/scope.h"

typedef struct gathering {
    es_document *document;
    es_map by_citation;
} gathering;

static es_name citation_of(es_location rule)
{
    return es_intern_printf("%s:%u", rule.file, rule.line);
}

static es_ground *add_ground(es_document *document, const char *text)
{
    es_ground *ground = ES_NEW(document->arena, es_ground);

    ground->text = text;
    ES_PUSH(document->arena, &document->grounds, ground);
    return ground;
}

static const char *place_of(const es_document *document, const es_origin *origin)
{
    return es_arena_printf(document->arena, "%s:%u", es_path_relative(document->root, origin->at.file),
                           origin->at.line);
}

static void add_rule(gathering *g, const es_origin *origin, const es_pattern *match, const char *says)
{
    es_document *document = g->document;

    if (origin->is_standard)
        return;
    es_ground *ground = add_ground(document, es_arena_printf(document->arena, "Rule at %s: \"%s\" %s",
                                                             place_of(document, origin), es_pattern_text(match), says));
    es_map_put(document->arena, &g->by_citation, citation_of(origin->at), ground);
}

static void add_rules(gathering *g, const es_rules *rules)
{
    static const char *const effects[] = {
        [ES_EFFECT_UNSAID] = "changes only what the rule says",
        [ES_EFFECT_NOTHROW] = "does not throw",
        [ES_EFFECT_TERMINATES] = "ends the process",
        [ES_EFFECT_STRONG] = "is Strong",
        [ES_EFFECT_BASIC] = "is Basic",
        [ES_EFFECT_IGNORE] = "is ignored",
    };
    es_arena *arena = g->document->arena;

    if (rules->allocation_terminates)
        add_ground(g->document, "Setting: running out of memory ends the process, so no allocation throws");
    ES_EACH(rule, &rules->by_design)
        add_rule(g, &rule->origin, rule->match, es_arena_printf(arena, "is Basic by design: %s", rule->reason));
    ES_EACH(rule, &rules->functions)
        add_rule(g, &rule->origin, rule->match, effects[rule->effect]);
    ES_EACH(rule, &rules->macros)
        add_rule(g, &rule->origin, rule->match, es_arena_printf(arena, "is a macro that %s", effects[rule->effect]));
    ES_EACH(rule, &rules->allocators)
        add_rule(g, &rule->origin, rule->match,
                 rule->terminates ? "is an allocator that ends the process on failure" : "is an allocator that throws");
    ES_EACH(rule, &rules->unobservable)
        add_rule(g, &rule->origin, rule->match, "is not observable");
    ES_EACH(rule, &rules->guards)
        add_rule(g, &rule->origin, rule->match, "is a scope guard");
    ES_EACH(rule, &rules->types)
        add_rule(g, &rule->origin, rule->match, es_arena_printf(arena, "behaves like %s", rule->like));
}

static void add_raising_review(es_document *document, const es_report_entry *entry)
{
    const es_standing *standing = &entry->standing;

    if (!standing->review_holds || standing->level >= entry->function->level)
        return;
    es_ground *ground =
        add_ground(document, es_arena_printf(document->arena, "Review by %s raised %s from %s to %s: %s",
                                             *standing->reviewer ? standing->reviewer : "an unnamed reviewer",
                                             entry->function->definition->name, es_level_name(entry->function->level),
                                             es_level_name(standing->level), standing->reason));
    ES_PUSH(document->arena, &ground->entries, entry);
}

static void add_citations(gathering *g, const es_report_entry *entry)
{
    es_document *document = g->document;

    ES_EACH(step, &entry->function->chains) {
        if (step->role != ES_ROLE_RULE || !step->note || !es_evidence_is_last(&entry->function->chains, step))
            continue;
        es_name key = step->rule ? citation_of(*step->rule) : es_intern(step->note);
        es_ground *ground = es_map_get(&g->by_citation, key);
        if (!ground) {
            ground = add_ground(document, step->note);
            es_map_put(document->arena, &g->by_citation, key, ground);
        }
        if (!ground->entries.count || ground->entries.items[ground->entries.count - 1] != entry)
            ES_PUSH(document->arena, &ground->entries, entry);
    }
}

static void add_invariants(es_document *document, const es_rules *rules)
{
    ES_EACH(rule, &rules->invariants)
        ES_PUSH(document->arena, &document->invariants,
                es_arena_printf(document->arena, "Invariant at %s: %s", place_of(document, &rule->origin), rule->name));
    ES_EACH(rule, &rules->pairs) {
        if (!rule->origin.is_standard)
            ES_PUSH(document->arena, &document->invariants,
                    es_arena_printf(document->arena, "Pair at %s: \"%s\" is undone by \"%s\"",
                                    place_of(document, &rule->origin), es_pattern_text(rule->acquire),
                                    es_pattern_text(rule->release)));
    }
}

void es_document_add_grounds(es_document *document, const es_rules *rules)
{
    gathering g = {.document = document};

    ES_EACH(entry, &document->entries)
        add_raising_review(document, entry);
    add_rules(&g, rules);
    ES_EACH(entry, &document->entries)
        add_citations(&g, entry);
    add_invariants(document, rules);
}
