/* Follows a unit's includes for as long as only include guards lie between them. A header is added to the preamble,
 * as a "step", after the headers that it begins with. The compiler thus sees the same code in the same order, and the
 * unit's own includes later find their guards set. Only standard headers that precede all other code may be
 * reordered. */
#include "front/preamble/preamble.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "project/flags.h"

#include <sys/stat.h>

/* A file under one of its names. */
typedef struct file {
    es_name spelling; /* as the compiler will name it, which shows in __FILE__ */
    const char *path;
    const es_leading_includes *leading; /* read on first use */
} file;

struct es_preamble_reader {
    es_arena *arena;
    const char *directory;
    const es_overlay *overlay;
    es_strings quote_folders, folders; /* -iquote and -I, which come before the system's */
    bool has_own_standard_header;
    es_map files; /* a spelling -> a file, or `absent` */
};

typedef struct walk {
    es_preamble_reader *reader;
    es_preamble *preamble;
    es_map seen;   /* es_leading_includes, and the names of system headers */
    bool has_code; /* something other than standard headers has been passed */
} walk;

static const file absent;

/* ---- Files ---- */

static file *look_in(es_preamble_reader *r, const char *folder, const char *name)
{
    bool needs_slash = *folder && folder[strlen(folder) - 1] != '/';
    es_name spelling =
        es_intern_printf("%s%s%s", *name == '/' ? "" : folder, *name != '/' && needs_slash ? "/" : "", name);
    file *found = es_map_get(&r->files, spelling);

    if (!found) {
        const char *path = es_path_join(r->arena, r->directory, spelling);
        struct stat status;
        bool exists = es_overlay_find(r->overlay, path) || (stat(path, &status) == 0 && S_ISREG(status.st_mode));

        found = exists ? es_arena_copy(r->arena, &(file){spelling, path, NULL}, sizeof(file)) : (file *)&absent;
        es_map_put(r->arena, &r->files, spelling, found);
    }
    return found == &absent ? NULL : found;
}

static file *search(es_preamble_reader *r, const es_strings *folders, const char *name)
{
    file *found = NULL;

    for (uint32_t i = 0; i < folders->count && !found; i++)
        found = look_in(r, folders->items[i], name);
    return found;
}

/* NULL when the file cannot be read, or its meaning depends on how it is included. */
static const es_leading_includes *leading_includes_of(es_preamble_reader *r, file *f)
{
    if (!f->leading) {
        const es_blob *staged = es_overlay_find(r->overlay, f->path);
        es_leading_includes leading = {.is_position_dependent = true};
        es_arena scratch = {0};
        es_error ignored;
        char *text;
        size_t size;

        if (staged)
            leading = es_leading_includes_read(r->arena, staged->text, staged->size);
        else if (es_file_read(&scratch, f->path, &text, &size, &ignored))
            leading = es_leading_includes_read(r->arena, text, size);
        f->leading = es_arena_copy(r->arena, &leading, sizeof leading);
        es_arena_free(&scratch);
    }
    return f->leading->is_position_dependent ? NULL : f->leading;
}

/* ---- The walk ---- */

typedef struct target {
    file *file;     /* NULL for a system header */
    es_name header; /* an operand of #include that finds this file from anywhere; NULL when there is none */
} target;

static target find_target(es_preamble_reader *r, const file *includer, const es_include_line *line)
{
    file *searched = line->is_quoted ? search(r, &r->quote_folders, line->header) : NULL, *beside = NULL;

    if (!searched)
        searched = search(r, &r->folders, line->header);
    if (line->is_quoted)
        beside = look_in(r, es_path_folder(r->arena, includer->spelling), line->header);
    if (!beside || beside == searched)
        return (target){searched, es_intern_printf(line->is_quoted ? "\"%s\"" : "<%s>", line->header)};
    return (target){beside, beside->spelling[0] == '/' ? es_intern_printf("\"%s\"", beside->spelling) : NULL};
}

static bool is_assert(const es_include_line *line)
{
    return strcmp(line->header, "cassert") == 0 || strcmp(line->header, "assert.h") == 0;
}

/* glibc defines the functions of <ctype.h> inline, unless a C++ header came before it. */
static bool depends_on_order(const walk *w, const es_include_line *line)
{
    ES_EACH(step, &w->preamble->unordered)
        if (!strchr(step->header, '.'))
            return false;
    return strcmp(line->header, "ctype.h") == 0;
}

static void follow(walk *w, const file *f, const es_preamble_file *node, bool takes_steps, unsigned depth);

/* Returns true when the header was added to the preamble, or including it here has no effect. */
static bool pass_header(walk *w, target to, es_preamble_header step, bool takes_steps, unsigned depth)
{
    es_arena *arena = w->reader->arena;
    const es_leading_includes *leading = to.file ? leading_includes_of(w->reader, to.file) : NULL;

    bool is_guarded = !to.file || (leading && leading->is_guarded); /* a system header counts as guarded */

    if ((to.file && !leading) || !es_map_add(w->reader->arena, &w->seen, leading ? (const void *)leading : to.header)) {
        w->has_code |= !is_guarded;
        return is_guarded;
    }
    if (leading && depth < ES_DEEPEST_PREAMBLE_INCLUDE) {
        es_preamble_file node = {leading, step.includer, step.offset};
        follow(w, to.file, es_arena_copy(arena, &node, sizeof node), takes_steps, depth + 1);
    } else {
        w->has_code = true;
    }
    if (!takes_steps || !is_guarded || !to.header || w->preamble->ordered.count == ES_MOST_PREAMBLE_HEADERS)
        return false;
    ES_PUSH(arena, &w->preamble->ordered, step);
    return true;
}

/* An include that cannot join the preamble stays in its place, and no later header may be moved before it. The
 * exception: standard headers may still be moved before other standard headers. */
static void follow(walk *w, const file *f, const es_preamble_file *node, bool takes_steps, unsigned depth)
{
    es_arena *arena = w->reader->arena;

    ES_EACH(line, &node->leading->includes) {
        if (w->has_code && !takes_steps)
            break;
        target to = find_target(w->reader, f, line);
        es_preamble_header step = {to.header, node, line->offset, !to.file && es_header_is_standard(line->header)};

        w->has_code |= depends_on_order(w, line);
        if (line->condition || (!to.file && is_assert(line))) {
            takes_steps = false;
            w->has_code |= to.file || (!step.is_standard && !is_assert(line));
            if (line->condition && !w->has_code)
                ES_PUSH(arena, &w->preamble->conditions, line->condition);
        } else if (!step.is_standard || w->has_code) {
            takes_steps &= pass_header(w, to, step, takes_steps, depth);
        } else if (es_map_add(w->reader->arena, &w->seen, step.header)) {
            ES_PUSH(arena, &w->preamble->unordered, step);
        }
    }
    w->has_code |= node->leading->has_content;
    if (node->leading->guard && !w->has_code)
        ES_PUSH(arena, &w->preamble->conditions, node->leading->guard);
}

es_preamble *es_preamble_read(es_preamble_reader *reader, const char *path)
{
    file *f = strpbrk(path, "\"\\\r\n") ? NULL : look_in(reader, "", path);
    const es_leading_includes *leading = f ? leading_includes_of(reader, f) : NULL;

    if (!leading || leading->is_guarded)
        return NULL;
    walk w = {
        .reader = reader, .preamble = ES_NEW(reader->arena, es_preamble), .has_code = reader->has_own_standard_header};
    w.preamble->file = es_arena_copy(reader->arena, &(es_preamble_file){.leading = leading}, sizeof(es_preamble_file));
    follow(&w, f, w.preamble->file, true, 0);
    return w.preamble;
}

/* ---- Flags ---- */

/* MSVC also looks for a header beside every file on the include stack. */
static bool searches_like_msvc(const char *flag)
{
    bool is_target = es_has_prefix(flag, "--target=");

    return strcmp(flag, "-fms-compatibility") == 0 || (is_target && (strstr(flag, "windows") || strstr(flag, "win32")));
}

es_preamble_reader *es_preamble_reader_new(es_arena *arena, const char *directory, const es_strings *flags,
                                           const es_overlay *overlay)
{
    es_preamble_reader *r = ES_NEW(arena, es_preamble_reader);
    es_strings early = {0}; /* the flags without -idirafter, whose folders shadow no standard header */
    const char *before = "";

    *r = (es_preamble_reader){.arena = arena, .directory = directory, .overlay = overlay};
    ES_EACH(flag, flags) {
        if (searches_like_msvc(*flag))
            return NULL;
        if (strcmp(before, "-I") == 0)
            ES_PUSH(arena, &r->folders, *flag);
        if (strcmp(before, "-iquote") == 0)
            ES_PUSH(arena, &r->quote_folders, *flag);
        if (strcmp(*flag, "-idirafter") != 0)
            ES_PUSH(arena, &early, *flag);
        before = *flag;
    }
    es_strings all_folders = es_flags_search_folders(arena, &early);
    for (const char *const *name = es_standard_headers; *name && !r->has_own_standard_header; name++)
        r->has_own_standard_header = search(r, &all_folders, *name) != NULL;
    return r;
}
