/* The earlier commit is not parsed. A row has the hashes of its function's tokens, so the function is the run of tokens
 * that has them: first its body is found among all that could be one, and then its start. */
#include "audit/report_earlier.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/token_hash.h"

typedef struct body {
    uint32_t first, last;    /* tokens */
    const struct body *twin; /* another with the same hash */
} body;

typedef struct source {
    es_blob blob;
    es_tokens tokens;
    es_map bodies; /* by hash */
} source;

/* A body is a block, or a constructor's initialisers and its block, or a function-try-block with its handlers. */
static void add_bodies_from(es_arena *arena, source *file, uint32_t first)
{
    const es_token *tokens = file->tokens.items;
    uint32_t parts = es_token_is(&tokens[first], "{") ? 1 : ES_MOST_BRACED_PARTS;
    int depth = 0;

    for (uint32_t last = first; last < file->tokens.count && parts && depth >= 0; last++) {
        if (tokens[last].directive != tokens[first].directive)
            continue;
        depth += es_token_nesting(&tokens[last]);
        if (!depth && es_token_is(&tokens[last], ";"))
            return;
        if (depth || !es_token_is(&tokens[last], "}"))
            continue;
        uint64_t hash = es_hash_tokens(&tokens[first], last - first + 1, 0);
        body found = {first, last, es_map_get_id(&file->bodies, hash)};

        es_map_put_id(arena, &file->bodies, hash, es_arena_copy(arena, &found, sizeof found));
        parts--;
    }
}

static bool may_start_body(const es_token *token)
{
    return es_token_is(token, "{") || es_token_is(token, "try") ||
           (es_token_is(token, ":") && (es_token_is(token - 1, ")") || es_token_is(token - 1, "noexcept")));
}

static bool read_source(es_arena *arena, const es_tree *tree, const char *path, source *out, es_error *err)
{
    if (!es_tree_read(tree, arena, path, &out->blob, err))
        return false;
    if (out->blob.text)
        out->tokens = es_lex(arena, out->blob.text, out->blob.size);
    for (uint32_t i = 1; i < out->tokens.count; i++)
        if (may_start_body(&out->tokens.items[i]))
            add_bodies_from(arena, out, i);
    return true;
}

static const char *whole_lines(es_arena *arena, const es_blob *blob, size_t start, size_t end)
{
    while (start && blob->text[start - 1] != '\n' && blob->text[start - 1] != '\r')
        start--;
    end += strcspn(blob->text + end, "\r\n");
    return es_arena_strndup(arena, blob->text + start, end - start);
}

static const char *find_code(es_arena *arena, const source *file, const es_row *row)
{
    const es_token *tokens = file->tokens.items;

    for (const body *at = row->body_hash ? es_map_get_id(&file->bodies, row->body_hash) : NULL; at; at = at->twin) {
        for (uint32_t head = 0; head <= at->first && head < ES_MOST_HEAD_TOKENS; head++) {
            uint32_t first = at->first - head;

            if (es_hash_tokens(&tokens[first], at->last - first + 1, 0) == row->hash)
                return whole_lines(arena, &file->blob, tokens[first].offset, tokens[at->last].end);
            if (es_token_is(&tokens[first], ";"))
                break;
        }
    }
    return NULL;
}

bool es_report_find_earlier_code(es_arena *arena, const es_tree *tree, const char *root, es_row_changes *changes,
                                 es_error *err)
{
    es_arena scratch = {0};
    es_map files = {0};
    bool ok = true;

    ES_EACH(change, changes) {
        if (!ok || !es_change_is_edit(change))
            continue;
        es_name name = change->before->file;
        source *file = es_map_get(&files, name);

        if (!file) {
            file = es_map_ensure(&scratch, &files, name, sizeof *file);
            ok = read_source(&scratch, tree, es_path_join(&scratch, root, name), file, err);
        }
        change->earlier_source = find_code(arena, file, change->before);
    }
    es_arena_free(&scratch);
    return ok;
}
