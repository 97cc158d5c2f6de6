/* esaudit init: a commented configuration, and a first baseline that records the code as it is. */
#include "audit/init.h"
#include "base/file.h"
#include "commands.h"
#include "output/text/findings.h"
#include "output/text/text.h"
#include "project/layout.h"
#include "recorded.h"

enum { MOST_NAMED = 6 };

static void print_some(es_printer *out, const char *heading, const es_strings *names)
{
    if (!names->count)
        return;
    es_print(out, ES_PLAIN, "%s:", heading);
    for (uint32_t i = 0; i < names->count && i < MOST_NAMED; i++)
        es_print(out, ES_PLAIN, "%s %s", i ? "," : "", names->items[i]);
    if (names->count > MOST_NAMED)
        es_print(out, ES_PLAIN, " and %u more", names->count - MOST_NAMED);
    es_print_newline(out);
}

static void print_scope(es_session *session)
{
    es_printer *out = &session->out;
    es_strings uncompiled = {0};
    uint32_t sources = 0;
    uint32_t headers = 0;
    es_name last = NULL;

    ES_EACH(function, &session->audit.results.functions) {
        es_name file = function->definition->at.file;

        sources += file != last && es_layout_is_source(file);
        headers += file != last && !es_layout_is_source(file);
        last = file;
    }
    ES_EACH(each, &session->audit.uncompiled)
        ES_PUSH(session->arena, &uncompiled, es_printer_path(out, each->file));
    es_print_line(out, "In scope: the functions of %s and %s.", es_printer_count(out, sources, "source"),
                  es_printer_count(out, headers, "header"));
    print_some(out, "Left out by `exclude`", &session->audit.rules.exclude);
    print_some(out, "Left out by `unaudited`", &session->audit.rules.unaudited);
    print_some(out,
               session->audit.commands.are_headers ? "Not audited, since no header includes them"
                                                   : "Not audited, since the build does not compile them",
               &uncompiled);
}

static void print_header_flags(es_printer *out, const es_init_settings *settings)
{
    const es_strings *flags = &settings->header_flags;

    es_print(out, ES_PLAIN, "Header-only: the headers are compiled with %s",
             flags->count ? es_join_texts(out->arena, flags->items, flags->count, " ") : "the default flags");
    if (settings->flags_file)
        es_print(out, ES_PLAIN, ", from %s", settings->flags_file);
    es_print_line(out, ". `header_flags` changes that.");
}

static void print_unmet(es_printer *out, const es_findings *unmet)
{
    if (!unmet->count)
        return;
    es_text_findings(out, unmet, ES_DETAIL_SCREEN);
    es_print_line(out, "A requirement is not recorded as debt, so `check` will fail with %s.",
                  es_printer_count(out, unmet->count, "error"));
}

static void print_text(es_session *session, const es_init_outcome *done)
{
    const es_baseline_file *file = &done->file;
    es_printer *out = &session->out;
    es_options later = *session->options;

    if (done->settings.is_header_only)
        print_header_flags(out, &done->settings);
    later.request.has_flags = session->audit.request.has_flags;
    later.request.flags = session->audit.request.flags;
    print_scope(session);
    es_text_summary(out, &done->recorded);
    print_unmet(out, &done->update.unmet);
    if (session->audit.project.config) {
        es_print_line(
            out, "Wrote %s, and %s %s. Commit them, and run this in CI:", file->name,
            done->settings.is_header_only ? "added `header_flags` to" : "kept",
            es_printer_path(out, es_path_relative(session->audit.project.root, session->audit.project.config)));
    } else {
        es_print_line(out, "Wrote " ES_CONFIG_NAME " and %s. Commit them, and run this in CI:", file->name);
        later.request.database = NULL;
        later.request.include = (es_strings){0};
    }
    es_print(out, ES_BOLD, "  %s",
             es_options_suggest(session->arena, &later, "check", &session->options->request.operands));
    es_print_newline(out);
}

es_exit_status es_command_init(es_session *session, es_error *err)
{
    es_init_outcome done;

    if (session->options->request.operands.count && !session->options->request.has_flags) {
        es_error_set(
            err, "`init` takes no paths with a database or for a header-only library; --include GLOB picks the files");
        return ES_STATUS_NOT_DONE;
    }
    if (!es_audit_init(&session->audit, &done, err))
        return ES_STATUS_NOT_DONE;
    if (session->options->format == ES_FORMAT_JSON)
        es_print_update_json(&done.recorded, &done.file, &done.update, true);
    else
        print_text(session, &done);
    return ES_STATUS_FINE;
}
