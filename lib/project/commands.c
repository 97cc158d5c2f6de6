#include "project/commands.h"

#include "base/file.h"
#include "project/entries.h"
#include "project/flags.h"
#include "project/layout.h"
#include "project/origin.h"
#include "project/precompiled.h"
#include "project/words.h"

#include <dirent.h>
#include <errno.h>
#include <jansson.h>
#include <sys/stat.h>

static int compare_commands(const void *left, const void *right)
{
    const es_command *a = left;
    const es_command *b = right;
    int order = strcmp(a->name, b->name);

    for (uint32_t i = 0; !order && i < a->flags.count && i < b->flags.count; i++)
        order = strcmp(a->flags.items[i], b->flags.items[i]);
    if (!order)
        order = (a->flags.count > b->flags.count) - (a->flags.count < b->flags.count);
    if (!order)
        order = strcmp(a->directory, b->directory);
    return order ? order : strcmp(a->problem ? a->problem : "", b->problem ? b->problem : "");
}

static void sort_and_drop_repeats(es_commands *commands)
{
    uint32_t count = 0;

    ES_SORT(&commands->units, compare_commands);
    ES_EACH(unit, &commands->units)
        if (!count || compare_commands(&commands->units.items[count - 1], unit) != 0)
            commands->units.items[count++] = *unit;
    commands->units.count = count;
}

static es_command command_for(es_arena *arena, const es_project *project, const char *directory, const char *path)
{
    const char *file = es_project_resolve(arena, directory, path);

    return (es_command){.name = es_intern(es_path_relative(project->root, file)), .file = file, .directory = directory};
}

/* ---- From a database ---- */

static bool read_words(es_arena *scratch, const json_t *object, es_strings *out, es_error *err)
{
    const json_t *arguments = json_object_get(object, "arguments");
    const char *line = json_string_value(json_object_get(object, "command"));

    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *word = json_string_value(json_array_get(arguments, i));

        if (!word)
            return es_error_set(err, "\"arguments\" holds something that is not a string");
        ES_PUSH(scratch, out, word);
    }
    if (!out->count && line && !es_words_split(scratch, line, out, err))
        return false;
    return out->count || es_error_set(err, "it has neither a list of \"arguments\" nor a \"command\" string");
}

typedef struct reader {
    es_arena *arena;
    es_arena scratch; /* for one entry */
    const es_project *project;
    es_precompiled precompiled;
    es_compilers compilers;
    es_commands commands;
    bool is_foreign;
    es_error foreign; /* about the whole database, so it names no entry */
} reader;

typedef struct entry {
    const char *file;      /* as written */
    const char *directory; /* absolute, with symbolic links resolved */
    es_strings words;
    const char *problem; /* why the response files among them could not be expanded */
} entry;

static bool read_entry(reader *r, const json_t *object, entry *out, es_error *err)
{
    const char *file = json_string_value(json_object_get(object, "file"));
    const char *directory = json_string_value(json_object_get(object, "directory"));
    es_strings written = {0};

    if (!json_is_object(object))
        return es_error_set(err, "it is not an object");
    if (!file || !directory)
        return es_error_set(err, "it has no \"%s\" string", file ? "directory" : "file");
    r->is_foreign = !es_origin_check_path(r->project, r->commands.database, file, &r->foreign) ||
                    !es_origin_check_path(r->project, r->commands.database, directory, &r->foreign);
    if (r->is_foreign)
        return es_error_set(err, "it has a path of Windows");
    if (!read_words(&r->scratch, object, &written, err))
        return es_error_wrap(err, "%s", file);
    out->file = file;
    out->directory = es_project_resolve(r->arena, es_path_folder(&r->scratch, r->commands.database), directory);
    if (!es_words_expand(&r->scratch, out->directory, &written, &out->words, err)) {
        out->problem = es_arena_strdup(r->arena, err->message);
        out->words = written;
    }
    return true;
}

/* The file that a link leads to is what is parsed, but the compiler looks for "header.h" beside the link. */
static void note_link(reader *r, const entry *read, es_command *command)
{
    const char *written = es_path_join(&r->scratch, read->directory, read->file);

    if (strcmp(written, command->file) == 0 ||
        strcmp(es_project_resolve(&r->scratch, "/", written), command->file) != 0)
        return;
    const char *folder = es_project_resolve(&r->scratch, "/", es_path_folder(&r->scratch, written));
    command->link = es_intern(es_path_relative(r->project->root, written));
    if (strcmp(folder, es_path_folder(&r->scratch, command->file)) != 0) {
        ES_PUSH(r->arena, &command->flags, "-iquote");
        ES_PUSH(r->arena, &command->flags, es_intern(folder));
    }
}

static void add_unit(reader *r, const entry *read)
{
    es_arena *arena = r->arena;
    es_command command = command_for(arena, r->project, read->directory, read->file);
    const es_blob *stand_in = es_overlay_find(r->project->overlay, command.file);
    es_strings flags;

    if ((stand_in && !stand_in->text) ||
        !es_flags_of_command(&r->scratch, &r->compilers, read->directory, &read->words, read->file, &flags))
        return;
    command.problem = read->problem;
    note_link(r, read, &command);
    es_precompiled_note_use(&r->precompiled, r->commands.units.count, read->directory, &read->words);
    /* Interned, since most entries repeat the same flags. */
    ES_EACH(flag, &flags)
        ES_PUSH(arena, &command.flags, es_intern(*flag));
    if (!stand_in && !es_file_exists(command.file))
        command.problem = "the compilation database lists this file, but it does not exist; "
                          "regenerate the database, or build the project if the file is generated";
    else if (!es_file_is_folder(read->directory))
        command.problem = es_arena_printf(
            arena, "it is compiled in %s, which does not exist; regenerate the compilation database", read->directory);
    ES_PUSH(arena, &r->commands.units, command);
}

static bool take_entry(void *context, const json_t *object, es_error *err)
{
    reader *r = context;
    entry read = {0};
    bool ok = read_entry(r, object, &read, err);

    if (ok) {
        es_precompiled_note_output(&r->precompiled, read.directory, read.file, &read.words);
        add_unit(r, &read);
    }
    es_arena_free(&r->scratch);
    return ok;
}

static bool refuse_entry(void *context, const json_t *object, es_error *err)
{
    (void)context;
    (void)object;
    return es_error_set(err, "it has an entry");
}

bool es_database_is_empty(const char *path)
{
    es_error ignored;

    return es_entries_read(path, refuse_entry, NULL, &ignored);
}

bool es_database_read(es_arena *arena, const es_project *project, const char *path, es_commands *out, es_error *err)
{
    /* The root often has a link to the database in the build folder. */
    reader r = {.arena = arena,
                .project = project,
                .compilers.arena = arena,
                .commands.database = es_project_resolve(arena, project->working, path)};
    bool ok = es_entries_read(path, take_entry, &r, err);

    es_precompiled_replace(arena, &r.precompiled, &r.commands);
    if (r.is_foreign)
        *err = r.foreign;
    if (!ok)
        return false;
    if (!r.commands.units.count)
        return es_error_set(err, "%s lists no C++ files.\n" ES_HEADER_ONLY_ADVICE, path);
    sort_and_drop_repeats(&r.commands);
    if (!es_origin_check(project, &r.commands, err))
        return false;
    *out = r.commands;
    return true;
}

/* ---- From the command line ---- */

/* Passes over hidden folders, build folders and links to folders. */
static bool find_sources(es_arena *arena, const char *folder, es_strings *out, es_error *err)
{
    DIR *listing = opendir(folder);
    bool ok = true;

    if (!listing)
        return es_error_set(err, "cannot read %s: %s", folder, strerror(errno));
    for (const struct dirent *item; ok && (item = readdir(listing));) {
        const char *path = es_path_join(arena, folder, item->d_name);
        struct stat status;

        if (item->d_name[0] == '.' || lstat(path, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            ok = es_layout_is_build_folder(path) || find_sources(arena, path, out, err);
        else if (es_layout_is_source(path))
            ES_PUSH(arena, out, path);
    }
    closedir(listing);
    return ok;
}

static bool add_sources(es_arena *arena, const es_project *project, const char *name, es_strings *out, es_error *err)
{
    const char *path = es_project_resolve(arena, project->working, name);
    uint32_t before = out->count;

    if (!es_file_exists(path) && !es_overlay_find(project->overlay, path))
        return es_error_set(err, "cannot read %s: %s", name, strerror(errno));
    if (!es_file_is_folder(path))
        ES_PUSH(arena, out, path);
    else if (!find_sources(arena, path, out, err))
        return false;
    return out->count > before || es_error_set(err, "there are no C++ source files in %s", name);
}

bool es_commands_from_files(es_arena *arena, const es_project *project, const es_strings *files,
                            const es_strings *flags, es_commands *out, es_error *err)
{
    es_commands commands = {0};
    es_strings sources = {0};
    es_strings words = {0};

    if (!files->count)
        return es_error_set(err, "with `-- FLAGS`, name the source files before the `--`; only `init` takes flags "
                                 "alone, and stores them for a header-only library");
    ES_EACH(file, files)
        if (!add_sources(arena, project, *file, &sources, err))
            return false;
    if (!es_words_expand(arena, project->working, flags, &words, err))
        return false;
    es_strings cleaned = es_flags_clean(arena, &words);
    ES_EACH(source, &sources) {
        es_command command = command_for(arena, project, project->working, *source);
        const es_blob *stand_in = es_overlay_find(project->overlay, command.file);

        command.flags = cleaned;
        if (!stand_in || stand_in->text)
            ES_PUSH(arena, &commands.units, command);
    }
    sort_and_drop_repeats(&commands);
    *out = commands;
    return true;
}
