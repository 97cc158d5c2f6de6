/* The questions that several kinds of inference ask. */
#include "analysis/infer/infer.h"

bool es_infer_is_denied(const es_inferring *in, es_name name)
{
    return es_patterns_match(&es_all_rules(in->analysis)->not_inferred, name);
}

bool es_infer_is_open(const es_inferring *in, es_name field)
{
    ES_EACH(rule, &es_all_rules(in->analysis)->invariants)
        if (es_patterns_match(&rule->fields, field))
            return false;
    return !es_infer_is_denied(in, field);
}

void es_infer_note_teardown(es_inferring *in, es_map *tearing_down, const es_function *body)
{
    if (!es_map_add(&in->scratch, tearing_down, body))
        return;
    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = es_infer_callee(in, instruction);

            if (callee && callee->owner == body->owner && callee->kind == ES_FUNCTION_METHOD)
                es_infer_note_teardown(in, tearing_down, callee);
        }
    }
}

const es_function *es_infer_callee(const es_inferring *in, const es_instruction *instruction)
{
    if (!instruction || instruction->op != ES_OP_CALL || !instruction->call->callee)
        return NULL;
    return es_symbol_by_key(in->analysis, instruction->call->callee)->declaration;
}

const es_model *es_infer_model(const es_inferring *in, const es_function *function)
{
    return function && function->is_modelled
               ? es_rules_model(es_all_rules(in->analysis), function->name, function->shape)
               : NULL;
}

const es_member *es_infer_field_at(const es_inferring *in, es_producers producers, es_register address)
{
    const es_instruction *source = producers[address];

    return source && source->op == ES_OP_FIELD ? es_program_member(in->analysis->program, source->field.key) : NULL;
}
