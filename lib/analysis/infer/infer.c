/* Selects the project's bodies, and runs each kind of inference on them. */
#include "analysis/infer/infer.h"

#include "base/digest.h"

/* Lambdas and the compiler's own members have no definition. Files outside the root have absolute paths. */
static bool is_of_project(const es_analysis *analysis, const es_function *function)
{
    const es_type *owner = es_type_of(analysis, function->owner);
    es_name file = function->definition ? function->definition->at.file : owner ? owner->file : function->at.file;

    return function->blocks.count && !function->is_pattern && !function->flavour && file &&
           (function->definition || file[0] != '/') && !analysis->scope->is_excluded(analysis->scope->context, file);
}

static int by_key(const void *left, const void *right)
{
    return strcmp((*(const es_function *const *)left)->key, (*(const es_function *const *)right)->key);
}

static uint64_t digest_of(const es_inferred *inferred)
{
    uint64_t digest = 0;

    ES_EACH(each, &inferred->handle_functions) {
        const es_handle_function *handle = *each;
        const int64_t numbers[] = {handle->role,          handle->is_counted,       handle->output,
                                   handle->knows_success, handle->holds_on_failure, handle->success};

        digest = es_digest_optional(es_digest_optional(digest, handle->function->key), handle->release->key);
        digest = es_digest_optional(digest, handle->shown.function);
        for (size_t i = 0; i < ES_COUNT(numbers); i++)
            digest = es_stir(digest, (uint64_t)numbers[i]);
    }
    ES_EACH(relation, &inferred->relations)
        digest = es_digest_optional(es_digest_optional(digest, relation->rule.name), relation->relied_on.function);
    ES_EACH(guard, &inferred->guards)
        digest = es_stretches_digest(es_digest_optional(digest, guard->rule.name), &guard->stretches);
    ES_EACH(each, &inferred->bracket_sides) {
        const es_bracket_side *side = *each;

        digest = es_digest_optional(es_digest_optional(digest, side->function->key), side->bracket->closer->key);
        digest = es_stir(es_stir(digest, side->if_true), side->bracket->is_interrupted);
    }
    return digest;
}

void es_infer(es_analysis *analysis)
{
    es_inferring in = {.analysis = analysis, .out = ES_NEW(analysis->arena, es_inferred)};

    analysis->inferred = in.out;
    ES_EACH(symbol, &analysis->program->symbols)
        if (is_of_project(analysis, (*symbol)->declaration))
            ES_PUSH(&in.scratch, &in.bodies, (*symbol)->declaration);
    ES_SORT(&in.bodies, by_key);
    /* First, because the others look up the rules of functions, which name their brackets. */
    es_infer_brackets(&in);
    es_infer_handles(&in);
    es_infer_relations(&in);
    es_infer_guards(&in);
    es_infer_callables(&in);
    in.out->digest = digest_of(in.out);
    es_arena_free(&in.scratch);
}
