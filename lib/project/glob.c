/* Braces are expanded when a set is compiled; each component is then left to fnmatch. */
#include "project/glob.h"

#include "base/file.h"
#include "base/limits.h"

#include <fnmatch.h>

struct es_glob {
    const char *start; /* the folder that the components begin in: "", or absolute without a final slash */
    bool is_from_root;
    es_strings components;
};

static bool is_any_depth(const char *component)
{
    return strcmp(component, "**") == 0;
}

/* Steps over one character, quoted character or class. NULL when that is unfinished. */
static const char *step(const char *at)
{
    if (*at == '\\')
        return at[1] ? at + 2 : NULL;
    if (*at != '[')
        return at + 1;
    at += 1 + (at[1] == '!' || at[1] == '^');
    const char *end = *at ? strchr(at + 1, ']') : NULL; /* A `]` that comes first is a member. */
    return end ? end + 1 : NULL;
}

static bool check_syntax(const char *pattern, es_error *err)
{
    int depth = 0;

    if (!*pattern)
        return es_error_set(err, "it is empty");
    if (strlen(pattern) > ES_LONGEST_GLOB)
        return es_error_set(err, "it is longer than %d bytes", ES_LONGEST_GLOB);
    for (const char *at = pattern; *at; at = step(at)) {
        if (!step(at))
            return es_error_set(err, "%s", *at == '[' ? "a [ is not closed" : "it ends in a backslash");
        depth += (*at == '{') - (*at == '}');
        if (depth < 0)
            return es_error_set(err, "a } has no {");
    }
    return depth == 0 || es_error_set(err, "a { is not closed");
}

/* The first of `stops` that is outside any further braces. */
static const char *find_at_depth(const char *at, const char *stops)
{
    for (int depth = 0; *at; at = step(at)) {
        if (depth == 0 && strchr(stops, *at))
            return at;
        depth += (*at == '{') - (*at == '}');
    }
    return NULL;
}

static bool expand_braces(es_arena *arena, const char *pattern, es_strings *out, es_error *err)
{
    const char *open = find_at_depth(pattern, "{");

    if (!open) {
        ES_PUSH(arena, out, pattern);
        return out->count <= ES_MOST_GLOB_ALTERNATIVES ||
               es_error_set(err, "it has more than %d alternatives", ES_MOST_GLOB_ALTERNATIVES);
    }
    const char *close = find_at_depth(open + 1, "}");
    for (const char *before = open, *after; before != close; before = after) {
        after = find_at_depth(before + 1, ",}");
        const char *chosen = es_arena_printf(arena, "%.*s%.*s%s", (int)(open - pattern), pattern,
                                             (int)(after - before - 1), before + 1, close + 1);
        if (!expand_braces(arena, chosen, out, err))
            return false;
    }
    return true;
}

static struct es_glob split(es_arena *arena, const char *root, const char *pattern)
{
    struct es_glob glob = {.start = pattern[0] == '/' ? "/" : root, .is_from_root = pattern[0] != '/'};
    const char *last = strrchr(pattern, '/');

    for (const char *at = es_path_join(arena, "", pattern); *at;) {
        size_t length = strcspn(at, "/");
        const char *component = es_arena_strndup(arena, at, length);

        if (strcmp(component, "..") == 0) {
            glob.start = es_path_folder(arena, glob.start);
            glob.is_from_root = false;
        } else if (length && strcmp(component, ".") != 0) {
            ES_PUSH(arena, &glob.components, component);
        }
        at += length + (at[length] == '/');
    }
    if (!strpbrk(last ? last + 1 : pattern, "*?["))
        ES_PUSH(arena, &glob.components, "**");
    if (strcmp(glob.start, "/") == 0)
        glob.start = "";
    return glob;
}

bool es_globs_compile(es_arena *arena, const char *root, const es_strings *patterns, es_globs *out, es_error *err)
{
    size_t expanded = 0;

    *out = (es_globs){.root = root};
    ES_EACH(pattern, patterns) {
        es_strings alternatives = {0};

        if (!check_syntax(*pattern, err) || !expand_braces(arena, *pattern, &alternatives, err))
            return es_error_wrap(err, "bad glob \"%.200s\"", *pattern);
        ES_EACH(alternative, &alternatives) {
            if ((expanded += strlen(*alternative) + 1) > ES_MOST_GLOB_BYTES)
                return es_error_set(err, "with \"%.200s\", the globs have more than %d MiB of alternatives in all",
                                    *pattern, ES_MOST_GLOB_BYTES >> 20);
            if (**alternative)
                ES_PUSH(arena, &out->globs, split(arena, root, *alternative));
        }
    }
    return true;
}

static const char *next_component(const char *component)
{
    return component + strlen(component) + 1;
}

/* The path's components lie between `at` and `end`, each ending in a NUL. Only the latest `**` is ever retried, so
 * the work is at most the product of the two lengths. */
static bool match_components(const es_strings *components, const char *at, const char *end)
{
    const char *retry_at = NULL;
    uint32_t retry_from = 0;
    uint32_t i = 0;

    while (at < end) {
        if (i < components->count && is_any_depth(components->items[i])) {
            retry_from = ++i;
            retry_at = at;
        } else if (i < components->count && fnmatch(components->items[i], at, 0) == 0) {
            i++;
            at = next_component(at);
        } else if (retry_at) {
            i = retry_from;
            at = retry_at = next_component(retry_at);
        } else {
            return false;
        }
    }
    while (i < components->count && is_any_depth(components->items[i]))
        i++;
    return i == components->count;
}

bool es_globs_match(const es_globs *globs, const char *file)
{
    if (!globs->globs.count)
        return false;
    es_arena scratch = {0};
    const char *path = es_path_join(&scratch, globs->root, file);
    size_t size = strlen(path) + 1;
    char *parts = es_arena_strdup(&scratch, path);
    bool matches = false;

    for (size_t i = 0; i < size; i++)
        if (parts[i] == '/')
            parts[i] = '\0';
    for (uint32_t i = 0; i < globs->globs.count && !matches; i++) {
        const struct es_glob *glob = &globs->globs.items[i];
        size_t length = strlen(glob->start);

        if (strncmp(path, glob->start, length) == 0 && path[length] == '/')
            matches = match_components(&glob->components, parts + length + 1, parts + size);
        else if (globs->reaches_outside && glob->is_from_root && glob->components.count > 1 &&
                 is_any_depth(glob->components.items[0]))
            matches = match_components(&glob->components, parts + 1, parts + size);
    }
    es_arena_free(&scratch);
    return matches;
}

/* ---- Folders ---- */

static bool reaches_into(es_arena *scratch, const struct es_glob *glob, const char *folder)
{
    size_t length = strlen(glob->start);
    const char *at = folder + length;

    if (strncmp(folder, glob->start, length) != 0 || (*at && *at != '/'))
        return false;
    ES_EACH(component, &glob->components) {
        at += *at == '/';
        if (!*at || is_any_depth(*component))
            return true;
        length = strcspn(at, "/");
        if (fnmatch(*component, es_arena_strndup(scratch, at, length), 0) != 0)
            return false;
        at += length;
    }
    return false;
}

bool es_globs_reach_into(const es_globs *globs, const char *folder)
{
    es_arena scratch = {0};
    bool reaches = false;

    for (uint32_t i = 0; i < globs->globs.count && !reaches; i++)
        reaches = reaches_into(&scratch, &globs->globs.items[i], folder);
    es_arena_free(&scratch);
    return reaches;
}

bool es_globs_cover(const es_globs *globs, const char *folder)
{
    ES_EACH(glob, &globs->globs) {
        es_globs one = {.root = globs->root, .globs = {.items = glob, .count = 1}};

        if (glob->components.count && is_any_depth(glob->components.items[glob->components.count - 1]) &&
            es_globs_match(&one, folder))
            return true;
    }
    return false;
}

es_strings es_globs_starts(es_arena *arena, const es_globs *globs)
{
    es_strings starts = {0};

    ES_EACH(glob, &globs->globs) {
        const char *path = *glob->start ? glob->start : "/";

        for (uint32_t i = 0; i < glob->components.count && !strpbrk(glob->components.items[i], "*?[\\"); i++)
            path = es_path_join(arena, path, glob->components.items[i]);
        ES_PUSH(arena, &starts, path);
    }
    return starts;
}
