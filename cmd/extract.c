/* esaudit extract: one shard's facts, for another run's --facts. */
#include "audit/pipeline.h"
#include "base/file.h"
#include "base/limits.h"
#include "commands.h"
#include "publish.h"

es_exit_status es_command_extract(es_session *session, es_error *err)
{
    const es_options *options = session->options;
    es_buffer file = {0};

    if (!options->output) {
        es_error_set(err, "`extract` needs a file to write: -o FILE");
        return ES_STATUS_NOT_DONE;
    }
    if (options->request.facts.count || (options->request.operands.count && !options->request.has_flags)) {
        es_error_set(err, "`extract` takes neither --facts nor a path; --shard K/N says what it parses");
        return ES_STATUS_NOT_DONE;
    }
    bool ok = es_audit_extract_shard(&session->audit, options->shard, &file, err) &&
              (file.size <= (size_t)ES_LARGEST_SHARD_MIB << 20 ||
               es_error_set(err, "the facts are larger than %d MiB; divide them into more shards with --shard K/N",
                            ES_LARGEST_SHARD_MIB)) &&
              es_file_replace(options->output, file.bytes, file.size, err);
    es_buffer_free(&file);
    if (!ok)
        return ES_STATUS_NOT_DONE;
    uint32_t count = session->audit.extraction.parsed_count + session->audit.extraction.cached_count;
    if (options->format == ES_FORMAT_TEXT)
        es_print_line(&session->out, "Wrote the facts of %s to %s.", es_printer_count(&session->out, count, "file"),
                      options->output);
    es_publish(session, &session->audit.results);
    return ES_STATUS_FINE;
}
