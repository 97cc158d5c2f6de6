/* One pass over the blocks in reverse postorder, so each register is described before it is used. */
#include "suggest/profile.h"

#include "base/text.h"
#include "ir/registers.h"
#include "suggest/words.h"

/* What a register points to, or was read from. */
typedef struct source {
    es_name path;  /* a key that is equal for equal access paths */
    es_name field; /* the last field on the way, when the place is that field or an element of it */
    bool is_local;
    bool is_from_parameter; /* `path` is a parameter, or a field or a method of one */
    uint32_t call;          /* one more than the index of the call that returned it */
} source;

typedef struct reader {
    es_analysis *analysis;
    es_arena *scratch;
    es_profile *profile;
    source *registers;
    source *locals; /* what the references and pointers among them were last given */
    es_producers producers;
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

static void note_write(reader *r, es_register address, unsigned directions)
{
    const source *place = &r->registers[address];

    if (place->field && !place->is_local && directions)
        es_field_writes_add(es_inspect_arena(r->analysis), &r->profile->writes,
                            (es_field_write){place->field, directions});
}

static unsigned direction_of_store(const reader *r, const es_instruction *store)
{
    const es_instruction *sum = es_produced_by(r->producers, store->memory.value, ES_OP_BINARY);
    const es_instruction *old = sum ? es_produced_by(r->producers, sum->binary.left, ES_OP_LOAD) : NULL;

    if (!old || r->registers[old->memory.address].path != r->registers[store->memory.address].path ||
        (sum->binary.op != ES_ADD && sum->binary.op != ES_SUBTRACT))
        return ES_SETS;
    const es_instruction *step = es_produced_by(r->producers, sum->binary.right, ES_OP_CONSTANT);
    return (sum->binary.op == ES_ADD) == !(step && step->constant < 0) ? ES_GROWS : ES_SHRINKS;
}

static void note_flag(reader *r, const es_instruction *access)
{
    const source *place = &r->registers[access->memory.address];
    const es_type *type = es_inspect_type(r->analysis, access->type);
    es_flag_use use = {place->field, ES_FLAG_READ};

    if (!place->field || place->is_local || !type || type->kind != ES_TYPE_BOOL)
        return;
    if (access->op == ES_OP_STORE) {
        const es_instruction *value = es_produced_by(r->producers, access->memory.value, ES_OP_CONSTANT);

        use.how = value && !value->constant ? ES_FLAG_CLEARED : ES_FLAG_RAISED;
    }
    ES_PUSH(es_inspect_arena(r->analysis), &r->profile->flags, use);
}

static void note_branch(reader *r, const es_exit *exit)
{
    const es_instruction *test = es_produced_by(r->producers, exit->value, ES_OP_BINARY);
    const es_instruction *zero = test ? es_produced_by(r->producers, test->binary.right, ES_OP_CONSTANT) : NULL;
    bool is_negated = zero && !zero->constant && test->binary.op == ES_EQUAL;
    const es_instruction *call = es_produced_by(r->producers, is_negated ? test->binary.left : exit->value, ES_OP_CALL);
    uint32_t number = call ? r->registers[call->result].call : 0;

    if (number && r->profile->calls.items)
        r->profile->calls.items[number - 1].if_false = is_negated ? exit->next : exit->other;
}

/* A field counts as written when it is passed as an output parameter. */
static void note_outputs(reader *r, const es_call *call, const es_function *callee)
{
    for (uint32_t i = 1; i < call->arguments.count && i < callee->parameters.count; i++) {
        const es_type *type = es_inspect_type(r->analysis, callee->parameters.items[i].type);
        const es_type *target = type ? es_inspect_type(r->analysis, type->target) : NULL;

        if (target && !type->target_is_const && target->kind == ES_TYPE_POINTER && !callee->is_instantiation)
            note_write(r, call->arguments.items[i], ES_SETS);
    }
}

static source read_load(const reader *r, const es_instruction *load)
{
    const es_instruction *local = es_produced_by(r->producers, load->memory.address, ES_OP_LOCAL);
    es_name path = r->registers[load->memory.address].path;

    if (local && r->locals[local->index].path)
        return r->locals[local->index];
    return (source){.path = path ? es_intern_printf("*%s", path) : NULL};
}

static bool is_library(const reader *r, const es_function *callee)
{
    return callee->is_modelled || es_view_type(r->analysis, es_inspect_type(r->analysis, callee->owner)).is_modelled;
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
        const es_instruction *constant = es_produced_by(r->producers, last, ES_OP_CONSTANT);
        const es_instruction *load = es_produced_by(r->producers, last, ES_OP_LOAD);

        made.constant = constant ? es_intern_printf("%lld", (long long)constant->constant) : NULL;
        made.passes_local = load && es_produced_by(r->producers, load->memory.address, ES_OP_LOCAL) &&
                            r->registers[load->result].path && !r->registers[load->result].is_from_parameter;
    }
    ES_PUSH(es_inspect_arena(r->analysis), &r->profile->calls, made);
}

static source read_call(reader *r, const es_call *call)
{
    const es_function *callee = es_prototype_of(r->analysis, call);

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
    const es_type *first =
        callee->parameters.count ? es_inspect_type(r->analysis, callee->parameters.items[0].type) : NULL;
    if (object.field && first && first->target && !first->target_is_const) {
        es_names words = es_words_of(r->scratch, callee->name);

        note_write(r, call->arguments.items[0], es_words_direction(&words));
    }
    bool is_element = strcmp(name, "operator[]") == 0 || strcmp(name, "at") == 0;
    return (source){.path = object.path ? es_intern_printf("%s.%s()", object.path, name) : NULL,
                    .field = is_element ? object.field : NULL,
                    .is_local = is_element && object.is_local,
                    .is_from_parameter = object.is_from_parameter};
}

static source read_field(const reader *r, const es_instruction *instruction)
{
    const es_member *member = es_program_member(es_inspect_program(r->analysis), instruction->field.key);
    source object = r->registers[instruction->field.object];
    bool is_named = member && member->field->name && !member->owner->is_closure && member->owner->file &&
                    member->owner->file[0] != '/';

    return (source){.path =
                        object.path && member ? es_intern_printf("%s.%s", object.path, instruction->field.key) : NULL,
                    .field = is_named ? member->field->name : object.field,
                    .is_local = object.is_local,
                    .is_from_parameter = object.is_from_parameter};
}

static source read_instruction(reader *r, const es_instruction *instruction)
{
    es_op op = instruction->op;

    if (op == ES_OP_LOAD || op == ES_OP_STORE)
        note_flag(r, instruction);
    if (op == ES_OP_PARAMETER)
        return (source){.path = es_intern_printf("$%u", instruction->index), .is_from_parameter = true};
    if (op == ES_OP_LOCAL)
        return (source){.path = es_intern_printf("#%u", instruction->index), .is_local = true};
    if (op == ES_OP_RESULT || op == ES_OP_ALLOCATE)
        return (source){.path = es_intern_printf("%%%u", instruction->result), .is_local = true};
    if (op == ES_OP_GLOBAL) {
        const es_global *global = es_program_global(es_inspect_program(r->analysis), instruction->key);

        return (source){.path = instruction->key, .field = global ? global->name : NULL};
    }
    if (op == ES_OP_FIELD)
        return read_field(r, instruction);
    if (op == ES_OP_DECAY || op == ES_OP_OFFSET)
        return r->registers[es_derived_from(instruction)];
    if (op == ES_OP_LOAD)
        return read_load(r, instruction);
    if (op == ES_OP_CALL)
        return read_call(r, instruction->call);
    if (op == ES_OP_STORE || op == ES_OP_COPY) {
        const es_instruction *local = es_produced_by(r->producers, instruction->memory.address, ES_OP_LOCAL);

        if (local && op == ES_OP_STORE)
            r->locals[local->index] = r->registers[instruction->memory.value];
        note_write(r, instruction->memory.address, op == ES_OP_STORE ? direction_of_store(r, instruction) : ES_SETS);
    }
    return (source){0};
}

static void read_block(reader *r, const es_block *block)
{
    ES_EACH(instruction, &block->instructions) {
        const es_site *site = &r->profile->function->sites.items[instruction->site];
        const es_macro_rule *rule = es_macro_rule_at(r->analysis, site);
        uint32_t calls = r->profile->calls.count;
        source made = rule && rule->effect == ES_EFFECT_IGNORE ? (source){0} : read_instruction(r, instruction);

        if (r->profile->calls.count > calls) {
            r->profile->calls.items[calls].text = site->text;
            made.call = calls + 1;
        }
        if (instruction->result)
            r->registers[instruction->result] = made;
    }
    if (block->exit.kind == ES_EXIT_BRANCH)
        note_branch(r, &block->exit);
}

typedef struct call_search {
    const es_profile *profile;
    es_name wanted, barrier;
} call_search;

static es_visit find_call(void *context, es_block_id id, uint32_t first)
{
    const call_search *s = context;

    (void)first;
    ES_EACH(call, &s->profile->calls)
        if (call->block == id && (call->callee->name == s->wanted || call->callee->name == s->barrier))
            return call->callee->name == s->wanted ? ES_VISIT_FOUND : ES_VISIT_PRUNE;
    return ES_VISIT_CONTINUE;
}

bool es_profile_reaches(const es_profile *profile, es_block_id from, es_name wanted, es_name barrier)
{
    return es_cfg_search(&profile->cfg, from, 0, find_call, &(call_search){profile, wanted, barrier});
}

static es_profile read_function(es_analysis *analysis, const es_function *function)
{
    es_arena scratch = {0};
    es_profile profile = {.function = function,
                          .cfg = es_cfg_of(es_inspect_arena(analysis), function, ES_EDGES_NORMAL)};
    reader r = {.analysis = analysis,
                .scratch = &scratch,
                .profile = &profile,
                .registers = ES_NEW_ARRAY(&scratch, source, function->register_count + 1),
                .locals = ES_NEW_ARRAY(&scratch, source, function->locals.count + 1),
                .producers = es_producers_of(&scratch, function)};

    for (uint32_t rank = 0; rank < profile.cfg.count; rank++) {
        r.block = profile.cfg.order[rank];
        read_block(&r, &function->blocks.items[r.block]);
    }
    es_arena_free(&scratch);
    return profile;
}

static int by_place(const void *left, const void *right)
{
    const es_definition *a = ((const es_profile *)left)->function->definition;
    const es_definition *b = ((const es_profile *)right)->function->definition;
    int order = strcmp(a->at.file, b->at.file);

    if (!order && a->at.line != b->at.line)
        order = a->at.line < b->at.line ? -1 : 1;
    return order ? order : strcmp(a->id, b->id);
}

es_profiles es_profiles_read(es_analysis *analysis)
{
    es_profiles profiles = {0};
    es_map seen = {0};

    ES_EACH(symbol, &es_inspect_program(analysis)->symbols) {
        const es_function *function = (*symbol)->declaration;
        const es_definition *definition = function->definition;

        if (!definition || !function->blocks.count || function->is_pattern ||
            es_inspect_is_excluded(analysis, definition->at.file))
            continue;
        es_name key = es_intern_printf("%s\n%s", definition->at.file, definition->id);
        if (!es_map_add(es_inspect_arena(analysis), &seen, key))
            continue;
        ES_PUSH(es_inspect_arena(analysis), &profiles, read_function(analysis, function));
    }
    ES_SORT(&profiles, by_place);
    return profiles;
}
