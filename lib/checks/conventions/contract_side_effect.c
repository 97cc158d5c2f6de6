/* Shipping builds leave contracts out, so a contract's condition must not change anything. */
#include "checks/shared/checking.h"
#include "ir/registers.h"

typedef struct body {
    es_checking *checking;
    const es_function *function;
    es_producers producers;
    bool *is_in_contract; /* by local: it is declared inside a contract's condition */
} body;

static es_name contract_of(const body *b, const es_instruction *instruction)
{
    return es_contract_around(b->checking->analysis, &b->function->sites.items[instruction->site]);
}

/* A name for the place at `address`; NULL when a change of it does not outlast the contract. */
static es_name lasting_name(const body *b, es_register address)
{
    es_analysis *analysis = b->checking->analysis;
    const es_function *function = b->function;
    const es_instruction *source =
        es_follow_back(b->producers, address, ES_THROUGH(ES_OP_DECAY) | ES_THROUGH(ES_OP_OFFSET));
    uint32_t pointer = source->op == ES_OP_LOAD ? es_local_at(b->producers, source->memory.address) : ES_NO_LOCAL;

    if (source->op == ES_OP_ALLOCATE || source->op == ES_OP_CONSTANT)
        return NULL;
    if (source->op == ES_OP_LOCAL)
        return b->is_in_contract[source->index] ? NULL : function->locals.items[source->index].name;
    if (source->op == ES_OP_FIELD)
        return lasting_name(b, source->field.object) ? es_inspect_observable_field(analysis, source->field.key) : NULL;
    if (source->op == ES_OP_GLOBAL)
        return es_inspect_observable_global(analysis, function, source->key);
    if (source->op == ES_OP_PARAMETER)
        return function->parameters.items[source->index].name ? function->parameters.items[source->index].name
                                                              : es_intern("*this");
    if (pointer != ES_NO_LOCAL && function->locals.items[pointer].name)
        return es_intern_printf("what %s refers to", function->locals.items[pointer].name);
    return es_intern("what a pointer or reference refers to");
}

/* Something that a call is known to change when it returns; else NULL. */
static es_name changed_by(const body *b, const es_instruction *instruction)
{
    if (es_callee_of(b->checking->analysis, instruction)->kind == ES_FUNCTION_DESTRUCTOR)
        return NULL;
    es_call_changes changes = es_probe_call(b->checking->analysis, b->checking->scratch, b->function, instruction);
    ES_EACH(change, &changes) {
        es_name object =
            change->argument < 0 ? change->name : lasting_name(b, instruction->call->arguments.items[change->argument]);

        if (object)
            return change->names_field ? change->name : object;
    }
    return NULL;
}

static void judge(const body *b, const es_part_of_row *part, const es_instruction *instruction)
{
    es_arena *arena = b->checking->arena;
    bool is_call = instruction->op == ES_OP_CALL && instruction->call->callee;
    bool is_write = instruction->op == ES_OP_STORE || instruction->op == ES_OP_COPY;
    es_name contract = is_call || is_write ? contract_of(b, instruction) : NULL;

    if (!contract)
        return;
    es_name changed = is_call ? changed_by(b, instruction) : lasting_name(b, instruction->memory.address);
    if (!changed)
        return;
    const es_trace *trace = es_trace_make(b->checking->analysis, b->function, instruction->site, NULL);
    const es_site *site = es_trace_site(trace);
    es_finding finding = {
        .at = site->at,
        .message = es_arena_printf(arena, "in %s, `%s` changes %s inside %s, so builds without contracts differ",
                                   es_part_text(arena, b->checking->row, part), site->text, changed, contract),
        .fix = "Do the work in a statement of its own, and test its result in the contract.",
        .key = es_arena_printf(arena, "%s in %s", site->text, contract)};

    es_evidence_add(arena, &finding.evidence, ES_ROLE_MUTATION, trace, es_arena_printf(arena, "changes %s", changed));
    es_checking_report(b->checking, finding);
}

void es_check_contract_side_effect(es_checking *checking)
{
    if (!checking->rules->contracts.count)
        return;
    ES_EACH(part, &checking->parts) {
        const es_function *function = part->function;
        body b = {checking, function, es_producers_of(checking->scratch, function),
                  ES_NEW_ARRAY(checking->scratch, bool, function->locals.count)};

        ES_EACH(block, &function->blocks)
            ES_EACH(instruction, &block->instructions)
                if (instruction->op == ES_OP_DECLARE)
                    b.is_in_contract[instruction->index] = contract_of(&b, instruction) != NULL;
        ES_EACH(block, &function->blocks)
            ES_EACH(instruction, &block->instructions)
                judge(&b, part, instruction);
    }
}
