/* Which files git tracks, and which have changed. All paths are absolute and interned. */
#ifndef ES_GIT_TRACKED_H
#define ES_GIT_TRACKED_H

#include "base/map.h"
#include "base/name.h"
#include "git/git.h"

typedef enum es_tracking {
    ES_IGNORED, /* or not there at all */
    ES_UNTRACKED,
    ES_TRACKED,
    ES_LEFT_OUT, /* tracked, and not checked out: by a sparse checkout, or in a submodule that is not initialised */
} es_tracking;

typedef struct es_tracked {
    es_git git;
    es_map files;      /* to es_tracking */
    es_map submodules; /* its keys are their folders */
} es_tracked;

/* Reports the index to base/observed.h. */
bool es_tracked_read(const es_git *git, es_tracked *out, es_error *err);

/* A file in a submodule, or outside the work tree, counts as tracked. Reports the ignore files that decide it. */
es_tracking es_tracked_state(const es_tracked *tracked, const char *path);

/* The last commit that changed a line of `path` that does not start with `#`. Fails when there is none. */
bool es_git_last_written(const es_git *git, const char *path, const char **commit, es_error *err);

/* The files in which the index, or else the work tree with its untracked files, differs from `commit`. */
bool es_git_changed_since(const es_git *git, const char *commit, bool in_index, es_names *out, es_error *err);

#endif
