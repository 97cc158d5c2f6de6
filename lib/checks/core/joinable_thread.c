/* [thread.thread.destr]: destroying a joinable std::thread ends the process. */
#include "checks/shared/escape.h"

void es_check_joinable_thread(es_checking *checking)
{
    ES_EACH(part, &checking->parts) {
        ES_EACH(escape, &part->summary->joinable_threads) {
            if (!es_escape_counts(checking, part, &escape->thrown))
                continue;
            es_finding finding = {
                .at = es_trace_site(escape->trace)->at,
                .message = es_arena_printf(
                    checking->arena, "in %s, %s can be thrown while this thread is joinable, which ends the process",
                    es_part_text(checking->arena, checking->row, part), es_thrown_text(&escape->thrown)),
                .fix = "Use std::jthread, or stop and join the thread in a guard or a handler.",
                .key = escape->subject};

            es_evidence_add(checking->arena, &finding.evidence, ES_ROLE_ACQUIRE, escape->trace, "starts the thread");
            es_evidence_add_throw(checking->arena, &finding.evidence, &escape->thrown);
            es_checking_report(checking, finding);
        }
    }
}
