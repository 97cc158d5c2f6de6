/* esaudit rules --suggest: rules mined from the code. The text is a valid pack, with the evidence as comments. */
#include "suggest/suggest.h"
#include "audit/coverage.h"
#include "audit/pipeline.h"
#include "commands.h"
#include "output/json/json.h"

enum { MOST_LISTED = 5 };

static const char *const kinds[] = {
    [ES_SUGGEST_INVARIANT] = "invariants", [ES_SUGGEST_PAIR] = "pairs", [ES_SUGGEST_FUNCTION] = "functions"};

static void print_functions(es_printer *out, const char *label, const es_definitions *list)
{
    for (uint32_t i = 0; i < list->count && i < MOST_LISTED; i++)
        es_print_line(out, "  #   %-16s %s:%u: %s", i ? "" : label, es_printer_path(out, list->items[i]->at.file),
                      list->items[i]->at.line, list->items[i]->id);
    if (list->count > MOST_LISTED)
        es_print_line(out, "  #   %-16s and %u more", "", list->count - MOST_LISTED);
}

static void print_suggestion(es_printer *out, const es_suggestion *suggestion)
{
    es_print_line(out, "  # %s", suggestion->why);
    print_functions(out, "seen in", &suggestion->seen_in);
    print_functions(out, "but not in", &suggestion->exceptions);
    print_functions(out, "would turn None", &suggestion->turn_none);
    print_functions(out, "would rise", &suggestion->rise);
    print_functions(out, "would be settled", &suggestion->settled);
    if (suggestion->rise.count)
        es_print_line(out, "  # Levels rise because the rule replaces what the bodies change. Check that they may.");
    es_print_line(out, "  - %s", suggestion->rule);
}

static void print_text(es_printer *out, const es_suggestions *suggestions)
{
    es_print_line(out, "%s",
                  suggestions->count ? "# Suggested rules, best first. Keep those that are true of your code."
                                     : "# The code suggests no rules.");
    ES_EACH(suggestion, suggestions) {
        bool is_first = suggestion == suggestions->items || suggestion[-1].kind != suggestion->kind;

        es_print_newline(out);
        if (is_first)
            es_print_line(out, "%s:", kinds[suggestion->kind]);
        print_suggestion(out, suggestion);
    }
}

static void put_functions(es_json *json, const char *key, const es_definitions *list)
{
    es_json_open(json, key, '[');
    ES_EACH(definition, list) {
        es_json_open(json, NULL, '{');
        es_json_text(json, "id", (*definition)->id);
        es_json_text(json, "name", (*definition)->name);
        es_json_text(json, "file", (*definition)->at.file);
        es_json_number(json, "line", (*definition)->at.line);
        es_json_close(json, '}');
    }
    es_json_close(json, ']');
}

static void print_json(const es_session *session, const es_suggestions *suggestions)
{
    es_json json = es_json_begin(stdout, &(es_results){.problems = session->audit.results.problems});

    es_json_open(&json, "suggestions", '[');
    ES_EACH(suggestion, suggestions) {
        es_json_open(&json, NULL, '{');
        es_json_text(&json, "kind", kinds[suggestion->kind]);
        es_json_texts(&json, "names", suggestion->names.items, suggestion->names.count);
        es_json_texts(&json, "calls", suggestion->calls.items, suggestion->calls.count);
        es_json_text(&json, "rule", suggestion->rule);
        es_json_number(&json, "score", suggestion->score);
        es_json_text(&json, "why", suggestion->why);
        put_functions(&json, "seen_in", &suggestion->seen_in);
        put_functions(&json, "exceptions", &suggestion->exceptions);
        put_functions(&json, "turn_none", &suggestion->turn_none);
        put_functions(&json, "rise", &suggestion->rise);
        put_functions(&json, "settled", &suggestion->settled);
        es_json_close(&json, '}');
    }
    es_json_close(&json, ']');
    es_json_end(&json);
}

static es_strings files_with_definitions(es_session *session)
{
    es_strings files = {0};

    ES_EACH(symbol, &session->audit.extraction.program.symbols)
        if ((*symbol)->declaration->definition)
            ES_PUSH(session->arena, &files, (*symbol)->declaration->definition->at.file);
    return files;
}

es_exit_status es_command_suggest(es_session *session, es_error *err)
{
    bool is_quick = session->options->request.skips_levels;

    if (!es_audit_run(&session->audit, err))
        return ES_STATUS_NOT_DONE;
    es_strings known = is_quick ? files_with_definitions(session) : (es_strings){0};
    if (!es_coverage_verify_paths(&session->audit, &known, err))
        return ES_STATUS_NOT_DONE;
    es_suggestions suggestions = es_suggest(session->audit.analysis, is_quick ? NULL : &session->audit.results);
    if (!es_rules_verify(&session->audit.rules, err))
        return ES_STATUS_NOT_DONE;
    if (session->options->format == ES_FORMAT_JSON)
        print_json(session, &suggestions);
    else
        print_text(&session->out, &suggestions);
    return ES_STATUS_FINE;
}
