#include "sample.h"

#include "base/buffer.h"
#include "baseline/findings.h"

#include <assert.h>
#include <xxhash.h>

enum { MOST_FUNCTIONS = 16 };

/* The bytes that the front end hashes, if each character is a token. */
static uint64_t hash_of(const char *body)
{
    es_buffer bytes = {0};

    for (; *body; body++)
        es_buffer_append(&bytes, (char[]){'\0', *body}, 2);
    uint64_t hash = XXH3_64bits(bytes.bytes, bytes.size);
    es_buffer_free(&bytes);
    return hash;
}

es_result *sample_add(es_results *code, const char *file, const char *id, const char *body, es_level level)
{
    es_definition *definition = ES_NEW(&test_arena, es_definition);
    const char *written = id; /* A function inside its namespace or class is written without them. */
    uint32_t line = code->functions.count + 1;

    for (const char *at = id; *at && *at != '('; at++)
        written = *at == ':' ? at + 1 : written;
    const char *tokens = es_arena_printf(&test_arena, "%s%s", written, body);
    *definition = (es_definition){.id = es_intern(id),
                                  .name = es_id_name(id),
                                  .at = {es_intern(file), line, 1},
                                  .first_line = line,
                                  .end_line = line,
                                  .hash = XXH3_64bits(tokens, strlen(tokens)),
                                  .body_hash = hash_of(body)};
    if (!code->functions.items)
        code->functions.items = ES_NEW_ARRAY(&test_arena, es_result, MOST_FUNCTIONS);
    assert(code->functions.count < MOST_FUNCTIONS);
    es_result *function = &code->functions.items[code->functions.count++];
    *function = (es_result){.definition = definition, .level = level};
    return function;
}

es_result *sample_add_leak(es_results *code, const char *file, const char *id, const char *body, const char *witness)
{
    es_result *function = sample_add(code, file, id, body, ES_NONE);

    function->kind = ES_DEFECT_LEAK;
    function->reason = witness;
    sample_witness(function, witness);
    return function;
}

void sample_witness(es_result *function, const char *witness)
{
    ES_PUSH(&test_arena, &function->witnesses,
            (es_witness){.key = es_intern(witness), .at = function->definition->at, .reason = witness});
}

void sample_call(es_result *caller, const es_result *callee)
{
    ES_PUSH(&test_arena, &caller->callees, callee);
}

void sample_assume(es_result *function, const char *assumption)
{
    function->assumed = true;
    ES_PUSH(&test_arena, &function->assumptions, assumption);
}

void sample_find(es_results *code, const es_result *function, const char *check, es_severity severity, const char *key)
{
    ES_PUSH(&test_arena, &code->findings,
            (es_finding){.check = check,
                         .severity = severity,
                         .at = function->definition->at,
                         .function = function,
                         .function_name = function->definition->name,
                         .message = key,
                         .key = key});
}

es_gate sample_gate(const es_baseline *baseline, const es_results *code)
{
    return es_gate_compare(&test_arena, baseline, code, &(es_gate_options){.revision = SAMPLE_REVISION});
}

es_update sample_update(const es_baseline *baseline, const es_results *code, const char *path, const char *reason)
{
    es_gate gate = sample_gate(baseline, code);
    es_strings paths = {.items = &path, .count = path != NULL};
    es_update update = es_update_plan(&gate, &paths, reason);
    const char *text = es_baseline_format(&test_arena, &update.baseline);
    es_error err = {0};

    es_baseline_parse(&test_arena, "sample", text, strlen(text), &update.baseline, &err);
    EXPECT_TEXT(err.message, "");
    return update;
}

es_baseline sample_init(const es_results *code)
{
    return sample_update(&(es_baseline){0}, code, NULL, NULL).baseline;
}

const char *sample_list(const es_findings *findings)
{
    es_buffer list = {0};

    ES_EACH(finding, findings)
        es_buffer_printf(&list, "%s%s %s %s", list.size ? ", " : "",
                         finding->is_recorded ? "recorded" : es_severity_name(finding->severity), finding->check,
                         finding->function_name);
    return es_buffer_finish(&list, &test_arena);
}

es_findings sample_findings(const es_baseline *baseline, const es_results *code)
{
    es_gate gate = sample_gate(baseline, code);

    return es_gate_findings(&gate).findings;
}

const char *sample_check(const es_baseline *baseline, const es_results *code)
{
    es_findings findings = sample_findings(baseline, code);

    return sample_list(&findings);
}
