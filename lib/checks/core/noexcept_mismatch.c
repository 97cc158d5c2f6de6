/* Compares the bodies that one function has in different units. baseline/noexcept.c compares build variants. */
#include "checks/shared/checking.h"

static const es_body *body_that(const es_analysis *analysis, const es_symbol *symbol, bool is_noexcept)
{
    ES_EACH(body, &symbol->bodies)
        ES_EACH(unit, &body->units)
            if (body->function->is_noexcept == is_noexcept && body->function->definition &&
                !es_inspect_is_excluded(analysis, *unit))
                return body;
    return NULL;
}

static es_evidence cite(es_arena *arena, const es_body *body)
{
    return (es_evidence){.role = ES_ROLE_PROOF,
                         .at = body->function->definition->at,
                         .text = "",
                         .note = es_arena_printf(arena, "is %snoexcept in the unit %s",
                                                 body->function->is_noexcept ? "" : "not ", body->units.items[0]),
                         .function = body->function->name};
}

void es_check_noexcept_mismatch(es_checking *checking)
{
    es_arena *arena = checking->arena;

    ES_EACH(each, &checking->row->bodies) {
        const es_function *own = *each;
        const es_symbol *symbol = es_program_symbol(es_inspect_program(checking->analysis), own->key);
        const es_body *with = body_that(checking->analysis, symbol, true);
        const es_body *without = body_that(checking->analysis, symbol, false);

        /* Free functions of one name, such as `main`, often belong to unrelated programs. */
        if (!own->owner || !own->is_noexcept || !with || !without)
            continue;
        es_finding finding = {
            .at = own->definition->at,
            .message = es_arena_printf(arena, "%s is noexcept here, but not as %s compiles it",
                                       checking->row->definition->id, without->units.items[0]),
            .fix = "Give every implementation the same exception specification: callers are written against one.",
            .key = "units"};

        ES_PUSH(arena, &finding.evidence, cite(arena, with));
        ES_PUSH(arena, &finding.evidence, cite(arena, without));
        es_checking_report(checking, finding);
    }
}
