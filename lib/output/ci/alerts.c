#include "output/ci/alerts.h"

#include "base/buffer.h"
#include "base/digest.h"
#include "results/causes.h"
#include "results/utf8.h"

#include <inttypes.h>

/* Findings that are otherwise alike are told apart by their order. */
static const char *fingerprint(const es_publication *publication, es_map *taken, const es_finding *finding)
{
    const es_definition *definition = finding->function ? finding->function->definition : NULL;
    const char *path = es_places_path(&publication->places, definition ? definition->at.file : finding->at.file);
    uint64_t digest = es_digest_text(0, finding->check);

    digest = es_digest_text(digest, path ? path : "");
    digest = es_digest_text(digest, definition ? definition->id : finding->message);
    digest = es_digest_text(digest, finding->key ? finding->key : "");
    while (!digest || es_map_get_id(taken, digest))
        digest = es_digest_number(digest, 1);
    es_map_put_id(publication->arena, taken, digest, finding);
    return es_arena_printf(publication->arena, "%016" PRIx64, digest);
}

/* A defect goes before the callers that it weakens, and those before the baseline's bookkeeping. */
static int urgency(const es_finding *finding)
{
    bool is_echo = finding->function && finding->function->kind == ES_DEFECT_CALLEE;
    int detail = finding->kind == ES_FINDING_UNSAFE ? 3 : !finding->evidence.count ? 0 : is_echo ? 1 : 2;

    return (int)finding->severity * 4 + detail;
}

static int compare_alerts(const void *left, const void *right)
{
    const es_finding *a = ((const es_alert *)left)->finding;
    const es_finding *b = ((const es_alert *)right)->finding;

    if (urgency(a) != urgency(b))
        return urgency(b) - urgency(a);
    /* Both lie in one array, whose order decides a tie. */
    return a->defect != b->defect ? es_root_cause_compare(a->defect, b->defect) : (a > b) - (a < b);
}

static es_alerts make_alerts(const es_publication *publication, const es_findings *findings)
{
    es_alerts alerts = {0};
    es_map taken = {0};

    ES_EACH(finding, findings) {
        if (!finding->is_recorded && finding->severity != ES_OFF)
            ES_PUSH(publication->arena, &alerts, (es_alert){finding, fingerprint(publication, &taken, finding)});
    }
    ES_SORT(&alerts, compare_alerts);
    return alerts;
}

es_alerts es_alerts_of_findings(const es_publication *publication)
{
    return make_alerts(publication, &publication->results->findings);
}

es_alerts es_alerts_of_problems(const es_publication *publication)
{
    es_findings findings = {0};

    ES_EACH(problem, &publication->results->problems) {
        es_finding finding = {.check = "not-audited",
                              .severity = problem->is_tolerated ? ES_WARNING : ES_ERROR,
                              .at = problem->at.file ? problem->at : (es_location){.file = problem->unit},
                              .message = problem->message};

        ES_PUSH(publication->arena, &findings, finding);
    }
    return make_alerts(publication, &findings);
}

const char *es_legible(es_arena *arena, const char *text)
{
    es_buffer shown = {0};

    while (*text) {
        uint32_t character;
        size_t length = es_utf8_decode(text, &character);

        if (length && !es_utf8_is_control(character) && character != 0xfffe && character != 0xffff) {
            es_buffer_append(&shown, text, length);
            text += length;
        } else {
            es_buffer_printf(&shown, "\\x%02x", (unsigned char)*text++);
        }
    }
    return es_buffer_finish(&shown, arena);
}

const char *es_describe_step(es_arena *arena, const es_evidence *step)
{
    const char *words = step->note ? step->note : step->text;
    es_buffer line = {0};

    es_buffer_puts(&line, es_role_name(step->role));
    if ((step->depth || step->role == ES_ROLE_GROUNDS) && step->function)
        es_buffer_printf(&line, ": in %s", step->function);
    if (words)
        es_buffer_printf(&line, ": %s", words);
    return es_buffer_finish(&line, arena);
}

const char *es_describe_headline(es_arena *arena, const es_finding *finding)
{
    const char *when = es_root_cause_when(arena, finding->defect);
    const char *cited = es_standard_rules_text(arena, es_finding_standard_rules(finding));

    return es_arena_printf(arena, "%s%s%s%s", finding->message, cited, when ? ". When: " : "", when ? when : "");
}

es_strings es_describe_finding(const es_publication *publication, const es_finding *finding)
{
    es_arena *arena = publication->arena;
    es_strings lines = {0};

    ES_PUSH(arena, &lines, es_legible(arena, es_describe_headline(arena, finding)));
    ES_EACH(step, &finding->evidence) {
        const char *path = es_places_path(&publication->places, step->at.file);
        const char *words = es_describe_step(arena, step);

        if (path)
            words = es_arena_printf(arena, "%s:%u: %s", path, step->at.line, words);
        ES_PUSH(arena, &lines, es_legible(arena, words));
    }
    if (finding->fix)
        ES_PUSH(arena, &lines, es_legible(arena, es_arena_printf(arena, "Fix: %s", finding->fix)));
    return lines;
}
