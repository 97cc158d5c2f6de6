#include "output/json/json.h"

#include "results/causes.h"
#include "results/utf8.h"

#include <inttypes.h>

enum { SCHEMA = 1 };

static void put_string(FILE *stream, const char *text)
{
    fputc('"', stream);
    while (*text) {
        uint32_t character;
        size_t length = es_utf8_decode(text, &character);

        if (!length)
            fputs("\\ufffd", stream);
        else if (character == '"' || character == '\\')
            fprintf(stream, "\\%c", *text);
        else if (character == '\n')
            fputs("\\n", stream);
        else if (es_utf8_is_control(character))
            fprintf(stream, "\\u%04" PRIx32, character);
        else
            fwrite(text, 1, length, stream);
        text += length ? length : 1;
    }
    fputc('"', stream);
}

static void begin_value(es_json *json, const char *key)
{
    if (json->needs_comma)
        fputs(", ", json->stream);
    json->needs_comma = true;
    if (key)
        fprintf(json->stream, "\"%s\": ", key);
}

static void break_line(es_json *json, const char *indent)
{
    fprintf(json->stream, "%s\n%s", json->needs_comma ? "," : "", indent);
    json->needs_comma = false;
}

void es_json_open(es_json *json, const char *key, char bracket)
{
    begin_value(json, key);
    fputc(bracket, json->stream);
    json->needs_comma = false;
}

void es_json_close(es_json *json, char bracket)
{
    fputc(bracket, json->stream);
    json->needs_comma = true;
}

void es_json_text(es_json *json, const char *key, const char *text)
{
    begin_value(json, key);
    if (text)
        put_string(json->stream, text);
    else
        fputs("null", json->stream);
}

void es_json_texts(es_json *json, const char *key, const char *const *texts, size_t count)
{
    es_json_open(json, key, '[');
    for (size_t i = 0; i < count; i++)
        es_json_text(json, NULL, texts[i]);
    es_json_close(json, ']');
}

void es_json_number(es_json *json, const char *key, uint32_t number)
{
    begin_value(json, key);
    fprintf(json->stream, "%" PRIu32, number);
}

void es_json_bool(es_json *json, const char *key, bool value)
{
    begin_value(json, key);
    fputs(value ? "true" : "false", json->stream);
}

static void put_location(es_json *json, es_location at)
{
    es_json_text(json, "file", at.file);
    es_json_number(json, "line", at.line);
    es_json_number(json, "column", at.column);
}

static void put_evidence(es_json *json, const es_evidence_list *list)
{
    es_json_open(json, "evidence", '[');
    ES_EACH_STEP(evidence, list) {
        es_json_open(json, NULL, '{');
        es_json_text(json, "role", es_role_name(evidence->role));
        put_location(json, evidence->at);
        es_json_text(json, "text", evidence->text ? evidence->text : "");
        es_json_text(json, "note", evidence->note);
        es_json_text(json, "function", evidence->function);
        es_json_number(json, "depth", evidence->depth);
        es_json_text(json, "settle", evidence->settle);
        es_json_close(json, '}');
    }
    es_json_close(json, ']');
}

static void put_review(es_json *json, const es_review *review)
{
    if (!review)
        return;
    es_json_open(json, "review", '{');
    es_json_text(json, "level", es_level_name(review->level));
    es_json_text(json, "reviewer", review->reviewer);
    es_json_text(json, "reason", review->reason);
    es_json_close(json, '}');
}

static void put_weight(es_json *json, const es_root_cause *cause)
{
    es_json_number(json, "rank", cause->rank + 1);
    es_json_text(json, "trigger", es_root_cause_trigger(cause));
    es_json_bool(json, "discarded", cause->is_discarded);
}

static void put_defect(es_json *json, const es_root_cause *const *item)
{
    const es_root_cause *cause = *item;
    const es_witness *witness = cause->witness;
    es_arena scratch = {0};

    es_json_text(json, "kind", es_root_cause_kind(cause));
    es_json_text(json, "reason", witness->reason);
    put_location(json, witness->is_reviewed ? cause->function->definition->at : witness->at);
    es_json_text(json, "function", cause->function->definition->name);
    es_json_text(json, "id", cause->function->definition->id);
    put_weight(json, cause);
    es_json_text(json, "exception", witness->exception);
    es_json_text(json, "when", es_root_cause_when(&scratch, cause));
    es_json_number(json, "reach", cause->reached.count);
    es_json_texts(json, "standard_rules", cause->standard_rules.items, cause->standard_rules.count);
    es_json_text(json, "fix", witness->fix);
    put_evidence(json, &witness->chains);
    es_arena_free(&scratch);
}

static void put_ranks(es_json *json, const es_result *function)
{
    es_arena scratch = {0};
    es_root_causes causes = es_root_causes_of(&scratch, function, 1);

    es_json_open(json, "defects", '[');
    ES_EACH(cause, &causes)
        es_json_number(json, NULL, (*cause)->rank + 1);
    es_json_close(json, ']');
    es_arena_free(&scratch);
}

static void put_function(es_json *json, const es_result *function)
{
    const es_definition *definition = function->definition;
    char hash[17];

    snprintf(hash, sizeof hash, "%016" PRIx64, definition->hash);
    es_json_text(json, "id", definition->id);
    es_json_text(json, "name", definition->name);
    put_location(json, definition->at);
    es_json_number(json, "end_line", definition->end_line);
    es_json_text(json, "level", es_level_name(function->level));
    es_json_text(json, "kind", es_defect_name(function->kind));
    es_json_text(json, "reason", function->reason);
    es_json_bool(json, "assumed", function->assumed);
    es_json_bool(json, "noexcept", function->is_noexcept);
    es_json_bool(json, "any_argument", function->is_for_any_argument);
    es_json_text(json, "condition", function->condition);
    es_json_text(json, "instantiation", function->instantiation);
    es_json_text(json, "hash", hash);
    es_json_text(json, "root_cause", function->root_cause);
    put_ranks(json, function);
    es_json_text(json, "fix", function->fix);
    put_review(json, function->review);
    put_evidence(json, &function->chains);
}

static void put_finding(es_json *json, const es_finding *finding)
{
    const es_definition *definition = finding->function ? finding->function->definition : NULL;

    es_json_text(json, "check", finding->check);
    es_json_text(json, "severity", es_severity_name(finding->severity));
    put_location(json, finding->at);
    es_json_text(json, "function", definition ? definition->name : finding->function_name);
    es_json_text(json, "id", definition ? definition->id : NULL);
    es_json_text(json, "message", finding->message);
    es_json_bool(json, "recorded", finding->is_recorded);
    if (finding->cause)
        es_json_text(json, "cause", finding->cause);
    if (finding->defect)
        put_weight(json, finding->defect);
    const es_strings *cited = es_finding_standard_rules(finding);
    es_json_texts(json, "standard_rules", cited->items, cited->count);
    es_json_text(json, "fix", finding->fix);
    put_evidence(json, &finding->evidence);
}

static void put_problem(es_json *json, const es_problem *problem)
{
    put_location(json, problem->at);
    es_json_text(json, "unit", problem->unit);
    es_json_text(json, "message", problem->message);
    es_json_bool(json, "tolerated", problem->is_tolerated);
}

#define PUT_OBJECTS(json, key, array, put) \
    do {                                   \
        break_line(json, " ");             \
        es_json_open(json, key, '[');      \
        ES_EACH(item, array) {             \
            break_line(json, "  ");        \
            es_json_open(json, NULL, '{'); \
            put(json, item);               \
            es_json_close(json, '}');      \
        }                                  \
        es_json_close(json, ']');          \
    } while (0)

es_json es_json_begin(FILE *stream, const es_results *results)
{
    es_json json = {.stream = stream};
    es_arena scratch = {0};
    es_root_causes causes = es_root_causes_of(&scratch, results->functions.items, results->functions.count);

    es_json_open(&json, NULL, '{');
    es_json_number(&json, "schema", SCHEMA);
    PUT_OBJECTS(&json, "functions", &results->functions, put_function);
    PUT_OBJECTS(&json, "defects", &causes, put_defect);
    PUT_OBJECTS(&json, "findings", &results->findings, put_finding);
    PUT_OBJECTS(&json, "errors", &results->problems, put_problem);
    es_arena_free(&scratch);
    return json;
}

void es_json_end(es_json *json)
{
    fputs("}\n", json->stream);
}
