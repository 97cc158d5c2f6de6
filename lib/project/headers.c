/* The includes are read from the text, in all branches. A header that is then included in no branch that is compiled
 * is reported like any other file that a build leaves out. */
#include "project/headers.h"

#include "base/file.h"
#include "base/text.h"
#include "project/directives.h"
#include "project/flags.h"
#include "project/layout.h"
#include "project/stored_flags.h"

typedef struct header {
    es_name name;
    const char *path;
    es_strings written; /* see es_directives_headers */
    ES_ARRAY(struct header *) includes;
    bool is_reached;
    bool is_unit;
} header;

typedef ES_ARRAY(header *) header_list;

typedef struct library {
    es_arena scratch;
    const es_project *project;
    header_list headers;
    es_map by_name;
    es_strings folders; /* that are searched; from the root */
} library;

/* ---- The graph ---- */

static bool read_header(library *l, es_name name, es_error *err)
{
    header *added = ES_NEW(&l->scratch, header);
    es_arena text = {0};

    *added = (header){.name = name, .path = es_path_join(&l->scratch, l->project->root, name)};
    const es_blob *stand_in = es_overlay_find(l->project->overlay, added->path);
    es_blob file = stand_in ? *stand_in : (es_blob){0};
    bool ok = stand_in || es_tree_read(NULL, &text, added->path, &file, err);
    es_strings written = ok && file.text ? es_directives_headers(&text, file.text, file.size) : (es_strings){0};

    ES_EACH(each, &written)
        ES_PUSH(&l->scratch, &added->written, es_intern(*each));
    es_arena_free(&text);
    ES_PUSH(&l->scratch, &l->headers, added);
    es_map_put(&l->scratch, &l->by_name, name, added);
    return ok;
}

static header *find_in(library *l, const char *folder, const char *name)
{
    const char *root = l->project->root;
    const char *path = es_project_resolve(&l->scratch, es_path_join(&l->scratch, root, folder), name);

    return es_map_get(&l->by_name, es_intern(es_path_relative(root, path)));
}

/* NULL when it is not one of the library's. */
static header *resolve(library *l, const header *from, const char *written)
{
    header *found = *written == '"' ? find_in(l, es_path_folder(&l->scratch, from->path), written + 1) : NULL;

    for (uint32_t i = 0; !found && i < l->folders.count; i++)
        found = find_in(l, l->folders.items[i], written + 1);
    return found;
}

static void link_includes(library *l)
{
    ES_EACH(from, &l->headers) {
        ES_EACH(written, &(*from)->written) {
            header *included = resolve(l, *from, *written);

            if (included)
                ES_PUSH(&l->scratch, &(*from)->includes, included);
        }
    }
}

/* ---- The library's own folders ---- */

static void add_folder(library *l, const char *folder)
{
    if (!es_strings_have(&l->folders, folder))
        ES_PUSH(&l->scratch, &l->folders, folder);
}

static void add_include_folder(library *l, es_name name)
{
    for (const char *part = name, *slash; (slash = strchr(part, '/')); part = slash + 1) {
        if (es_has_prefix(part, "include/") || es_has_prefix(part, "Include/")) {
            add_folder(l, es_intern_n(name, (size_t)(slash - name)));
            return;
        }
    }
}

/* Only a name with a folder counts: the library's `math.h` is not what <math.h> means. */
static void add_folder_if_needed(library *l, const char *folder)
{
    ES_EACH(from, &l->headers)
        ES_EACH(written, &(*from)->written)
            if (strchr(*written, '/') && find_in(l, folder, *written + 1) && !resolve(l, *from, *written))
                add_folder(l, folder);
}

static void add_own_folders(library *l, es_arena *arena, es_strings *flags)
{
    l->folders = es_flags_search_folders(&l->scratch, flags);
    uint32_t given = l->folders.count;

    ES_EACH(each, &l->headers)
        add_include_folder(l, (*each)->name);
    add_folder_if_needed(l, ".");
    add_folder_if_needed(l, "src");
    for (uint32_t i = given; i < l->folders.count; i++) {
        ES_PUSH(arena, flags, "-I");
        ES_PUSH(arena, flags, l->folders.items[i]);
    }
}

/* ---- The units ---- */

/* Marks all that `start` includes, at any depth, and takes the units among them back. */
static void make_unit(library *l, header *start)
{
    header_list pending = {0};

    start->is_reached = true;
    ES_PUSH(&l->scratch, &pending, start);
    while (pending.count) {
        const header *next = pending.items[--pending.count];

        ES_EACH(included, &next->includes) {
            if (!(*included)->is_reached || (*included)->is_unit)
                ES_PUSH(&l->scratch, &pending, *included);
            (*included)->is_reached = true;
            (*included)->is_unit = false;
        }
    }
    start->is_unit = true;
}

static int depth_of(const header *each)
{
    int depth = 0;

    for (const char *at = each->name; *at; at++)
        depth += *at == '/';
    return depth;
}

/* Of headers that include each other, the first becomes the unit: `map.h` before `detail/node.h` and `map_impl.h`. */
static int by_prominence(const void *left, const void *right)
{
    const header *a = *(const header *const *)left;
    const header *b = *(const header *const *)right;

    if (depth_of(a) != depth_of(b))
        return depth_of(a) - depth_of(b);
    if (strlen(a->name) != strlen(b->name))
        return strlen(a->name) < strlen(b->name) ? -1 : 1;
    return strcmp(a->name, b->name);
}

/* Every unit begins with the forced headers, so neither they nor what they include can be a unit again. */
static void reach_forced(library *l, const es_strings *flags)
{
    es_strings names = es_flags_forced_headers(&l->scratch, flags);
    header command_line = {.path = es_path_join(&l->scratch, l->project->root, "-")};

    ES_EACH(name, &names) {
        header *forced = resolve(l, &command_line, es_arena_printf(&l->scratch, "\"%s", *name));

        if (forced)
            ES_PUSH(&l->scratch, &command_line.includes, forced);
    }
    make_unit(l, &command_line);
}

static void choose_units(library *l)
{
    header_list ranked = {0};

    ES_EACH(each, &l->headers)
        if (!es_layout_is_header_part((*each)->name))
            ES_PUSH(&l->scratch, &ranked, *each);
    ES_SORT(&ranked, by_prominence);
    ES_EACH(each, &ranked)
        if (!(*each)->is_reached)
            make_unit(l, *each);
}

static es_commands make_commands(library *l, es_arena *arena, es_strings flags)
{
    es_commands commands = {.are_headers = true};

    add_own_folders(l, arena, &flags);
    /* Otherwise `#pragma once` does not hold in the unit's own file. */
    ES_PUSH(arena, &flags, "-xc++-header");
    link_includes(l);
    reach_forced(l, &flags);
    choose_units(l);
    ES_EACH(each, &l->headers)
        if ((*each)->is_unit)
            ES_PUSH(arena, &commands.units,
                    (es_command){.name = (*each)->name,
                                 .file = es_arena_strdup(arena, (*each)->path),
                                 .directory = l->project->root,
                                 .flags = flags});
    return commands;
}

bool es_commands_from_headers(es_arena *arena, const es_project *project, const es_names *headers,
                              const es_strings *flags, es_commands *out, es_error *err)
{
    library l = {.project = project};
    es_strings cleaned;
    bool ok = es_stored_flags_clean(arena, project, flags, &cleaned, err);

    for (uint32_t i = 0; ok && i < headers->count; i++)
        ok = read_header(&l, headers->items[i], err);
    if (ok)
        *out = make_commands(&l, arena, cleaned);
    es_arena_free(&l.scratch);
    return ok && (out->units.count ||
                  es_error_set(err,
                               "there is no header to audit below %s%s; see `include`, `exclude` and `unaudited`, or "
                               "name the source files before the `--`",
                               project->root,
                               headers->count ? " but parts and forced headers, which cannot be compiled alone" : ""));
}
