/* One pass over the blocks in reverse postorder, so each register is described before it is used. A local holds what
 * it was last given in that order. */
#include "checks/conventions/coherence/reader.h"

#include "base/limits.h"
#include "ir/registers.h"

/* Made-up indices of locals, for the result and for new objects. No function has that many. */
enum { RESULT_LOCAL = INT32_MAX - 1, FRESH_LOCAL = INT32_MAX };

/* ---- Memory ---- */

static bool is_own(const es_body_reader *r, const es_access_path *place)
{
    const es_function *function = r->routine->function;

    if (place->root != ES_ROOT_PARAMETER || place->object->parent)
        return place->root == ES_ROOT_LOCAL;
    if (place->index == 0 && (function->kind == ES_FUNCTION_CONSTRUCTOR || function->kind == ES_FUNCTION_DESTRUCTOR))
        return true;
    return es_view_type(r->analysis, es_inspect_type(r->analysis, function->parameters.items[place->index].type))
        .is_in_memory;
}

static es_tracked_value *held_at(es_body_reader *r, const es_access_path *place)
{
    return es_map_ensure(r->scratch, &r->held, place, sizeof(es_tracked_value));
}

const es_access_path *es_reader_place(es_body_reader *r, es_register address)
{
    const es_access_path *target = r->registers[address].target;

    return target ? target : es_access_path_root(r->paths, ES_ROOT_ELSEWHERE, 0);
}

es_tracked_value es_reader_load(es_body_reader *r, const es_access_path *place)
{
    es_tracked_value value = {0};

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
        value.target = es_access_path_target(r->paths, place);
    return value;
}

void es_reader_taint(es_body_reader *r, const es_access_path *place, unsigned sources)
{
    if (sources && is_own(r, place))
        held_at(r, place->object)->sources |= sources;
}

void es_reader_hold(es_body_reader *r, const es_access_path *place, es_tracked_value value)
{
    if (!is_own(r, place))
        return;
    es_tracked_value *known = held_at(r, place);
    known->target = value.target ? value.target : known->target;
    known->saved = value.saved;
    es_reader_taint(r, place, value.sources);
    /* A constant that is stored in the same block as a significant write is taken for a flag that records the write. */
    if (value.is_constant) {
        ES_EACH(action, &r->routine->blocks[r->action.block])
            if ((*action)->flags & ES_ACTION_WRITES)
                es_reader_taint(r, place, ES_FROM_SIGNIFICANT);
    }
}

void es_reader_write(es_body_reader *r, const es_access_path *place, es_watched_write made, es_tracked_value value)
{
    es_arena *arena = r->paths->arena;
    bool is_in_callee = made.trace != NULL;

    if (is_own(r, place)) {
        r->action.flags |= is_in_callee && made.of.significant ? ES_ACTION_WRITES_LOCAL : 0;
        return;
    }
    if ((!made.of.significant && !made.of.inferred) || place->in.inferred)
        made.of = place->in;
    made.object = place->object;
    made.trace = es_trace_make(r->analysis, r->routine->function, r->action.instruction->site, made.trace);
    r->action.flags |= made.of.inferred ? ES_ACTION_UPDATES : 0;
    if (!made.of.significant) {
        if (!made.of.inferred && place->root == ES_ROOT_PARAMETER)
            es_watched_writes_add(arena, &r->routine->writes, made);
        return;
    }
    bool undoes =
        value.saved && (is_in_callee ? value.saved->in.significant == made.of.significant && value.local != NULL
                                     : value.saved == place);
    /* A value that is computed from the cache is taken to agree with it. */
    made.is_stale &= !undoes && !made.of.inferred && !(value.sources & ES_FROM_CACHE);
    made.of.inferred = NULL;
    r->action.flags |= ES_ACTION_WRITES | (undoes ? ES_ACTION_UNDOES : 0) | (made.is_stale ? ES_ACTION_DIRTIES : 0);
    es_watched_writes_add(arena, &r->action.writes, made);
    if (value.local)
        es_reader_taint(r, value.local, ES_FROM_SIGNIFICANT);
}

void es_reader_replace(es_body_reader *r, const es_access_path *place, es_name type, es_tracked_value value)
{
    es_watched held = place->in.significant ? (es_watched){0} : es_watched_in_type(r->paths, type);

    es_reader_write(r, place, (es_watched_write){.of = held, .is_whole = held.significant != NULL, .is_stale = true},
                    value);
}

/* Handles and closures keep their targets when they are copied. */
static void copy_pointers(es_body_reader *r, const es_access_path *to, const es_access_path *from, es_name key,
                          uint32_t depth)
{
    const es_type *type = es_inspect_type(r->analysis, key);
    es_type_view traits = es_view_type(r->analysis, type);

    if (!type || traits.is_plain || depth > ES_DEEPEST_COPIED_FIELD)
        return;
    if (type->kind != ES_TYPE_CLASS || traits.is_modelled) {
        held_at(r, to)->target = es_reader_load(r, from).target;
        return;
    }
    ES_EACH(base, &type->bases)
        copy_pointers(r, to, from, base->type, depth);
    ES_EACH(field, &type->fields)
        if (!es_view_type(r->analysis, es_inspect_type(r->analysis, field->type)).is_plain)
            copy_pointers(r, es_access_path_field(r->paths, to, field->key),
                          es_access_path_field(r->paths, from, field->key), field->type, depth + 1);
}

void es_reader_copy(es_body_reader *r, const es_access_path *to, const es_access_path *from, es_name type)
{
    es_tracked_value value = es_reader_load(r, from);

    if (!is_own(r, from) && es_watched_in_type(r->paths, type).significant)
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
    const es_type *type = es_inspect_type(r->analysis, pointer);
    es_watched held =
        type && type->kind == ES_TYPE_POINTER ? es_watched_in_type(r->paths, type->target) : (es_watched){0};

    return held.inferred && !held.significant ? ES_FROM_CACHE_TEST : 0;
}

static es_tracked_value address_of(const es_access_path *place)
{
    return (es_tracked_value){.target = place};
}

static es_tracked_value read_instruction(es_body_reader *r, const es_instruction *in)
{
    const es_tracked_value *registers = r->registers;
    es_tracked_value value = {0};

    switch (in->op) {
    case ES_OP_CONSTANT:
        return (es_tracked_value){.is_constant = true};
    case ES_OP_OPAQUE:
        ES_EACH(input, &in->inputs)
            value.sources |= registers[*input].sources;
        return value;
    case ES_OP_PARAMETER:
        return address_of(es_access_path_root(r->paths, ES_ROOT_PARAMETER, in->index));
    case ES_OP_LOCAL:
        return address_of(es_access_path_root(r->paths, ES_ROOT_LOCAL, in->index));
    case ES_OP_RESULT:
        return address_of(es_access_path_root(r->paths, ES_ROOT_LOCAL, RESULT_LOCAL));
    case ES_OP_ALLOCATE:
        return address_of(es_access_path_root(r->paths, ES_ROOT_LOCAL, FRESH_LOCAL));
    case ES_OP_GLOBAL:
        return address_of(es_access_path_global(r->paths, in->key));
    case ES_OP_FIELD:
        return address_of(es_access_path_field(r->paths, es_reader_place(r, in->field.object), in->field.key));
    case ES_OP_DECAY:
    case ES_OP_OFFSET:
        return registers[es_derived_from(in)];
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
    case ES_OP_PLACED:
    case ES_OP_END_CATCH:
        break;
    }
    return value;
}

static void read_block(es_body_reader *r, es_block_id id)
{
    es_arena *arena = r->paths->arena;
    es_routine *routine = r->routine;
    const es_block *block = &routine->function->blocks.items[id];

    ES_EACH(in, &block->instructions) {
        const es_macro_rule *rule = es_macro_rule_at(r->analysis, &routine->function->sites.items[in->site]);

        if (rule && rule->effect == ES_EFFECT_IGNORE)
            continue;
        r->action = (es_action){.routine = routine, .block = id, .instruction = in};
        es_tracked_value value = read_instruction(r, in);
        const es_type *type = es_inspect_type(r->analysis, in->type);
        value.pointee = type && type->kind == ES_TYPE_POINTER ? type->target : NULL;
        if (in->result)
            r->registers[in->result] = value;
        if (r->action.flags) {
            es_action *action = es_arena_copy(arena, &r->action, sizeof r->action);

            ES_PUSH(arena, &routine->blocks[id], action);
            ES_PUSH(arena, &routine->actions, action);
        }
    }
    es_tracked_value last = r->registers[block->exit.value];
    if (block->exit.kind == ES_EXIT_BRANCH)
        routine->tests[id] = last.sources;
    if (block->exit.kind == ES_EXIT_RETURN) {
        routine->result_sources |=
            last.sources | held_at(r, es_access_path_root(r->paths, ES_ROOT_LOCAL, RESULT_LOCAL))->sources;
        if (last.target && last.target->root != ES_ROOT_LOCAL && !routine->result)
            routine->result = last.target;
    }
}

void es_routine_read(es_coherence *coherence, es_routine *routine)
{
    const es_function *function = routine->function;
    es_analysis *analysis = coherence->paths.analysis;
    es_arena scratch = {0};
    es_body_reader r = {.coherence = coherence,
                        .paths = &coherence->paths,
                        .analysis = analysis,
                        .scratch = &scratch,
                        .routine = routine,
                        .registers = ES_NEW_ARRAY(&scratch, es_tracked_value, function->register_count + 1)};

    routine->blocks = ES_NEW_ARRAY(coherence->paths.arena, es_actions, function->blocks.count);
    routine->tests = ES_NEW_ARRAY(coherence->paths.arena, unsigned, function->blocks.count);
    es_cfg cfg = es_cfg_of(&scratch, function, ES_EDGES_ALL);
    for (uint32_t rank = 0; rank < cfg.count; rank++)
        read_block(&r, cfg.order[rank]);
    es_arena_free(&scratch);
}
