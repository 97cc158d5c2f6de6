/* The configuration and the compile commands are cheap, so every run reads them, and they go into the key. What is
 * read after them, from the baseline to the last absent header, goes into the journal. */
#include "recall.h"

#include "base/digest.h"
#include "base/observed.h"
#include "cache/runs.h"
#include "extract/tool.h"

/* The journal does not see what git answers, and shards are to be verified. */
static bool can_recall(const es_options *options)
{
    return !options->no_cache && !options->is_staged && !options->since && !options->facts.count;
}

static uint64_t add_texts(uint64_t digest, const es_strings *texts)
{
    ES_EACH(text, texts)
        digest = es_digest_text(digest, *text);
    return es_digest_number(digest, texts->count);
}

static uint64_t digest_request(const es_audit *audit, char **argv)
{
    uint64_t digest = es_digest_text(0, audit->project.working);

    for (char **word = argv; *word; word++)
        digest = es_digest_text(digest, *word);
    return es_digest_number(es_digest_number(digest, audit->out.has_color), audit->log.has_color);
}

static uint64_t digest_premises(const es_audit *audit, const struct stat *program)
{
    static const char *const variables[] = {"CPATH", "CPLUS_INCLUDE_PATH", "ESAUDIT_TIMEOUT", "ESAUDIT_MEMORY",
                                            "ESAUDIT_SHARE_HEADERS"};
    uint64_t digest = es_digest_number(es_status_digest(program), es_tool_digest(&audit->rules));

    for (size_t i = 0; i < ES_COUNT(variables); i++)
        digest = es_digest_optional(digest, getenv(variables[i]));
    digest = es_digest_optional(es_digest_text(digest, audit->project.root), audit->project.config);
    digest = add_texts(es_digest_number(digest, audit->rules.text_digest), &audit->paths);
    ES_EACH(unit, &audit->commands.units) {
        digest = es_digest_text(es_digest_text(digest, unit->file), unit->directory);
        digest = es_digest_optional(add_texts(digest, &unit->flags), unit->problem);
        digest = es_digest_optional(digest, unit->link);
    }
    return es_digest_optional(digest, audit->commands.database);
}

static es_exit_status replay(const es_audit *audit, const es_run_output *run)
{
    fwrite(run->log, 1, run->log_size, audit->log.stream);
    fwrite(run->out, 1, run->out_size, audit->out.stream);
    return (es_exit_status)run->status;
}

/* What a printer prints, held back in memory. */
typedef struct capture {
    es_printer *printer;
    FILE *stream; /* its own */
    char *text;
    size_t size;
} capture;

static void begin_capture(capture *held, es_printer *printer)
{
    *held = (capture){.printer = printer, .stream = printer->stream};
    printer->stream = open_memstream(&held->text, &held->size);
    if (!printer->stream)
        printer->stream = held->stream;
}

/* Passes the text on. False when it is not all that was printed. */
static bool end_capture(capture *held)
{
    FILE *memory = held->printer->stream;

    if (memory == held->stream)
        return false;
    bool is_whole = !ferror(memory);
    is_whole &= fclose(memory) == 0;
    held->printer->stream = held->stream;
    if (held->text)
        fwrite(held->text, 1, held->size, held->stream);
    return is_whole;
}

static es_exit_status run_and_keep(es_audit *audit, const es_run_key *key, es_error *err)
{
    es_buffer journal = {0};
    capture out, log;

    begin_capture(&out, &audit->out);
    begin_capture(&log, &audit->log);
    es_observed_start();
    es_exit_status status = es_command_check(audit, err);
    bool is_whole = es_observed_finish(&journal);
    is_whole &= end_capture(&log);
    is_whole &= end_capture(&out);
    if (is_whole && status != ES_STATUS_NOT_DONE)
        es_runs_keep(key, &(es_run_output){(int)status, out.text, log.text, out.size, log.size}, &journal);
    free(out.text);
    free(log.text);
    es_buffer_free(&journal);
    return status;
}

es_exit_status es_recall_check(es_audit *audit, char **argv, es_error *err)
{
    struct stat program;
    es_run_output run;

    if (!can_recall(audit->options) || stat("/proc/self/exe", &program) != 0 || !es_audit_find_commands(audit, err))
        return es_command_check(audit, err);
    es_run_key key = {audit->project.root, digest_request(audit, argv), digest_premises(audit, &program)};
    return es_runs_find(audit->arena, &key, &run) ? replay(audit, &run) : run_and_keep(audit, &key, err);
}
