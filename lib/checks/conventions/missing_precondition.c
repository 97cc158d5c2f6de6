/* Methods must state their preconditions with a macro. It is read from the source, since it may expand to nothing. */
#include "checks/conventions/tokens.h"
#include "checks/shared/body.h"
#include "rules/conventions.h"

typedef struct stated {
    bool opens_body;
    bool has_flag;
} stated;

static bool is_ignored_macro(const es_rules *rules, const es_token *token)
{
    bool is_ignored = false;

    ES_EACH(rule, &rules->macros)
        if (es_pattern_matches(rule->match, es_intern_n(token->text, token->length)))
            is_ignored = rule->effect == ES_EFFECT_IGNORE;
    return is_ignored;
}

/* The token after a macro's name and arguments. */
static const es_token *skip_invocation(const es_definition_tokens *written, const es_token *name)
{
    return name + 1 < written->end && es_token_is(name + 1, "(") ? es_token_skip(written, name + 1) : name + 1;
}

/* False when no body follows the name, as when a macro defines the method. */
static bool read_stated(const es_rules *rules, const es_precondition_rule *rule, const es_definition_tokens *written,
                        stated *out)
{
    es_pattern *macro = rule->macro;
    const es_patterns macros = {.items = &macro, .count = 1};
    const es_token *token = written->name;
    bool is_first = true;

    while (token < written->end && !es_token_is(token, "{") && !es_token_is(token, ";"))
        token = es_token_skip(written, token);
    if (token >= written->end || !es_token_is(token, "{"))
        return false;
    const es_token *end = es_token_skip(written, token++);
    *out = (stated){0};
    while (token < end) {
        if (es_token_matches(token, &macros)) {
            out->opens_body |= is_first;
            for (const es_token *after = skip_invocation(written, token); token < after; token++)
                out->has_flag |= rule->flag && es_token_is(token, rule->flag);
        } else if (is_first && is_ignored_macro(rules, token)) {
            token = skip_invocation(written, token);
        } else {
            is_first &= es_token_is(token, ";");
            token++;
        }
    }
    return true;
}

/* The field of `this` that the register points into, through the accessors of optionals and smart pointers. */
static es_name own_field(const es_body_view *view, es_register value)
{
    const es_instruction *field =
        es_follow_back(view->producers, value, ES_THROUGH(ES_OP_LOAD) | ES_THROUGH(ES_OP_CALL));

    if (!field || field->op != ES_OP_FIELD)
        return NULL;
    const es_instruction *object = view->producers[field->field.object];
    if (object->op != ES_OP_PARAMETER || object->index != 0)
        return own_field(view, field->field.object);
    const es_member *member = es_program_member(es_inspect_program(view->analysis), field->field.key);
    return member ? member->field->name : NULL;
}

static void check_additions(es_checking *checking, const es_precondition_rule *rule, const es_body_view *view)
{
    ES_EACH(block, &view->function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = es_callee_of(view->analysis, instruction);
            es_name field = callee && es_checking_matches(checking, &rule->added_by, callee->name)
                                ? own_field(view, es_derived_from(instruction))
                                : NULL;

            if (!field || !es_patterns_match(&rule->children, field))
                continue;
            es_finding finding = {.at = view->function->sites.items[instruction->site].at,
                                  .message =
                                      es_arena_printf(checking->arena, "%s adds to %s without the precondition %s",
                                                      checking->row->definition->id, field, rule->flag),
                                  .fix = es_arena_printf(checking->arena, "Add %s to the method's %s.", rule->flag,
                                                         es_pattern_text(rule->macro)),
                                  .key = rule->flag};

            es_body_cite(view, &finding.evidence, ES_ROLE_MUTATION, instruction->site, "adds a child");
            es_checking_report(checking, finding);
        }
    }
}

static void report_method(es_checking *checking, const char *key, const char *predicate, const char *fix)
{
    const es_definition *definition = checking->row->definition;

    es_checking_report(checking,
                       (es_finding){.at = definition->at,
                                    .message = es_arena_printf(checking->arena, "%s %s", definition->id, predicate),
                                    .fix = fix,
                                    .key = key});
}

void es_check_missing_precondition(es_checking *checking)
{
    const es_rules *rules = checking->rules;
    const es_function *body = checking->row->bodies.items[0];
    const es_type *owner = es_inspect_type(checking->analysis, body->owner);

    ES_EACH(rule, &rules->preconditions) {
        es_definition_tokens written;
        stated s;

        if (body->kind != ES_FUNCTION_METHOD || !owner || !es_checking_matches(checking, &rule->classes, owner->name) ||
            !es_definition_tokens_read(checking, &written) || !read_stated(rules, rule, &written, &s))
            continue;
        if (rule->is_required && !s.opens_body)
            report_method(checking, "opening",
                          es_arena_printf(checking->arena, "does not open with %s", es_pattern_text(rule->macro)),
                          "State the method's preconditions before its first statement, even if it has none.");
        if (s.has_flag && body->is_noexcept)
            report_method(checking, "noexcept",
                          es_arena_printf(checking->arena, "is noexcept, but its precondition %s throws", rule->flag),
                          "Drop the flag and return early in that state, or remove noexcept.");
        if (!s.has_flag && !body->is_noexcept) {
            es_body_view view = es_body_view_of(checking, body, ES_EDGES_NORMAL);

            check_additions(checking, rule, &view);
        }
    }
}
