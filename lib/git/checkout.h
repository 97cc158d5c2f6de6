/* Files as a checkout gives them: through smudge filters, and with `eol`, `ident` and `working-tree-encoding` applied.
 */
#ifndef ES_GIT_CHECKOUT_H
#define ES_GIT_CHECKOUT_H

#include "git/git.h"

/* Appends a blob for each of `entries`, which are records of regular files from `git ls-tree commit` or, when `commit`
 * is NULL, from `git ls-files --stage`. The attributes are those of that commit or of the index. Neither the index nor
 * the work tree changes. */
bool es_git_check_out(const es_git *git, const char *commit, const es_strings *entries, es_blobs *out, es_error *err);

/* The path in such a record, from the top of the work tree. */
const char *es_git_entry_name(const char *entry);

#endif
