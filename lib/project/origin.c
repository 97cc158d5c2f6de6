/* A unit outside the checkout does not prove that the database is foreign: it may be generated, or belong to a
 * neighbouring project. The proof is a "twin": the unit is OTHER/src/a.cpp, and this checkout has a src/a.cpp that is
 * not a unit. */
#include "project/origin.h"

#include "base/file.h"
#include "base/text.h"
#include "project/flags.h"

#include <ctype.h>

/* ---- The message ---- */

static bool holds(es_arena *arena, const char *folder, const char *name)
{
    return es_file_exists(es_path_join(arena, folder, name));
}

/* CMake and Meson refuse a build folder that was set up for other sources, unless told to start afresh. One outside the
 * root may be the other checkout's, and is left alone. */
static const char *remedy(es_arena *arena, const es_project *project, const char *database)
{
    const char *folder = es_path_folder(arena, database);
    const char *build = es_path_relative(project->root, folder);

    if (*build == '/')
        build = "build";
    folder = es_path_join(arena, project->root, build);
    if (strpbrk(build, " \t"))
        build = es_arena_printf(arena, "'%s'", build);
    if (holds(arena, folder, "meson-private"))
        return es_arena_printf(arena, "meson setup --wipe %s", build);
    if (holds(arena, project->root, "CMakeLists.txt") || holds(arena, folder, "CMakeCache.txt"))
        return es_arena_printf(arena, "cmake --fresh -B %s -DCMAKE_EXPORT_COMPILE_COMMANDS=ON", build);
    if (holds(arena, project->root, "meson.build"))
        return es_arena_printf(arena, "meson setup %s", build);
    database = es_path_relative(project->root, database);
    return *database == '/' ? "bear -- make -B" : es_arena_printf(arena, "bear --output %s -- make -B", database);
}

static bool refuse(const es_project *project, const char *database, const char *cause, const char *other, es_error *err)
{
    es_arena scratch = {0};

    es_error_set(
        err,
        "the compilation database %s was written %s: it describes %s, not %s. Regenerate it for this checkout:\n  %s",
        es_path_relative(project->root, database), cause, other, project->root, remedy(&scratch, project, database));
    es_arena_free(&scratch);
    return false;
}

/* ---- Twins ---- */

/* The OTHER for which `path` is OTHER/TAIL and `base`/TAIL is another file, with the longest TAIL. NULL when there is
 * none. */
static const char *twin_root(es_arena *arena, const char *base, const char *path, const char **twin)
{
    for (const char *slash = strchr(path, '/'); slash && slash[1]; slash = strchr(slash + 1, '/')) {
        *twin = es_path_real(arena, es_path_join(arena, base, slash + 1));
        if (*twin && strcmp(*twin, path) != 0)
            return slash == path ? "/" : es_arena_strndup(arena, path, (size_t)(slash - path));
    }
    return NULL;
}

bool es_origin_check_path(const es_project *project, const char *database, const char *path, es_error *err)
{
    bool has_drive = isalpha((unsigned char)path[0]) && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
    es_arena scratch = {0};
    const char *twin;

    if (!has_drive && !es_has_prefix(path, "\\\\") && !es_has_prefix(path, "..\\") && !es_has_prefix(path, ".\\") &&
        (!strchr(path, '\\') || strchr(path, '/')))
        return true;
    char *plain = es_arena_strdup(&scratch, path);
    for (char *at = plain; (at = strchr(at, '\\'));)
        *at = '/';
    const char *other = has_drive ? twin_root(&scratch, project->root, plain, &twin) : NULL;
    refuse(project, database, "on Windows", other ? es_arena_strndup(&scratch, path, strlen(other)) : path, err);
    es_arena_free(&scratch);
    return false;
}

typedef struct inquiry {
    es_arena arena;
    const es_commands *commands;
    const char *base;       /* the root, or the top of its work tree */
    const char *build;      /* the database's folder */
    es_map files;           /* of the units */
    es_map owner_by_folder; /* -> the checkout that it lies in, or "" */
} inquiry;

static bool lies_in(const char *folder, const char *path)
{
    return strcmp(folder, path) == 0 || es_path_relative(folder, path) != path;
}

/* The nearest folder from `folder` upwards that is the base or has `.git`; "" when there is none. */
static const char *owner_of(inquiry *q, const char *folder)
{
    es_name key = es_intern(folder);
    const char *owner = es_map_get(&q->owner_by_folder, key);

    if (!owner) {
        if (strcmp(key, q->base) == 0 || holds(&q->arena, key, ".git"))
            owner = key;
        else
            owner = strcmp(key, "/") == 0 ? "" : owner_of(q, es_path_folder(&q->arena, key));
        es_map_put(&q->arena, &q->owner_by_folder, key, owner);
    }
    return owner;
}

/* Files in the build folder belong to whichever checkout the database does. */
static bool is_own(inquiry *q, const char *folder)
{
    return strcmp(owner_of(q, folder), q->base) == 0 && (lies_in(q->build, q->base) || !lies_in(q->build, folder));
}

static bool is_own_unit(inquiry *q, const es_command *unit)
{
    return (unit->link && unit->link[0] != '/') || is_own(q, es_path_folder(&q->arena, unit->file));
}

static es_strings folders_of(inquiry *q, const es_command *unit)
{
    es_strings folders = es_flags_search_folders(&q->arena, &unit->flags);

    ES_EACH(folder, &folders)
        *folder = es_project_resolve(&q->arena, unit->directory, *folder);
    return folders;
}

static bool searches_own_folder(inquiry *q)
{
    ES_EACH(unit, &q->commands->units) {
        es_strings folders = folders_of(q, unit);

        ES_EACH(folder, &folders)
            if (is_own(q, *folder))
                return true;
    }
    return false;
}

static bool is_checkout(inquiry *q, const char *folder)
{
    return strcmp(owner_of(q, folder), q->base) != 0 &&
           (holds(&q->arena, folder, ".git") || holds(&q->arena, folder, ES_CONFIG_NAME));
}

/* Whether the database lies in our folder as the unit's directory does in the other. */
static bool was_moved(inquiry *q, const es_command *unit, const char *other)
{
    return lies_in(q->base, q->build) && strcmp(q->base, other) != 0 &&
           lies_in(es_path_join(&q->arena, other, q->build + strlen(q->base) + (q->build[strlen(q->base)] == '/')),
                   unit->directory) &&
           !lies_in(q->build, unit->directory);
}

/* A file of the same name in another folder of this work tree does not count as a twin. */
static const char *find_by_sources(inquiry *q, const char *top, bool *has_own)
{
    uint32_t own_count = 0, twin_count = 0;
    const char *found = NULL, *twin;
    bool is_certain = false;

    ES_EACH(unit, &q->commands->units)
        own_count += is_own_unit(q, unit);
    *has_own = own_count > 0;
    if (own_count >= q->commands->units.count - own_count)
        return NULL;
    ES_EACH(unit, &q->commands->units) {
        const char *other = is_own_unit(q, unit) ? NULL : twin_root(&q->arena, q->base, unit->file, &twin);

        if (!other || es_map_get(&q->files, es_intern(twin)))
            continue;
        bool is_copy = is_checkout(q, other) || was_moved(q, unit, other);
        if (is_copy || (!*has_own && (!*top || strcmp(owner_of(q, other), top) != 0))) {
            twin_count++;
            found = is_certain ? found : other;
            is_certain |= is_copy;
        }
    }
    return twin_count > own_count && (is_certain || !searches_own_folder(q)) ? found : NULL;
}

/* When all units are generated, only their folders tell where the project is. */
static const char *find_by_folders(inquiry *q)
{
    const char *twin;

    ES_EACH(unit, &q->commands->units) {
        es_strings folders = folders_of(q, unit);

        ES_PUSH(&q->arena, &folders, unit->directory);
        ES_EACH(folder, &folders) {
            const char *other = twin_root(&q->arena, q->base, *folder, &twin);

            if (other && (is_checkout(q, other) || (!es_file_exists(other) && !es_file_exists(unit->file))))
                return other;
        }
    }
    return NULL;
}

/* Sets `*is_settled` unless nothing leads into `base` or into a copy of it. */
static const char *find_other(inquiry *q, const char *base, const char *top, bool *is_settled)
{
    q->base = base;
    q->owner_by_folder = (es_map){0};
    const char *other = find_by_sources(q, top, is_settled);

    *is_settled = *is_settled || other || searches_own_folder(q) || (other = find_by_folders(q));
    return other;
}

static bool is_all_absent(const es_project *project, const es_commands *commands)
{
    ES_EACH(unit, &commands->units)
        if (lies_in(project->root, unit->file) || es_file_exists(unit->file) || es_file_exists(unit->directory))
            return false;
    return true;
}

bool es_origin_check(const es_project *project, const es_commands *commands, es_error *err)
{
    inquiry q = {.commands = commands, .base = ""};
    const char *top = owner_of(&q, project->root);
    bool is_settled;

    q.build = es_path_folder(&q.arena, commands->database);
    ES_EACH(unit, &commands->units)
        es_map_put(&q.arena, &q.files, es_intern(unit->file), unit);
    const char *other = find_other(&q, project->root, top, &is_settled);
    if (!is_settled && *top && strcmp(top, project->root) != 0)
        other = find_other(&q, top, top, &is_settled);
    if (!is_settled && is_all_absent(project, commands))
        other = commands->units.items[0].directory;
    if (other)
        refuse(project, commands->database,
               es_file_exists(other) ? "for another checkout" : "in a container, on another machine or before a move",
               other, err);
    es_arena_free(&q.arena);
    return !other;
}
