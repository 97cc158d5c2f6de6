/* One pass over the blocks in reverse postorder, so each register is described before it is used. */
#include "suggest/actions.h"

#include "analysis/query/policy.h"
#include "base/text.h"
#include "suggest/words.h"

/* What a register points to, or was read from. */
typedef struct source {
    const es_instruction *instruction;
    es_name path;  /* spells the way there */
    es_name field; /* the last field on the way, when the place is that field or an element of it */
    bool is_local;
    uint32_t call; /* one more than the index of the call that returned it */
} source;

typedef struct reader {
    es_analysis *analysis;
    es_arena *scratch;
    es_conduct *conduct;
    source *registers;
    source *locals; /* what the references and pointers among them were last given */
    bool *is_seen;
    es_numbers postorder;
    es_block_id block;
} reader;

void es_field_writes_add(es_arena *arena, es_field_writes *writes, es_field_write write)
{
    ES_EACH(known, writes) {
        if (known->field == write.field) {
            known->directions |= write.directions;
            return;
        }
    }
    ES_PUSH(arena, writes, write);
}

static void visit(reader *r, es_block_id id)
{
    if (id == ES_BLOCK_EXIT || r->is_seen[id])
        return;
    r->is_seen[id] = true;
    const es_exit *exit = &r->conduct->function->blocks.items[id].exit;
    if (exit->kind == ES_EXIT_BRANCH)
        visit(r, exit->other);
    if (exit->kind == ES_EXIT_BRANCH || exit->kind == ES_EXIT_JUMP)
        visit(r, exit->next);
    ES_PUSH(r->scratch, &r->postorder, id);
}

static const es_instruction *made_by(const reader *r, es_register value, es_op op)
{
    const es_instruction *instruction = r->registers[value].instruction;

    while (instruction && instruction->op == ES_OP_CONVERT)
        instruction = r->registers[instruction->convert.operand].instruction;
    return instruction && instruction->op == op ? instruction : NULL;
}

static void note_write(reader *r, es_register address, unsigned directions)
{
    const source *place = &r->registers[address];

    if (place->field && !place->is_local && directions)
        es_field_writes_add(r->analysis->arena, &r->conduct->writes, (es_field_write){place->field, directions});
}

static unsigned direction_of_store(const reader *r, const es_instruction *store)
{
    const es_instruction *sum = made_by(r, store->memory.value, ES_OP_BINARY);
    const es_instruction *old = sum ? made_by(r, sum->binary.left, ES_OP_LOAD) : NULL;

    if (!old || r->registers[old->memory.address].path != r->registers[store->memory.address].path ||
        (sum->binary.op != ES_ADD && sum->binary.op != ES_SUBTRACT))
        return ES_SETS;
    const es_instruction *step = made_by(r, sum->binary.right, ES_OP_CONSTANT);
    return (sum->binary.op == ES_ADD) == !(step && step->constant < 0) ? ES_GROWS : ES_SHRINKS;
}

static void note_flag(reader *r, const es_instruction *access)
{
    const source *place = &r->registers[access->memory.address];
    const es_type *type = es_type_of(r->analysis, access->type);
    es_flag_use use = {place->field, ES_FLAG_READ};

    if (!place->field || place->is_local || !type || type->kind != ES_TYPE_BOOL)
        return;
    if (access->op == ES_OP_STORE) {
        const es_instruction *value = made_by(r, access->memory.value, ES_OP_CONSTANT);

        use.how = value && !value->constant ? ES_FLAG_CLEARED : ES_FLAG_RAISED;
    }
    ES_PUSH(r->analysis->arena, &r->conduct->flags, use);
}

static void note_branch(reader *r, const es_exit *exit)
{
    const es_instruction *test = made_by(r, exit->value, ES_OP_BINARY);
    const es_instruction *zero = test ? made_by(r, test->binary.right, ES_OP_CONSTANT) : NULL;
    bool is_negated = zero && !zero->constant && test->binary.op == ES_EQUAL;
    const es_instruction *call = made_by(r, is_negated ? test->binary.left : exit->value, ES_OP_CALL);
    uint32_t number = call ? r->registers[call->result].call : 0;

    if (number)
        r->conduct->calls.items[number - 1].if_false = is_negated ? exit->next : exit->other;
}

/* A field that is handed to a function to be filled in. */
static void note_outputs(reader *r, const es_call *call, const es_function *callee)
{
    for (uint32_t i = 1; i < call->arguments.count && i < callee->parameters.count; i++) {
        const es_type *type = es_type_of(r->analysis, callee->parameters.items[i].type);
        const es_type *target = type ? es_type_of(r->analysis, type->target) : NULL;

        if (target && !type->target_is_const && target->kind == ES_TYPE_POINTER && !callee->is_instantiation)
            note_write(r, call->arguments.items[i], ES_SETS);
    }
}

static source read_load(const reader *r, const es_instruction *load)
{
    const es_instruction *local = made_by(r, load->memory.address, ES_OP_LOCAL);
    es_name path = r->registers[load->memory.address].path;

    if (local && r->locals[local->index].path)
        return r->locals[local->index];
    return (source){.path = path ? es_intern_printf("*%s", path) : NULL};
}

static bool is_library(const reader *r, const es_function *callee)
{
    return callee->is_modelled || es_type_traits(r->analysis, es_type_of(r->analysis, callee->owner))->is_modelled;
}

static void note_call(reader *r, const es_call *call, const es_function *callee)
{
    es_call_made made = {.callee = callee, .block = r->block};
    bool is_method = callee->kind == ES_FUNCTION_METHOD;

    if (is_method) {
        const source *object = &r->registers[call->arguments.items[0]];

        made.receiver = object->path ? object->path : es_intern_printf("%%%u", call->arguments.items[0]);
        made.is_on_local = object->is_local;
    }
    if (call->arguments.count > (uint32_t)is_method) {
        es_register last = call->arguments.items[call->arguments.count - 1];
        const es_instruction *constant = made_by(r, last, ES_OP_CONSTANT);
        const es_instruction *load = made_by(r, last, ES_OP_LOAD);

        made.constant = constant ? es_intern_printf("%lld", (long long)constant->constant) : NULL;
        made.passes_local = load && made_by(r, load->memory.address, ES_OP_LOCAL) && r->registers[load->result].path &&
                            r->registers[load->result].path[0] != '$';
    }
    ES_PUSH(r->analysis->arena, &r->conduct->calls, made);
}

static source read_call(reader *r, const es_call *call)
{
    const es_symbol *symbol = es_program_symbol(r->analysis->program, call->callee ? call->callee : call->signature);
    const es_function *callee = symbol ? symbol->declaration : NULL;

    if (!callee || !callee->name || callee->kind == ES_FUNCTION_CONSTRUCTOR || callee->kind == ES_FUNCTION_DESTRUCTOR ||
        (callee->kind == ES_FUNCTION_METHOD && !call->arguments.count))
        return (source){0};
    const char *name = es_unqualified(callee->name);
    if (!is_library(r, callee) && !es_has_prefix(name, "operator")) {
        note_call(r, call, callee);
        note_outputs(r, call, callee);
    }
    if (!call->arguments.count)
        return (source){.path = callee->name};

    source object = r->registers[call->arguments.items[0]];
    const es_type *first = callee->parameters.count ? es_type_of(r->analysis, callee->parameters.items[0].type) : NULL;
    if (object.field && first && first->target && !first->target_is_const) {
        es_names words = es_words_of(r->scratch, callee->name);

        note_write(r, call->arguments.items[0], es_words_direction(&words));
    }
    bool is_element = strcmp(name, "operator[]") == 0 || strcmp(name, "at") == 0;
    return (source){.path = object.path ? es_intern_printf("%s.%s()", object.path, name) : NULL,
                    .field = is_element ? object.field : NULL,
                    .is_local = is_element && object.is_local};
}

static source read_field(const reader *r, const es_instruction *instruction)
{
    const es_member *member = es_program_member(r->analysis->program, instruction->field.key);
    source object = r->registers[instruction->field.object];
    bool is_named = member && member->field->name && !member->owner->is_closure && member->owner->file &&
                    member->owner->file[0] != '/';

    return (source){.path =
                        object.path && member ? es_intern_printf("%s.%s", object.path, instruction->field.key) : NULL,
                    .field = is_named ? member->field->name : object.field,
                    .is_local = object.is_local};
}

static source read_instruction(reader *r, const es_instruction *instruction)
{
    es_op op = instruction->op;

    if (op == ES_OP_LOAD || op == ES_OP_STORE)
        note_flag(r, instruction);
    if (op == ES_OP_PARAMETER)
        return (source){.path = es_intern_printf("$%u", instruction->index)};
    if (op == ES_OP_LOCAL)
        return (source){.path = es_intern_printf("#%u", instruction->index), .is_local = true};
    if (op == ES_OP_RESULT || op == ES_OP_ALLOCATE)
        return (source){.path = es_intern_printf("%%%u", instruction->result), .is_local = true};
    if (op == ES_OP_GLOBAL) {
        const es_global *global = es_program_global(r->analysis->program, instruction->key);

        return (source){.path = instruction->key, .field = global ? global->name : NULL};
    }
    if (op == ES_OP_FIELD)
        return read_field(r, instruction);
    if (op == ES_OP_DECAY || op == ES_OP_OFFSET)
        return r->registers[op == ES_OP_DECAY ? instruction->operand : instruction->binary.left];
    if (op == ES_OP_LOAD)
        return read_load(r, instruction);
    if (op == ES_OP_CALL)
        return read_call(r, instruction->call);
    if (op == ES_OP_STORE || op == ES_OP_COPY) {
        const es_instruction *local = made_by(r, instruction->memory.address, ES_OP_LOCAL);

        if (local && op == ES_OP_STORE)
            r->locals[local->index] = r->registers[instruction->memory.value];
        note_write(r, instruction->memory.address, op == ES_OP_STORE ? direction_of_store(r, instruction) : ES_SETS);
    }
    return (source){0};
}

static void read_block(reader *r, const es_block *block)
{
    ES_EACH(instruction, &block->instructions) {
        const es_site *site = &r->conduct->function->sites.items[instruction->site];
        const es_macro_rule *rule = es_macro_rule_at(r->analysis, site);
        uint32_t calls = r->conduct->calls.count;
        source made = rule && rule->effect == ES_EFFECT_IGNORE ? (source){0} : read_instruction(r, instruction);

        made.instruction = instruction;
        if (r->conduct->calls.count > calls) {
            r->conduct->calls.items[calls].text = site->text;
            made.call = calls + 1;
        }
        if (instruction->result)
            r->registers[instruction->result] = made;
    }
    if (block->exit.kind == ES_EXIT_BRANCH)
        note_branch(r, &block->exit);
}

static bool reaches(const es_conduct *conduct, es_block_id id, es_name wanted, es_name barrier, bool *is_seen)
{
    if (id == ES_BLOCK_EXIT || is_seen[id])
        return false;
    is_seen[id] = true;
    ES_EACH(call, &conduct->calls)
        if (call->block == id && (call->callee->name == wanted || call->callee->name == barrier))
            return call->callee->name == wanted;
    const es_exit *exit = &conduct->function->blocks.items[id].exit;
    if (exit->kind == ES_EXIT_BRANCH && reaches(conduct, exit->other, wanted, barrier, is_seen))
        return true;
    return (exit->kind == ES_EXIT_BRANCH || exit->kind == ES_EXIT_JUMP) &&
           reaches(conduct, exit->next, wanted, barrier, is_seen);
}

bool es_conduct_reaches(const es_conduct *conduct, es_block_id from, es_name wanted, es_name barrier)
{
    es_arena scratch = {0};
    bool found = reaches(conduct, from, wanted, barrier, ES_NEW_ARRAY(&scratch, bool, conduct->function->blocks.count));

    es_arena_free(&scratch);
    return found;
}

static es_conduct read_function(es_analysis *analysis, const es_function *function)
{
    es_arena scratch = {0};
    es_conduct conduct = {.function = function};
    reader r = {.analysis = analysis,
                .scratch = &scratch,
                .conduct = &conduct,
                .registers = ES_NEW_ARRAY(&scratch, source, function->register_count + 1),
                .locals = ES_NEW_ARRAY(&scratch, source, function->locals.count + 1),
                .is_seen = ES_NEW_ARRAY(&scratch, bool, function->blocks.count)};

    visit(&r, 0);
    for (uint32_t i = r.postorder.count; i > 0; i--) {
        r.block = r.postorder.items[i - 1];
        read_block(&r, &function->blocks.items[r.block]);
    }
    es_arena_free(&scratch);
    return conduct;
}

static int by_place(const void *left, const void *right)
{
    const es_definition *a = ((const es_conduct *)left)->function->definition;
    const es_definition *b = ((const es_conduct *)right)->function->definition;
    int order = strcmp(a->at.file, b->at.file);

    if (!order && a->at.line != b->at.line)
        order = a->at.line < b->at.line ? -1 : 1;
    return order ? order : strcmp(a->id, b->id);
}

es_conducts es_conducts_read(es_analysis *analysis)
{
    es_conducts conducts = {0};
    es_map seen = {0};

    ES_EACH(symbol, &analysis->program->symbols) {
        const es_function *function = (*symbol)->declaration;
        const es_definition *definition = function->definition;

        if (!definition || !function->blocks.count || function->is_pattern ||
            analysis->scope->is_excluded(analysis->scope->context, definition->at.file))
            continue;
        es_name key = es_intern_printf("%s\n%s", definition->at.file, definition->id);
        if (es_map_get(&seen, key))
            continue;
        es_map_put(analysis->arena, &seen, key, key);
        ES_PUSH(analysis->arena, &conducts, read_function(analysis, function));
    }
    ES_SORT(&conducts, by_place);
    return conducts;
}
