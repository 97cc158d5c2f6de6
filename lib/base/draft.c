#include "base/draft.h"

#include "base/file.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SUFFIX ".esaudit-draft"

static bool write_all(int file, const char *bytes, size_t size)
{
    while (size) {
        ssize_t written = write(file, bytes, size);

        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            bytes += written;
            size -= (size_t)written;
        }
    }
    return true;
}

const char *es_draft_target(es_arena *arena, const char *path)
{
    const char *real = es_path_real(arena, path);

    return real ? real : es_arena_strdup(arena, path);
}

static int create(es_arena *arena, es_draft *draft, mode_t mode)
{
    for (unsigned number = 0;; number++) {
        const char *name = es_arena_printf(arena, "%s.%ld-%u" SUFFIX, draft->target, (long)getpid(), number);
        int file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);

        if (file >= 0)
            draft->temporary = name;
        if (file >= 0 || errno != EEXIST)
            return file;
    }
}

static bool fail(const es_draft *draft, es_error *err)
{
    return es_error_set(err, "cannot write %s: %s", draft->path, strerror(errno));
}

bool es_draft_write(es_arena *arena, const char *path, const void *bytes, size_t size, es_draft *out, es_error *err)
{
    struct stat old;

    *out = (es_draft){.path = path, .target = es_draft_target(arena, path)};
    bool is_new = stat(out->target, &old) != 0;
    mode_t mode = is_new ? 0666 : old.st_mode & 0777;
    /* A rename would put a plain file in the place of a device or a pipe. */
    if (!is_new && !S_ISREG(old.st_mode))
        return es_error_set(err, "cannot write %s: %s", path,
                            S_ISDIR(old.st_mode) ? strerror(EISDIR) : "it is not a regular file");
    if (!es_file_make_folders(es_path_folder(arena, out->target), err))
        return false;
    int file = create(arena, out, mode);
    if (file < 0)
        return fail(out, err);
    bool ok =
        ((is_new || fchmod(file, mode) == 0) && write_all(file, bytes, size) && fsync(file) == 0) || fail(out, err);
    close(file);
    if (!ok)
        es_draft_discard(out);
    return ok;
}

/* So that a power cut keeps renames in their order. Not every file system can. */
static void sync_folder_of(const char *path)
{
    es_arena scratch = {0};
    int folder = open(es_path_folder(&scratch, path), O_RDONLY | O_CLOEXEC);

    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    es_arena_free(&scratch);
}

bool es_draft_commit(es_draft *draft, es_error *err)
{
    if (rename(draft->temporary, draft->target) != 0)
        return fail(draft, err);
    draft->temporary = NULL;
    sync_folder_of(draft->target);
    return true;
}

void es_draft_discard(es_draft *draft)
{
    if (draft->temporary)
        unlink(draft->temporary);
    draft->temporary = NULL;
}

/* With an empty `prefix` it goes into the folders below. */
static void sweep(es_arena *arena, const char *folder, const char *prefix)
{
    DIR *listing = opendir(folder);

    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *name = entry->d_name;
        const char *path = es_path_join(arena, folder, name);
        struct stat status;

        if (!es_has_prefix(name, prefix) || strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
            continue;
        if (es_has_suffix(name, SUFFIX))
            unlink(path);
        else if (!*prefix && lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            sweep(arena, path, prefix);
    }
    closedir(listing);
}

void es_drafts_sweep(const char *path)
{
    es_arena scratch = {0};
    const char *target = es_draft_target(&scratch, path);
    const char *slash = strrchr(target, '/');

    if (es_file_is_folder(target))
        sweep(&scratch, target, "");
    else
        sweep(&scratch, es_path_folder(&scratch, target), es_arena_printf(&scratch, "%s.", slash ? slash + 1 : target));
    es_arena_free(&scratch);
}
