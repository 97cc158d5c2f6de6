#include "options.h"

#include "base/buffer.h"
#include "base/spelling.h"

enum { MOST_JOBS = 1024, MOST_SHARDS = 10000 };

typedef enum option_id {
    DATABASE,
    CONFIG,
    INCLUDE,
    VARIANT,
    JOBS,
    NO_CACHE,
    FACTS,
    SHARD,
    FORMAT,
    COLOR,
    HELP,
    VERSION,
    STAGED,
    UPDATE,
    BUDGET,
    STRICT,
    VERBOSE,
    SINCE,
    ALLOW_WEAKER,
    REASON,
    LEVEL,
    BY,
    SUGGEST,
    QUICK,
    OUTPUT,
    TABLE,
} option_id;

static const char *const formats[] = {"text", "json", "sarif", "github", "gitlab", "junit", NULL};
static const char *const whens[] = {"auto", "always", "never", NULL};
static const char *const levels[] = {"NoThrow", "Strong", "Basic", "None", NULL};
static const char *const tables[] = {"functions", "compliance", "changes", NULL};

#define FIELD(name) offsetof(es_options, name)

/* The help, the manual page and the completions are made from this table. */
static const es_option table[] = {
    [DATABASE] = {"-p", "DIR|FILE", 0, "the compilation database (default: in the root or a build folder)",
                  FIELD(request.database)},
    [CONFIG] = {"--config", "FILE", 0, "the configuration (default: the nearest .esaudit.yaml)", FIELD(request.config)},
    [INCLUDE] = {"--include", "GLOB", 0, "list the functions of these files; repeatable, replaces `include`", 0},
    [VARIANT] = {"--variant", "NAME", 0, "use the baseline's rows for this platform or build configuration", 0},
    [JOBS] = {"-j", "N", 0, "parse N files at a time (default: one for each core)", 0},
    [NO_CACHE] = {"--no-cache", NULL, 0, "neither read nor write the cache", FIELD(request.no_cache)},
    [FACTS] = {"--facts", "FILE", 0, "take the facts that `extract` wrote; once for each shard", 0},
    [SHARD] = {"--shard", "K/N", ES_COMMAND_EXTRACT, "parse the Kth of N parts, from 1 (default: 1/1)", 0},
    [FORMAT] = {"--format", "FORMAT", 0, "text (default), json or, in check and scan, sarif, github, gitlab, junit", 0},
    [COLOR] = {"--color", "[WHEN]", 0, "always, never or auto (default: on a terminal, unless NO_COLOR is set)", 0},
    [HELP] = {"--help", NULL, 0, "show this help", FIELD(wants_help)},
    [VERSION] = {"--version", NULL, 0, "show the version", FIELD(wants_version)},
    [STAGED] = {"--staged", NULL, 0, "audit what the git index holds, not the work tree", FIELD(request.is_staged)},
    [UPDATE] = {"--update", NULL, ES_COMMAND_HOOK, "record and stage the rows that are the same or better",
                FIELD(request.stages_rows)},
    [BUDGET] = {"--budget", "SECONDS", ES_COMMAND_HOOK, "pass a commit unchecked after this long (default: no limit)",
                0},
    [STRICT] = {"--strict", NULL, ES_COMMAND_CHECK | ES_COMMAND_HOOK, "fail on new warnings too", FIELD(is_strict)},
    [VERBOSE] = {"--verbose", NULL, ES_COMMAND_CHECK | ES_COMMAND_UPDATE | ES_COMMAND_HOOK,
                 "list every finding with its evidence, not only a screenful", FIELD(is_verbose)},
    [SINCE] = {"--since", "REV", ES_COMMAND_CHECK | ES_COMMAND_REPORT,
               "compare with the baseline and configuration of that git revision", FIELD(since)},
    [ALLOW_WEAKER] = {"--allow-weaker", NULL, ES_COMMAND_UPDATE, "record weaker levels, new Nones and new errors",
                      FIELD(allows_weaker)},
    [REASON] = {"--reason", "TEXT", ES_COMMAND_UPDATE | ES_COMMAND_REVIEW, "why; stored in the baseline",
                FIELD(reason)},
    [LEVEL] = {"--level", "LEVEL", ES_COMMAND_REVIEW, "NoThrow, Strong, Basic or None (default: the derived level)", 0},
    [BY] = {"--by", "WHO", ES_COMMAND_REVIEW, "the reviewer (default: git's user.name)", FIELD(reviewer)},
    [OUTPUT] = {"-o", "FILE", ES_COMMAND_REPORT | ES_COMMAND_EXTRACT,
                "the file to write; a report is .html, .md, .csv or .sqlite", FIELD(output)},
    [TABLE] = {"--table", "NAME", ES_COMMAND_REPORT, "what a .csv holds: functions (default), compliance or changes",
               FIELD(table)},
    [SUGGEST] = {"--suggest", NULL, ES_COMMAND_RULES, "print rules mined from the code, as YAML with their evidence",
                 FIELD(suggests)},
    [QUICK] = {"--quick", NULL, ES_COMMAND_RULES, "with --suggest: derive no levels, and do not try the rules out",
               FIELD(request.skips_levels)},
};

static const char *const *const choices_by_option[ES_COUNT(table)] = {
    [FORMAT] = formats, [COLOR] = whens, [LEVEL] = levels, [TABLE] = tables};

const es_option *const es_option_table = table;
const size_t es_option_count = ES_COUNT(table);

static const char variant_letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.";

const char *const *es_option_choices(const es_option *known)
{
    return choices_by_option[known - table];
}

/* The index of `word`, or -1. */
static int choose(const char *word, const char *const *choices)
{
    for (int i = 0; word && choices[i]; i++) {
        if (strcmp(word, choices[i]) == 0)
            return i;
    }
    return -1;
}

static bool parse_jobs(const char *value, unsigned *out, es_error *err)
{
    char *end;
    unsigned long jobs = strtoul(value, &end, 10);

    if (*end || jobs < 1 || jobs > MOST_JOBS)
        return es_error_set(err, "-j takes a number from 1 to %d, not \"%s\"", MOST_JOBS, value);
    *out = (unsigned)jobs;
    return true;
}

static bool parse_budget(const char *value, unsigned *out, es_error *err)
{
    if (value[strspn(value, "0123456789")] || strlen(value) > 6)
        return es_error_set(err, "--budget takes a whole number of seconds below a million, not \"%s\"", value);
    *out = (unsigned)strtoul(value, NULL, 10);
    return true;
}

static bool parse_shard(const char *value, es_shard *out, es_error *err)
{
    char *end;
    unsigned long number = strtoul(value, &end, 10);
    unsigned long count = *end == '/' ? strtoul(end + 1, &end, 10) : 0;

    if (*end || number < 1 || number > count || count > MOST_SHARDS)
        return es_error_set(err, "--shard takes K/N, with K from 1 to N and N up to %d, not \"%s\"", MOST_SHARDS,
                            value);
    *out = (es_shard){(uint32_t)number, (uint32_t)count};
    return true;
}

static bool apply(es_arena *arena, es_options *out, option_id id, const char *value, es_error *err)
{
    switch (id) {
    case INCLUDE:
        ES_PUSH(arena, &out->request.include, value);
        break;
    case VARIANT:
        out->request.variant = value;
        return !value[strspn(value, variant_letters)] ||
               es_error_set(err, "--variant takes letters, digits and any of `_-+.`, not \"%s\"", value);
    case LEVEL:
        out->has_level = true;
        return es_level_parse(value, &out->level) ||
               es_error_set(err, "--level takes NoThrow, Strong, Basic or None, not \"%s\"", value);
    case JOBS:
        return parse_jobs(value, &out->request.jobs, err);
    case FACTS:
        ES_PUSH(arena, &out->request.facts, value);
        break;
    case SHARD:
        return parse_shard(value, &out->shard, err);
    case FORMAT:
        if (choose(value, formats) < 0)
            return es_error_set(err, "--format takes text or json (or sarif, github, gitlab, junit), not \"%s\"",
                                value);
        out->format = (es_format)choose(value, formats);
        break;
    case COLOR:
        if (choose(value, whens) < 0)
            return es_error_set(err, "--color takes always, never or auto, not \"%s\"", value);
        out->color = (es_when)choose(value, whens);
        break;
    case BUDGET:
        return parse_budget(value, &out->budget, err);
    default:
        if (table[id].value)
            *(const char **)((char *)out + table[id].field) = value;
        else
            *(bool *)((char *)out + table[id].field) = true;
    }
    return true;
}

/* The option that `word` names, or NULL. `*value` is what is attached to it, as in `--format=json` and `-j4`. */
static const es_option *find_option(const char *word, const char **value)
{
    *value = NULL;
    if (strcmp(word, "-h") == 0)
        return &table[HELP];
    for (const es_option *known = table; known < table + ES_COUNT(table); known++) {
        size_t length = strlen(known->name);
        bool is_short = length == 2;

        if (strncmp(word, known->name, length) != 0 || (word[length] && word[length] != '=' && !is_short))
            continue;
        if (word[length])
            *value = word + length + (word[length] == '=');
        return known;
    }
    return NULL;
}

static bool refuse_unknown(es_arena *arena, const char *word, es_error *err)
{
    const char *names[ES_COUNT(table)];

    for (size_t i = 0; i < ES_COUNT(table); i++)
        names[i] = table[i].name;
    if (word[1] != '-')
        return es_error_set(err, "unknown option %s; a compiler's flags go after `--`", word);
    const char *name = es_arena_strndup(arena, word, strcspn(word, "="));
    const char *nearest = es_nearest_spelling(name, names, ES_COUNT(names));
    if (nearest && nearest[1] == '-')
        return es_error_set(err, "unknown option %s; did you mean %s?", name, nearest);
    return es_error_set(err, "unknown option %s", name);
}

/* es_options_suggest repeats these. */
static bool selects_program(option_id id)
{
    return id == STAGED || id == DATABASE || id == CONFIG || id == VARIANT || id == INCLUDE;
}

/* Reads the option at `**words`, and leaves `*words` at the last word that it took. */
static bool parse_option(es_arena *arena, char ***words, es_options *out, bool *seen, es_error *err)
{
    const char *value;
    const es_option *known = find_option(**words, &value);
    const char *next = (*words)[1];

    if (!known)
        return refuse_unknown(arena, **words, err);
    option_id id = (option_id)(known - table);
    if (value && !known->value)
        return es_error_set(err, "%s takes no value", known->name);
    if (!value && id == COLOR && choose(next, whens) < 0)
        value = "always";
    if (!value && known->value && next && strncmp(next, "--", 2) != 0)
        value = *++*words;
    if (!value)
        value = "";
    if (known->value && !value[strspn(value, " \t\r\n")])
        return es_error_set(err, "%s needs a value: %s %s", known->name, known->name, known->value);
    seen[id] = true;
    if (!selects_program(id)) {
        ES_PUSH(arena, &out->other_words, known->name);
        if (known->value)
            ES_PUSH(arena, &out->other_words, value);
    }
    return apply(arena, out, id, value, err);
}

bool es_option_suits(const es_option *known, unsigned commands)
{
    return !known->commands || (known->commands & commands);
}

static const char *first_name_among(unsigned commands)
{
    const es_subcommand *command = es_subcommands;

    while (!(command->id & commands))
        command++;
    return command->name;
}

bool es_is_for_ci(es_format format)
{
    return format != ES_FORMAT_TEXT && format != ES_FORMAT_JSON;
}

static bool check_combination(const es_options *options, const bool *seen, es_error *err)
{
    unsigned command = options->subcommand ? options->subcommand->id : 0;

    if (options->wants_help || options->wants_version || !options->command)
        return true;
    for (size_t i = 0; i < ES_COUNT(table); i++) {
        if (seen[i] && !es_option_suits(&table[i], command))
            return es_error_set(err, "%s is an option of `%s`, not of `%s`", table[i].name,
                                first_name_among(table[i].commands), options->command);
    }
    if (es_is_for_ci(options->format) && !(command & (ES_COMMAND_CHECK | ES_COMMAND_SCAN)))
        return es_error_set(err, "--format %s is for `check` and `scan`; `%s` takes text or json",
                            formats[options->format], options->command);
    if (options->request.database && options->request.has_flags)
        return es_error_set(err, "-p and `-- FLAGS` both say how to compile the files; give one of them");
    if (options->is_strict && options->request.stages_rows)
        return es_error_set(err, "--strict fails on new warnings, and --update records them; give one of them");
    if (options->request.skips_levels && !options->suggests)
        return es_error_set(err, "--quick goes with --suggest");
    if (options->allows_weaker && !options->reason)
        return es_error_set(err, "--allow-weaker needs --reason TEXT, which the baseline keeps");
    if (options->reason && !options->allows_weaker && command != ES_COMMAND_REVIEW)
        return es_error_set(err, "--reason goes with --allow-weaker");
    return true;
}

bool es_options_parse(es_arena *arena, int argc, char **argv, es_options *out, es_error *err)
{
    bool seen[ES_COUNT(table)] = {0};

    *out = (es_options){.program = argc ? argv[0] : "esaudit", .words = argv};
    for (char **word = argv + (argc > 0); *word; word++) {
        if (out->request.has_flags)
            ES_PUSH(arena, &out->request.flags, *word);
        else if (strcmp(*word, "--") == 0)
            out->request.has_flags = true;
        else if (!**word)
            return es_error_set(err, "argument %d is empty", (int)(word - argv));
        else if (**word != '-' && !out->command)
            out->command = *word;
        else if (**word != '-')
            ES_PUSH(arena, &out->request.operands, *word);
        else if (!parse_option(arena, &word, out, seen, err))
            return false;
    }
    for (size_t i = 0; out->command && i < es_subcommand_count; i++)
        if (strcmp(out->command, es_subcommands[i].name) == 0)
            out->subcommand = &es_subcommands[i];
    return check_combination(out, seen, err);
}

es_strings es_operands_after_first(const es_options *options)
{
    const es_strings *all = &options->request.operands;

    return all->count ? (es_strings){.items = all->items + 1, .count = all->count - 1} : *all;
}

void es_options_describe(FILE *stream, unsigned command)
{
    for (const es_option *known = table; known < table + ES_COUNT(table); known++) {
        if (command ? known->commands & command : !known->commands)
            fprintf(stream, "  %s %-*s %s\n", known->name, 16 - (int)strlen(known->name),
                    known->value ? known->value : "", known->help);
    }
    if (!command)
        fprintf(stream, "  %-17s %s\n", "-- FLAGS...",
                "no database: the named files, with these flags, are the program");
}

const char *es_options_suggest(es_arena *arena, const es_options *options, const char *words, const es_strings *paths)
{
    es_buffer line = {0};

    es_buffer_printf(&line, "%s %s", es_shell_quote(arena, options->program), words);
    if (options->request.is_staged)
        es_buffer_puts(&line, " --staged");
    if (options->request.database)
        es_buffer_printf(&line, " -p %s", es_shell_quote(arena, options->request.database));
    if (options->request.config)
        es_buffer_printf(&line, " --config %s", es_shell_quote(arena, options->request.config));
    if (options->request.variant)
        es_buffer_printf(&line, " --variant %s", options->request.variant);
    ES_EACH(glob, &options->request.include)
        es_buffer_printf(&line, " --include %s", es_shell_quote(arena, *glob));
    ES_EACH(path, paths)
        es_buffer_printf(&line, " %s", es_shell_quote(arena, *path));
    es_buffer_puts(&line, options->request.has_flags ? " --" : "");
    ES_EACH(flag, &options->request.flags)
        es_buffer_printf(&line, " %s", es_shell_quote(arena, *flag));
    return es_buffer_finish(&line, arena);
}
