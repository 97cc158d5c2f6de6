#include "base/file.h"

#include "base/buffer.h"
#include "base/observed.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool es_file_read(es_arena *arena, const char *path, char **text, size_t *size, es_error *err)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    es_buffer content = {0};
    char block[65536];
    struct stat before = {0};
    ssize_t got;

    if (file < 0) {
        int cause = errno;

        if (cause == ENOENT)
            es_observe_presence(path);
        else
            es_observed_spoil();
        return es_error_set(err, "cannot read %s: %s", path, strerror(cause));
    }
    fstat(file, &before);
    while ((got = read(file, block, sizeof block)) > 0 || (got < 0 && errno == EINTR))
        es_buffer_append(&content, block, got > 0 ? (size_t)got : 0);
    if (got < 0) {
        es_error_set(err, "cannot read %s: %s", path, strerror(errno));
        es_buffer_free(&content);
        es_observed_spoil();
    } else {
        es_observe_content(path, &before, content.bytes, content.size);
        if (size)
            *size = content.size;
        *text = es_buffer_finish(&content, arena);
    }
    close(file);
    return got == 0;
}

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

static mode_t mode_for(const char *path)
{
    struct stat old;

    if (stat(path, &old) == 0)
        return old.st_mode & 0777;
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

bool es_file_replace(const char *path, const void *bytes, size_t size, es_error *err)
{
    es_arena scratch = {0};
    char *resolved = realpath(path, NULL); /* A symbolic link stays one. */
    const char *target = resolved ? resolved : path;
    char *temporary = es_arena_printf(&scratch, "%s.XXXXXX", target);
    bool ok = es_file_make_folders(es_path_folder(&scratch, target), err);

    if (ok) {
        int file = mkstemp(temporary);

        ok = file >= 0 && fchmod(file, mode_for(target)) == 0 && write_all(file, bytes, size) && fsync(file) == 0 &&
             rename(temporary, target) == 0;
        if (!ok)
            es_error_set(err, "cannot write %s: %s", path, strerror(errno));
        if (file >= 0) {
            close(file);
            if (!ok)
                unlink(temporary);
        }
    }
    free(resolved);
    es_arena_free(&scratch);
    return ok;
}

bool es_file_exists(const char *path)
{
    es_observe_presence(path);
    return access(path, F_OK) == 0;
}

bool es_file_is_folder(const char *path)
{
    struct stat status;

    es_observe_presence(path);
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool es_file_make_folders(const char *path, es_error *err)
{
    if (es_file_is_folder(path))
        return true;
    es_arena scratch = {0};
    const char *parent = es_path_folder(&scratch, path);
    bool ok = strcmp(parent, path) == 0 || es_file_make_folders(parent, err);

    es_arena_free(&scratch);
    if (ok && mkdir(path, 0777) != 0) {
        int cause = errno;

        if (!es_file_is_folder(path))
            return es_error_set(err, "cannot make the folder %s: %s", path, strerror(cause));
    }
    return ok;
}

char *es_path_join(es_arena *arena, const char *folder, const char *path)
{
    const char *rest = path[0] == '/' || !folder[0] ? path : es_arena_printf(arena, "%s/%s", folder, path);
    char *normal = es_arena_alloc(arena, strlen(rest) + 2);
    size_t root = rest[0] == '/';
    size_t length = root;
    size_t removable = 0;

    normal[0] = '/';
    while (*rest) {
        size_t part = strcspn(rest, "/");
        bool up = part == 2 && rest[0] == '.' && rest[1] == '.';

        if (up && removable) {
            while (length > root && normal[--length] != '/')
                continue;
            removable--;
        } else if (part && !(part == 1 && rest[0] == '.') && !(up && root)) {
            if (length > root)
                normal[length++] = '/';
            memcpy(normal + length, rest, part);
            length += part;
            removable += !up;
        }
        rest += part + (rest[part] == '/');
    }
    if (!length)
        normal[length++] = '.';
    normal[length] = '\0';
    return normal;
}

const char *es_path_relative(const char *root, const char *path)
{
    size_t length = strcmp(root, "/") == 0 ? 0 : strlen(root);

    return strncmp(root, path, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

char *es_path_folder(es_arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');

    if (!slash)
        return es_arena_strdup(arena, ".");
    return es_arena_strndup(arena, path, slash == path ? 1 : (size_t)(slash - path));
}
