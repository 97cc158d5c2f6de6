/* What the rules and the types say about the program's fields, globals, classes and functions. Every answer is worked
 * out once. */
#ifndef ES_ANALYSIS_QUERY_POLICY_H
#define ES_ANALYSIS_QUERY_POLICY_H

#include "analysis/query/named.h"
#include "rules/steps.h"

typedef struct es_traits {
    bool is_modelled;     /* all that it holds is its content, by the built-in model or a `types` rule */
    bool is_plain;        /* holds no pointer */
    bool writes_through;  /* holds a pointer to something that is not const */
    bool is_pointer_like; /* a modelled class whose content is a pointer */
    bool is_sole_owner;   /* ... and the only one to its target */
    bool wraps;           /* ... and its first template argument is that pointer's type */
    bool is_step_scope;   /* its objects stand for a step of a checklist */
    es_name like;         /* the modelled class that a `types` rule names */
    const es_origin *like_origin;
    const es_guard_rule *guard;
    const es_allocator_rule *allocator;
} es_traits;

/* `type` may be NULL. */
const es_traits *es_type_traits(es_analysis *analysis, const es_type *type);

/* Whether the built-in packs give the class with this name that trait. The name may be NULL. */
bool es_name_is(es_analysis *analysis, es_name class, es_class_trait trait);

static inline bool es_class_is(es_analysis *analysis, const es_type *type, es_class_trait trait)
{
    return type && es_name_is(analysis, type->name, trait);
}

/* The same for the class that a `types` rule says it is like, if there is one. */
static inline bool es_class_acts_as(es_analysis *analysis, const es_type *type, es_class_trait trait)
{
    es_name like = es_type_traits(analysis, type)->like;

    return like ? es_name_is(analysis, like, trait) : es_class_is(analysis, type, trait);
}

/* Whether it is a sole owner that frees what it points to. With a deleter of the user's, the target may outlive its
 * owner, as a slot of a pool does. */
bool es_frees_its_target(es_analysis *analysis, const es_type *type);

/* The es_term_flags of a value of that type. */
unsigned es_type_flags(es_analysis *analysis, es_name type);

/* Whether values of the type are handled by address. */
static inline bool es_is_in_memory(const es_type *type)
{
    return type && (type->kind == ES_TYPE_CLASS || type->kind == ES_TYPE_ARRAY || type->kind == ES_TYPE_DEPENDENT);
}

const es_term *es_field_slot(es_analysis *analysis, es_name key);
const es_term *es_global_place(es_analysis *analysis, es_name key);

/* What a function's `index`th parameter is on entry. */
const es_term *es_argument(es_analysis *analysis, const es_function *function, int index);

/* The project's rules that match a function. */
typedef struct es_matched_rules {
    const es_function_rule *throwing;
    const es_function_rule *mutating;
    const es_design_rule *by_design;
    const es_pair_rule *pair;
    const es_term *pair_slot; /* counts what the pair holds */
    const es_function_rule *freeing;
    const es_term *call_slot; /* written by each call, when an invariant lists it under `calls` or it has a `side` */
    const es_bracket_side *side;
    bool acquires, releases;
    bool is_unobservable;
    bool is_of_guard;    /* a `guards` rule matches its class */
    es_numbers restores; /* invariants */
    const es_model *model;
    bool has_borrowed_model; /* `model` comes from a `types` rule */
    const es_review *review;
    const es_stored_calls *stored_calls; /* in its body; may be NULL */
} es_matched_rules;

const es_matched_rules *es_rules_matching(es_analysis *analysis, const es_function *function);

/* Whether a model, which may be NULL, has a step with that verb. */
bool es_model_has(const es_model *model, es_verb verb);

/* Whether a model has a step that throws or allocates by itself. */
bool es_model_can_fail(const es_model *model);

/* The subjects of a pair's defects: the handle that one function returns, and the count of all that acquire. */
es_name es_pair_handle_name(const char *acquirer);
es_name es_pair_count_name(const char *acquirers);

#endif
