#include "report/chains.h"

#include "report/text.h"

typedef struct chain {
    const es_finding *lead;
    ES_ARRAY(const es_finding *) followers;
    ES_ARRAY(const es_result *) callers;
} chain;

static chain *chain_of(es_arena *arena, es_map *chains, const es_result *function)
{
    const es_definition *root = function->root_definition ? function->root_definition : function->definition;
    es_name key = es_intern_printf("%s\n%s", root->at.file, root->id);
    chain *found = es_map_get(chains, key);

    if (!found) {
        found = ES_NEW(arena, chain);
        es_map_put(arena, chains, key, found);
    }
    return found;
}

void es_text_root_causes(es_printer *printer, const es_results *results)
{
    es_map chains = {0};

    ES_EACH(function, &results->functions) {
        if (!function->root_definition)
            continue;
        chain *own = chain_of(printer->arena, &chains, function);
        ES_PUSH(printer->arena, &own->callers, function);
    }
    ES_EACH(function, &results->functions) {
        const chain *own = function->root_definition ? chain_of(printer->arena, &chains, function) : NULL;

        if (!own || own->callers.items[0] != function)
            continue;
        es_print_location(printer, function->root_definition->at);
        es_print(printer, ES_CYAN, "root cause: ");
        es_print_line(printer, "%s makes %s None: %s", function->root_definition->id,
                      es_printer_count(printer, own->callers.count, "caller"), function->reason);
        ES_EACH(caller, &own->callers)
            es_print_line(printer, "  %s", (*caller)->definition->id);
    }
}

static bool tells_of_none(const es_finding *finding, const char *check)
{
    return !finding->is_recorded && finding->function && finding->function->level == ES_NONE &&
           strcmp(finding->check, check) == 0;
}

static bool is_fallen_caller(const es_finding *finding)
{
    return tells_of_none(finding, "weakened") && finding->function->root_definition;
}

/* When the root cause is recorded debt, or is not shown, the first caller leads. */
static es_map gather(es_arena *arena, const es_results *results)
{
    es_map chains = {0};

    ES_EACH(finding, &results->findings)
        if (tells_of_none(finding, "unsafe") && !finding->function->root_definition)
            chain_of(arena, &chains, finding->function)->lead = finding;
    ES_EACH(finding, &results->findings) {
        if (!is_fallen_caller(finding))
            continue;
        chain *own = chain_of(arena, &chains, finding->function);
        if (own->lead)
            ES_PUSH(arena, &own->followers, finding);
        else
            own->lead = finding;
    }
    return chains;
}

static void print_followers(es_printer *printer, const chain *own)
{
    if (own->followers.count)
        es_print_line(printer, "  The same defect makes %s None:",
                      es_printer_count(printer, own->followers.count, "more function"));
    ES_EACH(follower, &own->followers) {
        es_print(printer, ES_PLAIN, "  ");
        es_print_location(printer, (*follower)->at);
        es_print_line(printer, "%s [%s]", (*follower)->function->definition->id, (*follower)->check);
    }
}

void es_text_findings(es_printer *printer, const es_results *results)
{
    es_map chains = gather(printer->arena, results);

    ES_EACH(finding, &results->findings) {
        bool is_linked = is_fallen_caller(finding) || tells_of_none(finding, "unsafe");
        const chain *own = is_linked ? chain_of(printer->arena, &chains, finding->function) : NULL;

        if (finding->is_recorded || (own && is_fallen_caller(finding) && own->lead != finding))
            continue;
        es_text_finding(printer, finding);
        if (own && own->lead == finding)
            print_followers(printer, own);
    }
}
