/* A git repository, reached through the `git` program. Paths are absolute, and results live in the arena. */
#ifndef ES_GIT_GIT_H
#define ES_GIT_GIT_H

#include "base/tree.h"

typedef struct es_git {
    es_arena *arena;
    const char *top; /* of the work tree */
} es_git;

/* Fails when `folder` lies in no work tree, or git cannot be run. */
bool es_git_open(es_arena *arena, const char *folder, es_git *out, es_error *err);

/* The full id of the commit that `revision` names, such as "HEAD". Fails when there is none. */
bool es_git_resolve(const es_git *git, const char *revision, const char **id, es_error *err);

/* A setting, such as "user.name". NULL when it is not set. */
const char *es_git_setting(const es_git *git, const char *key);

/* The files of `commit`, an id from es_git_resolve, as a checkout gives them.
 * What lies outside the work tree, or in a submodule, is read from the disk. git/index.h has the index's. */
const es_tree *es_git_tree(const es_git *git, const char *commit);

typedef struct es_git_output {
    char *text; /* with a NUL after it */
    size_t size;
} es_git_output;

#define ES_GIT_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Runs git at the top of the work tree; paths among `words` are literal. `input` and `out` may be NULL. Unless git
 * exits with 0, the error is what it printed. */
bool es_git_run(const es_git *git, const char *const *words, const es_blob *input, es_git_output *out, es_error *err);

/* The same for a command that prints one line, which comes without its end. */
bool es_git_line(const es_git *git, const char *const *words, const char **out, es_error *err);

/* The same for a command that ends each record with a NUL. */
bool es_git_records(const es_git *git, const char *const *words, es_strings *out, es_error *err);

/* The input for a command that reads such records. */
es_blob es_git_join_records(es_arena *arena, const es_strings *records);

/* Has later runs of git use the index at `path` or, for NULL, the repository's own. Returns the one before. */
const char *es_git_use_index(es_arena *arena, const char *path);

#endif
