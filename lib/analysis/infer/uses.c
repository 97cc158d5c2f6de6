/* Lists, for each member, the functions that read, test and write it. */
#include "analysis/infer/uses.h"

#include "analysis/infer/paths.h"

typedef struct indexing {
    es_inferring *in;
    es_use_index *index;
    es_paths paths;
} indexing;

bool es_is_among(const es_functions *functions, const es_function *wanted)
{
    ES_EACH(function, functions)
        if (*function == wanted)
            return true;
    return false;
}

const es_member_uses *es_uses_of(const es_use_index *index, const es_member *member)
{
    static const es_member_uses none;
    const es_member_uses *uses = es_map_get(&index->by_name, member->field->name);

    return uses ? uses : &none;
}

static es_member_uses *entry_of(indexing *x, const es_member *member)
{
    return es_map_ensure(&x->in->scratch, &x->index->by_name, member->field->name, sizeof(es_member_uses));
}

static void enlist(indexing *x, es_functions *list)
{
    if (!list->count || list->items[list->count - 1] != x->paths.body)
        ES_PUSH(&x->in->scratch, list, x->paths.body);
}

static void note_write(indexing *x, es_member_write write)
{
    es_member_uses *uses = entry_of(x, write.member);

    enlist(x, &uses->writers);
    if (write.how != ES_WRITES_STEP)
        enlist(x, write.how == ES_WRITES_ZERO      ? &uses->clearers
                  : write.how == ES_WRITES_LITERAL ? &uses->raisers
                                                   : &uses->workers);
}

static void note_block(indexing *x, const es_block *block)
{
    es_zero_test test = es_zero_test_of(x->paths.producers, block);
    const es_member *tested = es_member_read(x->in, x->paths.producers, test.value);

    if (tested && x->paths.returns[test.if_zero] && x->paths.returns[test.if_not])
        enlist(x, &entry_of(x, tested)->testers);
    ES_EACH(instruction, &block->instructions) {
        const es_member *read = es_member_read(x->in, x->paths.producers, instruction);
        es_member_write write = es_member_written(x->in, x->paths.producers, instruction, NULL);

        if (read)
            enlist(x, &entry_of(x, read)->readers);
        if (write.member)
            note_write(x, write);
    }
}

es_use_index es_use_index_of(es_inferring *in)
{
    es_use_index index = {0};

    ES_EACH(body, &in->bodies) {
        es_arena scratch = {0};

        if ((*body)->kind == ES_FUNCTION_DESTRUCTOR)
            es_infer_note_teardown(in, &index.tearing_down, *body);
        if ((*body)->is_implicit || (*body)->kind == ES_FUNCTION_CONSTRUCTOR)
            continue;
        indexing x = {in, &index, es_paths_of(&scratch, *body)};
        ES_EACH(block, &(*body)->blocks)
            note_block(&x, block);
        es_arena_free(&scratch);
    }
    return index;
}
