/* lower-unit [--all] [--facts] [--model REGEX] FILE [-- FLAGS]
 *
 * Lowers one file, with the current folder as the project's root, validates the unit and prints the IR of the
 * functions under that root or with a written definition. With --all, of every function. With --facts, prints
 * everything but the instructions as JSON instead. With --model, the names that match stand in for the built-in model.
 * Compiler errors go to stderr, and do not change the status. */
#include "base/file.h"
#include "front/front.h"
#include "ir/dump.h"
#include "ir/link.h"
#include "ir/validate.h"
#include "rules/rules.h"

#include <inttypes.h>
#include <jansson.h>
#include <regex.h>
#include <stdio.h>

typedef struct options {
    bool shows_all;
    bool shows_facts;
    const char *model;
    const char *file;
} options;

static bool is_modelled(void *rules, es_name name, es_name shape)
{
    return es_rules_model(rules, name, shape) != NULL;
}

static bool matches(void *pattern, es_name name, es_name shape)
{
    (void)shape;
    return regexec(pattern, name, 0, NULL, 0) == 0;
}

static bool lower_with_rules(es_arena *arena, es_front_request request, es_unit *unit, es_error *err)
{
    es_rules rules;

    if (!es_rules_load_from(arena, NULL, NULL, NULL, &rules, err))
        return false;
    request.is_modelled = is_modelled;
    request.context = &rules;
    bool ok = es_front_lower(arena, &request, unit, err);
    es_rules_close(&rules);
    return ok;
}

static bool lower_with_pattern(es_arena *arena, es_front_request request, const char *model, es_unit *unit,
                               es_error *err)
{
    regex_t pattern;

    if (regcomp(&pattern, model, REG_EXTENDED | REG_NOSUB) != 0)
        return es_error_set(err, "bad pattern: %s", model);
    request.is_modelled = matches;
    request.context = &pattern;
    bool ok = es_front_lower(arena, &request, unit, err);
    regfree(&pattern);
    return ok;
}

static json_t *names_json(const es_names *names)
{
    json_t *list = json_array();

    ES_EACH(name, names)
        json_array_append_new(list, json_string(*name));
    return list;
}

static json_t *hash_json(uint64_t hash)
{
    return json_sprintf("%016" PRIx64, hash);
}

static json_t *definition_json(const es_definition *d)
{
    if (!d)
        return json_null();
    return json_pack("{ss ss si si si so so ss? sb}", "id", d->id, "file", d->at.file, "line", d->at.line, "first_line",
                     d->first_line, "end_line", d->end_line, "hash", hash_json(d->hash), "body_hash",
                     hash_json(d->body_hash), "comment", d->comment, "in_main_file", d->in_main_file);
}

static json_t *site_json(const es_site *site)
{
    json_t *macros = json_array();

    ES_EACH(macro, &site->macros)
        json_array_append_new(macros, json_pack("[sb]", macro->name, macro->in_argument));
    return json_pack("{si ss? so}", "line", site->at.line, "text", site->text, "macros", macros);
}

static json_t *calls_json(const es_function *f)
{
    json_t *calls = json_array();

    ES_EACH(block, &f->blocks) {
        ES_EACH(in, &block->instructions) {
            if (in->op == ES_OP_CALL || in->op == ES_OP_UNKNOWN)
                json_array_append_new(calls, json_pack("{ss? ss? so}", "callee",
                                                       in->op == ES_OP_CALL ? in->call->callee : NULL, "unknown",
                                                       in->op == ES_OP_UNKNOWN ? in->unknown->what : NULL, "site",
                                                       site_json(&f->sites.items[in->site])));
        }
    }
    return calls;
}

static json_t *function_json(const es_function *f)
{
    const struct {
        const char *name;
        bool is_set;
    } flags[] = {
        {"noexcept", f->is_noexcept}, {"noreturn", f->is_noreturn},  {"extern_c", f->is_extern_c},
        {"virtual", f->is_virtual},   {"pure", f->is_pure},          {"implicit", f->is_implicit},
        {"pattern", f->is_pattern},   {"modelled", f->is_modelled},  {"instantiation", f->is_instantiation},
        {"errors", f->has_errors},    {"body", f->blocks.count > 0},
    };
    json_t *set = json_array();

    for (size_t i = 0; i < ES_COUNT(flags); i++) {
        if (flags[i].is_set)
            json_array_append_new(set, json_string(flags[i].name));
    }
    return json_pack("{ss ss ss ss? so so so so so so}", "key", f->key, "name", f->name, "shape", f->shape, "owner",
                     f->owner, "flags", set, "arguments", names_json(&f->arguments), "overrides",
                     names_json(&f->overrides), "hooks", names_json(&f->callbacks), "definition",
                     definition_json(f->definition), "calls", calls_json(f));
}

static json_t *type_json(const es_type *type)
{
    json_t *bases = json_array(), *fields = json_array();

    ES_EACH(base, &type->bases)
        json_array_append_new(bases, json_string(base->type));
    ES_EACH(field, &type->fields)
        json_array_append_new(fields, json_string(field->name));
    return json_pack("{ss ss ss? sb sb so so so}", "key", type->key, "name", type->name, "destructor", type->destructor,
                     "modelled", type->is_modelled, "polymorphic", type->is_polymorphic, "arguments",
                     names_json(&type->arguments), "bases", bases, "fields", fields);
}

static void print_facts(const es_unit *unit)
{
    json_t *functions = json_array(), *types = json_array(), *globals = json_array(), *errors = json_array();

    ES_EACH(function, &unit->functions)
        json_array_append_new(functions, function_json(function));
    ES_EACH(type, &unit->types)
        json_array_append_new(types, type_json(type));
    ES_EACH(global, &unit->globals)
        json_array_append_new(
            globals, json_pack("{ss ss ss?}", "key", global->key, "name", global->name, "function", global->function));
    ES_EACH(error, &unit->errors)
        json_array_append_new(errors, json_pack("{si ss}", "line", error->at.line, "message", error->message));
    json_t *facts = json_pack("{so so so so so}", "functions", functions, "types", types, "globals", globals, "errors",
                              errors, "inputs", names_json(&unit->inputs));
    json_dumpf(facts, stdout, JSON_INDENT(1));
    json_decref(facts);
}

static bool print_functions(es_arena *arena, const es_unit *unit, bool shows_all, es_error *err)
{
    es_linker linker = {.arena = arena};
    es_buffer out = {0};
    es_stored stored;

    es_ir_store(unit, &out);
    bool ok = es_stored_open(arena, out.bytes, out.size, &stored, err) && es_link(&linker, &stored, err);
    out.size = 0;
    ES_EACH(function, &unit->functions) {
        bool is_under_root = function->at.file && function->at.file[0] != '/';
        if (shows_all || function->definition || (is_under_root && function->blocks.count))
            es_ir_dump_linked(&linker.program, function, &out);
    }
    fputs(es_buffer_text(&out), stdout);
    es_buffer_free(&out);
    return ok;
}

static bool run(es_arena *arena, const options *o, es_front_request *request, es_error *err)
{
    es_unit unit = {0};
    char *root = realpath(".", NULL);

    if (!root)
        return es_error_set(err, "the current folder is gone");
    request->root = request->directory = es_arena_strdup(arena, root);
    free(root);
    request->file = es_path_join(arena, request->root, o->file);
    if (!(o->model ? lower_with_pattern(arena, *request, o->model, &unit, err)
                   : lower_with_rules(arena, *request, &unit, err)))
        return false;

    ES_EACH(error, &unit.errors)
        fprintf(stderr, "%s:%u: error: %s\n", error->at.file, error->at.line, error->message);
    if (!es_ir_validate(&unit, err))
        return es_error_wrap(err, "invalid IR");
    if (!o->shows_facts)
        return print_functions(arena, &unit, o->shows_all, err);
    print_facts(&unit);
    return true;
}

int main(int argc, char **argv)
{
    es_arena arena = {0};
    es_front_request request = {0};
    options o = {0};
    es_error err;
    int i = 1;

    for (; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], "--all") == 0)
            o.shows_all = true;
        else if (strcmp(argv[i], "--facts") == 0)
            o.shows_facts = true;
        else if (strcmp(argv[i], "--model") == 0 && i + 1 < argc)
            o.model = argv[++i];
        else
            o.file = argv[i];
    }
    while (++i < argc)
        ES_PUSH(&arena, &request.flags, argv[i]);
    bool ok = o.file ? run(&arena, &o, &request, &err)
                     : es_error_set(&err, "usage: lower-unit [--all] [--facts] [--model REGEX] FILE [-- FLAGS]");
    if (!ok)
        fprintf(stderr, "lower-unit: %s\n", err.message);
    es_arena_free(&arena);
    return ok ? 0 : 2;
}
