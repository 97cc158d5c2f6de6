/* Chooses a body's level from its verdict, and gathers the reason, evidence and assumptions. */
#include "analysis/verdict/levels.h"

#include "analysis/query/hooks.h"
#include "analysis/verdict/evidence.h"
#include "analysis/verdict/fixes.h"
#include "analysis/verdict/story.h"
#include "analysis/verdict/witness.h"

enum { USUAL_CHAINS = 16 };

void es_level_assume(es_analysis *analysis, const es_function *body, const es_assumption *assumption, es_result *out)
{
    es_assumption nameless = *assumption;

    /* Leave out the function's own name, so that renaming it does not look like a new assumption. */
    if (assumption->subject == body->name)
        nameless.subject = "the function";
    const char *text = es_assumption_text(analysis->arena, &nameless);
    ES_EACH(known, &out->assumptions)
        if (strcmp(*known, text) == 0)
            return;
    es_evidence_add_assumption(analysis, analysis->arena, &out->chains, assumption);
    if (assumption->kind != ES_ASSUMPTION_RULE) {
        out->assumed = true;
        ES_PUSH(analysis->arena, &out->assumptions, text);
    }
}

static bool is_witness(const es_defect *defect)
{
    return !defect->is_swallowed && defect->thrown.cause != ES_CAUSE_GUESS;
}

/* The kind that `body` reports for a defect. When it has several, the one that is first in es_defect_kind wins. */
static es_defect_kind kind_in(const es_function *body, const es_defect *defect)
{
    return defect->holder->definition == body->definition || defect->holder->key == body->key ? defect->kind
                                                                                              : ES_DEFECT_CALLEE;
}

/* The function to blame: the defect's holder or, if that has no row (a lambda, a library function), the last function
 * on the trace to it that has one. */
static const es_function *blamed(const es_analysis *analysis, const es_defect *defect)
{
    const es_function *last = defect->holder;

    for (const es_trace *step = defect->cause; step; step = step->inner) {
        const es_definition *definition = step->function->definition;

        if (definition && analysis->scope->is_listed(analysis->scope->context, definition))
            last = step->function;
        if (step->function == defect->holder)
            break;
    }
    return last;
}

/* One place is one defect, whatever each instantiation calls its subject, and whatever is acquired there. But one call
 * can break two members, and a macro puts many statements at one place. */
static es_name origin_of(const es_defect *defect, const es_trace *origin, const es_witness *witness)
{
    es_location at = witness->is_reviewed ? defect->holder->at : witness->at;
    bool has_one_subject = defect->holder->is_instantiation ||
                           (defect->kind == ES_DEFECT_LEAK && origin && !es_trace_site(origin)->macros.count);

    return es_intern_printf("%s:%u:%u %u %s", at.file ? at.file : "", at.line, at.column, witness->repeat,
                            has_one_subject ? es_defect_name(defect->kind) : defect->key);
}

static es_witness witness_of(es_analysis *analysis, const es_function *body, const es_verdict *verdict,
                             const es_defect *defect)
{
    const es_trace *origin = es_defect_origin(defect);
    es_fork holder = es_fork_at_holder(defect);
    const es_trace *innermost = holder.cause && holder.cause->function == defect->holder ? holder.cause : origin;
    es_witness witness = {.key = defect->key,
                          .at = innermost ? es_trace_site(innermost)->at : defect->holder->at,
                          .entry = origin ? es_trace_site(origin)->at : defect->holder->at,
                          .depth = holder.depth,
                          .kind = defect->kind,
                          .holder = defect->holder->definition,
                          .place = defect->place,
                          .reason = defect->reason,
                          .fix = es_fix_for(analysis, defect),
                          .exception = defect->thrown.name,
                          .is_out_of_memory = es_is_out_of_memory(analysis, &defect->thrown),
                          .is_inherited = blamed(analysis, defect)->key != body->key,
                          .is_reviewed = !defect->subject};

    ES_EACH(other, &verdict->defects) {
        const es_trace *step = other < defect && is_witness(other) ? es_defect_origin(other) : NULL;

        witness.repeat += step && origin && step->function == origin->function && other->key == defect->key &&
                          es_trace_site(step)->macros.count &&
                          es_location_equal(es_trace_site(step)->at, witness.entry);
    }
    ES_EACH(thrown, &verdict->thrown)
        witness.has_unseen_throw |= thrown->cause == ES_CAUSE_GUESS;
    witness.origin = origin_of(defect, innermost, &witness);
    if (kind_in(body, defect) == ES_DEFECT_CALLEE)
        witness.reason = es_intern_printf("in %s, %s", defect->holder->name, defect->reason);
    ES_RESERVE(analysis->arena, &witness.chains, 3);
    es_evidence_add_defect(analysis->arena, &witness.chains, defect);
    return witness;
}

/* A defect, with the index of its witness in the result. */
typedef struct told {
    const es_defect *defect;
    uint32_t witness;
} told;

/* Of two that the body reports as one kind, an ordinary exception wins, and then the kind that is tried first. */
static bool goes_before(const es_result *out, const es_function *body, told a, told b)
{
    bool is_a_rare = out->witnesses.items[a.witness].is_out_of_memory;

    if (!b.defect || kind_in(body, a.defect) != kind_in(body, b.defect))
        return !b.defect || kind_in(body, a.defect) < kind_in(body, b.defect);
    return is_a_rare != out->witnesses.items[b.witness].is_out_of_memory ? !is_a_rare : a.defect->kind < b.defect->kind;
}

static const es_witness *show(es_analysis *analysis, told which, es_result *out)
{
    const es_witness *witness = &out->witnesses.items[which.witness];

    ES_EACH(chain, &witness->chains)
        ES_PUSH(analysis->arena, &out->chains, *chain);
    return witness;
}

static bool read_none(es_analysis *analysis, const es_function *body, const es_verdict *verdict, es_result *out)
{
    told first = {0};
    told own = {0};

    ES_EACH(defect, &verdict->defects) {
        told next = {defect, out->witnesses.count};

        if (!is_witness(defect))
            continue;
        ES_PUSH(analysis->arena, &out->witnesses, witness_of(analysis, body, verdict, defect));
        if (goes_before(out, body, next, first))
            first = next;
        if (kind_in(body, defect) != ES_DEFECT_CALLEE && goes_before(out, body, next, own))
            own = next;
    }
    if (!first.defect)
        return false;
    const es_witness *witness = show(analysis, first, out);

    out->level = ES_NONE;
    out->kind = kind_in(body, first.defect);
    out->reason = witness->reason;
    out->fix = witness->fix;
    if (out->kind != ES_DEFECT_CALLEE)
        return true;
    const es_function *root = blamed(analysis, first.defect);

    out->root_cause = first.defect->holder->name;
    out->root_definition = root->key == body->key ? NULL : root->definition;
    out->fix = es_defect_fix(out->kind);
    /* Repairing the callee will not be enough. */
    if (own.defect) {
        witness = show(analysis, own, out);
        out->reason = es_arena_printf(analysis->arena, "%s; and here, %s", out->reason, witness->reason);
        out->fix = es_arena_printf(analysis->arena, "Repair %s. Then here: %s", out->root_cause, witness->fix);
    }
    return true;
}

static void read_basic(es_analysis *analysis, const es_function *body, const es_verdict *verdict, es_result *out)
{
    es_arena *arena = analysis->arena;
    const es_exposure *exposed = &verdict->exposed;
    bool may_be_none = false;

    out->level = ES_BASIC;
    out->fix = "For Strong, do what can throw before the first change, work on a copy and swap it in, or undo the "
               "change in a guard.";
    if (exposed->place) {
        es_evidence_add(arena, &out->chains, ES_ROLE_MUTATION, exposed->history.trace,
                        es_arena_printf(arena, "%s %s", exposed->history.is_guessed ? "may change" : "changes",
                                        es_describe_place_in(analysis, body, exposed->place)));
        es_evidence_add_throw(arena, &out->chains, &exposed->thrown);
    }
    ES_EACH(defect, &verdict->defects) {
        if (defect->is_swallowed || may_be_none)
            continue;
        may_be_none = true;
        if (!exposed->place)
            es_evidence_add_defect(arena, &out->chains, defect);
    }
    ES_EACH(assumption, &verdict->assumptions)
        if (may_be_none || (exposed->place && !verdict->is_certain) || assumption->kind == ES_ASSUMPTION_LOST ||
            assumption->kind == ES_ASSUMPTION_ONE_UPDATE)
            es_level_assume(analysis, body, assumption, out);
}

static void read_strong(es_analysis *analysis, const es_function *body, const es_verdict *verdict, es_result *out)
{
    es_arena *arena = analysis->arena;
    const es_exposure *undone = &verdict->rolled_back;

    out->level = ES_STRONG;
    if (undone->place) {
        es_name place = es_describe_place_in(analysis, body, undone->place);

        es_evidence_add(arena, &out->chains, ES_ROLE_MUTATION, undone->history.trace,
                        es_arena_printf(arena, "changes %s", place));
        es_evidence_add_throw(arena, &out->chains, &undone->thrown);
        es_evidence_add(arena, &out->chains, ES_ROLE_ROLLBACK, undone->history.undo,
                        es_arena_printf(arena, "restores %s", place));
    } else {
        es_evidence_add_throw(arena, &out->chains, es_thrown_best(&verdict->thrown));
    }
    ES_EACH(assumption, &verdict->assumptions)
        es_level_assume(analysis, body, assumption, out);
}

static void add_proof(es_analysis *analysis, const es_function *body, const char *note, es_result *out)
{
    ES_PUSH(analysis->arena, &out->chains,
            (es_evidence){.role = ES_ROLE_PROOF,
                          .at = body->definition ? body->definition->at : body->at,
                          .text = body->name,
                          .note = note,
                          .function = body->name});
}

static bool has_open_defect(const es_verdict *verdict)
{
    ES_EACH(defect, &verdict->defects)
        if (!defect->is_swallowed)
            return true;
    return false;
}

static void read_level(es_analysis *analysis, const es_function *body, const es_summary *summary, es_result *out)
{
    const es_verdict *verdict = &summary->verdict;

    out->is_noexcept = body->is_noexcept;
    if (!verdict->thrown.count) {
        out->level = ES_NOTHROW;
        add_proof(analysis, body, body->is_noexcept ? "is noexcept" : "no exception can leave it", out);
    } else if (read_none(analysis, body, verdict, out)) {
        return;
    } else if (verdict->exposed.place || verdict->is_basic_by_design || has_open_defect(verdict)) {
        read_basic(analysis, body, verdict, out);
    } else {
        read_strong(analysis, body, verdict, out);
        add_proof(analysis, body, "observable state is as it was on every throwing path", out);
    }
    if (body->is_noexcept)
        return;
    ES_EACH(assumption, &summary->assumptions)
        if (assumption->kind == ES_ASSUMPTION_RULE || assumption->kind == ES_ASSUMPTION_ERRORS ||
            out->level == ES_STRONG || (out->level == ES_NOTHROW && !es_only_hides_paths(assumption)))
            es_level_assume(analysis, body, assumption, out);
    if (analysis->hooks->sets_unexpected && out->level == ES_STRONG)
        es_level_assume(
            analysis, body,
            &(es_assumption){
                .kind = ES_ASSUMPTION_UNEXPECTED, body->name, es_thrown_best(&verdict->thrown)->trace, NULL},
            out);
}

void es_level_of(es_analysis *analysis, const es_function *body, const es_summary *summary, es_result *out)
{
    es_evidence chains[USUAL_CHAINS];

    out->chains = (es_evidence_list){chains, 0, USUAL_CHAINS};
    read_level(analysis, body, summary, out);
    if (out->chains.items == chains)
        ES_MOVE_ITEMS(analysis->arena, &out->chains);
}
