/* Words throws, assumptions and defects, and attaches their traces. */
#include "analysis/verdict/evidence.h"

#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"
#include "analysis/verdict/proposal.h"
#include "analysis/verdict/story.h"

/* The step of a trace at which it enters an archetype; NULL when it does not. */
static const es_trace *archetype_step(const es_trace *trace)
{
    while (trace && !es_is_archetype(trace->function))
        trace = trace->inner;
    return trace;
}

/* A copy of the steps before `end`. */
static const es_trace *steps_before(es_arena *arena, const es_trace *trace, const es_trace *end)
{
    if (trace == end)
        return NULL;
    es_trace step = {trace->function, trace->site, steps_before(arena, trace->inner, end)};

    return es_arena_copy(arena, &step, sizeof step);
}

/* What an archetype's function stands for, as in "the iterator's operator++". */
static const char *operation_name(const es_function *function)
{
    static const char *const roles[][2] = {{"::iterator::", "the iterator"},
                                           {"::range::", "the range"},
                                           {"allocator::", "the allocator"},
                                           {"::function_object::", "the hash or comparison"},
                                           {"::callable::", "the callable"}};
    static const char *const constructors[] = {[ES_SPECIAL_NONE] = "constructor",
                                               [ES_SPECIAL_DEFAULT] = "default constructor",
                                               [ES_SPECIAL_COPY] = "copy constructor",
                                               [ES_SPECIAL_MOVE] = "move constructor"};
    const char *role = "the template argument";
    const char *name = es_unqualified(function->name);

    for (size_t i = 0; i < ES_COUNT(roles); i++)
        role = strstr(function->name, roles[i][0]) ? roles[i][1] : role;
    if (function->kind == ES_FUNCTION_CONSTRUCTOR)
        name = constructors[function->special];
    else if (function->special != ES_SPECIAL_NONE)
        name = function->special == ES_SPECIAL_COPY ? "copy assignment" : "move assignment";
    return es_intern_printf("%s's %s", role, name);
}

/* The reader cannot look into an archetype, so a trace ends at the call of one. */
void es_evidence_add(es_arena *arena, es_evidence_list *list, es_role role, const es_trace *trace, const char *note)
{
    if (archetype_step(trace))
        trace = steps_before(arena, trace, archetype_step(trace));
    if (!trace)
        return;
    const es_trace *end = es_trace_end(trace);
    const es_site *site = es_trace_site(end);

    ES_PUSH(arena, list,
            (es_evidence){.role = role,
                          .at = site->at,
                          .text = site->text ? site->text : "",
                          .note = note,
                          .function = end->function->name,
                          .trace = trace});
}

const char *es_thrown_text(const es_thrown *thrown)
{
    return thrown->name ? thrown->name : "an exception";
}

static bool is_memory_error(const es_analysis *analysis, es_name name, const es_type *type)
{
    if (es_named_derives_from(analysis, name, es_intern("std::bad_alloc")) ||
        es_named_derives_from(analysis, name, es_intern("std::length_error")))
        return true;
    for (uint32_t i = 0; type && i < type->bases.count; i++) {
        const es_type *base = es_type_of(analysis, type->bases.items[i].type);

        if (base && is_memory_error(analysis, base->name, base))
            return true;
    }
    return false;
}

bool es_is_out_of_memory(const es_analysis *analysis, const es_thrown *thrown)
{
    return thrown->cause == ES_CAUSE_ALLOCATION ||
           (thrown->cause != ES_CAUSE_GUESS && thrown->name &&
            is_memory_error(analysis, thrown->name, es_type_of(analysis, thrown->type)));
}

void es_evidence_add_throw(es_arena *arena, es_evidence_list *list, const es_thrown *thrown)
{
    static const char *const verbs[] = {[ES_CAUSE_THROW] = "throws",
                                        [ES_CAUSE_LIBRARY] = "can throw",
                                        [ES_CAUSE_ALLOCATION] = "allocates, so can throw",
                                        [ES_CAUSE_CURRENT] = "rethrows",
                                        [ES_CAUSE_GUESS] = "cannot be seen into, so may throw"};
    /* Only a written throw has the key of its type. */
    es_thrown_cause cause = thrown->cause == ES_CAUSE_ALLOCATION && thrown->type ? ES_CAUSE_THROW : thrown->cause;

    const es_trace *operation = archetype_step(thrown->trace);

    es_evidence_add(arena, list, ES_ROLE_THROW, thrown->trace,
                    operation ? es_intern_printf("%s may throw", operation_name(operation->function))
                              : es_intern_printf("%s %s", verbs[cause], es_thrown_text(thrown)));
}

const char *es_assumption_text(es_arena *arena, const es_assumption *assumption)
{
    static const char *const texts[][2] = {
        [ES_ASSUMPTION_CALLEE] = {"", " has no body, model or rule: it is taken to change only what it is given"},
        [ES_ASSUMPTION_C_CALLEE] =
            {"the C function ",
             " has no body, model or rule: it is taken not to throw, and to change only what it is given"},
        [ES_ASSUMPTION_INDIRECT] = {"the target of ", " is not in sight: it is taken to change only what it is given"},
        [ES_ASSUMPTION_CONSTRUCT] = {"", " is not modelled: it is taken to change only what it is given"},
        [ES_ASSUMPTION_OPEN_WORLD] = {"the world is open: overriders or instantiations of ",
                                      " elsewhere are taken to do no worse"},
        [ES_ASSUMPTION_ARGUMENT] = {"", " has not been tried, and is taken to do no worse"},
        [ES_ASSUMPTION_ERRORS] = {"", " has compiler errors, so parts of it may be missing"},
        [ES_ASSUMPTION_LIMIT] = {"", " is too intricate to follow"},
        [ES_ASSUMPTION_ALIAS] = {"the rollback of ", " holds if the objects changed are different ones"},
        [ES_ASSUMPTION_ROOM] = {"the room reserved in ", " suffices if the containers filled are different ones"},
        [ES_ASSUMPTION_FLAG] = {"the rollback of ", " holds if the flag was clear on entry"},
        [ES_ASSUMPTION_COUNTED] = {"an object whose ", " goes up and down again is taken to have another owner"},
        [ES_ASSUMPTION_LOST] =
            {"", " is taken to be released: the paths on which it is not could not be told to be possible"},
        [ES_ASSUMPTION_OWNED] = {"what ",
                                 " reaches through an object that was made here is taken to belong to that object"},
        [ES_ASSUMPTION_SENTINEL] = {"", " is taken for a sentinel that is never written"},
        [ES_ASSUMPTION_FITS] = {"the rollback of ", " holds if its size fitted the integer that it was saved in"},
        [ES_ASSUMPTION_UNREACHED] =
            {"", " is taken not to throw: no path was found on which it does, but nothing rules one out"},
        [ES_ASSUMPTION_UNEXPECTED] = {"", " is taken not to violate a dynamic exception specification, which would run "
                                          "the handler from std::set_unexpected"},
        [ES_ASSUMPTION_ORDER] = {"", " is written twice where the order of evaluation is open: only left to right and "
                                     "right to left are followed"},
        [ES_ASSUMPTION_ONE_UPDATE] = {"writing ", " is taken to finish an update that began in another object"},
        [ES_ASSUMPTION_SPARE] = {"the objects built in ", " are taken to lie beyond those in use"},
        [ES_ASSUMPTION_RESERVE] = {"", " is taken to change only the capacity, as its class's reserve should"},
        [ES_ASSUMPTION_RULE] = {"a rule speaks of ", ""},
    };

    const char *const *text =
        texts[assumption->kind == ES_ASSUMPTION_LOST_BELOW ? ES_ASSUMPTION_LOST : assumption->kind];

    return es_arena_printf(arena, "%s%s%s", text[0], assumption->subject ? assumption->subject : "a construct",
                           text[1]);
}

static const char *settling_rule(es_analysis *analysis, const es_assumption *assumption)
{
    if (assumption->kind == ES_ASSUMPTION_OPEN_WORLD)
        return "world: closed";
    if (assumption->kind != ES_ASSUMPTION_CALLEE && assumption->kind != ES_ASSUMPTION_C_CALLEE &&
        assumption->kind != ES_ASSUMPTION_LIMIT)
        return NULL;
    const char *rule = es_proposed_rule_text(analysis, assumption->subject);

    return rule ? es_intern_printf("functions: [%s]", rule) : NULL;
}

void es_evidence_add_assumption(es_analysis *analysis, es_arena *arena, es_evidence_list *list,
                                const es_assumption *assumption)
{
    if (assumption->review) {
        es_evidence_add(arena, list, ES_ROLE_RULE, assumption->trace,
                        es_arena_printf(arena, "%s is judged %s by the review of %s", assumption->subject,
                                        es_level_name(assumption->review->level), assumption->review->reviewer));
        return;
    }
    const char *note = assumption->rule
                           ? es_arena_printf(arena, "%s is judged by the rule at %s:%u", assumption->subject,
                                             assumption->rule->at.file, assumption->rule->at.line)
                           : es_assumption_text(arena, assumption);

    es_evidence_add(arena, list, assumption->rule ? ES_ROLE_RULE : ES_ROLE_ASSUMPTION, assumption->trace, note);
    if (!assumption->trace)
        return;
    list->items[list->count - 1].settle = settling_rule(analysis, assumption);
    list->items[list->count - 1].rule = assumption->rule ? &assumption->rule->at : NULL;
}

/* Makes the latest chain begin `depth` calls down, where an earlier one has led the reader already. */
static void resume(es_evidence_list *list, uint32_t depth, const char *when)
{
    list->items[list->count - 1].depth = depth;
    list->items[list->count - 1].when = when;
}

void es_evidence_add_defect(es_arena *arena, es_evidence_list *list, const es_defect *defect)
{
    es_role role = defect->kind == ES_DEFECT_LEAK ? ES_ROLE_ACQUIRE
                   : defect->is_by_release        ? ES_ROLE_RELEASE
                                                  : ES_ROLE_MUTATION;
    es_fork fork = es_fork_at_holder(defect);
    uint32_t holder_depth = fork.depth;
    es_sequence sequence = es_fork_follow(&fork);
    es_thrown thrown = defect->thrown;

    if (sequence == ES_CAUSE_IN_UNWINDING) {
        es_evidence_add_throw(arena, list, &thrown);
        es_evidence_add(arena, list, role, fork.cause, defect->reason);
        resume(list, fork.depth, "after the throw");
    } else {
        thrown.trace = fork.thrown;
        es_evidence_add(arena, list, role, defect->cause, defect->reason);
        es_evidence_add_throw(arena, list, &thrown);
        if (thrown.trace)
            resume(list, fork.depth, sequence == ES_THROW_ON_LATER_TURN ? "on a later turn of the loop" : NULL);
    }
    es_evidence_add(arena, list, ES_ROLE_SKIPPED, defect->skipped, "is skipped by the exception");
    if (defect->skipped)
        resume(list, holder_depth, NULL);
    es_evidence_add(arena, list, ES_ROLE_GROUNDS, defect->grounds, defect->grounds_note);
}

const char *es_defect_fix(es_defect_kind kind)
{
    switch (kind) {
    case ES_DEFECT_CALLEE:
        return "Repair the function that holds the defect; its callers follow.";
    case ES_DEFECT_DANGLING:
        return "Build the new value first and release the old one last, or clear the pointer before anything can "
               "throw.";
    case ES_DEFECT_LEAK:
        return "Give the resource to an owner, such as std::unique_ptr, at the moment that it is acquired.";
    case ES_DEFECT_UNBALANCED:
        return "Move the undo into a guard's destructor, so that it runs on every way out.";
    case ES_DEFECT_UNUSABLE:
        return "Build the new contents first, and only then change the members that say what the object holds.";
    case ES_DEFECT_OUT_OF_SYNC:
    case ES_DEFECT_INVARIANT:
        return "Do what can throw before the first write, or undo that write in a handler or a guard.";
    case ES_DEFECT_ABSENT:
        break;
    }
    return NULL;
}
