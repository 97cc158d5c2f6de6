/* Selects the project's bodies, and runs each kind of inference on them. */
#include "analysis/infer/infer.h"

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

void es_infer(es_analysis *analysis)
{
    es_inferring in = {.analysis = analysis, .out = es_all_inferred(analysis)};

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
    es_inferred_finish(analysis);
    es_arena_free(&in.scratch);
}
