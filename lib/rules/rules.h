/* The configuration: the built-in packs, the packs that a project names, then its own file. Later rules win. */
#ifndef ES_RULES_RULES_H
#define ES_RULES_RULES_H

#include "base/error.h"
#include "base/map.h"
#include "base/tree.h"
#include "results/results.h"

/* A PCRE2 pattern that must match a whole name. */
typedef struct es_pattern es_pattern;
typedef ES_ARRAY(es_pattern *) es_patterns;

bool es_pattern_matches(const es_pattern *pattern, const char *text);
bool es_patterns_match(const es_patterns *patterns, const char *text);
const char *es_pattern_text(const es_pattern *pattern);

/* Where a rule was written. A built-in pack's file is `rules/NAME.yaml`. */
typedef struct es_origin {
    es_location at;
    bool is_standard; /* from `std` or `posix` */
    uint64_t digest;  /* of its file's name, its list and all that it says; 0 for a rule that no file lists */
} es_origin;

typedef enum es_effect {
    ES_EFFECT_UNSAID,
    ES_EFFECT_NOTHROW,
    ES_EFFECT_TERMINATES,
    ES_EFFECT_STRONG,
    ES_EFFECT_BASIC,
    ES_EFFECT_IGNORE, /* macros only */
} es_effect;

typedef struct es_function_rule {
    es_origin origin;
    es_pattern *match;
    es_effect effect;
    bool says_mutates;
    bool mutates_this;
    bool mutates_global;
    uint64_t mutates_arguments; /* bit N for argN */
    uint64_t frees;             /* likewise */
} es_function_rule;

typedef struct es_macro_rule {
    es_origin origin;
    es_pattern *match;
    es_effect effect;
} es_macro_rule;

typedef struct es_allocator_rule {
    es_origin origin;
    es_pattern *match;
    bool terminates;
} es_allocator_rule;

typedef struct es_name_rule {
    es_origin origin;
    es_pattern *match;
} es_name_rule;

typedef enum es_guard_runs { ES_RUNS_ON_EXIT, ES_RUNS_ON_THROW, ES_RUNS_ON_SUCCESS } es_guard_runs;

typedef struct es_guard_rule {
    es_origin origin;
    es_pattern *match;
    es_guard_runs runs;
    es_pattern *dismiss; /* matches a method's unqualified name; may be NULL */
} es_guard_rule;

typedef struct es_type_rule {
    es_origin origin;
    es_pattern *match;
    es_name like; /* a class that the built-in model has */
} es_type_rule;

typedef struct es_pair_rule {
    es_origin origin;
    es_pattern *acquire;
    es_pattern *release;
    es_pattern *acquire_with; /* the call as written must match too; may be NULL */
    es_pattern *release_with;
    bool if_true;   /* it acquires only when its result is not zero */
    uint64_t lends; /* bit N: what argN points to is in use until the release */
} es_pair_rule;

typedef struct es_design_rule {
    es_origin origin;
    es_pattern *match;
    const char *reason;
} es_design_rule;

typedef struct es_requirement {
    es_origin origin;
    es_pattern *match;
    es_level level;
} es_requirement;

typedef enum es_condition_kind {
    ES_HOLDS_UNSAID,
    ES_HOLDS_WITHIN,    /* a number from `low` to `high` */
    ES_HOLDS_OUTSIDE,   /* any other number */
    ES_HOLDS_NOT_BLANK, /* not null, and no object whose members are all null, zero or empty */
    ES_HOLDS_NO_NULL_ELEMENT,
    ES_HOLDS_PREDICATE, /* `text` names a method */
} es_condition_kind;

typedef struct es_condition {
    long double low, high;
    const char *text;
    es_condition_kind kind;
    bool is_low_open, is_high_open;
} es_condition;

/* From an annotation, with `field`, or from an invariant, with `name` and `fields`. */
typedef struct es_field_condition {
    es_condition holds;
    es_name field;
    const char *name;
    es_patterns fields;
} es_field_condition;

typedef struct es_annotation_rule {
    es_origin origin;
    const char *macro;
    const char *key;
} es_annotation_rule;

typedef struct es_contract_rule {
    es_origin origin;
    es_pattern *match;
    bool is_on_exit;
} es_contract_rule;

typedef struct es_checklist_rule {
    es_origin origin;
    const char *steps; /* the name of the member that lists them */
    es_pattern *scope;
    es_patterns reset;
    es_patterns queries;
} es_checklist_rule;

/* One checklist of the program. */
typedef struct es_step_list {
    es_name owner;
    es_names steps; /* unqualified */
} es_step_list;

typedef ES_ARRAY(es_step_list) es_step_lists;

typedef struct es_budget {
    es_origin origin;
    uint32_t limit; /* 0 when there is no budget */
    uint32_t warning, error;
} es_budget;

typedef struct es_invariant_rule {
    es_origin origin;
    const char *name;
    es_patterns fields;
    es_patterns writers;
    es_patterns restored_by;
    es_patterns calls;        /* functions that take part in a step as a field does */
    bool dirty;               /* each field is a flag that says that work is due */
    es_patterns inferred;     /* the fields that are caches of the others */
    es_patterns predicted_by; /* functions that tell whether `restored_by` would fail */
    es_condition holds;
} es_invariant_rule;

/* Functions that must not change significant state: the invariants' fields that are no caches, and `significant`. */
typedef struct es_read_only_rule {
    es_origin origin;
    es_pattern *match;
    es_patterns significant;
} es_read_only_rule;

typedef struct es_check_setting {
    es_origin origin;
    es_name check;
    es_severity severity;
} es_check_setting;

/* `models:`, in the built-in packs alone: what a library function does, as steps (rules/steps.h). */
typedef struct es_model {
    es_origin origin;
    es_pattern *match;
    es_pattern *shape; /* may be NULL */
    const struct es_steps *does;
} es_model;

/* `exceptions:`, in the built-in packs alone: the public base of each exception class that a model throws. */
typedef struct es_exception_class {
    es_name name;
    es_name base;
} es_exception_class;
typedef ES_ARRAY(es_exception_class) es_exception_classes;

/* What the analysis must know of a library class beyond what its functions do. docs/models.md explains each. */
typedef enum es_class_trait {
    ES_CLASS_KEYED = 1 << 0,
    ES_CLASS_MIXED = 1 << 1,
    ES_CLASS_HASHED = 1 << 2,
    ES_CLASS_CONTIGUOUS = 1 << 3,
    ES_CLASS_FUNCTION = 1 << 4,
    ES_CLASS_CONSUMING = 1 << 5,
    ES_CLASS_ADAPTOR = 1 << 6,
    ES_CLASS_INERT = 1 << 7,
    ES_CLASS_ALLOCATOR = 1 << 8,
    ES_CLASS_PAIR = 1 << 9,
    ES_CLASS_REFERENCE = 1 << 10,
    ES_CLASS_DELETER = 1 << 11,
    ES_CLASS_RESOURCE = 1 << 12,
    ES_CLASS_BUFFER = 1 << 13,
    ES_CLASS_CONTAINER = 1 << 14,
    ES_CLASS_PROMISE = 1 << 15,
    ES_CLASS_ATOMIC = 1 << 16,
    /* These describe the names of functions. */
    ES_CLASS_WAITING = 1 << 17,
    ES_CLASS_GROWING = 1 << 18,
    ES_CLASS_SHRINKING = 1 << 19,
    ES_CLASS_READING = 1 << 20,
    ES_CLASS_LOOKING_UP = 1 << 21,
    ES_CLASS_TESTING = 1 << 22,
    ES_CLASS_RETAINING = 1 << 23,
    ES_CLASS_RELEASING = 1 << 24,
} es_class_trait;

/* `classes:`, in the built-in packs alone. */
typedef struct es_class_rule {
    es_origin origin;
    es_pattern *match;
    unsigned is; /* es_class_trait flags */
} es_class_rule;
typedef ES_ARRAY(es_class_rule) es_class_rules;

/* What the checks on exceptions that end the process report besides a visible throw. */
enum es_also_report { ES_REPORT_ALLOCATIONS = 1 << 0, ES_REPORT_UNKNOWN_CALLEES = 1 << 1 };

typedef struct es_rules {
    const char *compile_commands; /* as written; may be NULL */
    bool has_header_flags;        /* the headers are the program, unless a later file has set `compile_commands` */
    es_strings header_flags;
    const char *baseline; /* as written, or the default */
    es_strings include;   /* globs; empty means the project's own files */
    es_strings exclude;
    es_strings unaudited;
    es_strings tolerate_errors;
    es_strings packs; /* those in force, `std` and `posix` first */
    bool allocation_terminates;
    bool world_is_open;
    unsigned also_report; /* es_also_report flags */
    uint32_t cache_limit; /* in MiB */
    uint64_t text_digest; /* of the name and the text of every file read */
    es_map origins;       /* by digest; of equal rules, the last */

    ES_ARRAY(es_function_rule) functions;
    ES_ARRAY(es_macro_rule) macros;
    ES_ARRAY(es_allocator_rule) allocators;
    ES_ARRAY(es_name_rule) unobservable;
    ES_ARRAY(es_guard_rule) guards;
    ES_ARRAY(es_type_rule) types;
    ES_ARRAY(es_pair_rule) pairs;
    ES_ARRAY(es_design_rule) by_design;
    ES_ARRAY(es_requirement) require;
    ES_ARRAY(es_invariant_rule) invariants;
    ES_ARRAY(struct es_binding_rule) bindings; /* these three: rules/conventions.h */
    ES_ARRAY(struct es_precondition_rule) preconditions;
    ES_ARRAY(struct es_event_rule) events;
    es_patterns verifies;
    es_patterns teardown;
    es_patterns noexcept_allowed;
    es_patterns not_inferred;
    ES_ARRAY(es_read_only_rule) read_only;
    ES_ARRAY(struct es_standard) coding_standards; /* these two: rules/standards.h */
    ES_ARRAY(struct es_deviation) deviations;
    ES_ARRAY(es_check_setting) checks;
    ES_ARRAY(es_model) models;
    es_class_rules classes;
    es_exception_classes exceptions;

    ES_ARRAY(es_annotation_rule) annotations;
    ES_ARRAY(es_contract_rule) contracts;
    ES_ARRAY(es_checklist_rule) checklists;
    es_budget budget;
    /* Filled by es_declared_complete, once the program is known. */
    ES_ARRAY(es_field_condition) conditions;
    es_step_lists step_lists;

    struct es_rules_private *private_;
} es_rules;

/* Loads `std` and `posix`, then the file at `path` (NULL: none) after the packs that it names, all read from
 * `tree` (NULL: the disk). `check_names` are the valid keys of `checks:` (NULL: any). An error names the file, the line
 * and the nearest valid spelling, and leaves nothing to close. The rules live in `arena`; es_rules_close frees their
 * compiled patterns. */
bool es_rules_load_from(es_arena *arena, const es_tree *tree, const char *path, const es_strings *check_names,
                        es_rules *out, es_error *err);
void es_rules_close(es_rules *rules);

/* A match that runs past its limits counts as no match. Call this before trusting what was derived with the rules:
 * it fails, naming the pattern's file and line, when that has happened. */
bool es_rules_verify(const es_rules *rules, es_error *err);

/* The strictest requirement on the function with this name; NULL when there is none. */
const es_requirement *es_rules_requirement(const es_rules *rules, const char *name);

/* Whether `throwing-initialiser` is on, so that the initialisers of variables get rows. */
bool es_rules_audit_initialisers(const es_rules *rules);

/* The last model that matches; NULL when there is none. Both names are interned, and the answer is remembered. */
const es_model *es_rules_model(const es_rules *rules, es_name name, es_name shape);

#endif
