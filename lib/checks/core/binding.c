#include "checks/core/binding.h"

const char *es_level_in_words(es_arena *arena, const es_result *row)
{
    const char *level = es_level_name(row->level);

    if (row->is_for_any_argument && row->condition)
        return es_arena_printf(arena, "%s for some template arguments: \"%s\"", level, row->condition);
    return row->instantiation ? es_arena_printf(arena, "%s in %s", level, row->instantiation) : level;
}

/* NULL when the row has the level. */
static const char *describe_shortfall(es_arena *arena, const es_result *row, es_level level)
{
    if (row->review && row->review->level <= level)
        return NULL;
    if (row->review)
        return es_arena_printf(arena, "%s reviewed it as %s", row->review->reviewer, es_level_name(row->review->level));
    if (row->level > level)
        return es_arena_printf(arena, "is %s%s", row->assumed ? "assumed to be " : "", es_level_in_words(arena, row));
    return row->assumed ? es_arena_printf(arena, "is only assumed to be %s", es_level_in_words(arena, row)) : NULL;
}

static const char *fix_for(es_arena *arena, const es_result *row, const es_obligation *obligation)
{
    if (row->assumed && !row->review)
        return es_arena_printf(arena, "Settle the assumptions with a rule or a review, change the code, or %s.",
                               obligation->retreat);
    return es_arena_printf(arena, "Change the code, or %s.", obligation->retreat);
}

void es_hold_to(es_checking *checking, es_obligation obligation)
{
    es_arena *arena = checking->arena;
    const es_result *row = checking->row;
    const char *level = es_level_name(obligation.level);
    const char *shortfall = describe_shortfall(arena, row, obligation.level);
    const es_location *rule = obligation.rule;

    if (!shortfall)
        return;
    const char *source = rule ? es_arena_printf(arena, " (%s:%u)", rule->file, rule->line) : "";

    es_checking_report(checking,
                       (es_finding){.at = row->definition->at,
                                    .message = es_arena_printf(arena, "%s %s %s%s, but %s", row->definition->id,
                                                               obligation.claim, level, source, shortfall),
                                    .fix = fix_for(arena, row, &obligation),
                                    .key = level,
                                    .evidence = row->chains,
                                    .is_binding = checking->severity == ES_ERROR});
}
