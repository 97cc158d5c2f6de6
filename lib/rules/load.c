/* Finds the files and the packs that they name, and reads each once, a file after its packs. */
#include "rules/built_in.h"
#include "rules/pattern.h"
#include "rules/private.h"
#include "rules/schema.h"

#include "base/file.h"
#include "base/limits.h"

#include <assert.h>
#include <xxhash.h>

enum { DEFAULT_CACHE_MIB = 4096 };

static const char *const standard_packs[] = {"std", "posix"};

typedef struct loader {
    es_reader common; /* what the readers of all files share */
    es_arena scratch;
    const es_tree *tree;
    const char *root; /* absolute: the folder of the project's file */
    es_map started;   /* the identity of each file met -> itself */
    unsigned named;   /* how many entries of `packs` have been followed */
} loader;

/* A file being read. */
typedef struct source {
    es_reader reader; /* first, so that load_named_pack can cast it to the source */
    loader *loader;
    const struct source *named_by; /* NULL for the project's file and the standard packs */
    es_name identity;              /* a built-in pack's name, or an absolute path */
    const char *bytes;
    size_t size;
} source;

static const es_built_in_pack *find_built_in(const char *name)
{
    for (size_t i = 0; i < es_built_in_pack_count; i++)
        if (strcmp(es_built_in_packs[i].name, name) == 0)
            return &es_built_in_packs[i];
    return NULL;
}

static source built_in_source(loader *l, const es_built_in_pack *pack)
{
    source made = {l->common, l, NULL, es_intern(pack->name), (const char *)pack->bytes, pack->size};

    made.reader.path = made.reader.file = es_intern_printf("rules/%s.yaml", pack->name);
    made.reader.is_built_in = true;
    for (size_t i = 0; i < ES_COUNT(standard_packs); i++)
        made.reader.is_standard |= strcmp(pack->name, standard_packs[i]) == 0;
    return made;
}

static bool read_from_disk(loader *l, source *into)
{
    char *text = NULL;
    bool ok =
        es_file_read_up_to(&l->scratch, into->reader.path, ES_DOCUMENT_MOST_BYTES, &text, &into->size, l->common.err);

    into->bytes = text;
    return ok;
}

static bool read_from_tree(loader *l, source *into)
{
    es_blob file;

    if (!es_tree_read(l->tree, &l->scratch, into->identity, &file, l->common.err))
        return false;
    if (!file.text)
        return es_error_set(l->common.err, "cannot read %s: git does not have it; is it added?", into->reader.path);
    if (file.size > ES_DOCUMENT_MOST_BYTES)
        return es_error_set(l->common.err, "%s is larger than %d MiB", into->reader.path, ES_DOCUMENT_MOST_BYTES >> 20);
    into->bytes = file.text;
    into->size = file.size;
    return true;
}

/* Resolves the folder alone: a file that is a symbolic link belongs where the link is. */
static es_name absolute_path(es_arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *folder = es_path_real(arena, es_path_folder(arena, path));

    return es_intern(folder ? es_path_join(arena, folder, slash ? slash + 1 : path) : path);
}

static bool open_source(loader *l, const char *path, source *out)
{
    *out = (source){.reader = l->common, .loader = l, .identity = absolute_path(&l->scratch, path)};
    if (!l->root)
        l->root = es_path_folder(&l->scratch, out->identity);
    out->reader.path = path;
    out->reader.file = es_intern(es_path_relative(l->root, out->identity));
    return l->tree ? read_from_tree(l, out) : read_from_disk(l, out);
}

static bool read_source(source *from)
{
    es_reader *reader = &from->reader;
    es_arena tree = {0};
    const es_yaml *root = NULL;

    reader->rules->text_digest = XXH3_64bits_withSeed(reader->file, strlen(reader->file), reader->rules->text_digest);
    reader->rules->text_digest = XXH3_64bits_withSeed(from->bytes, from->size, reader->rules->text_digest);
    es_map_put(&from->loader->scratch, &from->loader->started, from->identity, from->identity);
    bool ok = es_document_parse(&tree, reader->path, from->bytes, from->size, &root, reader->err) &&
              (root->kind == ES_YAML_NULL || es_read_record(reader, &es_rules_schema, root, reader->rules));
    es_arena_free(&tree);
    return ok;
}

static const char *name_of(const source *pack)
{
    return pack->reader.is_built_in ? pack->identity : pack->reader.file;
}

static bool read_pack(source *pack)
{
    if (es_map_get(&pack->loader->started, pack->identity))
        return true;
    if (!read_source(pack))
        return false;
    ES_PUSH(pack->reader.arena, &pack->reader.rules->packs, name_of(pack));
    return true;
}

/* "a -> b -> a" when `pack` is one of the files that led to it, else NULL. */
static const char *describe_cycle(es_arena *arena, const source *pack)
{
    const source *first = pack->named_by;
    const char *chain = name_of(pack);

    while (first && first->identity != pack->identity)
        first = first->named_by;
    if (!first)
        return NULL;
    for (const source *link = pack->named_by; link != first; link = link->named_by)
        chain = es_arena_printf(arena, "%s -> %s", name_of(link), chain);
    return es_arena_printf(arena, "%s -> %s", name_of(first), chain);
}

static bool is_path(const char *name)
{
    const char *dot = strrchr(name, '.');

    return strchr(name, '/') || (dot && (strcmp(dot, ".yaml") == 0 || strcmp(dot, ".yml") == 0));
}

static bool fail_unknown_pack(es_reader *reader, const es_yaml *name)
{
    es_strings names = {0};

    for (size_t i = 0; i < es_built_in_pack_count; i++)
        ES_PUSH(reader->arena, &names, es_built_in_packs[i].name);
    return es_reader_fail_unknown(reader, name, "built-in pack", " (a path has a / or ends in .yaml)", &names);
}

/* A relative path starts at the folder of the file that names it. */
static const char *path_of_pack(es_arena *arena, const char *named_in, const char *path)
{
    if (path[0] == '/' || !strchr(named_in, '/'))
        return path;
    return es_arena_printf(arena, "%s/%s", es_path_folder(arena, named_in), path);
}

static bool load_named_pack(es_reader *reader, const es_yaml *name)
{
    const source *parent = (const source *)reader;
    loader *l = parent->loader;
    const es_built_in_pack *built_in = find_built_in(name->text);
    source pack;

    if (built_in)
        pack = built_in_source(l, built_in);
    else if (reader->is_built_in || !is_path(name->text))
        return fail_unknown_pack(reader, name);
    else if (!open_source(l, path_of_pack(&l->scratch, reader->path, name->text), &pack))
        return es_reader_locate(reader, name);
    pack.named_by = parent;

    const char *cycle = describe_cycle(&l->scratch, &pack);
    if (cycle)
        return es_reader_fail(reader, name, "packs name each other in a cycle: %s", cycle);
    if (++l->named > ES_MOST_PACKS)
        return es_reader_fail(reader, name, "more than %d packs are named", ES_MOST_PACKS);
    return read_pack(&pack);
}

static bool load_all(loader *l, const char *path)
{
    source project;

    for (size_t i = 0; i < ES_COUNT(standard_packs); i++) {
        const es_built_in_pack *built_in = find_built_in(standard_packs[i]);

        assert(built_in);
        source pack = built_in_source(l, built_in);
        if (!read_pack(&pack))
            return false;
    }
    return !path || (open_source(l, path, &project) && read_source(&project));
}

bool es_rules_load_from(es_arena *arena, const es_tree *tree, const char *path, const es_strings *check_names,
                        es_rules *out, es_error *err)
{
    es_rules rules = {.baseline = "baselines/esaudit.tsv",
                      .cache_limit = DEFAULT_CACHE_MIB,
                      .private_ = ES_NEW(arena, struct es_rules_private)};
    loader l = {
        .common =
            {.arena = arena, .rules = &rules, .check_names = check_names, .load_pack = load_named_pack, .err = err},
        .tree = tree,
    };
    bool ok = load_all(&l, path);

    es_arena_free(&l.scratch);
    if (ok)
        *out = rules;
    else
        es_rules_close(&rules);
    return ok;
}

bool es_rules_verify(const es_rules *rules, es_error *err)
{
    ES_EACH(pattern, &rules->private_->patterns)
        if (!es_pattern_verify(*pattern, err))
            return false;
    return true;
}

void es_rules_close(es_rules *rules)
{
    if (!rules->private_)
        return;
    ES_EACH(pattern, &rules->private_->patterns)
        es_pattern_close(*pattern);
    es_model_index_free(&rules->private_->models);
    rules->private_ = NULL;
}
