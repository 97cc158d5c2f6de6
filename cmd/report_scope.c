#include "report_scope.h"

#include "base/file.h"
#include "checks/checks.h"
#include "output/document/scope.h"
#include "front/installation.h"
#include "git/git.h"

static void add_fact(es_document *document, const char *name, const char *value)
{
    if (value && *value)
        ES_PUSH(document->arena, &document->facts, (es_scope_fact){name, value});
}

static const char *join(es_arena *arena, const es_strings *words)
{
    es_buffer text = {0};

    ES_EACH(word, words)
        es_buffer_printf(&text, "%s%s", word == words->items ? "" : ", ", *word);
    return es_buffer_finish(&text, arena);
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

static void add_settings(es_audit *audit, es_document *document)
{
    es_arena *arena = audit->arena;
    const es_rules *rules = &audit->rules;
    const es_strings *include = audit->options->include.count ? &audit->options->include : &rules->include;
    const char *database = audit->commands.database;

    add_fact(document, "Program",
             es_arena_printf(arena, "%s from %s",
                             es_printer_count(&audit->log, audit->commands.units.count, "translation unit"),
                             database ? from_root(audit, database) : "the command line"));
    add_fact(document, "Flags", join(arena, &audit->options->flags));
    add_fact(document, "Included", include->count ? join(arena, include) : "the project's sources and headers");
    add_fact(document, "Excluded", rules->exclude.count ? join(arena, &rules->exclude) : "nothing");
    add_fact(document, "Unaudited", join(arena, &rules->unaudited));
    add_fact(document, "Narrowed to", join(arena, &audit->paths));
    add_fact(document, "Rules",
             es_arena_printf(arena, "%s; packs %s",
                             audit->project.config ? from_root(audit, audit->project.config) : "no configuration file",
                             join(arena, &rules->packs)));
    add_fact(document, "Model",
             es_arena_printf(arena, "allocation %s; %s world", rules->allocation_terminates ? "terminates" : "throws",
                             rules->world_is_open ? "open" : "closed"));
    add_fact(document, "Checks", describe_checks(audit));
}

void es_report_add_scope(es_audit *audit, const es_gate *gate, const es_baseline_file *file, es_document *document)
{
    es_arena *arena = audit->arena;
    es_error ignored;
    es_git opened;
    const es_git *git = es_git_open(arena, audit->project.root, &opened, &ignored) ? &opened : NULL;
    es_names tracked = tracked_files(audit, git);
    const char *libclang = es_project_resolve(arena, audit->project.working, es_installation_library());

    document->title = es_arena_printf(arena, "Exception-safety audit of %s", strrchr(audit->project.root, '/') + 1);
    add_fact(document, "Commit", describe_commit(arena, git, has_untracked_input(audit, file, &tracked)));
    add_fact(document, "Since", describe_since(arena, git, document->since));
    add_fact(document, "Versions",
             es_arena_printf(arena, "esaudit %s, analysis %d, %s", ES_VERSION, ES_ANALYSIS_REVISION,
                             strrchr(libclang, '/') + 1));
    add_fact(document, "Variant", gate->options.variant);
    add_settings(audit, document);
    add_fact(document, "Baseline", describe_baseline(audit, gate, file));
    es_document_add_gaps(document, &audit->extraction.program, &audit->commands, audit->selection, &tracked);
    es_document_add_grounds(document, &audit->rules);
}
