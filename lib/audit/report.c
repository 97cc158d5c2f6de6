#include "audit/report.h"

#include "audit/baseline_file.h"
#include "audit/comparison.h"
#include "audit/pipeline.h"
#include "audit/report_authors.h"
#include "audit/report_earlier.h"
#include "base/file.h"
#include "checks/checks.h"
#include "front/installation.h"

static void add_fact(es_arena *arena, es_scope_facts *facts, const char *name, const char *value)
{
    if (value && *value)
        ES_PUSH(arena, facts, (es_scope_fact){name, value});
}

static const char *join(es_arena *arena, const es_strings *words)
{
    return es_join_texts(arena, words->items, words->count, ", ");
}

static const char *from_root(const es_audit *audit, const char *path)
{
    return es_path_relative(audit->project.root, path);
}

static es_names tracked_files(es_audit *audit, const es_git *git)
{
    es_strings paths = {0};
    es_names files = {0};
    es_error ignored;

    if (!git || !es_git_records(git, ES_GIT_WORDS("ls-files", "-z"), &paths, &ignored))
        return files;
    ES_EACH(path, &paths) {
        const char *file = from_root(audit, es_path_join(audit->arena, git->top, *path));

        if (file[0] != '/')
            ES_PUSH(audit->arena, &files, es_intern(file));
    }
    return files;
}

/* A commit names what was audited only if the sources, the rules and the baseline are that commit's. */
static bool has_untracked_input(es_audit *audit, const es_baseline_file *file, const es_names *tracked)
{
    const char *baseline = file ? from_root(audit, es_path_join(audit->arena, "", file->path)) : NULL;
    const char *config = audit->project.config;
    es_map known = {0};

    ES_EACH(name, tracked) {
        es_map_put(audit->arena, &known, *name, *name);
        if (baseline && es_path_covers(baseline, *name))
            baseline = NULL;
    }
    ES_EACH(function, &audit->results.functions) {
        if (!es_map_get(&known, function->definition->at.file))
            return true;
    }
    return baseline || (config && !es_map_get(&known, es_intern(from_root(audit, config))));
}

static const char *describe_commit(es_arena *arena, const es_git *git, bool has_untracked)
{
    es_git_output edits;
    es_error ignored;
    const char *id;

    if (!git || !es_git_resolve(git, "HEAD", &id, &ignored))
        return "none: the sources are not in a git commit";
    if (!es_git_run(git, ES_GIT_WORDS("--no-optional-locks", "status", "--porcelain", "--untracked-files=no"), NULL,
                    &edits, &ignored))
        return es_arena_printf(arena, "%s; git could not say whether the files differ from it", id);
    return es_arena_printf(arena, "%s%s", id, edits.size || has_untracked ? ", with uncommitted changes" : "");
}

static const char *describe_since(es_arena *arena, const es_git *git, const char *revision)
{
    es_error ignored;
    const char *id;

    if (!revision || !git || !es_git_resolve(git, revision, &id, &ignored))
        return revision;
    return es_arena_printf(arena, "%s (%s); only what changed is shown", revision, id);
}

static const char *describe_baseline(es_audit *audit, const es_gate *gate, const es_baseline_file *file)
{
    uint32_t edited = 0;
    uint32_t reviewed = 0;

    if (!file)
        return "none, so no function is on record or reviewed";
    ES_EACH(assessment, &gate->assessments) {
        edited += assessment->is_edited;
        reviewed += assessment->keeps_review;
    }
    return es_arena_printf(audit->arena, "%s: %u reviewed, %u new or edited since it was written",
                           from_root(audit, file->path), reviewed, edited);
}

static const char *describe_checks(es_audit *audit)
{
    es_strings active = {0};

    for (const es_check *check = es_checks; check < es_checks + es_check_count; check++) {
        if (check->run && es_check_severity(&audit->rules, check) != ES_OFF)
            ES_PUSH(audit->arena, &active, check->name);
    }
    return active.count ? join(audit->arena, &active) : "none";
}

static void add_settings(es_audit *audit, es_scope_facts *facts)
{
    es_arena *arena = audit->arena;
    const es_rules *rules = &audit->rules;
    const es_strings *include = audit->request.include.count ? &audit->request.include : &rules->include;
    const char *source = audit->commands.database ? from_root(audit, audit->commands.database) : "the command line";

    if (audit->commands.are_headers)
        source = "the library's headers";
    add_fact(arena, facts, "Program",
             es_arena_printf(arena, "%s from %s",
                             es_counted(audit->arena, audit->commands.units.count, "translation unit"), source));
    add_fact(arena, facts, "Flags",
             join(arena, audit->commands.are_headers ? &rules->header_flags : &audit->request.flags));
    add_fact(arena, facts, "Included", include->count ? join(arena, include) : "the project's sources and headers");
    add_fact(arena, facts, "Excluded", rules->exclude.count ? join(arena, &rules->exclude) : "nothing");
    add_fact(arena, facts, "Unaudited", join(arena, &rules->unaudited));
    add_fact(arena, facts, "Narrowed to", join(arena, &audit->paths));
    add_fact(arena, facts, "Rules",
             es_arena_printf(arena, "%s; packs %s",
                             audit->project.config ? from_root(audit, audit->project.config) : "no configuration file",
                             join(arena, &rules->packs)));
    add_fact(arena, facts, "Model",
             es_arena_printf(arena, "allocation %s; %s world", rules->allocation_terminates ? "terminates" : "throws",
                             rules->world_is_open ? "open" : "closed"));
    add_fact(arena, facts, "Checks", describe_checks(audit));
}

/* `file` is NULL when there is no baseline. */
static void describe(es_audit *audit, const es_baseline_file *file, const char *since, es_report_data *out)
{
    es_scope_facts *facts = &out->facts;
    es_arena *arena = audit->arena;
    es_error ignored;
    es_git opened;
    const es_git *git = es_git_open(arena, audit->project.root, &opened, &ignored) ? &opened : NULL;
    const char *libclang = es_project_resolve(arena, audit->project.working, es_installation_library());

    out->tracked = tracked_files(audit, git);
    out->title = es_arena_printf(arena, "Exception-safety audit of %s", strrchr(audit->project.root, '/') + 1);
    add_fact(arena, facts, "Commit", describe_commit(arena, git, has_untracked_input(audit, file, &out->tracked)));
    add_fact(arena, facts, "Since", describe_since(arena, git, since));
    add_fact(arena, facts, "Versions",
             es_arena_printf(arena, "esaudit %s, analysis %d, %s", ES_VERSION, ES_ANALYSIS_REVISION,
                             strrchr(libclang, '/') + 1));
    add_fact(arena, facts, "Variant", out->gate.options.variant);
    add_settings(audit, facts);
    add_fact(arena, facts, "Baseline", describe_baseline(audit, &out->gate, file));
    if (since && !out->since.has_baseline)
        add_fact(arena, facts, "Earlier baseline", "none at that revision, so every function counts as added");
}

static bool trace_changes(es_audit *audit, const char *baseline, const char *since, es_report_data *out, es_error *err)
{
    es_row_changes *changes = &out->since.changes;
    const char *root = audit->project.root;
    const char *commit;
    es_git git;

    es_changes_add_affected(&out->gate, &out->since.findings, changes);
    return (es_git_open(audit->arena, root, &git, err) && es_git_resolve(&git, since, &commit, err) &&
            es_report_find_authors(&git, commit, baseline, changes, err) &&
            es_report_find_earlier_code(audit->arena, es_git_tree(&git, commit), root, changes, err)) ||
           es_error_wrap(err, "the changes since %s", since);
}

bool es_audit_report(es_audit *audit, const char *since, es_report_data *out, es_error *err)
{
    es_baseline_file *file = ES_NEW(audit->arena, es_baseline_file);

    *out = (es_report_data){0};
    if (!es_baseline_file_locate(audit, file, err))
        return false;
    bool has_baseline = es_file_exists(file->path);
    if ((has_baseline && !es_baseline_file_load(audit, file, err)) || !es_audit_run(audit, err) ||
        !es_comparison_run(audit, &file->baseline, &out->gate, err) ||
        (since && !(es_since_compare(audit, &out->gate, since, &out->since, err) &&
                    trace_changes(audit, file->path, since, out, err))))
        return false;
    describe(audit, has_baseline ? file : NULL, since, out);
    return true;
}
