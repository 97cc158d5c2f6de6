/* Interprets a body with a worklist. Each block has a small set of pending states, and the earliest block that has any
 * runs next. A loop head widens the states that it has seen, so the walk terminates. A body that takes too much work,
 * or in which a path is lost, is treated as an unknown function. */
#include "analysis/exec/interpret.h"

#include "analysis/exec/dropped.h"
#include "analysis/exec/ownership.h"
#include "analysis/exec/rounds.h"
#include "analysis/exec/transfer.h"
#include "analysis/exec/unknown.h"
#include "analysis/exec/unwinding.h"
#include "analysis/exec/view.h"
#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"
#include "analysis/state/coarsen.h"
#include "analysis/state/garbage.h"
#include "analysis/state/lifetime.h"
#include "base/limits.h"

typedef struct walker {
    es_walk walk;
    es_states *pending; /* by block */
    es_states *seen;    /* by block and entry into its loop */
    uint8_t *entries;   /* by block: how many states have entered its loop */
    es_loop **loops;    /* by block; only when following ranges */
    es_loop *loop;      /* the innermost one whose round is running; else NULL */
    uint32_t *visits;
    uint8_t *coverage; /* by block: es_coverage_flags */
    es_block_id block; /* the current one */
    uint32_t rank;     /* of the current block */
    uint32_t next;     /* no earlier rank has states */
    es_exits ends;
    bool gives_up;
} walker;

static bool is_under_construction(const es_term *root)
{
    return root->kind == ES_POINTEE && root->a->kind == ES_ARGUMENT && root->a->op == ES_UNBORN;
}

static void finish(walker *w, es_state *state, es_states *ends)
{
    static const es_disjunct_limits limits = {ES_DISJUNCTS_EXITS};
    es_run *run = &w->walk.run;

    /* What was under construction is gone when the exception leaves. */
    for (uint32_t i = 0; state->thrown.count && i < state->cells.count; i++) {
        const es_term *root = state->cells.items[i].root;

        if (!is_under_construction(root))
            continue;
        if (run->placements.count)
            es_unwinding_note_abandoned(run, state, root);
        es_reclaim_owned(run, state, root);
    }
    if (state->thrown.count)
        ES_KEEP_IF(cell, &state->cells, !is_under_construction(cell->root));
    state = es_destroy_dropped(run, state, NULL, 0);
    es_state_collect_garbage(state, NULL, 0);
    es_states_add(run->arena, ends, state, limits);
}

/* The states that a loop head has seen, for the entry that `state` came in by. The first few states that enter a loop
 * are widened separately, so that each keeps its own iteration count. */
static es_states *seen_for_entry(walker *w, es_state *state, es_block_id block, bool is_back)
{
    unsigned shift = 2 * (w->walk.flow.rank[block] % 32);

    if (!is_back) {
        uint64_t entry = w->entries[block];

        w->visits[block] = 0;

        if (entry + 1 < ES_MOST_LOOP_ENTRIES && es_run_limits(&w->walk.run).values > 1)
            w->entries[block]++;
        state->loop_entries = (state->loop_entries & ~((uint64_t)3 << shift)) | entry << shift;
    }
    return &w->seen[(size_t)block * ES_MOST_LOOP_ENTRIES + (state->loop_entries >> shift & 3)];
}

static void go_to_header(walker *w, es_state *state, es_block_id block)
{
    es_run *run = &w->walk.run;
    uint32_t rank = w->walk.flow.rank[block];
    bool is_back = rank <= w->rank;

    if (is_back) {
        es_state_end_iteration(run->arena, state, rank + 1);
        es_state_collect_garbage(state, &w->walk.flow, block);
    }
    if (is_back && w->visits[block] > ES_MOST_LOOP_VISITS) {
        w->gives_up = true;
        return;
    }
    es_states *seen = seen_for_entry(w, state, block, is_back);
    const es_term *iterations = is_back ? es_leaf(ES_ITERATIONS, rank + 1) : NULL;
    es_state *changed =
        run->follows_ranges
            ? es_states_widen_within(run->arena, seen, state, iterations, (es_disjunct_limits){ES_DISJUNCTS_SINGLE})
            : es_states_widen(run->arena, seen, state, iterations, es_run_limits(run).shape == 1);

    ES_EACH(waiting, &w->pending[block])
        changed = *waiting == changed ? NULL : changed;
    if (changed)
        ES_PUSH(run->arena, &w->pending[block], changed);
}

static void go_to(walker *w, es_state *state, es_block_id block)
{
    es_run *run = &w->walk.run;
    const es_flow *flow = &w->walk.flow;

    state->value = NULL;
    if (state->is_dead || (w->loop && es_loop_hold(run, flow, w->loop, state, block)))
        return;
    if (block == ES_BLOCK_EXIT) {
        finish(w, state, &w->ends.thrown);
        return;
    }
    uint32_t rank = flow->rank[block];
    /* A handler's loop may release all that a container holds, even where its size is no longer known. */
    for (uint32_t i = 0; state->handler && flow->is_header[block] && i < state->cells.count; i++) {
        es_doubt_elements(state, state->cells.items[i].value);
        run->loops_in_handler = true;
    }
    state = es_destroy_dropped(run, state, flow, block);
    es_state_collect_garbage(state, flow, block);
    es_coarsen_state(run->arena, state);
    if (flow->is_header[block])
        go_to_header(w, state, block);
    else
        es_states_add(run->arena, &w->pending[block], state, es_run_limits(run));
    if (w->pending[block].count && rank < w->next)
        w->next = rank;
}

/* All entries go round together, and inner loops start anew, so that the round repeats all that the last one did. */
static void begin_round(walker *w, es_loop *loop)
{
    const es_flow *flow = &w->walk.flow;

    w->loop = loop;
    loop->leaving.count = 0;
    w->pending[loop->header].count = 0;
    for (uint32_t entry = 0; entry < ES_MOST_LOOP_ENTRIES; entry++)
        ES_EACH(state, &w->seen[(size_t)loop->header * ES_MOST_LOOP_ENTRIES + entry])
            ES_PUSH(w->walk.run.arena, &w->pending[loop->header], *state);
    for (uint32_t rank = w->rank + 1; rank <= loop->last_rank; rank++) {
        es_block_id block = flow->order[rank];

        if (!loop->members[block])
            continue;
        w->entries[block] = 0;
        memset(&w->seen[(size_t)block * ES_MOST_LOOP_ENTRIES], 0, ES_MOST_LOOP_ENTRIES * sizeof *w->seen);
    }
}

static void end_round(walker *w, es_loop *loop)
{
    es_states repeating = loop->repeating;

    loop->repeating = (es_states){0};
    w->loop = NULL;
    w->rank = loop->last_rank;
    ES_EACH(state, &repeating)
        go_to(w, *state, loop->header);
    w->loop = loop->outer;
    for (uint32_t i = 0; !w->pending[loop->header].count && i < loop->leaving.count; i++)
        go_to(w, loop->leaving.items[i].state, loop->leaving.items[i].target);
}

/* A test like `a + b < b` holds only when the sum wraps around, and is written because that can happen. */
static bool is_overflow_test(const es_term *condition, const es_term *unclobbered)
{
    if (unclobbered->kind != ES_CONSTANT || condition->kind != ES_COMPARISON || condition->flags & ES_HAS_SYMBOL)
        return false;
    for (const es_term *sum = condition->a; sum->kind == ES_SUM; sum = sum->b)
        if (sum->a->kind == ES_MAYBE_CLOBBERED && sum->a->op)
            return true;
    return false;
}

static void branch(walker *w, es_state *state, const es_term *condition, es_block_id yes, es_block_id no)
{
    es_arena *arena = w->walk.run.arena;

    if (w->loop)
        condition = es_transfer_unwrapped(state, condition);
    const es_term *unclobbered = es_unclobbered(condition);
    bool may_hold = !es_is_zero(&state->constraints, condition);
    bool may_fail = !es_is_not_zero(&state->constraints, condition);
    es_state *sides[] = {may_fail ? state : NULL, may_hold ? (may_fail ? es_state_copy(arena, state) : state) : NULL};

    for (int holds = 1; holds >= 0; holds--) {
        es_state *side = sides[holds];

        if (!side) {
            w->coverage[w->block] |= holds ? ES_NEXT_REFUTED : ES_OTHER_REFUTED;
            continue;
        }
        /* A path that requires a change by an alias or by unseen code is followed, but cannot prove a defect. */
        side->may_be_infeasible |=
            may_hold && may_fail && side->has_lost_flags && side->handler && condition->flags & ES_HAS_SYMBOL;
        if (unclobbered != condition && !(holds && is_overflow_test(condition, unclobbered)))
            side->may_be_infeasible |=
                holds ? es_is_zero(&side->constraints, unclobbered) : es_is_not_zero(&side->constraints, unclobbered);
        if (es_assume(arena, &side->constraints, condition, holds)) {
            es_note_null_test(side, condition);
            go_to(w, side, holds ? yes : no);
        } else
            w->coverage[w->block] |= holds ? ES_NEXT_REFUTED : ES_OTHER_REFUTED;
    }
}

static void enter_handler(walker *w, es_state *state, es_thrown_list taken, es_block_id block)
{
    es_handler handler = {taken, state->handler};

    state->handler = es_arena_copy(w->walk.run.arena, &handler, sizeof handler);
    state->thrown = (es_thrown_list){0};
    go_to(w, state, block);
}

static void try_handler(walker *w, es_state *state, const es_exit *exit)
{
    es_run *run = &w->walk.run;
    es_thrown_list taken = {0};
    es_thrown_list passed = {0};
    /* Only the caller knows the type of the exception that it is handling, so the match becomes a constraint. */
    const es_term *is_caught =
        exit->type && state->thrown.count == 1 && state->thrown.items[0].cause == ES_CAUSE_CURRENT
            ? es_current_is(exit->type)
            : es_any();

    ES_EACH(thrown, &state->thrown) {
        es_match match = es_handler_takes(run->analysis, exit->type, thrown);

        if (match != ES_NEVER)
            es_thrown_add(run->arena, &taken, *thrown);
        if (match != ES_ALWAYS)
            es_thrown_add(run->arena, &passed, *thrown);
    }
    w->coverage[w->block] |= (taken.count ? 0 : ES_NEXT_REFUTED) | (passed.count ? 0 : ES_OTHER_REFUTED);
    if (taken.count) {
        es_state *handling = passed.count ? es_state_copy(run->arena, state) : state;

        if (es_assume(run->arena, &handling->constraints, is_caught, true))
            enter_handler(w, handling, taken, exit->next);
    }
    if (passed.count && es_assume(run->arena, &state->constraints, is_caught, false)) {
        state->thrown = passed;
        go_to(w, state, exit->other);
    }
}

static void throw_from(walker *w, es_state *state, const es_exit *exit)
{
    es_run *run = &w->walk.run;
    es_point at = {es_trace_make(run->analysis, run->function, exit->site, NULL), 0};
    const es_site *site = es_trace_site(at.trace);
    const es_macro_rule *rule = es_macro_rule_at(run->analysis, site);
    const es_type *type = es_type_of(run->analysis, exit->type);
    es_exits exits = {0};

    if (rule) {
        es_run_rule(run, at, &rule->origin, site->macros.items[0].name);
        w->coverage[w->block] |= ES_NEXT_REFUTED;
        return;
    }
    if (exit->kind == ES_EXIT_RETHROW) {
        es_rethrow(run, state, at, &exits);
    } else {
        /* If the handled exception is only a guess about an unknown callee, so is what the handler throws. */
        bool is_guess = state->handler && es_thrown_best(&state->handler->thrown)->cause == ES_CAUSE_GUESS;

        if (exit->value)
            es_let_escape(state, es_register_value(&w->walk, state, exit->value), false);
        es_exit_throw(run, &exits, state,
                      (es_thrown){is_guess ? ES_CAUSE_GUESS : ES_CAUSE_THROW, type ? type->name : NULL, exit->type,
                                  at.trace, false});
    }
    ES_EACH(thrown, &exits.thrown)
        go_to(w, *thrown, exit->next);
}

static void leave_block(walker *w, es_state *state, const es_exit *exit)
{
    switch (exit->kind) {
    case ES_EXIT_JUMP:
        go_to(w, state, exit->next);
        break;
    case ES_EXIT_BRANCH:
        branch(w, state, es_register_value(&w->walk, state, exit->value), exit->next, exit->other);
        break;
    case ES_EXIT_RETURN:
        state->value = exit->value ? es_register_value(&w->walk, state, exit->value) : NULL;
        if (state->value && w->walk.run.uses &&
            es_is_reference(es_type_of(w->walk.run.analysis, w->walk.run.function->result)))
            es_run_add_use(&w->walk.run, state, state->value, exit->site);
        finish(w, state, &w->ends.returned);
        break;
    case ES_EXIT_THROW:
    case ES_EXIT_RETHROW:
        throw_from(w, state, exit);
        break;
    case ES_EXIT_RESUME:
        go_to(w, state, ES_BLOCK_EXIT);
        break;
    case ES_EXIT_CATCH:
        try_handler(w, state, exit);
        break;
    case ES_EXIT_UNREACHABLE:
        break;
    }
}

static void drop_registers(const es_flow *flow, es_state *state, uint32_t index)
{
    ES_KEEP_IF(binding, &state->registers, flow->last_use[binding->name] > index);
}

/* If a join has lost a guard's flag, the guard may or may not roll back. Neither path can then prove a defect. */
static void mark_if_undecided(es_run *run, const es_states *states)
{
    bool differ = false;

    for (uint32_t i = 1; i < states->count; i++) {
        es_state_update_key(run->arena, states->items[0]);
        es_state_update_key(run->arena, states->items[i]);
        differ |= states->items[i]->partition_key.safety != states->items[0]->partition_key.safety ||
                  states->items[i]->partition_key.changed != states->items[0]->partition_key.changed ||
                  states->items[i]->partition_key.resources != states->items[0]->partition_key.resources;
    }
    ES_EACH(state, states)
        (*state)->may_be_infeasible |= differ;
}

static void fork_at(walker *w, es_state *state, const es_instruction *instruction, uint32_t index, int64_t id,
                    es_states *next)
{
    es_run *run = &w->walk.run;
    bool assumes_guards = state->has_lost_flags && (state->thrown.count || state->handler);
    es_exits exits = {0};

    /* A fork copies the state, so this bounds memory too. */
    run->work += ((uint64_t)state->registers.count + state->cells.count) / ES_LARGE_STATE * ES_LARGE_STATE_WORK;
    uint64_t terminated = run->endings[ES_TERMINATED];
    uint64_t contradicted = run->endings[ES_CONTRADICTED];
    es_execute(&w->walk, state, instruction, id, &exits);
    if (!exits.returned.count && (exits.thrown.count || run->endings[ES_TERMINATED] != terminated))
        w->coverage[w->block] |= ES_STOPPED;
    else if (!exits.returned.count && run->endings[ES_CONTRADICTED] == contradicted)
        w->gives_up = true;
    run->throw_points += exits.thrown.count > 0;
    if (assumes_guards)
        mark_if_undecided(run, &exits.returned);
    ES_EACH(thrown, &exits.thrown)
        go_to(w, *thrown, instruction->unwind);
    ES_EACH(each, &exits.returned) {
        es_state *returned = *each;

        if (instruction->result)
            ES_PUSH(run->arena, &returned->registers,
                    (es_binding){instruction->result, returned->value ? returned->value : es_any()});
        returned->value = NULL;
        drop_registers(&w->walk.flow, returned, index);
        es_coarsen_state(run->arena, returned);
        es_states_add(run->arena, next, returned, es_run_limits(run));
    }
}

static void walk_block(walker *w, es_block_id id)
{
    es_run *run = &w->walk.run;
    const es_block *block = &run->function->blocks.items[id];
    es_states states = w->pending[id];

    w->pending[id] = (es_states){0};
    w->block = id;
    w->coverage[id] |= ES_ENTERED;
    if (w->walk.flow.is_header[id]) {
        w->visits[id]++;
        ES_EACH(state, &states)
            *state = es_state_copy(run->arena, *state);
    }
    for (uint32_t i = 0; i < block->instructions.count && states.count; i++) {
        const es_instruction *instruction = &block->instructions.items[i];
        int64_t point = es_flow_point(&w->walk.flow, instruction, w->rank, i);
        es_states next = {0};
        bool has_forked = false;

        run->work += states.count;
        if (run->work > ES_MOST_BODY_WORK)
            return;
        ES_EACH(state, &states) {
            if (!es_execute_simple(&w->walk, *state, instruction, point)) {
                has_forked = true;
                if (!(*state)->is_dead)
                    fork_at(w, *state, instruction, i, point, &next);
            }
        }
        states = has_forked ? next : states;
        for (uint32_t k = 0; (i + 1) % ES_COARSENING_INTERVAL == 0 && k < states.count; k++)
            es_coarsen_state(run->arena, states.items[k]);
    }
    ES_EACH(state, &states)
        if (!(*state)->is_dead) {
            w->coverage[id] |= ES_LEFT;
            leave_block(w, *state, &block->exit);
        }
}

static es_run run_for(es_analysis *analysis, es_arena *scratch, const es_function *function,
                      const es_calling_context *calling_context)
{
    return (es_run){.analysis = analysis,
                    .arena = scratch,
                    .function = function,
                    .calling_context = calling_context,
                    .summary = ES_NEW(analysis->summaries, es_summary)};
}

es_summary *es_give_up(es_analysis *analysis, const es_function *function)
{
    es_arena scratch = {0};
    es_run run = run_for(analysis, &scratch, function, &(es_calling_context){0});
    es_state *state = ES_NEW(&scratch, es_state);
    const es_term **arguments = ES_NEW_ARRAY(&scratch, const es_term *, function->parameters.count);
    bool has_object = es_is_in_memory(es_type_of(analysis, function->result));
    es_invocation call = {.callee = function,
                          .arguments = arguments,
                          .count = function->parameters.count,
                          .into = has_object ? es_argument(analysis, function, ES_RESULT_ARGUMENT) : NULL,
                          .at = {es_trace_make(analysis, function, function->blocks.items[0].exit.site, NULL), 1}};
    es_exits ends = {0};

    for (uint32_t i = 0; i < call.count; i++)
        arguments[i] = es_argument(analysis, function, (int)i);
    es_store(&run, state, es_world(), es_any(), (es_storing){.at = call.at, .is_guessed = true});
    es_invoke_unknown(&run, state, &call, ES_ASSUMPTION_LIMIT, &ends);
    analysis->engine->conclude(&run, &ends);
    es_arena_free(&scratch);
    return run.summary;
}

static walker walker_for(es_analysis *analysis, es_arena *scratch, const es_function *function,
                         const es_calling_context *calling_context)
{
    return (walker){.walk = {.run = run_for(analysis, scratch, function, calling_context),
                             .is_ignored = ES_NEW_ARRAY(scratch, bool, function->locals.count)},
                    .pending = ES_NEW_ARRAY(scratch, es_states, function->blocks.count),
                    .seen = ES_NEW_ARRAY(scratch, es_states, (size_t)function->blocks.count * ES_MOST_LOOP_ENTRIES),
                    .entries = ES_NEW_ARRAY(scratch, uint8_t, function->blocks.count),
                    .visits = ES_NEW_ARRAY(scratch, uint32_t, function->blocks.count),
                    .coverage = ES_NEW_ARRAY(scratch, uint8_t, function->blocks.count)};
}

static void assume_throughout(es_run *run, es_state *entry, es_assumption_kind kind, es_name subject)
{
    const es_trace *start = es_trace_make(run->analysis, run->function, run->function->blocks.items[0].exit.site, NULL);
    es_assumption assumption = {.kind = kind, .subject = subject, .trace = start};

    es_assumptions_add(run->arena, &entry->assumptions, assumption);
    es_run_assume(run, assumption);
}

static void walk_next(walker *w)
{
    w->rank = w->next++;
    es_block_id block = w->walk.flow.order[w->rank];
    es_loop *loop = w->loops ? w->loops[block] : NULL;

    if (w->pending[block].count) {
        if (loop && loop->header == block)
            begin_round(w, loop);
        /* A jump into the middle of a loop would mix states of different rounds. */
        w->gives_up |= loop != w->loop;
        walk_block(w, block);
    }
    while (w->loop && w->next > w->loop->last_rank)
        end_round(w, w->loop);
}

static void walk_body(walker *w, uint64_t most_work)
{
    es_run *run = &w->walk.run;
    const es_function *function = run->function;
    es_state *entry = ES_NEW(run->arena, es_state);

    es_flow_build(run, &w->walk.flow);
    es_set_own_type(run, entry);
    if (function->has_errors)
        assume_throughout(run, entry, ES_ASSUMPTION_ERRORS, function->name);
    if (function->gap)
        assume_throughout(run, entry, ES_ASSUMPTION_ARGUMENT, function->gap);
    ES_PUSH(run->arena, &w->pending[0], entry);
    w->loops = run->follows_ranges ? es_loops_of(run, &w->walk.flow) : NULL;
    while (w->next < w->walk.flow.count && !w->gives_up) {
        walk_next(w);
        w->gives_up |= run->work > most_work;
    }
}

typedef enum pass { FIRST_PASS, REFINING_PASS, RANGES_PASS } pass;

/* What one pass over a body has found. */
typedef struct pass_result {
    es_summary *summary; /* NULL when it has given up */
    bool wants_ranges;   /* as in es_run */
} pass_result;

static pass_result interpret(es_analysis *analysis, const es_function *function,
                             const es_calling_context *calling_context, pass which)
{
    es_arena scratch = {0};
    walker w = walker_for(analysis, &scratch, function, calling_context);
    es_run *run = &w.walk.run;

    run->is_refining = which == REFINING_PASS;
    run->follows_ranges = which == RANGES_PASS;
    run->is_opaque = run->follows_ranges ? es_is_opaque : NULL;
    walk_body(&w, which == FIRST_PASS ? ES_MOST_BODY_WORK : ES_MOST_REFINING_WORK);
    if (!w.gives_up)
        run->analysis->engine->conclude(run, &w.ends);
    for (uint32_t i = 0; !run->summary->throws.count && !function->is_noexcept && i < function->blocks.count; i++)
        ES_PUSH(analysis->summaries, &run->summary->coverage, w.coverage[i]);
    es_arena_free(&scratch);
    return (pass_result){w.gives_up ? NULL : run->summary, run->wants_ranges};
}

/* Whether a defect, or the doubt about a leak, arises in the body itself. Merged paths may be all that is behind it. */
static bool is_suspect(const es_function *function, const es_verdict *verdict)
{
    ES_EACH(defect, &verdict->defects)
        if (defect->holder == function)
            return true;
    ES_EACH(assumption, &verdict->assumptions)
        if (assumption->kind == ES_ASSUMPTION_LOST)
            return true;
    return false;
}

/* The summary from following ranges, if that shows that no throw changes or breaks anything; else NULL. */
static es_summary *proved_by_ranges(es_analysis *analysis, const es_function *function,
                                    const es_calling_context *calling_context, const es_summary *first)
{
    es_summary *summary = interpret(analysis, function, calling_context, RANGES_PASS).summary;

    if (!summary || summary->verdict.defects.count || !summary->throws.count || summary->verdict.exposed.place)
        return NULL;
    summary->notices = first->notices;
    return summary;
}

es_summary *es_interpret(es_analysis *analysis, const es_function *function, const es_calling_context *calling_context)
{
    bool is_for_ranges = es_asks_for_ranges(calling_context);
    es_summary *ranged = is_for_ranges ? interpret(analysis, function, calling_context, RANGES_PASS).summary : NULL;

    if (ranged)
        return ranged;
    pass_result first = interpret(analysis, function, calling_context, FIRST_PASS);
    es_summary *summary = first.summary;

    if (!summary)
        return es_give_up(analysis, function);
    if (first.wants_ranges && !is_for_ranges && es_is_worth_ranges(summary))
        ranged = proved_by_ranges(analysis, function, calling_context, summary);
    if (ranged)
        return ranged;
    bool is_worth_refining = function->definition && summary->work >= ES_LEAST_REFINED_WORK &&
                             summary->work < ES_MOST_REFINING_WORK / 2 && is_suspect(function, &summary->verdict);
    es_summary *refined =
        is_worth_refining ? interpret(analysis, function, calling_context, REFINING_PASS).summary : NULL;

    return refined ? refined : summary;
}

es_uses es_uses_in(es_analysis *analysis, es_arena *arena, const es_function *function)
{
    static const es_calling_context none;
    es_uses uses = {0};
    walker w = walker_for(analysis, arena, function, &none);

    w.walk.run.uses = &uses;
    walk_body(&w, ES_PRECISE_BODY_WORK);
    return uses;
}
