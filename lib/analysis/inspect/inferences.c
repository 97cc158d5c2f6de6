/* Words what was inferred, with the code that shows it. */
#include "analysis/query/inferred.h"

#include "analysis/inspect.h"
#include "analysis/query/premises.h"

static void cite(es_analysis *analysis, es_inference *inference, es_citation citation, const char *note)
{
    es_evidence_add(analysis->arena, &inference->shown, ES_ROLE_GROUNDS, es_cite(analysis, citation), note);
}

static void add_brackets(es_analysis *analysis, es_inferences *all)
{
    ES_EACH(each, &es_all_inferred(analysis)->bracket_sides) {
        const es_bracket_side *side = *each;
        es_inference bracket = {.kind = "bracket", .name = side->bracket->closer->name};

        if (!side->opens)
            continue;
        bracket.text = es_intern_printf("%s opens%s what %s closes", side->function->name,
                                        side->if_true ? ", if it gives true," : "", bracket.name);
        cite(analysis, &bracket, (es_citation){side->shown.body->key, side->shown.start}, "calls one");
        cite(analysis, &bracket, (es_citation){side->shown.body->key, side->shown.end}, "follows on every normal path");
        ES_PUSH(analysis->arena, all, bracket);
    }
}

static void add_guards(es_analysis *analysis, es_inferences *all)
{
    ES_EACH(each, &es_all_inferred(analysis)->guards) {
        const es_stretch *stretch = each->stretches.items;
        es_inference guard = {.kind = "guard", .name = each->field, .text = each->rule.name};

        cite(analysis, &guard, (es_citation){stretch->body->key, stretch->start},
             "follows a test of it, and makes the next call skip the work");
        cite(analysis, &guard, (es_citation){stretch->body->key, stretch->end}, "is part of that work");
        ES_PUSH(analysis->arena, all, guard);
    }
}

es_inferences es_analysis_inferences(es_analysis *analysis)
{
    es_inferences all = {0};

    ES_EACH(each, &es_all_inferred(analysis)->handle_functions) {
        const es_handle_function *handle = *each;
        es_inference pair = {.kind = "pair", .name = handle->function->name};

        if (handle->role == ES_RELEASES)
            continue;
        pair.text = es_intern_printf("%s %s, which %s releases", handle->function->name,
                                     handle->role == ES_RETAINS ? "takes a reference" : "gives a handle",
                                     handle->release->name);
        cite(analysis, &pair, handle->shown, "releases it for its owner");
        ES_PUSH(analysis->arena, &all, pair);
    }
    ES_EACH(each, &es_all_inferred(analysis)->relations) {
        es_inference relation = {.kind = "relation",
                                 .name = each->fields[0],
                                 .text =
                                     es_intern_printf("%s and %s are kept in step", each->fields[0], each->fields[1])};

        cite(analysis, &relation, each->kept, "changes both");
        cite(analysis, &relation, each->relied_on, "relies on it");
        ES_PUSH(analysis->arena, &all, relation);
    }
    add_brackets(analysis, &all);
    add_guards(analysis, &all);
    ES_EACH(each, &es_all_inferred(analysis)->callables) {
        uint32_t count = (*each)->types.count + (*each)->functions.count;
        es_inference targets = {.kind = "targets",
                                .name = (*each)->field,
                                .text = count == 1
                                            ? es_intern_printf("%s holds only one callable", (*each)->field)
                                            : es_intern_printf("%s holds only %u callables", (*each)->field, count)};

        cite(analysis, &targets, (*each)->stored, count == 1 ? "stores it" : "stores one of them");
        ES_PUSH(analysis->arena, &all, targets);
    }
    return all;
}
