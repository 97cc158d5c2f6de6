/* [except.terminate]: an exception that reaches the edge of a noexcept function ends the process. */
#include "checks/shared/escape.h"

void es_check_throw_in_noexcept(es_checking *checking)
{
    ES_EACH(part, &checking->parts) {
        bool is_destructor = part->function->kind == ES_FUNCTION_DESTRUCTOR;

        ES_EACH(escape, &part->summary->noexcept_escapes) {
            /* A subject means that a guard ran a callable. throw-on-unwind reports that, where the guard is made. */
            if (escape->subject || !es_escape_counts(checking, part, &escape->thrown))
                continue;
            es_finding finding = es_escape_finding(
                checking, part, escape,
                es_arena_printf(checking->arena, "%s is %s, and %s can reach its edge and end the process",
                                es_part_text(checking->arena, checking->row, part),
                                is_destructor ? "a destructor" : "noexcept", es_thrown_text(&escape->thrown)),
                is_destructor ? "Catch the exception in the destructor, or move the work that can fail "
                                "into a method that its owner calls first."
                              : "Catch the exception inside, call something that cannot throw, or take "
                                "noexcept away.");
            uint32_t throws = escape->thrown.cause == ES_CAUSE_THROW && escape->thrown.type
                                  ? es_count_throw_points(checking->analysis, part->function, escape->thrown.type)
                                  : 0;

            finding.repeats = throws ? throws - 1 : 0;
            es_checking_report(checking, finding);
        }
    }
}
