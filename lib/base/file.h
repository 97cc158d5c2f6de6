/* Files and paths. Errors name the path. */
#ifndef ES_BASE_FILE_H
#define ES_BASE_FILE_H

#include "base/error.h"

/* The whole file, with a NUL after it. `size` may be NULL. Refuses a device, and more than `most` bytes, which is a
 * whole number of MiB. */
bool es_file_read_up_to(es_arena *arena, const char *path, size_t most, char **text, size_t *size, es_error *err);

/* The same, up to ES_LARGEST_FILE. */
bool es_file_read(es_arena *arena, const char *path, char **text, size_t *size, es_error *err);

/* Writes a temporary file beside `path`, syncs it and renames it over `path`, making folders as needed.
 * On failure the old file is untouched. */
bool es_file_replace(const char *path, const void *bytes, size_t size, es_error *err);

bool es_file_exists(const char *path);
bool es_file_is_folder(const char *path);
bool es_file_make_folders(const char *path, es_error *err);

/* `path` when it is absolute, else `folder`/`path`; without ".", ".." and doubled slashes. Reads no file system. */
char *es_path_join(es_arena *arena, const char *folder, const char *path);

/* Absolute, and without symbolic links. NULL when there is no such file. */
const char *es_path_real(es_arena *arena, const char *path);

/* What follows `root`/ in `path`, or `path` itself when it lies outside. Both are absolute and normal. */
const char *es_path_relative(const char *root, const char *path);

/* All but the last component: "." when there is none. */
char *es_path_folder(es_arena *arena, const char *path);

#endif
