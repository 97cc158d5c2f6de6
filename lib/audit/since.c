#include "audit/since.h"

#include "audit/comparison.h"
#include "audit/since_comments.h"
#include "audit/since_requirements.h"
#include "audit/since_rules.h"
#include "base/file.h"
#include "baseline/findings.h"
#include "baseline/history.h"
#include "checks/checks.h"
#include "git/git.h"

/* The project as it was. */
typedef struct past {
    const char *revision;
    const char *commit;
    const es_git *git;
    const es_tree *tree;
    es_rules rules;
    bool has_other_rules;
    es_baseline baseline;
} past;

static bool read_both(es_audit *audit, past *then, const char *path, bool *was_there, es_error *err)
{
    es_blob before;
    es_blob after;

    if (!es_tree_read(then->tree, audit->arena, path, &before, err) ||
        !es_tree_read(audit->tree, audit->arena, path, &after, err))
        return false;
    *was_there = before.text != NULL;
    then->has_other_rules |= !before.text != !after.text || before.size != after.size ||
                             (before.text && after.text && memcmp(before.text, after.text, before.size) != 0);
    return true;
}

static bool load_rules(es_audit *audit, past *then, es_error *err)
{
    const char *config =
        audit->project.config ? audit->project.config : es_path_join(audit->arena, audit->project.root, ES_CONFIG_NAME);
    es_strings checks = es_check_names(audit->arena);
    bool was_there;

    if (!read_both(audit, then, config, &was_there, err) ||
        !es_rules_load_from(audit->arena, then->tree, was_there ? config : NULL, &checks, &then->rules, err))
        return es_error_wrap(err, "the configuration at %s", then->revision);
    /* A pack that is a file can change while the configuration does not. */
    ES_EACH(pack, &then->rules.packs)
        then->has_other_rules |= strpbrk(*pack, "./") != NULL;
    return true;
}

/* The definitions of the program that get no row, by id and by hash. */
static es_map find_unlisted(es_audit *audit)
{
    es_map unlisted = {0};

    ES_EACH(symbol, &audit->extraction.program.symbols) {
        ES_EACH(body, &(*symbol)->bodies) {
            const es_definition *definition = body->function->definition;

            if (!definition || es_selection_is_listed(audit->selection, definition))
                continue;
            es_map_put(audit->arena, &unlisted, definition->id, definition);
            if (definition->hash)
                es_map_put_id(audit->arena, &unlisted, definition->hash, definition);
        }
    }
    return unlisted;
}

/* Reports each earlier row that has no function now: as `out-of-scope` when its code still exists, else as `removed`.
 * The files of these rows are added to `told`. */
static void add_departures(es_audit *audit, const es_rules *earlier, const es_gate *then, const es_gate *now,
                           es_map *told, es_since *since)
{
    es_arena *arena = audit->arena;
    es_map unlisted = find_unlisted(audit);
    const es_edits *edits = then->vacancies.count ? es_gate_edits(then, ES_SINCE_RECORD) : NULL;

    ES_EACH(vacancy, &then->vacancies) {
        const es_row *row = vacancy->row;
        const es_definition *moved = es_map_get(&unlisted, row->function);
        bool is_listed = es_selection_lists_file(audit->selection, row->file);
        es_finding finding =
            es_finding_as(ES_FINDING_OUT_OF_SCOPE, (es_finding){.severity = ES_WARNING,
                                                                .at = {.file = row->file},
                                                                .function_name = es_id_name(row->function)});
        const char *fate = "is no longer audited";

        /* A row that is still on record and is only left out of this build is the gate's to report, unless its file
         * was edited: the edit may be what hid the function. */
        if (vacancy->heir || vacancy->absence == ES_ABSENT_FROM_RUN ||
            (vacancy->absence == ES_ABSENT_FROM_BUILD && is_listed && es_baseline_find(now->baseline, row) &&
             !(edits && es_map_get(&edits->files, row->file))))
            continue;
        moved = moved || !row->hash ? moved : es_map_get_id(&unlisted, row->hash);
        if (moved) {
            finding.cause = es_arena_printf(arena, "now in %s, which is outside the scope", moved->at.file);
        } else if (vacancy->absence == ES_ABSENT_FROM_BUILD ||
                   (!is_listed && es_file_exists(es_path_join(arena, audit->project.root, row->file)))) {
            finding.cause = es_arena_printf(arena, "code of %s has left the scope or the build", row->file);
        } else {
            finding = es_finding_as(ES_FINDING_REMOVED, finding);
            finding.severity = ES_NOTE;
            fate = "is gone";
        }
        finding.message =
            es_arena_printf(arena, "%s was %s, and %s", row->function, es_row_cell(arena, row, ES_COLUMN_LEVEL), fate);
        es_map_put(arena, told, row->file, row);
        ES_PUSH(arena, &since->findings, finding);
        if (finding.kind == ES_FINDING_OUT_OF_SCOPE)
            es_since_requirement_of_departed(audit, earlier, row, &since->findings);
    }
}

/* The earlier configuration sets the severities, so that a change cannot switch off the findings about itself. */
static void apply_severities(const es_gate *then, es_findings *findings)
{
    uint32_t count = 0;

    ES_EACH(finding, findings) {
        finding->severity = es_gate_severity_of(then, finding->check, finding->severity);
        if (finding->severity != ES_OFF)
            findings->items[count++] = *finding;
    }
    findings->count = count;
}

static bool compare(es_audit *audit, const es_gate *now, past *then, es_since *out, es_error *err)
{
    const char *path = es_path_join(audit->arena, audit->project.root, then->rules.baseline);
    const char *name = es_arena_printf(audit->arena, "%s:%s", then->revision, then->rules.baseline);

    if (!es_baseline_load(audit->arena, then->tree, path, name, &then->baseline, &out->has_baseline, err))
        return false;
    es_gate gate = es_comparison_gate(audit, &then->baseline, &then->rules, then->commit);
    es_map told = {0};

    out->changes = es_changes_between(&gate, now);
    if (!out->has_baseline) {
        es_audit_warn(audit, "there is no baseline at %s to compare with", name);
        return true;
    }
    es_history_findings(&gate, now, &out->findings);
    add_departures(audit, &then->rules, &gate, now, &told, out);
    es_since_requirements(audit, &then->rules, &gate, &out->findings);
    if (es_check_severity_named(&then->rules, "documented-guarantee") == ES_ERROR &&
        !es_since_comments(audit, then->git, then->commit, &out->findings, err))
        return es_error_wrap(err, "the doc comments at %s", then->revision);
    if (then->has_other_rules && !es_since_rules(audit, &then->rules, &told, &out->findings, err))
        return es_error_wrap(err, "the configuration at %s", then->revision);
    apply_severities(&gate, &out->findings);
    return true;
}

static bool find_tree(es_audit *audit, past *then, es_error *err)
{
    es_git *git = ES_NEW(audit->arena, es_git);

    if (!es_git_open(audit->arena, audit->project.root, git, err) ||
        !es_git_resolve(git, then->revision, &then->commit, err))
        return es_error_wrap(err, "--since %s", then->revision);
    then->git = git;
    then->tree = es_git_tree(git, then->commit);
    return true;
}

bool es_since_verify(es_audit *audit, const char *revision, es_error *err)
{
    return !revision || find_tree(audit, &(past){.revision = revision}, err);
}

bool es_since_compare(es_audit *audit, const es_gate *gate, const char *revision, es_since *out, es_error *err)
{
    past then = {.revision = revision};

    *out = (es_since){0};
    if (!find_tree(audit, &then, err) || !load_rules(audit, &then, err))
        return false;
    bool ok = compare(audit, gate, &then, out, err);
    es_rules_close(&then.rules);
    return ok;
}
