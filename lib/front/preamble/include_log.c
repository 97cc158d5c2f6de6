#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem */
#include "front/preamble/include_log.h"

#include "base/file.h"

#include <sys/stat.h>

bool es_blob_mentions(es_blob content, const char *word)
{
    size_t length = strlen(word);

#ifdef __GLIBC__
    return content.text && memmem(content.text, content.size, word, length);
#else
    for (size_t at = 0; content.text && at + length <= content.size; at++)
        if (content.text[at] == *word && memcmp(content.text + at, word, length) == 0)
            return true;
    return false;
#endif
}

bool es_blob_uses_include_depth(es_blob content)
{
    return es_blob_mentions(content, "__BASE_FILE__") || es_blob_mentions(content, "__INCLUDE_LEVEL__");
}

es_logged_file *es_include_log_find(es_entities *e, const es_include_log *log, CXFile file)
{
    return file ? es_map_get(&log->file_by_source, es_source_of(e, file)) : NULL;
}

/* libclang gives a file's text only after the parse, and slowly. */
static es_blob read_content(es_entities *e, const es_source *source)
{
    es_blob content = {.path = es_path_join(e->scratch, e->request->root, source->path)};
    const es_blob *staged = es_overlay_find(e->request->overlay, content.path);
    struct stat status;
    es_error ignored;
    char *text;

    if (staged)
        return *staged;
    if (stat(content.path, &status) == 0 && S_ISREG(status.st_mode) &&
        es_file_read(e->scratch, content.path, &text, &content.size, &ignored))
        content.text = text;
    return content;
}

static es_logged_file *enter(es_entities *e, es_include_log *log, CXFile target)
{
    es_logged_file *file = es_include_log_find(e, log, target);

    if (!file) {
        file = ES_NEW(e->scratch, es_logged_file);
        file->source = es_source_of(e, target);
        file->content = read_content(e, file->source);
        file->step = log->step;
        es_map_put(e->scratch, &log->file_by_source, file->source, file);
        ES_PUSH(e->scratch, &log->files, file);
        log->is_unusable |= !file->content.text || es_blob_uses_include_depth(file->content);
    }
    return file;
}

void es_include_log_add(es_entities *e, es_include_log *log, CXSourceLocation at, CXFile target)
{
    CXFile file = NULL;
    unsigned offset;

    es_clang.getFileLocation(at, &file, NULL, NULL, &offset);
    es_logged_file *includer = es_include_log_find(e, log, file);
    if (includer) {
        ES_PUSH(e->scratch, &includer->includes, (es_logged_include){offset, target});
        includer->is_system_includer |= es_clang.Location_isInSystemHeader(at);
    }
    enter(e, log, target);
}

void es_include_log_add_scripted(es_entities *e, es_include_log *log, es_name header, CXFile target)
{
    log->step = header;
    es_logged_file *file = enter(e, log, target);
    if (header)
        ES_PUSH(e->scratch, &log->steps, (es_logged_header){header, target});
    else
        log->main = file;
}
