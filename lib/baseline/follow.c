/* A function without a row of its own is a newcomer, and a row without a function is vacant. They are tied by the
 * surest evidence first:
 *
 *   1. the same id (a move), the same tokens (a renamed scope), or the same name and body (a new parameter);
 *      such a pair takes no further part;
 *   2. the same body (a rename) or the same name (other parameters), each whatever the other finds, since a body can
 *      go to a new helper while the name stays with its caller;
 *   3. resemblance, for a function that was renamed and edited at once.
 *
 * A wrong tie costs a refusal that names it, and a missed one hides a weakening, so doubt makes a tie. */
#include "baseline/follow.h"

#include "base/map.h"

#include <ctype.h>

enum { PAIR_WORDS = 4, SAME_NAME = 100, SAME_FILE = 60, SAME_SCOPE = 30, SAME_PARAMETERS = 30 };

/* What is compared of a row or a function. */
typedef struct traits {
    es_name file;
    es_name id;
    es_name name;       /* qualified */
    es_name scope;      /* NULL for the global one */
    es_name parameters; /* with the qualifiers after them */
    uint64_t hash;
    uint64_t body_hash;
    uint64_t letter_pairs[PAIR_WORDS]; /* the set of those in the unqualified name, hashed */
} traits;

typedef struct source {
    const es_row *row;
    traits traits;
    bool is_vacant;       /* else its function is still there, with another body */
    bool is_settled;      /* by step 1 */
    bool is_taken;        /* some function has it as its `row` */
    int best_resemblance; /* among those that step 2 tied to it */
} source;

typedef struct newcomer {
    es_lineage *lineage;
    traits traits;
    bool is_settled;
    bool is_tied;
} newcomer;

typedef ES_ARRAY(source *) source_list;

typedef struct follower {
    es_arena *arena;
    ES_ARRAY(source) sources;
    ES_ARRAY(newcomer) newcomers;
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

static traits make_traits(es_name file, es_name id, uint64_t hash, uint64_t body_hash)
{
    const char *parameters = parameters_of(id);
    const char *last = id;
    unsigned previous = 0;

    for (const char *at = id; at + 1 < parameters; at++) {
        if (at[0] == ':' && at[1] == ':')
            last = at + 2;
    }
    traits made = {.file = file,
                   .id = id,
                   .name = es_id_name(id),
                   .scope = last > id ? es_intern_n(id, (size_t)(last - id)) : NULL,
                   .parameters = es_intern(parameters),
                   .hash = hash,
                   .body_hash = body_hash};
    for (const char *at = last; at < parameters; at++) {
        if (*at == '_')
            continue;
        unsigned letter = (unsigned)tolower((unsigned char)*at);
        unsigned bit = (previous * 37 + letter) % (PAIR_WORDS * 64);
        made.letter_pairs[bit / 64] |= UINT64_C(1) << bit % 64;
        previous = letter;
    }
    return made;
}

/* 0 when they share no file, scope or parameters, and less than half of the name. */
static int resemblance(const traits *a, const traits *b)
{
    int shared = 0;
    int total = 0;

    for (int i = 0; i < PAIR_WORDS; i++) {
        shared += 2 * __builtin_popcountll(a->letter_pairs[i] & b->letter_pairs[i]);
        total += __builtin_popcountll(a->letter_pairs[i]) + __builtin_popcountll(b->letter_pairs[i]);
    }
    int name = total ? SAME_NAME * shared / total : 0;
    int setting = SAME_FILE * (a->file == b->file) + SAME_SCOPE * (a->scope && a->scope == b->scope) +
                  SAME_PARAMETERS * (a->parameters == b->parameters);
    return setting || name >= SAME_NAME / 2 ? name + setting : 0;
}

static bool promises_more(const es_row *row, const es_row *other)
{
    es_level level;
    es_level other_level;

    return !other || (es_row_promise(row, &level) && (!es_row_promise(other, &other_level) || level < other_level));
}

static void tie(newcomer *to, const source *from, bool is_guess)
{
    if (promises_more(from->row, to->lineage->ancestor)) {
        to->lineage->ancestor = from->row;
        to->lineage->is_guess = is_guess;
    }
}

/* ---- Steps 1 and 2 ---- */

typedef enum clue { SAME_ID_AND_TOKENS, SAME_ID, SAME_TOKENS, SAME_NAME_AND_BODY, SAME_BODY, SAME_QUALIFIED_NAME } clue;

/* 0 when it has no such trait. */
static uint64_t key_of(const traits *of, clue by)
{
    switch (by) {
    case SAME_ID_AND_TOKENS:
        return of->hash ^ (uintptr_t)of->id;
    case SAME_ID:
        return (uintptr_t)of->id;
    case SAME_TOKENS:
        return of->hash;
    case SAME_NAME_AND_BODY:
        return of->body_hash ? of->body_hash ^ (uintptr_t)of->name : 0;
    case SAME_BODY:
        return of->body_hash;
    case SAME_QUALIFIED_NAME:
        return (uintptr_t)of->name;
    }
    return 0;
}

static es_map group_sources(follower *f, clue by)
{
    es_map groups = {0};

    ES_EACH(from, &f->sources) {
        uint64_t key = key_of(&from->traits, by);

        if (!key || from->is_settled || (!from->is_vacant && by != SAME_BODY))
            continue;
        source_list *group = es_map_get_id(&groups, key);
        if (!group) {
            group = ES_NEW(f->arena, source_list);
            es_map_put_id(f->arena, &groups, key, group);
        }
        ES_PUSH(f->arena, group, from);
    }
    return groups;
}

/* A row that nobody has taken goes first, then resemblance, then the higher promise. */
static source *best_source(const source_list *group, const newcomer *to)
{
    source *best = NULL;
    int best_score = -1;

    ES_EACH(from, group) {
        int score = resemblance(&(*from)->traits, &to->traits) + ((*from)->is_taken ? 0 : 10 * SAME_NAME);

        if (!(*from)->is_settled &&
            (!best || score > best_score || (score == best_score && promises_more((*from)->row, best->row)))) {
            best = *from;
            best_score = score;
        }
    }
    return best;
}

static void follow_clue(follower *f, clue by)
{
    es_map groups = group_sources(f, by);

    ES_EACH(to, &f->newcomers) {
        uint64_t key = key_of(&to->traits, by);
        const source_list *group = key && !to->is_settled ? es_map_get_id(&groups, key) : NULL;
        source *from = group ? best_source(group, to) : NULL;

        /* The other overloads of a name say nothing about a function that has found its row. */
        if (!from || (by == SAME_QUALIFIED_NAME && to->lineage->row))
            continue;
        int score = resemblance(&from->traits, &to->traits);
        from->best_resemblance = score >= from->best_resemblance ? score + 1 : from->best_resemblance;
        from->is_settled = to->is_settled = by <= SAME_NAME_AND_BODY;
        to->is_tied |= from->is_vacant;
        tie(to, from, false);
        if (!from->is_taken && !to->lineage->row) {
            from->is_taken = true;
            to->lineage->row = from->row;
        }
    }
}

/* ---- Step 3 ---- */

/* A row whose body or name has turned up may still belong to a newcomer that resembles it more: `{}` is no proof. */
static int likelihood(const source *from, const newcomer *to)
{
    if (!from->is_vacant || from->is_settled || to->is_tied)
        return 0;
    int score = resemblance(&from->traits, &to->traits);
    return score >= from->best_resemblance ? score : 0;
}

/* Ties each newcomer to its likeliest rows, and each row to its likeliest newcomers. */
static void guess(follower *f)
{
    int *best_of_source = ES_NEW_ARRAY(f->arena, int, f->sources.count);
    int *best_of_newcomer = ES_NEW_ARRAY(f->arena, int, f->newcomers.count);

    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t n = 0; n < f->newcomers.count; n++) {
            newcomer *to = &f->newcomers.items[n];

            for (uint32_t s = 0; !to->is_tied && s < f->sources.count; s++) {
                int score = likelihood(&f->sources.items[s], to);

                best_of_source[s] = score > best_of_source[s] ? score : best_of_source[s];
                best_of_newcomer[n] = score > best_of_newcomer[n] ? score : best_of_newcomer[n];
                if (pass && score && (score == best_of_source[s] || score == best_of_newcomer[n]))
                    tie(to, &f->sources.items[s], true);
            }
        }
    }
}

/* ---- Own rows ---- */

es_lineage *es_follow(es_arena *arena, const es_row_list *rows, const es_results *results)
{
    es_lineage *lineages = ES_NEW_ARRAY(arena, es_lineage, results->functions.count);
    es_arena scratch = {0};
    follower f = {.arena = &scratch};
    es_map row_by_key = {0};
    es_map owner_by_row = {0};

    ES_EACH(row, rows)
        es_map_put_pair(&scratch, &row_by_key, (*row)->file, (*row)->function, *row);
    for (uint32_t i = 0; i < results->functions.count; i++) {
        const es_definition *own = results->functions.items[i].definition;
        const es_row *row = es_map_get_pair(&row_by_key, own->at.file, own->id);

        if (row) {
            lineages[i] = (es_lineage){.row = row, .has_own_row = true, .ancestor = row};
            es_map_put(&scratch, &owner_by_row, row, own);
        } else {
            ES_PUSH(&scratch, &f.newcomers,
                    (newcomer){.lineage = &lineages[i],
                               .traits = make_traits(own->at.file, own->id, own->hash, own->body_hash)});
        }
    }
    ES_EACH(entry, rows) {
        const es_row *row = *entry;
        const es_definition *owner = es_map_get(&owner_by_row, row);

        if (!owner || owner->body_hash != row->body_hash)
            ES_PUSH(&scratch, &f.sources,
                    (source){.row = row,
                             .traits = make_traits(row->file, row->function, row->hash, row->body_hash),
                             .is_vacant = !owner,
                             .is_taken = owner != NULL});
    }
    for (clue by = SAME_ID_AND_TOKENS; by <= SAME_QUALIFIED_NAME; by++)
        follow_clue(&f, by);
    guess(&f);
    es_arena_free(&scratch);
    return lineages;
}
