#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem */
#include "front/source/source.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/lines.h"
#include "base/text.h"
#include "front/source/macros.h"

static const es_position nowhere = {0};

bool es_blob_mentions(es_blob content, const char *word)
{
    return content.text && memmem(content.text, content.size, word, strlen(word));
}

/* Links are resolved, so that a file has one name, unless that would lead out of the project. */
static es_name spell_path(es_tu *tu, const char *name)
{
    if (es_is_built_in_file(name))
        return es_intern(name);
    if (es_has_suffix(name, ES_PREFIX_SUFFIX))
        name = es_intern_n(name, strlen(name) - strlen(ES_PREFIX_SUFFIX));
    const char *root = tu->request->root;
    const char *full = name[0] == '/' ? name : es_arena_printf(tu->scratch, "%s/%s", tu->request->directory, name);
    const char *plain = es_path_join(tu->scratch, "/", full);
    char *real = realpath(full, NULL);
    const char *path = es_path_relative(root, real ? real : plain);

    if (path[0] == '/' && es_path_relative(root, plain)[0] != '/' && es_file_exists(plain))
        path = es_path_relative(root, plain);
    es_name spelled = es_intern(path);
    free(real);
    return spelled;
}

es_source *es_source_of(es_tu *tu, CXFile file)
{
    if (!file)
        return NULL;
    es_source *source = es_map_get(&tu->sources, file);
    if (source)
        return source;

    /* libclang has one handle for each way that a file was named. */
    es_name path = spell_path(tu, es_take_string(es_clang.getFileName(file)));
    if (!(source = es_map_get(&tu->sources, path))) {
        source = ES_NEW(tu->scratch, es_source);
        *source = (es_source){.file = file, .path = path, .is_under_root = path[0] != '/'};
        es_map_put(tu->scratch, &tu->sources, path, source);
    }
    es_map_put(tu->scratch, &tu->sources, file, source);
    return source;
}

es_name es_source_name(es_tu *tu, const char *path)
{
    const es_source *source = es_source_of(tu, es_clang.getFile(tu->unit, path));

    return source ? source->path : es_intern(es_path_relative(tu->request->root, path));
}

/* The text is fetched only when needed: libclang searches every earlier macro expansion to find it. */
static void find_text(es_tu *tu, es_source *source)
{
    if (!source->text && !(source->text = es_clang.getFileContents(tu->unit, source->file, &source->size)))
        source->size = 0;
}

es_location es_source_place(es_tu *tu, CXFile file, uint32_t offset)
{
    es_source *source = es_source_of(tu, file);

    if (!source->line_starts.count) {
        find_text(tu, source);
        source->line_starts = es_line_starts(tu->scratch, source->text, source->size);
    }
    uint32_t line = es_line_of(&source->line_starts, offset);

    return (es_location){source->path, line, offset - source->line_starts.items[line - 1] + 1};
}

es_location es_source_location(es_tu *tu, CXSourceLocation location)
{
    CXFile file;
    unsigned line, column;

    es_clang.getExpansionLocation(location, &file, &line, &column, NULL);
    return file ? (es_location){es_source_of(tu, file)->path, line, column} : (es_location){0};
}

bool es_source_is_project(es_tu *tu, CXCursor cursor)
{
    CXSourceLocation location = es_clang.getCursorLocation(cursor);
    CXFile file;

    es_clang.getExpansionLocation(location, &file, NULL, NULL, NULL);
    const es_source *source = es_source_of(tu, file);

    return source && (source->is_under_root ||
                      (!es_clang.Location_isInSystemHeader(location) && !es_is_built_in_file(source->path)));
}

static const es_source *locate(es_tu *tu, CXSourceLocation location, es_view view, unsigned *offset)
{
    CXFile file = NULL;

    switch (view) {
    case ES_VIEW_EXPANSION:
        es_clang.getExpansionLocation(location, &file, NULL, NULL, offset);
        break;
    case ES_VIEW_FILE:
        es_clang.getFileLocation(location, &file, NULL, NULL, offset);
        break;
    case ES_VIEW_SPELLING:
        es_clang.getSpellingLocation(location, &file, NULL, NULL, offset);
        break;
    }
    es_source *source = es_source_of(tu, file);
    if (source && !source->is_lexed) {
        find_text(tu, source);
        source->tokens = es_lex(tu->scratch, source->text, source->size);
        source->is_lexed = true;
    }
    return source;
}

es_position es_position_at(es_tu *tu, CXSourceLocation location, es_view view)
{
    unsigned offset = 0;
    const es_source *source = locate(tu, location, view, &offset);

    if (!source)
        return nowhere;
    uint32_t index = es_tokens_first_ending_after(&source->tokens, offset);
    return index < source->tokens.count ? (es_position){source, index} : nowhere;
}

es_position es_position_last(es_tu *tu, CXSourceLocation end)
{
    unsigned offset = 0, spelled_offset = 0;
    const es_source *source = locate(tu, end, ES_VIEW_FILE, &offset);

    if (!source)
        return nowhere;
    if (locate(tu, end, ES_VIEW_SPELLING, &spelled_offset) != source || spelled_offset != offset)
        return es_position_invocation_end(tu, es_position_at(tu, end, ES_VIEW_FILE));
    uint32_t next = es_tokens_first_ending_after(&source->tokens, offset);
    return next ? (es_position){source, next - 1} : nowhere;
}

es_position es_position_next(es_position place)
{
    if (!place.source)
        return nowhere;
    const es_tokens *tokens = &place.source->tokens;
    uint32_t directive = es_position_token(place)->directive;

    for (place.index++; place.index < tokens->count; place.index++) {
        if (es_position_token(place)->directive == directive)
            return place;
        if (directive != ES_NO_TOKEN)
            break;
    }
    return nowhere;
}

es_position es_position_closing(es_position open)
{
    int depth = 0;

    for (es_position place = open; place.source; place = es_position_next(place)) {
        const es_token *token = es_position_token(place);
        /* A macro's arguments need only balance their parentheses. */
        if (es_token_is(es_position_token(open), "(") && token->text[0] != '(' && token->text[0] != ')')
            continue;
        depth += es_token_nesting(token);
        if (depth <= 0)
            return place;
    }
    return nowhere;
}

es_position es_position_invocation_end(es_tu *tu, es_position name)
{
    es_position open = es_position_next(name);

    if (!es_position_is(open, "(") || !es_macro_takes_arguments(tu, es_position_text(name)))
        return name;
    es_position close = es_position_closing(open);
    return close.source ? close : name;
}

es_name es_position_text(es_position place)
{
    return place.source ? es_intern_n(es_position_token(place)->text, es_position_token(place)->length) : NULL;
}

/* Counts the tokens before each one within its braces, where inner braces with all their content count as two. */
static void find_paths(es_tu *tu, es_source *source)
{
    ES_ARRAY(uint64_t) outer = {0};
    uint64_t path = 0;

    source->paths = ES_NEW_ARRAY(tu->scratch, uint64_t, source->tokens.count);
    ES_EACH(token, &source->tokens) {
        bool is_code = token->directive == ES_NO_TOKEN;

        if (is_code && es_token_is(token, "}") && outer.count)
            path = outer.items[--outer.count];
        source->paths[token - source->tokens.items] = ++path;
        if (is_code && es_token_is(token, "{")) {
            ES_PUSH(tu->scratch, &outer, path);
            path = es_digest_number(0, path);
        }
    }
}

uint64_t es_position_path(es_tu *tu, es_position place)
{
    if (place.source && !place.source->paths)
        find_paths(tu, (es_source *)place.source);
    return place.source ? place.source->paths[place.index] : 0;
}

static bool is_balanced(es_position first, es_position last)
{
    int depth = 0;

    for (; first.index <= last.index && depth >= 0; first.index++) {
        const es_token *token = es_position_token(first);
        depth += es_token_is(token, "(") - es_token_is(token, ")");
    }
    return depth == 0;
}

es_span es_span_of(es_tu *tu, CXSourceLocation start, CXSourceLocation end)
{
    es_position first = es_position_at(tu, start, ES_VIEW_FILE), last = es_position_last(tu, end);
    es_position outer_first = es_position_at(tu, start, ES_VIEW_EXPANSION);

    if (!first.source)
        return (es_span){0};
    if (last.source != first.source)
        last = first;
    unsigned offset, outer_offset;
    es_clang.getFileLocation(end, NULL, NULL, NULL, &offset);
    es_clang.getExpansionLocation(end, NULL, NULL, NULL, &outer_offset);
    bool ends_in_argument = offset != outer_offset;
    bool starts_in_argument = !es_position_equals(first, outer_first);

    /* The range crosses the edge of a macro argument, so widen it to the whole invocations. */
    if ((starts_in_argument || ends_in_argument) && (last.index < first.index || !is_balanced(first, last))) {
        first = outer_first;
        if (ends_in_argument)
            last = es_position_invocation_end(tu, es_position_at(tu, end, ES_VIEW_EXPANSION));
    }
    if (last.source != first.source || last.index < first.index)
        last = first;
    return (es_span){first.source, first.index, last.index};
}
