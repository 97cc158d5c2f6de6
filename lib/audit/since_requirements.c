/* Requirements are compared function by function, so a pattern may be rewritten or widened, and a function that is
 * renamed out of its pattern is noticed. */
#include "audit/since_requirements.h"

#include "audit/requirements.h"
#include "baseline/history.h"

static const char *cause_of(es_arena *arena, const es_requirement *rule)
{
    return es_arena_printf(arena, "functions that \"%s\" of `require` held to %s", es_pattern_text(rule->match),
                           es_level_name(rule->level));
}

static const es_requirement *earlier_requirement(const es_rules *earlier, const es_assessment *assessment)
{
    const es_row *row = assessment->lineage.row;
    const es_requirement *own = es_rules_requirement(earlier, assessment->function->definition->name);
    const es_requirement *inherited = row ? es_rules_requirement(earlier, es_id_name(row->function)) : NULL;

    return inherited && (!own || inherited->level < own->level) ? inherited : own;
}

static void add_if_loosened(es_audit *audit, const es_requirement *before, const es_result *function, es_findings *out)
{
    const es_requirement *after = es_rules_requirement(&audit->rules, function->definition->name);
    es_arena *arena = audit->arena;

    if (after && after->level <= before->level)
        return;
    const char *now = after ? es_arena_printf(arena, "now only to be %s", es_level_name(after->level)) : "no longer is";
    es_finding finding =
        es_history_finding(arena, function, ES_FINDING_RELAXED, ES_WARNING,
                           es_arena_printf(arena, "was required to be %s, and %s", es_level_name(before->level), now));

    finding.cause = cause_of(arena, before);
    ES_PUSH(arena, out, finding);
}

static bool is_kept(const es_rules *rules, const es_requirement *before)
{
    ES_EACH(rule, &rules->require)
        if (rule->level <= before->level && strcmp(es_pattern_text(rule->match), es_pattern_text(before->match)) == 0)
            return true;
    return false;
}

static void add_relaxed(es_audit *audit, es_name file, const char *message, es_findings *out)
{
    ES_PUSH(audit->arena, out,
            es_finding_as(ES_FINDING_RELAXED,
                          (es_finding){.severity = ES_WARNING, .at = {.file = file}, .message = message}));
}

void es_since_requirements(es_audit *audit, const es_rules *earlier, const es_gate *then, es_findings *out)
{
    es_map followed = {0};

    for (uint32_t i = 0; earlier->require.count && i < then->assessments.count; i++) {
        const es_assessment *assessment = &then->assessments.items[i];
        const es_requirement *before = earlier_requirement(earlier, assessment);

        if (!before)
            continue;
        es_map_put(audit->arena, &followed, before, before);
        add_if_loosened(audit, before, assessment->function, out);
    }
    /* A rule that none of today's functions stands for can only be compared as it is written. */
    ES_EACH(rule, &earlier->require)
        if (!es_map_get(&followed, rule) && !es_requirement_applies(audit, rule) && !is_kept(&audit->rules, rule))
            add_relaxed(audit, rule->origin.at.file,
                        es_arena_printf(audit->arena, "the rule \"%s\" of `require` was deleted or loosened",
                                        es_pattern_text(rule->match)),
                        out);
}

void es_since_requirement_of_departed(es_audit *audit, const es_rules *earlier, const es_row *row, es_findings *out)
{
    const es_requirement *before = es_rules_requirement(earlier, es_id_name(row->function));

    if (before)
        add_relaxed(audit, row->file,
                    es_arena_printf(audit->arena, "%s was required to be %s, and is no longer audited", row->function,
                                    es_level_name(before->level)),
                    out);
}
