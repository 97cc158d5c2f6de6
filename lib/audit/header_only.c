#include "audit/header_only.h"

#include "base/file.h"
#include "git/tracked.h"
#include "project/headers.h"
#include "project/layout.h"
#include "project/walk.h"

bool es_header_only_is_configured(const es_audit *audit)
{
    return audit->rules.has_header_flags && !audit->rules.compile_commands && !audit->request.database;
}

/* Another checkout would not have them: an installed copy of the library, say. When git ignores them all, the
 * project is no part of the repository around it. */
static void drop_ignored(es_audit *audit, es_names *files)
{
    const char *root = audit->project.root;
    es_tracked tracked = {0};
    es_names kept = {0};
    es_error outside;
    es_git git;

    if (!es_git_open(audit->arena, root, &git, &outside) || !es_tracked_read(&git, &tracked, &outside))
        return;
    ES_EACH(file, files)
        if (es_tracked_state(&tracked, es_path_join(audit->arena, root, *file)) != ES_IGNORED)
            ES_PUSH(audit->arena, &kept, *file);
    if (kept.count)
        *files = kept;
}

bool es_header_only_files(es_audit *audit, const es_scope_globs *scope, es_names *out, es_error *err)
{
    es_selection *selection;

    if (!es_selection_make(audit->arena, &audit->project, &(es_commands){.are_headers = true}, scope, &selection, err))
        return false;
    *out = es_walk_listed_files(audit->arena, &audit->project, selection);
    drop_ignored(audit, out);
    return true;
}

bool es_header_only_find_commands(es_audit *audit, es_error *err)
{
    const es_rules *rules = &audit->rules;
    es_names files;

    if (!es_header_only_files(audit, &(es_scope_globs){rules->include, rules->exclude, rules->unaudited}, &files, err))
        return false;
    ES_KEEP_IF(file, &files, !es_layout_is_source(*file));
    return es_commands_from_headers(audit->arena, &audit->project, &files, &rules->header_flags, &audit->commands, err);
}
