/* Chooses a fix by what the witness shows: which resource it is and where its pointer goes, or what kind of change is
 * left standing. */
#include "analysis/verdict/fixes.h"

#include "analysis/query/policy.h"
#include "analysis/state/lifetime.h"
#include "analysis/verdict/evidence.h"
#include "analysis/verdict/story.h"
#include "base/text.h"
#include "ir/registers.h"

typedef struct fixing {
    const es_analysis *analysis;
    es_arena arena;
    const es_defect *defect;
    const es_trace *cause;  /* in the holder */
    const es_trace *thrown; /* likewise */
} fixing;

/* ---- The code at a site ---- */

static const char *code_at(const es_trace *trace)
{
    return es_trace_site(trace)->text ? es_trace_site(trace)->text : "";
}

/* The last one with that op; NULL when there is none. */
static const es_instruction *instruction_at(const es_trace *trace, es_op op)
{
    const es_instruction *found = NULL;

    ES_EACH(block, &trace->function->blocks)
        ES_EACH(instruction, &block->instructions)
            if (instruction->site == trace->site && instruction->op == op)
                found = instruction;
    return found;
}

/* Whether the trace ends in a library function whose own name has one of these words in it. */
static bool ends_in_call(const fixing *f, const es_trace *trace, const char *const *words)
{
    const es_instruction *call = instruction_at(es_trace_end(trace), ES_OP_CALL);
    const es_symbol *callee = call ? es_symbol_by_key(f->analysis, call->call->callee) : NULL;

    for (; callee && !callee->bodies.count && *words; words++)
        if (strstr(es_unqualified(callee->declaration->name), *words))
            return true;
    return false;
}

static bool ends_in_insertion(const fixing *f, const es_trace *trace)
{
    return ends_in_call(f, trace, (const char *const[]){"push", "emplace", "insert", "append", NULL});
}

/* ---- leak ---- */

/* By the words in which the models name what they acquire. */
static const char *owner_for(es_name resource)
{
    static const char *const owners[][2] = {
        {"the file from", "a std::unique_ptr whose deleter calls fclose"},
        {"from popen", "a std::unique_ptr whose deleter calls pclose"},
        {"the directory from", "a std::unique_ptr whose deleter calls closedir"},
        {"the mapping from", "a guard whose destructor calls munmap"},
        {"the descriptor from", "a guard whose destructor calls close"},
        {"from socketpair", "a guard whose destructor calls close"},
        {"from pipe", "a guard whose destructor calls close"},
        {"array from new", "a std::vector or a std::unique_ptr<T[]>"},
        {" from new", "a std::unique_ptr"},
        {"from malloc", "a std::unique_ptr whose deleter calls free"},
        {"from realloc", "a std::unique_ptr whose deleter calls free"},
        {"from posix_memalign", "a std::unique_ptr whose deleter calls free"},
        {"the string from", "a std::unique_ptr whose deleter calls free"},
        {"the line from", "a std::unique_ptr whose deleter calls free"},
        {"the path from", "a std::unique_ptr whose deleter calls free"},
        {"from allocate", "a guard whose destructor calls deallocate"},
    };

    for (size_t i = 0; i < ES_COUNT(owners); i++)
        if (strstr(resource, owners[i][0]))
            return owners[i][1];
    return "a guard whose destructor releases it";
}

/* The registers and the locals of the holder that the acquired value passes through. */
typedef struct carriers {
    es_producers producers;
    bool *registers;
    bool *locals;
} carriers;

static bool is_carried(const carriers *c, es_register value)
{
    uint32_t local = es_local_at(c->producers, value);

    return c->registers[value] || (local != ES_NO_LOCAL && c->locals[local]);
}

static carriers carriers_of(fixing *f)
{
    const es_function *function = f->cause->function;
    carriers c = {es_producers_of(&f->arena, function), ES_NEW_ARRAY(&f->arena, bool, function->register_count + 1),
                  ES_NEW_ARRAY(&f->arena, bool, function->locals.count + 1)};

    ES_EACH(block, &function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            es_op op = instruction->op;

            if (op == ES_OP_STORE && es_local_at(c.producers, instruction->memory.address) != ES_NO_LOCAL)
                c.locals[es_local_at(c.producers, instruction->memory.address)] |=
                    is_carried(&c, instruction->memory.value);
            else if (op == ES_OP_LOAD || op == ES_OP_CONVERT)
                c.registers[instruction->result] = is_carried(&c, es_derived_from(instruction));
            else if ((op == ES_OP_CALL || op == ES_OP_ALLOCATE) && instruction->result)
                c.registers[instruction->result] = instruction->site == f->cause->site;
        }
    }
    return c;
}

/* The member that the value is stored in; NULL when there is none. */
static es_name member_holding(const fixing *f, const carriers *c)
{
    const unsigned through = ES_THROUGH(ES_OP_OFFSET) | ES_THROUGH(ES_OP_DECAY);
    const es_type *owner = es_type_of(f->analysis, f->cause->function->owner);

    ES_EACH(block, &f->cause->function->blocks) {
        ES_EACH(store, &block->instructions) {
            if (store->op != ES_OP_STORE || !c->registers[store->memory.value])
                continue;
            const es_instruction *field = es_follow_back(c->producers, store->memory.address, through);

            for (uint32_t i = 0; owner && field && field->op == ES_OP_FIELD && i < owner->fields.count; i++)
                if (owner->fields.items[i].key == field->field.key)
                    return owner->fields.items[i].name;
        }
    }
    return NULL;
}

static bool is_being_inserted(const fixing *f, const carriers *c)
{
    const es_instruction *call = instruction_at(f->thrown, ES_OP_CALL);

    if (!call || f->thrown->function != f->cause->function || !ends_in_insertion(f, f->thrown))
        return false;
    ES_EACH(argument, &call->call->arguments)
        if (is_carried(c, *argument))
            return true;
    return false;
}

static es_name fix_leak(fixing *f)
{
    es_name resource = f->defect->subject;

    if (es_has_suffix(resource, " owned"))
        return es_intern_printf("Leave %s with its owner until `%s` has returned, or move it into a local "
                                "std::unique_ptr.",
                                resource, code_at(f->thrown));
    const char *owner = owner_for(resource);
    carriers c = carriers_of(f);

    if (is_being_inserted(f, &c))
        return es_intern_printf("The container does not have it until the insertion has succeeded. Hold it in %s, and "
                                "let go of it after the insertion; or store such owners in the container.",
                                owner);
    es_name member = f->cause->function->kind == ES_FUNCTION_CONSTRUCTOR ? member_holding(f, &c) : NULL;
    if (member)
        return es_intern_printf("The destructor does not run when a constructor throws. Make %s own what it holds, as "
                                "%s.",
                                member, owner);
    return es_intern_printf("Hold %s in %s from the moment that it is acquired.", resource, owner);
}

/* ---- unbalanced ---- */

static es_name fix_unbalanced(fixing *f)
{
    const es_trace *skipped = f->defect->skipped;
    const es_trace *write = es_trace_end(f->cause);
    const es_instruction *store = instruction_at(write, ES_OP_STORE);
    const es_type *type = store ? es_type_of(f->analysis, store->type) : NULL;

    if (!skipped)
        return NULL;
    if (skipped->function->kind == ES_FUNCTION_DESTRUCTOR && f->cause->function->kind == ES_FUNCTION_CONSTRUCTOR)
        return es_intern_printf("The destructor does not run when a constructor throws. Do `%s` last, after all that "
                                "can throw, or move it and `%s` into a member of their own.",
                                code_at(f->cause), code_at(skipped));
    if (ends_in_call(f, write, (const char *const[]){"lock", NULL}))
        return es_intern_printf("Take the lock with a guard, such as std::lock_guard, in place of `%s` and `%s`.",
                                code_at(f->cause), code_at(skipped));
    if (type && type->kind == ES_TYPE_BOOL)
        return es_intern_printf("Reset the flag on every way out: do `%s` in a guard's destructor.", code_at(skipped));
    if (type && type->kind == ES_TYPE_INTEGER &&
        es_produced_by(es_producers_of(&f->arena, write->function), store->memory.value, ES_OP_BINARY))
        return es_intern_printf("Keep the count with a guard: do `%s` in its constructor and `%s` in its destructor.",
                                code_at(f->cause), code_at(skipped));
    /* A guard could not tell whether a call that both changes and throws has made its change. */
    if (f->cause->site == f->thrown->site && f->cause->inner)
        return es_intern_printf("Make %s undo its change when it throws, and move `%s` into a guard's destructor.",
                                f->cause->inner->function->name, code_at(skipped));
    return es_intern_printf("Move `%s` into the destructor of a guard that is made right after `%s`.", code_at(skipped),
                            code_at(f->cause));
}

/* ---- dangling ---- */

static es_name fix_dangling(const fixing *f)
{
    const es_defect *defect = f->defect;

    if (!defect->is_by_release)
        return es_intern_printf("Do `%s` last, after all that can throw, or take the pointer out of %s again in a "
                                "guard's destructor.",
                                code_at(f->cause), defect->subject);
    if (defect->place && es_is_object_life(defect->place))
        return es_intern_printf("Build the new value in a local before `%s`, and move it in with an operation that "
                                "cannot throw.",
                                code_at(f->cause));
    if (ends_in_insertion(f, f->cause))
        return es_intern_printf("Refresh %s right after `%s`, or keep an index in its place.", defect->subject,
                                code_at(f->cause));
    return es_intern_printf("Clear %s right after `%s`, or do all that can throw before it.", defect->subject,
                            code_at(f->cause));
}

/* ---- The rest ---- */

static es_name fix_half_update(const fixing *f)
{
    if (f->cause->site == f->thrown->site)
        return NULL;
    return es_intern_printf("Do what can throw in `%s` before `%s`, or undo that write in a handler or a guard.",
                            code_at(f->thrown), code_at(f->cause));
}

/* NULL when the witness suggests nothing beyond its kind. */
static es_name fitted_fix(fixing *f)
{
    switch (f->defect->kind) {
    case ES_DEFECT_LEAK:
        return fix_leak(f);
    case ES_DEFECT_UNBALANCED:
        return fix_unbalanced(f);
    case ES_DEFECT_DANGLING:
        return fix_dangling(f);
    case ES_DEFECT_OUT_OF_SYNC:
    case ES_DEFECT_INVARIANT:
        return fix_half_update(f);
    case ES_DEFECT_UNUSABLE:
    case ES_DEFECT_CALLEE:
    case ES_DEFECT_ABSENT:
        break;
    }
    return NULL;
}

es_name es_fix_for(const es_analysis *analysis, const es_defect *defect)
{
    es_fork holder = es_fork_at_holder(defect);
    fixing f = {analysis, {0}, defect, holder.cause, holder.thrown};

    if (defect->fix)
        return defect->fix;
    if (!defect->subject)
        return es_intern(es_defect_fix(ES_DEFECT_CALLEE));
    es_name fix = f.cause && f.thrown ? fitted_fix(&f) : NULL;

    es_arena_free(&f.arena);
    return fix ? fix : es_intern(es_defect_fix(defect->kind));
}
