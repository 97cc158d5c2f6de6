/* An entry holds a question about a path and a digest of the answer. Its stamp saves asking again: it digests the
 * status of the file (or, for presence, of its folder) from before the answer was taken. Every change sets the ctime,
 * so an equal stamp means an equal answer. A ctime so recent that a second change could share it gives no stamp. */
#include "base/observed.h"

#include "base/file.h"
#include "base/map.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <xxhash.h>

enum { COARSEST_TICK_SECONDS = 2 };

typedef enum question { PRESENCE, LISTING, CONTENT } question;

/* The path and a NUL follow it. */
typedef struct entry {
    uint64_t answer;
    uint64_t stamp; /* 0 for none */
    uint32_t question;
    uint32_t path_size;
} entry;

typedef struct folders {
    es_arena arena;
    es_map stamp_by_path;
} folders;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    bool is_kept, is_spoilt;
    folders folders;
    es_map noted;
    es_buffer entries;
} journal;

/* ---- Stamps and answers ---- */

uint64_t es_status_digest(const struct stat *status)
{
    uint64_t parts[] = {status->st_dev,
                        status->st_ino,
                        status->st_mode,
                        (uint64_t)status->st_size,
                        (uint64_t)status->st_mtim.tv_sec,
                        (uint64_t)status->st_mtim.tv_nsec,
                        (uint64_t)status->st_ctim.tv_sec,
                        (uint64_t)status->st_ctim.tv_nsec};

    return XXH3_64bits(parts, sizeof parts) | 1;
}

static uint64_t stamp_of(const struct stat *status)
{
    return status->st_ctime + COARSEST_TICK_SECONDS < time(NULL) ? es_status_digest(status) : 0;
}

static uint64_t stamp_at(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 ? stamp_of(&status) : 0;
}

static uint64_t stamp_above(folders *known, const char *path)
{
    const char *slash = strrchr(path, '/');

    if (!slash || !slash[1] || strcmp(slash, "/.") == 0 || strcmp(slash, "/..") == 0)
        return 0;
    uint64_t key = XXH3_64bits(path, (size_t)(slash - path)) | 1;
    uint64_t *stamp = es_map_get_id(&known->stamp_by_path, key);
    if (!stamp) {
        stamp = ES_NEW(&known->arena, uint64_t);
        *stamp = stamp_at(es_path_folder(&known->arena, path));
        es_map_put_id(&known->arena, &known->stamp_by_path, key, stamp);
    }
    return *stamp;
}

static uint64_t presence_of(const char *path, bool *is_link)
{
    struct stat status;

    *is_link = false;
    if (lstat(path, &status) != 0)
        return (uint64_t)errno;
    *is_link = S_ISLNK(status.st_mode);
    if (!*is_link)
        return status.st_mode & S_IFMT;
    char *target = realpath(path, NULL);
    uint64_t answer = target && stat(target, &status) == 0
                          ? XXH3_64bits_withSeed(target, strlen(target), status.st_mode & S_IFMT)
                          : S_IFLNK;
    free(target);
    return answer;
}

/* A sum, since the order of a listing is arbitrary. */
static uint64_t listing_of(const char *path)
{
    DIR *listing = opendir(path);
    uint64_t sum = 0;

    if (!listing)
        return (uint64_t)errno;
    for (const struct dirent *item; (item = readdir(listing));)
        sum += XXH3_64bits(item->d_name, strlen(item->d_name));
    closedir(listing);
    return sum;
}

static bool has_content(const char *path, uint64_t answer)
{
    es_arena scratch = {0};
    es_error ignored;
    struct stat status;
    char *text;
    size_t size;
    bool is_same = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                   es_file_read(&scratch, path, &text, &size, &ignored) && XXH3_64bits(text, size) == answer;

    es_arena_free(&scratch);
    return is_same;
}

/* ---- Keeping the journal ---- */

void es_observed_start(void)
{
    journal.is_kept = true;
}

bool es_observed_is_kept(void)
{
    return journal.is_kept;
}

void es_observed_spoil(void)
{
    pthread_mutex_lock(&lock);
    journal.is_spoilt |= journal.is_kept;
    pthread_mutex_unlock(&lock);
}

/* If one question got two answers, both are kept, so that the journal can never be found valid. */
static void note(question asked, const char *path, uint64_t stamp, uint64_t answer)
{
    entry added = {answer, stamp, asked, (uint32_t)strlen(path) + 1};
    uint64_t key = XXH3_64bits_withSeed(path, added.path_size, answer * 3 + asked) | 1;

    pthread_mutex_lock(&lock);
    if (!es_map_get_id(&journal.noted, key)) {
        es_map_put_id(&journal.folders.arena, &journal.noted, key, &journal);
        es_buffer_append(&journal.entries, &added, sizeof added);
        es_buffer_append(&journal.entries, path, added.path_size);
    }
    pthread_mutex_unlock(&lock);
}

void es_observe_presence(const char *path)
{
    bool is_link;

    if (!journal.is_kept)
        return;
    pthread_mutex_lock(&lock);
    uint64_t stamp = stamp_above(&journal.folders, path);
    pthread_mutex_unlock(&lock);
    uint64_t answer = presence_of(path, &is_link);
    note(PRESENCE, path, is_link ? 0 : stamp, answer);
}

void es_observe_absence(const char *path)
{
    if (!journal.is_kept)
        return;
    pthread_mutex_lock(&lock);
    uint64_t stamp = stamp_above(&journal.folders, path);
    pthread_mutex_unlock(&lock);
    note(PRESENCE, path, stamp, ENOENT);
}

void es_observe_listing(const char *path)
{
    if (!journal.is_kept)
        return;
    uint64_t stamp = stamp_at(path);
    note(LISTING, path, stamp, listing_of(path));
}

void es_observe_content(const char *path, const struct stat *before, const void *bytes, size_t size)
{
    if (!S_ISREG(before->st_mode))
        es_observed_spoil();
    else if (journal.is_kept)
        note(CONTENT, path, stamp_of(before), XXH3_64bits(bytes, size));
}

bool es_observed_finish(es_buffer *out)
{
    bool is_whole = !journal.is_spoilt;

    es_buffer_append(out, es_buffer_text(&journal.entries), journal.entries.size);
    es_buffer_free(&journal.entries);
    es_arena_free(&journal.folders.arena);
    memset(&journal, 0, sizeof journal);
    return is_whole;
}

/* ---- Asking again ---- */

static bool entry_holds(folders *known, const entry *noted, const char *path)
{
    bool is_link;

    if (noted->stamp && noted->stamp == (noted->question == PRESENCE ? stamp_above(known, path) : stamp_at(path)))
        return true;
    switch ((question)noted->question) {
    case PRESENCE:
        return presence_of(path, &is_link) == noted->answer;
    case LISTING:
        return listing_of(path) == noted->answer;
    case CONTENT:
        return has_content(path, noted->answer);
    }
    return false;
}

bool es_observed_holds(const char *entries, size_t size)
{
    folders known = {0};
    entry noted;

    while (size > sizeof noted) {
        const char *path = entries + sizeof noted;

        memcpy(&noted, entries, sizeof noted);
        if (!noted.path_size || noted.path_size > size - sizeof noted || path[noted.path_size - 1] ||
            !entry_holds(&known, &noted, path))
            break;
        entries = path + noted.path_size;
        size -= sizeof noted + noted.path_size;
    }
    es_arena_free(&known.arena);
    return size == 0;
}
