/* One pass over the blocks in reverse postorder, so each register is described before it is used. A local holds what
 * it was last given in that order. */
#include "analysis/query/policy.h"
#include "checks/upkeep/reader.h"

enum { DEEPEST_COPY = 3 };

/* The locals that stand for the result and for new objects; no function has as many. */
enum { RESULT_LOCAL = INT32_MAX - 1, FRESH_LOCAL = INT32_MAX };

/* ---- Memory ---- */

static bool is_own(const es_body_reader *r, const es_way *place)
{
    const es_function *function = r->routine->function;

    if (place->root != ES_ROOT_PARAMETER || place->object->parent)
        return place->root == ES_ROOT_LOCAL;
    if (place->index == 0 && (function->kind == ES_FUNCTION_CONSTRUCTOR || function->kind == ES_FUNCTION_DESTRUCTOR))
        return true;
    return es_is_in_memory(es_type_of(r->analysis, function->parameters.items[place->index].type));
}

static es_known *held_at(es_body_reader *r, const es_way *place)
{
    es_known *known = es_map_get(&r->held, place);

    if (!known) {
        known = ES_NEW(r->scratch, es_known);
        es_map_put(r->scratch, &r->held, place, known);
    }
    return known;
}

const es_way *es_reader_place(es_body_reader *r, es_register address)
{
    const es_way *target = r->registers[address].target;

    return target ? target : es_way_root(r->ways, ES_ROOT_ELSEWHERE, 0);
}

es_known es_reader_load(es_body_reader *r, const es_way *place)
{
    es_known value = {0};

    if (is_own(r, place)) {
        value = *held_at(r, place);
        value.sources |= held_at(r, place->object)->sources;
        value.local = place->object;
        value.is_constant = false;
    } else {
        value.saved = place->in.significant ? place : NULL;
        value.sources = (place->in.significant ? ES_FROM_SIGNIFICANT : 0) | (place->in.inferred ? ES_FROM_CACHE : 0);
    }
    if (!value.target)
        value.target = es_way_target(r->ways, place);
    return value;
}

void es_reader_taint(es_body_reader *r, const es_way *place, unsigned sources)
{
    if (sources && is_own(r, place))
        held_at(r, place->object)->sources |= sources;
}

void es_reader_hold(es_body_reader *r, const es_way *place, es_known value)
{
    if (!is_own(r, place))
        return;
    es_known *known = held_at(r, place);
    known->target = value.target ? value.target : known->target;
    known->saved = value.saved;
    es_reader_taint(r, place, value.sources);
    /* A flag that is set beside a write tells of it. */
    if (value.is_constant) {
        ES_EACH(deed, &r->routine->blocks[r->deed.block])
            if ((*deed)->flags & ES_DEED_WRITES)
                es_reader_taint(r, place, ES_FROM_SIGNIFICANT);
    }
}

void es_reader_write(es_body_reader *r, const es_way *place, es_alteration made, es_known value)
{
    es_arena *arena = r->analysis->arena;
    bool is_in_callee = made.trace != NULL;

    if (is_own(r, place)) {
        r->deed.flags |= is_in_callee && made.of.significant ? ES_DEED_DEALS : 0;
        return;
    }
    if ((!made.of.significant && !made.of.inferred) || place->in.inferred)
        made.of = place->in;
    made.object = place->object;
    made.trace = es_trace_make(r->analysis, r->routine->function, r->deed.instruction->site, made.trace);
    r->deed.flags |= made.of.inferred ? ES_DEED_UPDATES : 0;
    if (!made.of.significant) {
        if (!made.of.inferred && place->root == ES_ROOT_PARAMETER)
            es_alterations_add(arena, &r->routine->alterations, made);
        return;
    }
    bool undoes =
        value.saved && (is_in_callee ? value.saved->in.significant == made.of.significant && value.local != NULL
                                     : value.saved == place);
    /* A field that is set from its cache agrees with it. */
    made.is_stale &= !undoes && !made.of.inferred && !(value.sources & ES_FROM_CACHE);
    made.of.inferred = NULL;
    r->deed.flags |= ES_DEED_WRITES | (undoes ? ES_DEED_UNDOES : 0) | (made.is_stale ? ES_DEED_DIRTIES : 0);
    es_alterations_add(arena, &r->deed.writes, made);
    if (value.local)
        es_reader_taint(r, value.local, ES_FROM_SIGNIFICANT);
}

void es_reader_replace(es_body_reader *r, const es_way *place, es_name type, es_known value)
{
    es_watched held = place->in.significant ? (es_watched){0} : es_watched_in_type(r->ways, type);

    es_reader_write(r, place, (es_alteration){.of = held, .is_whole = held.significant != NULL, .is_stale = true},
                    value);
}

/* Handles and closures keep their targets when they are copied. */
static void copy_pointers(es_body_reader *r, const es_way *to, const es_way *from, es_name key, uint32_t depth)
{
    const es_type *type = es_type_of(r->analysis, key);
    const es_traits *traits = es_type_traits(r->analysis, type);

    if (!type || traits->is_plain || depth > DEEPEST_COPY)
        return;
    if (type->kind != ES_TYPE_CLASS || traits->is_modelled) {
        held_at(r, to)->target = es_reader_load(r, from).target;
        return;
    }
    ES_EACH(base, &type->bases)
        copy_pointers(r, to, from, base->type, depth);
    ES_EACH(field, &type->fields)
        if (!es_type_traits(r->analysis, es_type_of(r->analysis, field->type))->is_plain)
            copy_pointers(r, es_way_field(r->ways, to, field->key), es_way_field(r->ways, from, field->key),
                          field->type, depth + 1);
}

void es_reader_copy(es_body_reader *r, const es_way *to, const es_way *from, es_name type)
{
    es_known value = es_reader_load(r, from);

    if (!is_own(r, from) && es_watched_in_type(r->ways, type).significant)
        value.saved = from;
    value.target = NULL;
    es_reader_replace(r, to, type, value);
    es_reader_hold(r, to, value);
    if (is_own(r, to))
        copy_pointers(r, to, from, type, 0);
}

/* ---- Instructions ---- */

static unsigned cache_test(es_body_reader *r, es_name pointer)
{
    const es_type *type = es_type_of(r->analysis, pointer);
    es_watched held =
        type && type->kind == ES_TYPE_POINTER ? es_watched_in_type(r->ways, type->target) : (es_watched){0};

    return held.inferred && !held.significant ? ES_FROM_CACHE_TEST : 0;
}

static es_known address_of(const es_way *place)
{
    return (es_known){.target = place};
}

static es_known read_instruction(es_body_reader *r, const es_instruction *in)
{
    const es_known *registers = r->registers;
    es_known value = {0};

    switch (in->op) {
    case ES_OP_CONSTANT:
        return (es_known){.is_constant = true};
    case ES_OP_OPAQUE:
        ES_EACH(input, &in->inputs)
            value.sources |= registers[*input].sources;
        return value;
    case ES_OP_PARAMETER:
        return address_of(es_way_root(r->ways, ES_ROOT_PARAMETER, in->index));
    case ES_OP_LOCAL:
        return address_of(es_way_root(r->ways, ES_ROOT_LOCAL, in->index));
    case ES_OP_RESULT:
        return address_of(es_way_root(r->ways, ES_ROOT_LOCAL, RESULT_LOCAL));
    case ES_OP_ALLOCATE:
        return address_of(es_way_root(r->ways, ES_ROOT_LOCAL, FRESH_LOCAL));
    case ES_OP_GLOBAL:
        return address_of(es_way_global(r->ways, in->key));
    case ES_OP_FIELD:
        return address_of(es_way_field(r->ways, es_reader_place(r, in->field.object), in->field.key));
    case ES_OP_DECAY:
        return registers[in->operand];
    case ES_OP_OFFSET:
        return registers[in->binary.left];
    case ES_OP_BINARY:
        value.sources = registers[in->binary.left].sources | registers[in->binary.right].sources;
        value.sources |= cache_test(r, in->type);
        return value;
    case ES_OP_CONVERT:
        value = registers[in->convert.operand];
        value.sources |= cache_test(r, in->convert.from);
        return value;
    case ES_OP_LOAD:
        return es_reader_load(r, es_reader_place(r, in->memory.address));
    case ES_OP_STORE:
        es_reader_replace(r, es_reader_place(r, in->memory.address), NULL, registers[in->memory.value]);
        es_reader_hold(r, es_reader_place(r, in->memory.address), registers[in->memory.value]);
        break;
    case ES_OP_COPY:
        es_reader_copy(r, es_reader_place(r, in->memory.address), es_reader_place(r, in->memory.value), in->type);
        break;
    case ES_OP_ZERO:
        es_reader_replace(r, es_reader_place(r, in->memory.address), in->type, value);
        break;
    case ES_OP_FREE:
        es_reader_replace(r, es_reader_place(r, in->operand), registers[in->operand].pointee, value);
        break;
    case ES_OP_CALL:
        return es_reader_call(r, in->call);
    case ES_OP_CAUGHT:
    case ES_OP_FUNCTION:
    case ES_OP_DECLARE:
    case ES_OP_MAY_THROW:
    case ES_OP_UNKNOWN:
    case ES_OP_END_CATCH:
        break;
    }
    return value;
}

static void read_block(es_body_reader *r, es_block_id id)
{
    es_arena *arena = r->analysis->arena;
    es_routine *routine = r->routine;
    const es_block *block = &routine->function->blocks.items[id];

    ES_EACH(in, &block->instructions) {
        const es_macro_rule *rule = es_macro_rule_at(r->analysis, &routine->function->sites.items[in->site]);

        if (rule && rule->effect == ES_EFFECT_IGNORE)
            continue;
        r->deed = (es_deed){.routine = routine, .block = id, .instruction = in};
        es_known value = read_instruction(r, in);
        const es_type *type = es_type_of(r->analysis, in->type);
        value.pointee = type && type->kind == ES_TYPE_POINTER ? type->target : NULL;
        if (in->result)
            r->registers[in->result] = value;
        if (r->deed.flags) {
            es_deed *deed = es_arena_copy(arena, &r->deed, sizeof r->deed);

            ES_PUSH(arena, &routine->blocks[id], deed);
            ES_PUSH(arena, &routine->deeds, deed);
        }
    }
    es_known last = r->registers[block->exit.value];
    if (block->exit.kind == ES_EXIT_BRANCH)
        routine->tests[id] = last.sources;
    if (block->exit.kind == ES_EXIT_RETURN) {
        routine->result_sources |=
            last.sources | held_at(r, es_way_root(r->ways, ES_ROOT_LOCAL, RESULT_LOCAL))->sources;
        if (last.target && last.target->root != ES_ROOT_LOCAL && !routine->result)
            routine->result = last.target;
    }
}

static void visit(es_body_reader *r, es_block_id id, bool *is_seen, es_numbers *postorder)
{
    if (id == ES_BLOCK_EXIT || is_seen[id])
        return;
    is_seen[id] = true;
    const es_block *block = &r->routine->function->blocks.items[id];
    es_exit_kind kind = block->exit.kind;
    ES_EACH(in, &block->instructions)
        if (es_has_unwind(in))
            visit(r, in->unwind, is_seen, postorder);
    if (kind == ES_EXIT_BRANCH || kind == ES_EXIT_CATCH)
        visit(r, block->exit.other, is_seen, postorder);
    if (kind != ES_EXIT_RETURN && kind != ES_EXIT_RESUME && kind != ES_EXIT_UNREACHABLE)
        visit(r, block->exit.next, is_seen, postorder);
    ES_PUSH(r->scratch, postorder, id);
}

void es_routine_read(es_coherence *coherence, es_routine *routine)
{
    const es_function *function = routine->function;
    es_analysis *analysis = coherence->ways.analysis;
    es_arena scratch = {0};
    es_numbers postorder = {0};
    es_body_reader r = {.coherence = coherence,
                        .ways = &coherence->ways,
                        .analysis = analysis,
                        .scratch = &scratch,
                        .routine = routine,
                        .registers = ES_NEW_ARRAY(&scratch, es_known, function->register_count + 1)};

    routine->blocks = ES_NEW_ARRAY(analysis->arena, es_deeds, function->blocks.count);
    routine->tests = ES_NEW_ARRAY(analysis->arena, unsigned, function->blocks.count);
    visit(&r, 0, ES_NEW_ARRAY(&scratch, bool, function->blocks.count), &postorder);
    for (uint32_t i = postorder.count; i > 0; i--)
        read_block(&r, postorder.items[i - 1]);
    es_arena_free(&scratch);
}
