/* An upgrade or a new rule can touch thousands of functions for a handful of causes. */
#include "report/text.h"

enum { MOST_EXAMPLES = 5 };

typedef struct group {
    uint32_t rank; /* by its first finding */
    ES_ARRAY(const es_finding *) members;
} group;

static int by_size(const void *left, const void *right)
{
    const group *a = *(group *const *)left;
    const group *b = *(group *const *)right;

    if (a->members.count != b->members.count)
        return a->members.count > b->members.count ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static void print_group(es_printer *printer, const group *own)
{
    const es_finding *first = own->members.items[0];

    es_print(printer, first->severity == ES_ERROR ? ES_RED : ES_MAGENTA, "%s: ", es_severity_name(first->severity));
    es_print(printer, ES_BOLD, "%s: %s", es_printer_count(printer, own->members.count, "result"), first->cause);
    es_print_line(printer, " [%s]", first->check);
    for (uint32_t i = 0; i < own->members.count && i < MOST_EXAMPLES; i++) {
        es_print(printer, ES_PLAIN, "  ");
        es_print_location(printer, own->members.items[i]->at);
        es_print_line(printer, "%s", own->members.items[i]->message);
    }
    if (own->members.count > MOST_EXAMPLES)
        es_print_line(printer, "  and %u more; --format json lists them all", own->members.count - MOST_EXAMPLES);
}

es_findings es_text_causes(es_printer *printer, const es_findings *findings)
{
    ES_ARRAY(group *) groups = {0};
    es_map by_cause = {0};
    es_findings others = {0};

    ES_EACH(finding, findings) {
        if (!finding->cause || finding->is_recorded) {
            ES_PUSH(printer->arena, &others, *finding);
            continue;
        }
        es_name key = es_intern_printf("%s %d %s", finding->check, finding->severity, finding->cause);
        group *own = es_map_get(&by_cause, key);
        if (!own) {
            own = ES_NEW(printer->arena, group);
            own->rank = groups.count;
            es_map_put(printer->arena, &by_cause, key, own);
            ES_PUSH(printer->arena, &groups, own);
        }
        ES_PUSH(printer->arena, &own->members, finding);
    }
    ES_SORT(&groups, by_size);
    ES_EACH(own, &groups)
        print_group(printer, *own);
    return others;
}
