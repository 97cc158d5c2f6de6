/* The lines are comments to the reader and the merge driver, which keep them as they are. */
#include "baseline/uncompiled.h"

#include "baseline/basis.h"
#include "baseline/cells.h"
#include "results/query.h"

#define PREFIX "# uncompiled "

/* NULL when the comment is some other one. */
static es_name file_of(es_arena *arena, const char *comment)
{
    return es_has_prefix(comment, PREFIX) ? es_intern(es_cell_unescape(arena, comment + strlen(PREFIX))) : NULL;
}

static const char *comment_for(es_arena *arena, es_name file)
{
    es_buffer line = {0};

    es_buffer_puts(&line, PREFIX);
    es_cell_escape(&line, file);
    return es_buffer_finish(&line, arena);
}

es_map es_uncompiled_recorded(es_arena *arena, const es_baseline *baseline)
{
    es_map files = {0};

    ES_EACH(comment, &baseline->comments) {
        es_name file = file_of(arena, *comment);

        if (file)
            es_map_put(arena, &files, file, file);
    }
    return files;
}

/* The files with rows of the gate's variant or, without `is_own`, of another. */
static es_map files_with_rows(const es_gate *gate, const es_baseline *baseline, bool is_own)
{
    es_map files = {0};

    ES_EACH(row, &baseline->rows) {
        if (is_own == (strcmp(row->variant, gate->options.variant) == 0))
            es_map_put(gate->arena, &files, row->file, row);
    }
    return files;
}

static bool is_edited(const es_gate *gate, es_period period, es_name file)
{
    const es_edits *edits = es_gate_edits(gate, period);

    return edits && es_map_get(&edits->files, file);
}

/* The uncompiled files that the baseline does not list and no other variant audits. A header that has rows is left out
 * until it is edited: losing its last #include does not mean that the database is out of date. */
static es_uncompiled_list find_unaccounted(const es_gate *gate, const es_map *own)
{
    es_map recorded = es_uncompiled_recorded(gate->arena, gate->baseline);
    es_map elsewhere = files_with_rows(gate, gate->baseline, false);
    es_uncompiled_list found = {0};

    ES_EACH(each, &gate->options.uncompiled) {
        if (!es_map_get(&recorded, each->file) && !es_map_get(&elsewhere, each->file) &&
            (!each->is_header || !es_map_get(own, each->file) || is_edited(gate, ES_SINCE_RECORD, each->file)))
            ES_PUSH(gate->arena, &found, *each);
    }
    return found;
}

/* A baseline that predates the list cannot say what the build has always left out, so git is asked. */
static es_severity severity_of(const es_gate *gate, const es_uncompiled *uncompiled, const es_map *own)
{
    bool predates_list = gate->baseline->revision && gate->baseline->revision < ES_FIRST_COUNTING_REVISION;

    if (!predates_list || es_map_get(own, uncompiled->file) || is_edited(gate, ES_SINCE_COMMIT, uncompiled->file))
        return uncompiled->is_untracked ? ES_WARNING : ES_ERROR;
    return !es_gate_edits(gate, ES_SINCE_RECORD) || is_edited(gate, ES_SINCE_RECORD, uncompiled->file) ? ES_WARNING
                                                                                                       : ES_OFF;
}

void es_uncompiled_judge(const es_gate *gate, es_findings *out)
{
    es_severity configured = es_gate_severity_of(gate, "uncompiled", ES_ERROR);

    if (configured == ES_OFF || !gate->options.uncompiled.count)
        return;
    es_map own = files_with_rows(gate, gate->baseline, true);
    es_uncompiled_list unaccounted = find_unaccounted(gate, &own);

    ES_EACH(each, &unaccounted) {
        es_severity severity = severity_of(gate, each, &own);

        if (severity != ES_OFF)
            ES_PUSH(gate->arena, out,
                    es_uncompiled_finding(gate->arena, each, severity < configured ? severity : configured));
    }
}

static bool is_gone(const es_gate *gate, es_name file)
{
    const es_gate_options *options = &gate->options;

    return options->absence_of &&
           options->absence_of(options->context, &(es_row){.file = file}) == ES_ABSENT_FROM_SOURCE;
}

uint32_t es_uncompiled_record(const es_gate *gate, const es_strings *paths, es_baseline *next)
{
    es_arena *arena = gate->arena;
    es_map own = files_with_rows(gate, gate->baseline, true);
    es_uncompiled_list unaccounted = find_unaccounted(gate, &own);
    es_map audited = {0};
    es_strings comments = {0};
    es_strings listed = {0};
    bool is_first = !gate->baseline->revision; /* `init` may come before the first `git add` */
    uint32_t changed = 0;

    ES_EACH(function, &gate->results->functions)
        es_map_put(arena, &audited, function->definition->at.file, function);
    ES_EACH(comment, &next->comments) {
        es_name file = file_of(arena, *comment);

        if (!file)
            ES_PUSH(arena, &comments, *comment);
        else if (es_paths_cover(paths, file) && (es_map_get(&audited, file) || is_gone(gate, file)))
            changed++;
        else
            ES_PUSH(arena, &listed, *comment);
    }
    ES_EACH(each, &unaccounted) {
        if ((each->is_untracked && !is_first) || !es_paths_cover(paths, each->file))
            continue;
        ES_PUSH(arena, &listed, comment_for(arena, each->file));
        changed++;
    }
    ES_SORT(&listed, es_compare_texts);
    ES_EACH(comment, &listed)
        ES_PUSH(arena, &comments, *comment);
    next->comments = comments;
    return changed;
}
