/* Follows the code after a call, with a given status, up to the first throw. */
#include "analysis/infer/status.h"

#include "base/limits.h"
#include "ir/cfg.h"

typedef struct reading {
    es_inferring *in;
    const es_function *body;
    es_producers producers;
    const es_instruction *call; /* that gives the status; in a helper, the parameter that takes it */
    int64_t status;
    uint32_t depth;
} reading;

/* The register last stored in the local at `address`, if the body stores there just once. */
static es_register stored_in(const reading *r, es_register address)
{
    uint32_t local = es_local_at(r->producers, address);
    es_register value = 0;

    ES_EACH(block, &r->body->blocks)
        ES_EACH(instruction, &block->instructions)
            if (local != ES_NO_LOCAL && instruction->op == ES_OP_STORE &&
                instruction->memory.value == r->call->result &&
                es_local_at(r->producers, instruction->memory.address) == local)
                value = instruction->memory.value;
    return value;
}

/* False unless the value follows from the status and constants. */
static bool evaluate(const reading *r, es_register name, int64_t *out)
{
    const es_instruction *source = r->producers[name];
    int64_t left, right;

    if (!source)
        return false;
    *out = source->op == ES_OP_CONSTANT ? source->constant : r->status;
    if (source == r->call || source->op == ES_OP_CONSTANT)
        return true;
    if (source->op == ES_OP_CONVERT)
        return evaluate(r, source->convert.operand, out);
    if (source->op == ES_OP_LOAD)
        return evaluate(r, stored_in(r, source->memory.address), out);
    if (source->op != ES_OP_BINARY || source->binary.op < ES_EQUAL || !evaluate(r, source->binary.left, &left) ||
        !evaluate(r, source->binary.right, &right))
        return false;
    const bool truths[] = {left == right, left != right, left<right, left <= right, left> right, left >= right};
    *out = truths[source->binary.op - ES_EQUAL];
    return true;
}

typedef struct aftermath {
    bool is_tested;   /* the status has decided a branch */
    bool throws;      /* ... and a throw follows, with no other test in between */
    bool is_given_up; /* the release, or an owner that is given it, comes before that throw */
} aftermath;

static bool names_release(const reading *r, const es_instruction *instruction, const es_function *release)
{
    return es_infer_callee(r->in, instruction) == release ||
           (instruction->op == ES_OP_FUNCTION && instruction->key == release->key);
}

static aftermath follow(const reading *r, es_block_id start, const es_function *release);

/* What a helper does that is passed the status. */
static aftermath follow_into(const reading *r, const es_instruction *call, const es_function *release)
{
    const es_function *callee = es_infer_callee(r->in, call);
    int64_t value;

    for (uint32_t i = 0;
         callee && callee->blocks.count && r->depth < ES_MOST_STATUS_HELPERS && i < call->call->arguments.count; i++) {
        es_register argument = call->call->arguments.items[i];

        if (!evaluate(r, argument, &value) || es_produced_by(r->producers, argument, ES_OP_CONSTANT))
            continue;
        ES_EACH(parameter, &callee->blocks.items[0].instructions)
            if (parameter->op == ES_OP_PARAMETER && parameter->index == i)
                return follow(
                    &(reading){r->in, callee, es_producers_of(&r->in->scratch, callee), parameter, value, r->depth + 1},
                    0, release);
    }
    return (aftermath){0};
}

static aftermath follow(const reading *r, es_block_id start, const es_function *release)
{
    aftermath found = {0};
    bool is_after = false;
    es_block_id id = start;

    for (uint32_t steps = 0; steps < r->body->blocks.count; steps++) {
        const es_block *block = &r->body->blocks.items[id];
        int64_t truth = 1;

        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = es_infer_callee(r->in, instruction);

            found.is_given_up |= is_after && names_release(r, instruction, release);
            found.throws |= is_after && callee && callee->is_noreturn;
            aftermath helper = is_after && !found.throws ? follow_into(r, instruction, release) : (aftermath){0};
            found.is_tested |= helper.is_tested;
            found.is_given_up |= helper.throws && helper.is_given_up;
            if (helper.throws)
                return (aftermath){true, true, found.is_given_up};
            is_after |= instruction == r->call;
        }
        found.throws |= block->exit.kind == ES_EXIT_THROW;
        /* A free choice is one between two orders of evaluation. */
        if (block->exit.kind == ES_EXIT_BRANCH && r->producers[block->exit.value]->op != ES_OP_OPAQUE) {
            if (!evaluate(r, block->exit.value, &truth))
                break;
            found.is_tested = true;
        } else if (block->exit.kind != ES_EXIT_JUMP && block->exit.kind != ES_EXIT_BRANCH) {
            break;
        }
        id = truth ? block->exit.next : block->exit.other;
    }
    found.throws &= found.is_tested;
    return found;
}

void es_infer_status(es_inferring *in, const es_function *body, const es_instruction *acquisition,
                     es_handle_function *handle)
{
    static const int64_t usual[] = {0, 1, -1};
    reading r = {in, body, es_producers_of(&in->scratch, body), acquisition, 0, 0};
    aftermath after[ES_COUNT(usual)];
    es_block_id start = 0;

    for (es_block_id id = 0; id < body->blocks.count; id++)
        ES_EACH(instruction, &body->blocks.items[id].instructions)
            start = instruction == acquisition ? id : start;
    for (size_t i = 0; i < ES_COUNT(usual); i++) {
        r.status = usual[i];
        after[i] = follow(&r, start, handle->release);
        handle->holds_on_failure |= after[i].throws && after[i].is_given_up;
    }
    if (handle->knows_success || (after[0].throws == after[1].throws && after[0].throws == after[2].throws))
        return;
    handle->knows_success = !after[0].throws || !after[1].throws;
    handle->success = after[0].throws;
}
