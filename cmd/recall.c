/* A `check` whose inputs have not changed prints its cached output. */
#include "audit/check_key.h"
#include "base/digest.h"
#include "base/observed.h"
#include "commands.h"

static uint64_t digest_invocation(const es_session *session)
{
    uint64_t digest = es_digest_text(0, session->audit.project.working);

    for (char **word = session->options->words; *word; word++)
        digest = es_digest_text(digest, *word);
    return es_digest_number(es_digest_number(digest, session->out.has_color), session->log.has_color);
}

static es_exit_status replay(const es_session *session, const es_run_output *run)
{
    fwrite(run->log, 1, run->log_size, session->log.stream);
    fwrite(run->out, 1, run->out_size, session->out.stream);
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

static es_exit_status run_and_keep(es_session *session, const es_run_key *key, es_error *err)
{
    es_buffer journal = {0};
    capture out, log;

    begin_capture(&out, &session->out);
    begin_capture(&log, &session->log);
    es_observed_start();
    es_exit_status status = es_command_check(session, err);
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

es_exit_status es_recall_check(es_session *session, es_error *err)
{
    es_run_key key;
    es_run_output run;

    if (session->options->since || !es_check_key_make(&session->audit, digest_invocation(session), &key))
        return es_command_check(session, err);
    return es_runs_find(session->arena, &key, &run) ? replay(session, &run) : run_and_keep(session, &key, err);
}
