/* Derives type traits, slots and matched rules from the program and the rules, and memoises them. */
#include "analysis/query/policy.h"

#include "analysis/query/fingerprints.h"
#include "analysis/query/premises.h"
#include "analysis/term/pointer.h"
#include "base/digest.h"
#include "base/text.h"

static es_hits search(const es_analysis *analysis, es_pattern_index *index, es_name name)
{
    return es_index_search(analysis->arena, index, name);
}

/* Later rules win. `out` gets the position of the last that matches, if any does. */
static bool find_last(const es_analysis *analysis, es_pattern_index *index, es_name name, uint32_t *out)
{
    es_hits hits = search(analysis, index, name);

    if (hits.count)
        *out = hits.items[hits.count - 1].rule;
    return hits.count > 0;
}

/* ---- Types ---- */

bool es_model_has(const es_model *model, es_verb verb)
{
    if (model)
        ES_EACH(step, &model->does->steps)
            if (step->verb == verb)
                return true;
    return false;
}

typedef struct class_traits {
    unsigned asked, found;
} class_traits;

/* The answer follows from the name and the settings, so it is no dependency of a summary. Only the rules that could
 * give this trait are tried, since some of the others have costly patterns. */
bool es_name_is(es_analysis *analysis, es_name class, es_class_trait trait)
{
    class_traits *traits =
        class ? es_map_ensure(analysis->arena, &analysis->class_traits, class, sizeof *traits) : NULL;

    if (traits && trait & ~traits->asked) {
        traits->asked |= trait;
        ES_EACH(rule, analysis->settings.classes)
            if (rule->is & trait && es_pattern_matches(rule->match, class))
                traits->found |= rule->is;
    }
    return traits && traits->found & trait;
}

static void include_part(es_analysis *analysis, es_name part, es_traits *traits)
{
    const es_traits *inner = es_type_traits(analysis, es_type_of(analysis, part));

    traits->is_plain &= inner->is_plain;
    traits->writes_through |= inner->writes_through;
}

static void derive_modelled(es_analysis *analysis, const es_type *type, es_traits *traits)
{
    es_name name = traits->like ? traits->like : type->name;
    const es_model *destructor = es_rules_model(
        es_all_rules(analysis), es_intern_printf("%s::~%s", name, es_unqualified(name)), es_intern("()"));
    bool views = es_model_has(destructor, ES_VERB_VIEWS);

    traits->is_sole_owner = es_model_has(destructor, ES_VERB_OWNS);
    traits->is_pointer_like = views || traits->is_sole_owner || es_model_has(destructor, ES_VERB_POINTS);
    if (traits->is_pointer_like) {
        const es_type *first = type->arguments.count ? es_type_of(analysis, type->arguments.items[0]) : NULL;

        traits->wraps = es_model_has(destructor, ES_VERB_WRAPS);
        traits->is_plain = false;
        traits->writes_through =
            !views && !(traits->wraps && first && first->kind == ES_TYPE_POINTER && first->target_is_const);
        return;
    }
    ES_EACH(argument, &type->arguments) {
        const es_type *inner = es_type_of(analysis, *argument);

        /* Traits, comparators and allocators that nothing has instantiated hold nothing. */
        if (inner && (inner->kind != ES_TYPE_CLASS || inner->is_complete) &&
            !es_class_is(analysis, inner, ES_CLASS_ALLOCATOR))
            include_part(analysis, *argument, traits);
    }
}

static void derive_class(es_analysis *analysis, const es_type *type, es_traits *traits)
{
    const es_rules *rules = es_all_rules(analysis);
    uint32_t last;

    if (find_last(analysis, &es_all_indexes(analysis)->types, type->name, &last)) {
        traits->like = rules->types.items[last].like;
        traits->like_origin = &rules->types.items[last].origin;
    }
    if (find_last(analysis, &es_all_indexes(analysis)->guards, type->name, &last))
        traits->guard = &rules->guards.items[last];
    if (find_last(analysis, &es_all_indexes(analysis)->allocators, type->name, &last))
        traits->allocator = &rules->allocators.items[last];
    ES_EACH(rule, &rules->checklists)
        traits->is_step_scope |= es_pattern_matches(rule->scope, type->name);
    traits->is_modelled = type->is_modelled || traits->like;
    if (traits->is_modelled) {
        derive_modelled(analysis, type, traits);
        return;
    }
    /* A derived class, or the unseen definition, may hold anything. */
    if (!type->is_complete || (type->is_polymorphic && !type->is_final)) {
        traits->is_plain = false;
        traits->writes_through = !type->is_complete;
    }
    ES_EACH(base, &type->bases)
        include_part(analysis, base->type, traits);
    ES_EACH(field, &type->fields)
        include_part(analysis, field->type, traits);
}

static const es_traits *traits_of(es_analysis *analysis, const es_type *type)
{
    static const es_traits unknown = {.writes_through = true};
    es_traits *traits = type ? es_map_get(&analysis->traits, type) : NULL;

    if (!type || traits)
        return traits ? traits : &unknown;
    traits = ES_NEW(analysis->arena, es_traits);
    es_map_put(analysis->arena, &analysis->traits, type, traits);
    /* A class may hold a container of itself. That recursive lookup gets the conservative answer. */
    *traits = unknown;
    es_traits derived = {.is_plain = true};
    if (type->kind == ES_TYPE_CLASS) {
        derive_class(analysis, type, &derived);
    } else if (type->kind == ES_TYPE_ARRAY) {
        include_part(analysis, type->target, &derived);
    } else if (type->kind == ES_TYPE_POINTER || es_is_reference(type)) {
        const es_type *target = es_type_of(analysis, type->target);

        derived.is_plain = false;
        derived.writes_through = !type->target_is_const && target && target->kind != ES_TYPE_FUNCTION;
    } else if (type->kind == ES_TYPE_DEPENDENT) {
        derived = unknown;
    } else if (type->kind == ES_TYPE_MEMBER_POINTER) {
        derived.is_plain = false;
    }
    *traits = derived;
    return traits;
}

const es_traits *es_type_traits(es_analysis *analysis, const es_type *type)
{
    struct es_dependencies *dependencies = es_dependencies_pause(analysis);
    const es_traits *traits = traits_of(analysis, type);

    if ((analysis->dependencies = dependencies) && type)
        es_note_dependency(analysis, ES_QUERY_TRAITS, type->fingerprint, traits);
    return traits;
}

unsigned es_type_flags(es_analysis *analysis, es_name type)
{
    const es_type *found = es_type_of(analysis, type);

    if (!found)
        return 0;
    if (found->kind == ES_TYPE_BOOL)
        return ES_PLAIN | ES_BOOLEAN;
    if (found->kind == ES_TYPE_INTEGER && !found->is_signed)
        return ES_PLAIN | ES_NONNEGATIVE;
    const es_type *target =
        found->kind == ES_TYPE_POINTER || es_is_reference(found) ? es_type_of(analysis, found->target) : NULL;
    if (target && (target->kind == ES_TYPE_BOOL || target->kind == ES_TYPE_INTEGER || target->kind == ES_TYPE_ENUM ||
                   target->kind == ES_TYPE_FLOAT))
        return ES_TO_PLAIN;
    return es_type_traits(analysis, found)->is_plain ? ES_PLAIN : 0;
}

/* ---- Places ---- */

static bool is_unobservable(const es_analysis *analysis, es_name name)
{
    return search(analysis, &es_all_indexes(analysis)->unobservable, name).count > 0;
}

static void find_memberships(es_analysis *analysis, es_pattern_index *index, es_name name, es_slot *slot)
{
    es_hits hits = search(analysis, index, name);
    ES_ARRAY(es_membership) found = {0};

    ES_EACH(hit, &hits)
        ES_PUSH(analysis->arena, &found, (es_membership){hit->rule, hit->part});
    slot->memberships = found.items;
    slot->membership_count = found.count;
}

static void find_inferred(es_analysis *analysis, es_slot *slot)
{
    const es_inferred *inferred = es_all_inferred(analysis);
    uint32_t first_relation = es_all_rules(analysis)->invariants.count;
    ES_ARRAY(es_membership) found = {0};

    for (uint32_t i = 0; i < inferred->relations.count; i++)
        for (uint32_t side = 0; side < 2; side++)
            if (inferred->relations.items[i].fields[side] == slot->name)
                ES_PUSH(analysis->arena, &found, (es_membership){first_relation + i, side});
    for (uint32_t i = 0; i < inferred->guards.count; i++)
        if (inferred->guards.items[i].field == slot->name)
            ES_PUSH(analysis->arena, &found, (es_membership){first_relation + inferred->relations.count + i, 0});
    slot->memberships = found.items;
    slot->membership_count = found.count;
}

/* On entry, `slot.fingerprint` must be unique among slots of this `kind`, and change when the slot's source does. */
static const es_term *add_slot(es_analysis *analysis, es_slot slot, char kind, int64_t order, unsigned flags)
{
    for (uint32_t i = 0; i < slot.membership_count; i++)
        slot.fingerprint = es_stir(es_stir(slot.fingerprint, slot.memberships[i].invariant), slot.memberships[i].field);
    slot.fingerprint = es_stir(es_stir(slot.fingerprint, (uint8_t)kind), flags + ((uint64_t)slot.is_object << 16)) | 1;
    const es_slot *lasting = es_arena_copy(analysis->arena, &slot, sizeof slot);

    es_fingerprints_add_slot(analysis->fingerprints, lasting);
    return es_term_make((es_term){.kind = ES_SLOT, .slot = lasting, .n = order, .flags = (uint16_t)flags});
}

static int32_t signed_width(const es_analysis *analysis, const es_field *field)
{
    const es_type *type = field->width ? es_type_of(analysis, field->type) : NULL;

    if (!type || type->kind == ES_TYPE_BOOL)
        return 0;
    return type->is_signed ? -field->width : field->width;
}

static const es_term *field_slot(es_analysis *analysis, es_name key)
{
    const es_term *term = es_map_get(&analysis->slots, key);

    if (term)
        return term;
    const es_member *member = es_program_member(analysis->program, key);
    es_slot *slot = &(es_slot){.fingerprint = member ? es_field_fingerprint(member) : 0};
    slot->name = member && member->field->name ? member->field->name : key;
    if (member && es_class_is(analysis, member->owner, ES_CLASS_PAIR)) {
        term = es_builtin(member->field == member->owner->fields.items ? ES_SLOT_FIRST : ES_SLOT_SECOND);
    } else {
        slot->type = member ? member->field->type : NULL;
        slot->is_object = es_is_in_memory(es_type_of(analysis, slot->type));
        slot->width = member ? signed_width(analysis, member->field) : 0;
        slot->owner = member ? member->owner : NULL;
        slot->overlaid = member && member->owner->is_union ? member->owner : NULL;
        find_memberships(analysis, &es_all_indexes(analysis)->fields, slot->name, slot);
        if (!slot->membership_count)
            find_inferred(analysis, slot);
        unsigned flags = es_type_flags(analysis, slot->type) | (is_unobservable(analysis, slot->name) ? ES_HIDDEN : 0);
        /* Fields of two instantiations share a name; the key's digest keeps their order fixed. */
        uint64_t digest = 0;
        for (const char *at = key; *at; at++)
            digest = es_stir(digest, (uint8_t)*at);
        term = add_slot(analysis, *slot, 'f', (int64_t)digest, flags);
    }
    es_map_put(analysis->arena, &analysis->slots, key, term);
    return term;
}

const es_term *es_field_slot(es_analysis *analysis, es_name key)
{
    struct es_dependencies *dependencies = es_dependencies_pause(analysis);
    const es_term *slot = field_slot(analysis, key);

    if ((analysis->dependencies = dependencies)) {
        const es_member *member = es_program_member(analysis->program, key);

        es_note_dependency(analysis, ES_QUERY_FIELD, member ? es_field_fingerprint(member) : 0, slot);
    }
    return slot;
}

static const es_term *global_place(es_analysis *analysis, es_name key)
{
    const es_term *place = es_map_get(&analysis->globals, key);

    if (place)
        return place;
    const es_global *global = es_program_global(analysis->program, key);
    unsigned flags = global ? es_type_flags(analysis, global->type) : 0;
    if (global && is_unobservable(analysis, global->name))
        flags |= ES_HIDDEN;
    place = es_named(ES_GLOBAL, key, flags);
    /* A global that takes part in an invariant is held as the one field of its root. */
    es_slot slot = {.name = global ? global->name : key, .type = global ? global->type : NULL};
    slot.fingerprint = global ? global->fingerprint : 0;
    find_memberships(analysis, &es_all_indexes(analysis)->fields, slot.name, &slot);
    if (slot.membership_count)
        place = es_part(place, add_slot(analysis, slot, 'g', 0, flags));
    es_map_put(analysis->arena, &analysis->globals, key, place);
    return place;
}

const es_term *es_global_place(es_analysis *analysis, es_name key)
{
    struct es_dependencies *dependencies = es_dependencies_pause(analysis);
    const es_term *place = global_place(analysis, key);

    if ((analysis->dependencies = dependencies)) {
        const es_global *global = es_program_global(analysis->program, key);

        es_note_dependency(analysis, ES_QUERY_GLOBAL_PLACE, global ? global->fingerprint : 0, place);
    }
    return place;
}

const es_global *es_global_at(const es_analysis *analysis, const es_term *place)
{
    if (place->kind != ES_GLOBAL || place == es_world() || place == es_resource_records())
        return NULL;
    const es_global *global = es_program_global(analysis->program, place->name);
    if (analysis->dependencies)
        es_note_dependency(analysis, ES_QUERY_GLOBAL, global ? global->fingerprint : 0, global);
    return global;
}

bool es_frees_its_target(es_analysis *analysis, const es_type *type)
{
    return es_type_traits(analysis, type)->is_sole_owner &&
           (!type->is_modelled || type->arguments.count < 2 ||
            es_class_is(analysis, es_type_of(analysis, type->arguments.items[1]), ES_CLASS_DELETER));
}

const es_term *es_argument(es_analysis *analysis, const es_function *function, int index)
{
    es_name key = index == ES_RESULT_ARGUMENT ? NULL : function->parameters.items[index].type;
    const es_type *type = es_type_of(analysis, key);
    es_ownership ownership = ES_BORROWED;
    unsigned flags = ES_HAS_ENTRY;

    if (index == ES_RESULT_ARGUMENT || (index == 0 && function->kind == ES_FUNCTION_CONSTRUCTOR))
        ownership = ES_UNBORN;
    else if (es_is_in_memory(type))
        ownership = es_frees_its_target(analysis, type) ? ES_SOLE_OWNER : ES_BY_VALUE;
    if (ownership != ES_BORROWED)
        flags |= ES_OWN | ES_NONNULL;
    else if (es_is_reference(type) || (index == 0 && function->kind != ES_FUNCTION_FREE))
        flags |= ES_NONNULL | es_type_flags(analysis, key);
    else
        flags |= es_type_flags(analysis, key);
    return es_term_make((es_term){.kind = ES_ARGUMENT, .op = (uint8_t)ownership, .n = index, .flags = (uint16_t)flags});
}

/* ---- Functions ---- */

static const es_model *model_of(es_analysis *analysis, const es_function *function)
{
    const es_traits *owner = es_type_traits(analysis, es_type_of(analysis, function->owner));

    if (function->is_modelled)
        return es_rules_model(es_all_rules(analysis), function->name, function->shape);
    if (!owner->like || function->kind == ES_FUNCTION_FREE)
        return NULL;
    const char *member =
        function->kind == ES_FUNCTION_METHOD ? es_unqualified(function->name) : es_unqualified(owner->like);
    es_name name =
        es_intern_printf("%s::%s%s", owner->like, function->kind == ES_FUNCTION_DESTRUCTOR ? "~" : "", member);
    /* The model knows its own class among the parameters by its name. */
    es_buffer shape = {0};
    es_name own = es_type_of(analysis, function->owner)->name;
    for (const char *at = function->shape; *at;) {
        bool is_own = es_has_prefix(at, own);

        is_own ? es_buffer_puts(&shape, owner->like) : es_buffer_putc(&shape, *at);
        at += is_own ? strlen(own) : 1;
    }
    return es_rules_model(es_all_rules(analysis), name, es_intern_buffer(&shape));
}

es_name es_pair_handle_name(const char *acquirer)
{
    return es_intern_printf("what %s returned", acquirer);
}

es_name es_pair_count_name(const char *acquirers)
{
    return es_intern_printf("what %s holds", acquirers);
}

/* A pattern as a reader would name it: `(ns::)?open` is `open`. */
static const char *without_options(es_arena *arena, const char *pattern)
{
    es_buffer plain = {0};

    for (const char *at = pattern; *at; at++) {
        const char *close = *at == '(' ? at + strcspn(at + 1, "()") + 1 : at;

        if (*at == '(' && close[0] == ')' && close[1] == '?')
            at = close + 1;
        else
            es_buffer_putc(&plain, *at);
    }
    return es_buffer_finish(&plain, arena);
}

static const es_term *pair_slot(es_analysis *analysis, const es_pair_rule *rule)
{
    const es_term *term = es_map_get(&analysis->slots, rule);

    if (!term) {
        uint64_t position = (uint64_t)(rule - es_all_rules(analysis)->pairs.items);
        es_slot slot = {.name = es_pair_count_name(without_options(analysis->arena, es_pattern_text(rule->acquire))),
                        .pair = rule,
                        .is_phrase = true,
                        .is_meta = true,
                        .fingerprint = rule->origin.digest ? rule->origin.digest : es_stir(1, position)};

        term = add_slot(analysis, slot, 'p', 0, ES_PLAIN);
        es_map_put(analysis->arena, &analysis->slots, rule, term);
    }
    return term;
}

static const es_term *bracket_slot(es_analysis *analysis, const es_bracket *bracket)
{
    const es_term *term = es_map_get(&analysis->slots, bracket);

    if (!term) {
        es_slot slot = {.name = es_intern_printf("what %s closes", bracket->closer->name),
                        .pair = &bracket->rule,
                        .is_phrase = true,
                        .is_meta = true,
                        .fingerprint = es_digest_optional(0, bracket->closer->key)};

        term = add_slot(analysis, slot, 'b', (int64_t)slot.fingerprint, ES_PLAIN);
        es_map_put(analysis->arena, &analysis->slots, bracket, term);
    }
    return term;
}

/* Rules match a lambda that has a row by the name of that row. */
static es_name name_in_rules(const es_function *function)
{
    return function->definition && es_has_suffix(function->name, "lambda::operator()") ? function->definition->name
                                                                                       : function->name;
}

static const es_term *call_slot(es_analysis *analysis, const es_function *function)
{
    es_slot slot = {.is_meta = true, .fingerprint = function->fingerprint};

    find_memberships(analysis, &es_all_indexes(analysis)->calls, name_in_rules(function), &slot);
    if (!slot.membership_count)
        return NULL;
    slot.is_phrase = true;
    slot.name = es_intern_printf("what %s sets", name_in_rules(function));
    return add_slot(analysis, slot, 'c', 0, ES_PLAIN);
}

static es_matched_rules *lasting_matched_rules(es_analysis *analysis, const es_matched_rules *matched)
{
    return es_arena_share(analysis->arena, es_arena_copy(analysis->arena, matched, sizeof *matched), sizeof *matched);
}

static void apply_function_rules(const es_analysis *analysis, es_name name, es_matched_rules *matched)
{
    es_hits hits = search(analysis, &es_all_indexes(analysis)->functions, name);

    ES_EACH(hit, &hits) {
        const es_function_rule *rule = &es_all_rules(analysis)->functions.items[hit->rule];

        if (rule->effect != ES_EFFECT_UNSAID)
            matched->throwing = rule;
        if (rule->says_mutates)
            matched->mutating = rule;
        if (rule->frees)
            matched->freeing = rule;
    }
}

static void apply_pairs(es_analysis *analysis, es_name name, es_matched_rules *matched)
{
    es_hits hits = search(analysis, &es_all_indexes(analysis)->pairs, name);

    ES_EACH(hit, &hits) {
        const es_pair_rule *rule = &es_all_rules(analysis)->pairs.items[hit->rule];

        matched->acquires = hit->part == ES_PAIR_ACQUIRE || matched->pair == rule;
        matched->releases = hit->part == ES_PAIR_RELEASE;
        matched->pair = rule;
        matched->pair_slot = pair_slot(analysis, rule);
    }
}

/* The matched rules that all instantiations share. `call_slot` is made for the first that is looked up. */
static const es_matched_rules *matched_rules_of_name(es_analysis *analysis, const es_function *function)
{
    es_name name = name_in_rules(function);
    es_matched_rules *matched = es_map_get(&analysis->matched_rules_by_name, name);
    uint32_t last;

    if (matched)
        return matched;
    matched = &(es_matched_rules){0};
    apply_function_rules(analysis, name, matched);
    if (find_last(analysis, &es_all_indexes(analysis)->by_design, name, &last))
        matched->by_design = &es_all_rules(analysis)->by_design.items[last];
    apply_pairs(analysis, name, matched);
    es_hits restored = search(analysis, &es_all_indexes(analysis)->restored_by, name);
    ES_EACH(hit, &restored)
        if (hit == restored.items || hit[-1].rule != hit->rule)
            ES_PUSH(analysis->arena, &matched->restores, hit->rule);
    matched->call_slot = call_slot(analysis, function);
    matched->is_unobservable = is_unobservable(analysis, name);
    matched = lasting_matched_rules(analysis, matched);
    if (function->is_instantiation || function->is_modelled)
        es_map_put(analysis->arena, &analysis->matched_rules_by_name, name, matched);
    return matched;
}

static const es_matched_rules *matched_rules_of(es_analysis *analysis, const es_function *function)
{
    es_matched_rules *matched = es_map_get(&analysis->matched_rules, function);

    if (matched)
        return matched;
    es_matched_rules own = *matched_rules_of_name(analysis, function);

    matched = &own;
    if (matched->call_slot)
        matched->call_slot = call_slot(analysis, function);
    else if ((matched->side = es_map_get(&es_all_inferred(analysis)->bracket_side_by_key, function->key)))
        matched->call_slot = bracket_slot(analysis, matched->side->bracket);
    matched->is_of_guard = es_type_traits(analysis, es_type_of(analysis, function->owner))->guard != NULL;
    matched->model = model_of(analysis, function);
    matched->has_borrowed_model = matched->model && !function->is_modelled;
    matched->stored_calls = es_map_get(&es_all_inferred(analysis)->stored_calls, function);
    const es_symbol *symbol = analysis->scope->review_of ? es_symbol_by_key(analysis, function->key) : NULL;
    if (symbol && symbol->bodies.count && symbol->bodies.items[0].function->definition)
        matched->review =
            analysis->scope->review_of(analysis->scope->context, symbol->bodies.items[0].function->definition);
    matched = lasting_matched_rules(analysis, matched);
    es_map_put(analysis->arena, &analysis->matched_rules, function, matched);
    return matched;
}

const es_matched_rules *es_rules_matching(es_analysis *analysis, const es_function *function)
{
    struct es_dependencies *dependencies = es_dependencies_pause(analysis);
    const es_matched_rules *matched = matched_rules_of(analysis, function);

    if ((analysis->dependencies = dependencies))
        es_note_dependency(analysis, ES_QUERY_MATCHED_RULES, function->fingerprint, matched);
    return matched;
}

bool es_model_can_fail(const es_model *model)
{
    static const es_verb failing[] = {ES_VERB_ALLOCATE,    ES_VERB_THROW,          ES_VERB_FAIL,
                                      ES_VERB_CHECK_INDEX, ES_VERB_CHECK_POSITION, ES_VERB_UNKNOWN,
                                      ES_VERB_RESERVE,     ES_VERB_GROW,           ES_VERB_REHASH};

    for (size_t i = 0; i < ES_COUNT(failing); i++)
        if (es_model_has(model, failing[i]))
            return true;
    return false;
}
