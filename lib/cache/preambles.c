/* Clang ignores what follows a precompiled header, so one rename publishes both it and its record. */
#include "cache/preambles.h"

#include "base/array.h"
#include "base/file.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#define FOLDER ".esaudit/preambles"

typedef struct trailer {
    uint64_t header_seal, record_seal;
    uint64_t record_size;
} trailer;

const char *es_preambles_path(es_arena *arena, const char *root, uint64_t key)
{
    return es_path_join(arena, root, es_arena_printf(arena, FOLDER "/%016" PRIx64 ".pch", key));
}

/* ---- Reading ---- */

static bool map_file(int descriptor, const char **bytes, size_t *size)
{
    struct stat status;

    if (descriptor < 0 || fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    *size = (size_t)status.st_size;
    *bytes = *size ? mmap(NULL, *size, PROT_READ, MAP_PRIVATE, descriptor, 0) : "";
    return *bytes != MAP_FAILED;
}

static trailer trailer_of(const es_kept_file *file)
{
    trailer end;

    memcpy(&end, file->bytes + file->size - sizeof end, sizeof end);
    return end;
}

bool es_preambles_open(const char *path, es_kept_file *out)
{
    *out = (es_kept_file){.path = path, .descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK)};
    if (!map_file(out->descriptor, &out->bytes, &out->size) || out->size < sizeof(trailer))
        return false;
    trailer end = trailer_of(out);
    if (end.record_size > out->size - sizeof end)
        return false;
    out->record_size = end.record_size;
    out->record = out->bytes + out->size - sizeof end - end.record_size;
    return XXH3_64bits(out->record, out->record_size) == end.record_seal;
}

bool es_preambles_verify(const es_kept_file *file)
{
    futimens(file->descriptor, NULL);
    return XXH3_64bits(file->bytes, (size_t)(file->record - file->bytes)) == trailer_of(file).header_seal;
}

static bool leads_to(const char *path, int descriptor)
{
    struct stat named, opened;

    return stat(path, &named) == 0 && fstat(descriptor, &opened) == 0 && named.st_ino == opened.st_ino &&
           named.st_dev == opened.st_dev;
}

bool es_preambles_is_in_place(const es_kept_file *file)
{
    return leads_to(file->path, file->descriptor);
}

/* ---- Writing ---- */

static const char *lock_of(es_arena *arena, const char *path)
{
    return es_arena_printf(arena, "%s.lock", path);
}

/* Only the last folder is made, so that a cache which has just been deleted stays so. */
const char *es_preambles_claim(es_arena *arena, const char *path)
{
    const char *lock = lock_of(arena, path);

    mkdir(es_path_folder(arena, path), 0777);
    int descriptor = open(lock, O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK, 0666);
    if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) != 0 || !leads_to(lock, descriptor))
        return NULL;
    const char *draft = es_arena_printf(arena, "%s.%ld", path, (long)getpid());
    unlink(draft);
    return draft;
}

static bool append(int descriptor, const void *bytes, size_t size)
{
    return write(descriptor, bytes, size) == (ssize_t)size;
}

void es_preambles_publish(const char *draft, const char *path, const es_buffer *record)
{
    es_arena scratch = {0};
    int descriptor = open(draft, O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW, 0666);
    const char *header = NULL;
    size_t size = 0;
    bool ok = map_file(descriptor, &header, &size);

    if (ok) {
        trailer end = {XXH3_64bits(header, size), XXH3_64bits(record->bytes, record->size), record->size};
        ok = append(descriptor, record->bytes, record->size) && append(descriptor, &end, sizeof end);
    }
    if (descriptor >= 0)
        close(descriptor);
    if (!ok || rename(draft, path) != 0)
        unlink(draft);
    unlink(lock_of(&scratch, path));
    es_arena_free(&scratch);
}

/* ---- Pruning ---- */

typedef struct listed_file {
    const char *name;
    struct stat status;
} listed_file;

static int newest_first(const void *left, const void *right)
{
    struct timespec a = ((const listed_file *)left)->status.st_mtim, b = ((const listed_file *)right)->status.st_mtim;

    if (a.tv_sec != b.tv_sec)
        return a.tv_sec > b.tv_sec ? -1 : 1;
    return (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

uint64_t es_preambles_room(const char *root, uint64_t limit)
{
    es_arena scratch = {0};
    struct stat status = {0};

    stat(es_path_join(&scratch, root, ".esaudit/cache.sqlite"), &status);
    es_arena_free(&scratch);
    return limit > (uint64_t)status.st_size ? limit - (uint64_t)status.st_size : 0;
}

/* Drafts that were abandoned go the same way. A link in place of the folder is not followed. */
void es_preambles_prune(const char *root, uint64_t limit)
{
    es_arena scratch = {0};
    int descriptor = open(es_path_join(&scratch, root, FOLDER), O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
    uint64_t room = es_preambles_room(root, limit);
    ES_ARRAY(listed_file) files = {0};
    struct stat status;

    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (strstr(entry->d_name, ".pch") && fstatat(descriptor, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
            ES_PUSH(&scratch, &files, (listed_file){es_arena_strdup(&scratch, entry->d_name), status});
    ES_SORT(&files, newest_first);
    ES_EACH(file, &files) {
        if ((uint64_t)file->status.st_size <= room)
            room -= (uint64_t)file->status.st_size;
        else
            unlinkat(descriptor, file->name, 0);
    }
    if (folder)
        closedir(folder);
    es_arena_free(&scratch);
}
