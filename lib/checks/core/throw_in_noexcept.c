/* [except.terminate]: an exception that reaches the edge of a noexcept function ends the process. */
#include "base/limits.h"
#include "checks/shared/escape.h"
#include "checks/shared/possible.h"

typedef ES_ARRAY(uint32_t) site_list;

/* Ends the paths that unwind from the site. */
static void pass_over(es_probe *probe, uint32_t site)
{
    ES_EACH(block, &probe->function->blocks) {
        ES_EACH(instruction, &block->instructions)
            if (instruction->site == site && es_has_unwind(instruction))
                instruction->unwind = probe->dead_end;
        if (block->exit.site == site && block->exit.kind == ES_EXIT_THROW)
            block->exit.next = probe->dead_end;
    }
}

/* The escape of the same type of exception that the body has without those sites; NULL when there is none. */
static const es_observation *escape_elsewhere(const es_checking *checking, const es_function *body,
                                              const es_thrown *thrown, const site_list *passed)
{
    es_probe probe = es_probe_of(checking->analysis, checking->scratch, body);

    ES_EACH(site, passed)
        pass_over(&probe, *site);
    const es_summary_view *summary = es_probe_run(checking->analysis, checking->scratch, &probe);
    ES_EACH(other, &summary->noexcept_escapes)
        if (!other->subject && other->thrown.cause == thrown->cause && other->thrown.name == thrown->name)
            return other;
    return NULL;
}

/* A summary keeps one throw of each type, so one in doubt may hide one that is not. NULL when none is found. */
static const es_observation *possible_escape(const es_checking *checking, const es_part_of_row *part,
                                             const es_observation *escape)
{
    site_list passed = {0};

    while (escape &&
           (es_doubt_about(checking, &escape->thrown) || !es_escape_counts(checking, part, &escape->thrown))) {
        uint32_t site = escape->trace->site;

        if (passed.count == ES_MOST_PASSED_OVER || (passed.count && passed.items[passed.count - 1] == site))
            return NULL;
        ES_PUSH(checking->scratch, &passed, site);
        escape = escape_elsewhere(checking, part->function, &escape->thrown, &passed);
    }
    return escape;
}

static const char *subject_text(const es_checking *checking, const es_part_of_row *part)
{
    return es_arena_printf(checking->arena, "%s is %s", es_part_text(checking->arena, checking->row, part),
                           part->function->kind == ES_FUNCTION_DESTRUCTOR ? "a destructor" : "noexcept");
}

static void report_possible(es_checking *checking, const es_part_of_row *part, const es_observation *escape)
{
    es_finding finding =
        es_escape_finding(checking, part, escape,
                          es_arena_printf(checking->arena, "%s, and %s can reach its edge and end the process",
                                          subject_text(checking, part), es_thrown_text(&escape->thrown)),
                          part->function->kind == ES_FUNCTION_DESTRUCTOR
                              ? "Catch the exception in the destructor, or move the work that can fail "
                                "into a method that its owner calls first."
                              : "Catch the exception inside, call something that cannot throw, or take "
                                "noexcept away.");
    uint32_t throws = escape->thrown.cause == ES_CAUSE_THROW && escape->thrown.type
                          ? es_count_throw_points(checking->analysis, part->function, escape->thrown.type)
                          : 0;

    finding.repeats = throws ? throws - 1 : 0;
    es_checking_report(checking, finding);
}

static void report_in_doubt(es_checking *checking, const es_part_of_row *part, const es_observation *escape)
{
    es_escape_note(checking,
                   es_escape_finding(checking, part, escape,
                                     es_arena_printf(checking->arena, "%s, and %s might reach its edge, but %s",
                                                     subject_text(checking, part), es_thrown_text(&escape->thrown),
                                                     es_doubt_text(es_doubt_about(checking, &escape->thrown))),
                                     "If this can happen, catch the exception inside. If not, nothing needs to "
                                     "change."));
}

void es_check_throw_in_noexcept(es_checking *checking)
{
    ES_EACH(part, &checking->parts) {
        ES_EACH(escape, &part->summary->noexcept_escapes) {
            /* A subject means that a guard ran a callable. throw-on-unwind reports that, where the guard is made. */
            if (escape->subject || !es_escape_counts(checking, part, &escape->thrown))
                continue;
            const es_observation *possible = possible_escape(checking, part, escape);

            if (possible)
                report_possible(checking, part, possible);
            else
                report_in_doubt(checking, part, escape);
        }
    }
}
