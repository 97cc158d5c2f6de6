/* An event's handlers may destroy entities. From each event, and for each such entity, the check follows the normal
 * paths until the entity is tested, replaced or used. */
#include "base/limits.h"
#include "checks/conventions/entities.h"
#include "rules/conventions.h"

typedef struct search {
    es_checking *checking;
    const es_event_rule *rule;
    const es_body_view *view;
    es_entity_variables variables;
    const es_instruction *event;
    uint32_t entity;
} search;

/* Whether the function tests that an entity lives: it is in the rule's `alive`, or is a predicate that calls one. */
static bool is_test(const search *s, const es_function *function, uint32_t depth)
{
    const es_type *result = es_inspect_type(s->view->analysis, function->result);

    if (es_checking_matches(s->checking, &s->rule->alive, function->name))
        return true;
    if (!result || result->kind != ES_TYPE_BOOL || depth == ES_DEEPEST_LIVENESS_TEST)
        return false;
    ES_EACH(block, &function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = es_callee_of(s->view->analysis, instruction);

            /* A test inside an assertion or another ruled macro only presumes that the entity lives. */
            if (callee && !es_macro_rule_at(s->view->analysis, &function->sites.items[instruction->site]) &&
                is_test(s, callee, depth + 1))
                return true;
        }
    }
    return false;
}

static bool is_argument_of(const search *s, const es_instruction *call)
{
    ES_EACH(argument, &call->call->arguments)
        if (es_entity_in(&s->variables, *argument) == s->entity)
            return true;
    return false;
}

static bool is_captured(const search *s, const es_function *callee)
{
    const es_type *owner = es_inspect_type(s->view->analysis, callee->owner);

    for (uint32_t i = 0; owner && owner->is_closure && i < owner->fields.count; i++)
        if (strcmp(es_unqualified(owner->fields.items[i].name), es_entity_name(&s->variables, s->entity)) == 0)
            return true;
    return false;
}

/* Whether the address is that of one of the entity's fields, the safe ones aside. */
static bool is_member(const search *s, es_register address)
{
    const es_instruction *producer = s->view->producers[address];
    const es_member *member = producer->op == ES_OP_FIELD
                                  ? es_program_member(es_inspect_program(s->view->analysis), producer->field.key)
                                  : NULL;

    return member && es_entity_in(&s->variables, producer->field.object) == s->entity &&
           !es_checking_matches(s->checking, &s->rule->safe, member->field->name);
}

typedef enum step { PASSES, ENDS_RISK, USES } step;

static step step_of(const search *s, const es_instruction *instruction)
{
    const es_function *callee = es_callee_of(s->view->analysis, instruction);

    if (es_entity_set_by(&s->variables, instruction) == s->entity)
        return ENDS_RISK;
    if (instruction->op == ES_OP_STORE || instruction->op == ES_OP_LOAD)
        return is_member(s, instruction->memory.address) ? USES : PASSES;
    if (instruction->op != ES_OP_CALL || (callee && es_entity_is_handle_operation(&s->variables, callee)))
        return PASSES;
    bool is_argument = is_argument_of(s, instruction);
    if (callee && (is_argument || is_captured(s, callee)) && is_test(s, callee, 0))
        return ENDS_RISK;
    if (callee && es_checking_matches(s->checking, &s->rule->safe, callee->name))
        return PASSES;
    const es_registers *arguments = &instruction->call->arguments;
    return is_argument || (arguments->count && is_member(s, arguments->items[0])) ? USES : PASSES;
}

static void report(const search *s, const es_instruction *use)
{
    es_checking *checking = s->checking;
    const es_site *sites = s->view->function->sites.items;
    es_name name = es_entity_name(&s->variables, s->entity);
    es_finding finding = {.at = sites[use->site].at,
                          .message = es_arena_printf(checking->arena,
                                                     "%s uses `%s` after `%s`, whose handlers may have destroyed it",
                                                     checking->row->definition->id, name, sites[s->event->site].text),
                          .fix = "After the event, test that the entity still lives, and stop if it does not.",
                          .key = es_arena_printf(checking->arena, "%s in %s", name, sites[use->site].text)};

    es_body_cite(s->view, &finding.evidence, ES_ROLE_RELEASE, s->event->site, "runs handlers that may destroy it");
    es_body_cite(s->view, &finding.evidence, ES_ROLE_MUTATION, use->site, "uses it untested");
    es_checking_report(checking, finding);
}

static es_visit find_use(void *context, es_block_id id, uint32_t first)
{
    const search *s = context;
    const es_block *block = &s->view->function->blocks.items[id];

    for (uint32_t i = first; i < block->instructions.count; i++) {
        step outcome = step_of(s, &block->instructions.items[i]);

        if (outcome == USES)
            report(s, &block->instructions.items[i]);
        if (outcome != PASSES)
            return ES_VISIT_PRUNE;
    }
    return ES_VISIT_CONTINUE;
}

/* Whether the entity is an argument of the event, or has the event as a member. */
static bool takes_part(const search *s)
{
    const es_instruction *object = s->view->producers[es_derived_from(s->event)];

    return is_argument_of(s, s->event) ||
           (object && object->op == ES_OP_FIELD && es_entity_in(&s->variables, object->field.object) == s->entity);
}

static void check_body(search *s)
{
    const es_function *function = s->view->function;

    ES_EACH(block, &function->blocks) {
        for (uint32_t i = 0; i < block->instructions.count; i++) {
            const es_function *callee = es_callee_of(s->view->analysis, &block->instructions.items[i]);

            if (!callee || !es_checking_matches(s->checking, &s->rule->fire, callee->name))
                continue;
            if (!s->variables.view)
                s->variables = es_entity_variables_of(s->view, &s->rule->entities);
            s->event = &block->instructions.items[i];
            for (s->entity = 0; s->entity < s->variables.count; s->entity++) {
                if (!s->variables.is_entity[s->entity] || !es_entity_name(&s->variables, s->entity) ||
                    !(s->rule->affects_all || takes_part(s)))
                    continue;
                es_cfg_search(&s->view->cfg, (es_block_id)(block - function->blocks.items), i + 1, find_use, s);
            }
        }
    }
}

void es_check_stale_after_event(es_checking *checking)
{
    ES_EACH(rule, &checking->rules->events) {
        ES_EACH(part, &checking->parts) {
            if (part->kind == ES_PART_CALLEE || es_checking_matches(checking, &rule->fire, part->function->name))
                continue;
            es_body_view view = es_body_view_of(checking, part->function, ES_EDGES_NORMAL);
            check_body(&(search){.checking = checking, .rule = rule, .view = &view});
        }
    }
}
