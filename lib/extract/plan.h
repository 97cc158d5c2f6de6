/* The order in which units are parsed, and which of them share the parse of their first headers. */
#ifndef ES_EXTRACT_PLAN_H
#define ES_EXTRACT_PLAN_H

#include "extract/workers.h"
#include "front/preamble/preamble.h"
#include "project/commands.h"

typedef ES_ARRAY(const es_command *) es_command_list;

/* What a task parses: some headers if it is a trunk, and otherwise a unit. */
typedef struct es_part {
    const es_command *command;   /* of a trunk: that of one of its units */
    es_names headers;            /* of a trunk */
    uint32_t unit;               /* an index into the commands */
    const es_preamble *preamble; /* of a unit that branches from a trunk */
} es_part;

typedef struct es_plan {
    ES_ARRAY(es_task) tasks;
    ES_ARRAY(es_part) parts; /* one for each task */
} es_plan;

/* Without `shares` there are no trunks. The plan lives in `arena`; `overlay` may be NULL. */
es_plan es_plan_make(es_arena *arena, const es_overlay *overlay, const es_command_list *commands, bool shares);

#endif
