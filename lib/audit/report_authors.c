#include "audit/report_authors.h"

#include "base/file.h"
#include "base/lines.h"

/* What the commits did to one row. */
typedef struct row_history {
    es_row_commits commits; /* newest first */
    const char *line;       /* as the newest left it; NULL when that removed it */
} row_history;

/* The file, function and variant in a line of the baseline; NULL when it is no row. */
static es_name key_of(const char *line)
{
    const char *cells[ES_COLUMN_VARIANT + 1] = {line};

    for (size_t i = 1; i < ES_COUNT(cells); i++) {
        const char *tab = strchr(cells[i - 1], '\t');

        if (!tab)
            return NULL;
        cells[i] = tab + 1;
    }
    const char *variant = cells[ES_COLUMN_VARIANT];
    return es_intern_printf("%.*s%.*s", (int)(cells[ES_COLUMN_LEVEL] - line), line, (int)strcspn(variant, "\t"),
                            variant);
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
        es_name key = *line == '+' || *line == '-' ? key_of(line + 1) : NULL;

        if (*line == '=' && strchr(line, ' '))
            commit = (es_row_commit){es_arena_printf(arena, "%.*s", ID_LENGTH, line + 1), strchr(line, ' ') + 1};
        if (!key || !commit.id)
            continue;
        row_history *row = es_map_ensure(arena, &rows, key, sizeof *row);

        if (!row->commits.count || row->commits.items[row->commits.count - 1].id != commit.id)
            ES_PUSH(arena, &row->commits, commit);
        if (*line == '+' && row->commits.count == 1)
            row->line = line + 1;
    }
    return rows;
}

static const char *line_of(es_arena *arena, const es_row *row)
{
    es_buffer text = {0};

    es_baseline_format_row(&text, row);
    text.size--; /* its end */
    return es_buffer_finish(&text, arena);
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
        const char *line = line_of(git->arena, change->after ? change->after : change->before);
        const row_history *row = es_map_get(&rows, key_of(line));

        if (!row)
            continue;
        change->commits = row->commits;
        change->is_committed = change->after ? row->line && strcmp(row->line, line) == 0 : !row->line;
    }
    return true;
}
