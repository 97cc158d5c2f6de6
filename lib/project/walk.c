/* Walks the folders in which the selection can list a file. It follows no link, and so ends. */
#include "project/walk.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/map.h"
#include "base/observed.h"
#include "project/directives.h"
#include "project/layout.h"

#include <dirent.h>
#include <sys/stat.h>

typedef struct walk {
    es_arena *arena;
    es_arena scratch;
    const es_project *project;
    es_selection *selection;
    es_map settled; /* the files and folders that were looked at */
    es_names found;
} walk;

/* Some libraries name their headers as the standard library does. */
static bool is_header_without_extension(const walk *w, const char *path)
{
    const es_blob *stand_in = es_overlay_find(w->project->overlay, path);
    es_arena scratch = {0};
    es_error unreadable;
    char *text = NULL;
    size_t size = 0;

    if (strchr(strrchr(path, '/'), '.'))
        return false;
    bool is_header = stand_in ? stand_in->text && es_directives_begin_header(stand_in->text, stand_in->size)
                              : es_file_read_up_to(&scratch, path, ES_LARGEST_BARE_HEADER, &text, &size, &unreadable) &&
                                    es_directives_begin_header(text, size);

    es_arena_free(&scratch);
    return is_header;
}

/* Without a build, only the walk can find a header, so it looks for more kinds. */
static bool is_code(const walk *w, const char *path)
{
    return es_layout_is_source(path) || es_layout_is_header(path) ||
           (es_selection_is_header_only(w->selection) &&
            (es_layout_is_header_part(path) || is_header_without_extension(w, path)));
}

static void visit_file(walk *w, const char *path)
{
    if (!is_code(w, path))
        return;
    const es_blob *stand_in = es_overlay_find(w->project->overlay, path);
    es_name name = es_intern(es_path_relative(w->project->root, path));

    if ((!stand_in || stand_in->text) && es_map_add(&w->scratch, &w->settled, name) &&
        es_selection_lists_file(w->selection, name))
        ES_PUSH(w->arena, &w->found, name);
}

static bool is_bookkeeping(const char *name)
{
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || strcmp(name, ".git") == 0 ||
           strcmp(name, ".esaudit") == 0;
}

static void visit(walk *w, const char *path);

static void visit_folder(walk *w, const char *folder)
{
    if (!es_map_add(&w->scratch, &w->settled, es_intern(folder)) || !es_selection_searches(w->selection, folder))
        return;
    es_observe_listing(folder);
    bool is_root = strcmp(folder, w->project->root) == 0;
    DIR *listing = opendir(folder);

    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (entry->d_name[0] != '.' || (!is_root && !is_bookkeeping(entry->d_name)))
            visit(w, es_path_join(&w->scratch, folder, entry->d_name));
    closedir(listing);
}

static void visit(walk *w, const char *path)
{
    struct stat status;

    es_observe_presence(path);
    if (lstat(path, &status) != 0)
        return;
    if (S_ISDIR(status.st_mode))
        visit_folder(w, path);
    else if (S_ISREG(status.st_mode))
        visit_file(w, path);
}

static bool is_searched(walk *w, const char *path)
{
    const char *folder = es_path_folder(&w->scratch, path);

    return es_map_get(&w->settled, es_intern(folder)) && es_selection_searches(w->selection, folder);
}

/* A file may be staged and gone from the work tree. */
static void visit_overlay(walk *w)
{
    ES_EACH(file, &w->project->overlay->files)
        if ((*file)->text && (is_searched(w, (*file)->path) || !es_file_exists((*file)->path)))
            visit_file(w, (*file)->path);
}

es_names es_walk_listed_files(es_arena *arena, const es_project *project, es_selection *selection)
{
    walk w = {.arena = arena, .project = project, .selection = selection};
    es_strings starts = es_selection_starts(&w.scratch, selection);

    ES_EACH(start, &starts)
        if (strcmp(*start, es_project_resolve(&w.scratch, "/", *start)) == 0)
            visit(&w, *start);
    if (project->overlay)
        visit_overlay(&w);
    es_arena_free(&w.scratch);
    ES_SORT(&w.found, es_compare_texts);
    return w.found;
}
