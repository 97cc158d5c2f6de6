#include "front/preamble/verify.h"

#include "base/text.h"
#include "project/flags.h"

#include <xxhash.h>

typedef struct checker {
    es_tu *tu;
    const es_preamble *preamble;
    const es_include_log *log;
    es_map readings; /* a recorded file -> how often the compiler read it */
    es_map checked;  /* of es_preamble_file */
} checker;

/* ---- What happened ---- */

static const es_logged_file *file_of(const checker *c, CXFile file)
{
    return es_include_log_find(c->tu, c->log, file);
}

static uintptr_t readings_of(const checker *c, const es_logged_file *file)
{
    return (uintptr_t)es_map_get(&c->readings, file);
}

static void count_reading(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    checker *c = data;
    const es_logged_file *read = file_of(c, file);

    (void)stack;
    (void)depth;
    if (read)
        es_map_put(c->tu->scratch, &c->readings, read, (void *)(readings_of(c, read) + 1));
}

static const es_preamble_header *find_step(const es_preamble_headers *steps, es_name header)
{
    ES_EACH(step, steps)
        if (step->header == header)
            return step;
    return NULL;
}

static const es_logged_file *file_behind(const checker *c, const es_preamble_file *node);

/* NULL when the directive was never reached. */
static CXFile target_of(const checker *c, const es_preamble_file *includer, uint32_t offset)
{
    const es_logged_file *file = file_behind(c, includer);

    for (uint32_t i = 0; file && i < file->includes.count; i++)
        if (file->includes.items[i].offset == offset)
            return file->includes.items[i].target;
    return NULL;
}

static const es_logged_file *file_behind(const checker *c, const es_preamble_file *node)
{
    return node->includer ? file_of(c, target_of(c, node->includer, node->offset)) : c->log->main;
}

/* ---- The conditions ---- */

static bool lies_in(const es_preamble_header *step, const es_preamble_file *node)
{
    for (const es_preamble_file *around = step ? step->includer : NULL; around; around = around->includer)
        if (around == node)
            return true;
    return false;
}

/* As in `-DLOUD=MACRO`, by which a header reads MACRO without spelling it. */
static bool is_in_a_value(const checker *c, es_name macro)
{
    ES_EACH(flag, &c->tu->request->flags) {
        const char *value = strchr(*flag, '=');

        if (value && es_blob_mentions((es_blob){.text = value, .size = strlen(value)}, macro))
            return true;
    }
    return false;
}

/* The file's leading includes were parsed before the file itself. That is sound only if none of them included the
 * file or mentioned its guard, and the file is no system header, which would have made them system headers too. */
static bool is_as_predicted(checker *c, const es_preamble_file *node)
{
    if (!node || !es_map_add(c->tu->scratch, &c->checked, node))
        return true;

    const es_logged_file *file = file_behind(c, node);
    es_name guard = node->leading->guard;
    if (!file || readings_of(c, file) != 1 || file->is_system_includer ||
        XXH3_64bits(file->content.text, file->content.size) != node->leading->digest ||
        lies_in(find_step(&c->preamble->ordered, file->step), node) || (guard && is_in_a_value(c, guard)))
        return false;
    for (uint32_t i = 0; guard && c->log->files.items[i] != file; i++)
        if (es_blob_mentions(c->log->files.items[i]->content, guard))
            return false;
    return is_as_predicted(c, node->includer);
}

/* Whether the unit itself includes the file that was parsed ahead, and that second include had no effect. */
static bool is_included_by_unit(checker *c, const es_logged_header *taken)
{
    const es_preamble_header *step = find_step(&c->preamble->unordered, taken->header);
    const es_logged_file *file = file_of(c, taken->target);

    if (!step)
        step = find_step(&c->preamble->ordered, taken->header);
    if (!step || !is_as_predicted(c, step->includer))
        return false;
    CXFile own = target_of(c, step->includer, step->offset);
    if (step->is_standard && !file->source->is_under_root)
        return file_of(c, own) == file;
    /* Equal handles mean the same file under the same name. */
    return own == taken->target && readings_of(c, file) == 1;
}

/* Only the standard library's own files are known to work in any order. */
static bool may_be_reordered(const checker *c, const es_logged_file *file, const es_strings *folders)
{
    es_name name = es_take_string(es_clang.getFileName(file->source->file));

    ES_EACH(folder, folders)
        if (es_has_prefix(name, *folder))
            return false;
    ES_EACH(condition, &c->preamble->conditions)
        if (es_blob_mentions(file->content, *condition))
            return false;
    return !file->source->is_under_root;
}

bool es_preamble_verify(es_tu *tu, const es_preamble *preamble, const es_include_log *log)
{
    checker c = {.tu = tu, .preamble = preamble, .log = log};
    es_strings folders = es_flags_search_folders(tu->scratch, &tu->request->flags);

    es_clang.getInclusions(tu->unit, count_reading, &c);
    if (log->is_unusable || !is_as_predicted(&c, preamble->file))
        return false;
    ES_EACH(condition, &preamble->conditions)
        if (is_in_a_value(&c, *condition))
            return false;
    ES_EACH(taken, &log->steps)
        if (!is_included_by_unit(&c, taken))
            return false;
    ES_EACH(file, &log->files)
        if (find_step(&preamble->unordered, (*file)->step) && !may_be_reordered(&c, *file, &folders))
            return false;
    return true;
}
