/* The help, the manual page and the completions are made from this table. */
#include "commands.h"

const es_subcommand es_subcommands[] = {
    {"scan", "[PATH...]", "Derive and print the levels and findings.", es_command_scan},
    {"explain", "NAME|FILE:LINE", "Show why a function has its level, and the usual fix.", es_command_explain},
    {"init", "", "Write a commented .esaudit.yaml and the first baseline.", es_command_init},
    {"check", "[PATH...] [--staged] [--since REV] [--strict]",
     "Fail when a function is new, changed or weaker than the baseline says.", es_command_check},
    {"update", "[PATH...] [--staged] [--allow-weaker --reason TEXT]",
     "Write the derived levels and hashes into the baseline.", es_command_update},
    {"review", "[NAME|FILE:LINE] [--level LEVEL] [--reason TEXT] [--by WHO]",
     "Record a person's verdict on a function, or walk the review queue.", es_command_review},
    {"report", "-o FILE [PATH...] [--since REV]", "Write the auditor's report as HTML, Markdown, CSV or SQLite.",
     es_command_report},
    {"rules", "[--suggest [--quick]]", "List the packs and checks in force, or propose rules from the code.",
     es_command_rules},
    {"hook", "install|uninstall|run [--update] [--strict] [--budget SECONDS]", "Gate each commit, and merge baselines row by row.",
     es_command_hook},
    {"merge", "BASE OURS THEIRS [NAME]", "Merge baselines into OURS; git calls this.", es_command_merge},
    {"extract", "[--shard K/N] -o FILE", "Parse one shard of the files, for another run's --facts.",
     es_command_extract},
    {"dump", "NAME|FILE:LINE", "Print a function's IR and summary, for a bug report.", es_command_dump},
};

const size_t es_subcommand_count = ES_COUNT(es_subcommands);
