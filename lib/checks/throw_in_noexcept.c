/* [except.terminate]: an exception that reaches the edge of a noexcept function ends the process. */
#include "checks/checking.h"

void es_check_throw_in_noexcept(es_checking *checking)
{
    ES_EACH(part, &checking->parts) {
        bool is_destructor = part->function->kind == ES_FUNCTION_DESTRUCTOR;

        ES_EACH(notice, &part->summary->notices) {
            /* With a subject, it is throw-on-unwind in the function that gave the callable. */
            if (notice->kind != ES_NOTICE_STOPPED || notice->subject ||
                !es_escape_counts(checking, part, &notice->thrown))
                continue;
            es_escape_report(checking, part, notice,
                             es_arena_printf(checking->arena, "%s is %s, and %s can reach its edge and end the process",
                                             es_part_text(checking->arena, checking->row, part),
                                             is_destructor ? "a destructor" : "noexcept",
                                             es_thrown_text(&notice->thrown)),
                             is_destructor ? "Catch the exception in the destructor, or move the work that can fail "
                                             "into a method that its owner calls first."
                                           : "Catch the exception inside, call something that cannot throw, or take "
                                             "noexcept away.");
        }
    }
}
