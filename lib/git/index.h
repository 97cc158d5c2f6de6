/* The index: what the next commit will hold. In a hook, the one that git names in GIT_INDEX_FILE. */
#ifndef ES_GIT_INDEX_H
#define ES_GIT_INDEX_H

#include "base/overlay.h"
#include "git/git.h"

/* Adds what makes the work tree look like a checkout of the index: the text of each regular file that differs, and a
 * hiding entry for each untracked file that is neither ignored nor below a folder that `is_generated`. Writes nothing
 * in the repository. Fails while a merge has unresolved files. */
bool es_git_index_overlay(const es_git *git, bool (*is_generated)(const char *folder), es_overlay *out, es_error *err);

/* The files, from the top, in which the index differs from HEAD. `kinds` is as for --diff-filter. */
bool es_git_staged_names(const es_git *git, const char *kinds, es_strings *out, es_error *err);

/* A copy of that overlay which also holds the text files among `names`, so that later edits to them are not seen. Every
 * parse copies the overlay, so it grows to no more than a few hundred files. */
const es_overlay *es_git_pin(const es_git *git, const es_overlay *overlay, const es_strings *names);

/* Whether a tracked file outside the submodules differs from the index. */
bool es_git_has_unstaged_edits(const es_git *git, bool *out, es_error *err);

/* Puts the files in the index as `git add` would, and takes out those without `text`. The work tree stays as it is. */
bool es_git_stage(const es_git *git, const es_blobs *files, es_error *err);

#endif
