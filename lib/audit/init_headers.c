#include "audit/init_headers.h"

#include "audit/header_only.h"
#include "audit/init_scope.h"
#include "base/file.h"
#include "base/lexer.h"
#include "project/layout.h"
#include "project/stored_flags.h"

/* Many header-only libraries offer their headers as a module too. */
static bool is_module_interface(const es_audit *audit, es_name file)
{
    es_arena scratch = {0};
    es_error unreadable;
    es_blob text;
    bool is_read =
        es_tree_read(audit->tree, &scratch, es_path_join(&scratch, audit->project.root, file), &text, &unreadable);
    es_tokens tokens = is_read && text.text ? es_lex(&scratch, text.text, text.size) : (es_tokens){0};
    bool is_interface = false;

    for (uint32_t i = 1; i < tokens.count; i++)
        is_interface |= es_token_is(&tokens.items[i - 1], "export") && es_token_is(&tokens.items[i], "module");
    es_arena_free(&scratch);
    return is_interface;
}

static bool are_headers_only(const es_audit *audit, const es_names *files)
{
    bool has_header = false;

    ES_EACH(file, files) {
        if (!es_layout_is_source(*file))
            has_header = true;
        else if (!es_layout_is_named_as_test(*file) && !is_module_interface(audit, *file))
            return false;
    }
    return has_header;
}

static bool has_other_program(es_audit *audit)
{
    const char *database;
    es_error missing;

    return audit->request.has_flags || audit->request.database || audit->rules.compile_commands ||
           audit->rules.has_header_flags ||
           (es_database_find(audit->arena, &audit->project, NULL, NULL, &database, &missing) &&
            !es_database_is_empty(database));
}

static bool take_flags(es_audit *audit, es_init_settings *out, es_error *err)
{
    const char *path = es_path_join(audit->arena, audit->project.root, ES_FLAGS_FILE_NAME);
    es_strings words = audit->request.flags;

    audit->request.has_flags = false;
    audit->request.flags = (es_strings){0};
    if (words.count || !es_file_exists(path))
        return es_stored_flags_of_words(audit->arena, &audit->project, &words, &out->header_flags, err);
    out->flags_file = ES_FLAGS_FILE_NAME;
    return es_stored_flags_of_file(audit->arena, &audit->project, path, &out->header_flags, err);
}

static bool agrees_with_config(es_audit *audit, es_error *err)
{
    const es_rules *rules = &audit->rules;
    es_init_settings given = {0};

    if (rules->compile_commands)
        return es_error_set(err, "the configuration has `compile_commands`; remove it to audit the headers alone");
    if (!take_flags(audit, &given, err))
        return false;
    const char *stored = es_join_texts(audit->arena, rules->header_flags.items, rules->header_flags.count, " ");

    return strcmp(stored, es_join_texts(audit->arena, given.header_flags.items, given.header_flags.count, " ")) == 0 ||
           es_error_set(err, "the configuration has other `header_flags` (%s); edit them there, and leave out the `--`",
                        *stored ? stored : "none");
}

bool es_init_headers(es_audit *audit, es_init_settings *out, es_error *err)
{
    const es_rules *rules = &audit->rules;
    bool is_asked = audit->request.has_flags && !audit->request.operands.count;
    es_scope_globs scope = es_audit_globs(audit, rules);
    es_names own = {0};
    es_names files;

    if (is_asked && (rules->has_header_flags || rules->compile_commands))
        return agrees_with_config(audit, err);
    if (!is_asked && has_other_program(audit))
        return true;
    if (!es_header_only_files(audit, &scope, &files, err))
        return false;
    if (scope.include.count || scope.unaudited.count)
        own = files;
    else
        scope.unaudited = es_init_scope_of_headers(audit, &files, &own).unaudited;
    if (!is_asked && !are_headers_only(audit, &own))
        return true;
    out->is_header_only = true;
    out->scope.unaudited = rules->unaudited.count ? (es_strings){0} : scope.unaudited;
    return take_flags(audit, out, err);
}
