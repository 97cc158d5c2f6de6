#include "output/text/text.h"

#include "base/buffer.h"
#include "output/text/source.h"
#include "results/causes.h"

static es_color level_color(es_level level)
{
    static const es_color colors[] = {ES_GREEN, ES_CYAN, ES_YELLOW, ES_RED};

    return colors[level];
}

void es_text_severity(es_printer *printer, es_severity severity)
{
    static const es_color colors[] = {ES_PLAIN, ES_CYAN, ES_MAGENTA, ES_RED};

    es_print(printer, colors[severity], "%s: ", es_severity_name(severity));
}

static void print_review(es_printer *printer, const es_review *review)
{
    es_print(printer, ES_PLAIN, "; reviewed as ");
    es_print(printer, level_color(review->level), "%s", es_level_name(review->level));
    es_print(printer, ES_PLAIN, " by %s", review->reviewer);
    if (review->reason)
        es_print(printer, ES_PLAIN, ": %s", review->reason);
}

void es_text_function(es_printer *printer, const es_result *function)
{
    const char *kind = es_defect_name(function->kind);
    const es_witness *own = es_worst_witness(function, false);

    es_print_location(printer, function->definition->at);
    es_print(printer, level_color(function->level), "%s", es_level_name(function->level));
    if (kind)
        es_print(printer, ES_PLAIN, " (%s%s)", kind, function->assumed ? ", assumed" : "");
    else if (function->assumed)
        es_print(printer, ES_PLAIN, " (assumed)");
    es_print(printer, ES_PLAIN, ": %s", function->definition->id);
    if (function->root_definition) {
        es_print(printer, ES_PLAIN, ": the root cause is %s", function->root_definition->id);
        if (own)
            es_print(printer, ES_PLAIN, "; and here, %s", own->reason);
    } else if (function->reason) {
        es_print(printer, ES_PLAIN, ": %s", function->reason);
    }
    if (own)
        es_print(printer, ES_PLAIN, "%s", es_standard_rules_text(printer->arena, &own->cause->standard_rules));
    if (function->review)
        print_review(printer, function->review);
    es_print_newline(printer);
}

void es_text_evidence(es_printer *printer, const es_evidence *evidence)
{
    const char *words = evidence->note ? evidence->note : evidence->text;

    es_print_location(printer, evidence->at);
    es_print(printer, evidence->role == ES_ROLE_ASSUMPTION ? ES_MAGENTA : ES_CYAN, "%s:", es_role_name(evidence->role));
    if ((evidence->depth || evidence->role == ES_ROLE_GROUNDS) && evidence->function)
        es_print(printer, ES_PLAIN, " in %s:", evidence->function);
    if (words)
        es_print(printer, ES_PLAIN, " %s", words);
    es_print_newline(printer);
    if (!es_print_source(printer, evidence->at, evidence->text) && evidence->text && evidence->text != words)
        es_print_line(printer, "       | %s", evidence->text);
    if (evidence->settle) {
        es_print_line(printer, "  If that is so, a rule like this in .esaudit.yaml settles it:");
        es_print_block(printer, "    ", evidence->settle);
    }
}

void es_text_fix(es_printer *printer, const char *fix)
{
    if (!fix)
        return;
    es_print(printer, ES_GREEN, "  fix: ");
    es_print_line(printer, "%s", fix);
}

void es_text_when(es_printer *printer, const es_root_cause *defect)
{
    if (!defect)
        return;
    es_print(printer, ES_YELLOW, "  when: ");
    es_print_line(printer, "%s", es_root_cause_when(printer->arena, defect));
}

void es_text_headline(es_printer *printer, const es_finding *finding)
{
    es_print_location(printer, finding->at);
    es_text_severity(printer, finding->severity);
    es_print(printer, ES_BOLD, "%s", finding->message);
    es_print_line(printer, "%s [%s]", es_standard_rules_text(printer->arena, es_finding_standard_rules(finding)),
                  finding->check);
    es_text_when(printer, finding->defect);
}

void es_text_finding(es_printer *printer, const es_finding *finding)
{
    es_text_headline(printer, finding);
    ES_EACH(evidence, &finding->evidence) {
        if (evidence->role != ES_ROLE_PROOF) /* what still holds does not explain a finding */
            es_text_evidence(printer, evidence);
    }
    es_text_fix(printer, finding->fix);
}

void es_text_problem(es_printer *printer, const es_problem *problem)
{
    es_print_location(printer, problem->at);
    es_text_severity(printer, problem->is_tolerated ? ES_WARNING : ES_ERROR);
    es_print(printer, ES_BOLD, "%s", problem->message);
    if (problem->unit && problem->unit != problem->at.file)
        es_print(printer, ES_PLAIN, " (while parsing %s)", es_printer_path(printer, problem->unit));
    es_print_line(printer, "%s", problem->is_tolerated ? " [tolerated]" : "");
    es_print_source(printer, problem->at, NULL);
}

static void print_debt(es_printer *printer, const es_results *results)
{
    es_strings checks = {0};

    ES_EACH(finding, &results->findings) {
        if (finding->is_recorded)
            ES_PUSH(printer->arena, &checks, finding->check);
    }
    if (!checks.count)
        return;
    ES_SORT(&checks, es_compare_texts);
    es_print(printer, ES_PLAIN, "Recorded debt:");
    for (uint32_t first = 0, next = 0; first < checks.count; first = next) {
        while (next < checks.count && strcmp(checks.items[first], checks.items[next]) == 0)
            next++;
        es_print(printer, ES_PLAIN, "%s %u %s", first ? "," : "", next - first, checks.items[first]);
    }
    es_print_newline(printer);
}

static void print_defects(es_printer *printer, const es_results *results, uint32_t reached)
{
    es_root_causes causes = es_root_causes_of(printer->arena, results->functions.items, results->functions.count);
    uint32_t rare = 0;
    uint32_t discarded = 0;

    if (!causes.count)
        return;
    ES_EACH(cause, &causes) {
        rare += (*cause)->witness->is_out_of_memory;
        discarded += (*cause)->is_discarded;
    }
    es_print(printer, ES_BOLD, "%s:", es_defects_total(printer->arena, causes.count, reached));
    es_print(printer, ES_PLAIN, " %u on an ordinary exception, %u when memory runs out", causes.count - rare, rare);
    if (discarded)
        es_print(printer, ES_PLAIN, "; %u in an object that every caller discards", discarded);
    es_print_newline(printer);
}

void es_text_summary(es_printer *printer, const es_results *results)
{
    uint32_t counts[ES_NONE + 1] = {0};
    uint32_t assumed = 0;
    uint32_t reviewed = 0;

    ES_EACH(function, &results->functions) {
        counts[function->level]++;
        assumed += function->assumed;
        reviewed += function->review != NULL;
    }
    es_print(printer, ES_BOLD, "%s:", es_printer_count(printer, results->functions.count, "function"));
    for (es_level level = ES_NOTHROW; level <= ES_NONE; level++) {
        es_print(printer, ES_PLAIN, "%s ", level == ES_NOTHROW ? "" : ",");
        es_print(printer, counts[level] ? level_color(level) : ES_PLAIN, "%u %s", counts[level], es_level_name(level));
    }
    es_print(printer, ES_PLAIN, "; %u assumed", assumed);
    if (reviewed)
        es_print(printer, ES_PLAIN, ", %u reviewed", reviewed);
    es_print_newline(printer);
    print_defects(printer, results, counts[ES_NONE]);
    print_debt(printer, results);
}

const char *es_text_tally(es_printer *printer, const es_results *results)
{
    es_buffer tally = {0};

    for (es_severity severity = ES_ERROR; severity > ES_OFF; severity--) {
        uint32_t count = es_results_count_new(results, severity);

        if (count)
            es_buffer_printf(&tally, "%s%s", tally.size ? ", " : "",
                             es_printer_count(printer, count, es_severity_name(severity)));
    }
    return es_buffer_finish(&tally, printer->arena);
}
