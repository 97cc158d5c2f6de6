#include "output/document/changes.h"

#include "base/lines.h"
#include "baseline/review.h"
#include "output/document/source.h"
#include "results/query.h"

typedef struct telling {
    es_arena *arena;
    const char *root;
    const es_gate *gate;
    es_map lines_by_file;
} telling;

static const char *describe_levels(es_arena *arena, const es_row *before, const es_report_change *change)
{
    const char *was = change->was ? change->was : "without a level";

    if (!change->function)
        return es_arena_printf(arena, "was %s; it is gone, or out of scope", was);
    if (!before)
        return es_arena_printf(arena, "new, %s", change->now);
    const char *levels = strcmp(was, change->now) == 0 ? es_arena_printf(arena, "still %s", was)
                                                       : es_arena_printf(arena, "was %s, now %s", was, change->now);
    if (!es_row_is_of(before, change->function->definition))
        return es_arena_printf(arena, "%s; formerly %s in %s", levels, before->function, before->file);
    return levels;
}

static void add_diff(telling *t, const es_row_change *change, es_report_change *out)
{
    const es_definition *definition = change->function->definition;
    es_strings *lines = es_map_ensure(t->arena, &t->lines_by_file, definition->at.file, sizeof *lines);

    if (!lines->count)
        *lines = es_source_lines(t->arena, t->root, definition->at.file);
    es_strings after = es_source_excerpt(lines, definition);

    if (!change->earlier_source || !after.count) {
        ES_PUSH(t->arena, &out->details, "There is no diff: the code that its earlier row describes was not found.");
        return;
    }
    size_t size = strlen(change->earlier_source);
    es_strings before = es_lines_split(t->arena, es_arena_strndup(t->arena, change->earlier_source, size), size);

    out->diff = es_diff_lines(t->arena, &before, &after);
    ES_PUSH(t->arena, &out->details,
            es_arena_printf(t->arena, "%s added, %u removed.", es_counted(t->arena, out->diff.added, "line"),
                            out->diff.removed));
}

/* A reason that the row had before was given for something else. */
static const char *new_reason(const es_row_change *change)
{
    const es_row *after = change->after;

    if (!after || !*after->reason)
        return NULL;
    return change->has_new_review || !change->before || strcmp(change->before->reason, after->reason) != 0
               ? after->reason
               : NULL;
}

static void add_acceptance(es_arena *arena, const es_row_change *change, es_report_change *out)
{
    const char *reviewer = change->has_new_review && *change->after->reviewer ? change->after->reviewer : NULL;
    es_strings authors = {0};
    es_buffer text = {0};

    if (!change->is_recorded) {
        out->acceptance = "Not accepted: the baseline does not record it.";
        return;
    }
    if (reviewer)
        es_buffer_printf(&text, "Reviewed by %s. ", reviewer);
    for (uint32_t i = change->commits.count; i--;) {
        const es_row_commit *commit = &change->commits.items[i];

        es_buffer_printf(&text, "%s %s in %s%s", i + 1 == change->commits.count ? "Committed by" : ",", commit->author,
                         commit->id, i ? "" : ".");
        if (!es_strings_have(&authors, commit->author))
            ES_PUSH(arena, &authors, commit->author);
    }
    if (!change->is_committed)
        es_buffer_printf(&text, "%s in the baseline, but no commit was found that records it.",
                         authors.count ? " Its latest state is" : "It is");
    out->acceptance = es_buffer_finish(&text, arena);
    out->reason = new_reason(change);
    out->by = reviewer || !change->is_committed ? reviewer : es_join_texts(arena, authors.items, authors.count, ", ");
}

static es_report_change tell(telling *t, const es_row_change *change)
{
    const es_result *function = change->function;
    const es_row *before = change->before;
    es_report_change out = {.kind = change->kind,
                            .function = function,
                            .id = function ? function->definition->id : before->function,
                            .at = function ? function->definition->at : (es_location){.file = before->file},
                            .was = before && !before->bad_level ? es_level_name(before->level) : NULL,
                            .now = function ? es_level_name(es_standing_of(t->gate, function).level) : NULL,
                            .is_recorded = change->is_recorded};

    out.message = describe_levels(t->arena, before, &out);
    ES_EACH(sentence, &change->account)
        ES_PUSH(t->arena, &out.details, *sentence);
    if (es_change_is_edit(change))
        add_diff(t, change, &out);
    add_acceptance(t->arena, change, &out);
    return out;
}

es_report_changes es_report_changes_of(es_arena *arena, const char *root, const es_gate *gate,
                                       const es_row_changes *changes, const es_strings *paths)
{
    static const es_row_change_kind order[] = {
        ES_CHANGE_REMOVED, ES_CHANGE_WEAKENED, ES_CHANGE_REVIEWED, ES_CHANGE_LAPSED,   ES_CHANGE_AFFECTED,
        ES_CHANGE_ADDED,   ES_CHANGE_EDITED,   ES_CHANGE_MOVED,    ES_CHANGE_IMPROVED, ES_CHANGE_ROW};
    telling t = {arena, root, gate, {0}};
    es_report_changes told = {0};

    for (size_t i = 0; i < ES_COUNT(order); i++) {
        ES_EACH(change, changes) {
            es_name file = change->function ? change->function->definition->at.file : change->before->file;

            if (change->kind == order[i] && es_paths_cover(paths, file))
                ES_PUSH(arena, &told, tell(&t, change));
        }
    }
    return told;
}
