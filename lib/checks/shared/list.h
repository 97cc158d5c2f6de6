/* The checks, in the order in which they run and are listed. ROW(x, name, default severity, description) declares the
 * function es_check_x, which a file in core/ or conventions/ defines. */
#ifndef ES_CHECKS_SHARED_LIST_H
#define ES_CHECKS_SHARED_LIST_H

#define ES_EACH_CHECK(ROW)                                                                                          \
    ROW(throw_in_noexcept, "throw-in-noexcept", ES_ERROR,                                                           \
        "An exception can reach the edge of a noexcept function or a destructor.")                                  \
    ROW(throw_on_unwind, "throw-on-unwind", ES_ERROR,                                                               \
        "A guard's callable, or a noexcept(false) destructor, can throw during unwinding.")                         \
    ROW(joinable_thread, "joinable-thread", ES_ERROR,                                                               \
        "An exception can destroy a std::thread that has not been joined.")                                         \
    ROW(throw_across_boundary, "throw-across-boundary", ES_WARNING,                                                 \
        "An exception can leave a thread, or a callback that C code calls.")                                        \
    ROW(throw_from_main, "throw-from-main", ES_OFF, "An exception can leave main.")                                 \
    ROW(throwing_initialiser, "throwing-initialiser", ES_OFF,                                                       \
        "An exception can leave the initialiser of a variable outside any function.")                               \
    ROW(throwing_destructor, "throwing-destructor", ES_OFF,                                                         \
        "A destructor or a deallocation function that is not noexcept can throw.")                                  \
    ROW(throwing_move, "throwing-move", ES_OFF, "A move operation or swap that is not noexcept can throw.")         \
    ROW(swallowed_defect, "swallowed-defect", ES_WARNING,                                                           \
        "A handler swallows an exception that has leaked or broken something.")                                     \
    ROW(possible_defect, "possible-defect", ES_NOTE, "The function is None if an unknown callee throws.")           \
    ROW(leak_in_lambda, "leak-in-lambda", ES_ERROR,                                                                 \
        "A lambda that its function only returns or stores leaks on a throw.")                                      \
    ROW(documented_guarantee, "documented-guarantee", ES_WARNING,                                                   \
        "The doc comment promises more than the body gives.")                                                       \
    ROW(required_level, "required-level", ES_ERROR,                                                                 \
        "A function does not meet its level under `require`, or a pattern there matches nothing.")                  \
    ROW(validate_first, "validate-first", ES_NOTE,                                                                  \
        "A Basic function would be Strong if its check came before its mutation.")                                  \
    ROW(missing_noexcept, "missing-noexcept", ES_NOTE, "A move operation or swap is NoThrow but not noexcept.")     \
    ROW(unauthorised_writer, "unauthorised-writer", ES_ERROR,                                                       \
        "A function outside an invariant's writers writes one of its fields.")                                      \
    ROW(stale_cache, "stale-cache", ES_WARNING,                                                                     \
        "A function returns after changing significant state, and its cache is left as it was.")                    \
    ROW(sensitive_write, "sensitive-write", ES_WARNING,                                                             \
        "A field is written and reinferred, and no failure is predicted or repaired.")                              \
    ROW(impure_getter, "impure-getter", ES_WARNING,                                                                 \
        "A function that is read-only by its name changes significant state.")                                      \
    ROW(checklist_step_on_throw, "checklist-step-on-throw", ES_WARNING,                                             \
        "An exception can leave a step's scope, which marks the step done.")                                        \
    ROW(checklist_order, "checklist-order", ES_ERROR,                                                               \
        "A step begins before its predecessor is done, or repeats with no reset.")                                  \
    ROW(postcondition_on_unwind, "postcondition-on-unwind", ES_WARNING,                                             \
        "A scoped postcondition is evaluated while an exception is in flight.")                                     \
    ROW(contract_side_effect, "contract-side-effect", ES_ERROR,                                                     \
        "A contract's condition changes state, so builds without it differ.")                                       \
    ROW(verify_after_mutation, "verify-after-mutation", ES_WARNING,                                                 \
        "A verify that throws follows a change that is not undone.")                                                \
    ROW(needless_rollback, "needless-rollback", ES_OFF, "Undo code covers nothing but allocations that terminate.") \
    ROW(noexcept_binding, "noexcept-binding", ES_ERROR, "A function that is bound to a script engine is noexcept.") \
    ROW(noexcept_mismatch, "noexcept-mismatch", ES_OFF, "Two implementations of one method disagree on noexcept.")  \
    ROW(missing_precondition, "missing-precondition", ES_WARNING,                                                   \
        "A method lacks its precondition macro or flag, or is noexcept and has the flag.")                          \
    ROW(teardown_progress, "teardown-progress", ES_WARNING,                                                         \
        "A teardown loop catches and retries, and does not assert its progress.")                                   \
    ROW(stale_after_event, "stale-after-event", ES_WARNING,                                                         \
        "An entity is used after an event, with no test that it still lives.")

#endif
