/* Searches for a way out of a function for an exception, once freely and once within what the interpreter has shown. */
#include "analysis/solver/may_throw.h"

#include "analysis/query/hooks.h"
#include "analysis/query/policy.h"
#include "analysis/solver/scc.h"
#include "analysis/verdict/evidence.h"
#include "analysis/verdict/levels.h"

/* The answer to a question about a function, whose callees may ask the same. */
typedef struct answer {
    bool holds;
    bool is_settled;
    uint32_t asked_in; /* the query that last searched it */
} answer;

typedef struct question {
    es_analysis *analysis;
    es_map *answers; /* by function */
    bool (*decide)(struct question *q, const es_function *function);
    uint32_t query;
    es_arena scratch;
    ES_ARRAY(answer *) open;
} question;

/* Within one query a function is searched once, so a cycle adds nothing of its own. */
static bool ask(question *q, const es_function *function)
{
    answer *known = es_map_ensure(q->analysis->arena, q->answers, function, sizeof *known);

    if (known->is_settled || known->asked_in == q->query)
        return known->holds;
    known->asked_in = q->query;
    known->is_settled = known->holds = q->decide(q, function);
    ES_PUSH(&q->scratch, &q->open, known);
    return known->holds;
}

/* A "no" on the way may rest on a function that was still open, so it is final only if the whole query's is. */
static bool query(question q, const es_function *function)
{
    q.query = es_term_new_stamp();
    bool holds = ask(&q, function);

    for (uint32_t i = 0; !holds && i < q.open.count; i++)
        q.open.items[i]->is_settled = true;
    es_arena_free(&q.scratch);
    return holds;
}

/* ---- Throw points ---- */

typedef enum cut { NOT_CUT, CUT_BY_CONDITION, CUT_BY_HANDLER, CUT_BY_STOP, CUT_AT_CALL } cut;

/* A way through the body so far. */
typedef struct way {
    es_block_id block;
    bool is_unwinding;
    uint32_t thrown_at; /* a site */
    cut cut;            /* the first */
} way;

typedef struct search {
    question *may_throw; /* the open query, if there is one */
    es_analysis *analysis;
    const es_function *body;
    const uint8_t *coverage; /* NULL for a search that heeds no cuts */
    bool crosses_cuts;
    es_arena scratch;
    uint8_t *seen;
    ES_ARRAY(way) pending;
} search;

static bool body_may_throw(question *q, const es_function *body);

static bool ask_may_throw(const search *s, const es_function *body)
{
    if (s->may_throw)
        return ask(s->may_throw, body);
    return query((question){.analysis = s->analysis, .answers = &s->analysis->may_throw, .decide = body_may_throw},
                 body);
}

static bool callee_may_throw(const search *s, const es_function *callee, bool runs_callbacks)
{
    const es_symbol *symbol = es_symbol_by_key(s->analysis, callee->key);
    const es_matched_rules *matched = es_rules_matching(s->analysis, callee);
    es_effect effect = matched->throwing ? matched->throwing->effect : ES_EFFECT_UNSAID;

    if (effect != ES_EFFECT_UNSAID || callee->is_noexcept)
        return effect == ES_EFFECT_STRONG || effect == ES_EFFECT_BASIC;
    for (uint32_t i = 0; matched->model && runs_callbacks && i < callee->callbacks.count; i++)
        if (callee_may_throw(s, es_symbol_by_key(s->analysis, callee->callbacks.items[i])->declaration, false))
            return true;
    if (matched->model)
        return es_model_can_fail(matched->model) || es_model_has(matched->model, ES_VERB_INVOKE);
    ES_EACH(body, &symbol->bodies)
        if (ask_may_throw(s, body->function))
            return true;
    return !symbol->bodies.count && !callee->is_extern_c;
}

static bool is_throw_point(const search *s, const es_instruction *instruction)
{
    if (instruction->op != ES_OP_CALL)
        return es_may_unwind(instruction) &&
               (instruction->op != ES_OP_ALLOCATE || !s->analysis->settings.allocation_terminates);
    const es_call *call = instruction->call;
    const es_function *callee =
        es_symbol_by_key(s->analysis, call->callee ? call->callee : call->signature)->declaration;
    const es_functions *targets =
        call->receiver ? es_dispatch(s->analysis, callee, es_type_of(s->analysis, call->receiver), false) : NULL;

    for (uint32_t i = 0; targets && i < targets->count; i++)
        if (callee_may_throw(s, targets->items[i], true))
            return true;
    return (!targets || !targets->count) && callee_may_throw(s, callee, true);
}

/* ---- Ways out ---- */

static unsigned coverage_of(const search *s, es_block_id block)
{
    return s->coverage && block != ES_BLOCK_EXIT ? s->coverage[block] : 0;
}

/* What some path has entered was not cut off, whatever became of other paths. */
static void follow(search *s, way w, es_block_id block, cut by)
{
    bool is_cut = by != NOT_CUT && !(coverage_of(s, block) & ES_ENTERED);

    if (is_cut && !s->crosses_cuts)
        return;
    if (is_cut && w.cut == NOT_CUT)
        w.cut = by;
    w.block = block;
    ES_PUSH(&s->scratch, &s->pending, w);
}

static void follow_exit(search *s, way w, const es_exit *exit, unsigned coverage)
{
    cut stop = coverage & ES_STOPPED && !(coverage & ES_LEFT) ? CUT_BY_STOP : NOT_CUT;
    cut refuted = exit->kind == ES_EXIT_CATCH ? CUT_BY_HANDLER : CUT_BY_CONDITION;

    if (exit->kind == ES_EXIT_RETURN || exit->kind == ES_EXIT_UNREACHABLE)
        return;
    if (exit->kind == ES_EXIT_BRANCH || (exit->kind == ES_EXIT_CATCH && exit->type))
        follow(s, w, exit->other, coverage & ES_OTHER_REFUTED ? refuted : stop);
    if (exit->kind == ES_EXIT_THROW || exit->kind == ES_EXIT_RETHROW)
        w.thrown_at = exit->site;
    if (exit->kind != ES_EXIT_JUMP && exit->kind != ES_EXIT_BRANCH)
        w.is_unwinding = exit->kind != ES_EXIT_CATCH;
    follow(s, w, exit->kind == ES_EXIT_RESUME ? ES_BLOCK_EXIT : exit->next,
           coverage & ES_NEXT_REFUTED ? refuted : stop);
}

static bool find_way_out(search s, way *out)
{
    bool is_found = false;

    s.seen = ES_NEW_ARRAY(&s.scratch, uint8_t, s.body->blocks.count);
    ES_PUSH(&s.scratch, &s.pending, (way){0});
    for (uint32_t i = 0; i < s.pending.count && !is_found; i++) {
        way w = *out = s.pending.items[i];

        is_found = w.block == ES_BLOCK_EXIT;
        if (is_found || s.seen[w.block] >> w.is_unwinding & 1)
            continue;
        s.seen[w.block] |= 1U << w.is_unwinding;
        const es_block *block = &s.body->blocks.items[w.block];
        unsigned coverage = coverage_of(&s, w.block);
        ES_EACH(instruction, &block->instructions)
            if (!w.is_unwinding && es_has_unwind(instruction) && is_throw_point(&s, instruction))
                follow(&s, (way){0, true, instruction->site, w.cut}, instruction->unwind,
                       coverage & (ES_LEFT | ES_STOPPED) ? CUT_AT_CALL : NOT_CUT);
        follow_exit(&s, w, &block->exit, coverage);
    }
    es_arena_free(&s.scratch);
    return is_found;
}

static bool body_may_throw(question *q, const es_function *body)
{
    return find_way_out((search){.may_throw = q, .analysis = q->analysis, .body = body}, &(way){0});
}

/* The search of a body from which the interpreter saw no exception leave; of any other, one with no coverage. */
static search search_of(es_analysis *analysis, const es_function *body, bool crosses_cuts)
{
    const es_summary *summary = es_summary_without_outcomes(analysis, body);

    return (search){.analysis = analysis,
                    .body = body,
                    .coverage = summary->coverage.count == body->blocks.count ? summary->coverage.items : NULL,
                    .crosses_cuts = crosses_cuts};
}

/* A call is cut where its callee was not seen to throw, so the callee's own ways out count too. */
static bool has_uncut_way(question *q, const es_function *body)
{
    search s = search_of(q->analysis, body, false);

    if (!s.coverage || !ask_may_throw(&s, body))
        return false;
    if (find_way_out(s, &(way){0}))
        return true;
    ES_EACH(callee, &es_summary_without_outcomes(q->analysis, body)->callees)
        if (ask(q, *callee))
            return true;
    return false;
}

void es_may_throw_review(es_analysis *analysis, const es_function *body, es_result *result)
{
    static const char *const reasons[] = {
        [CUT_BY_CONDITION] = "can throw, but the conditions on the way to it never all hold",
        [CUT_BY_HANDLER] = "can throw, but a handler takes all that it throws",
        [CUT_BY_STOP] = "can throw, but a call before it never returns",
        [CUT_AT_CALL] = "can throw elsewhere, but not with what it is given here",
    };
    search s = search_of(analysis, body, true);
    way out;

    if (!s.coverage || !find_way_out(s, &out))
        return;
    const es_trace *point = es_trace_make(analysis, body, out.thrown_at, NULL);
    es_assumption doubt = {.subject = es_intern_printf("`%s`", es_trace_site(point)->text), .trace = point};
    ES_EACH(assumption, &es_summary_without_outcomes(analysis, body)->assumptions)
        if (es_only_hides_paths(assumption))
            es_level_assume(analysis, body, assumption, result);
    if (analysis->hooks->sets_unexpected) {
        doubt.kind = ES_ASSUMPTION_UNEXPECTED;
        es_level_assume(analysis, body, &doubt, result);
    }
    if (query((question){.analysis = analysis, .answers = &analysis->uncut_ways, .decide = has_uncut_way}, body)) {
        doubt.kind = ES_ASSUMPTION_UNREACHED;
        es_level_assume(analysis, body, &doubt, result);
    } else if (out.cut != NOT_CUT) {
        es_evidence_add(analysis->arena, &result->chains, ES_ROLE_PROOF, point, reasons[out.cut]);
    }
}
