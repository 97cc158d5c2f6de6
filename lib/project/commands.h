/* How each translation unit is compiled: from a compilation database, or from the command line. */
#ifndef ES_PROJECT_COMMANDS_H
#define ES_PROJECT_COMMANDS_H

#include "base/name.h"
#include "ir/ir.h"
#include "project/project.h"

typedef struct es_command {
    es_name name;              /* the file, spelled like es_location.file */
    es_name link;              /* likewise, as the database has it, if a symbolic link leads from there; else NULL */
    const char *file;          /* absolute, with symbolic links resolved */
    const char *directory;     /* likewise; what relative paths among the flags start from */
    es_strings flags;          /* cleaned: no compiler name, input or output */
    const char *problem;       /* why this unit cannot be parsed (a missing response file, say); mostly NULL */
    es_locations templates;    /* the templates to instantiate with archetypes; none in a command of the build */
    uint64_t templates_digest; /* of their files and ids */
} es_command;

typedef struct es_commands {
    ES_ARRAY(es_command) units; /* sorted by name, then flags; a file has one for each different set of flags */
    const char *database;       /* its absolute path; NULL when there is none */
    bool are_headers;           /* the units are a header-only library's: see headers.h */
} es_commands;

/* Whether the units stand for the whole project, as opposed to files that were named on the command line. */
static inline bool es_commands_cover_project(const es_commands *commands)
{
    return commands->database || commands->are_headers;
}

/* The way to do without a database, as a sentence for an error. */
#define ES_HEADER_ONLY_ADVICE                                                                                       \
    "A header-only library needs no database: `esaudit init -- FLAGS` audits its headers, and stores the flags as " \
    "`header_flags` in " ES_CONFIG_NAME "."

/* Finds compile_commands.json: by `option` (-p: a folder or a file, from the working directory), else by `rule` (the
 * configuration's `compile_commands`, from the root), else in the root and the usual build folders. Either may be NULL.
 * `*out` is absolute. When there is none, the error says how to make one. */
bool es_database_find(es_arena *arena, const es_project *project, const char *option, const char *rule,
                      const char **out, es_error *err);

/* Whether the file at `path` is a database without entries, as Meson writes for a project that compiles nothing. */
bool es_database_is_empty(const char *path);

/* Reads the C++ entries of the database at `path`. Having none is an error, and so is a database that was
 * written for another checkout or on Windows. */
bool es_database_read(es_arena *arena, const es_project *project, const char *path, es_commands *out, es_error *err);

/* `FILE... -- FLAGS...`: the files, all taken as C++, are the whole program. A folder stands for the C++ sources below
 * it. Naming nothing, or a file that does not exist, is an error. */
bool es_commands_from_files(es_arena *arena, const es_project *project, const es_strings *files,
                            const es_strings *flags, es_commands *out, es_error *err);

#endif
