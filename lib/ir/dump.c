#include "ir/dump.h"

#include <inttypes.h>

typedef struct printer {
    const es_program *program;
    const es_function *function;
    es_buffer *out;
} printer;

/* ---- Names for keys ---- */

static const char *or_none(const char *text)
{
    return text ? text : "-";
}

static const char *type_name(const printer *p, es_name key)
{
    const es_type *linked = es_program_type(p->program, key);

    return or_none(linked ? linked->name : key);
}

static const char *field_name(const printer *p, es_name key)
{
    const es_member *linked = es_program_member(p->program, key);

    return or_none(linked ? linked->field->name : key);
}

static const char *global_name(const printer *p, es_name key)
{
    const es_global *linked = es_program_global(p->program, key);

    return or_none(linked ? linked->name : key);
}

static const es_function *find_function(const printer *p, es_name key)
{
    const es_symbol *linked = es_program_symbol(p->program, key);

    return linked ? linked->declaration : NULL;
}

/* The shape tells overloads apart. */
static void put_function(const printer *p, es_name key)
{
    const es_function *function = find_function(p, key);

    es_buffer_puts(p->out, or_none(function ? function->name : key));
    if (function && function->shape)
        es_buffer_puts(p->out, function->shape);
}

/* ---- Instructions ---- */

static void put_flag(const printer *p, bool is_set, const char *word)
{
    if (is_set)
        es_buffer_printf(p->out, " %s", word);
}

static void put_block(const printer *p, const char *before, es_block_id block)
{
    if (block == ES_BLOCK_EXIT)
        es_buffer_printf(p->out, "%sexit", before);
    else
        es_buffer_printf(p->out, "%sb%u", before, block);
}

static void put_registers(const printer *p, const es_registers *registers)
{
    for (uint32_t i = 0; i < registers->count; i++)
        es_buffer_printf(p->out, "%s r%u", i ? "," : "", registers->items[i]);
}

static void put_local(const printer *p, const char *verb, uint32_t index)
{
    es_buffer_printf(p->out, "%s l%u", verb, index);
    if (index < p->function->locals.count && p->function->locals.items[index].name)
        es_buffer_printf(p->out, " %s", p->function->locals.items[index].name);
}

static void put_site(const printer *p, uint32_t index)
{
    if (index >= p->function->sites.count)
        return;
    const es_site *site = &p->function->sites.items[index];

    es_buffer_printf(p->out, "  ; %u: %s", site->at.line, or_none(site->text));
    ES_EACH(macro, &site->macros)
        es_buffer_printf(p->out, " [%s%s]", macro->in_argument ? "argument of " : "", or_none(macro->name));
}

static void put_call(const printer *p, const es_call *call)
{
    es_buffer_puts(p->out, "call ");
    if (!call->callee)
        es_buffer_printf(p->out, "*r%u as ", call->target);
    put_function(p, call->callee ? call->callee : call->signature);
    put_flag(p, call->arguments.count, "with");
    put_registers(p, &call->arguments);
    if (call->into)
        es_buffer_printf(p->out, " into r%u", call->into);
    if (call->receiver)
        es_buffer_printf(p->out, " virtual %s", type_name(p, call->receiver));
    put_flag(p, call->is_explicit_destructor, "explicit");
}

static void put_unknown(const printer *p, const es_instruction *instruction)
{
    es_buffer_printf(p->out, "unknown \"%s\"", or_none(instruction->unknown->what));
    ES_EACH(input, &instruction->unknown->inputs)
        es_buffer_printf(p->out, "%s %sr%u", input == instruction->unknown->inputs.items ? "" : ",",
                         input->is_writable ? "" : "const ", input->value);
}

static const char *operator_text(es_operator op)
{
    static const char *const texts[] = {
        [ES_ADD] = "+",         [ES_SUBTRACT] = "-",     [ES_MULTIPLY] = "*", [ES_DIVIDE] = "/",
        [ES_REMAINDER] = "%",   [ES_AND] = "&",          [ES_OR] = "|",       [ES_XOR] = "^",
        [ES_SHIFT_LEFT] = "<<", [ES_SHIFT_RIGHT] = ">>", [ES_EQUAL] = "==",   [ES_NOT_EQUAL] = "!=",
        [ES_LESS] = "<",        [ES_LESS_EQUAL] = "<=",  [ES_GREATER] = ">",  [ES_GREATER_EQUAL] = ">=",
    };

    return (size_t)op < ES_COUNT(texts) ? texts[op] : "?";
}

static void put_operation(const printer *p, const es_instruction *in)
{
    es_buffer *out = p->out;

    switch (in->op) {
    case ES_OP_CONSTANT:
        es_buffer_printf(out, "%" PRId64, in->constant);
        break;
    case ES_OP_OPAQUE:
        es_buffer_puts(out, "opaque");
        put_registers(p, &in->inputs);
        break;
    case ES_OP_PARAMETER:
        es_buffer_printf(out, "parameter %u", in->index);
        break;
    case ES_OP_CAUGHT:
        es_buffer_puts(out, "caught");
        break;
    case ES_OP_RESULT:
        es_buffer_puts(out, "result");
        break;
    case ES_OP_LOCAL:
        put_local(p, "local", in->index);
        break;
    case ES_OP_GLOBAL:
        es_buffer_printf(out, "global %s", global_name(p, in->key));
        break;
    case ES_OP_FUNCTION:
        es_buffer_puts(out, "function ");
        put_function(p, in->key);
        break;
    case ES_OP_FIELD:
        es_buffer_printf(out, "field r%u %s", in->field.object, field_name(p, in->field.key));
        break;
    case ES_OP_DECAY:
        es_buffer_printf(out, "decay r%u", in->operand);
        break;
    case ES_OP_OFFSET:
        es_buffer_printf(out, "offset r%u by r%u", in->binary.left, in->binary.right);
        break;
    case ES_OP_BINARY:
        es_buffer_printf(out, "r%u %s r%u", in->binary.left, operator_text(in->binary.op), in->binary.right);
        break;
    case ES_OP_CONVERT:
        es_buffer_printf(out, "convert r%u from %s to %s", in->convert.operand, type_name(p, in->convert.from),
                         type_name(p, in->type));
        break;
    case ES_OP_LOAD:
        es_buffer_printf(out, "load r%u", in->memory.address);
        put_flag(p, in->memory.is_volatile, "volatile");
        break;
    case ES_OP_DECLARE:
        put_local(p, "declare", in->index);
        break;
    case ES_OP_STORE:
        es_buffer_printf(out, "store r%u <- r%u", in->memory.address, in->memory.value);
        put_flag(p, in->memory.is_volatile, "volatile");
        break;
    case ES_OP_COPY:
        es_buffer_printf(out, "copy %s r%u <- r%u", type_name(p, in->type), in->memory.address, in->memory.value);
        break;
    case ES_OP_ZERO:
        es_buffer_printf(out, "zero %s r%u", type_name(p, in->type), in->memory.address);
        break;
    case ES_OP_ALLOCATE:
        es_buffer_printf(out, "allocate %s", type_name(p, in->type));
        put_flag(p, in->allocate.is_array, "array");
        put_flag(p, in->allocate.is_nothrow, "nothrow");
        break;
    case ES_OP_PLACED:
        es_buffer_printf(p->out, "placed %s at r%u", type_name(p, in->type), in->operand);
        break;
    case ES_OP_FREE:
        es_buffer_printf(out, "free r%u", in->operand);
        break;
    case ES_OP_CALL:
        put_call(p, in->call);
        break;
    case ES_OP_MAY_THROW:
        es_buffer_printf(out, "may-throw %s", type_name(p, in->type));
        break;
    case ES_OP_UNKNOWN:
        put_unknown(p, in);
        break;
    case ES_OP_END_CATCH:
        es_buffer_puts(out, "end-catch");
        break;
    }
}

static void put_instruction(const printer *p, const es_instruction *in)
{
    es_buffer_puts(p->out, "  ");
    if (in->result)
        es_buffer_printf(p->out, "r%u = ", in->result);
    put_operation(p, in);
    if (es_may_unwind(in))
        put_block(p, " unwind ", in->unwind);
    /* Only instructions that a finding can cite show their source text. */
    if (!es_is_value(in) && in->op != ES_OP_DECLARE && in->op != ES_OP_END_CATCH)
        put_site(p, in->site);
    es_buffer_putc(p->out, '\n');
}

static void put_exit(const printer *p, const es_exit *exit)
{
    switch (exit->kind) {
    case ES_EXIT_JUMP:
        put_block(p, "  jump ", exit->next);
        break;
    case ES_EXIT_BRANCH:
        es_buffer_printf(p->out, "  branch r%u", exit->value);
        put_block(p, " ", exit->next);
        put_block(p, " else ", exit->other);
        break;
    case ES_EXIT_RETURN:
        es_buffer_puts(p->out, "  return");
        if (exit->value)
            es_buffer_printf(p->out, " r%u", exit->value);
        break;
    case ES_EXIT_THROW:
        es_buffer_printf(p->out, "  throw %s r%u", type_name(p, exit->type), exit->value);
        put_block(p, " unwind ", exit->next);
        put_site(p, exit->site);
        break;
    case ES_EXIT_RETHROW:
        put_block(p, "  rethrow unwind ", exit->next);
        put_site(p, exit->site);
        break;
    case ES_EXIT_RESUME:
        es_buffer_puts(p->out, "  resume");
        break;
    case ES_EXIT_CATCH:
        es_buffer_printf(p->out, "  catch %s", exit->type ? type_name(p, exit->type) : "...");
        put_block(p, " ", exit->next);
        if (exit->type)
            put_block(p, " else ", exit->other);
        break;
    case ES_EXIT_UNREACHABLE:
        es_buffer_puts(p->out, "  unreachable");
        break;
    }
    es_buffer_putc(p->out, '\n');
}

/* ---- Functions ---- */

static void put_heading(const printer *p)
{
    static const char *const kinds[] = {"function", "method", "constructor", "destructor"};
    const es_function *function = p->function;

    es_buffer_printf(p->out, "%s %s%s -> %s", kinds[function->kind], or_none(function->name),
                     function->shape ? function->shape : "", type_name(p, function->result));
    put_flag(p, function->special == ES_SPECIAL_DEFAULT, "default");
    put_flag(p, function->special == ES_SPECIAL_COPY, "copy");
    put_flag(p, function->special == ES_SPECIAL_MOVE, "move");
    put_flag(p, function->is_noexcept, "noexcept");
    put_flag(p, function->is_noreturn, "noreturn");
    put_flag(p, function->is_extern_c, "extern-c");
    put_flag(p, function->is_virtual, "virtual");
    put_flag(p, function->is_pure, "pure");
    put_flag(p, function->is_implicit, "implicit");
    put_flag(p, function->is_delegating, "delegating");
    put_flag(p, function->is_pattern, "pattern");
    put_flag(p, function->is_instantiation, "instantiation");
    put_flag(p, function->is_modelled, "modelled");
    put_flag(p, function->has_errors, "has-errors");
    es_buffer_putc(p->out, '\n');
}

static void put_functions(const printer *p, const char *label, const es_names *keys)
{
    ES_EACH(key, keys) {
        es_buffer_printf(p->out, "  %s ", label);
        put_function(p, *key);
        es_buffer_putc(p->out, '\n');
    }
}

static void dump(const printer *p)
{
    const es_function *function = p->function;

    put_heading(p);
    ES_EACH(argument, &function->arguments)
        es_buffer_printf(p->out, "  template-argument %s\n", type_name(p, *argument));
    put_functions(p, "overrides", &function->overrides);
    put_functions(p, "hook", &function->callbacks);
    for (uint32_t i = 0; i < function->locals.count; i++) {
        put_local(p, function->locals.items[i].is_static ? "  static local" : "  local", i);
        es_buffer_printf(p->out, ": %s\n", type_name(p, function->locals.items[i].type));
    }
    for (uint32_t i = 0; i < function->blocks.count; i++) {
        es_buffer_printf(p->out, "b%u:\n", i);
        ES_EACH(instruction, &function->blocks.items[i].instructions)
            put_instruction(p, instruction);
        put_exit(p, &function->blocks.items[i].exit);
    }
}

void es_ir_dump_linked(const es_program *program, const es_function *function, es_buffer *out)
{
    dump(&(printer){.program = program, .function = function, .out = out});
}
