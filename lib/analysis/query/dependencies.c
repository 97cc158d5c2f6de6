/* A question is stored as its kind, the essence of its subject unless the one before had the same, for some kinds more
 * about the subject, and a digest of the answer. A subject that has changed is not in the roster. */
#include "analysis/query/dependencies.h"

#include "analysis/query/dispatcher.h"
#include "analysis/summary/packed.h"
#include "analysis/query/policy.h"
#include "analysis/query/fingerprints.h"

#include <xxhash.h>

void es_questions_free(es_questions *questions)
{
    es_buffer_free(&questions->asked);
    es_arena_free(&questions->scratch);
}

/* ---- Answers as numbers; the commonest are 0 ---- */

static uint64_t of_symbol(const es_symbol *symbol)
{
    uint64_t digest = 0;

    for (uint32_t i = 1; i < symbol->bodies.count; i++)
        digest = es_stir(digest, symbol->bodies.items[i].function->essence);
    return digest;
}

/* The rest follows from the type's name and the rules. */
static uint64_t of_traits(const es_traits *traits)
{
    return traits->is_plain + 2U * traits->writes_through;
}

static uint64_t of_ruling(const es_ruling *ruling)
{
    const es_review *review = ruling->review;

    if (!review)
        return 0;
    uint64_t digest = XXH3_64bits_withSeed(review->reviewer, strlen(review->reviewer), review->level);
    return (review->reason ? XXH3_64bits_withSeed(review->reason, strlen(review->reason), digest) : digest) | 1;
}

static uint64_t of_functions(es_roster *roster, const es_functions *functions)
{
    uint64_t *digest = functions ? es_map_get(&roster->lists, functions) : &(uint64_t){0};

    if (digest)
        return *digest;
    digest = ES_NEW(roster->arena, uint64_t);
    ES_EACH(function, functions)
        *digest = es_stir(*digest, (*function)->essence);
    es_map_put(roster->arena, &roster->lists, functions, digest);
    return *digest;
}

static uint64_t of_summary(const es_summary *summary)
{
    es_buffer bytes = {0};

    if (!summary->packed.digest)
        ((es_summary *)summary)->packed.digest = es_summary_pack(summary, &bytes);
    es_buffer_free(&bytes);
    return summary->packed.digest;
}

static uint64_t digest_of(const es_analysis *analysis, es_question question, const void *answer)
{
    switch (question) {
    case ES_ASK_TYPE:
    case ES_ASK_GLOBAL:
        break;
    case ES_ASK_SYMBOL:
        return of_symbol(answer);
    case ES_ASK_TRAITS:
        return of_traits(answer);
    case ES_ASK_GLOBAL_PLACE:
        return ((const es_term *)answer)->flags;
    case ES_ASK_FIELD:
        return ((const es_term *)answer)->slot->essence >> 1;
    case ES_ASK_RULING:
        return of_ruling(answer);
    case ES_ASK_CALL_OPERATORS:
    case ES_ASK_SPECIAL_MEMBERS:
    case ES_ASK_TARGETS:
    case ES_ASK_EXACT_TARGETS:
        return of_functions(analysis->roster, answer);
    case ES_ASK_DISPATCHER:
        return answer != NULL;
    case ES_ASK_SUMMARY:
        return of_summary(answer);
    }
    return 0;
}

/* ---- Noting ---- */

static bool begin(es_questions *questions, es_question question, uint64_t identity, uint64_t subject)
{
    uint64_t key = es_stir(es_stir(1, identity), question) | 1;

    if (es_map_get_id(&questions->seen, key))
        return false;
    es_map_put_id(&questions->scratch, &questions->seen, key, questions);
    es_wire_put_number(&questions->asked, 2U * question + (subject != questions->subject));
    if (subject != questions->subject)
        es_wire_put_word(&questions->asked, subject);
    questions->subject = subject;
    return true;
}

void es_note_question(const es_analysis *analysis, es_question question, uint64_t subject, const void *answer)
{
    es_questions *questions = analysis->questions;

    if (!subject)
        questions->is_incomplete = true;
    else if (begin(questions, question, subject, subject))
        es_wire_put_number(&questions->asked, digest_of(analysis, question, answer));
}

void es_note_dispatch(es_analysis *analysis, es_question question, const es_function *method, const es_type *receiver,
                      const void *answer)
{
    es_questions *questions = analysis->questions;
    uint64_t class = receiver ? receiver->essence : 0;

    if (!questions || !begin(questions, question, es_stir(method->essence, class), method->essence))
        return;
    es_wire_put_word(&questions->asked, class);
    es_wire_put_number(&questions->asked, digest_of(analysis, question, answer));
}

void es_note_summary(es_analysis *analysis, const es_function *function, const es_givens *givens,
                     const es_summary *summary)
{
    es_questions *questions = analysis->questions;
    es_buffer given = {0};
    uint64_t identity = function->essence;

    ES_EACH(each, givens)
        identity = es_stir(es_stir(identity, (uintptr_t)each->wanted), (uintptr_t)each->value);
    if (!begin(questions, ES_ASK_SUMMARY, identity, function->essence))
        return;
    if (givens->count)
        es_givens_pack(givens, &given);
    es_wire_put_part(&questions->asked, given.bytes, given.size);
    es_wire_put_number(&questions->asked, of_summary(summary));
    es_buffer_free(&given);
}

/* ---- Asking again ---- */

static bool ask_of_type(es_analysis *analysis, es_question question, const es_type *type, const void **answer)
{
    if (type && question == ES_ASK_TRAITS)
        *answer = es_type_traits(analysis, type);
    else if (type && question == ES_ASK_CALL_OPERATORS)
        *answer = es_call_operators(analysis, type->key);
    else if (type && question == ES_ASK_SPECIAL_MEMBERS)
        *answer = es_special_members(analysis, type->key);
    return type != NULL;
}

static bool ask_of_dispatch(es_analysis *analysis, es_question question, const es_function *method, es_wire *in,
                            const void **answer)
{
    uint64_t class = es_wire_word(in);
    const es_type *receiver = class ? es_map_get_id(&analysis->roster->types, class) : NULL;

    if (!method || (class && !receiver))
        return false;
    const es_functions *targets = es_dispatch(analysis, method, receiver, question == ES_ASK_EXACT_TARGETS);
    *answer = targets;
    if (question == ES_ASK_DISPATCHER)
        *answer = es_dispatcher_of(analysis, method, receiver, targets);
    return true;
}

static bool ask_for_summary(es_analysis *analysis, const es_function *body, es_wire *in, const void **answer)
{
    es_wire given = es_wire_part(in);
    es_arena scratch = {0};
    es_givens givens = {0};
    bool ok = body && body->blocks.count && (!given.at || es_givens_unpack(analysis, &scratch, given, &givens));

    if (ok)
        *answer = es_summary_consult(analysis, body, &givens);
    es_arena_free(&scratch);
    return ok;
}

static bool ask(es_analysis *analysis, es_question question, uint64_t subject, es_wire *in, const void **answer)
{
    const es_roster *roster = analysis->roster;

    switch (question) {
    case ES_ASK_TYPE:
    case ES_ASK_TRAITS:
    case ES_ASK_CALL_OPERATORS:
    case ES_ASK_SPECIAL_MEMBERS:
        return ask_of_type(analysis, question, es_map_get_id(&roster->types, subject), answer);
    case ES_ASK_GLOBAL:
        return es_map_get_id(&roster->globals, subject);
    case ES_ASK_GLOBAL_PLACE: {
        const es_global *global = es_map_get_id(&roster->globals, subject);
        return global && (*answer = es_global_place(analysis, global->key));
    }
    case ES_ASK_FIELD: {
        es_name key = es_map_get_id(&roster->fields, subject);
        return key && (*answer = es_field_slot(analysis, key));
    }
    case ES_ASK_SYMBOL: {
        const es_function *function = es_map_get_id(&roster->functions, subject);
        const es_symbol *symbol = *answer = function ? es_symbol_by_key(analysis, function->key) : NULL;
        return symbol && symbol->declaration == function;
    }
    case ES_ASK_RULING: {
        const es_function *function = es_map_get_id(&roster->functions, subject);
        return function && (*answer = es_ruling_of(analysis, function));
    }
    case ES_ASK_TARGETS:
    case ES_ASK_EXACT_TARGETS:
    case ES_ASK_DISPATCHER:
        return ask_of_dispatch(analysis, question, es_map_get_id(&roster->functions, subject), in, answer);
    case ES_ASK_SUMMARY:
        return ask_for_summary(analysis, es_map_get_id(&roster->functions, subject), in, answer);
    }
    return false;
}

bool es_answers_hold(es_analysis *analysis, es_wire asked)
{
    uint64_t subject = 0;

    while (asked.at < asked.end) {
        uint64_t head = es_wire_number(&asked, 2 * ES_ASK_SUMMARY + 1);
        es_question question = (es_question)(head / 2);
        const void *answer = NULL;

        subject = head % 2 ? es_wire_word(&asked) : subject;
        if (!ask(analysis, question, subject, &asked, &answer) ||
            digest_of(analysis, question, answer) != es_wire_number(&asked, UINT64_MAX))
            return false;
    }
    return !asked.is_damaged;
}
