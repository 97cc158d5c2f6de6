/* Statements other than loops and handlers. Dead branches are lowered too, since a label may lie inside one. */
#include "base/limits.h"
#include "front/lower/lowering.h"
#include "front/semantics/constants.h"

typedef struct jump {
    es_block_id from;
    es_cleanup *cleanups;
} jump;

struct es_label {
    CXCursor statement;
    es_jump_target target;
    ES_ARRAY(jump) jumps;
};

struct es_switch {
    es_register value;
    es_name type;
    es_block_id test; /* the unfinished end of the chain of comparisons */
    es_block_id otherwise;
    bool is_constant;
    int64_t constant;
};

void es_lower_scope(es_builder *b, CXCursor statement)
{
    es_cleanup *mark = b->cleanups;

    if (es_cursor_exists(statement))
        es_lower_statement(b, statement);
    es_cleanup_leave(b, mark);
}

static void lower_children(es_builder *b, CXCursor parent)
{
    es_cursors children = es_children(&b->scratch, parent);

    ES_EACH(child, &children) {
        if (b->blocks.items[b->block].instructions.count >= ES_LONG_BLOCK)
            es_build_enter(b, es_build_block(b));
        es_lower_statement(b, *child);
    }
}

static void enter_label(es_builder *b, CXCursor statement);

/* The statement after its labels. With `enters`, the labels' blocks are entered. */
static CXCursor after_labels(es_builder *b, CXCursor statement, bool enters)
{
    while (statement.kind == CXCursor_LabelStmt) {
        es_cursors children = es_children(&b->scratch, statement);

        if (enters)
            enter_label(b, statement);
        statement = children.count ? children.items[children.count - 1] : es_clang.getNullCursor();
    }
    return statement;
}

/* `({ statements; value; })`. The value may have labels, and empty statements after it. */
es_lowered es_lower_statement_expression(es_builder *b, CXCursor expression, es_goal goal)
{
    es_typed type = es_typed_of(b, expression);
    es_cursors blocks = es_children(&b->scratch, expression);
    es_cursors statements = blocks.count ? es_children(&b->scratch, blocks.items[0]) : blocks;

    while (statements.count && statements.items[statements.count - 1].kind == CXCursor_NullStmt)
        statements.count--;
    bool has_value = type.kind != ES_TYPE_VOID && statements.count &&
                     es_clang.isExpression(after_labels(b, statements.items[statements.count - 1], false).kind);
    es_new_object object = has_value && es_typed_is_object(type) ? es_object_begin(b, type, goal) : (es_new_object){0};
    es_cleanup *mark = b->cleanups;
    es_register value = 0;

    for (uint32_t i = 0; i + has_value < statements.count; i++)
        es_lower_statement(b, statements.items[i]);
    CXCursor last = has_value ? after_labels(b, statements.items[statements.count - 1], true) : expression;
    if (object.address)
        es_full_initialise(b, (es_cleanup){.type = type, .object.address = object.address}, last, NULL);
    else if (has_value)
        value = es_full_value(b, last, type, false);
    es_cleanup_leave(b, mark);
    return object.address ? es_object_end(b, object) : es_lowered_value(value);
}

/* ---- Selection ---- */

void es_lower_init_statement(es_builder *b, const es_statement_parts *parts)
{
    if (es_cursor_exists(parts->init))
        es_lower_statement(b, parts->init);
    ES_EACH(variable, &parts->hidden_init)
        es_lower_declaration(b, *variable);
    if (parts->has_hidden_init && !parts->hidden_init.count)
        es_lower_unseen(b, "init statement");
}

/* `if consteval` and `if !consteval`. Where a macro hides which it is, both branches count. */
static void branch_at_run_time(es_builder *b, es_name second, es_block_id then, es_block_id otherwise)
{
    if (strcmp(second, "consteval") == 0)
        es_build_jump(b, otherwise);
    else if (strcmp(second, "!") == 0 || strcmp(second, "not") == 0)
        es_build_jump(b, then);
    else
        es_build_branch(b, es_build_opaque(b, b->bool_type, 0), then, otherwise);
}

/* The outcome of a test of a constant that libclang would fold wrongly. */
static es_register unknown_outcome(es_builder *b)
{
    return es_build_unknown(b, ES_UNKNOWN_CONSTANT, false, (es_inputs){0}, b->bool_type);
}

static void lower_if(es_builder *b, CXCursor statement)
{
    es_statement_parts parts = es_statement_parts_of(b->entities->tu, statement);
    es_block_id then = es_build_block(b), otherwise = es_build_block(b), end = es_build_block(b);
    es_name second = es_syntax_token(b, statement, 1);
    es_cleanup *mark = b->cleanups;
    int64_t constant;

    es_lower_init_statement(b, &parts);
    es_lower_declaration(b, parts.variable);
    if (!es_cursor_exists(parts.condition) && parts.body.kind == CXCursor_CompoundStmt)
        branch_at_run_time(b, second, then, otherwise);
    else if (strcmp(second, "constexpr") != 0)
        es_full_branch(b, parts.condition, then, otherwise);
    else if (es_constant_depends_on_context(b->entities->sema, parts.condition))
        es_build_branch(b, unknown_outcome(b), then, otherwise);
    else if (es_syntax_fold(b, parts.condition, &constant))
        es_build_jump(b, constant ? then : otherwise);
    else
        es_build_branch(b, es_build_opaque(b, b->bool_type, 0), then, otherwise);

    b->block = then;
    es_lower_scope(b, parts.body);
    es_build_jump(b, end);
    b->block = otherwise;
    es_lower_scope(b, parts.otherwise);
    es_build_enter(b, end);
    es_cleanup_leave(b, mark);
}

static void lower_switch(es_builder *b, CXCursor statement)
{
    es_statement_parts parts = es_statement_parts_of(b->entities->tu, statement);
    es_cleanup *mark = b->cleanups;
    es_jump_target outer_break = b->on_break;
    es_switch *outer = b->in_switch;

    es_lower_init_statement(b, &parts);
    es_lower_declaration(b, parts.variable);
    es_typed type = es_typed_of(b, parts.condition);
    if (!es_typed_is_integral(type))
        type = (es_typed){.key = b->index_type, .kind = ES_TYPE_INTEGER};

    es_switch state = {.value = es_full_value(b, parts.condition, type, false), .type = type.key};
    state.is_constant = es_syntax_fold(b, parts.condition, &state.constant);
    state.test = b->block;
    b->on_break = (es_jump_target){state.otherwise = es_build_block(b), b->cleanups};
    b->in_switch = &state;
    b->block = es_build_block(b);
    es_lower_scope(b, parts.body);
    es_build_jump(b, b->on_break.block);
    b->block = state.test;
    es_build_jump(b, state.otherwise);

    b->block = b->on_break.block;
    b->on_break = outer_break;
    b->in_switch = outer;
    es_cleanup_leave(b, mark);
}

/* Adds to the chain the test for `case low:` or `case low ... high:`. */
static void test_case(es_builder *b, es_switch *state, CXCursor from, CXCursor to, es_block_id body)
{
    int64_t low, high;
    es_register matches;

    b->block = state->test;
    if (es_constant_depends_on_context(b->entities->sema, from) ||
        es_constant_depends_on_context(b->entities->sema, to)) {
        matches = unknown_outcome(b);
    } else if (!es_syntax_fold(b, from, &low) || !es_syntax_fold(b, to, &high)) {
        matches = es_build_opaque(b, b->bool_type, 0);
    } else if (low != high) {
        es_register above =
            es_build_binary(b, ES_GREATER_EQUAL, state->type, state->value, es_build_constant(b, state->type, low));
        es_register below =
            es_build_binary(b, ES_LESS_EQUAL, state->type, state->value, es_build_constant(b, state->type, high));

        matches = es_build_binary(b, ES_AND, b->bool_type, above, below);
    } else if (state->is_constant) {
        if (state->constant == low)
            es_build_jump(b, body);
        state->test = b->block;
        return;
    } else {
        matches = es_build_binary(b, ES_EQUAL, state->type, state->value, es_build_constant(b, state->type, low));
    }
    state->test = es_build_block(b);
    es_build_branch(b, matches, body, state->test);
}

static void lower_case(es_builder *b, CXCursor statement)
{
    es_cursors children = es_children(&b->scratch, statement);
    es_block_id body = es_build_block(b);

    es_build_jump(b, body);
    if (b->in_switch && statement.kind == CXCursor_DefaultStmt)
        b->in_switch->otherwise = body;
    else if (b->in_switch && children.count > 1)
        test_case(b, b->in_switch, children.items[0], children.items[children.count - 2], body);
    b->block = body;
    if (children.count)
        es_lower_statement(b, children.items[children.count - 1]);
}

/* ---- Jumps ---- */

static void leave_for(es_builder *b, es_jump_target target)
{
    es_cleanup_run(b, target.cleanups);
    es_build_jump(b, target.block);
}

static es_label *label_of(es_builder *b, CXCursor statement)
{
    CXSourceLocation at = es_clang.getCursorLocation(statement);

    ES_EACH(known, &b->labels)
        if (es_clang.equalLocations(es_clang.getCursorLocation((*known)->statement), at))
            return *known;
    es_label *label = ES_NEW(&b->scratch, es_label);
    label->statement = statement;
    label->target.block = es_build_block(b);
    ES_PUSH(&b->scratch, &b->labels, label);
    return label;
}

static void enter_label(es_builder *b, CXCursor statement)
{
    es_label *label = label_of(b, statement);

    label->target.cleanups = b->cleanups;
    es_build_enter(b, label->target.block);
}

/* The block stays unfinished until it is known which scopes the jump leaves. */
static void jump_to_label(es_builder *b, CXCursor statement)
{
    es_label *label = label_of(b, statement);

    ES_PUSH(&b->scratch, &label->jumps, (jump){b->block, b->cleanups});
    b->block = es_build_block(b);
}

/* A computed `goto` may go to any label whose address is taken. */
static enum CXChildVisitResult branch_to_address(CXCursor cursor, CXCursor parent, CXClientData data)
{
    es_builder *b = data;

    if (cursor.kind == CXCursor_LabelRef && parent.kind == CXCursor_AddrLabelExpr) {
        es_block_id next = es_build_if(b, es_build_opaque(b, b->bool_type, 0));

        jump_to_label(b, es_clang.getCursorReferenced(cursor));
        b->block = next;
    }
    return cursor.kind == CXCursor_LambdaExpr ? CXChildVisit_Continue : CXChildVisit_Recurse;
}

void es_lower_resolve_jumps(es_builder *b)
{
    ES_EACH(label, &b->labels)
        ES_EACH(pending, &(*label)->jumps) {
            b->block = pending->from;
            b->cleanups = pending->cleanups;
            es_cleanup_run(b, es_cleanup_common(pending->cleanups, (*label)->target.cleanups));
            es_build_jump(b, (*label)->target.block);
        }
}

static void lower_return(es_builder *b, CXCursor statement)
{
    CXCursor operand = es_syntax_last_operand(b, statement);
    es_register value = 0;

    if (es_cursor_exists(operand) && b->result.kind == ES_TYPE_VOID) {
        es_full_effects(b, operand);
    } else if (es_cursor_exists(operand) && es_typed_is_object(b->result)) {
        es_register address = es_build_value(b, (es_instruction){.op = ES_OP_RESULT, .type = b->address_type});

        es_full_initialise(b, (es_cleanup){.type = b->result, .object.address = address}, operand, NULL);
    } else if (es_cursor_exists(operand)) {
        value = es_full_value(b, operand, b->result, false);
    }
    es_cleanup_run(b, NULL);
    es_build_exit(b, (es_exit){.kind = ES_EXIT_RETURN, .value = value});
}

/* ---- The rest ---- */

static void lower_unmodelled(es_builder *b, const char *what, bool may_throw, CXCursor statement)
{
    es_full_scope scope = es_full_begin(b);
    es_cursors children = es_children(&b->scratch, statement);

    es_lower_unknown(b, what, may_throw, es_syntax_operands(b, statement), (es_typed){.kind = ES_TYPE_VOID},
                     (es_goal){0});
    es_full_end(b, scope);
    ES_EACH(child, &children)
        if (es_clang.isStatement(child->kind))
            es_lower_scope(b, *child);
}

/* `[[likely]] statement`, or `co_return`. */
static void lower_unexposed(es_builder *b, CXCursor statement)
{
    if (strcmp(es_syntax_token(b, statement, 0), "co_return") == 0) {
        lower_unmodelled(b, "co_return", true, statement);
        es_cleanup_run(b, NULL);
        es_build_exit(b, (es_exit){.kind = ES_EXIT_RETURN});
    } else {
        lower_children(b, statement);
    }
}

static void dispatch(es_builder *b, CXCursor statement)
{
    es_cleanup *mark = b->cleanups;
    es_cursors children;

    switch (statement.kind) {
    case CXCursor_NullStmt:
        break;
    case CXCursor_CompoundStmt:
        lower_children(b, statement);
        es_cleanup_leave(b, mark);
        break;
    case CXCursor_DeclStmt:
        children = es_children(&b->scratch, statement);
        ES_EACH(declaration, &children)
            es_lower_declaration(b, *declaration);
        break;
    case CXCursor_IfStmt:
        lower_if(b, statement);
        break;
    case CXCursor_SwitchStmt:
        lower_switch(b, statement);
        break;
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
        lower_case(b, statement);
        break;
    case CXCursor_WhileStmt:
    case CXCursor_ForStmt:
        es_lower_loop(b, statement);
        break;
    case CXCursor_DoStmt:
        es_lower_do(b, statement);
        break;
    case CXCursor_CXXForRangeStmt:
        es_lower_range_for(b, statement);
        break;
    case CXCursor_BreakStmt:
        leave_for(b, b->on_break);
        break;
    case CXCursor_ContinueStmt:
        leave_for(b, b->on_continue);
        break;
    case CXCursor_LabelStmt:
        enter_label(b, statement);
        lower_children(b, statement);
        break;
    case CXCursor_GotoStmt:
        jump_to_label(b, es_clang.getCursorReferenced(statement));
        break;
    case CXCursor_IndirectGotoStmt:
        es_full_effects(b, es_syntax_last_operand(b, statement));
        es_clang.visitChildren(b->definition, branch_to_address, b);
        es_build_exit(b, (es_exit){.kind = ES_EXIT_UNREACHABLE});
        break;
    case CXCursor_ReturnStmt:
        lower_return(b, statement);
        break;
    case CXCursor_CXXTryStmt: {
        es_try attempt = es_try_begin(b, statement);
        es_lower_scope(b, attempt.children.items[0]);
        es_try_end(b, attempt, false);
        break;
    }
    case CXCursor_GCCAsmStmt:
    case CXCursor_MSAsmStmt:
        lower_unmodelled(b, "asm", false, statement);
        /* libclang does not show where it may jump. */
        if (es_syntax_has_token(b, statement, 4, "goto"))
            es_lower_unseen(b, "asm goto");
        break;
    case CXCursor_UnexposedStmt:
        lower_unexposed(b, statement);
        break;
    default:
        lower_unmodelled(b, es_take_string(es_clang.getCursorKindSpelling(statement.kind)), true, statement);
        break;
    }
}

void es_lower_statement(es_builder *b, CXCursor statement)
{
    es_attribution outer = es_build_at(b, statement);

    if (es_clang.isExpression(statement.kind))
        es_full_effects(b, statement);
    else if (es_clang.isStatement(statement.kind))
        dispatch(b, statement);
    b->origin = outer;
}
