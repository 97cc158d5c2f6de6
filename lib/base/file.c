#include "base/file.h"

#include "base/buffer.h"
#include "base/draft.h"
#include "base/limits.h"
#include "base/observed.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static ssize_t read_some(int file, char *bytes, size_t size)
{
    ssize_t got;

    while ((got = read(file, bytes, size)) < 0 && errno == EINTR)
        continue;
    return got;
}

/* Returns 0, EFBIG past `most` bytes, or the cause. `expected` is what the file's status says, which may be too little:
 * a pipe has no size, and a file can grow. */
static int read_all(es_arena *arena, int file, size_t expected, size_t most, char **text, size_t *size)
{
    char *bytes = es_arena_alloc(arena, expected + 1);
    es_buffer more = {0};
    char block[65536];
    size_t count = 0;
    ssize_t got = 0;

    while (count <= expected && (got = read_some(file, bytes + count, expected + 1 - count)) > 0)
        count += (size_t)got;
    if (count > expected) {
        es_buffer_append(&more, bytes, count);
        while (more.size <= most && (got = read_some(file, block, sizeof block)) > 0)
            es_buffer_append(&more, block, (size_t)got);
        count = more.size;
    }
    int cause = got < 0 ? errno : count > most ? EFBIG : 0;
    *text = more.size && !cause ? es_buffer_finish(&more, arena) : bytes;
    *size = count;
    es_buffer_free(&more);
    return cause;
}

static bool read_opened(es_arena *arena, const char *path, int file, size_t most, char **text, size_t *size,
                        es_error *err)
{
    struct stat before = {0};
    size_t count = 0;
    char *bytes = NULL;
    int cause = EFBIG;

    fstat(file, &before);
    /* A device may never end, or never answer. /dev/null still serves as an empty file. */
    bool is_device = S_ISCHR(before.st_mode) || S_ISBLK(before.st_mode);
    size_t expected = S_ISREG(before.st_mode) ? (size_t)before.st_size : 0;
    if (is_device)
        fcntl(file, F_SETFL, O_NONBLOCK);
    if (expected <= most)
        cause = read_all(arena, file, expected, is_device ? 0 : most, &bytes, &count);
    if (cause && is_device)
        return es_error_set(err, "cannot read %s: it is a device, not a file", path);
    if (cause == EFBIG)
        return es_error_set(err, "%s is larger than %zu MiB", path, most >> 20);
    if (cause)
        return es_error_set(err, "cannot read %s: %s", path, strerror(cause));
    es_observe_content(path, &before, bytes, count);
    *text = bytes;
    if (size)
        *size = count;
    return true;
}

bool es_file_read_up_to(es_arena *arena, const char *path, size_t most, char **text, size_t *size, es_error *err)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);

    if (file < 0) {
        int cause = errno;

        if (cause == ENOENT)
            es_observe_presence(path);
        else
            es_observed_spoil();
        return es_error_set(err, "cannot read %s: %s", path, strerror(cause));
    }
    bool ok = read_opened(arena, path, file, most, text, size, err);
    if (!ok)
        es_observed_spoil();
    close(file);
    return ok;
}

bool es_file_read(es_arena *arena, const char *path, char **text, size_t *size, es_error *err)
{
    return es_file_read_up_to(arena, path, ES_LARGEST_FILE, text, size, err);
}

bool es_file_replace(const char *path, const void *bytes, size_t size, es_error *err)
{
    es_arena scratch = {0};
    es_draft draft;
    bool ok = es_draft_write(&scratch, path, bytes, size, &draft, err) && es_draft_commit(&draft, err);

    es_draft_discard(&draft);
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

const char *es_path_real(es_arena *arena, const char *path)
{
    char *real = realpath(path, NULL);
    const char *copy = real ? es_arena_strdup(arena, real) : NULL;

    free(real);
    return copy;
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
