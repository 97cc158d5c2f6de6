/* The earlier code is not parsed, and a comment changes no row. So the guarantees are read from the text of the files
 * that have changed, and counted by the name that is declared after each. */
#include "audit/since_comments.h"

#include "base/comments.h"
#include "base/file.h"
#include "baseline/history.h"
#include "checks/core/promise.h"
#include "git/tracked.h"
#include "project/layout.h"

#include <ctype.h>

/* The functions with one unqualified name. */
typedef struct namesakes {
    int lost[ES_NONE]; /* for each level, how many fewer comments promise at least that */
    es_map files;      /* its keys are the changed files in which one had a guarantee */
} namesakes;

typedef struct census {
    es_arena arena;
    es_map by_name;
} census;

/* All operators share one name. */
static es_name last_name(const char *name)
{
    for (const char *scope; !es_has_prefix(name, "operator") && (scope = strstr(name, "::"));)
        name = scope + 2;
    name += *name == '~';
    return es_intern(es_has_prefix(name, "operator") && name[8] != '_' && !isalnum((unsigned char)name[8]) ? "operator"
                                                                                                           : name);
}

/* The first known name that stands as a function's does in the declaration that begins at `token`; else NULL. */
static namesakes *find_declared(const census *c, const es_token *token, const es_token *end)
{
    for (; token + 1 < end && !es_token_is(token, ";") && !es_token_is(token, "{"); token++) {
        if (token->kind != ES_TOKEN_WORD || !(es_token_is(token + 1, "(") || es_token_is(token, "operator")))
            continue;
        namesakes *found = es_map_get(&c->by_name, es_intern_n(token->text, token->length));

        if (found)
            return found;
    }
    return NULL;
}

/* Adds `sign` for each guarantee in the text of `file`. */
static void count_promises(census *c, es_arena *scratch, es_name file, const es_blob *text, int sign)
{
    es_tokens tokens = es_lex(scratch, text->text, text->size);

    ES_EACH(token, &tokens) {
        const char *comment =
            es_doc_comment_in(scratch, es_gap_before(scratch, text->text, &tokens, (uint32_t)(token - tokens.items)));
        es_level level;
        namesakes *declared =
            comment && es_promise_read(comment, &level) ? find_declared(c, token, tokens.items + tokens.count) : NULL;

        if (!declared)
            continue;
        es_map_put(&c->arena, &declared->files, file, file);
        for (unsigned implied = level; implied < ES_NONE; implied++)
            declared->lost[implied] += sign;
    }
}

static bool count_in(census *c, es_name file, const es_tree *tree, const char *path, int sign, es_error *err)
{
    es_arena scratch = {0};
    es_blob text;
    bool ok = es_tree_read(tree, &scratch, path, &text, err);

    if (ok && text.text)
        count_promises(c, &scratch, file, &text, sign);
    es_arena_free(&scratch);
    return ok;
}

static es_level promise_of(const es_result *function)
{
    es_name comment = function->definition->comment;
    es_level level;

    return comment && es_promise_read(comment, &level) ? level : ES_NONE;
}

/* Reports the first function of each name that lacks a lost guarantee. Each loss is reported once. */
static void add_lost(es_audit *audit, census *c, bool is_in_changed_file, es_findings *out)
{
    ES_EACH(function, &audit->results.functions) {
        namesakes *all = es_map_get(&c->by_name, last_name(function->definition->name));
        unsigned level = ES_NOTHROW;

        while (level < ES_NONE && all->lost[level] <= 0)
            level++;
        if (level == ES_NONE || promise_of(function) <= level ||
            (is_in_changed_file && !es_map_get(&all->files, function->definition->at.file)))
            continue;
        memset(all->lost, 0, sizeof all->lost);
        ES_PUSH(
            audit->arena, out,
            es_history_finding(audit->arena, function, ES_FINDING_RELAXED, ES_WARNING,
                               es_arena_printf(audit->arena,
                                               "or a function of the same name was documented as %s, and no longer is",
                                               es_level_name((es_level)level))));
    }
}

bool es_since_comments(es_audit *audit, const es_git *git, const char *commit, es_findings *out, es_error *err)
{
    const es_tree *then = es_git_tree(git, commit);
    es_names paths = {0};
    census c = {0};
    bool ok = es_git_changed_since(git, commit, audit->tree != NULL, &paths, err);

    ES_EACH(function, &audit->results.functions)
        es_map_ensure(&c.arena, &c.by_name, last_name(function->definition->name), sizeof(namesakes));
    for (uint32_t i = 0; ok && i < paths.count; i++) {
        const char *path = paths.items[i];
        es_name file = es_intern(es_path_relative(audit->project.root, path));
        bool is_code = es_layout_is_source(file) || es_layout_is_header(file) || es_audit_compiles(audit, file);

        if (is_code && es_selection_lists_file(audit->selection, file))
            ok = count_in(&c, file, then, path, 1, err) && count_in(&c, file, audit->tree, path, -1, err);
    }
    if (ok) {
        add_lost(audit, &c, true, out);
        add_lost(audit, &c, false, out);
    }
    es_arena_free(&c.arena);
    return ok;
}
