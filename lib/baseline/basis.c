#include "baseline/basis.h"

#include "base/buffer.h"
#include "base/text.h"

#define SAW "saw"
#define PATH "path"
#define FAILS "fails"

static uint32_t count_among(const es_strings *texts, const char *text)
{
    uint32_t count = 0;

    ES_EACH(other, texts)
        count += strcmp(*other, text) == 0;
    return count;
}

static es_tallies tally(es_arena *arena, const es_strings *texts)
{
    es_tallies tallies = {0};

    ES_EACH(text, texts)
        ES_PUSH(arena, &tallies, (es_tally){*text, count_among(texts, *text)});
    return tallies;
}

static void add_all(es_arena *arena, es_tags *basis, const char *label, es_tallies tallies)
{
    ES_EACH(each, &tallies)
        es_tags_add_counted(arena, basis, es_tag_make(arena, label, each->text), each->count);
}

static uint32_t recorded_count(es_arena *arena, const es_tags *basis, const char *label, const char *text)
{
    return es_tags_count(basis, es_tag_make(arena, label, text));
}

static bool has_all(es_arena *arena, const es_tags *basis, const char *label, es_tallies tallies)
{
    ES_EACH(each, &tallies)
        if (recorded_count(arena, basis, label, each->text) < each->count)
            return false;
    return true;
}

static bool has_label(const es_tags *basis, const char *prefix)
{
    ES_EACH(tag, basis)
        if (es_has_prefix(*tag, prefix))
            return true;
    return false;
}

static es_strings witness_keys(es_arena *arena, const es_result *function)
{
    es_strings keys = {0};

    ES_EACH(witness, &function->witnesses)
        ES_PUSH(arena, &keys, witness->key);
    return keys;
}

/* What a reviewer is shown of a Strong or a Basic: the code at the ends of the paths to the mutation and the throw. */
static es_strings path_ends(es_arena *arena, const es_result *function)
{
    const es_evidence_list *list = &function->chains;
    es_tags ends = {0};

    for (uint32_t i = 0; function->level != ES_NONE && i < list->count; i++) {
        const es_evidence *step = &list->items[i];
        bool is_end = i + 1 == list->count || !list->items[i + 1].depth;
        es_buffer code = {0};

        if (!is_end || !step->text || (step->role != ES_ROLE_MUTATION && step->role != ES_ROLE_THROW))
            continue;
        for (const char *at = step->text; *at; at++) {
            if (!strchr(" \t\r\n", *at))
                es_buffer_putc(&code, *at);
        }
        es_tags_add(arena, &ends, es_buffer_finish(&code, arena));
    }
    return ends;
}

es_tags es_basis_of(es_arena *arena, const es_result *function)
{
    es_strings keys = witness_keys(arena, function);
    es_tags basis = {0};

    add_all(arena, &basis, SAW, tally(arena, &keys));
    add_all(arena, &basis, SAW, tally(arena, &function->assumptions));
    return basis;
}

void es_basis_add_overruled(es_arena *arena, es_tags *basis, const es_result *function, const es_tallies *failures)
{
    es_strings ends = path_ends(arena, function);

    add_all(arena, basis, PATH, tally(arena, &ends));
    add_all(arena, basis, FAILS, *failures);
}

bool es_basis_has_witness(es_arena *arena, const es_tags *basis, const es_result *function, const es_witness *witness,
                          bool has_counts)
{
    es_strings keys = witness_keys(arena, function);
    /* Revisions 1 and 2 of the analysis put this prefix before the key of an inherited witness. */
    const char *inherited = es_arena_printf(arena, "callee: %s", witness->key);

    return recorded_count(arena, basis, SAW, witness->key) + recorded_count(arena, basis, SAW, inherited) >=
           (has_counts ? count_among(&keys, witness->key) : 1);
}

bool es_basis_has_assumptions(es_arena *arena, const es_tags *basis, const es_result *function)
{
    return has_all(arena, basis, SAW, tally(arena, &function->assumptions));
}

bool es_basis_has_paths(es_arena *arena, const es_tags *basis, const es_result *function)
{
    es_strings ends = path_ends(arena, function);

    return !has_label(basis, PATH ":") || has_all(arena, basis, PATH, tally(arena, &ends));
}

bool es_basis_has_failures(es_arena *arena, const es_tags *basis, const es_tallies *failures)
{
    return !es_basis_lists_failures(basis) || has_all(arena, basis, FAILS, *failures);
}

bool es_basis_lists_failures(const es_tags *basis)
{
    return has_label(basis, FAILS ":");
}
