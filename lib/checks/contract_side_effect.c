/* A contract vanishes from shipping builds, and with it whatever its condition does. */
#include "analysis/exec/contract.h"
#include "analysis/query/policy.h"
#include "analysis/verdict/witness.h"
#include "checks/checking.h"

typedef struct body {
    es_checking *checking;
    es_arena *scratch;
    const es_function *function;
    const es_instruction **definitions; /* by register */
    bool *is_conditions_own;            /* by local: it vanishes with the condition */
} body;

static es_name contract_of(const body *b, const es_instruction *instruction)
{
    return es_contract_around(b->checking->analysis, &b->function->sites.items[instruction->site]);
}

/* What lies at `address`, in words; NULL when a change of it is of no account. */
static es_name lasting_name(const body *b, es_register address)
{
    es_analysis *analysis = b->checking->analysis;
    const es_instruction *source = b->definitions[address];
    const es_term *place;

    switch (source->op) {
    case ES_OP_LOCAL:
        return b->is_conditions_own[source->index] ? NULL : b->function->locals.items[source->index].name;
    case ES_OP_FIELD:
        place = es_field_slot(analysis, source->field.key);
        return es_is_observable(place) && lasting_name(b, source->field.object) ? place->slot->name : NULL;
    case ES_OP_GLOBAL:
        place = es_global_place(analysis, source->key);
        return es_is_observable(place) ? es_describe_place_in(analysis, b->function, place) : NULL;
    case ES_OP_DECAY:
        return lasting_name(b, source->operand);
    case ES_OP_OFFSET:
        return lasting_name(b, source->binary.left);
    case ES_OP_PARAMETER:
        return b->function->parameters.items[source->index].name ? b->function->parameters.items[source->index].name
                                                                 : es_intern("*this");
    case ES_OP_LOAD:
        source = b->definitions[source->memory.address];
        if (source->op == ES_OP_LOCAL && b->function->locals.items[source->index].name)
            return es_intern_printf("what %s refers to", b->function->locals.items[source->index].name);
        break;
    case ES_OP_ALLOCATE:
    case ES_OP_CONSTANT:
        return NULL;
    default:
        break;
    }
    return es_intern("what a pointer or reference refers to");
}

static es_name lasting_change(const body *b, const es_call *call, const es_function *callee, const es_term *place)
{
    const es_term *root = es_root(place);
    es_name name = es_describe_place_in(b->checking->analysis, callee, place);

    if (root->kind != ES_POINTEE || root->a->kind != ES_ARGUMENT || root->a->n < 0)
        return name;
    es_name argument = lasting_name(b, call->arguments.items[root->a->n]);
    bool names_field = !callee->is_modelled && strstr(name, "::");
    return argument && names_field ? name : argument;
}

/* Something that a call is known to change when it returns; else NULL. */
static es_name changed_by(const body *b, const es_instruction *instruction)
{
    es_analysis *analysis = b->checking->analysis;
    const es_call *call = instruction->call;
    const es_function *callee = es_program_symbol(analysis->program, call->callee)->declaration;
    es_run run = {.analysis = analysis,
                  .arena = b->scratch,
                  .function = callee,
                  .calling_context = &(es_calling_context){0},
                  .summary = ES_NEW(b->scratch, es_summary)};
    const es_term **arguments = ES_NEW_ARRAY(b->scratch, const es_term *, callee->parameters.count);
    es_exits exits = {0};

    if (callee->kind == ES_FUNCTION_DESTRUCTOR || call->arguments.count < callee->parameters.count)
        return NULL;
    for (uint32_t i = 0; i < callee->parameters.count; i++)
        arguments[i] = es_argument(analysis, callee, (int)i);
    es_invoke(&run, ES_NEW(b->scratch, es_state),
              &(es_invocation){.callee = callee,
                               .arguments = arguments,
                               .count = callee->parameters.count,
                               .into = call->into ? es_argument(analysis, callee, ES_RESULT_ARGUMENT) : NULL,
                               .receiver = call->receiver,
                               .at = {es_trace_make(analysis, b->function, instruction->site, NULL), 1}},
              &exits);
    ES_EACH(state, &exits.returned) {
        es_changes changes = {0};

        ES_EACH(cell, &(*state)->cells)
            if (!es_is_private_root(cell->root))
                es_cell_changes(b->scratch, cell, &changes);
        ES_EACH(change, &changes) {
            const es_write *write = es_state_explain(*state, change->place);
            bool is_known =
                write && !write->is_guessed && es_is_observable(change->place) && !es_change_is_void(*state, *change);
            es_name name = is_known ? lasting_change(b, call, callee, change->place) : NULL;

            if (name)
                return name;
        }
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
    es_arena scratch = {0};

    for (uint32_t i = 0; checking->analysis->rules->contracts.count && i < checking->parts.count; i++) {
        const es_part_of_row *part = &checking->parts.items[i];
        const es_function *function = part->function;
        body b = {checking, &scratch, function,
                  ES_NEW_ARRAY(&scratch, const es_instruction *, function->register_count),
                  ES_NEW_ARRAY(&scratch, bool, function->locals.count)};

        ES_EACH(block, &function->blocks) {
            ES_EACH(instruction, &block->instructions) {
                if (instruction->result)
                    b.definitions[instruction->result] = instruction;
                if (instruction->op == ES_OP_DECLARE)
                    b.is_conditions_own[instruction->index] = contract_of(&b, instruction) != NULL;
            }
        }
        ES_EACH(block, &function->blocks)
            ES_EACH(instruction, &block->instructions)
                judge(&b, part, instruction);
    }
    es_arena_free(&scratch);
}
