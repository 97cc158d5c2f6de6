/* An exception that leaves a thread ends the process, and one that passes through C code skips its clean-up. */
#include "checks/checking.h"

void es_check_throw_across_boundary(es_checking *checking)
{
    ES_EACH(part, &checking->parts) {
        ES_EACH(notice, &part->summary->notices) {
            if (notice->kind != ES_NOTICE_BOUNDARY || !es_escape_counts(checking, part, &notice->thrown))
                continue;
            es_escape_report(checking, part, notice,
                             es_arena_printf(checking->arena, "%s can leave the function that %s hands to %s",
                                             es_thrown_text(&notice->thrown),
                                             es_part_text(checking->arena, checking->row, part), notice->subject),
                             "Catch everything in the function that is handed over, and pass the failure back as a "
                             "value or a std::exception_ptr.");
        }
    }
}
