#include "checks/shared/checking.h"

#include <ctype.h>

/* Removes the function's name where it qualifies a local static or class. */
static es_name without_scope(const char *key, es_name function)
{
    size_t length = strlen(function);
    es_buffer rest = {0};

    for (const char *at = key; *at;) {
        bool starts_name = at == key || !(isalnum((unsigned char)at[-1]) || at[-1] == '_' || at[-1] == ':');

        if (starts_name && strncmp(at, function, length) == 0 && at[length] == ':')
            at += length;
        else
            es_buffer_putc(&rest, *at++);
    }
    return es_intern_buffer(&rest);
}

bool es_checking_matches(const es_checking *checking, const es_patterns *patterns, es_name name)
{
    static const bool answers[] = {false, true};
    const bool *known = patterns->count ? es_map_get_pair(checking->matches, patterns, name) : &answers[false];

    if (!known) {
        known = &answers[es_patterns_match(patterns, name)];
        es_map_put_pair(checking->arena, checking->matches, patterns, name, known);
    }
    return *known;
}

void es_checking_report(es_checking *checking, es_finding finding)
{
    finding.check = checking->check_name;
    finding.severity = checking->severity;
    finding.function = checking->row;
    finding.function_name = checking->row->definition->name;
    finding.key = without_scope(finding.key, finding.function_name);
    ES_EACH(known, &checking->findings) {
        if (known->key != finding.key)
            continue;
        /* Each instantiation of a template reports the same places, so each place counts once. */
        es_name place =
            es_intern_printf("%s %s:%u:%u", finding.check, finding.at.file, finding.at.line, finding.at.column);

        if (!es_location_equal(known->at, finding.at) && !es_map_get_pair(&checking->repeated, known->key, place))
            known->repeats += 1 + finding.repeats;
        es_map_put_pair(checking->arena, &checking->repeated, known->key, place, place);
        return;
    }
    finding.evidence = es_evidence_unfold(checking->arena, &finding.evidence);
    ES_PUSH(checking->arena, &checking->findings, finding);
}
