/* The help, the manual page and the completions are made from this table. */
#include "subcommands.h"

#include "base/array.h"

const es_subcommand es_subcommands[] = {
    {"scan", "[PATH...]", "Derive and print the levels and findings.", ES_COMMAND_SCAN},
    {"explain", "NAME|FILE:LINE", "Show why a function has its level, and the usual fix.", ES_COMMAND_EXPLAIN},
    {"init", "", "Write a commented .esaudit.yaml and the first baseline.", ES_COMMAND_INIT},
    {"check", "[PATH...] [--staged] [--since REV] [--strict]",
     "Fail when a function is new, changed or weaker than the baseline says.", ES_COMMAND_CHECK},
    {"update", "[PATH...] [--staged] [--allow-weaker --reason TEXT]",
     "Write the derived levels and hashes into the baseline.", ES_COMMAND_UPDATE},
    {"review", "[NAME|FILE:LINE] [--level LEVEL] [--reason TEXT] [--by WHO]",
     "Record a person's verdict on a function, or walk the review queue.", ES_COMMAND_REVIEW},
    {"report", "-o FILE [PATH...] [--since REV] [--table NAME]",
     "Write the auditor's report as HTML, Markdown, CSV or SQLite.", ES_COMMAND_REPORT},
    {"rules", "[--suggest [--quick]]", "List the packs, checks and inferences in force, or propose rules.",
     ES_COMMAND_RULES},
    {"hook", "install|uninstall|run [--update] [--strict] [--budget SECONDS]",
     "Gate each commit, and merge baselines row by row.", ES_COMMAND_HOOK},
    {"merge", "BASE OURS THEIRS [NAME]", "Merge baselines into OURS; git calls this.", ES_COMMAND_MERGE},
    {"extract", "[--shard K/N] -o FILE", "Parse one shard of the files, for another run's --facts.",
     ES_COMMAND_EXTRACT},
    {"dump", "NAME|FILE:LINE", "Print a function's IR and summary, for a bug report.", ES_COMMAND_DUMP},
};

const size_t es_subcommand_count = ES_COUNT(es_subcommands);
