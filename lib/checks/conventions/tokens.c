#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem */
#include "checks/conventions/tokens.h"

#include "base/file.h"
#include "rules/prefixes.h"

typedef struct es_lexed_file {
    es_blob blob; /* the rest is filled in on demand */
    es_tokens tokens;
    ES_ARRAY(uint32_t) lines; /* where each starts, and then the file's size */
    es_map mentions;          /* by list of patterns */
} es_lexed_file;

static es_lexed_file *read_file(es_source_reader *sources, es_name name, es_error *err)
{
    es_arena *arena = &sources->arena;
    es_blob blob;

    /* Rows are checked file by file, so it is enough to keep the latest file. */
    if (sources->file == name)
        return sources->lexed;
    es_arena_free(arena);
    sources->file = NULL;
    if (!es_tree_read(sources->tree, arena, es_path_join(arena, sources->root, name), &blob, err))
        return NULL;
    if (!blob.text) {
        es_error_set(err, "%s is gone", name);
        return NULL;
    }
    sources->file = name;
    sources->lexed = es_arena_copy(arena, &(es_lexed_file){.blob = blob}, sizeof(es_lexed_file));
    return sources->lexed;
}

static const es_lexed_file *lex_file(es_source_reader *sources, es_name name, es_error *err)
{
    es_arena *arena = &sources->arena;
    es_lexed_file *file = read_file(sources, name, err);

    if (!file || file->lines.count)
        return file;
    es_blob blob = file->blob;
    es_tokens all = es_lex(arena, blob.text, blob.size);

    file->tokens.items = all.items;
    ES_EACH(token, &all)
        if (token->directive == ES_NO_TOKEN)
            file->tokens.items[file->tokens.count++] = *token;
    ES_PUSH(arena, &file->lines, 0);
    for (uint32_t i = 0; i < blob.size; i++)
        if (blob.text[i] == '\n' || (blob.text[i] == '\r' && blob.text[i + 1] != '\n'))
            ES_PUSH(arena, &file->lines, i + 1);
    ES_PUSH(arena, &file->lines, (uint32_t)blob.size);
    return file;
}

/* The first token at or after a place. */
static const es_token *token_from(const es_lexed_file *file, uint32_t line, uint32_t column)
{
    uint32_t offset = file->lines.items[line && line < file->lines.count ? line - 1 : file->lines.count - 1];
    uint32_t low = 0;
    uint32_t high = file->tokens.count;

    while (low < high) {
        uint32_t middle = low + (high - low) / 2;

        if (file->tokens.items[middle].offset + 1 < offset + column)
            low = middle + 1;
        else
            high = middle;
    }
    return file->tokens.items + low;
}

bool es_definition_tokens_read(es_checking *checking, es_definition_tokens *out)
{
    const es_definition *definition = checking->row->definition;
    es_error err = {0};
    const es_lexed_file *file = lex_file(checking->sources, definition->at.file, &err);

    if (!file) {
        es_checking_report(checking,
                           (es_finding){.at = definition->at,
                                        .message = es_arena_printf(checking->arena, "%s could not be checked: %s",
                                                                   definition->id, err.message),
                                        .key = "unreadable"});
        return false;
    }
    if (!file->tokens.count)
        return false;
    *out = (es_definition_tokens){token_from(file, definition->first_line, 1),
                                  token_from(file, definition->at.line, definition->at.column),
                                  token_from(file, definition->end_line + 1, 1)};
    return true;
}

static bool may_hold_match(es_arena *scratch, es_blob blob, const es_patterns *patterns)
{
    ES_EACH(pattern, patterns) {
        es_strings prefixes = es_pattern_prefixes(scratch, es_pattern_text(*pattern));

        ES_EACH(prefix, &prefixes)
            if (!**prefix || memmem(blob.text, blob.size, *prefix, strlen(*prefix)))
                return true;
    }
    return false;
}

bool es_file_may_mention(es_checking *checking, const es_patterns *patterns)
{
    es_error ignored;
    es_lexed_file *file = read_file(checking->sources, checking->row->definition->at.file, &ignored);
    const bool *known = file ? es_map_get(&file->mentions, patterns) : &(bool){true};

    if (!known) {
        bool found = may_hold_match(checking->scratch, file->blob, patterns);

        known = es_arena_copy(&checking->sources->arena, &found, sizeof found);
        es_map_put(&checking->sources->arena, &file->mentions, patterns, known);
    }
    return *known;
}

bool es_token_matches(const es_token *token, const es_patterns *patterns)
{
    return token->kind == ES_TOKEN_WORD && es_patterns_match(patterns, es_intern_n(token->text, token->length));
}

const es_token *es_token_skip(const es_definition_tokens *written, const es_token *token)
{
    int depth = 0;

    do
        depth += es_token_nesting(token++);
    while (depth > 0 && token < written->end);
    return token;
}
