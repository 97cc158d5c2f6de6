/* Follows a broken object from the parameter that it lies in, up through every call in the program, until it is some
 * caller's local. It reads bodies and no summaries, since those keep only a few of their callees' defects. The search
 * visits each parameter of each function once, and so ends. */
#include "analysis/solver/discards.h"

#include "analysis/query/policy.h"
#include "analysis/term/pointer.h"
#include "ir/cfg.h"
#include "ir/registers.h"

typedef struct call_site {
    const es_function *caller;
    const es_instruction *instruction;
} call_site;

typedef ES_ARRAY(call_site) call_sites;

/* ---- The index of calls ---- */

static void index_body(es_discards *d, const es_function *body)
{
    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            if (instruction->op == ES_OP_FUNCTION)
                es_map_add(&d->arena, &d->unseen, instruction->key);
            if (instruction->op != ES_OP_CALL || !instruction->call->callee)
                continue;
            call_sites *sites = es_map_ensure(&d->arena, &d->calls, instruction->call->callee, sizeof *sites);

            ES_PUSH(&d->arena, sites, (call_site){body, instruction});
        }
    }
}

static void index_calls(es_discards *d)
{
    const es_program *program = d->analysis->program;

    ES_EACH(symbol, &program->symbols) {
        ES_EACH(callback, &(*symbol)->declaration->callbacks)
            es_map_add(&d->arena, &d->unseen, *callback);
        ES_EACH(body, &(*symbol)->bodies)
            if (!body->function->is_pattern && !body->is_hypothetical)
                index_body(d, body->function);
    }
    ES_EACH(global, &program->globals)
        if ((*global)->function)
            es_map_add(&d->arena, &d->unseen, (*global)->function);
    d->is_indexed = true;
}

/* Adds the calls of `function`, and the virtual calls of what it overrides. False when there may be others. */
static bool add_calls(es_discards *d, es_arena *arena, const es_function *function, bool is_overridden, call_sites *out)
{
    const call_sites *sites = es_map_get(&d->calls, function->key);

    /* A library calls the overriders of its own methods. */
    if (es_map_get(&d->unseen, function->key) || (is_overridden && (!function->at.file || function->at.file[0] == '/')))
        return false;
    for (uint32_t i = 0; sites && i < sites->count; i++)
        if (!is_overridden || sites->items[i].instruction->call->receiver)
            ES_PUSH(arena, out, sites->items[i]);
    ES_EACH(key, &function->overrides) {
        const es_symbol *overridden = es_program_symbol(d->analysis->program, *key);

        if (!overridden || !add_calls(d, arena, overridden->declaration, true, out))
            return false;
    }
    return true;
}

/* ---- Whose object an address lies in ---- */

static es_producers producers_of(es_discards *d, const es_function *body)
{
    es_producers producers = es_map_get(&d->producers, body);

    if (!producers) {
        producers = es_producers_of(&d->arena, body);
        es_map_put(&d->arena, &d->producers, body, (const void *)producers);
    }
    return producers;
}

static bool is_sole_owner(es_discards *d, es_name type)
{
    return es_frees_its_target(d->analysis, es_program_type(d->analysis->program, type));
}

/* `*p`, `p->` or `p.get()` of a std::unique_ptr. */
static bool opens_owner(es_discards *d, const es_instruction *instruction)
{
    const es_symbol *symbol = es_program_symbol(d->analysis->program, instruction->call->callee);
    const char *name = symbol ? es_unqualified(symbol->declaration->name) : "";

    return (strcmp(name, "operator->") == 0 || strcmp(name, "operator*") == 0 || strcmp(name, "get") == 0) &&
           symbol->declaration->kind == ES_FUNCTION_METHOD && is_sole_owner(d, symbol->declaration->owner);
}

/* What is stored in a scalar local that is set once, and otherwise only read; else 0. */
static es_register only_value(es_arena *arena, const es_function *body, es_producers producers, uint32_t local)
{
    es_register value = 0;
    es_registers uses = {0};

    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            if (instruction->op == ES_OP_LOAD)
                continue;
            if (instruction->op == ES_OP_STORE && !value &&
                es_local_at(producers, instruction->memory.address) == local) {
                value = instruction->memory.value;
                continue;
            }
            uses.count = 0;
            es_uses_add(arena, &uses, instruction);
            ES_EACH(used, &uses)
                if (es_local_at(producers, *used) == local)
                    return 0;
        }
    }
    return value;
}

/* The LOCAL, PARAMETER or RESULT whose object has, or alone owns, what is at `address`; anything else when that is not
 * known. */
static const es_instruction *owner_of(es_discards *d, es_arena *arena, const es_function *body, es_register address)
{
    const unsigned parts = ES_THROUGH(ES_OP_FIELD) | ES_THROUGH(ES_OP_DECAY) | ES_THROUGH(ES_OP_OFFSET);
    es_producers producers = producers_of(d, body);

    /* A pointer that is initialised with itself would lead round for ever. */
    for (uint32_t steps = 0; steps < body->register_count; steps++) {
        const es_instruction *producer = es_follow_back(producers, address, parts);

        if (producer && producer->op == ES_OP_CALL && opens_owner(d, producer))
            address = es_derived_from(producer);
        else if (producer && producer->op == ES_OP_LOAD &&
                 es_local_at(producers, producer->memory.address) != ES_NO_LOCAL)
            address = only_value(arena, body, producers, es_local_at(producers, producer->memory.address));
        else
            return producer;
    }
    return NULL;
}

/* The parameter whose object has, or alone owns, a place; -1 when there is none. */
static int64_t parameter_with(es_discards *d, const es_term *place)
{
    const es_term *root = es_root(place);

    if (root->kind != ES_POINTEE)
        return -1;
    if (root->a->kind == ES_ARGUMENT)
        return root->a->n;
    const es_term *content = root->a->kind == ES_INITIAL ? root->a->a : NULL;
    if (!content || content->kind != ES_PART || content->b != es_builtin(ES_SLOT_CONTENT))
        return -1;
    const es_term *member = content->a;

    return member->kind == ES_PART && member->b->kind == ES_SLOT && is_sole_owner(d, member->b->slot->type)
               ? parameter_with(d, member)
               : -1;
}

/* ---- Handlers ---- */

typedef struct watch {
    es_arena *arena;
    const es_function *body;
    es_producers producers;
    uint32_t local;
} watch;

static bool is_watched(const watch *w, es_register address)
{
    const unsigned parts = ES_THROUGH(ES_OP_FIELD) | ES_THROUGH(ES_OP_DECAY) | ES_THROUGH(ES_OP_OFFSET);
    const es_instruction *producer = es_follow_back(w->producers, address, parts);

    return producer && producer->op == ES_OP_LOCAL && producer->index == w->local;
}

static es_visit find_use(void *context, es_block_id block, uint32_t first)
{
    const watch *w = context;
    es_registers uses = {0};

    (void)first;
    ES_EACH(instruction, &w->body->blocks.items[block].instructions) {
        if (instruction->op == ES_OP_DECLARE && instruction->index == w->local)
            return ES_VISIT_PRUNE;
        uses.count = 0;
        es_uses_add(w->arena, &uses, instruction);
        ES_EACH(used, &uses)
            if (is_watched(w, *used))
                return ES_VISIT_FOUND;
    }
    return ES_VISIT_CONTINUE;
}

/* Whether something may keep the local's address that is not given it under `handler`. */
static bool may_have_alias(const watch *w, const es_exit *handler)
{
    ES_EACH(block, &w->body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            if (instruction->op == ES_OP_STORE && is_watched(w, instruction->memory.value))
                return true;
            if (instruction->op != ES_OP_CALL || es_first_catch(w->body, instruction->unwind) == handler)
                continue;
            const es_call *call = instruction->call;
            /* A constructor or a setter, which returns nothing, is taken to keep no pointer to its own object. */
            for (uint32_t i = instruction->result || call->into ? 0 : 1; i < call->arguments.count; i++)
                if (is_watched(w, call->arguments.items[i]))
                    return true;
        }
    }
    return false;
}

/* The IR has no scopes. But a local that outlives the `try` is used or destroyed after the handler has begun, if
 * anything can tell that it is there. */
static bool outlives(es_discards *d, es_arena *arena, const es_function *body, uint32_t local, const es_exit *handler)
{
    watch w = {arena, body, producers_of(d, body), local};
    es_cfg cfg = es_cfg_of(arena, body, ES_EDGES_ALL);
    const es_type *type = es_program_type(d->analysis->program, body->locals.items[local].type);

    return es_cfg_search(&cfg, handler->next, 0, find_use, &w) ||
           (handler->other != ES_BLOCK_EXIT && es_cfg_search(&cfg, handler->other, 0, find_use, &w)) ||
           (!(type && type->destructor) && may_have_alias(&w, handler));
}

/* ---- The search ---- */

/* A parameter that the broken object is passed in. */
typedef struct passage {
    const es_function *function;
    uint32_t parameter;
    ES_ARRAY(struct passage *) callees; /* those to which it passes the object on */
    bool has_owner;                     /* some chain of its callers ends in an owner */
} passage;

typedef struct search {
    es_discards *discards;
    es_arena arena;
    ES_ARRAY(passage *) passages;
    es_map by_parameter;
} search;

static passage *passage_of(search *s, const es_function *function, uint32_t parameter)
{
    es_name key = es_intern_printf("%u", parameter);
    passage *own = es_map_get_pair(&s->by_parameter, function, key);

    if (!own) {
        own = ES_NEW(&s->arena, passage);
        es_map_put_pair(&s->arena, &s->by_parameter, function, key, own);
        *own = (passage){.function = function, .parameter = parameter};
        ES_PUSH(&s->arena, &s->passages, own);
    }
    return own;
}

/* False when the object may survive an exception from this call. */
static bool follow_call(search *s, passage *callee, call_site site)
{
    const es_function *caller = site.caller;
    const es_registers *arguments = &site.instruction->call->arguments;
    const es_exit *handler = es_first_catch(caller, site.instruction->unwind);
    const es_instruction *owner = callee->parameter < arguments->count
                                      ? owner_of(s->discards, &s->arena, caller, arguments->items[callee->parameter])
                                      : NULL;

    if (owner && owner->op == ES_OP_LOCAL) {
        callee->has_owner = true;
        return !caller->locals.items[owner->index].is_static &&
               !(handler && outlives(s->discards, &s->arena, caller, owner->index, handler));
    }
    if (!owner || handler || (owner->op != ES_OP_PARAMETER && owner->op != ES_OP_RESULT))
        return false;
    if (owner->op == ES_OP_RESULT || (caller->kind == ES_FUNCTION_CONSTRUCTOR && owner->index == 0)) {
        callee->has_owner = true;
        return true;
    }
    passage *above = passage_of(s, caller, owner->index);

    ES_PUSH(&s->arena, &above->callees, callee);
    return true;
}

static void spread_owner(passage *from)
{
    ES_EACH(callee, &from->callees) {
        if (!(*callee)->has_owner) {
            (*callee)->has_owner = true;
            spread_owner(*callee);
        }
    }
}

static bool run_search(search *s)
{
    for (uint32_t i = 0; i < s->passages.count; i++) {
        passage *own = s->passages.items[i];
        call_sites sites = {0};

        if (!add_calls(s->discards, &s->arena, own->function, false, &sites) || !sites.count)
            return false;
        ES_EACH(site, &sites)
            if (!follow_call(s, own, *site))
                return false;
    }
    /* Functions that only call each other have no caller in sight. */
    ES_EACH(each, &s->passages)
        if ((*each)->has_owner)
            spread_owner(*each);
    ES_EACH(each, &s->passages)
        if (!(*each)->has_owner)
            return false;
    return true;
}

bool es_is_discarded(es_discards *discards, const es_function *body, const es_witness *witness)
{
    bool is_inconsistent = witness->kind == ES_DEFECT_UNBALANCED || witness->kind == ES_DEFECT_OUT_OF_SYNC ||
                           witness->kind == ES_DEFECT_INVARIANT;

    if (!is_inconsistent || !witness->place || discards->analysis->settings.world_is_open)
        return false;
    int64_t parameter = parameter_with(discards, witness->place);
    if (parameter < 0 || parameter >= body->parameters.count)
        return false;
    if (!discards->is_indexed)
        index_calls(discards);
    search s = {.discards = discards};

    passage_of(&s, body, (uint32_t)parameter);
    bool is_discarded = run_search(&s);

    es_arena_free(&s.arena);
    return is_discarded;
}
