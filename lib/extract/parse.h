/* What a worker does with one unit, and the reply that it sends. */
#ifndef ES_EXTRACT_PARSE_H
#define ES_EXTRACT_PARSE_H

#include "base/buffer.h"
#include "extract/plan.h"
#include "extract/preambles.h"
#include "rules/rules.h"

typedef struct es_parser {
    const es_project *project;
    const es_rules *rules;
    bool is_for_cache;
    es_plan plan;
    es_preamble_policy preambles;
} es_parser;

/* Plans the parsing of `commands`. With `shares`, units may share the parse of their first headers. */
void es_parse_plan(es_arena *arena, es_parser *parser, const es_command_list *commands, bool shares);

/* In the worker: does a task of the plan from its beginning, and lowers, validates and stores the unit that it ends
 * with. A shared parse that cannot stand for a plain one gives no reply. What it allocates is left to the end of the
 * process. */
void es_parse_task(const es_parser *parser, es_worker *worker, uint32_t task, es_buffer *reply);

/* In the parent, before es_parse_unwrap: whether the unit was parsed over a kept preamble. */
bool es_parse_used_preamble(const es_buffer *reply);

/* In the parent: cuts `reply` down to the stored unit, and gives its state for es_cache_put. When it holds no unit, the
 * error says why. */
bool es_parse_unwrap(es_buffer *reply, uint64_t *state, es_error *err);

#endif
