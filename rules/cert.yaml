# The rules on exceptions of the SEI CERT C++ Coding Standard, in our own words. See docs/standards.md.

checks: {throw-from-main: error, throwing-initialiser: error, throwing-destructor: error}
also_report: [allocations]

coding_standards:
  - name: SEI CERT C++
    rules:
      - id: DCL57-CPP
        says: No exception leaves a destructor or a deallocation function.
        decided: partly
        checks: [throwing-destructor, throw-in-noexcept]
        of: [destructor, deallocation]
        remark: In a noexcept function, a callee out of sight counts only with `also_report`.
      - id: ERR50-CPP
        says: The program does not end abruptly.
        decided: partly
        checks: [throw-in-noexcept, throw-on-unwind, joinable-thread, throw-across-boundary, throw-from-main,
                 throwing-initialiser]
        remark: >-
          A written call of abort, terminate or _Exit is not looked for, nor a joinable thread that is destroyed without
          an exception.
      - id: ERR51-CPP
        says: Every exception is caught.
        decided: fully
        checks: [throw-from-main, throw-across-boundary]
      - {id: ERR52-CPP, says: There is no setjmp or longjmp., decided: not, remark: 'Left to clang-tidy: cert-err52-cpp.'}
      - id: ERR53-CPP
        says: The handler of a constructor's or destructor's function-try-block uses no member or base.
        decided: not
        remark: 'Left to clang-tidy: clang-diagnostic-exceptions.'
      - id: ERR54-CPP
        says: A handler for a derived class comes before one for its base.
        decided: not
        remark: 'Left to clang-tidy: clang-diagnostic-exceptions.'
      - id: ERR55-CPP
        says: A function throws only what its exception specification allows.
        decided: partly
        checks: [throw-in-noexcept]
        remark: The list in a `throw(...)` is not compared, and a callee out of sight counts only with `also_report`.
      - id: ERR56-CPP
        says: Every function gives at least the basic guarantee.
        decided: partly
        checks: [unsafe, swallowed-defect, leak-in-lambda]
        remark: Only the invariants that are declared, or that the code shows, are known.
      - id: ERR57-CPP
        says: An exception leaks no resource.
        decided: partly
        checks: [unsafe, leak-in-lambda]
        defects: [leak, unbalanced]
        remark: Only the resources that are modelled, declared or inferred are known.
      - id: ERR58-CPP
        says: No exception leaves the initialiser of a variable that is built before main.
        decided: partly
        checks: [throwing-initialiser]
        remark: The variables of templates are not covered.
      - id: ERR59-CPP
        says: No exception crosses into code that was built for another ABI.
        decided: partly
        checks: [throw-across-boundary]
        remark: A callback of C code is covered. How other C++ libraries were built is not known.
      - id: ERR60-CPP
        says: Copying an exception object does not throw.
        decided: not
        remark: 'Left to clang-tidy: cert-err60-cpp.'
      - id: ERR61-CPP
        says: An exception of a class is caught by reference.
        decided: not
        remark: 'Left to clang-tidy: cert-err61-cpp.'
      - id: ERR62-CPP
        says: A failure to convert a text to a number is noticed.
        decided: not
        remark: 'Left to clang-tidy: cert-err34-c.'
      - id: CON51-CPP
        says: An exception leaves no mutex locked.
        decided: partly
        checks: [unsafe]
        defects: [unbalanced]
        remark: A lock counts if the function unlocks it when nothing throws. So do other calls that must balance.
