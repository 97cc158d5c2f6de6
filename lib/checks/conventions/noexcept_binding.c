/* Since C++17 noexcept is part of a function's type, and a registration that knows only plain types refuses it. */
#include "checks/conventions/tokens.h"
#include "checks/shared/body.h"
#include "rules/conventions.h"

static const char fix[] = "Remove noexcept, or bind a wrapper that lacks it.";

static void check_call(es_checking *checking, const es_body_view *view, const es_instruction *call)
{
    const es_site *site = &view->function->sites.items[call->site];
    const es_function *callee = es_callee_of(view->analysis, call);

    ES_EACH(argument, &call->call->arguments) {
        const es_function *bound = es_function_in(view->analysis, view->producers, *argument);
        bool binds = false;

        /* The C library's functions are not the project's to change. */
        if (!bound || !bound->is_noexcept || bound->is_extern_c)
            continue;
        ES_EACH(rule, &es_inspect_rules(view->analysis)->bindings)
            binds |=
                es_site_is_from(site, &rule->macros) || (callee && es_patterns_match(&rule->functions, callee->name));
        if (!binds)
            continue;
        es_finding finding = {.at = site->at,
                              .message = es_arena_printf(checking->arena, "%s binds %s, which is noexcept",
                                                         checking->row->definition->id, bound->name),
                              .fix = fix,
                              .key = bound->name};

        es_body_cite(view, &finding.evidence, ES_ROLE_THROW, call->site, "fails at registration");
        es_checking_report(checking, finding);
    }
}

static void check_marker(es_checking *checking, const es_patterns *markers)
{
    const es_definition *definition = checking->row->definition;
    es_definition_tokens written;

    if (!markers->count || !checking->row->is_noexcept || !es_file_may_mention(checking, markers) ||
        !es_definition_tokens_read(checking, &written))
        return;
    for (const es_token *token = written.name; token-- > written.first;) {
        if (es_token_is(token, ";") || es_token_is(token, "}"))
            break;
        if (es_token_matches(token, markers))
            es_checking_report(checking, (es_finding){.at = definition->at,
                                                      .message = es_arena_printf(
                                                          checking->arena, "%s is bound by %.*s, but is noexcept",
                                                          definition->id, (int)token->length, token->text),
                                                      .fix = fix,
                                                      .key = "marked",
                                                      .evidence = checking->row->chains});
    }
}

void es_check_noexcept_binding(es_checking *checking)
{
    const es_rules *rules = checking->rules;

    ES_EACH(rule, &rules->bindings)
        check_marker(checking, &rule->markers);
    ES_EACH(part, &checking->parts) {
        if (!rules->bindings.count || part->kind == ES_PART_CALLEE)
            continue;
        es_body_view view = es_body_view_of(checking, part->function, ES_EDGES_NORMAL);
        ES_EACH(block, &part->function->blocks)
            ES_EACH(instruction, &block->instructions)
                if (instruction->op == ES_OP_CALL)
                    check_call(checking, &view, instruction);
    }
}
