#include "output/document/compliance.h"

#include "base/text.h"
#include "baseline/review.h"
#include "results/causes.h"
#include "results/query.h"

typedef struct survey {
    es_arena *arena;
    const es_rules *rules;
    const es_gate *gate;
    const es_strings *paths;
    es_findings findings; /* of the checks */
    es_root_causes defects;
    es_map new_defects; /* its keys are the root causes that the baseline does not record */
} survey;

const char *es_decided_words(es_decided decided)
{
    static const char *const words[] = {
        [ES_DECIDED_NOT] = "not at all", [ES_DECIDED_PARTLY] = "in part", [ES_DECIDED_FULLY] = "fully"};

    return words[decided];
}

/* A deviation explains only what the baseline has recorded, so that a wide pattern excuses no new finding. */
static void add_breach(const survey *s, const es_standard_rule *rule, es_breach breach, bool is_recorded,
                       es_compliance_row *row)
{
    const es_deviation *deviation = is_recorded ? es_deviation_for(s->rules, rule, breach.function) : NULL;

    if (!es_paths_cover(s->paths, breach.function->definition->at.file))
        return;
    if (deviation) {
        breach.reason = deviation->reason;
        breach.by = deviation->by;
    }
    ES_PUSH(s->arena, breach.reason ? &row->deviations : &row->open, breach);
}

/* A review with a reason accepts the defects of its function. */
static void add_defects(const survey *s, const es_standard_rule *rule, es_compliance_row *row)
{
    ES_EACH(each, &s->defects) {
        const es_root_cause *cause = *each;
        const es_review *review = cause->function->review;
        es_breach breach = {
            cause->function, cause->witness->is_reviewed ? cause->function->definition->at : cause->witness->at,
            cause->witness->reason, review ? review->reason : NULL, review && review->reason ? review->reviewer : NULL};

        if (es_standard_rule_is_broken_by(rule, es_finding_kind_name(ES_FINDING_UNSAFE), cause->function,
                                          cause->witness->kind))
            add_breach(s, rule, breach,
                       es_standing_of(s->gate, cause->function).row && !es_map_get(&s->new_defects, cause), row);
    }
}

/* A finding in doubt counts as an assumption. */
static void add_findings(const survey *s, const es_standard_rule *rule, es_compliance_row *row)
{
    es_map doubted = {0};

    ES_EACH(finding, &s->findings) {
        if (!es_standard_rule_is_broken_by(rule, finding->check, finding->function, ES_DEFECT_ABSENT))
            continue;
        if (finding->is_in_doubt)
            es_map_add(s->arena, &doubted, finding->function);
        else
            add_breach(s, rule, (es_breach){finding->function, finding->at, finding->message, NULL, NULL},
                       finding->is_recorded, row);
    }
    bool judges_levels = es_strings_have(&rule->checks, es_finding_kind_name(ES_FINDING_UNSAFE));

    ES_EACH(function, &s->gate->results->functions)
        row->assumed += es_paths_cover(s->paths, function->definition->at.file) &&
                        (es_map_get(&doubted, function) || (judges_levels && function->assumed && !function->review &&
                                                            es_standard_rule_covers(rule, function)));
}

/* A check that the project has turned off decides nothing. */
static void weigh_checks(const survey *s, const es_standard_rule *rule, es_compliance_row *row)
{
    es_strings off = {0};

    ES_EACH(setting, &s->rules->checks)
        if (setting->severity == ES_OFF && es_strings_have(&rule->checks, setting->check))
            ES_PUSH(s->arena, &off, setting->check);
    if (!off.count)
        return;
    row->decided = off.count == rule->checks.count ? ES_DECIDED_NOT : ES_DECIDED_PARTLY;
    row->remark = es_arena_printf(s->arena, "The configuration turns off %s.%s%s",
                                  es_join_texts(s->arena, off.items, off.count, ", "), rule->remark ? " " : "",
                                  rule->remark ? rule->remark : "");
}

es_compliance es_compliance_of(es_arena *arena, const es_rules *rules, const es_gate *gate, const es_strings *paths)
{
    es_compliance table = {0};

    if (!rules->coding_standards.count)
        return table;
    survey s = {.arena = arena,
                .rules = rules,
                .gate = gate,
                .paths = paths,
                .defects = es_root_causes_of(arena, gate->results->functions.items, gate->results->functions.count)};

    ES_EACH(assessment, &gate->assessments) {
        ES_EACH(finding, &assessment->findings)
            ES_PUSH(arena, &s.findings, *finding);
        ES_EACH(witness, &assessment->new_witnesses)
            if ((*witness)->cause->function == assessment->function)
                es_map_add(arena, &s.new_defects, (*witness)->cause);
    }
    ES_EACH(standard, &rules->coding_standards) {
        ES_EACH(rule, &standard->rules) {
            es_compliance_row row = {standard->name, rule->id, rule->says, rule->decided, rule->remark, {0}, {0}, 0};

            weigh_checks(&s, rule, &row);
            add_defects(&s, rule, &row);
            add_findings(&s, rule, &row);
            ES_PUSH(arena, &table, row);
        }
    }
    return table;
}
