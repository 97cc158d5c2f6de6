#include "project/project.h"

#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <strings.h>

const char *es_project_resolve(es_arena *arena, const char *folder, const char *path)
{
    /* The file system goes first: after a symbolic link, `..` does not undo the component before it. */
    const char *real = es_path_real(arena, path[0] == '/' ? path : es_arena_printf(arena, "%s/%s", folder, path));

    if (real)
        return real;
    const char *normal = es_path_join(arena, folder, path);
    const char *slash = strrchr(normal, '/');
    if (!slash || slash == normal)
        return normal;
    return es_path_join(arena, es_project_resolve(arena, "/", es_path_folder(arena, normal)), slash + 1);
}

const char *es_project_spell(es_arena *arena, const es_project *project, const char *path)
{
    const char *resolved = es_project_resolve(arena, project->working, path);

    return strcmp(resolved, project->root) == 0 ? "" : es_path_relative(project->root, resolved);
}

/* NULL when there is none. A name with `.yaml` may be a pack's, unless only its case is wrong. */
static const char *find_misnamed(es_arena *arena, const char *folder)
{
    DIR *listing = opendir(folder);
    const char *found = NULL;

    if (!listing)
        return NULL;
    for (const struct dirent *entry; !found && (entry = readdir(listing));)
        if (strcasecmp(entry->d_name, ".esaudit.yml") == 0 ||
            (strcasecmp(entry->d_name, ES_CONFIG_NAME) == 0 && strcmp(entry->d_name, ES_CONFIG_NAME) != 0))
            found = es_path_join(arena, folder, entry->d_name);
    closedir(listing);
    return found;
}

/* A similar name is no error beside a real configuration: the file may be one of its packs. */
static bool find_config(es_arena *arena, const char *folder, const char **out, es_error *err)
{
    for (;; folder = es_path_folder(arena, folder)) {
        const char *config = es_path_join(arena, folder, ES_CONFIG_NAME);

        if (es_file_exists(config)) {
            *out = config;
            return true;
        }
        const char *misnamed = find_misnamed(arena, folder);
        if (misnamed)
            return es_error_set(err, "%s is not read under that name; rename it to " ES_CONFIG_NAME, misnamed);
        if (strcmp(folder, "/") == 0 || es_file_exists(es_path_join(arena, folder, ".git")))
            return true;
    }
}

bool es_project_find(es_arena *arena, const char *config, es_project *out, es_error *err)
{
    const char *working = es_path_real(arena, ".");

    if (!working)
        return es_error_set(err, "cannot find the working directory: %s", strerror(errno));
    if (!config) {
        if (!find_config(arena, working, &config, err))
            return false;
    } else if (!es_file_exists(config)) {
        return es_error_set(err, "cannot read %s: %s", config, strerror(errno));
    } else if (es_file_is_folder(config)) {
        return es_error_set(err, "%s is a folder, not a configuration file", config);
    } else {
        const char *slash = strrchr(config, '/');
        const char *folder = es_project_resolve(arena, working, es_path_folder(arena, config));

        config = es_path_join(arena, folder, slash ? slash + 1 : config);
    }
    *out = (es_project){.root = config ? es_path_folder(arena, config) : working, .working = working, .config = config};
    return true;
}
