#include "base/overlay.h"

#include "base/file.h"
#include "base/name.h"

void es_overlay_add(es_arena *arena, es_overlay *overlay, es_blob file)
{
    const es_blob *kept = es_arena_copy(arena, &file, sizeof file);

    ES_PUSH(arena, &overlay->files, kept);
    es_map_put(arena, &overlay->by_path, es_intern(file.path), kept);
    for (es_name folder = es_intern(es_path_folder(arena, file.path)); !es_map_get(&overlay->folders, folder);
         folder = es_intern(es_path_folder(arena, folder)))
        es_map_put(arena, &overlay->folders, folder, folder);
}

const es_blob *es_overlay_find(const es_overlay *overlay, const char *path)
{
    return overlay && overlay->files.count ? es_map_get(&overlay->by_path, es_intern(path)) : NULL;
}

static bool read_file(void *context, es_arena *arena, const char *path, es_blob *out, es_error *err)
{
    char *real = realpath(path, NULL);
    const es_blob *file = es_overlay_find(context, real ? real : path);

    free(real);
    if (!file)
        return es_tree_read(NULL, arena, path, out, err);
    *out = (es_blob){path, file->text, file->size};
    return true;
}

static bool read_folder(void *context, es_arena *arena, const char *path, const char *suffix, es_blobs *out,
                        es_error *err)
{
    const es_overlay *overlay = context;
    es_blobs on_disk = {0};

    if (!es_tree_read_folder(NULL, arena, path, suffix, &on_disk, err))
        return false;
    ES_EACH(file, &on_disk)
        if (!es_overlay_find(overlay, file->path))
            ES_PUSH(arena, out, *file);
    ES_EACH(file, &overlay->files)
        if ((*file)->text && *es_path_relative(path, (*file)->path) != '/' && es_has_suffix((*file)->path, suffix))
            ES_PUSH(arena, out, **file);
    return true;
}

const es_tree *es_overlay_tree(es_arena *arena, es_overlay *overlay)
{
    es_tree tree = {read_file, read_folder, overlay};

    return es_arena_copy(arena, &tree, sizeof tree);
}
