#include "declared/declared.h"

#include "base/file.h"
#include "base/limits.h"
#include "declared/scan.h"
#include "rules/contracts.h"

typedef struct completion {
    es_declaring *declaring;
    es_arena *arena;
    const es_program *program;
    es_rules *rules;
    es_names files;
    es_map is_queued;
    es_map methods; /* by class name: a method_list */
    es_map classes; /* by file: a class_list */
} completion;

typedef ES_ARRAY(const es_function *) method_list;
typedef ES_ARRAY(const es_type *) class_list;

static void warn(completion *c, es_location at, const char *message)
{
    ES_PUSH(c->arena, &c->declaring->warnings, es_arena_printf(c->arena, "%s:%u: %s", at.file, at.line, message));
}

static bool is_named(es_name whole, es_name ending)
{
    return whole && (whole == ending || es_has_suffix(whole, es_intern_printf("::%s", ending)));
}

static void queue(completion *c, es_name file)
{
    if (file && es_map_add(c->arena, &c->is_queued, file))
        ES_PUSH(c->arena, &c->files, file);
}

static void index_program(completion *c)
{
    ES_EACH(type, &c->program->types) {
        if (!(*type)->file || (*type)->is_modelled)
            continue;
        class_list *classes = es_map_ensure(c->arena, &c->classes, (*type)->file, sizeof *classes);
        ES_PUSH(c->arena, classes, *type);
        queue(c, (*type)->file);
    }
    ES_EACH(symbol, &c->program->symbols) {
        const es_function *function = (*symbol)->declaration;
        const es_type *owner = es_program_type(c->program, function->owner);

        if (function->definition)
            queue(c, function->definition->at.file);
        if (owner && function->kind == ES_FUNCTION_METHOD && function->blocks.count) {
            method_list *methods = es_map_ensure(c->arena, &c->methods, owner->name, sizeof *methods);
            ES_PUSH(c->arena, methods, function);
        }
    }
}

/* ---- Predicates ---- */

static const es_function *find_method(const completion *c, const es_type *type, es_name name)
{
    const method_list *methods = type ? es_map_get(&c->methods, type->name) : NULL;

    for (uint32_t i = 0; methods && i < methods->count; i++)
        if (methods->items[i]->parameters.count == 1 && is_named(methods->items[i]->name, name))
            return methods->items[i];
    for (uint32_t i = 0; type && i < type->bases.count; i++) {
        const es_function *inherited = find_method(c, es_program_type(c->program, type->bases.items[i].type), name);

        if (inherited)
            return inherited;
    }
    return NULL;
}

/* The fields of its own object that a method names, itself or through other methods. */
static void add_fields_read(completion *c, const es_function *method, es_names *seen, es_names *fields)
{
    bool *is_this = ES_NEW_ARRAY(c->arena, bool, method->register_count + 1);

    ES_PUSH(c->arena, seen, method->key);
    ES_EACH(block, &method->blocks)
        ES_EACH(instruction, &block->instructions)
            is_this[instruction->result] |= instruction->op == ES_OP_PARAMETER && instruction->index == 0;
    ES_EACH(block, &method->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_call *call = instruction->op == ES_OP_CALL ? instruction->call : NULL;
            const es_member *member = instruction->op == ES_OP_FIELD && is_this[instruction->field.object]
                                          ? es_program_member(c->program, instruction->field.key)
                                          : NULL;

            if (member && member->field->name && !es_names_have(fields, member->field->name))
                ES_PUSH(c->arena, fields, member->field->name);
            if (!call || !call->callee || !call->arguments.count || !is_this[call->arguments.items[0]] ||
                es_names_have(seen, call->callee))
                continue;
            const es_function *callee = es_program_symbol(c->program, call->callee)->declaration;
            if (callee->kind == ES_FUNCTION_METHOD)
                add_fields_read(c, callee, seen, fields);
        }
    }
}

/* Adds `rule` with the fields that the predicate reads as its own. */
static void tie(completion *c, es_invariant_rule rule, const es_type *owner, es_name predicate)
{
    const es_function *method = find_method(c, owner, predicate);
    es_names seen = {0};
    es_names fields = {0};

    if (!method) {
        warn(c, rule.origin.at,
             es_arena_printf(c->arena, "%s is neither a condition nor a method of %s whose body is in sight", predicate,
                             owner->name));
        return;
    }
    rule.name = rule.name ? rule.name : method->name;
    ES_EACH(known, &c->rules->invariants)
        if (known->name == method->name)
            return;
    add_fields_read(c, method, &seen, &fields);
    if (fields.count > ES_MOST_INVARIANT_FIELDS) {
        warn(c, rule.origin.at,
             es_arena_printf(c->arena, "%s reads %u fields; only the first %d are tied together", method->name,
                             fields.count, ES_MOST_INVARIANT_FIELDS));
        fields.count = ES_MOST_INVARIANT_FIELDS;
    }
    rule.fields = (es_patterns){0};
    ES_EACH(field, &fields)
        ES_PUSH(c->arena, &rule.fields, es_rules_literal(c->arena, c->rules, *field, rule.origin.at));
    if (fields.count)
        ES_PUSH(c->arena, &c->rules->invariants, rule);
}

/* ---- `holds:` ---- */

static const es_type *class_with_field(const completion *c, const es_patterns *patterns)
{
    ES_EACH(type, &c->program->types)
        ES_EACH(field, &(*type)->fields)
            if (field->name && es_patterns_match(patterns, field->name))
                return *type;
    return NULL;
}

/* A condition applies to each field separately, so it relates the fields only if something restores them. */
static void apply_holds(completion *c, const es_invariant_rule *rule)
{
    if (rule->holds.kind == ES_HOLDS_PREDICATE) {
        const es_type *owner = class_with_field(c, &rule->fields);

        if (owner)
            tie(c, *rule, owner, rule->holds.text);
        return;
    }
    ES_PUSH(c->arena, &c->rules->conditions,
            (es_field_condition){.holds = rule->holds, .name = rule->name, .fields = rule->fields});
    if (rule->restored_by.count) {
        ES_PUSH(c->arena, &c->rules->invariants, *rule);
        return;
    }
    for (uint32_t i = 0; rule->writers.count && i < rule->fields.count; i++) {
        es_invariant_rule single = *rule;

        single.fields = (es_patterns){.items = rule->fields.items + i, .count = 1};
        ES_PUSH(c->arena, &c->rules->invariants, single);
    }
}

/* ---- Annotations ---- */

static void apply_annotation(completion *c, const es_annotation *annotation)
{
    const class_list *classes = es_map_get(&c->classes, annotation->at.file);
    const char *last = strrchr(annotation->member, ':');
    es_invariant_rule rule = {.origin = {.at = annotation->at}};
    const es_type *owner = NULL;
    es_condition holds;
    es_error err;

    if (!last || !classes)
        return;
    es_name class_name = es_intern_n(annotation->member, (size_t)(last - 1 - annotation->member));
    ES_EACH(type, classes)
        if ((*type)->name == class_name || (!owner && is_named((*type)->name, class_name)))
            owner = *type;
    if (!owner) /* No code uses the class. */
        return;
    if (annotation->is_method)
        tie(c, rule, owner, es_intern(last + 1));
    else if (!es_condition_parse(annotation->value, &holds, &err))
        warn(c, annotation->at, err.message);
    else if (holds.kind == ES_HOLDS_PREDICATE)
        tie(c, rule, owner, holds.text);
    else
        ES_PUSH(c->arena, &c->rules->conditions,
                (es_field_condition){.holds = holds, .field = es_intern_printf("%s::%s", owner->name, last + 1)});
}

static bool has_keyword(const es_rules *rules, const char *text)
{
    ES_EACH(rule, &rules->annotations)
        if (strstr(text, rule->macro))
            return true;
    ES_EACH(rule, &rules->checklists)
        if (strstr(text, rule->steps))
            return true;
    return false;
}

static bool read_file(completion *c, es_arena *scratch, es_name file, es_error *err)
{
    const char *path = es_path_join(scratch, c->declaring->root, file);
    /* A class of constants alone has no entry among the types, so the project's includes are followed too. */
    bool follows = c->rules->checklists.count && file[0] != '/';
    es_blob source;

    if (!es_tree_read(c->declaring->tree, scratch, path, &source, err))
        return es_error_wrap(err, "reading the annotations of %s", file);
    if (!source.text || !(follows || has_keyword(c->rules, source.text)))
        return true;
    es_scanned scanned = es_scan_declarations(scratch, c->rules, file, &source);
    ES_EACH(annotation, &scanned.annotations)
        apply_annotation(c, annotation);
    ES_EACH(list, &scanned.step_lists) {
        es_step_list kept = {.owner = list->owner};

        ES_EACH(step, &list->steps)
            ES_PUSH(c->arena, &kept.steps, *step);
        ES_PUSH(c->arena, &c->rules->step_lists, kept);
    }
    for (uint32_t i = 0; follows && i < scanned.includes.count; i++)
        queue(c, es_intern(es_path_relative(c->declaring->root, es_path_join(scratch, es_path_folder(scratch, path),
                                                                             scanned.includes.items[i]))));
    return true;
}

bool es_declared_complete(es_declaring *declaring, es_rules *rules, es_error *err)
{
    completion c = {.declaring = declaring, .arena = declaring->arena, .program = declaring->program, .rules = rules};
    __typeof__(rules->invariants) written = rules->invariants;
    bool reads_sources = rules->annotations.count || rules->checklists.count;
    bool has_holds = false;
    bool ok = true;

    ES_EACH(rule, &written)
        has_holds |= rule->holds.kind != ES_HOLDS_UNSAID;
    if (!has_holds && !reads_sources)
        return true;
    index_program(&c);
    memset(&rules->invariants, 0, sizeof rules->invariants);
    ES_EACH(rule, &written) {
        if (rule->holds.kind == ES_HOLDS_UNSAID)
            ES_PUSH(c.arena, &rules->invariants, *rule);
        else
            apply_holds(&c, rule);
    }
    for (uint32_t i = 0; reads_sources && ok && i < c.files.count; i++) {
        es_arena scratch = {0};

        ok = read_file(&c, &scratch, c.files.items[i], err);
        es_arena_free(&scratch);
    }
    return ok;
}
