/* Functions that may throw as far as the language goes, but that coding standards forbid to. Running out of memory
 * counts. The noexcept ones are left to throw-in-noexcept. */
#include "checks/shared/escape.h"

/* The best-known exception of any of the row's bodies; NULL when none throws. */
static const es_thrown *best_thrown(const es_checking *checking)
{
    const es_thrown *best = NULL;

    ES_EACH(part, &checking->parts) {
        const es_thrown *thrown =
            part->kind == ES_PART_BODY && part->summary->thrown.count ? es_thrown_best(&part->summary->thrown) : NULL;

        if (thrown && (!best || thrown->cause < best->cause))
            best = thrown;
    }
    return best;
}

static void report_if_throwing(es_checking *checking, const char *consequence, const char *fix)
{
    const es_definition *definition = checking->row->definition;
    const es_thrown *thrown = checking->row->level == ES_NOTHROW ? NULL : best_thrown(checking);

    if (!thrown)
        return;
    bool is_guess = thrown->cause == ES_CAUSE_GUESS;
    es_finding finding = {.at = definition->at,
                          .message = es_arena_printf(checking->arena, "%s %s leave %s, %s", es_thrown_text(thrown),
                                                     is_guess ? "from code out of sight might" : "can", definition->id,
                                                     consequence),
                          .fix = fix,
                          .key = "throws"};

    es_evidence_add_throw(checking->arena, &finding.evidence, thrown);
    if (is_guess)
        es_escape_note(checking, finding);
    else
        es_checking_report(checking, finding);
}

void es_check_throw_from_main(es_checking *checking)
{
    if (strcmp(checking->row->definition->name, "main") == 0)
        report_if_throwing(checking, "which ends the process, perhaps without unwinding",
                           "Catch everything in main, and return a status.");
}

void es_check_throwing_initialiser(es_checking *checking)
{
    if (checking->row->definition->is_initialiser)
        report_if_throwing(checking, "where no handler can catch it",
                           "Make the variable constexpr, or a static local of a function that returns it.");
}

void es_check_throwing_destructor(es_checking *checking)
{
    if (checking->row->duties & (ES_DUTY_DESTRUCTOR | ES_DUTY_DEALLOCATION))
        report_if_throwing(
            checking, "which may run during unwinding",
            "Catch the exception inside, or move the work that can fail into a function that is called first.");
}

void es_check_throwing_move(es_checking *checking)
{
    if (checking->row->duties & (ES_DUTY_MOVE | ES_DUTY_SWAP))
        report_if_throwing(checking, "on which rollbacks and containers rely",
                           "Exchange the members without copying or allocating, and declare it noexcept.");
}
