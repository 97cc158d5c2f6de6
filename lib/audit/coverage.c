#include "audit/coverage.h"

#include "audit/edits.h"
#include "audit/unparsed.h"
#include "base/file.h"
#include "git/tracked.h"
#include "project/glob.h"
#include "project/layout.h"
#include "project/walk.h"

/* What has been looked up so far. */
struct es_coverage {
    bool has_asked_git;
    const es_tracked *tracked; /* NULL outside git */
    bool has_definitions;
    es_map definitions; /* of the results, as an es_definition_list for each file */
    es_map unparsed;    /* by file */
    bool has_walked;
    es_names listed_files;
};

static struct es_coverage *coverage_of(es_audit *audit)
{
    if (!audit->coverage)
        audit->coverage = ES_NEW(audit->arena, struct es_coverage);
    return audit->coverage;
}

static const char *path_of(es_audit *audit, es_name file)
{
    return es_path_join(audit->arena, audit->project.root, file);
}

/* Outside git every file belongs to the project. */
static es_tracking tracking_of(es_audit *audit, es_name file)
{
    struct es_coverage *known = coverage_of(audit);

    if (!known->has_asked_git) {
        es_tracked *tracked = ES_NEW(audit->arena, es_tracked);
        es_error outside;
        es_git git;

        if (es_git_open(audit->arena, audit->project.root, &git, &outside) && es_tracked_read(&git, tracked, &outside))
            known->tracked = tracked;
        known->has_asked_git = true;
    }
    return known->tracked ? es_tracked_state(known->tracked, path_of(audit, file)) : ES_TRACKED;
}

/* ---- Files ---- */

static bool defines_functions(es_audit *audit, es_name file)
{
    es_arena scratch = {0};
    es_error unreadable;
    es_blob text;
    bool defines =
        !es_tree_read(audit->tree, &scratch, path_of(audit, file), &text, &unreadable) ||
        (text.text && es_unparsed_has_cpp_functions(es_unparsed_read(&scratch, &text, &(es_definition_list){0}), file));

    es_arena_free(&scratch);
    return defines;
}

static int by_file(const void *left, const void *right)
{
    return strcmp(((const es_uncompiled *)left)->file, ((const es_uncompiled *)right)->file);
}

static void add_links_out_of_scope(es_audit *audit, es_selection *selection, es_uncompiled_list *out)
{
    es_map links = {0};

    ES_EACH(unit, &audit->commands.units) {
        if (!unit->link || es_map_get(&links, unit->link) || !es_selection_lists_file(selection, unit->link) ||
            es_selection_lists_file(selection, unit->name) || es_selection_is_waived(selection, unit->name))
            continue;
        es_map_put(audit->arena, &links, unit->link, unit);
        ES_PUSH(audit->arena, out, (es_uncompiled){.file = unit->link, .target = unit->name});
    }
}

es_uncompiled_list es_coverage_uncompiled(es_audit *audit, es_selection *selection)
{
    es_uncompiled_list found = {0};

    if (!es_commands_cover_project(&audit->commands))
        return found;
    es_names files = es_walk_listed_files(audit->arena, &audit->project, selection);

    ES_EACH(file, &files) {
        bool is_header = !es_layout_is_source(*file);

        if (es_audit_compiles(audit, *file) || (is_header && !defines_functions(audit, *file)))
            continue;
        es_tracking tracking = tracking_of(audit, *file);
        if (tracking != ES_IGNORED)
            ES_PUSH(audit->arena, &found,
                    (es_uncompiled){.file = *file,
                                    .is_header = is_header,
                                    .is_header_only = audit->commands.are_headers,
                                    .is_untracked = tracking == ES_UNTRACKED});
    }
    add_links_out_of_scope(audit, selection, &found);
    ES_SORT(&found, by_file);
    return found;
}

/* ---- Rows ---- */

static const es_definition_list *definitions_in(es_audit *audit, es_name file)
{
    static const es_definition_list none;
    struct es_coverage *known = coverage_of(audit);

    for (uint32_t i = 0; !known->has_definitions && i < audit->results.functions.count; i++) {
        const es_definition *definition = audit->results.functions.items[i].definition;
        es_definition_list *list = es_map_ensure(audit->arena, &known->definitions, definition->at.file, sizeof *list);

        ES_PUSH(audit->arena, list, definition);
    }
    known->has_definitions = true;
    const es_definition_list *list = es_map_get(&known->definitions, file);
    return list ? list : &none;
}

static bool exists(es_audit *audit, es_name file)
{
    const char *path = path_of(audit, file);
    const es_blob *stand_in = es_overlay_find(audit->project.overlay, path);

    return stand_in ? stand_in->text != NULL : es_file_exists(path);
}

/* NULL when the file cannot be read. */
static const es_unparsed *unparsed_of(es_audit *audit, es_name file)
{
    struct es_coverage *known = coverage_of(audit);
    const es_unparsed *code = es_map_get(&known->unparsed, file);
    es_error unreadable;
    es_blob text;

    if (!code && es_tree_read(audit->tree, audit->arena, path_of(audit, file), &text, &unreadable) && text.text) {
        code = es_unparsed_read(audit->arena, &text, definitions_in(audit, file));
        es_map_put(audit->arena, &known->unparsed, file, code);
    }
    return code;
}

static bool is_compiled_elsewhere(const es_audit *audit, const es_row *row)
{
    ES_EACH(function, &audit->results.functions) {
        const es_definition *definition = function->definition;

        if (definition->id == row->function || definition->hash == row->hash)
            return true;
    }
    return false;
}

/* Whether the function now lies in code that this build does not compile. The search reads every file in scope, so it
 * is done only for reviewed rows: `update` can write any other row again. */
static bool has_moved_to_uncompiled_code(es_audit *audit, const es_row *row)
{
    struct es_coverage *known = coverage_of(audit);

    if (!row->function || !es_row_was_reviewed(row) || is_compiled_elsewhere(audit, row))
        return false;
    if (!known->has_walked)
        known->listed_files = es_walk_listed_files(audit->arena, &audit->project, audit->selection);
    known->has_walked = true;
    ES_EACH(file, &known->listed_files) {
        const es_unparsed *code = unparsed_of(audit, *file);

        if (code && es_unparsed_defines(code, row->function, row->body_hash))
            return true;
    }
    return false;
}

/* Whether the row's file may still define its function. Macros can hide a definition from the search of tokens, so a
 * reviewed function also counts as present while its file is unedited. */
static bool may_define(es_audit *audit, const es_row *row)
{
    const es_unparsed *code = unparsed_of(audit, row->file);

    return !code || es_unparsed_defines(code, row->function, row->body_hash) ||
           es_unparsed_may_paste(code, row->function) ||
           (es_row_was_reviewed(row) && !is_compiled_elsewhere(audit, row) && es_edits_is_unchanged(audit, row->file));
}

/* Whether this run can tell nothing about the file: the request names other files, or a worker failed on it or on a
 * unit that may include it. */
static bool is_outside_run(es_audit *audit, es_name file)
{
    const es_request *request = &audit->request;
    bool is_listed = es_selection_lists_file(audit->selection, file);

    if (es_selection_is_waived(audit->selection, file))
        return false;
    if (!is_listed)
        return request->has_flags || request->include.count;
    return es_names_have(&audit->extraction.lost, file) ||
           (!es_audit_compiles(audit, file) && (request->has_flags || audit->extraction.lost.count));
}

es_absence es_coverage_absence(es_audit *audit, const es_row *row)
{
    if (!exists(audit, row->file))
        return tracking_of(audit, row->file) == ES_LEFT_OUT || has_moved_to_uncompiled_code(audit, row)
                   ? ES_ABSENT_FROM_BUILD
                   : ES_ABSENT_FROM_SOURCE;
    if (is_outside_run(audit, row->file))
        return ES_ABSENT_FROM_RUN;
    bool is_listed = es_selection_lists_file(audit->selection, row->file);

    /* Rows outside the scope go, except reviews: the scope may be a mistake, and `update` cannot restore a review. */
    if (!is_listed && !(row->function && es_row_was_reviewed(row)))
        return ES_ABSENT_FROM_SOURCE;
    if (!row->function || (is_listed && !es_audit_compiles(audit, row->file)))
        return ES_ABSENT_FROM_BUILD;
    return may_define(audit, row) || has_moved_to_uncompiled_code(audit, row) ? ES_ABSENT_FROM_BUILD
                                                                              : ES_ABSENT_FROM_SOURCE;
}

/* ---- The scope ---- */

static bool selects_any(es_audit *audit, const es_globs *globs)
{
    ES_EACH(unit, &audit->commands.units)
        if (es_globs_match(globs, unit->name))
            return true;
    ES_EACH(each, &audit->uncompiled)
        if (es_globs_match(globs, each->file))
            return true;
    ES_EACH(function, &audit->results.functions)
        if (es_globs_match(globs, function->definition->at.file))
            return true;
    return false;
}

/* `idle` is a glob that selects nothing, perhaps through a typo or a renamed folder. Returns a file that would lose
 * its rows because of that, or NULL. */
static es_name find_dropped(es_audit *audit, const es_baseline *baseline, const es_globs *idle)
{
    ES_EACH(row, &baseline->rows) {
        es_name file = row->file;

        if (es_selection_is_waived(audit->selection, file))
            continue;
        if (es_globs_match(idle, file) ? !exists(audit, file) && tracking_of(audit, file) != ES_LEFT_OUT
                                       : !es_selection_lists_file(audit->selection, file) && exists(audit, file))
            return file;
    }
    return NULL;
}

bool es_coverage_verify_scope(es_audit *audit, const es_baseline *baseline, es_error *err)
{
    es_strings patterns = es_audit_globs(audit, &audit->rules).include;
    const char *key = audit->request.include.count ? "--include" : "`include`";
    bool is_narrowed = audit->request.include.count || audit->request.has_flags;
    bool has_code = audit->results.functions.count > 0;

    ES_EACH(unit, &audit->commands.units)
        has_code |= es_selection_lists_file(audit->selection, unit->name);
    ES_EACH(pattern, &patterns) {
        es_globs glob;

        if (!es_globs_compile(audit->arena, audit->project.root, &(es_strings){.items = pattern, .count = 1}, &glob,
                              err))
            return false;
        glob.reaches_outside = !es_commands_cover_project(&audit->commands);
        if (selects_any(audit, &glob))
            continue;
        const char *complaint = es_arena_printf(audit->arena, "'%s' in %s selects no code", *pattern, key);
        es_name dropped = is_narrowed ? NULL : find_dropped(audit, baseline, &glob);

        if (!has_code)
            return es_error_set(err, "%s that is compiled, so nothing would be audited; globs start from %s", complaint,
                                audit->project.root);
        if (dropped)
            return es_error_set(err, "%s, and the rows of %s would go; correct the glob, or remove it", complaint,
                                dropped);
        if (!is_narrowed)
            es_audit_warn(audit, "%s", complaint);
    }
    return has_code || es_error_set(err,
                                    "no compiled function is in scope, so nothing would be audited; see `include`, "
                                    "`exclude` and `unaudited`, and whether the database's sources lie below %s",
                                    audit->project.root);
}

/* ---- The paths of the request ---- */

static bool covers_any(const es_audit *audit, const char *path, const es_strings *known)
{
    ES_EACH(function, &audit->results.functions) {
        if (es_path_covers(path, function->definition->at.file))
            return true;
    }
    for (uint32_t i = 0; known && i < known->count; i++) {
        if (es_path_covers(path, known->items[i]))
            return true;
    }
    return false;
}

bool es_coverage_verify_paths(es_audit *audit, const es_strings *known, es_error *err)
{
    for (uint32_t i = 0; i < audit->paths.count; i++) {
        const char *path = audit->paths.items[i];
        const char *typed = audit->request.operands.items[i];

        if (covers_any(audit, path, known))
            continue;
        if (!es_file_exists(typed))
            return es_error_set(err, "there is no file or folder %s", typed);
        if (es_layout_is_source(path) && !es_audit_compiles(audit, es_intern(path)))
            return es_error_set(err, "%s is not in %s; add it to the build, or give its flags after `--`", typed,
                                audit->commands.are_headers ? "the headers that `header_flags` compiles"
                                                            : audit->commands.database);
        es_audit_warn(audit, "no function in %s is listed; see `include` and `exclude`", typed);
    }
    if (!audit->results.functions.count && !audit->paths.count && !audit->request.skips_levels)
        es_audit_warn(audit, "no function is listed; see `include` and `exclude`, and whether the sources lie below %s",
                      audit->project.root);
    return true;
}
