/* Paths form a tree that grows as it is asked about, so a missing folder answers for all that would be below it.
 *
 * A parse changes when a file that it read does, or when an include would now find another file. For the second, each
 * header name in each input is looked for in every folder that could be searched, and all that is found goes into the
 * digest. That is more than the compiler tries, and spares us its order of search. Units mostly share their folders
 * and their headers, so a file's share of the digest is kept for each list of folders.
 *
 * What `__has_include(MACRO)` asks for has no name to look for. There the folders are listed, and each file whose path
 * the unit's macros could spell goes into the digest. */
#include "cache/snapshot.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/listing.h"
#include "base/map.h"
#include "base/observed.h"
#include "cache/includes.h"
#include "cache/vocabulary.h"
#include "project/flags.h"
#include "project/wildcard.h"

#include <dirent.h>
#include <sys/stat.h>

enum { MANY_CHILDREN = 32 };

/* Something that exists, under its path without symbolic links. */
typedef struct node {
    const char *path;
    struct node *parent;
    bool is_folder, is_regular;
    uint64_t identity;  /* of the path, without the root */
    es_map children;    /* a name -> a node, or `absent` */
    es_listing listing; /* once it has been asked for many */

    bool was_read, is_readable;
    uint64_t content;
    es_includes includes;

    const es_directives *directives; /* of a file, once a unit has needed them */
    const es_names *names;           /* likewise, in a folder */
} node;

typedef ES_ARRAY(node *) nodes;

/* What one input file contributes to a unit's state. */
typedef struct share {
    uint64_t digest; /* of all but its content */
    node *file;      /* NULL when it cannot be read */
} share;

typedef struct search_list {
    nodes folders;
    es_map digest_by_header; /* a header's name -> uint64_t */
    es_map share_by_input;
} search_list;

struct es_snapshot {
    es_arena *arena;
    const char *root;
    const es_overlay *overlay;
    node *top;
    es_map list_by_digest;
    es_map folders_by_sysroot; /* -> es_strings */
    bool is_watching;
    struct timespec since;
    bool saw_recent;
};

static const node absent;

/* ---- The tree ---- */

static bool is_before(struct timespec a, struct timespec b)
{
    return a.tv_sec != b.tv_sec ? a.tv_sec < b.tv_sec : a.tv_nsec < b.tv_nsec;
}

/* A time in the future comes from another machine's clock, and is not a change. */
static void note_change_time(es_snapshot *snapshot, const struct stat *status)
{
    struct timespec now;

    if (!snapshot->is_watching || S_ISDIR(status->st_mode) || is_before(status->st_ctim, snapshot->since))
        return;
    clock_gettime(CLOCK_REALTIME, &now);
    snapshot->saw_recent |= !is_before(now, status->st_ctim);
}

static node *find(es_snapshot *snapshot, node *from, const char *path);

/* The overlay may have files, and so folders, that the disk lacks. */
static bool look_in_overlay(const es_overlay *overlay, const char *path, struct stat *status)
{
    *status = (struct stat){.st_mode = S_IFREG};
    return es_overlay_find(overlay, path) != NULL;
}

static bool is_overlay_folder(const es_overlay *overlay, const char *path, struct stat *status)
{
    *status = (struct stat){.st_mode = S_IFDIR};
    return overlay && es_map_get(&overlay->folders, es_intern(path));
}

static node *look_at(es_snapshot *snapshot, node *folder, es_name name)
{
    if (folder->children.count == MANY_CHILDREN)
        folder->listing = es_listing_read(snapshot->arena, folder->path);
    bool is_off_disk = es_listing_rules_out(&folder->listing, name);

    if (is_off_disk && !es_observed_is_kept() && !is_overlay_folder(snapshot->overlay, folder->path, &(struct stat){0}))
        return NULL;
    es_arena scratch = {0};
    const char *path = es_path_join(&scratch, folder->path, name);
    struct stat status;
    node *found = NULL;

    (is_off_disk ? es_observe_absence : es_observe_presence)(path);
    if (look_in_overlay(snapshot->overlay, path, &status) || (!is_off_disk && lstat(path, &status) == 0) ||
        is_overlay_folder(snapshot->overlay, path, &status)) {
        note_change_time(snapshot, &status);
        if (S_ISLNK(status.st_mode)) {
            char *target = realpath(path, NULL);

            found = target ? find(snapshot, snapshot->top, target) : NULL;
            free(target);
        } else {
            found = ES_NEW(snapshot->arena, node);
            found->path = es_arena_strdup(snapshot->arena, path);
            found->parent = folder;
            found->is_folder = S_ISDIR(status.st_mode);
            found->is_regular = S_ISREG(status.st_mode);
            found->identity =
                es_digest_text(0, strcmp(path, snapshot->root) == 0 ? "" : es_path_relative(snapshot->root, path));
        }
    }
    es_arena_free(&scratch);
    return found;
}

static node *child_of(es_snapshot *snapshot, node *folder, es_name name)
{
    if (!folder->is_folder)
        return NULL;
    if (!*name || strcmp(name, ".") == 0)
        return folder;
    if (strcmp(name, "..") == 0)
        return folder->parent;
    node *child = es_map_get(&folder->children, name);
    if (!child) {
        child = look_at(snapshot, folder, name);
        es_map_put(snapshot->arena, &folder->children, name, child ? child : &absent);
    }
    return child == &absent ? NULL : child;
}

/* NULL when there is nothing at `path`. `from` may be NULL. */
static node *find(es_snapshot *snapshot, node *from, const char *path)
{
    node *at = *path == '/' ? snapshot->top : from;

    while (at && *path) {
        size_t length = strcspn(path, "/");

        at = child_of(snapshot, at, es_intern_n(path, length));
        path += length + (path[length] == '/');
    }
    return at;
}

/* It has no text when the file cannot be read. */
static es_blob text_of(const es_snapshot *snapshot, es_arena *arena, const node *file)
{
    const es_blob *stand_in = es_overlay_find(snapshot->overlay, file->path);
    es_error ignored;
    es_blob blob;

    if (stand_in)
        return *stand_in;
    return es_tree_read(NULL, arena, file->path, &blob, &ignored) && blob.text ? blob : (es_blob){0};
}

static bool read_once(es_snapshot *snapshot, node *file)
{
    es_arena scratch = {0};
    struct stat status;

    if (file->was_read || !file->is_regular)
        return file->is_readable;
    file->was_read = true;
    es_blob source = text_of(snapshot, &scratch, file);
    if (source.text) {
        file->is_readable = true;
        file->content = XXH3_64bits(source.text, source.size);
        file->includes = es_includes_scan(snapshot->arena, source.text, source.size);
    }
    if (snapshot->is_watching && !es_overlay_find(snapshot->overlay, file->path) && stat(file->path, &status) == 0)
        note_change_time(snapshot, &status);
    es_arena_free(&scratch);
    return file->is_readable;
}

/* NULL when it cannot be read. */
static node *input_named(es_snapshot *snapshot, es_name input)
{
    node *file = find(snapshot, find(snapshot, NULL, snapshot->root), input);

    return file && read_once(snapshot, file) ? file : NULL;
}

/* ---- Where includes lead ---- */

static uint64_t probe(es_snapshot *snapshot, uint64_t digest, node *folder, const char *header)
{
    const node *found = find(snapshot, folder, header);

    return es_digest_number(digest, found && !found->is_folder ? found->identity : 0);
}

static uint64_t probe_list(es_snapshot *snapshot, uint64_t digest, search_list *list, es_name header)
{
    uint64_t *found = es_map_get(&list->digest_by_header, header);

    if (!found) {
        found = ES_NEW(snapshot->arena, uint64_t);
        ES_EACH(folder, &list->folders)
            *found = probe(snapshot, *found, *folder, header);
        es_map_put(snapshot->arena, &list->digest_by_header, header, found);
    }
    return es_digest_number(digest, *found);
}

/* Where the system's headers are, with Debian's folder for each processor. */
static const es_strings *system_folders(es_snapshot *snapshot, const es_command *command)
{
    static const char *const places[] = {"usr/local/include", "usr/include", "include"};
    es_arena *arena = snapshot->arena;
    const char *named = es_flags_value(&command->flags, "--sysroot=");
    es_name sysroot = es_intern(named ? es_path_join(arena, command->directory, named) : "/");
    es_strings *folders = es_map_get(&snapshot->folders_by_sysroot, sysroot);

    if (folders)
        return folders;
    folders = ES_NEW(arena, es_strings);
    es_map_put(arena, &snapshot->folders_by_sysroot, sysroot, folders);
    for (size_t i = 0; i < ES_COUNT(places); i++) {
        const char *folder = es_path_join(arena, sysroot, places[i]);
        es_strings multiarch = es_wildcard_expand(arena, folder, "*-linux-*");

        ES_PUSH(arena, folders, folder);
        ES_EACH(one, &multiarch)
            ES_PUSH(arena, folders, *one);
    }
    return folders;
}

/* Includes the folders that the compiler searches by default, except its own and the C++ library's, which the tool's
 * digest covers. */
static es_strings folders_of(es_snapshot *snapshot, es_arena *arena, const es_command *command)
{
    static const char *const variables[] = {"CPATH", "CPLUS_INCLUDE_PATH"};
    es_strings folders = es_flags_search_folders(arena, &command->flags);

    for (size_t i = 0; i < ES_COUNT(variables); i++) {
        for (const char *rest = getenv(variables[i]); rest && *rest;) {
            size_t length = strcspn(rest, ":");

            ES_PUSH(arena, &folders, es_arena_strndup(arena, rest, length));
            rest += length + (rest[length] == ':');
        }
    }
    const es_strings *system = system_folders(snapshot, command);
    ES_EACH(folder, system)
        ES_PUSH(arena, &folders, *folder);
    return folders;
}

static search_list *list_of(es_snapshot *snapshot, node *directory, const es_command *command)
{
    es_arena scratch = {0};
    es_strings paths = folders_of(snapshot, &scratch, command);
    nodes folders = {0};
    uint64_t digest = 0;

    ES_EACH(path, &paths) {
        node *folder = find(snapshot, directory, *path);

        ES_PUSH(&scratch, &folders, folder);
        digest = es_digest_number(digest, folder ? folder->identity : 0);
    }
    search_list *list = es_map_get_id(&snapshot->list_by_digest, digest | 1);
    if (!list) {
        list = ES_NEW(snapshot->arena, search_list);
        ES_EACH(folder, &folders)
            ES_PUSH(snapshot->arena, &list->folders, *folder);
        es_map_put_id(snapshot->arena, &snapshot->list_by_digest, digest | 1, list);
    }
    es_arena_free(&scratch);
    return list;
}

static const share *share_of(es_snapshot *snapshot, search_list *list, es_name input)
{
    share *known = es_map_get(&list->share_by_input, input);

    if (known)
        return known;
    known = ES_NEW(snapshot->arena, share);
    es_map_put(snapshot->arena, &list->share_by_input, input, known);
    node *file = input_named(snapshot, input);
    if (!file)
        return known;
    *known = (share){file->identity, file};
    ES_EACH(include, &file->includes.named) {
        if (include->is_quoted)
            known->digest = probe(snapshot, known->digest, file->parent, include->name);
        known->digest = probe_list(snapshot, known->digest, list, include->name);
    }
    return known;
}

/* `#include MACRO` found one of the inputs, so its operand was a suffix of some input's path. */
static uint64_t probe_computed(es_snapshot *snapshot, uint64_t digest, search_list *list, const nodes *includers,
                               const es_names *inputs)
{
    ES_EACH(input, inputs) {
        for (const char *tail = *input; tail; tail = strchr(tail, '/')) {
            tail += *tail == '/';
            digest = probe_list(snapshot, digest, list, es_intern(tail));
            ES_EACH(folder, includers)
                digest = probe(snapshot, digest, *folder, tail);
        }
    }
    return digest;
}

static void add_once(es_arena *arena, nodes *set, node *added)
{
    ES_EACH(member, set)
        if (*member == added)
            return;
    ES_PUSH(arena, set, added);
}

/* ---- What `__has_include(MACRO)` could find ---- */

static const es_directives *directives_of(es_snapshot *snapshot, node *file)
{
    if (!file->directives) {
        es_arena scratch = {0};
        es_blob source = text_of(snapshot, &scratch, file);
        es_directives read = es_directives_read(snapshot->arena, source.text ? source.text : "", source.size);

        file->directives = es_arena_copy(snapshot->arena, &read, sizeof read);
        es_arena_free(&scratch);
    }
    return file->directives;
}

static const es_names *names_in(es_snapshot *snapshot, node *folder)
{
    if (folder->names)
        return folder->names;
    es_names *names = ES_NEW(snapshot->arena, es_names);

    es_observe_listing(folder->path);
    DIR *listing = opendir(folder->path);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            ES_PUSH(snapshot->arena, names, es_intern(entry->d_name));
    if (listing)
        closedir(listing);
    for (uint32_t i = 0; snapshot->overlay && i < snapshot->overlay->files.count; i++) {
        const char *below = es_path_relative(folder->path, snapshot->overlay->files.items[i]->path);

        if (*below != '/')
            ES_PUSH(snapshot->arena, names, es_intern_n(below, strcspn(below, "/")));
    }
    return folder->names = names;
}

typedef struct survey {
    es_snapshot *snapshot;
    es_arena *arena;
    es_vocabulary vocabulary;
    es_map visited;
    uint64_t sum; /* so that the order of a listing plays no part */
} survey;

static void visit(survey *s, node *at)
{
    if (!at || !es_map_add(s->arena, &s->visited, at))
        return;
    if (!at->is_folder)
        return;
    const es_names *names = names_in(s->snapshot, at);
    ES_EACH(name, names) {
        node *child = es_vocabulary_spells(&s->vocabulary, *name) ? child_of(s->snapshot, at, *name) : NULL;

        if (child && !child->is_folder && !es_map_get(&s->visited, child))
            s->sum += child->identity;
        visit(s, child);
    }
    if (s->vocabulary.has_parent_folder)
        visit(s, at->parent);
}

/* The command's -D flags, as a file would have them. */
static const char *definitions_of(es_arena *arena, const es_command *command)
{
    es_buffer text = {0};

    for (uint32_t at = 0; at + 1 < command->flags.count; at++) {
        const char *definition = command->flags.items[at + 1], *value = strchr(definition, '=');

        if (value && strcmp(command->flags.items[at], "-D") == 0)
            es_buffer_printf(&text, "#define %.*s %s\n", (int)(value - definition), definition, value + 1);
    }
    return es_buffer_finish(&text, arena);
}

static uint64_t probe_queries(es_snapshot *snapshot, es_arena *scratch, const search_list *list, const nodes *files,
                              const char *definitions)
{
    es_directives defined = es_directives_read(scratch, definitions, strlen(definitions));
    es_directive_lists lists = {0};

    ES_PUSH(scratch, &lists, &defined);
    ES_EACH(file, files)
        ES_PUSH(scratch, &lists, directives_of(snapshot, *file));
    survey s = {.snapshot = snapshot, .arena = scratch, .vocabulary = es_vocabulary_make(scratch, &lists)};
    visit(&s, snapshot->top);
    ES_EACH(folder, &list->folders)
        visit(&s, *folder);
    ES_EACH(file, files)
        if (es_vocabulary_is_asked_in(&s.vocabulary, (*file)->directives))
            visit(&s, (*file)->parent);
    return s.sum;
}

/* ---- States ---- */

es_snapshot *es_snapshot_new(es_arena *arena, const char *root, const es_overlay *overlay, const struct timespec *since)
{
    es_snapshot *snapshot = ES_NEW(arena, es_snapshot);
    node *top = ES_NEW(arena, node);

    *top = (node){.path = "/", .parent = top, .is_folder = true, .identity = 1};
    *snapshot =
        (es_snapshot){.arena = arena, .root = root, .overlay = overlay, .top = top, .is_watching = since != NULL};
    if (since)
        snapshot->since = *since;
    return snapshot;
}

uint64_t es_snapshot_content(es_snapshot *snapshot, es_name input)
{
    const node *file = input_named(snapshot, input);

    return file ? file->content : 0;
}

es_blob es_snapshot_text(es_snapshot *snapshot, es_arena *arena, es_name input)
{
    const node *file = input_named(snapshot, input);
    es_blob text = file ? text_of(snapshot, arena, file) : (es_blob){0};

    return text.text && XXH3_64bits(text.text, text.size) == file->content ? text : (es_blob){0};
}

es_inputs_state es_snapshot_state(es_snapshot *snapshot, const es_command *command, const es_names *inputs,
                                  const uint64_t *contents)
{
    es_arena scratch = {0};
    node *directory = find(snapshot, NULL, command->directory);
    search_list *list = list_of(snapshot, directory, command);
    es_strings forced = es_flags_forced_headers(&scratch, &command->flags);
    const share *source = share_of(snapshot, list, command->name);
    es_inputs_state state = {.digest = source->digest, .is_readable = source->file != NULL};
    nodes includers = {0}; /* the folders of the files with a computed include */
    nodes files = {0};
    const char *definitions = definitions_of(&scratch, command);
    bool has_computed_query = strstr(definitions, "__has_include") != NULL;

    ES_EACH(header, &forced)
        state.digest =
            probe_list(snapshot, probe(snapshot, state.digest, directory, *header), list, es_intern(*header));
    ES_EACH(input, inputs) {
        const share *part = share_of(snapshot, list, *input);

        state.digest = es_digest_number(state.digest, part->digest);
        if (!part->file) {
            state.is_readable = false;
            continue;
        }
        state.digest = es_digest_number(state.digest, contents ? contents[input - inputs->items] : part->file->content);
        ES_PUSH(&scratch, &files, part->file);
        has_computed_query |= part->file->includes.has_computed_query;
        if (part->file->includes.has_computed)
            add_once(&scratch, &includers, part->file->parent);
    }
    if (has_computed_query)
        state.digest = es_digest_number(state.digest, probe_queries(snapshot, &scratch, list, &files, definitions));
    state.has_computed_include = includers.count > 0;
    if (state.has_computed_include)
        state.digest = probe_computed(snapshot, state.digest, list, &includers, inputs);
    state.is_recent = snapshot->saw_recent;
    es_arena_free(&scratch);
    return state;
}
