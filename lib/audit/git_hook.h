/* Installs and removes the pre-commit script and the merge driver. All the work trees of a repository share them, so
 * they name the project's files from the top of the work tree. */
#ifndef ES_AUDIT_GIT_HOOK_H
#define ES_AUDIT_GIT_HOOK_H

#include "git/git.h"
#include "project/project.h"

typedef struct es_git_hook {
    es_arena *arena;
    const es_project *project;
    es_git git;
    const char *script;  /* where our script is, or will be */
    const char *earlier; /* where the hook that ours displaces is kept */
    const char *attributes;
    bool is_installed; /* when it was found */
    bool has_earlier;
} es_git_hook;

bool es_git_hook_find(es_arena *arena, const es_project *project, es_git_hook *out, es_error *err);

/* The script runs the shell command `command`, and git merges the file or folder `baseline` with `program`. The project
 * must have a configuration inside the work tree. */
bool es_git_hook_install(es_git_hook *hook, const char *program, const char *command, const char *baseline,
                         es_error *err);

/* Puts the earlier hook back, if there is one. */
bool es_git_hook_remove(const es_git_hook *hook, es_error *err);

/* The full path of the program that was invoked as `program`: an editor that commits may have another PATH. */
const char *es_git_hook_program(const es_git_hook *hook, const char *program);

/* `path` from the top of the work tree, and from the working directory. */
const char *es_git_hook_from_top(const es_git_hook *hook, const char *path);
const char *es_git_hook_shown(const es_git_hook *hook, const char *path);

#endif
