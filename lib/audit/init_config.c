#include "audit/init_config.h"

#include "base/file.h"
#include "base/text.h"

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

static void put_header_flags(es_buffer *out, const es_strings *flags)
{
    es_buffer_puts(out,
                   "# The library is header-only: its headers are compiled with these flags, without a database.\n");
    es_buffer_puts(out, "header_flags: [");
    ES_EACH(flag, flags) {
        es_buffer_puts(out, flag == flags->items ? "" : ", ");
        put_yaml_string(out, *flag);
    }
    es_buffer_puts(out, "]\n\n");
}

static void put_unaudited(es_buffer *out, const es_strings *globs)
{
    put_globs(out, "Files that get no rows, but are part of the program, such as vendored code.", "unaudited", globs,
              "['third_party/**']");
}

const char *es_init_config(es_audit *audit, const es_init_settings *settings)
{
    es_buffer text = {0};

    es_buffer_puts(&text, "# The configuration of esaudit. Paths and globs start from this folder.\n\n");
    if (settings->is_header_only)
        put_header_flags(&text, &settings->header_flags);
    else
        put_database(audit, &text);
    put_globs(&text, "The files whose functions get a row. By default: the project's sources and headers.", "include",
              &settings->scope.include, "['src/**', 'include/**']");
    put_globs(&text, "Files that get no rows, and supply no overriders or instantiations: tests and mocks.", "exclude",
              &settings->scope.exclude, "['tests/**']");
    put_unaudited(&text, &settings->scope.unaudited);
    es_buffer_puts(&text, optional_settings);
    return es_buffer_finish(&text, audit->arena);
}

const char *es_init_config_extend(es_arena *arena, const char *config, const es_init_settings *settings)
{
    const char *line_end = strstr(config, "\r\n") ? "\r\n" : "\n";
    es_buffer added = {0};
    es_buffer text = {0};

    es_buffer_puts(&added, !*config || es_has_suffix(config, "\n") ? "\n" : "\n\n");
    put_header_flags(&added, &settings->header_flags);
    if (settings->scope.unaudited.count)
        put_unaudited(&added, &settings->scope.unaudited);
    es_buffer_puts(&text, config);
    for (size_t i = 0; i + 1 < added.size; i++) /* without the last blank line */
        es_buffer_append(&text, added.bytes[i] == '\n' ? line_end : &added.bytes[i],
                         added.bytes[i] == '\n' ? strlen(line_end) : 1);
    es_buffer_free(&added);
    return es_buffer_finish(&text, arena);
}
