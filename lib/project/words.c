/* wordexp would also expand variables and globs, and refuses the `;`, `(` and `>` that compile commands contain. */
#include "project/words.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"

#include <fnmatch.h>

static const char blanks[] = " \t\r\n";

/* Returns what follows the word, or NULL when a quote is left open. */
static const char *read_word(const char *at, es_buffer *word)
{
    char quote = '\0';

    for (; *at && (quote || !strchr(blanks, *at)); at++) {
        if (*at == quote) {
            quote = '\0';
        } else if (!quote && (*at == '"' || *at == '\'')) {
            quote = *at;
        } else if (*at == '\\' && at[1] && quote != '\'' && (!quote || strchr("\"\\$`\n", at[1]))) {
            if (*++at != '\n')
                es_buffer_putc(word, *at);
        } else {
            es_buffer_putc(word, *at);
        }
    }
    return quote ? NULL : at;
}

bool es_words_split(es_arena *arena, const char *line, es_strings *out, es_error *err)
{
    while (*(line += strspn(line, blanks))) {
        es_buffer word = {0};

        if (line[0] == '\\' && line[1] == '\n') {
            line += 2;
            continue;
        }
        const char *rest = read_word(line, &word);
        ES_PUSH(arena, out, es_buffer_finish(&word, arena));
        if (!rest)
            return es_error_set(err, "a quote is not closed in: %.80s", line);
        line = rest;
    }
    return true;
}

typedef struct expansion {
    es_arena *arena;
    const char *directory;
    unsigned file_count;
    size_t byte_count;
    es_strings *out;
} expansion;

static bool expand(expansion *e, const es_strings *words, es_error *err);

static bool expand_file(expansion *e, const char *name, es_error *err)
{
    const char *path = es_path_join(e->arena, e->directory, name);
    es_strings words = {0};
    char *text;
    size_t size;

    if (++e->file_count > ES_MOST_RESPONSE_FILES)
        return es_error_set(err, "more than %d response files: does %s name itself?", ES_MOST_RESPONSE_FILES, path);
    /* CMake names module maps that exist only after a build, and they hold nothing that we keep. */
    const char *dot = strrchr(name, '.');
    if (dot && strcmp(dot, ".modmap") == 0)
        return true;
    if (!es_file_read_up_to(e->arena, path, ES_MOST_RESPONSE_BYTES, &text, &size, err))
        return es_error_wrap(err, "response file");
    if ((e->byte_count += size) > ES_MOST_RESPONSE_BYTES)
        return es_error_set(err, "with %s, the response files of this command are larger than %d MiB", path,
                            ES_MOST_RESPONSE_BYTES >> 20);
    if (strlen(text) != size)
        return es_error_set(err, "response file %s has NUL bytes, as UTF-16 has; save it as UTF-8", path);
    if (!es_words_split(e->arena, es_after_byte_order_mark(text), &words, err))
        return es_error_wrap(err, "response file %s", path);
    return expand(e, &words, err);
}

static bool expand(expansion *e, const es_strings *words, es_error *err)
{
    ES_EACH(word, words) {
        /* The linker's @rpath, @loader_path and @executable_path are no files. */
        bool is_linker_path = strncmp(*word, "@rpath", 6) == 0 || strncmp(*word, "@loader_path", 12) == 0 ||
                              strncmp(*word, "@executable_path", 16) == 0;

        if (**word != '@' || is_linker_path)
            ES_PUSH(e->arena, e->out, *word);
        else if (!expand_file(e, *word + 1, err))
            return false;
    }
    return true;
}

bool es_words_expand(es_arena *arena, const char *directory, const es_strings *words, es_strings *out, es_error *err)
{
    return expand(&(expansion){.arena = arena, .directory = directory, .out = out}, words, err);
}

bool es_word_is_among(const char *word, const char *const *patterns)
{
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, word, 0) == 0)
            return true;
    return false;
}
