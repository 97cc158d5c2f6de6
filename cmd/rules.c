/* esaudit rules: the packs and checks in force, and what the code shows. */
#include "audit/pipeline.h"
#include "checks/checks.h"
#include "commands.h"
#include "output/json/json.h"
#include "rules/pattern.h"

static void print_checks(es_session *session, const char *heading, bool of_gate)
{
    es_print(&session->out, ES_BOLD, "%s", heading);
    es_print_newline(&session->out);
    for (const es_check *check = es_checks; check < es_checks + es_check_count; check++) {
        const es_check_setting *setting = es_check_setting_of(&session->audit.rules, check->name);

        if (of_gate != !check->run)
            continue;
        es_print(&session->out, ES_PLAIN, "  %-22s %-8s %s", check->name,
                 es_severity_name(es_check_severity(&session->audit.rules, check)), check->description);
        if (setting)
            es_print(&session->out, ES_CYAN, " (set at %s:%u)", es_printer_path(&session->out, setting->origin.at.file),
                     setting->origin.at.line);
        es_print_newline(&session->out);
    }
}

/* The packs and checks can be listed without a build, so a program that cannot be read only leaves `problem` set. */
static es_inferences infer(es_session *session, es_error *problem)
{
    session->audit.request.skips_levels = true;
    return es_audit_run(&session->audit, problem) ? es_analysis_inferences(session->audit.analysis)
                                                  : (es_inferences){0};
}

static void print_inferences(es_session *session, const es_inferences *all, const char *problem)
{
    es_printer *out = &session->out;

    es_print(out, ES_BOLD, "Inferred from the code:");
    if (problem)
        es_print(out, ES_PLAIN, " not known, because %s", problem);
    else if (!all->count)
        es_print(out, ES_PLAIN, " nothing");
    es_print_newline(out);
    ES_EACH(inference, all) {
        es_print(out, ES_PLAIN, "  %-9s %s", inference->kind, inference->text);
        es_print_newline(out);
        ES_EACH(step, &inference->shown) {
            es_print(out, ES_CYAN, "            %s:%u: `%s` %s", es_printer_path(out, step->at.file), step->at.line,
                     step->text, step->note);
            es_print_newline(out);
        }
        es_print(out, ES_PLAIN, "            to deny it: not_inferred: ['%s']",
                 es_name_pattern(session->arena, inference->name));
        es_print_newline(out);
    }
}

static void add_inferences(es_json *json, es_arena *arena, const es_inferences *all)
{
    es_json_open(json, "inferred", '[');
    ES_EACH(inference, all) {
        es_json_open(json, NULL, '{');
        es_json_text(json, "kind", inference->kind);
        es_json_text(json, "text", inference->text);
        es_json_text(json, "deny", es_name_pattern(arena, inference->name));
        es_json_open(json, "shown_by", '[');
        ES_EACH(step, &inference->shown)
            es_json_text(json, NULL, es_arena_printf(arena, "%s:%u", step->at.file, step->at.line));
        es_json_close(json, ']');
        es_json_close(json, '}');
    }
    es_json_close(json, ']');
}

static void print_text(es_session *session)
{
    es_print(&session->out, ES_BOLD, "Packs:");
    ES_EACH(pack, &session->audit.rules.packs)
        es_print(&session->out, ES_PLAIN, "%s %s", pack == session->audit.rules.packs.items ? "" : ",", *pack);
    es_print_newline(&session->out);
    print_checks(session, "Checks of the code:", false);
    print_checks(session, "Checks against the baseline:", true);
}

static void print_json(es_session *session, const es_inferences *inferences)
{
    const es_rules *rules = &session->audit.rules;
    es_json json = es_json_begin(stdout, &(es_results){0});

    es_json_texts(&json, "packs", rules->packs.items, rules->packs.count);
    es_json_open(&json, "checks", '[');
    for (const es_check *check = es_checks; check < es_checks + es_check_count; check++) {
        es_json_open(&json, NULL, '{');
        es_json_text(&json, "name", check->name);
        es_json_text(&json, "severity", es_severity_name(es_check_severity(rules, check)));
        es_json_text(&json, "default", es_severity_name(check->severity));
        es_json_bool(&json, "gate", !check->run);
        es_json_text(&json, "description", check->description);
        es_json_close(&json, '}');
    }
    es_json_close(&json, ']');
    if (inferences)
        add_inferences(&json, session->arena, inferences);
    es_json_end(&json);
}

es_exit_status es_command_rules(es_session *session, es_error *err)
{
    if (session->options->request.operands.count && !session->options->request.has_flags) {
        es_error_set(err, "`rules` takes no path, but got \"%s\"; files go with `-- FLAGS`",
                     session->options->request.operands.items[0]);
        return ES_STATUS_NOT_DONE;
    }
    if (session->options->suggests)
        return es_command_suggest(session, err);
    es_error problem = {0};
    es_inferences inferences = infer(session, &problem);
    bool is_known = session->audit.analysis != NULL;

    if (session->options->format == ES_FORMAT_JSON) {
        print_json(session, is_known ? &inferences : NULL);
    } else {
        print_text(session);
        print_inferences(session, &inferences, is_known ? NULL : problem.message);
    }
    return ES_STATUS_FINE;
}
