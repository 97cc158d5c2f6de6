/* [except.terminate]: an exception from a destructor that unwinding runs ends the process. */
#include "checks/shared/escape.h"

void es_check_throw_on_unwind(es_checking *checking)
{
    ES_EACH(part, &checking->parts) {
        ES_EACH(escape, &part->summary->unwinding_throws) {
            if (!es_escape_counts(checking, part, &escape->thrown))
                continue;
            es_finding finding = es_escape_finding(
                checking, part, escape,
                es_arena_printf(checking->arena, "in %s, %s can be thrown while %s cleans up, which ends the process",
                                es_part_text(checking->arena, checking->row, part), es_thrown_text(&escape->thrown),
                                escape->subject),
                "Clean up with operations that cannot throw, or catch the exception inside the clean-up.");
            es_checking_report(checking, finding);
        }
    }
}
