/* esaudit rules: the packs and checks in force. It parses no C++. */
#include "checks/checks.h"
#include "commands.h"
#include "output/json/json.h"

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

static void print_text(es_session *session)
{
    es_print(&session->out, ES_BOLD, "Packs:");
    ES_EACH(pack, &session->audit.rules.packs)
        es_print(&session->out, ES_PLAIN, "%s %s", pack == session->audit.rules.packs.items ? "" : ",", *pack);
    es_print_newline(&session->out);
    print_checks(session, "Checks of the code:", false);
    print_checks(session, "Checks against the baseline:", true);
}

static void print_json(const es_rules *rules)
{
    es_json json = es_json_begin(stdout, &(es_results){0});

    es_json_open(&json, "packs", '[');
    ES_EACH(pack, &rules->packs)
        es_json_text(&json, NULL, *pack);
    es_json_close(&json, ']');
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
    if (session->options->format == ES_FORMAT_JSON)
        print_json(&session->audit.rules);
    else
        print_text(session);
    return ES_STATUS_FINE;
}
