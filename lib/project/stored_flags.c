#include "project/stored_flags.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/lines.h"
#include "base/text.h"
#include "project/flags.h"
#include "project/words.h"

#include <ctype.h>

static const char blanks[] = " \t";

/* ---- Lines ---- */

/* Where the first flag of a line ends: at a blank that an option follows. */
static size_t flag_length(const char *line)
{
    size_t length = strcspn(line, blanks);

    while (line[length]) {
        const char *next = line + length + strspn(line + length, blanks);

        if (!*next || (*line == '-' && next[0] == '-' && (isalpha((unsigned char)next[1]) || next[1] == '-')))
            break;
        length = (size_t)(next - line) + strcspn(next, blanks);
    }
    return length;
}

/* A line is one word, which may hold blanks and is not quoted. People also write `-I include` and `-O2 -g` on one. */
static void add_line(es_arena *arena, const char *line, es_strings *out)
{
    while (*(line += strspn(line, blanks))) {
        const char *first = es_arena_strndup(arena, line, strcspn(line, blanks));
        size_t length = es_flags_takes_value(first) ? strlen(first) : flag_length(line);

        ES_PUSH(arena, out, es_arena_strndup(arena, line, length));
        line += length;
    }
}

static es_strings words_of_lines(es_arena *arena, const es_strings *lines)
{
    es_strings words = {0};

    ES_EACH(line, lines)
        if ((*line)[strspn(*line, blanks)] != '#')
            add_line(arena, *line, &words);
    return words;
}

/* ---- Paths ---- */

/* A path that was written as a relative one stays so even outside the root, since a sibling checkout moves along. */
static const char *from_root(es_arena *arena, const char *root, const char *folder, const char *written)
{
    const char *path = *written == '/' ? es_project_resolve(arena, "/", written) : es_path_join(arena, folder, written);
    const char *up = "";

    for (const char *top = root;; top = es_path_folder(arena, top), up = es_arena_printf(arena, "%s../", up)) {
        const char *rest = strcmp(top, "/") == 0 ? path + 1 : es_path_relative(top, path);

        if (strcmp(top, path) == 0)
            return *up ? es_arena_strndup(arena, up, strlen(up) - 1) : ".";
        if (*rest != '/')
            return es_arena_printf(arena, "%s%s", up, rest);
        if (*written == '/')
            return written;
    }
}

static bool is_path(es_arena *arena, const char *folder, const es_flag *flag)
{
    switch (flag->kind) {
    case ES_VALUE_FOLDER:
        return *flag->value != '='; /* which stands for the sysroot */
    case ES_VALUE_HEADER:
        return es_file_exists(es_path_join(arena, folder, flag->value)); /* otherwise it is searched for */
    case ES_VALUE_OTHER:
        break;
    }
    return false;
}

static void store(es_arena *arena, const char *option, const char *value, es_strings *out)
{
    const char *joined = es_arena_printf(arena, "%s%s", option, value);

    if (!*value || es_has_suffix(option, "=") || (strlen(option) == 2 && !strpbrk(value, blanks))) {
        ES_PUSH(arena, out, joined);
    } else {
        ES_PUSH(arena, out, option);
        ES_PUSH(arena, out, value);
    }
}

/* ---- To and from the configuration ---- */

static bool clean_in(es_arena *arena, const char *folder, const es_strings *words, es_strings *out, es_error *err)
{
    es_strings expanded = {0};

    if (!es_words_expand(arena, folder, words, &expanded, err))
        return false;
    *out = es_flags_clean(arena, &expanded);
    return true;
}

static bool store_all(es_arena *arena, const char *root, const char *folder, const es_strings *words, es_strings *out,
                      es_error *err)
{
    es_strings cleaned;

    if (!clean_in(arena, folder, words, &cleaned, err))
        return false;
    es_flag_list flags = es_flags_given(arena, &cleaned);

    *out = (es_strings){0};
    ES_EACH(flag, &flags)
        store(arena, flag->option,
              is_path(arena, folder, flag) ? from_root(arena, root, folder, flag->value) : flag->value, out);
    return true;
}

bool es_stored_flags_of_words(es_arena *arena, const es_project *project, const es_strings *words, es_strings *out,
                              es_error *err)
{
    return store_all(arena, project->root, project->working, words, out, err);
}

bool es_stored_flags_of_file(es_arena *arena, const es_project *project, const char *path, es_strings *out,
                             es_error *err)
{
    char *text;
    size_t size;

    if (!es_file_read_up_to(arena, path, ES_MOST_RESPONSE_BYTES, &text, &size, err))
        return false;
    if (strlen(text) != size)
        return es_error_set(err, "%s has NUL bytes, as UTF-16 has; save it as UTF-8", path);
    size_t mark = (size_t)(es_after_byte_order_mark(text) - text);
    es_strings lines = es_lines_split(arena, text + mark, size - mark);
    es_strings words = words_of_lines(arena, &lines);

    return store_all(arena, project->root, project->root, &words, out, err) || es_error_wrap(err, "%s", path);
}

bool es_stored_flags_clean(es_arena *arena, const es_project *project, const es_strings *stored, es_strings *out,
                           es_error *err)
{
    es_strings words = words_of_lines(arena, stored);

    return clean_in(arena, project->root, &words, out, err) || es_error_wrap(err, "header_flags");
}
