#include "results/query.h"

#include "base/file.h"

bool es_path_covers(const char *path, const char *file)
{
    size_t length = strlen(path);

    if (!length)
        return file[0] != '/';
    return strncmp(path, file, length) == 0 && (!file[length] || file[length] == '/' || path[length - 1] == '/');
}

const char *es_path_from_working(es_arena *arena, const char *root, const char *working, const char *file)
{
    if (!root || strcmp(root, working) == 0)
        return file;
    const char *path = es_path_join(arena, root, file);
    const char *folder = working;
    const char *up = "";
    while (!es_path_covers(folder, path)) {
        if (strcmp(folder, root) == 0 || !es_path_covers(root, folder))
            return path;
        folder = es_path_folder(arena, folder);
        up = es_arena_printf(arena, "%s../", up);
    }
    return es_arena_printf(arena, "%s%s", up, es_path_relative(folder, path));
}

bool es_paths_cover(const es_strings *paths, const char *file)
{
    ES_EACH(path, paths) {
        if (es_path_covers(*path, file))
            return true;
    }
    return !paths->count;
}

/* The colon of a trailing `:DIGITS` in the first `length` bytes, or NULL. */
static const char *number_suffix(const char *text, size_t length)
{
    size_t start = length;

    while (start && text[start - 1] >= '0' && text[start - 1] <= '9')
        start--;
    return start < length && start > 1 && text[start - 1] == ':' ? text + start - 1 : NULL;
}

es_query es_query_parse(es_arena *arena, const char *text)
{
    size_t length = strlen(text);

    /* A place pasted from a message has a column, and a colon after it. */
    const char *last = number_suffix(text, length - (length && text[length - 1] == ':'));
    if (!last)
        return (es_query){.name = text};
    const char *before = number_suffix(text, (size_t)(last - text));
    const char *colon = before ? before : last;
    unsigned long line = strtoul(colon + 1, NULL, 10);
    return (es_query){.file = es_arena_strndup(arena, text, (size_t)(colon - text)),
                      .line = line > UINT32_MAX ? UINT32_MAX : (uint32_t)line};
}

/* What is left of `text` after `prefix`, spaces aside; NULL when it starts otherwise. */
static const char *after(const char *text, const char *prefix)
{
    for (;; text++, prefix++) {
        text += strspn(text, " ");
        prefix += strspn(prefix, " ");
        if (!*prefix)
            return text;
        if (*text != *prefix)
            return NULL;
    }
}

/* How well a query fits, worst first. */
typedef enum fit { FITS_NOT, FITS_INNER_SCOPE, FITS_WITHOUT_QUALIFIERS, FITS_FULLY } fit;

static fit fit_text(const char *wanted, const char *text)
{
    bool is_anchored = strncmp(wanted, "::", 2) == 0;
    bool has_parameters = strchr(wanted, '(') != NULL;
    const char *parameters = text + strcspn(text, "(");

    for (const char *start = text; start <= parameters; start += 2) {
        const char *rest = after(start, is_anchored ? wanted + 2 : wanted);

        if (rest && (!*rest || (has_parameters && !strchr(rest, ')'))))
            return start > text ? FITS_INNER_SCOPE : *rest ? FITS_WITHOUT_QUALIFIERS : FITS_FULLY;
        if (is_anchored || !(start = strstr(start, "::")))
            break;
    }
    return FITS_NOT;
}

static fit fit_definition(const es_query *query, const es_definition *definition)
{
    if (!query->name) {
        bool holds = definition->first_line <= query->line && query->line <= definition->end_line;

        return holds && strcmp(definition->at.file, query->file) == 0 ? FITS_FULLY : FITS_NOT;
    }
    fit by_name = fit_text(query->name, definition->name);
    fit by_id = fit_text(query->name, definition->id);
    return by_name > by_id ? by_name : by_id;
}

bool es_query_matches(const es_query *query, const es_definition *definition)
{
    return fit_definition(query, definition) != FITS_NOT;
}

/* Higher is better; 0 is no match. */
static uint32_t rank(const es_query *query, const es_definition *definition)
{
    fit found = fit_definition(query, definition);

    return query->name || found == FITS_NOT ? found : UINT32_MAX - (definition->end_line - definition->first_line);
}

es_results es_results_select(es_arena *arena, const es_results *results, const es_query *query)
{
    es_results selected = {.problems = results->problems};
    uint32_t best = 1;

    ES_EACH(function, &results->functions) {
        uint32_t own = rank(query, function->definition);

        best = own > best ? own : best;
    }
    ES_EACH(function, &results->functions) {
        if (rank(query, function->definition) == best)
            ES_PUSH(arena, &selected.functions, *function);
    }
    ES_EACH(finding, &results->findings) {
        if (finding->function && rank(query, finding->function->definition) == best)
            ES_PUSH(arena, &selected.findings, *finding);
    }
    return selected;
}

es_results es_results_narrow(es_arena *arena, const es_results *results, const es_strings *paths)
{
    es_results narrowed = {.problems = results->problems};

    if (!paths->count)
        return *results;
    ES_EACH(function, &results->functions) {
        if (es_paths_cover(paths, function->definition->at.file))
            ES_PUSH(arena, &narrowed.functions, *function);
    }
    ES_EACH(finding, &results->findings) {
        const char *home = finding->function ? finding->function->definition->at.file : finding->at.file;

        if (!finding->at.file || es_paths_cover(paths, finding->at.file) || es_paths_cover(paths, home))
            ES_PUSH(arena, &narrowed.findings, *finding);
    }
    return narrowed;
}
