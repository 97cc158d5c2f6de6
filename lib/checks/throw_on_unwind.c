/* [except.terminate]: an exception from a destructor that unwinding runs ends the process. */
#include "checks/checking.h"

void es_check_throw_on_unwind(es_checking *checking)
{
    ES_EACH(part, &checking->parts) {
        ES_EACH(notice, &part->summary->notices) {
            if (notice->kind != ES_NOTICE_UNWINDING || !es_escape_counts(checking, part, &notice->thrown))
                continue;
            es_escape_report(checking, part, notice,
                             es_arena_printf(checking->arena,
                                             "in %s, %s can be thrown while %s cleans up, which ends the process",
                                             es_part_text(checking->arena, checking->row, part),
                                             es_thrown_text(&notice->thrown), notice->subject),
                             "Clean up with operations that cannot throw, or catch the exception inside the clean-up.");
        }
    }
}
