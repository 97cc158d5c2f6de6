#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem */
#include "front/premises.h"

#include "front/source.h"
#include "project/flags.h"

#include <xxhash.h>

typedef struct include {
    uint32_t offset;
    CXFile target;
} include;

/* A file that the parse read. */
typedef struct input {
    const es_source *source;
    const char *text;
    size_t size;
    const es_step *step; /* the one that first led to it; NULL before and after the steps */
    bool is_among_unordered;
    unsigned readings;
    ES_ARRAY(include) includes;
} input;

typedef struct taken_step {
    const es_step *step;
    CXFile target;
} taken_step;

typedef struct checker {
    es_entities *e;
    const es_opening *opening;
    es_map input_by_source;
    ES_ARRAY(input *) inputs; /* in the order that they were first read */
    ES_ARRAY(taken_step) taken;
    input *main;
    es_map checked; /* of es_opened */
} checker;

/* ---- What happened ---- */

static input *input_of(const checker *c, CXFile file)
{
    return file ? es_map_get(&c->input_by_source, es_source_of(c->e, file)) : NULL;
}

static const es_step *find_step(const es_steps *steps, es_name header)
{
    ES_EACH(step, steps)
        if (step->header == header)
            return step;
    return NULL;
}

static void count_reading(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    input *read = input_of(data, file);

    (void)stack;
    (void)depth;
    if (read)
        read->readings++;
}

static void retrace(checker *c, const es_directives *directives)
{
    es_entities *e = c->e;
    input next = {0};

    ES_EACH(directive, directives) {
        const es_source *source = es_source_of(e, directive->target);
        CXFile file;
        unsigned offset;

        es_clang.getFileLocation(directive->at, &file, NULL, NULL, &offset);
        input *includer = input_of(c, file);
        if (includer)
            ES_PUSH(e->scratch, &includer->includes, (include){offset, directive->target});
        if (directive->step) {
            const es_step *unordered = find_step(&c->opening->unordered, directive->step);
            next.step = unordered ? unordered : find_step(&c->opening->ordered, directive->step);
            next.is_among_unordered = unordered;
            ES_PUSH(e->scratch, &c->taken, (taken_step){next.step, directive->target});
        }
        if (!source || input_of(c, directive->target))
            continue;
        bool is_main = source->path == e->file;
        if (is_main)
            next = (input){0};
        input *added = es_arena_copy(e->scratch, &next, sizeof next);
        added->source = source;
        added->text = es_clang.getFileContents(e->unit, directive->target, &added->size);
        es_map_put(e->scratch, &c->input_by_source, source, added);
        ES_PUSH(e->scratch, &c->inputs, added);
        if (is_main)
            c->main = added;
    }
    es_clang.getInclusions(e->unit, count_reading, c);
}

static const input *input_behind(const checker *c, const es_opened *opened);

/* NULL when the directive was never reached. */
static CXFile target_of(const checker *c, const es_opened *includer, uint32_t offset)
{
    const input *file = input_behind(c, includer);

    for (uint32_t i = 0; file && i < file->includes.count; i++)
        if (file->includes.items[i].offset == offset)
            return file->includes.items[i].target;
    return NULL;
}

static const input *input_behind(const checker *c, const es_opened *opened)
{
    return opened->includer ? input_of(c, target_of(c, opened->includer, opened->offset)) : c->main;
}

static bool mentions(const input *file, const char *word)
{
    return file->text && memmem(file->text, file->size, word, strlen(word));
}

/* ---- The premises ---- */

static bool lies_in(const es_step *step, const es_opened *opened)
{
    for (const es_opened *around = step ? step->includer : NULL; around; around = around->includer)
        if (around == opened)
            return true;
    return false;
}

/* The headers that the file begins with were parsed before it, so they must not have come upon it or its guard. */
static bool is_as_foretold(checker *c, const es_opened *opened)
{
    if (!opened || es_map_get(&c->checked, opened))
        return true;
    es_map_put(c->e->scratch, &c->checked, opened, c);

    const input *file = input_behind(c, opened);
    es_name guard = opened->heading->guard;
    if (!file || !file->text || file->readings != 1 || XXH3_64bits(file->text, file->size) != opened->heading->digest ||
        lies_in(file->step, opened))
        return false;
    for (uint32_t i = 0; guard && c->inputs.items[i] != file; i++)
        if (mentions(c->inputs.items[i], guard))
            return false;
    return is_as_foretold(c, opened->includer);
}

/* The unit includes that very file, and doing so again had no effect. */
static bool was_the_units_own(checker *c, const taken_step *taken)
{
    const es_step *step = taken->step;
    const input *file = input_of(c, taken->target);

    if (!step || !file || !is_as_foretold(c, step->includer))
        return false;
    CXFile own = target_of(c, step->includer, step->offset);
    if (step->is_standard && !file->source->is_under_root)
        return input_of(c, own) == file;
    /* A handle stands for a file under one name. */
    return own == taken->target && file->readings == 1;
}

/* Only the library's own files can be trusted not to mind their order. */
static bool may_change_places(const checker *c, const input *file, const es_strings *folders)
{
    es_name name = es_take_string(es_clang.getFileName(file->source->file));

    ES_EACH(folder, folders)
        if (strncmp(name, *folder, strlen(*folder)) == 0)
            return false;
    ES_EACH(condition, &c->opening->conditions)
        if (mentions(file, *condition))
            return false;
    return !file->source->is_under_root;
}

/* The headers that a system header includes are system headers too, and would not be so ahead of it. */
static bool has_system_includer(const checker *c, const es_directives *directives)
{
    es_map opened_inputs = {0};

    ES_EACH(taken, &c->taken)
        es_map_put(c->e->scratch, &opened_inputs, input_behind(c, taken->step->includer), c);
    ES_EACH(directive, directives) {
        CXFile file;

        es_clang.getFileLocation(directive->at, &file, NULL, NULL, NULL);
        const input *includer = input_of(c, file);
        if (includer && es_map_get(&opened_inputs, includer) && es_clang.Location_isInSystemHeader(directive->at))
            return true;
    }
    return false;
}

/* These two would tell that the unit's file is included, and not the main file. */
static bool asks_for_depth(const input *file)
{
    return mentions(file, "__BASE_FILE__") || mentions(file, "__INCLUDE_LEVEL__");
}

bool es_premises_hold(es_entities *e, const es_opening *opening, const es_directives *directives)
{
    checker c = {.e = e, .opening = opening};
    es_strings folders = es_flags_search_folders(e->scratch, &e->request->flags);

    retrace(&c, directives);
    if (!is_as_foretold(&c, opening->file))
        return false;
    ES_EACH(taken, &c.taken)
        if (!was_the_units_own(&c, taken))
            return false;
    ES_EACH(file, &c.inputs)
        if (asks_for_depth(*file) || ((*file)->is_among_unordered && !may_change_places(&c, *file, &folders)))
            return false;
    ES_EACH(flag, &e->request->flags)
        if (asks_for_depth(&(input){.text = *flag, .size = strlen(*flag)}))
            return false;
    return !has_system_includer(&c, directives);
}
