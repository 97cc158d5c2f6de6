#include "checks/core/breach.h"

#include "base/limits.h"
#include "checks/core/promise.h"
#include "checks/shared/deciding.h"
#include "checks/shared/possible.h"

/* ---- Which exceptions count ---- */

/* Whether an allocation only makes the message of another exception, which is judged by itself. */
static bool is_for_message(const es_checking *checking, const es_thrown_list *all, const es_thrown *allocation)
{
    es_frames frames = es_frames_of(checking, allocation->trace);
    const es_decision *last = frames.count ? &frames.items[frames.count - 1].decision : NULL;

    if (!last || all->count == 1)
        return false;
    ES_EACH(other, all)
        if (other->trace == allocation->trace && es_is_failed_check(checking, other))
            return last->call && !last->call->into;
    return last->is_before_throw;
}

static bool counts(const es_checking *checking, const es_thrown_list *all, const es_thrown *thrown, es_level promised)
{
    const char *comment = checking->row->definition->comment;
    bool has_precondition = comment && es_promise_has_precondition(comment);

    if (thrown->cause == ES_CAUSE_GUESS || thrown->is_doubtful)
        return false;
    if (has_precondition && es_is_failed_check(checking, thrown))
        return false;
    if (thrown->cause == ES_CAUSE_ALLOCATION)
        return (promised != ES_NOTHROW && !has_precondition) || !is_for_message(checking, all, thrown);
    /* Any other promise grants that the function can throw. A length limit is as good as running out of memory. */
    return promised != ES_NOTHROW || es_doubt_about(checking, thrown) != ES_DOUBT_VALUES;
}

/* NULL when none counts. */
static const es_thrown *best_that_counts(const es_checking *checking, const es_thrown_list *all, es_level promised)
{
    const es_thrown *best = NULL;

    ES_EACH(thrown, all)
        if ((!best || thrown->cause < best->cause) && counts(checking, all, thrown, promised))
            best = thrown;
    return best;
}

/* ---- Which changes count ---- */

/* A promise does not cover an argument that the caller has given up, as an rvalue or a copy, or has passed to be told
 * of errors. */
static bool is_of_exempt_argument(const es_analysis *analysis, const es_function *function, int index)
{
    const es_type *type = index < 0 ? NULL : es_inspect_type(analysis, function->parameters.items[index].type);
    const es_type *target = type && type->kind == ES_TYPE_REFERENCE ? es_inspect_type(analysis, type->target) : NULL;

    if (target)
        return strcmp(es_unqualified(target->name), "error_code") == 0;
    return type && (type->kind == ES_TYPE_RVALUE_REFERENCE || type->kind == ES_TYPE_CLASS);
}

/* Whether a callee with a standard container's name for changing its capacity has made the write, and has returned. */
static bool is_of_capacity(const es_trace *write, const es_trace *thrown)
{
    for (bool is_same_call = true; write->inner; write = write->inner) {
        const es_function *callee = write->inner->function;

        is_same_call = is_same_call && thrown && thrown->function == write->function && thrown->site == write->site;
        thrown = is_same_call ? thrown->inner : NULL;
        if (!is_same_call && callee->kind == ES_FUNCTION_METHOD &&
            (es_is_named(callee, "reserve") || es_is_named(callee, "rehash") || es_is_named(callee, "shrink_to_fit")))
            return true;
    }
    return false;
}

/* Whether the analysis takes each call of the function to give a new answer. */
static bool is_open_question(const es_analysis *analysis, const es_function *function, uint32_t depth)
{
    const es_function *body = es_inspect_body(analysis, function);

    if (function->is_virtual || !body)
        return function->is_virtual;
    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = es_callee_of(analysis, instruction);

            if (callee && depth < ES_DEEPEST_QUESTION && is_open_question(analysis, callee, depth + 1))
                return true;
        }
    }
    return false;
}

/* The function whose result is the condition, as it is or negated; else NULL. */
static const es_function *question_in(const es_body_view *view, es_register condition)
{
    const es_instruction *test = es_produced_by(view->producers, condition, ES_OP_BINARY);
    const es_instruction *call = es_produced_by(view->producers, test ? test->binary.left : condition, ES_OP_CALL);

    return call ? es_callee_of(view->analysis, call) : NULL;
}

/* Whether the way to the write asks one such question in two functions, so that it may need two different answers. */
static bool asks_twice(const es_checking *checking, const es_frames *frames)
{
    es_map askers = {0};

    ES_EACH(frame, frames) {
        ES_EACH(condition, &frame->decision.conditions) {
            const es_function *question = question_in(&frame->view, *condition);

            if (!question || !is_open_question(checking->analysis, question, 0))
                continue;
            if (es_map_get(&askers, question) && es_map_get(&askers, question) != frame)
                return true;
            es_map_put(checking->scratch, &askers, question, frame);
        }
    }
    return false;
}

/* Whether the destructor of a local, a temporary or a member gives memory back to an allocator. The analysis cannot
 * always tell that this memory was never the caller's. */
static bool is_cleaning_up(const es_analysis *analysis, const es_frames *frames)
{
    bool is_in_destructor = false;

    ES_EACH(frame, frames) {
        const es_call *call = frame->decision.call;
        const es_function *callee = call ? es_prototype_of(analysis, call) : NULL;

        if (callee && is_in_destructor && es_is_named(callee, "deallocate"))
            return true;
        is_in_destructor |= callee && callee->kind == ES_FUNCTION_DESTRUCTOR && !call->is_explicit_destructor;
    }
    return false;
}

static bool is_witness(const es_checking *checking, const es_proved_change *change, const es_thrown *thrown)
{
    es_frames frames = es_frames_of(checking, change->write);

    return !is_of_capacity(change->write, thrown->trace) && !is_cleaning_up(checking->analysis, &frames) &&
           !asks_twice(checking, &frames);
}

static bool changes_state(const es_checking *checking, const es_part_of_row *part, es_evidence_list *evidence)
{
    es_proved_changes changes = es_inspect_proved_changes(checking->analysis, checking->scratch, part->function);

    ES_EACH(change, &changes) {
        if (is_of_exempt_argument(checking->analysis, part->function, change->parameter))
            continue;
        const es_thrown *thrown = best_that_counts(checking, &change->thrown, ES_STRONG);

        if (!thrown || !is_witness(checking, change, thrown))
            continue;
        es_evidence_add(checking->arena, evidence, ES_ROLE_MUTATION, change->write,
                        es_arena_printf(checking->arena, "changes %s", change->name));
        es_evidence_add_throw(checking->arena, evidence, thrown);
        return true;
    }
    return false;
}

bool es_breach_find(const es_checking *checking, const es_part_of_row *part, es_level promised,
                    es_evidence_list *evidence)
{
    if (promised == ES_STRONG)
        return es_inspect_change_is_proved(checking->analysis, checking->scratch, part->function) &&
               changes_state(checking, part, evidence);
    const es_thrown *thrown =
        promised == ES_NOTHROW ? best_that_counts(checking, &part->summary->thrown, promised) : NULL;

    if (thrown)
        es_evidence_add_throw(checking->arena, evidence, thrown);
    return thrown != NULL;
}
