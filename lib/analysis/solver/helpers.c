/* Helpers are forked, since terms and names are interned globally. They derive the rows from the last backwards, until
 * they meet the main process. One that cannot start, or that dies, only leaves it more to do. */
#include "analysis/solver/helpers.h"

#include "analysis/solver/arguments.h"
#include "analysis/solver/exchange.h"
#include "base/limits.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static void derive_row(es_analysis *analysis, es_result *row)
{
    es_arguments_choose_bodies(analysis, row);
    ES_EACH(body, &row->bodies)
        es_summary_maybe_packed(analysis, *body, &(es_calling_context){0});
    es_summaries_evict(analysis);
}

/* If a helper meets an error, the main process will meet and report it too. */
static _Noreturn void help(const es_helpers *helpers, uint32_t number, pid_t parent)
{
    uint32_t first, end;

    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    es_summary_cache_become_helper(helpers->analysis, number);
    while (getppid() == parent && es_exchange_claim(helpers->exchange, ES_ROWS_PER_CLAIM, &first, &end))
        for (uint32_t row = first; row < end; row++)
            derive_row(helpers->analysis, &helpers->results->functions.items[row]);
    _exit(0);
}

static void start(es_helpers *helpers, uint32_t row)
{
    es_analysis *analysis = helpers->analysis;
    uint32_t row_count = helpers->results->functions.count;
    uint32_t claims = (row_count - row) / ES_ROWS_PER_CLAIM;
    pid_t parent = getpid();

    helpers->were_tried = true;
    if (!claims || !(helpers->exchange = es_exchange_open(row_count)))
        return;
    es_exchange_reach(helpers->exchange, row);
    es_summary_cache_share(analysis, helpers->exchange);
    fflush(NULL); /* in case a helper calls exit */
    for (uint32_t number = 1; number < analysis->scope->jobs && number <= claims && number <= ES_MOST_HELPERS;
         number++) {
        pid_t process = fork();

        if (process == 0)
            help(helpers, number, parent);
        if (process < 0)
            break;
        ES_PUSH(analysis->arena, &helpers->processes, process);
    }
    analysis->solver->help.processes = helpers->processes.count;
}

/* One row may lead to much of the program, so the work done so far can tell too late. */
static bool is_much_unknown(const es_helpers *helpers)
{
    uint64_t sites = 0;

    ES_EACH(row, &helpers->results->functions) {
        es_arguments_choose_bodies(helpers->analysis, row);
        ES_EACH(body, &row->bodies)
            sites += es_summary_cache_knows(helpers->analysis, *body) ? 0 : (*body)->sites.count;
        if (sites > ES_MOST_UNHELPED_SITES)
            return true;
    }
    return false;
}

void es_helpers_reach(es_helpers *helpers, uint32_t row)
{
    const es_analysis *analysis = helpers->analysis;

    if (helpers->exchange)
        es_exchange_reach(helpers->exchange, row);
    if (helpers->were_tried || analysis->scope->jobs < 2)
        return;
    if (analysis->solver->derived_work > ES_MOST_UNHELPED_WORK || (!row && is_much_unknown(helpers)))
        start(helpers, row);
}

void es_helpers_stop(es_helpers *helpers)
{
    if (!helpers->exchange)
        return;
    ES_EACH(process, &helpers->processes)
        kill(*process, SIGKILL);
    ES_EACH(process, &helpers->processes)
        while (waitpid(*process, NULL, 0) < 0 && errno == EINTR)
            continue;
    es_summary_cache_share(helpers->analysis, NULL);
}

es_help es_analysis_help(const es_analysis *analysis)
{
    return analysis->solver->help;
}
