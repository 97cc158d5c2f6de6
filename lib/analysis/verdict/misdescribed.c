/* Finds a pointer that an object's other members misdescribe: it is null although they say that it may be followed, or
 * it is the old block although one has the new block's size. The evidence is a method that would follow it. */
#include "analysis/exec/interpret.h"
#include "analysis/exec/memory.h"
#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"
#include "analysis/verdict/search.h"

/* The members of one class, and where each follows a pointer. */
typedef struct member_uses {
    const es_function *member;
    uint32_t parameter; /* that refers to an object of the class: `this`, or the source of a copy */
    es_uses uses;
} member_uses;
typedef ES_ARRAY(member_uses) class_uses;

static void add_uses(es_run *run, const es_type *class, const es_function *member, class_uses *all)
{
    es_uses uses = es_uses_in(run->analysis, run->arena, member);

    for (uint32_t i = member->kind == ES_FUNCTION_CONSTRUCTOR; i < member->parameters.count; i++) {
        const es_type *type = i ? es_type_of(run->analysis, member->parameters.items[i].type) : NULL;

        if (!i || (es_is_reference(type) && type->target == class->key && type->target_is_const))
            ES_PUSH(run->arena, all, (member_uses){member, i, uses});
    }
}

static const class_uses *uses_of(es_witnessing *witnessing, const es_type *class)
{
    es_run *run = witnessing->run;
    class_uses *all = es_map_get(&witnessing->uses, class);

    if (all)
        return all;
    all = es_map_ensure(run->arena, &witnessing->uses, class, sizeof *all);
    const es_functions *members = es_methods(run->analysis, class->key);
    for (uint32_t i = 0; members && i < members->count && i < ES_MOST_TRIED_MEMBERS; i++)
        add_uses(run, class, members->items[i], all);
    members = es_special_members(run->analysis, class->key);
    for (uint32_t i = 0; members && i < members->count; i++)
        if (members->items[i]->kind == ES_FUNCTION_CONSTRUCTOR && members->items[i]->special == ES_SPECIAL_COPY &&
            members->items[i]->definition)
            add_uses(run, class, members->items[i], all);
    return all;
}

/* A call of the member with `object`, and any other arguments. */
static es_invocation call_on(es_run *run, const member_uses *user, const es_term *object)
{
    const es_function *member = user->member;
    const es_term **arguments = ES_NEW_ARRAY(run->arena, const es_term *, member->parameters.count);

    for (uint32_t i = 0; i < member->parameters.count; i++)
        arguments[i] = i == user->parameter ? es_address(object) : es_any();
    return (es_invocation){.callee = member, .arguments = arguments, .count = member->parameters.count, .at.id = 1};
}

static bool may_reach(es_run *run, const es_state *state, const es_invocation *call, const es_use *use)
{
    es_state known = *state;

    /* The next call starts afresh: what aliases may have done is no part of the evidence. */
    known.writes.count = 0;
    known.clobber = 0;
    ES_MOVE_ITEMS(run->arena, &known.constraints);
    ES_EACH(constraint, &use->constraints)
        if (!es_assume_range(run->arena, &known.constraints, es_term_at_call(run, &known, call, constraint->term),
                             constraint->range))
            return false;
    return es_is_zero(&known.constraints, es_term_at_call(run, &known, call, use->pointer));
}

/* The write to a member other than `pointer` that the use is guarded by; NULL when the throwing path has made none. */
static const es_write *changed_guard(const es_search *s, const es_invocation *call, const es_use *use,
                                     const es_term *pointer)
{
    ES_EACH(constraint, &use->constraints) {
        const es_term *term = es_term_at_call(s->run, &(es_state){0}, call, constraint->term);

        ES_EACH(change, s->changes)
            if (change->place != pointer && es_term_contains(term, es_initial(change->place)))
                return es_state_history(s->state, change->place);
    }
    return NULL;
}

/* A guard whose value has been lost says nothing. */
static bool has_known_guard(const es_search *s, const es_invocation *call, const es_use *use, const es_term *object)
{
    ES_EACH(constraint, &use->constraints) {
        const es_term *term = es_term_at_call(s->run, &(es_state){0}, call, constraint->term);

        ES_EACH(change, s->changes)
            if (!es_is_exact(change->value) && (!es_is_exact(change->place) ? es_root(change->place) == es_root(object)
                                                                            : es_term_contains(term, change->place)))
                return false;
    }
    return true;
}

/* A method counts if it is safe on a blank object, so that its test is meant to guard the pointer. */
static bool try_use(es_search *s, const es_write *setting, const es_term *object, const member_uses *user,
                    const es_use *use)
{
    es_run *run = s->run;
    es_invocation call = call_on(run, user, object);
    es_state *blank = ES_NEW(run->arena, es_state);

    es_poke(run->arena, blank, object, es_constant(0), false);
    if (es_term_at_call(run, &(es_state){0}, &call, use->pointer) != es_initial(setting->place) ||
        !may_reach(run, s->state, &call, use) || may_reach(run, blank, &call, use) ||
        may_reach(run, &(es_state){.constraints = s->state->constraints}, &call, use) ||
        !has_known_guard(s, &call, use, object))
        return false;
    const es_write *guard = changed_guard(s, &call, use, setting->place);
    const es_write *cause = guard ? guard : es_state_history(s->state, setting->place);
    /* A private helper's callers may have cleared the guard. They are judged with all that it does. */
    if (!cause || cause->is_guessed || (!guard && run->function->is_hidden))
        return false;
    es_name name = es_describe_place(run, setting->place);
    es_search_report(
        s,
        (es_defect){
            .kind = ES_DEFECT_UNUSABLE,
            .place = object,
            .cause = cause->trace,
            .skipped = setting->trace,
            .grounds = use->trace,
            .grounds_note = es_intern_printf("follows %s in that state", name),
            .reason =
                es_intern_printf("%s is null, but the other members tell %s that it is not", name, user->member->name),
            .fix = es_intern("Allocate first, and only then replace the pointer and the members that describe it.")},
        name);
    return true;
}

/* The change of a member that `returned` has allocated the block in `setting` by. */
static const es_write *size_ahead(const es_search *s, const es_state *returned, const es_write *setting,
                                  const es_term *object)
{
    const es_cell *block = es_state_find(returned, es_root(es_peek(returned, setting->place)->a));
    const es_term *extent = block ? es_block_mark(block, ES_SLOT_EXTENT) : NULL;

    ES_EACH(change, s->changes) {
        const es_write *write = es_state_history(s->state, change->place);

        if (!extent || !write || write->is_guessed || !(change->place->flags & ES_PLAIN) ||
            change->place->kind != ES_PART || change->place->a != object || !es_is_exact(change->value) ||
            change->value->kind == ES_CONSTANT || es_peek(returned, change->place) != change->value)
            continue;
        const es_term *leading = change->value->kind == ES_SUM ? change->value->a : change->value;
        if (es_term_contains(extent, leading) &&
            !es_is_at_least(&s->state->constraints, es_subtract(es_initial(change->place), change->value), 0))
            return write;
    }
    return NULL;
}

static bool try_size(es_search *s, const es_write *setting, const es_write *size, const member_uses *user,
                     const es_use *use)
{
    es_invocation call = call_on(s->run, user, size->place->a);
    const es_state entry = {0};
    bool is_consulted =
        es_term_contains(es_term_at_call(s->run, &entry, &call, es_address(use->place)), es_initial(size->place));

    ES_EACH(constraint, &use->constraints)
        is_consulted |=
            es_term_contains(es_term_at_call(s->run, &entry, &call, constraint->term), es_initial(size->place));
    if (!is_consulted || user->member == s->run->function ||
        es_term_at_call(s->run, &entry, &call, use->pointer) != es_initial(setting->place))
        return false;
    es_name name = es_describe_place(s->run, setting->place);
    es_search_report(
        s,
        (es_defect){.kind = ES_DEFECT_UNUSABLE,
                    .place = size->place->a,
                    .cause = size->trace,
                    .skipped = setting->trace,
                    .grounds = use->trace,
                    .grounds_note = es_intern_printf("goes by that size when it follows %s", name),
                    .reason = es_intern_printf("%s has the size of a new block, but %s is still the old one",
                                               es_describe_place(s->run, size->place), name),
                    .fix = es_intern("Allocate first, and only then replace the pointer and its size.")},
        name);
    return true;
}

static void try_members(es_search *s, const es_state *returned, const es_write *setting)
{
    const es_term *field = es_ends_in(setting->place, ES_SLOT_CONTENT) ? setting->place->a : setting->place;
    const es_term *now = es_peek(s->state, setting->place);
    bool has_changed = false;

    if (field->kind != ES_PART || es_is_index(field->b) || !field->b->slot->owner || !es_is_observable(field))
        return;
    ES_EACH(change, s->changes)
        has_changed |= es_is_within(change->place, field->a);
    bool is_null = es_is_zero(&s->state->constraints, now);
    const es_write *size =
        !is_null && now == es_initial(setting->place) ? size_ahead(s, returned, setting, field->a) : NULL;
    if (!has_changed || (!is_null && !size) || !es_may_share_entry(s, returned) ||
        !es_map_add(s->run->arena, &s->tried, setting->place))
        return;
    ES_EACH(each, uses_of(s->witnessing, field->b->slot->owner))
        ES_EACH(use, &each->uses)
            if (size ? try_size(s, setting, size, each, use) : try_use(s, setting, field->a, each, use))
                return;
}

void es_find_misdescribed(es_search *s)
{
    for (uint32_t i = 0; s->changes->count && i < s->witnessing->returns->count; i++) {
        const es_state *returned = s->witnessing->returns->items[i];

        ES_EACH(write, &returned->writes) {
            const es_term *value = es_peek(returned, write->place);
            const es_cell *block = es_state_fresh_at(returned, value);
            es_write setting = *write;

            /* The history has the first write, which may only have cleared the pointer. */
            setting.trace = block && block->origin ? block->origin : write->trace;
            if (!(write->place->flags & ES_PLAIN) && es_is_exact(write->place) && value->kind == ES_ADDRESS)
                try_members(s, returned, &setting);
        }
    }
}
