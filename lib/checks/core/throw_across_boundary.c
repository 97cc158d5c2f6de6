/* An exception that leaves a thread ends the process, and one that passes through C code skips its clean-up. */
#include "checks/shared/escape.h"

void es_check_throw_across_boundary(es_checking *checking)
{
    ES_EACH(part, &checking->parts) {
        ES_EACH(escape, &part->summary->boundary_escapes) {
            if (!es_escape_counts(checking, part, &escape->thrown))
                continue;
            es_finding finding = es_escape_finding(
                checking, part, escape,
                es_arena_printf(checking->arena, "%s can leave the function that %s hands to %s",
                                es_thrown_text(&escape->thrown), es_part_text(checking->arena, checking->row, part),
                                escape->subject),
                "Catch everything in the function that is handed over, and pass the failure back as a "
                "value or a std::exception_ptr.");
            es_checking_report(checking, finding);
        }
    }
}
