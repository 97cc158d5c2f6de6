/* Matches functions that have no row (newcomers) with rows that have no function (vacant rows). Each clue, such as an
 * equal body, groups the unmatched ones, and the members of a group are paired (tied) one to one. Similarity only
 * chooses within a group: a wrong pair would refuse a commit, or pass a review on to code that nobody has read. */
#include "baseline/follow.h"

#include "base/digest.h"
#include "base/limits.h"
#include "base/map.h"

/* The hash of `{}`, which is no evidence: any number of unrelated functions have it. */
#define EMPTY_BODY UINT64_C(0x8d8a8967d80c14a4)

/* Surest first. */
typedef enum clue {
    SAME_ID_AND_TOKENS,
    SAME_ID,
    SAME_NAME_AND_BODY,
    SAME_PLACE_AND_BODY, /* the file, the scope and the parameters */
    SAME_TOKENS,
    SAME_BODY,
    SAME_NAME,
    SAME_SIGNATURE_IN_RENAMED_SCOPE,
    CLUE_COUNT
} clue;

/* A vacant row or a newcomer. */
typedef struct party {
    const es_row *row;   /* NULL for a newcomer */
    es_lineage *lineage; /* NULL for a row */
    es_name file;
    es_name id;
    es_name name;          /* qualified */
    es_name scope;         /* "" for the global one */
    const char *signature; /* the id without its scope */
    const char *parameters;
    uint64_t hash;
    uint64_t body_hash;
    es_level level;
    bool is_tied;
} party;

typedef ES_ARRAY(party *) party_list;

typedef struct group {
    party_list rows;
    party_list newcomers;
} group;

typedef struct follower {
    es_arena arena;
    ES_ARRAY(party) parties;
    es_map renamed_scopes; /* from an old scope to the one that a member of it has been followed to */
    es_map moved_files;    /* likewise */
} follower;

/* Where the parameters of an id begin. */
static const char *parameters_of(const char *id)
{
    const char *call_operator = strstr(id, "operator()");

    if (call_operator && call_operator + strlen("operator") == strchr(id, '('))
        id = call_operator + strlen("operator()");
    return id + strcspn(id, "(");
}

es_name es_id_name(es_name id)
{
    return es_intern_n(id, (size_t)(parameters_of(id) - id));
}

static void add_party(follower *f, party made)
{
    made.parameters = parameters_of(made.id);
    made.signature = made.id;
    for (const char *at = made.id; at + 1 < made.parameters; at++) {
        if (at[0] == ':' && at[1] == ':')
            made.signature = at + 2;
    }
    made.name = es_id_name(made.id);
    made.scope = es_intern_n(made.id, (size_t)(made.signature - made.id));
    ES_PUSH(&f->arena, &f->parties, made);
}

/* 0 when the clue says nothing of it. */
static uint64_t key_of(const follower *f, const party *of, clue by)
{
    uint64_t telling_body = of->body_hash == EMPTY_BODY ? 0 : of->body_hash;
    es_name scope = of->row ? es_map_get(&f->renamed_scopes, of->scope) : of->scope;

    switch (by) {
    case SAME_ID_AND_TOKENS:
        return es_digest_text(of->hash, of->id);
    case SAME_ID:
        return es_digest_text(0, of->id);
    case SAME_NAME_AND_BODY:
        return of->body_hash ? es_digest_text(of->body_hash, of->name) : 0;
    case SAME_PLACE_AND_BODY:
        return of->body_hash
                   ? es_digest_text(es_digest_text(es_digest_text(of->body_hash, of->file), of->scope), of->parameters)
                   : 0;
    case SAME_TOKENS:
        return of->hash;
    case SAME_BODY:
        return telling_body;
    case SAME_NAME:
        return es_digest_text(0, of->name);
    case SAME_SIGNATURE_IN_RENAMED_SCOPE:
        return scope ? es_digest_text(es_digest_text(0, scope), of->signature) : 0;
    case CLUE_COUNT:
        break;
    }
    return 0;
}

/* How many bytes two texts share at their starts and at their ends. */
static size_t overlap(const char *a, const char *b)
{
    size_t a_length = strlen(a);
    size_t b_length = strlen(b);
    size_t shortest = a_length < b_length ? a_length : b_length;
    size_t start = 0;
    size_t end = 0;

    while (start < shortest && a[start] == b[start])
        start++;
    while (start + end < shortest && a[a_length - end - 1] == b[b_length - end - 1])
        end++;
    return start + end;
}

static size_t resemblance(const party *a, const party *b)
{
    size_t spelling = overlap(a->name, b->name) + overlap(a->parameters, b->parameters) + overlap(a->file, b->file);

    return 2 * spelling + (a->level == b->level);
}

/* Whether the match may be a coincidence: unrelated functions can share an empty body, a short body in another class,
 * or a global name. Such a match still carries a review and debt over, but is not made if it would fail the gate. */
static bool may_be_chance(const follower *f, const party *from, const party *to, clue by)
{
    return (by == SAME_PLACE_AND_BODY && from->body_hash == EMPTY_BODY) ||
           (by == SAME_TOKENS && from->body_hash == EMPTY_BODY) || (by == SAME_BODY && from->scope != to->scope) ||
           (by == SAME_NAME && !*from->scope && from->file != to->file &&
            es_map_get(&f->moved_files, from->file) != to->file);
}

static void tie(follower *f, party *a, party *b, clue by)
{
    party *from = a->row ? a : b;
    party *to = a->row ? b : a;

    if (to->level > from->level && may_be_chance(f, from, to, by))
        return;
    a->is_tied = b->is_tied = true;
    to->lineage->row = from->row;
    if (by == SAME_ID_AND_TOKENS)
        es_map_put(&f->arena, &f->moved_files, from->file, to->file);
    if (by == SAME_TOKENS && from->scope != to->scope && from->body_hash != EMPTY_BODY)
        es_map_put(&f->arena, &f->renamed_scopes, from->scope, to->scope);
}

static int by_level(const void *left, const void *right)
{
    const party *a = *(party *const *)left;
    const party *b = *(party *const *)right;

    return a->level != b->level ? (int)a->level - (int)b->level : (a > b) - (a < b);
}

/* Pairs each member of the smaller side with the most similar one of the other. Both are sorted by level first, so that
 * a group too large to compare in full still pairs equal levels. */
static void tie_group(follower *f, group *members, clue by)
{
    party_list *few = members->rows.count <= members->newcomers.count ? &members->rows : &members->newcomers;
    party_list *many = few == &members->rows ? &members->newcomers : &members->rows;

    ES_SORT(few, by_level);
    ES_SORT(many, by_level);
    for (uint32_t i = 0; i < few->count; i++) {
        party *one = few->items[i];
        uint32_t best = i;

        for (uint32_t k = i + 1; k < many->count && k < i + ES_MOST_MOVE_CANDIDATES; k++)
            best = resemblance(one, many->items[k]) > resemblance(one, many->items[best]) ? k : best;
        tie(f, one, many->items[best], by);
        many->items[best] = many->items[i];
    }
}

static void follow_clue(follower *f, clue by)
{
    es_arena scratch = {0};
    es_map by_key = {0};
    ES_ARRAY(group *) groups = {0};

    ES_EACH(each, &f->parties) {
        uint64_t key = each->is_tied ? 0 : key_of(f, each, by);

        if (!key)
            continue;
        group *members = es_map_get_id(&by_key, key);
        if (!members) {
            members = ES_NEW(&scratch, group);
            es_map_put_id(&scratch, &by_key, key, members);
            ES_PUSH(&scratch, &groups, members);
        }
        ES_PUSH(&scratch, each->row ? &members->rows : &members->newcomers, each);
    }
    ES_EACH(members, &groups)
        tie_group(f, *members, by);
    es_arena_free(&scratch);
}

static void add_newcomer(follower *f, const es_result *function, es_lineage *lineage)
{
    const es_definition *own = function->definition;

    add_party(f, (party){.lineage = lineage,
                         .file = own->at.file,
                         .id = own->id,
                         .hash = own->hash,
                         .body_hash = own->body_hash,
                         .level = function->level});
}

static void add_row(follower *f, const es_row *row)
{
    es_level promised;

    add_party(f, (party){.row = row,
                         .file = row->file,
                         .id = row->function,
                         .hash = row->hash,
                         .body_hash = row->body_hash,
                         .level = es_row_promise(row, &promised) ? promised : ES_NONE});
}

/* When one branch moves or renames a function and another reviews it, a merge by lines can keep both rows. The review
 * goes to the function that has its code, provided that only one has. */
static void recover_reviews(follower *f, const es_results *results, es_lineage *lineages)
{
    static const es_lineage several;
    es_map holders = {0};

    for (uint32_t i = 0; i < results->functions.count; i++) {
        const es_definition *own = results->functions.items[i].definition;
        uint64_t keys[] = {es_digest_text(own->hash, own->id), own->body_hash == EMPTY_BODY ? 0 : own->body_hash};

        for (size_t k = 0; k < ES_COUNT(keys) && keys[k]; k++)
            es_map_put_id(&f->arena, &holders, keys[k], es_map_get_id(&holders, keys[k]) ? &several : &lineages[i]);
    }
    ES_EACH(vacant, &f->parties) {
        if (!vacant->row || vacant->is_tied || !es_row_is_review(vacant->row))
            continue;
        es_lineage *holder = es_map_get_id(&holders, key_of(f, vacant, SAME_ID_AND_TOKENS));

        if (!holder && vacant->body_hash)
            holder = es_map_get_id(&holders, vacant->body_hash);
        if (!holder || !holder->has_own_row || es_row_was_reviewed(holder->row) ||
            strcmp(holder->row->variant, vacant->row->variant) != 0)
            continue;
        /* Two functions can have one body, so under another name the parameters must agree too. */
        if (strcmp(parameters_of(holder->row->function), vacant->parameters) == 0)
            *holder = (es_lineage){.row = vacant->row, .has_own_row = true, .displaced = holder->row};
    }
}

es_lineage *es_follow(es_arena *arena, const es_row_list *rows, const es_results *results)
{
    es_lineage *lineages = ES_NEW_ARRAY(arena, es_lineage, results->functions.count);
    follower f = {0};
    es_map vacant = {0};
    bool has_vacant_review = false;

    ES_EACH(row, rows)
        es_map_put_pair(&f.arena, &vacant, (*row)->file, (*row)->function, *row);
    for (uint32_t i = 0; i < results->functions.count; i++) {
        const es_definition *own = results->functions.items[i].definition;
        const es_row *row = es_map_get_pair(&vacant, own->at.file, own->id);

        lineages[i] = (es_lineage){.row = row, .has_own_row = row != NULL};
        if (row)
            es_map_put_pair(&f.arena, &vacant, own->at.file, own->id, NULL);
        else
            add_newcomer(&f, &results->functions.items[i], &lineages[i]);
    }
    ES_EACH(row, rows) {
        if (!es_map_get_pair(&vacant, (*row)->file, (*row)->function))
            continue;
        add_row(&f, *row);
        has_vacant_review |= es_row_is_review(*row);
    }
    for (clue by = SAME_ID_AND_TOKENS; by < CLUE_COUNT; by++)
        follow_clue(&f, by);
    if (has_vacant_review)
        recover_reviews(&f, results, lineages);
    es_arena_free(&f.arena);
    return lineages;
}
