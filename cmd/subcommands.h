/* The table of commands. */
#ifndef ES_CMD_SUBCOMMANDS_H
#define ES_CMD_SUBCOMMANDS_H

#include <stddef.h>

/* Flags, so that a set of commands is their bitwise or. */
typedef enum es_command_id {
    ES_COMMAND_SCAN = 1 << 0,
    ES_COMMAND_EXPLAIN = 1 << 1,
    ES_COMMAND_INIT = 1 << 2,
    ES_COMMAND_CHECK = 1 << 3,
    ES_COMMAND_UPDATE = 1 << 4,
    ES_COMMAND_REVIEW = 1 << 5,
    ES_COMMAND_REPORT = 1 << 6,
    ES_COMMAND_RULES = 1 << 7,
    ES_COMMAND_HOOK = 1 << 8,
    ES_COMMAND_MERGE = 1 << 9,
    ES_COMMAND_EXTRACT = 1 << 10,
    ES_COMMAND_DUMP = 1 << 11,
} es_command_id;

typedef struct es_subcommand {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    es_command_id id;
} es_subcommand;

extern const es_subcommand es_subcommands[];
extern const size_t es_subcommand_count;

#endif
