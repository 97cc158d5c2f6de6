#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem */
#include "front/record.h"

#include "base/file.h"

#include <sys/stat.h>

bool es_record_mentions(es_blob content, const char *word)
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

bool es_record_minds_depth(es_blob content)
{
    return es_record_mentions(content, "__BASE_FILE__") || es_record_mentions(content, "__INCLUDE_LEVEL__");
}

es_recorded_file *es_record_file(es_entities *e, const es_parse_record *record, CXFile file)
{
    return file ? es_map_get(&record->file_by_source, es_source_of(e, file)) : NULL;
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

static es_recorded_file *enter(es_entities *e, es_parse_record *record, CXFile target)
{
    es_recorded_file *file = es_record_file(e, record, target);

    if (!file) {
        file = ES_NEW(e->scratch, es_recorded_file);
        file->source = es_source_of(e, target);
        file->content = read_content(e, file->source);
        file->step = record->step;
        es_map_put(e->scratch, &record->file_by_source, file->source, file);
        ES_PUSH(e->scratch, &record->files, file);
        record->is_spoilt |= !file->content.text || es_record_minds_depth(file->content);
    }
    return file;
}

void es_record_include(es_entities *e, es_parse_record *record, CXSourceLocation at, CXFile target)
{
    CXFile file = NULL;
    unsigned offset;

    es_clang.getFileLocation(at, &file, NULL, NULL, &offset);
    es_recorded_file *includer = es_record_file(e, record, file);
    if (includer) {
        ES_PUSH(e->scratch, &includer->includes, (es_recorded_include){offset, target});
        includer->is_system_includer |= es_clang.Location_isInSystemHeader(at);
    }
    enter(e, record, target);
}

void es_record_step(es_entities *e, es_parse_record *record, es_name header, CXFile target)
{
    record->step = header;
    es_recorded_file *file = enter(e, record, target);
    if (header)
        ES_PUSH(e->scratch, &record->steps, (es_recorded_step){header, target});
    else
        record->main = file;
}
