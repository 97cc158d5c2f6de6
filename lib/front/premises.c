#include "front/premises.h"

#include "base/text.h"
#include "project/flags.h"

#include <xxhash.h>

typedef struct checker {
    es_entities *e;
    const es_opening *opening;
    const es_parse_record *record;
    es_map readings; /* a recorded file -> how often the compiler read it */
    es_map checked;  /* of es_opened */
} checker;

/* ---- What happened ---- */

static const es_recorded_file *file_of(const checker *c, CXFile file)
{
    return es_record_file(c->e, c->record, file);
}

static uintptr_t readings_of(const checker *c, const es_recorded_file *file)
{
    return (uintptr_t)es_map_get(&c->readings, file);
}

static void count_reading(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    checker *c = data;
    const es_recorded_file *read = file_of(c, file);

    (void)stack;
    (void)depth;
    if (read)
        es_map_put(c->e->scratch, &c->readings, read, (void *)(readings_of(c, read) + 1));
}

static const es_step *find_step(const es_steps *steps, es_name header)
{
    ES_EACH(step, steps)
        if (step->header == header)
            return step;
    return NULL;
}

static const es_recorded_file *file_behind(const checker *c, const es_opened *opened);

/* NULL when the directive was never reached. */
static CXFile target_of(const checker *c, const es_opened *includer, uint32_t offset)
{
    const es_recorded_file *file = file_behind(c, includer);

    for (uint32_t i = 0; file && i < file->includes.count; i++)
        if (file->includes.items[i].offset == offset)
            return file->includes.items[i].target;
    return NULL;
}

static const es_recorded_file *file_behind(const checker *c, const es_opened *opened)
{
    return opened->includer ? file_of(c, target_of(c, opened->includer, opened->offset)) : c->record->main;
}

/* ---- The premises ---- */

static bool lies_in(const es_step *step, const es_opened *opened)
{
    for (const es_opened *around = step ? step->includer : NULL; around; around = around->includer)
        if (around == opened)
            return true;
    return false;
}

/* As in `-DLOUD=MACRO`, by which a header reads MACRO without spelling it. */
static bool is_in_a_value(const checker *c, es_name macro)
{
    ES_EACH(flag, &c->e->request->flags) {
        const char *value = strchr(*flag, '=');

        if (value && es_record_mentions((es_blob){.text = value, .size = strlen(value)}, macro))
            return true;
    }
    return false;
}

/* The headers that the file begins with were parsed before it, so they must not have come upon it or its guard. If it
 * is a system header, they would have been so too. */
static bool is_as_foretold(checker *c, const es_opened *opened)
{
    if (!opened || es_map_get(&c->checked, opened))
        return true;
    es_map_put(c->e->scratch, &c->checked, opened, c);

    const es_recorded_file *file = file_behind(c, opened);
    es_name guard = opened->heading->guard;
    if (!file || readings_of(c, file) != 1 || file->is_system_includer ||
        XXH3_64bits(file->content.text, file->content.size) != opened->heading->digest ||
        lies_in(find_step(&c->opening->ordered, file->step), opened) || (guard && is_in_a_value(c, guard)))
        return false;
    for (uint32_t i = 0; guard && c->record->files.items[i] != file; i++)
        if (es_record_mentions(c->record->files.items[i]->content, guard))
            return false;
    return is_as_foretold(c, opened->includer);
}

/* The unit includes that very file, and doing so again had no effect. */
static bool was_the_units_own(checker *c, const es_recorded_step *taken)
{
    const es_step *step = find_step(&c->opening->unordered, taken->header);
    const es_recorded_file *file = file_of(c, taken->target);

    if (!step)
        step = find_step(&c->opening->ordered, taken->header);
    if (!step || !is_as_foretold(c, step->includer))
        return false;
    CXFile own = target_of(c, step->includer, step->offset);
    if (step->is_standard && !file->source->is_under_root)
        return file_of(c, own) == file;
    /* A handle stands for a file under one name. */
    return own == taken->target && readings_of(c, file) == 1;
}

/* Only the library's own files can be trusted not to mind their order. */
static bool may_change_places(const checker *c, const es_recorded_file *file, const es_strings *folders)
{
    es_name name = es_take_string(es_clang.getFileName(file->source->file));

    ES_EACH(folder, folders)
        if (es_has_prefix(name, *folder))
            return false;
    ES_EACH(condition, &c->opening->conditions)
        if (es_record_mentions(file->content, *condition))
            return false;
    return !file->source->is_under_root;
}

bool es_premises_hold(es_entities *e, const es_opening *opening, const es_parse_record *record)
{
    checker c = {.e = e, .opening = opening, .record = record};
    es_strings folders = es_flags_search_folders(e->scratch, &e->request->flags);

    es_clang.getInclusions(e->unit, count_reading, &c);
    if (record->is_spoilt || !is_as_foretold(&c, opening->file))
        return false;
    ES_EACH(condition, &opening->conditions)
        if (is_in_a_value(&c, *condition))
            return false;
    ES_EACH(taken, &record->steps)
        if (!was_the_units_own(&c, taken))
            return false;
    ES_EACH(file, &record->files)
        if (find_step(&opening->unordered, (*file)->step) && !may_change_places(&c, *file, &folders))
            return false;
    return true;
}
