# The rules on exceptions of AUTOSAR C++14, in our own words. See docs/standards.md.

checks: {throw-from-main: error, throwing-initialiser: error, throwing-destructor: error, throwing-move: error,
         missing-noexcept: warning}
also_report: [allocations]

coding_standards:
  - name: AUTOSAR C++14
    rules:
      - {id: A15-0-1, says: A function that has done its job does not throw., decided: not, remark: &design It is a matter of design.}
      - id: A15-0-2
        says: Every operation gives at least the basic guarantee.
        decided: partly
        checks: [unsafe, swallowed-defect, leak-in-lambda]
        remark: &invariants Only the invariants that are declared, or that the code shows, are known.
      - id: A15-0-3
        says: A caller allows for the guarantee that its callee gives.
        decided: partly
        checks: [unsafe, swallowed-defect, documented-guarantee, required-level]
        remark: A call of a function that is only Basic counts if it breaks an invariant or a promised level.
      - {id: A15-0-4, says: An error without recovery is an unchecked exception., decided: not, remark: *design}
      - {id: A15-0-5, says: An error with recovery is a checked exception., decided: not, remark: *design}
      - {id: A15-0-6, says: The ways in which exception handling can fail are analysed., decided: not, remark: &toolchain It concerns the toolchain.}
      - {id: A15-0-7, says: Exception handling takes a bounded time., decided: not, remark: *toolchain}
      - {id: A15-0-8, says: That time is analysed., decided: not, remark: *toolchain}
      - id: M15-0-3
        says: No jump leads into a try block or a handler.
        decided: not
        remark: The compiler refuses it.
      - id: A15-1-1
        says: What is thrown derives from std::exception.
        decided: not
        remark: 'Left to clang-tidy: hicpp-exception-baseclass.'
      - id: A15-1-2
        says: No pointer is thrown.
        decided: not
        remark: &by-value 'Left to clang-tidy: misc-throw-by-value-catch-by-reference.'
      - {id: A15-1-3, says: No two places throw the same exception., decided: not, remark: &syntax It is a matter of syntax.}
      - id: A15-1-4
        says: Before a throw, each resource is released or left valid.
        decided: partly
        checks: [unsafe, leak-in-lambda]
        defects: [leak, unbalanced, dangling]
        remark: &resources Only the resources that are modelled, declared or inferred are known.
      - id: A15-1-5
        says: No exception crosses into code that was built for another ABI.
        decided: partly
        checks: [throw-across-boundary]
        remark: A callback of C code is covered. How other C++ libraries were built is not known.
      - {id: M15-1-1, says: Making an exception object does not throw., decided: not, remark: 'Left in part to clang-tidy: cert-err60-cpp.'}
      - {id: M15-1-2, says: NULL is not thrown., decided: not, remark: *syntax}
      - {id: M15-1-3, says: A bare `throw` stands only in a handler., decided: not, remark: *syntax}
      - id: A15-2-1
        says: No constructor that may throw runs before main.
        decided: partly
        checks: [throwing-initialiser]
        remark: One that cannot throw and only lacks the keyword is not reported, nor are the variables of templates.
      - id: A15-2-2
        says: A constructor that throws releases what it has acquired.
        decided: partly
        checks: [unsafe]
        defects: [leak, unbalanced]
        of: [constructor]
        remark: *resources
      - id: M15-3-1
        says: Nothing throws before main has begun or after it has ended.
        decided: partly
        checks: [throwing-initialiser, throwing-destructor]
        remark: Every destructor that is not noexcept counts, and not only those of static objects. For the others, see A15-4-2.
      - {id: A15-3-2, says: An exception is caught where something can be done about it., decided: not, remark: *design}
      - id: A15-3-3
        says: Main and each thread's entry function catch everything.
        decided: partly
        checks: [throw-from-main, throw-across-boundary]
        remark: A missing handler is reported only if an exception can reach its place.
      - id: M15-3-3
        says: The handler of a constructor's or destructor's function-try-block uses no member or base.
        decided: not
        remark: &diagnostic 'Left to clang-tidy: clang-diagnostic-exceptions.'
      - {id: A15-3-4, says: Only a few kinds of function catch everything., decided: not, remark: *syntax}
      - id: M15-3-4
        says: Each exception that the code throws is caught on every path.
        decided: fully
        checks: [throw-from-main, throw-across-boundary, throwing-initialiser, throw-in-noexcept]
      - {id: A15-3-5, says: An exception of a class is caught by reference., decided: not, remark: *by-value}
      - {id: M15-3-6, says: A handler for a derived class comes before one for its base., decided: not, remark: *diagnostic}
      - {id: M15-3-7, says: The handler that catches everything comes last., decided: not, remark: The compiler demands it.}
      - id: A15-4-1
        says: There is no `throw(...)` specification.
        decided: not
        remark: 'Left to clang-tidy: modernize-use-noexcept.'
      - id: A15-4-2
        says: No exception tries to leave a noexcept function.
        decided: partly
        checks: [throw-in-noexcept]
        remark: A callee out of sight counts only with `also_report`.
      - {id: A15-4-3, says: All declarations and overriders of a function agree on noexcept., decided: not, remark: *syntax}
      - id: A15-4-4
        says: A function that cannot throw is noexcept.
        decided: partly
        checks: [missing-noexcept]
        of: [move, swap]
        remark: Only moves and swaps are reported. The table of functions shows the others as NoThrow.
      - {id: A15-4-5, says: A function's checked exceptions are documented with it., decided: not, remark: *design}
      - id: A15-5-1
        says: Destructors, deallocation functions, moves and swaps are noexcept, and do not throw.
        decided: partly
        checks: [throwing-destructor, throwing-move, missing-noexcept, throw-in-noexcept]
        of: [destructor, deallocation, move, swap]
        remark: In a noexcept function, a callee out of sight counts only with `also_report`.
      - {id: A15-5-2, says: No function that ends the program is called., decided: not, remark: *syntax}
      - id: A15-5-3
        says: Nothing makes the implementation call std::terminate.
        decided: partly
        checks: [throw-in-noexcept, throw-on-unwind, joinable-thread, throw-across-boundary, throw-from-main,
                 throwing-initialiser]
        remark: A joinable thread that is destroyed without an exception, and a `throw;` with none, are not looked for.
