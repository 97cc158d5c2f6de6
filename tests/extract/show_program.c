/* Runs the stages up to the linked program on the project around the working directory, and prints JSON.
 *
 *     show_program commands [FILE...]    the units with their flags, and which of the FILEs are listed
 *     show_program cached|uncached JOBS  the bodies, the errors, and how many units were parsed */
#include "extract/extract.h"
#include "ir/dump.h"
#include "project/selection.h"

#include <jansson.h>
#include <stdio.h>

typedef struct run {
    es_arena arena;
    es_project project;
    es_rules rules;
    es_commands commands;
    es_error err;
} run;

static json_t *texts(const char *const *items, uint32_t count)
{
    json_t *list = json_array();

    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(list, json_string(items[i]));
    return list;
}

static json_t *show_commands(run *r, char **files)
{
    es_selection *selection;

    if (!es_selection_make(&r->arena, &r->project, &r->commands,
                           &(es_scope_globs){r->rules.include, r->rules.exclude, r->rules.unaudited}, &selection,
                           &r->err))
        return NULL;
    json_t *units = json_array();
    json_t *listed = json_array();
    ES_EACH(unit, &r->commands.units)
        json_array_append_new(units, json_pack("{ss so ss?}", "name", unit->name, "flags",
                                               texts(unit->flags.items, unit->flags.count), "problem", unit->problem));
    for (; *files; files++)
        if (es_selection_lists_file(selection, es_intern(*files)))
            json_array_append_new(listed, json_string(*files));
    return json_pack("{ss ss so so}", "root", r->project.root, "database", r->commands.database, "units", units,
                     "listed", listed);
}

static json_t *bodies_of(const es_program *program)
{
    json_t *list = json_array();

    ES_EACH(symbol, &program->symbols) {
        ES_EACH(body, &(*symbol)->bodies) {
            es_buffer dump = {0};

            es_ir_dump_linked(program, body->function, &dump);
            json_array_append_new(list, json_pack("{ss so sb ss}", "name", body->function->name, "units",
                                                  texts(body->units.items, body->units.count), "has_errors",
                                                  body->function->has_errors, "dump", es_buffer_text(&dump)));
            es_buffer_free(&dump);
        }
    }
    return list;
}

static json_t *errors_of(const es_extraction *extraction)
{
    json_t *list = json_array();

    ES_EACH(error, &extraction->errors)
        json_array_append_new(list, json_pack("{ss ss si ss sb}", "unit", error->unit, "file", error->at.file, "line",
                                              (int)error->at.line, "message", error->message, "is_tolerated",
                                              error->is_tolerated));
    return list;
}

static void note_progress(void *steps, uint32_t done, uint32_t total, es_name file)
{
    json_array_append_new(steps, json_pack("[i i s?]", (int)done, (int)total, file));
}

static json_t *show_program(run *r, bool no_cache, const char *jobs)
{
    json_t *steps = json_array();
    es_extract_options options = {
        .jobs = (unsigned)strtoul(jobs, NULL, 10), .no_cache = no_cache, .progress = note_progress, .context = steps};
    es_extraction found;

    if (!es_extract(&r->arena, &r->project, &r->commands, &r->rules, &options, &found, &r->err)) {
        json_decref(steps);
        return NULL;
    }
    return json_pack("{so so sb si si si si so}", "bodies", bodies_of(&found.program), "errors", errors_of(&found),
                     "has_failed", found.has_failed, "parsed", (int)found.parsed_count, "shared",
                     (int)found.shared_count, "precompiled", (int)found.precompiled_count, "cached",
                     (int)found.cached_count, "progress", steps);
}

static json_t *show(run *r, char **arguments)
{
    const char *database;

    if (!es_project_find(&r->arena, NULL, &r->project, &r->err) ||
        !es_rules_load_from(&r->arena, NULL, r->project.config, NULL, &r->rules, &r->err) ||
        !es_database_find(&r->arena, &r->project, NULL, r->rules.compile_commands, &database, &r->err) ||
        !es_database_read(&r->arena, &r->project, database, &r->commands, &r->err))
        return NULL;
    if (strcmp(arguments[0], "commands") == 0)
        return show_commands(r, arguments + 1);
    return show_program(r, strcmp(arguments[0], "uncached") == 0, arguments[1] ? arguments[1] : "0");
}

int main(int count, char **arguments)
{
    run r = {.err = {"usage: show_program commands [FILE...] | cached JOBS | uncached JOBS"}};
    json_t *shown = count > 1 ? show(&r, arguments + 1) : NULL;
    int status = shown ? 0 : 2;

    if (shown)
        json_dumpf(shown, stdout, 0);
    else
        fprintf(stderr, "%s\n", r.err.message);
    json_decref(shown);
    es_rules_close(&r.rules);
    es_arena_free(&r.arena);
    return status;
}
