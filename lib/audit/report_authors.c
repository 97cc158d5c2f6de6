#include "audit/report_authors.h"

#include "base/file.h"
#include "base/lines.h"

/* What the commits did to one row. */
typedef struct row_history {
    es_row_commits commits; /* newest first */
    bool is_kept;           /* the newest did not remove it */
    es_row row;             /* as the newest left it */
} row_history;

static es_name key_of(const es_row *row)
{
    return es_intern_printf("%s\t%s\t%s", row->file, row->function, row->variant);
}

/* In the log, a commit starts with a line of `=`, its id, a space and its author. */
static es_map read_log(es_arena *arena, es_git_output log)
{
    enum { ID_LENGTH = 10 };
    es_strings lines = es_lines_split(arena, log.text, log.size);
    es_row_commit commit = {0};
    es_map rows = {0};

    ES_EACH(each, &lines) {
        const char *line = *each;
        es_row row;

        if (*line == '=' && strchr(line, ' '))
            commit = (es_row_commit){es_arena_printf(arena, "%.*s", ID_LENGTH, line + 1), strchr(line, ' ') + 1};
        if (!commit.id || (*line != '+' && *line != '-') || !es_baseline_parse_row(arena, line + 1, &row))
            continue;
        row_history *history = es_map_ensure(arena, &rows, key_of(&row), sizeof *history);

        if (!history->commits.count || history->commits.items[history->commits.count - 1].id != commit.id)
            ES_PUSH(arena, &history->commits, commit);
        if (*line == '+' && history->commits.count == 1) {
            history->is_kept = true;
            history->row = row;
        }
    }
    return rows;
}

bool es_report_find_authors(const es_git *git, const char *commit, const char *baseline, es_row_changes *changes,
                            es_error *err)
{
    const char *path = es_path_relative(git->top, baseline);
    const char *range = es_arena_printf(git->arena, "%s..HEAD", commit);
    es_git_output log;

    if (path[0] == '/') /* outside the work tree */
        return true;
    if (!es_git_run(git,
                    ES_GIT_WORDS("log", "--format==%H %aN", "--topo-order", "--patch", "--unified=0", "--text",
                                 "--no-color", "--no-ext-diff", "--no-textconv", "--no-renames", "--no-show-signature",
                                 range, "--", path),
                    NULL, &log, err))
        return false;
    es_map rows = read_log(git->arena, log);

    ES_EACH(change, changes) {
        if (!change->is_recorded)
            continue;
        const row_history *history = es_map_get(&rows, key_of(change->after ? change->after : change->before));

        if (!history)
            continue;
        change->commits = history->commits;
        change->is_committed = change->after
                                   ? history->is_kept && es_row_equal(git->arena, &history->row, change->after)
                                   : !history->is_kept;
    }
    return true;
}
