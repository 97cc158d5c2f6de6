#include "project/selection.h"

#include "base/file.h"
#include "base/map.h"
#include "base/text.h"
#include "project/glob.h"
#include "project/layout.h"

#include <fnmatch.h>

typedef enum verdict { UNDECIDED, LISTED, UNLISTED, UNAUDITED, EXCLUDED } verdict;

struct es_selection {
    es_arena *arena;
    const char *root;
    const char *database_folder; /* NULL without a database */
    bool covers_project;
    bool is_header_only;
    es_globs include, exclude, unaudited;
    es_map units;
    es_map verdict_by_file;
};

bool es_selection_make(es_arena *arena, const es_project *project, const es_commands *commands,
                       const es_scope_globs *globs, es_selection **out, es_error *err)
{
    es_selection *selection = ES_NEW(arena, es_selection);

    selection->arena = arena;
    selection->root = project->root;
    selection->covers_project = es_commands_cover_project(commands);
    selection->is_header_only = commands->are_headers;
    if (!es_globs_compile(arena, project->root, &globs->include, &selection->include, err))
        return es_error_wrap(err, "include");
    if (!es_globs_compile(arena, project->root, &globs->exclude, &selection->exclude, err))
        return es_error_wrap(err, "exclude");
    if (!es_globs_compile(arena, project->root, &globs->unaudited, &selection->unaudited, err))
        return es_error_wrap(err, "unaudited");
    if (commands->database)
        selection->database_folder = es_path_folder(arena, commands->database);
    selection->include.reaches_outside = selection->exclude.reaches_outside = selection->unaudited.reaches_outside =
        !selection->covers_project;
    ES_EACH(unit, &commands->units)
        es_map_put(arena, &selection->units, unit->name, unit);
    *out = selection;
    return true;
}

/* A database alone does not make a build folder, since Bear writes one among the sources. It does if the folder also
 * has one of these names. */
static bool has_build_name(const char *folder)
{
    static const char *const names[] = {"*[Bb]uild*", "out", "obj*"};

    for (size_t i = 0; i < ES_COUNT(names); i++)
        if (fnmatch(names[i], strrchr(folder, '/') + 1, 0) == 0)
            return true;
    return false;
}

static bool is_build_folder(const es_selection *selection, const char *folder)
{
    return es_layout_is_build_folder(folder) ||
           (selection->database_folder && strcmp(folder, selection->database_folder) == 0 && has_build_name(folder));
}

static bool is_in_build_folder(const es_selection *selection, const char *file)
{
    for (const char *slash = strchr(file, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *relative = es_arena_strndup(selection->arena, file, (size_t)(slash - file));

        if (is_build_folder(selection, es_path_join(selection->arena, selection->root, relative)))
            return true;
    }
    return false;
}

static bool is_selected(const es_selection *selection, es_name file)
{
    bool is_unit = es_map_get(&selection->units, file) != NULL;

    if (selection->include.globs.count)
        return es_globs_match(&selection->include, file);
    if (!selection->covers_project && is_unit)
        return true;
    /* Package managers keep their headers in hidden folders of the root. */
    bool is_hidden = file[0] == '.';
    return file[0] != '/' && (is_unit || es_layout_is_source(file) || !is_hidden) &&
           !is_in_build_folder(selection, file);
}

static verdict verdict_on(es_selection *selection, es_name file)
{
    if (!file)
        return UNLISTED;
    verdict known = (verdict)(uintptr_t)es_map_get(&selection->verdict_by_file, file);

    if (known == UNDECIDED) {
        if (es_globs_match(&selection->exclude, file))
            known = EXCLUDED;
        else if (es_globs_match(&selection->unaudited, file))
            known = UNAUDITED;
        else
            known = is_selected(selection, file) ? LISTED : UNLISTED;
        es_map_put(selection->arena, &selection->verdict_by_file, file, (void *)(uintptr_t)known);
    }
    return known;
}

bool es_selection_lists_file(es_selection *selection, es_name file)
{
    return verdict_on(selection, file) == LISTED;
}

bool es_selection_is_listed(void *selection, const es_definition *definition)
{
    return es_selection_lists_file(selection, definition->at.file);
}

bool es_selection_is_excluded(void *selection, es_name file)
{
    return verdict_on(selection, file) == EXCLUDED;
}

bool es_selection_is_waived(es_selection *selection, es_name file)
{
    verdict known = verdict_on(selection, file);

    return known == EXCLUDED || known == UNAUDITED;
}

bool es_selection_is_generated(const es_selection *selection, es_name file)
{
    return selection->database_folder && is_in_build_folder(selection, file);
}

bool es_selection_is_header_only(const es_selection *selection)
{
    return selection->is_header_only;
}

es_strings es_selection_starts(es_arena *arena, const es_selection *selection)
{
    es_strings starts = es_globs_starts(arena, &selection->include);

    if (!starts.count)
        ES_PUSH(arena, &starts, selection->root);
    return starts;
}

bool es_selection_searches(const es_selection *selection, const char *folder)
{
    if (es_globs_cover(&selection->exclude, folder) || es_globs_cover(&selection->unaudited, folder) ||
        (selection->include.globs.count && !es_globs_reach_into(&selection->include, folder)))
        return false;
    /* A build among the sources has CMakeFiles there. */
    return strcmp(folder, selection->root) == 0 ||
           !(es_has_suffix(folder, "/CMakeFiles") || is_build_folder(selection, folder));
}
