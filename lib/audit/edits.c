#include "audit/edits.h"

#include "audit/unparsed.h"
#include "base/file.h"
#include "base/observed.h"
#include "git/tracked.h"
#include "project/layout.h"

static bool holds_rules(const es_audit *audit, const char *path)
{
    ES_EACH(pack, &audit->rules.packs)
        if (strpbrk(*pack, "./") && es_has_suffix(*pack, strrchr(path, '/') + 1))
            return true;
    return audit->project.config && strcmp(path, audit->project.config) == 0;
}

static bool has_other_tokens(const es_audit *audit, const es_tree *then, const char *path)
{
    es_arena scratch = {0};
    es_error unreadable;
    es_blob before;
    es_blob after;
    bool differs = !es_tree_read(then, &scratch, path, &before, &unreadable) ||
                   !es_tree_read(audit->tree, &scratch, path, &after, &unreadable) ||
                   es_unparsed_differ(&before, &after);

    es_arena_free(&scratch);
    return differs;
}

static const es_edits *find_edits(es_audit *audit, const char *commit)
{
    const char *baseline = es_path_join(audit->arena, audit->project.root, audit->rules.baseline);
    es_edits *edits = ES_NEW(audit->arena, es_edits);
    es_names paths = {0};
    es_error unknown;
    es_git git;

    es_observed_spoil();
    if (!es_git_open(audit->arena, audit->project.root, &git, &unknown) ||
        (!commit && !es_git_last_written(&git, baseline, &commit, &unknown)) ||
        !es_git_changed_since(&git, commit, audit->tree != NULL, &paths, &unknown))
        return NULL;
    const es_tree *then = es_git_tree(&git, commit);

    ES_EACH(path, &paths) {
        es_name file = es_intern(es_path_relative(audit->project.root, *path));
        bool is_read = es_audit_compiles(audit, file);

        /* A changed folder is a submodule. */
        edits->affect_program |=
            holds_rules(audit, *path) || es_layout_is_build_file(*path) || es_file_is_folder(*path);
        if ((is_read || es_layout_is_source(file) || es_layout_is_header(file)) &&
            has_other_tokens(audit, then, *path)) {
            es_map_put(audit->arena, &edits->files, file, file);
            edits->affect_program |= is_read;
        }
    }
    return edits;
}

const es_edits *es_edits_since(es_audit *audit, const char *commit)
{
    es_name key = es_intern(commit ? commit : "");
    const es_edits **known = es_map_get(&audit->edits, key);

    if (!known) {
        known = ES_NEW(audit->arena, const es_edits *);
        *known = find_edits(audit, commit);
        es_map_put(audit->arena, &audit->edits, key, known);
    }
    return *known;
}

bool es_edits_is_unchanged(es_audit *audit, es_name file)
{
    const es_edits *edits = es_edits_since(audit, NULL);

    return edits && *file != '/' && !es_map_get(&edits->files, file);
}
