#include "baseline/causes.h"

#include "results/causes.h"

const char *es_mention(es_arena *arena, es_name id, es_name file, es_name home)
{
    return file == home ? id : es_arena_printf(arena, "%s in %s", id, file);
}

static bool is_in_evidence(const es_result *function, const es_result *callee)
{
    ES_EACH_STEP(evidence, &function->chains) {
        if (evidence->depth && evidence->function && strcmp(evidence->function, callee->definition->name) == 0)
            return true;
    }
    return false;
}

/* The callee that got weaker, preferring one that the evidence passes through; NULL when there is none. */
static const es_assessment *weaker_callee(const es_gate *gate, const es_assessment *assessment)
{
    const es_assessment *found = NULL;

    ES_EACH(callee, &assessment->function->callees) {
        const es_assessment *candidate = es_gate_assessment(gate, *callee);

        if (candidate == assessment || !candidate->is_weaker)
            continue;
        if (is_in_evidence(assessment->function, *callee))
            return candidate;
        found = found ? found : candidate;
    }
    return found;
}

static const es_result *callee_named(const es_result *function, const char *name)
{
    ES_EACH(callee, &function->callees) {
        if (strcmp((*callee)->definition->name, name) == 0)
            return *callee;
    }
    return NULL;
}

/* A row that got weaker further down the evidence, behind callees that kept their level; NULL when there is none. */
static const es_assessment *weaker_descendant(const es_gate *gate, const es_assessment *assessment)
{
    const es_result *caller = assessment->function;

    ES_EACH_STEP(evidence, &assessment->function->chains) {
        if (!evidence->depth) {
            caller = assessment->function;
            continue;
        }
        const es_result *callee = evidence->function ? callee_named(caller, evidence->function) : NULL;
        if (!callee)
            continue;
        if (callee != assessment->function && es_gate_assessment(gate, callee)->is_weaker)
            return es_gate_assessment(gate, callee);
        caller = callee;
    }
    return NULL;
}

/* The callee on the way to the mutation or the throw. It is the cause when no row fell: one out of scope, say. */
static const char *callee_towards(const es_result *function, es_role role)
{
    ES_EACH_STEP(evidence, &function->chains) {
        if (evidence->role == role && evidence->depth && evidence->function)
            return evidence->function;
    }
    return NULL;
}

const char *es_cause_of_weakening(const es_gate *gate, const es_assessment *assessment)
{
    const es_assessment *direct = weaker_callee(gate, assessment);
    const es_assessment *callee = direct ? direct : weaker_descendant(gate, assessment);
    es_name home = assessment->function->definition->at.file;

    if (callee) {
        const es_definition *definition = callee->function->definition;

        return es_arena_printf(gate->arena, ": it %s %s, which fell from %s to %s", direct ? "calls" : "reaches",
                               es_mention(gate->arena, definition->id, definition->at.file, home),
                               es_level_name(callee->promised), es_level_name(callee->function->level));
    }
    const char *thrower = callee_towards(assessment->function, ES_ROLE_THROW);
    const char *mutator = callee_towards(assessment->function, ES_ROLE_MUTATION);

    /* A function that was NoThrow fell because of the throw alone. For any other, the mutation may be what is new. */
    if (mutator && assessment->promised != ES_NOTHROW)
        return es_arena_printf(gate->arena, ": it changes state through %s, and can then throw%s%s", mutator,
                               thrower ? " through " : "", thrower ? thrower : "");
    return thrower ? es_arena_printf(gate->arena, ": it can throw through %s", thrower) : "";
}

static bool is_later(es_location a, es_location b)
{
    return a.line != b.line ? a.line > b.line : a.column > b.column;
}

/* A function's own defects are the likelier news, unless it has become None without an edit. Of those the worst is
 * told. Witnesses with the same key cannot be told apart, so this guesses that the last is the new one, unless all of
 * them are. */
static bool is_better_news(const es_assessment *assessment, const es_witness *a, const es_witness *b)
{
    bool are_all_new = !assessment->has_promise || assessment->is_weaker;

    if (a->is_inherited != b->is_inherited)
        return a->is_inherited == (are_all_new && !assessment->is_edited);
    if (a->key == b->key && !are_all_new)
        return is_later(a->at, b->at);
    return es_root_cause_compare(a->cause, b->cause) < 0;
}

const es_witness *es_cause_of_none(const es_assessment *assessment)
{
    const es_witness *best = NULL;

    ES_EACH(witness, &assessment->new_witnesses)
        if (!best || is_better_news(assessment, *witness, best))
            best = *witness;
    return best ? best : assessment->function->witnesses.items;
}

/* ---- Roots ---- */

typedef struct origin {
    es_name root;
    uint32_t distance;
} origin;

static es_name name_place(es_location at)
{
    return es_intern_printf("%s:%u:%u", at.file ? at.file : "", at.line, at.column);
}

/* Where the first path of that role ends, and how many calls down; no root when there is none. */
static origin end_of_path(const es_evidence_list *chains, es_role role)
{
    es_evidence last = {0};

    ES_EACH_STEP(step, chains) {
        if (last.at.file && !step->depth)
            break;
        if (step->role == role)
            last = *step;
    }
    return (origin){last.at.file ? name_place(last.at) : NULL, last.depth};
}

static origin origin_of_none(const es_assessment *assessment, const es_witness *witness)
{
    /* Distances are doubled to leave room for a tie-break: an unedited caller that inherits the defect ranks just
     * behind its source. */
    return (origin){name_place(witness->at), 2 * witness->depth + (witness->is_inherited && !assessment->is_edited)};
}

/* Descends through the callees that fell too. `known` has an entry for each assessment, which also ends a cycle. */
static origin origin_of_fall(const es_gate *gate, const es_assessment *assessment, origin *known)
{
    origin *own = &known[assessment - gate->assessments.items];

    if (own->root)
        return *own;
    *own = (origin){name_place(assessment->function->definition->at), 0};
    const es_assessment *callee = weaker_callee(gate, assessment);
    const es_witness *witness = es_cause_of_none(assessment);

    callee = callee ? callee : weaker_descendant(gate, assessment);
    if (witness) {
        *own = origin_of_none(assessment, witness);
    } else if (callee && (!assessment->is_edited || is_in_evidence(assessment->function, callee->function))) {
        origin below = origin_of_fall(gate, callee, known);

        *own = (origin){below.root, below.distance + 1};
    } else if (!assessment->is_edited) {
        origin thrown = end_of_path(&assessment->function->chains, ES_ROLE_THROW);

        *own = thrown.root ? thrown : *own;
    }
    return *own;
}

void es_causes_trace(const es_gate *gate, es_findings *findings)
{
    origin *known = NULL;

    ES_EACH(finding, findings) {
        if (!finding->function || finding->is_recorded || !finding->is_regression)
            continue;
        known = known ? known : ES_NEW_ARRAY(gate->arena, origin, gate->assessments.count);
        origin found = origin_of_fall(gate, es_gate_assessment(gate, finding->function), known);

        finding->root = found.root;
        finding->distance = found.distance;
    }
}
