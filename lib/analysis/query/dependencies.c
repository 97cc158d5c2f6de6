/* Encodes dependencies. Each is stored as its kind, the fingerprint of its subject (omitted if it repeats the previous
 * one), further detail for some kinds, and a digest of the answer. If the subject has changed, a later run does not
 * find its fingerprint, and the dependency fails. */
#include "analysis/query/dependencies.h"

#include "analysis/query/fingerprints.h"
#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"
#include "analysis/query/premises.h"
#include "base/digest.h"

void es_dependencies_free(es_dependencies *dependencies)
{
    es_buffer_free(&dependencies->lookups);
    es_arena_free(&dependencies->scratch);
}

/* ---- Answers as numbers; the commonest are 0 ---- */

#define ADD_FLAGS(digest, ...) add_flags(digest, (bool[]){__VA_ARGS__}, ES_COUNT(((bool[]){__VA_ARGS__})))

static uint64_t add_flags(uint64_t digest, const bool *flags, size_t count)
{
    uint64_t bits = 0;

    for (size_t i = 0; i < count; i++)
        bits = bits << 1 | flags[i];
    return digest ? es_stir(digest, bits) : bits;
}

/* `slot` may be NULL. */
static uint64_t add_slot(uint64_t digest, const es_term *slot)
{
    return slot ? es_stir(digest + 1, slot->slot->fingerprint) : digest;
}

static uint64_t of_global_place(const es_term *place)
{
    return add_slot(place->flags, place->kind == ES_PART ? place->b : NULL);
}

static uint64_t of_symbol(const es_symbol *symbol)
{
    uint64_t digest = 0;

    for (uint32_t i = 1; i < symbol->bodies.count; i++)
        digest = es_stir(digest, symbol->bodies.items[i].function->fingerprint);
    return digest;
}

/* Naming every field by its position makes the compiler report one that is added to the struct and not here. */
static uint64_t of_traits(const es_traits *t)
{
    const es_traits all = {t->is_modelled,   t->is_plain, t->writes_through, t->is_pointer_like,
                           t->is_sole_owner, t->wraps,    t->is_step_scope,  t->like,
                           t->like_origin,   t->guard,    t->allocator};
    uint64_t digest = ES_ADD_RULE(ES_ADD_RULE(es_add_rule(0, all.like_origin), all.guard), all.allocator);

    return ADD_FLAGS(digest, all.is_step_scope, all.wraps, all.is_sole_owner, all.is_pointer_like, all.is_modelled,
                     all.writes_through, all.is_plain);
}

static uint64_t of_stored_calls(const es_stored_calls *calls)
{
    uint64_t digest = 0;

    for (uint32_t i = 0; calls && i < calls->count; i++) {
        const es_stored_callables *targets = calls->items[i].targets;

        digest = es_stir(es_stir(digest + 1, calls->items[i].site), targets->may_be_empty);
        ES_EACH(type, &targets->types)
            digest = es_digest_optional(digest, *type);
        ES_EACH(function, &targets->functions)
            digest = es_digest_optional(digest, *function);
    }
    return digest;
}

static uint64_t add_review(uint64_t digest, const es_review *review)
{
    if (!review)
        return digest;
    return es_digest_optional(es_digest_optional(es_stir(digest + 1, review->level), review->reviewer), review->reason);
}

/* Its slot stands for its bracket, and es_stretch_from records the stretches. */
static uint64_t add_side(uint64_t digest, const es_bracket_side *side)
{
    return side ? ADD_FLAGS(digest + 1, side->opens, side->if_true, side->bracket->is_interrupted) : digest;
}

/* As of_traits. A function's own model follows from the settings. */
static uint64_t of_matched_rules(const es_matched_rules *m)
{
    const es_matched_rules all = {m->throwing,        m->mutating,    m->by_design, m->pair,     m->pair_slot,
                                  m->freeing,         m->call_slot,   m->side,      m->acquires, m->releases,
                                  m->is_unobservable, m->is_of_guard, m->restores,  m->model,    m->has_borrowed_model,
                                  m->review,          m->stored_calls};
    uint64_t digest = add_review(of_stored_calls(all.stored_calls), all.review);

    digest = ES_ADD_RULE(ES_ADD_RULE(ES_ADD_RULE(digest, all.throwing), all.mutating), all.freeing);
    digest = ES_ADD_RULE(ES_ADD_RULE(digest, all.by_design), all.pair);
    digest = es_add_rule(digest, all.has_borrowed_model ? &all.model->origin : NULL);
    digest = add_side(add_slot(add_slot(digest, all.pair_slot), all.call_slot), all.side);
    ES_EACH(invariant, &all.restores)
        digest = es_stir(digest + 1, *invariant);
    return ADD_FLAGS(digest, all.acquires, all.releases, all.is_unobservable, all.is_of_guard);
}

static uint64_t of_functions(es_fingerprints *fingerprints, const es_functions *functions)
{
    uint64_t *digest = functions ? es_map_get(&fingerprints->lists, functions) : &(uint64_t){0};

    if (digest)
        return *digest;
    digest = ES_NEW(fingerprints->arena, uint64_t);
    ES_EACH(function, functions)
        *digest = es_stir(*digest, (*function)->fingerprint);
    es_map_put(fingerprints->arena, &fingerprints->lists, functions, digest);
    return *digest;
}

uint64_t es_answer_digest(const es_analysis *analysis, es_query_kind query, const void *answer)
{
    switch (query) {
    case ES_QUERY_TYPE:
    case ES_QUERY_GLOBAL:
    case ES_QUERY_MACRO:
    case ES_QUERY_HOLDER:
    case ES_QUERY_CONDITIONS:
    case ES_QUERY_HANDLE_FUNCTION:
    case ES_QUERY_HANDLE_TYPE:
    case ES_QUERY_SUMMARY:
        break;
    case ES_QUERY_SYMBOL:
        return of_symbol(answer);
    case ES_QUERY_TRAITS:
        return of_traits(answer);
    case ES_QUERY_GLOBAL_PLACE:
        return of_global_place(answer);
    case ES_QUERY_FIELD:
        return ((const es_term *)answer)->slot->fingerprint >> 1;
    case ES_QUERY_MATCHED_RULES:
        return of_matched_rules(answer);
    case ES_QUERY_CALL_OPERATORS:
    case ES_QUERY_SPECIAL_MEMBERS:
    case ES_QUERY_METHODS:
    case ES_QUERY_TARGETS:
    case ES_QUERY_EXACT_TARGETS:
        return of_functions(analysis->fingerprints, answer);
    case ES_QUERY_INVARIANT:
        return ((const es_invariant *)answer)->digest;
    case ES_QUERY_STRETCHES:
        return answer ? *(const uint64_t *)answer : 0;
    case ES_QUERY_DISPATCHER:
        return answer != NULL;
    }
    return 0;
}

/* ---- Noting ---- */

bool es_dependencies_begin(es_dependencies *dependencies, es_query_kind query, uint64_t identity, uint64_t subject)
{
    uint64_t key = es_stir(es_stir(1, identity), query) | 1;

    if (es_map_get_id(&dependencies->seen, key))
        return false;
    es_map_put_id(&dependencies->scratch, &dependencies->seen, key, dependencies);
    es_wire_put_number(&dependencies->lookups, 2U * query + (subject != dependencies->subject));
    if (subject != dependencies->subject)
        es_wire_put_word(&dependencies->lookups, subject);
    dependencies->subject = subject;
    return true;
}

void es_note_dependency(const es_analysis *analysis, es_query_kind query, uint64_t subject, const void *answer)
{
    es_dependencies *dependencies = analysis->dependencies;

    if (!subject)
        dependencies->is_incomplete = true;
    else if (es_dependencies_begin(dependencies, query, subject, subject))
        es_wire_put_number(&dependencies->lookups, es_answer_digest(analysis, query, answer));
}

void es_note_dispatch(es_analysis *analysis, es_query_kind query, const es_function *method, const es_type *receiver,
                      const void *answer)
{
    es_dependencies *dependencies = analysis->dependencies;
    uint64_t class = receiver ? receiver->fingerprint : 0;

    if (!dependencies ||
        !es_dependencies_begin(dependencies, query, es_stir(method->fingerprint, class), method->fingerprint))
        return;
    es_wire_put_word(&dependencies->lookups, class);
    es_wire_put_number(&dependencies->lookups, es_answer_digest(analysis, query, answer));
}

void es_note_named(const es_analysis *analysis, es_query_kind query, es_name name, uint64_t digest)
{
    es_dependencies *dependencies = analysis->dependencies;

    if (!dependencies || !es_dependencies_begin(dependencies, query, (uintptr_t)name, dependencies->subject))
        return;
    es_wire_put_part(&dependencies->lookups, name, strlen(name));
    es_wire_put_number(&dependencies->lookups, digest);
}
