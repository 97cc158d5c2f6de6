/* Finds two members that every mutator grows and shrinks together, where some code relies on that: it looks up in one
 * what it has taken from the other, insists on finding in one what it has removed from the other, or waits on one. */
#include "analysis/infer/infer.h"
#include "analysis/query/policy.h"
#include "ir/cfg.h"

enum { GROWS = 1, SHRINKS = 2, CHANGES = 4 };

typedef enum member_kind { NO_SIDE, CONTAINER, PROMISE, COUNTER, FLAG } member_kind;

typedef struct touch {
    const es_member *member;
    unsigned ways;
    uint32_t site;
} touch;
typedef ES_ARRAY(touch) touches;

/* What a function does to members, by itself or through the methods of its class. */
typedef struct mutator {
    const es_function *body;
    touches all;
    bool is_called;
} mutator;

typedef struct finder {
    es_inferring *in;
    es_map mutators;           /* by body */
    es_map mutators_of_member; /* by name: es_functions */
    es_map bodies_of_class;    /* by the class's key: es_functions that name one of its fields */
    es_map touching_sites;     /* pairs of a site and a member's name */
    es_map judged;             /* pairs of names */
} finder;

static member_kind kind_of(const es_inferring *in, const es_member *member)
{
    const es_type *type = member ? es_type_of(in->analysis, member->field->type) : NULL;

    if (!type || member->owner->is_closure || member->owner->is_union)
        return NO_SIDE;
    if (type->kind == ES_TYPE_CLASS)
        return es_class_acts_as(in->analysis, type, ES_CLASS_CONTAINER) ? CONTAINER
               : es_class_is(in->analysis, type, ES_CLASS_PROMISE)      ? PROMISE
               : es_class_is(in->analysis, type, ES_CLASS_ATOMIC)       ? COUNTER
                                                                        : NO_SIDE;
    return type->kind == ES_TYPE_INTEGER ? COUNTER : type->kind == ES_TYPE_BOOL ? FLAG : NO_SIDE;
}

static unsigned ways_of_call(const es_inferring *in, const es_function *callee, member_kind kind)
{
    es_analysis *analysis = in->analysis;
    es_name name = es_intern(es_unqualified(callee->name));

    if (callee->kind == ES_FUNCTION_CONSTRUCTOR || callee->kind == ES_FUNCTION_DESTRUCTOR)
        return 0;
    if (es_name_is(analysis, name, ES_CLASS_GROWING))
        return GROWS;
    if (es_name_is(analysis, name, ES_CLASS_SHRINKING))
        return SHRINKS;
    return kind != PROMISE && !strstr(callee->shape, ") const") && !es_name_is(analysis, name, ES_CLASS_READING)
               ? CHANGES
               : 0;
}

/* What a function does to the container that it takes by reference as its parameter `index`. */
static unsigned ways_of_helper(const es_inferring *in, const es_function *helper, uint32_t index)
{
    es_arena scratch = {0};
    unsigned ways = CHANGES;

    if (!helper->blocks.count)
        return ways;
    es_producers producers = es_producers_of(&scratch, helper);
    ES_EACH(block, &helper->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = es_infer_callee(in, instruction);
            const es_instruction *object =
                callee && callee->kind == ES_FUNCTION_METHOD
                    ? es_produced_by(producers, instruction->call->arguments.items[0], ES_OP_LOAD)
                    : NULL;
            uint32_t local = object ? es_local_at(producers, object->memory.address) : ES_NO_LOCAL;

            if (local != ES_NO_LOCAL && helper->locals.items[local].name == helper->parameters.items[index].name)
                ways |= ways_of_call(in, callee, CONTAINER);
        }
    }
    es_arena_free(&scratch);
    return ways;
}

static unsigned ways_of_store(es_producers producers, const es_instruction *store, member_kind kind)
{
    const es_instruction *value = es_follow_back(producers, store->memory.value, ES_THROUGH(ES_OP_CONVERT));

    if (kind == FLAG)
        return value && value->op == ES_OP_CONSTANT && value->constant ? GROWS : CHANGES;
    if (!value || value->op != ES_OP_BINARY || (value->binary.op != ES_ADD && value->binary.op != ES_SUBTRACT))
        return CHANGES;
    return value->binary.op == ES_ADD ? GROWS : SHRINKS;
}

static touch *touch_of(const touches *all, es_name name)
{
    ES_EACH(each, all)
        if (each->member->field->name == name)
            return each;
    return NULL;
}

static void add_touch(finder *f, mutator *m, touch added)
{
    es_name name = added.member->field->name;
    touch *known = touch_of(&m->all, name);

    if (!added.ways)
        return;
    es_map_put_pair(&f->in->scratch, &f->touching_sites, &m->body->sites.items[added.site], name, name);
    if (known)
        known->ways |= added.ways;
    else
        ES_PUSH(&f->in->scratch, &m->all, added);
}

static mutator *mutator_of(finder *f, const es_function *body);

static void note_call(finder *f, mutator *m, es_producers producers, const es_instruction *instruction)
{
    const es_function *callee = es_infer_callee(f->in, instruction);

    if (!callee)
        return;
    for (uint32_t i = 0; i < instruction->call->arguments.count && i < callee->parameters.count; i++) {
        const es_member *member = es_infer_field_at(f->in, producers, instruction->call->arguments.items[i]);
        const es_type *parameter = es_type_of(f->in->analysis, callee->parameters.items[i].type);
        member_kind kind = kind_of(f->in, member);

        if (kind == NO_SIDE || !parameter || parameter->target_is_const)
            continue;
        unsigned ways = !i && callee->kind != ES_FUNCTION_FREE ? ways_of_call(f->in, callee, kind)
                        : kind == CONTAINER                    ? ways_of_helper(f->in, callee, i)
                                                               : CHANGES;
        add_touch(f, m, (touch){member, ways, instruction->site});
    }
    if (!callee->definition || callee->kind != ES_FUNCTION_METHOD ||
        (callee->owner != m->body->owner && !callee->is_hidden))
        return;
    mutator *inner = mutator_of(f, callee);
    inner->is_called = true;
    for (uint32_t i = 0; inner != m && i < inner->all.count; i++)
        add_touch(f, m, (touch){inner->all.items[i].member, inner->all.items[i].ways, instruction->site});
}

static mutator *mutator_of(finder *f, const es_function *body)
{
    mutator *m = es_map_ensure(&f->in->scratch, &f->mutators, body, sizeof *m);
    es_arena scratch = {0};

    if (m->body)
        return m;
    m->body = body;
    es_producers producers = es_producers_of(&scratch, body);
    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_member *member = instruction->op == ES_OP_STORE
                                          ? es_infer_field_at(f->in, producers, instruction->memory.address)
                                          : NULL;
            member_kind kind = kind_of(f->in, member);

            if (member && kind != NO_SIDE)
                add_touch(f, m, (touch){member, ways_of_store(producers, instruction, kind), instruction->site});
            note_call(f, m, producers, instruction);
        }
    }
    es_arena_free(&scratch);
    return m;
}

/* ---- Kept ---- */

static bool is_one_way(const touch *each)
{
    return (each->ways & (GROWS | SHRINKS)) == GROWS || (each->ways & (GROWS | SHRINKS)) == SHRINKS;
}

typedef struct bypass {
    const es_function *body;
    const es_map *sites; /* of the member to keep clear of */
    es_name member;
    uint32_t site;     /* to get to; 0 to get to a return */
    es_block_id block; /* where that site was found */
} bypass;

static es_visit visit_bypass(void *context, es_block_id id, uint32_t first)
{
    bypass *b = context;
    const es_block *block = &b->body->blocks.items[id];

    for (uint32_t i = first; i < block->instructions.count; i++) {
        const es_site *site = &b->body->sites.items[block->instructions.items[i].site];

        if (block->instructions.items[i].op != ES_OP_STORE && block->instructions.items[i].op != ES_OP_CALL)
            continue;
        if (es_map_get_pair(b->sites, site, b->member))
            return ES_VISIT_PRUNE;
        if (b->site && block->instructions.items[i].site == b->site) {
            b->block = id;
            return ES_VISIT_FOUND;
        }
    }
    return !b->site && block->exit.kind == ES_EXIT_RETURN ? ES_VISIT_FOUND : ES_VISIT_CONTINUE;
}

/* Whether a normal path steps a counter or adds to a sequence, and leaves `other` alone. Any other call on a container
 * may change nothing, so a path with only that shows nothing. */
static bool steps_alone(finder *f, const es_function *body, const touch *step, es_name other)
{
    es_cfg cfg = es_cfg_of(&f->in->scratch, body, ES_EDGES_NORMAL);
    bypass b = {body, &f->touching_sites, other, step->site, 0};
    member_kind kind = kind_of(f->in, step->member);
    bool is_sure =
        kind == COUNTER ||
        (kind == CONTAINER && step->ways == GROWS &&
         !es_class_acts_as(f->in->analysis, es_type_of(f->in->analysis, step->member->field->type), ES_CLASS_KEYED));

    if (!is_sure || !es_cfg_search(&cfg, 0, 0, visit_bypass, &b))
        return false;
    b.site = 0;
    return es_cfg_search(&cfg, b.block, 0, visit_bypass, &b);
}

/* How many functions grow or shrink `a`; 0 if one of them leaves `b` alone. A private helper may, as its callers count.
 */
static uint32_t count_keepers(finder *f, es_name a, es_name b)
{
    uint32_t count = 0;

    ES_EACH(body, (const es_functions *)es_map_get(&f->mutators_of_member, a)) {
        const mutator *m = mutator_of(f, *body);

        if (touch_of(&m->all, b) &&
            !(is_one_way(touch_of(&m->all, a)) && steps_alone(f, *body, touch_of(&m->all, a), b)))
            count++;
        else if (is_one_way(touch_of(&m->all, a)) && !((*body)->is_hidden && m->is_called))
            return 0;
    }
    return count;
}

/* ---- Relied on ---- */

static bool calls_on(const finder *f, const es_function *body, es_producers producers, es_name field,
                     es_class_trait named)
{
    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = es_infer_callee(f->in, instruction);
            const es_member *member = callee && instruction->call->arguments.count
                                          ? es_infer_field_at(f->in, producers, instruction->call->arguments.items[0])
                                          : NULL;

            if (member && member->field->name == field &&
                es_name_is(f->in->analysis, es_intern(es_unqualified(callee->name)), named))
                return true;
        }
    }
    return false;
}

static bool asks_size(const finder *f, const es_function *body, es_producers producers, es_name field)
{
    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = es_infer_callee(f->in, instruction);
            const es_member *member = callee && callee->kind == ES_FUNCTION_METHOD
                                          ? es_infer_field_at(f->in, producers, instruction->call->arguments.items[0])
                                          : NULL;

            if (member && member->field->name == field && strcmp(es_unqualified(callee->name), "size") == 0)
                return true;
        }
    }
    return false;
}

/* A map's operator[] adds what it does not find. */
static bool tolerates_absence(const finder *f, const es_function *callee)
{
    return strcmp(es_unqualified(callee->name), "operator[]") == 0 &&
           es_class_is(f->in->analysis, es_type_of(f->in->analysis, callee->owner), ES_CLASS_KEYED);
}

/* A lookup in `into`, with a key, an index or an iterator taken from `from`, whose success is not tested. */
static const es_instruction *find_lookup(finder *f, const es_function *body, const es_member *from,
                                         const es_member *into)
{
    es_arena scratch = {0};
    es_value_flow flow = es_value_flow_new(&scratch, body);
    const es_instruction *found = NULL;

    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_member *member = es_infer_field_at(f->in, flow.producers, instruction->result);

            flow.registers[instruction->result] = member && member->field->name == from->field->name;
        }
    }
    es_value_flow_spread(f->in, body, &flow, true);
    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = es_infer_callee(f->in, instruction);
            const es_registers *arguments = callee ? &instruction->call->arguments : &(es_registers){0};
            const es_member *member =
                arguments->count > 1 ? es_infer_field_at(f->in, flow.producers, arguments->items[0]) : NULL;

            if (member && member->field->name == into->field->name &&
                flow.registers[arguments->items[arguments->count - 1]] &&
                es_name_is(f->in->analysis, es_intern(es_unqualified(callee->name)), ES_CLASS_LOOKING_UP) &&
                !tolerates_absence(f, callee) && !(strstr(callee->name, "::erase") && !strstr(callee->shape, "_iter")))
                found = found ? found : instruction;
        }
    }
    if (found && (calls_on(f, body, flow.producers, into->field->name, ES_CLASS_TESTING) ||
                  (kind_of(f->in, from) == COUNTER && (touch_of(&mutator_of(f, body)->all, from->field->name) ||
                                                       asks_size(f, body, flow.producers, into->field->name)))))
        found = NULL;
    es_arena_free(&scratch);
    return found;
}

static es_visit visit_return(void *context, es_block_id id, uint32_t first)
{
    const es_function *body = context;

    (void)first;
    return body->blocks.items[id].exit.kind == ES_EXIT_RETURN ? ES_VISIT_FOUND : ES_VISIT_CONTINUE;
}

typedef struct demand {
    const finder *f;
    const es_cfg *cfg;
    es_producers producers;
    es_name member;
    const es_instruction *test;
} demand;

/* Finds a block that tests the member for an entry, and then branches to where the function cannot return. */
static es_visit visit_demand(void *context, es_block_id id, uint32_t first)
{
    demand *d = context;
    es_function *body = (es_function *)d->cfg->function;
    const es_block *block = &body->blocks.items[id];

    d->test = NULL;
    for (uint32_t i = first; i < block->instructions.count; i++) {
        const es_instruction *instruction = &block->instructions.items[i];
        const es_function *callee = es_infer_callee(d->f->in, instruction);
        const es_member *member = callee && callee->kind == ES_FUNCTION_METHOD
                                      ? es_infer_field_at(d->f->in, d->producers, instruction->call->arguments.items[0])
                                      : NULL;

        if (es_map_get_pair(&d->f->touching_sites, &body->sites.items[instruction->site], d->member))
            return ES_VISIT_PRUNE;
        if (member && member->field->name == d->member &&
            es_name_is(d->f->in->analysis, es_intern(es_unqualified(callee->name)), ES_CLASS_TESTING))
            d->test = instruction;
    }
    return d->test && block->exit.kind == ES_EXIT_BRANCH &&
                   es_cfg_search(d->cfg, block->exit.next, 0, visit_return, body) !=
                       es_cfg_search(d->cfg, block->exit.other, 0, visit_return, body)
               ? ES_VISIT_FOUND
               : ES_VISIT_CONTINUE;
}

static bool only_shrinks(const touch *each)
{
    return each && (each->ways & (GROWS | SHRINKS)) == SHRINKS;
}

/* A test of `into` that must pass, after a removal from `from` and before one from `into`. A test that comes before
 * both only checks the function's input. */
static const es_instruction *find_demand(finder *f, const es_function *body, const es_member *from,
                                         const es_member *into)
{
    const touches *all = &mutator_of(f, body)->all;
    const touch *removal = touch_of(all, from->field->name);

    if (!only_shrinks(removal) || !only_shrinks(touch_of(all, into->field->name)))
        return NULL;
    es_cfg cfg = es_cfg_of(&f->in->scratch, body, ES_EDGES_NORMAL);
    /* In a loop, the check of one turn's input also comes after the removal of the turn before. */
    if (cfg.has_loop)
        return NULL;
    demand d = {f, &cfg, es_producers_of(&f->in->scratch, body), into->field->name, NULL};

    for (es_block_id id = 0; id < body->blocks.count; id++)
        for (uint32_t i = 0; i < body->blocks.items[id].instructions.count; i++)
            if (body->blocks.items[id].instructions.items[i].site == removal->site)
                return es_cfg_search(&cfg, id, i, visit_demand, &d) ? d.test : NULL;
    return NULL;
}

static bool names_field(const es_inferring *in, const es_function *body, es_name field, uint32_t depth)
{
    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_member *member = instruction->op == ES_OP_FIELD
                                          ? es_program_member(in->analysis->program, instruction->field.key)
                                          : NULL;
            const es_function *callee = depth ? es_infer_callee(in, instruction) : NULL;

            if ((member && member->field->name == field) ||
                (callee && callee->definition && names_field(in, callee, field, depth - 1)))
                return true;
        }
    }
    return false;
}

/* A wait whose predicate reads the field or, if it has none, whose function does. */
static const es_instruction *find_wait(finder *f, const es_function *body, es_name field)
{
    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_function *callee = es_infer_callee(f->in, instruction);

            if (!callee || !callee->is_modelled || !es_name_is(f->in->analysis, callee->name, ES_CLASS_WAITING))
                continue;
            ES_EACH(key, &callee->callbacks)
                if (names_field(f->in, es_symbol_by_key(f->in->analysis, *key)->declaration, field, 1))
                    return instruction;
            if (!callee->callbacks.count && names_field(f->in, body, field, 0) &&
                !touch_of(&mutator_of(f, body)->all, field))
                return instruction;
        }
    }
    return NULL;
}

static es_citation find_reliance(finder *f, const es_member *from, const es_member *into)
{
    const es_functions *bodies = es_map_get(&f->bodies_of_class, from->owner->key);
    member_kind kind = kind_of(f->in, from);
    bool is_keyed = es_class_acts_as(f->in->analysis, es_type_of(f->in->analysis, into->field->type), ES_CLASS_KEYED);

    if (kind == PROMISE || kind_of(f->in, into) != (kind == FLAG ? PROMISE : CONTAINER))
        return (es_citation){0};
    for (uint32_t i = 0; bodies && i < bodies->count; i++) {
        const es_function *body = bodies->items[i];
        const es_instruction *found = kind == CONTAINER ? NULL : find_wait(f, body, from->field->name);

        /* A number that is used as a key is a serial number, and no count. */
        if (!found && kind != FLAG && !(kind == COUNTER && is_keyed))
            found = find_lookup(f, body, from, into);
        if (!found && kind == CONTAINER)
            found = find_demand(f, body, from, into);
        if (found)
            return (es_citation){body->key, found->site};
    }
    return (es_citation){0};
}

/* A number that steps while a container keeps its size is a position in that container, and no count of it. */
static bool is_cursor_in(const es_inferring *in, const touch *number, const touch *container)
{
    return kind_of(in, number->member) == COUNTER && kind_of(in, container->member) == CONTAINER &&
           !(container->ways & (GROWS | SHRINKS));
}

static void consider(finder *f, const mutator *m, const touch *a, const touch *b)
{
    es_name first = a->member->field->name;
    es_name second = b->member->field->name;

    if (a->member->owner != b->member->owner || strcmp(first, second) >= 0 ||
        !((a->ways | b->ways) & (GROWS | SHRINKS)) ||
        (kind_of(f->in, a->member) >= COUNTER && kind_of(f->in, b->member) >= COUNTER) || is_cursor_in(f->in, a, b) ||
        is_cursor_in(f->in, b, a) || es_map_get_pair(&f->judged, first, second))
        return;
    es_map_put_pair(&f->in->scratch, &f->judged, first, second, first);
    bool has_promise = kind_of(f->in, a->member) == PROMISE || kind_of(f->in, b->member) == PROMISE;
    if (count_keepers(f, first, second) < 2U - has_promise || !count_keepers(f, second, first) ||
        !es_infer_is_open(f->in, first) || !es_infer_is_open(f->in, second))
        return;
    es_citation relied_on = find_reliance(f, a->member, b->member);
    if (!relied_on.function)
        relied_on = find_reliance(f, b->member, a->member);
    if (relied_on.function)
        ES_PUSH(
            f->in->analysis->arena, &f->in->out->relations,
            (es_kept_relation){.rule = {.name = es_intern_printf("%s in step with %s", first, es_unqualified(second)),
                                        .fields.count = 2},
                               .fields = {first, second},
                               .kept = {m->body->key, a->site},
                               .relied_on = relied_on});
}

static void add_to(finder *f, es_map *lists, const void *key, const es_function *body)
{
    es_functions *list = es_map_ensure(&f->in->scratch, lists, key, sizeof *list);

    if (!list->count || list->items[list->count - 1] != body)
        ES_PUSH(&f->in->scratch, list, body);
}

/* Notes the classes that the body has to do with, and returns whether one of them has a container or a promise. */
static bool index_body(finder *f, const es_function *body, const es_map *classes)
{
    bool is_relevant = es_map_get(classes, body->owner) != NULL;

    if (is_relevant)
        add_to(f, &f->bodies_of_class, body->owner, body);
    ES_EACH(block, &body->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_member *member = instruction->op == ES_OP_FIELD
                                          ? es_program_member(f->in->analysis->program, instruction->field.key)
                                          : NULL;

            if (member && es_map_get(classes, member->owner->key)) {
                add_to(f, &f->bodies_of_class, member->owner->key, body);
                is_relevant = true;
            }
        }
    }
    return is_relevant;
}

void es_infer_relations(es_inferring *in)
{
    finder f = {.in = in};
    es_map classes = {0};
    es_functions mutators = {0};

    ES_EACH(type, &in->analysis->program->types) {
        ES_EACH(field, &(*type)->fields) {
            member_kind kind = (*type)->fields.count > 1 ? kind_of(in, &(es_member){field, *type}) : NO_SIDE;

            if (kind == CONTAINER || kind == PROMISE)
                es_map_add(&in->scratch, &classes, (*type)->key);
        }
    }
    ES_EACH(body, &in->bodies) {
        if (!index_body(&f, *body, &classes) || (*body)->is_implicit || (*body)->kind == ES_FUNCTION_DESTRUCTOR)
            continue;
        const mutator *m = mutator_of(&f, *body);
        ES_PUSH(&in->scratch, &mutators, *body);
        ES_EACH(each, &m->all)
            add_to(&f, &f.mutators_of_member, each->member->field->name, *body);
    }
    ES_EACH(body, &mutators) {
        const mutator *m = mutator_of(&f, *body);

        for (uint32_t i = 0; m->all.count <= ES_MOST_WRITTEN_FIELDS && i < m->all.count; i++)
            ES_EACH(other, &m->all)
                consider(&f, m, &m->all.items[i], other);
    }
}
