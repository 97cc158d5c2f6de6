#include "project/project.h"

#include "base/file.h"

#include <errno.h>
#include <string.h>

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

static const char *find_config(es_arena *arena, const char *folder)
{
    for (;; folder = es_path_folder(arena, folder)) {
        const char *config = es_path_join(arena, folder, ES_CONFIG_NAME);

        if (es_file_exists(config))
            return config;
        if (strcmp(folder, "/") == 0 || es_file_exists(es_path_join(arena, folder, ".git")))
            return NULL;
    }
}

bool es_project_find(es_arena *arena, const char *config, es_project *out, es_error *err)
{
    const char *working = es_path_real(arena, ".");

    if (!working)
        return es_error_set(err, "cannot find the working directory: %s", strerror(errno));
    if (!config) {
        config = find_config(arena, working);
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
