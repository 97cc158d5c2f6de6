/* esaudit merge BASE OURS THEIRS [NAME]: git's merge driver for baselines. The result replaces OURS. It needs no
 * configuration, which may be in the middle of a conflict itself. */
#include "baseline/merge.h"

#include "base/file.h"
#include "commands.h"
#include "git/git.h"

enum { BASE, OURS, THEIRS, NAME };

/* git gives an empty file for a side that has none. */
static bool read_side(es_arena *arena, const char *path, const char *name, es_baseline *out, es_error *err)
{
    char *text;
    size_t size;

    return es_file_read(arena, path, &text, &size, err) &&
           (!size || es_baseline_parse(arena, name, text, size, out, err));
}

/* Giving up would leave our side in place, with no marker to show that theirs is missing. */
static es_exit_status merge_lines(es_session *session, es_error *err)
{
    const char *const *paths = session->options->request.operands.items;
    es_git git = {session->arena, "."};

    es_session_warn(session, es_arena_printf(session->arena, "%s; merging line by line", err->message));
    return es_git_run(&git,
                      ES_GIT_WORDS("merge-file", "-L", "ours", "-L", "base", "-L", "theirs", "--", paths[OURS],
                                   paths[BASE], paths[THEIRS]),
                      NULL, NULL, err)
               ? ES_STATUS_FINE
               : ES_STATUS_FAILED;
}

static void print_decision(es_printer *log, const char *side, const es_row *row)
{
    if (!row)
        return;
    const char *colon = *row->reason ? ": " : "";
    if (row->status == ES_ROW_REVIEWED)
        es_print_line(log, "  %s has a review of %s as %s%s%s%s%s", side, row->function,
                      es_row_cell(log->arena, row, ES_COLUMN_LEVEL), *row->reviewer ? " by " : "", row->reviewer, colon,
                      row->reason);
    else if (*row->reason || row->accepted.count)
        es_print_line(log, "  %s accepts %s%s%s", side,
                      es_row_cell(log->arena, row, row->accepted.count ? ES_COLUMN_ACCEPTED : ES_COLUMN_LEVEL), colon,
                      row->reason);
}

static void print_conflict(es_printer *log, const char *name, const es_conflict *conflict)
{
    const es_row *row = conflict->ours ? conflict->ours : conflict->theirs;

    es_print_line(log, "esaudit: %s: both sides changed the row of %s", name, row->function);
    print_decision(log, "our side", conflict->ours);
    print_decision(log, "their side", conflict->theirs);
    if (conflict->keeps_row)
        es_print_line(log,
                      "  %s side removed it from %s, and has no one new row with the same code; either choice keeps "
                      "the row for `update`",
                      conflict->ours ? "their" : "our", row->file);
}

es_exit_status es_command_merge(es_session *session, es_error *err)
{
    const char *const *paths = session->options->request.operands.items;
    es_baseline sides[NAME] = {0};

    if (session->options->request.operands.count != NAME && session->options->request.operands.count != NAME + 1) {
        es_error_set(err, "`merge` takes BASE OURS THEIRS [NAME]; `esaudit hook install` has git call it");
        return ES_STATUS_NOT_DONE;
    }
    for (int side = BASE; side < NAME; side++) {
        if (!es_file_exists(paths[side])) {
            es_error_set(err, "there is no file %s", paths[side]);
            return ES_STATUS_NOT_DONE;
        }
    }
    const char *name = paths[session->options->request.operands.count > NAME ? NAME : OURS];
    for (int side = BASE; side < NAME; side++)
        if (!read_side(session->arena, paths[side], name, &sides[side], err))
            return merge_lines(session, err);

    es_merge merge = es_baseline_merge(session->arena, &sides[BASE], &sides[OURS], &sides[THEIRS]);
    const char *text = es_merge_format(session->arena, &merge);
    if (!es_file_replace(paths[OURS], text, strlen(text), err))
        return ES_STATUS_NOT_DONE;
    ES_EACH(conflict, &merge.conflicts)
        print_conflict(&session->log, name, conflict);
    if (!merge.conflicts.count)
        return ES_STATUS_FINE;
    es_print_line(&session->log, "esaudit: keep one row of each pair, remove the markers, then run `esaudit update`");
    return ES_STATUS_FAILED;
}
