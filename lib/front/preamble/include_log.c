#include "front/preamble/include_log.h"

#include "base/file.h"

#include <sys/stat.h>

bool es_blob_uses_include_depth(es_blob content)
{
    return es_blob_mentions(content, "__BASE_FILE__") || es_blob_mentions(content, "__INCLUDE_LEVEL__");
}

es_logged_file *es_include_log_find(es_tu *tu, const es_include_log *log, CXFile file)
{
    return file ? es_map_get(&log->file_by_source, es_source_of(tu, file)) : NULL;
}

/* libclang gives a file's text only after the parse, and slowly. */
static es_blob read_content(es_tu *tu, const es_source *source)
{
    es_blob content = {.path = es_path_join(tu->scratch, tu->request->root, source->path)};
    const es_blob *staged = es_overlay_find(tu->request->overlay, content.path);
    struct stat status;
    es_error ignored;
    char *text;

    if (staged)
        return *staged;
    if (stat(content.path, &status) == 0 && S_ISREG(status.st_mode) &&
        es_file_read(tu->scratch, content.path, &text, &content.size, &ignored))
        content.text = text;
    return content;
}

static es_logged_file *enter(es_tu *tu, es_include_log *log, CXFile target)
{
    es_logged_file *file = es_include_log_find(tu, log, target);

    if (!file) {
        file = ES_NEW(tu->scratch, es_logged_file);
        file->source = es_source_of(tu, target);
        file->content = read_content(tu, file->source);
        file->step = log->step;
        es_map_put(tu->scratch, &log->file_by_source, file->source, file);
        ES_PUSH(tu->scratch, &log->files, file);
        log->is_unusable |= !file->content.text || es_blob_uses_include_depth(file->content);
    }
    return file;
}

void es_include_log_add(es_tu *tu, es_include_log *log, CXSourceLocation at, CXFile target)
{
    CXFile file = NULL;
    unsigned offset;

    es_clang.getFileLocation(at, &file, NULL, NULL, &offset);
    es_logged_file *includer = es_include_log_find(tu, log, file);
    if (includer) {
        ES_PUSH(tu->scratch, &includer->includes, (es_logged_include){offset, target});
        includer->is_system_includer |= es_clang.Location_isInSystemHeader(at);
    }
    enter(tu, log, target);
}

void es_include_log_add_scripted(es_tu *tu, es_include_log *log, es_name header, CXFile target)
{
    log->step = header;
    es_logged_file *file = enter(tu, log, target);
    if (header)
        ES_PUSH(tu->scratch, &log->steps, (es_logged_header){header, target});
    else
        log->main = file;
}
