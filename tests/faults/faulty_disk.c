/* A library to preload. FAULT="WHAT CALL N" makes the Nth call of that name go wrong; `any` counts all that change the
 * disk. It says so on stderr.
 *
 *     kill   the process dies there, after half of a write
 *     full   that call and each later one that needs room fails with ENOSPC
 *     stop   the process stops until it gets SIGCONT
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT */
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

static char what[8], call[16];
static long left;
static bool is_full, has_lock;

/* Programs that esaudit starts are spared. */
__attribute__((constructor)) static void read_fault(void)
{
    const char *fault = getenv("FAULT");
    int length = 0;

    if (fault && sscanf(fault, "%7s %15s%n", what, call, &length) == 2)
        left = strtol(fault + length, NULL, 10);
    unsetenv("FAULT");
}

static bool is_due(const char *name)
{
    return left && (strcmp(call, name) == 0 || strcmp(call, "any") == 0) && !--left;
}

static void strike(void)
{
    static const char note[] = "FAULT\n";

    if (REAL(write)(STDERR_FILENO, note, sizeof note - 1) < 0)
        abort();
    if (strcmp(what, "full") == 0)
        is_full = true;
    else
        raise(strcmp(what, "kill") == 0 ? SIGKILL : SIGSTOP);
}

static bool has_room(const char *name)
{
    if (is_due(name))
        strike();
    if (is_full)
        errno = ENOSPC;
    return !is_full;
}

static bool is_on_disk(int file)
{
    struct stat status;

    return file > STDERR_FILENO && fstat(file, &status) == 0 && (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved */
ssize_t write(int file, const void *bytes, size_t size)
{
    if (is_on_disk(file) && is_due("write")) {
        ssize_t written = REAL(write)(file, bytes, size / 2);

        strike();
        return written;
    }
    return is_full && is_on_disk(file) ? (errno = ENOSPC, -1) : REAL(write)(file, bytes, size);
}

ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t at)
{
    return has_room("pwrite") ? REAL(pwrite64)(file, bytes, size, at) : -1;
}

int fsync(int file)
{
    (void)file; /* A test needs no durability, and is faster without. */
    return has_room("fsync") ? 0 : -1;
}

int rename(const char *from, const char *to)
{
    return has_room("rename") ? REAL(rename)(from, to) : -1;
}

int mkdir(const char *path, mode_t mode)
{
    return has_room("mkdir") ? REAL(mkdir)(path, mode) : -1;
}

int unlink(const char *path)
{
    has_room("unlink");
    return REAL(unlink)(path);
}

int flock(int file, int operation)
{
    has_room("flock");
    has_lock = true;
    return REAL(flock)(file, operation);
}

/* `reread` counts the files that are closed under the lock. The first is the baseline's. */
int close(int file)
{
    struct stat status;

    if (has_lock && strcmp(call, "reread") == 0 && fstat(file, &status) == 0 && S_ISREG(status.st_mode))
        has_room("reread");
    return REAL(close)(file);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
