#include "base/tree.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/observed.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

bool es_tree_read(const es_tree *tree, es_arena *arena, const char *path, es_blob *out, es_error *err)
{
    struct stat status;
    char *text;

    *out = (es_blob){.path = path};
    if (tree)
        return tree->read(tree->context, arena, path, out, err);
    es_observe_presence(path);
    if (stat(path, &status) == 0 ? S_ISDIR(status.st_mode) : errno == ENOENT || errno == ENOTDIR)
        return true;
    if (!es_file_read(arena, path, &text, &out->size, err))
        return false;
    out->text = text;
    return true;
}

static bool fail(const char *path, es_error *err)
{
    es_observed_spoil();
    return es_error_set(err, "cannot read %s: %s", path, strerror(errno));
}

/* What cannot be listed is an error: a caller that writes the folder back would take it for absent. */
static bool read_folder(es_arena *arena, const char *path, const char *suffix, size_t *total, es_blobs *out,
                        es_error *err)
{
    es_observe_listing(path);
    DIR *listing = opendir(path);
    bool ok = true;

    if (!listing)
        return errno == ENOENT || errno == ENOTDIR || fail(path, err);
    for (const struct dirent *entry; ok && (errno = 0, entry = readdir(listing));) {
        const char *child = es_path_join(arena, path, entry->d_name);
        struct stat status;
        es_blob file = {0};

        es_observe_presence(child);
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        if (lstat(child, &status) != 0)
            ok = errno == ENOENT || fail(child, err);
        else if (S_ISDIR(status.st_mode))
            ok = read_folder(arena, child, suffix, total, out, err);
        else if (es_has_suffix(child, suffix))
            ok = es_tree_read(NULL, arena, child, &file, err);
        if (ok && (*total += file.size) > ES_LARGEST_FILE)
            ok = es_error_set(err, "with %s, the folder's files are larger than %d MiB", child, ES_LARGEST_FILE >> 20);
        if (ok && file.text)
            ES_PUSH(arena, out, file);
    }
    ok = ok && (!errno || fail(path, err));
    closedir(listing);
    return ok;
}

bool es_tree_read_folder(const es_tree *tree, es_arena *arena, const char *path, const char *suffix, es_blobs *out,
                         es_error *err)
{
    if (tree)
        return tree->read_folder(tree->context, arena, path, suffix, out, err);
    return read_folder(arena, path, suffix, &(size_t){0}, out, err);
}
