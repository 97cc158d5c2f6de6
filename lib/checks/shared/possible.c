/* The analysis keeps a throw unless it can refute its condition, and it knows no invariant of a class or a loop. So
 * this finds the check that decides the throw, and asks whether anything is free to make that check fail. */
#include "checks/shared/possible.h"

#include "base/limits.h"
#include "checks/shared/deciding.h"
#include "checks/shared/provenance.h"

static bool is_or_derives_from(const es_analysis *analysis, const es_type *type, es_name name)
{
    if (!type)
        return false;
    ES_EACH(base, &type->bases)
        if (is_or_derives_from(analysis, es_inspect_type(analysis, base->type), name))
            return true;
    return es_named_derives_from(analysis, type->name, name);
}

static bool is_a(const es_checking *checking, const es_thrown *thrown, const char *name)
{
    return (thrown->name && es_named_derives_from(checking->analysis, thrown->name, es_intern(name))) ||
           is_or_derives_from(checking->analysis, es_inspect_type(checking->analysis, thrown->type), es_intern(name));
}

/* Whether the standard library throws it for what it is given, and not for a failure of the system. */
static bool is_library_check(const es_thrown *thrown)
{
    static const char *const names[] = {
        "std::out_of_range",        "std::invalid_argument",   "std::logic_error",  "std::overflow_error",
        "std::bad_optional_access", "std::bad_variant_access", "std::bad_any_cast", "std::bad_cast",
        "std::bad_function_call",   "std::bad_weak_ptr",       "std::format_error", "std::regex_error"};

    for (size_t i = 0; thrown->name && i < ES_COUNT(names); i++)
        if (strcmp(thrown->name, names[i]) == 0)
            return true;
    return false;
}

static es_provenance conditions_of(const es_checking *checking, const es_frame *in)
{
    es_provenance sources = {0};

    ES_EACH(condition, &in->decision.conditions) {
        es_provenance each = es_provenance_of(checking, &in->view, *condition);
        uint32_t most = each.stored > sources.stored ? each.stored : sources.stored;

        es_provenance_add(&sources, each);
        sources.stored = most;
    }
    return sources;
}

/* Puts `tested`, which is in terms of the callee's parameters, in terms of the caller's. */
static es_provenance through_call(const es_checking *checking, const es_frame *caller, es_provenance tested)
{
    const es_call *call = caller->decision.call;
    uint64_t wanted = tested.parameters;

    tested.parameters = 0;
    tested.is_computed |= wanted && caller->is_through_library;
    for (uint32_t i = 0; call && i < call->arguments.count; i++)
        if (wanted & es_parameter_bit(i))
            es_provenance_add(&tested, es_provenance_of(checking, &caller->view, call->arguments.items[i]));
    /* A function that the caller asks about the same values first may well be the same check. */
    es_provenance asked = conditions_of(checking, caller);
    tested.is_computed |= asked.is_from_call && asked.parameters & tested.parameters;
    return tested;
}

/* A caller may pass anything, and a single flag may have any value. Between several members there may be an invariant.
 */
static bool is_free_to_fail(const es_function *function, es_provenance tested)
{
    uint64_t object = function->kind != ES_FUNCTION_FREE;

    if (tested.is_external)
        return true;
    return !tested.is_computed && (tested.parameters & ~object || (tested.stored <= 1 && !tested.is_from_call));
}

/* Whether the function tests nothing but truth values that it is given, as `require(condition)` does. */
static bool tests_given_flags(const es_frame *in, es_provenance tested)
{
    const es_function *function = in->view.function;

    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const es_type *type = es_inspect_type(in->view.analysis, function->parameters.items[i].type);

        if (tested.parameters & es_parameter_bit(i) && (!type || type->kind != ES_TYPE_BOOL))
            return false;
    }
    return !tested.stored && !tested.is_from_call;
}

/* Whether a summary keeps the condition of each path. That of a long switch is merged with the others'. */
static bool has_few_branches(const es_function *function)
{
    uint32_t count = 0;

    ES_EACH(block, &function->blocks)
        count += block->exit.kind == ES_EXIT_BRANCH;
    return count <= ES_MOST_SIMPLE_BRANCHES;
}

static bool last_check_can_fail(const es_checking *checking, const es_frames *all, uint32_t count);

/* `tested` is in terms of the parameters of what the last of the first `count` frames calls. */
static bool can_fail(const es_checking *checking, const es_frames *all, uint32_t count, es_provenance tested)
{
    bool is_simple = count == all->count || has_few_branches(all->items[count].view.function);

    /* What the check itself computes from its inputs is no matter. */
    tested.is_computed = false;
    for (; count && !tested.is_computed && !tested.is_external; count--) {
        bool is_callers = count < all->count && tests_given_flags(&all->items[count], tested);

        if (is_callers && count == 1)
            return true;
        tested = through_call(checking, &all->items[count - 1], tested);
        /* A simple check that constants have not refuted always fails, so an earlier one decides. */
        if (!tested.parameters && !tested.stored && !tested.is_computed && !tested.is_from_call)
            return is_simple && last_check_can_fail(checking, all, count);
        tested.is_computed &= !is_callers;
    }
    return is_free_to_fail(all->items[0].view.function, tested);
}

/* Asks it of the innermost check in the first `count` frames. */
static bool last_check_can_fail(const es_checking *checking, const es_frames *all, uint32_t count)
{
    /* A test in the function itself is its author's word that the throw can happen. */
    for (uint32_t i = count; i-- > 1;) {
        const es_frame *each = &all->items[i];

        if (each->decision.is_in_handler)
            return true;
        if (each->decision.conditions.count)
            return can_fail(checking, all, i, conditions_of(checking, each));
    }
    return true;
}

static bool library_check_can_fail(const es_checking *checking, const es_frames *all)
{
    /* A dynamic_cast is no call, and does not say what it tests. */
    if (!all->items[all->count - 1].decision.call)
        return all->count == 1;
    return can_fail(checking, all, all->count, (es_provenance){.parameters = UINT64_MAX});
}

bool es_is_failed_check(const es_checking *checking, const es_thrown *thrown)
{
    if (thrown->cause == ES_CAUSE_LIBRARY)
        return is_library_check(thrown);
    return thrown->cause == ES_CAUSE_THROW && is_a(checking, thrown, "std::logic_error");
}

es_doubt es_doubt_about(const es_checking *checking, const es_thrown *thrown)
{
    /* `also_report` has asked for these as they are. */
    if (thrown->cause == ES_CAUSE_GUESS || thrown->cause == ES_CAUSE_ALLOCATION)
        return ES_DOUBT_NONE;
    if (thrown->is_doubtful)
        return ES_DOUBT_PATH;
    if (is_a(checking, thrown, "std::bad_alloc"))
        return ES_DOUBT_NONE;
    if (is_a(checking, thrown, "std::length_error") && thrown->trace->inner)
        return checking->rules->also_report & ES_REPORT_ALLOCATIONS ? ES_DOUBT_NONE : ES_DOUBT_LIMIT;
    if (thrown->cause == ES_CAUSE_LIBRARY && !is_library_check(thrown))
        return ES_DOUBT_NONE;
    es_frames all = es_frames_of(checking, thrown->trace);
    bool is_possible = thrown->cause == ES_CAUSE_LIBRARY && all.count ? library_check_can_fail(checking, &all)
                                                                      : last_check_can_fail(checking, &all, all.count);

    return is_possible ? ES_DOUBT_NONE : ES_DOUBT_VALUES;
}

const char *es_doubt_text(es_doubt doubt)
{
    switch (doubt) {
    case ES_DOUBT_PATH:
        return "the path may be impossible";
    case ES_DOUBT_LIMIT:
        return "only past a length limit";
    case ES_DOUBT_VALUES:
        return "only if a callee's check fails on values that esaudit does not know";
    case ES_DOUBT_NONE:
        break;
    }
    return NULL;
}
