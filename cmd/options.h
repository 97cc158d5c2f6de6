/* The command line. */
#ifndef ES_CMD_OPTIONS_H
#define ES_CMD_OPTIONS_H

#include "audit/request.h"
#include "base/shell.h"
#include "cache/shards.h"
#include "subcommands.h"

#include <stdio.h>

typedef enum es_format {
    ES_FORMAT_TEXT,
    ES_FORMAT_JSON,
    ES_FORMAT_SARIF,
    ES_FORMAT_GITHUB,
    ES_FORMAT_GITLAB,
    ES_FORMAT_JUNIT,
} es_format;

/* Whether the format is one for a CI service. Only `check` and `scan` have those. */
bool es_is_for_ci(es_format format);

typedef enum es_when { ES_WHEN_AUTO, ES_WHEN_ALWAYS, ES_WHEN_NEVER } es_when;

typedef struct es_option {
    const char *name;
    const char *value; /* what the help calls it, in brackets if it is optional; NULL when there is none */
    unsigned commands; /* the es_command_id flags of those that take it; 0 for all */
    const char *help;
    size_t field; /* in es_options: where a flag or a text is stored as it is; else 0 */
} es_option;

extern const es_option *const es_option_table;
extern const size_t es_option_count;

bool es_option_suits(const es_option *known, unsigned commands);

/* The values that it takes, up to a NULL. NULL when any will do. */
const char *const *es_option_choices(const es_option *known);

typedef struct es_options {
    const char *program;             /* as it was invoked */
    char **words;                    /* the whole command line, up to a NULL */
    const char *command;             /* as it was typed; NULL when there is none */
    const es_subcommand *subcommand; /* NULL also when it is unknown */
    es_request request;
    es_strings other_words; /* the options that es_options_suggest leaves out, each followed by its value */

    es_shard shard;
    es_format format;
    es_when color;
    bool wants_help;
    bool wants_version;

    unsigned budget; /* in seconds; 0 for no limit */
    bool is_strict;
    bool is_verbose;
    const char *since;
    const char *table; /* of a CSV report, as it was typed; may be NULL */
    bool suggests;
    bool allows_weaker;
    const char *reason;
    const char *output;
    bool has_level;
    es_level level;
    const char *reviewer;
} es_options;

/* Options may stand before and after the command. One that belongs to another command is an error. */
bool es_options_parse(es_arena *arena, int argc, char **argv, es_options *out, es_error *err);

es_strings es_operands_after_first(const es_options *options);

/* Lists the options of `command` alone or, for 0, those that every command takes. */
void es_options_describe(FILE *stream, unsigned command);

/* A shell command that runs `words` and then `paths` on the same project, database and configuration. */
const char *es_options_suggest(es_arena *arena, const es_options *options, const char *words, const es_strings *paths);

#endif
