#include "audit/init_config.h"

#include "base/file.h"
#include "project/layout.h"
#include "project/walk.h"

static const char optional_settings[] =
    "# The levels on record. Keep the file in version control.\n"
    "#baseline: baselines/esaudit.tsv\n"
    "\n"
    "# With `terminates`, running out of memory is no throw point.\n"
    "#allocation: throws\n"
    "\n"
    "# What esaudit cannot see. `esaudit explain NAME` prints the rule that would settle each assumption.\n"
    "# `match` is a PCRE2 pattern for a whole qualified name; later rules win.\n"
    "#functions:\n"
    "#  - {match: 'journal::append', effect: nothrow, mutates: [global]}\n"
    "#  - {match: 'die', effect: terminates}\n"
    "#macros:\n"
    "#  - {match: 'VALIDATE_.*', effect: ignore}\n"
    "#allocators:\n"
    "#  - {match: 'SafeAllocator', failure: terminates}\n"
    "\n"
    "# State whose change does not count as a mutation: statistics, caches, logs.\n"
    "#unobservable: ['Stats::hits_', 'log::.*']\n";

static void put_yaml_string(es_buffer *out, const char *text)
{
    es_buffer_putc(out, '\'');
    for (; *text; text++)
        es_buffer_append(out, *text == '\'' ? "''" : text, *text == '\'' ? 2 : 1);
    es_buffer_putc(out, '\'');
}

/* A database that was found will be found again, wherever each developer builds; only a given one is written down. */
static void put_database(es_audit *audit, es_buffer *out)
{
    const char *database = audit->commands.database;

    es_buffer_puts(out, "# The compilation database or its folder. By default: the one here or in a build folder.\n");
    es_buffer_puts(out, audit->request.database ? "compile_commands: " : "#compile_commands: ");
    put_yaml_string(out, database ? es_path_relative(audit->project.root, database) : "build");
    es_buffer_puts(out, "\n\n");
}

/* Without globs the key is commented out, and shows `example`. */
static void put_globs(es_buffer *out, const char *comment, const char *key, const es_strings *globs,
                      const char *example)
{
    es_buffer_printf(out, "# %s\n", comment);
    if (!globs->count) {
        es_buffer_printf(out, "#%s: %s\n\n", key, example);
        return;
    }
    es_buffer_printf(out, "%s:\n", key);
    ES_EACH(glob, globs) {
        es_buffer_puts(out, "  - ");
        put_yaml_string(out, *glob);
        es_buffer_putc(out, '\n');
    }
    es_buffer_putc(out, '\n');
}

static const char *glob_for(es_arena *arena, const char *folder)
{
    es_buffer glob = {0};

    for (; *folder; folder++) {
        if (strchr("*?[]{},\\", *folder))
            es_buffer_putc(&glob, '\\');
        es_buffer_putc(&glob, *folder);
    }
    es_buffer_puts(&glob, "/**");
    return es_buffer_finish(&glob, arena);
}

/* The role of the outermost folder above `file` that is not the project's own, and its name. */
static es_folder_role role_of(es_audit *audit, const char *file, es_map *roles, es_name *folder)
{
    for (const char *slash = strchr(file, '/'); slash && *file != '/'; slash = strchr(slash + 1, '/')) {
        *folder = es_intern_n(file, (size_t)(slash - file));
        es_folder_role *role = es_map_get(roles, *folder);

        if (!role) {
            role = ES_NEW(audit->arena, es_folder_role);
            *role = es_layout_role(es_path_join(audit->arena, audit->project.root, *folder));
            es_map_put(audit->arena, roles, *folder, role);
        }
        if (*role != ES_FOLDER_OWN)
            return *role;
    }
    return ES_FOLDER_OWN;
}

/* A library of headers is compiled only by its tests, so it needs their instantiations. */
static bool propose_scope(es_audit *audit, es_scope_globs *out, es_error *err)
{
    es_selection *everything;
    es_map roles = {0};
    es_map named = {0};
    bool has_own_units = false;
    bool has_own_files = false;
    es_name folder;

    if (!es_selection_make(audit->arena, &audit->project, &audit->commands, out, &everything, err))
        return false;
    es_names files = es_walk_listed_files(audit->arena, &audit->project, everything);

    ES_EACH(unit, &audit->commands.units)
        has_own_units |= es_selection_lists_file(everything, unit->name) &&
                         role_of(audit, unit->name, &roles, &folder) == ES_FOLDER_OWN;
    ES_EACH(file, &files) {
        es_folder_role role = role_of(audit, *file, &roles, &folder);

        has_own_files |= role == ES_FOLDER_OWN;
        if (role == ES_FOLDER_OWN || !es_map_add(audit->arena, &named, folder))
            continue;
        ES_PUSH(audit->arena, role == ES_FOLDER_TESTS && has_own_units ? &out->exclude : &out->unaudited,
                glob_for(audit->arena, folder));
    }
    if (!has_own_files)
        *out = (es_scope_globs){0};
    return true;
}

bool es_init_config(es_audit *audit, const char **out, es_error *err)
{
    es_scope_globs scope = {.include = audit->request.include};
    es_buffer text = {0};

    if (!scope.include.count && !propose_scope(audit, &scope, err))
        return false;
    es_buffer_puts(&text, "# The configuration of esaudit. Paths and globs start from this folder.\n\n");
    put_database(audit, &text);
    put_globs(&text, "The files whose functions get a row. By default: the project's sources and headers.", "include",
              &scope.include, "['src/**', 'include/**']");
    put_globs(&text, "Files that get no rows, and supply no overriders or instantiations: tests and mocks.", "exclude",
              &scope.exclude, "['tests/**']");
    put_globs(&text, "Files that get no rows, but are part of the program, such as vendored code.", "unaudited",
              &scope.unaudited, "['third_party/**']");
    es_buffer_puts(&text, optional_settings);
    *out = es_buffer_finish(&text, audit->arena);
    return true;
}
