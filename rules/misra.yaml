# The rules on exceptions of MISRA C++:2023, in our own words. See docs/standards.md.

checks: {throw-from-main: error, throwing-initialiser: error, throwing-destructor: error, throwing-move: error,
         missing-noexcept: warning}
also_report: [allocations]

coding_standards:
  - name: MISRA C++:2023
    rules:
      - id: Rule 18.1.1
        says: No pointer is thrown.
        decided: not
        remark: 'Left to clang-tidy: misc-throw-by-value-catch-by-reference.'
      - {id: Rule 18.1.2, says: A bare `throw` stands only in a handler., decided: not, remark: It is a matter of syntax.}
      - id: Rule 18.3.1
        says: Some handler catches what nothing else does.
        decided: partly
        checks: [throw-from-main, throw-across-boundary]
        remark: A missing `catch (...)` is reported only if an exception can reach its place.
      - id: Rule 18.3.2
        says: An exception of a class is caught by reference.
        decided: not
        remark: 'Left to clang-tidy: misc-throw-by-value-catch-by-reference.'
      - id: Rule 18.3.3
        says: The handler of a constructor's or destructor's function-try-block uses no member or base.
        decided: not
        remark: 'Left to clang-tidy: clang-diagnostic-exceptions.'
      - id: Rule 18.4.1
        says: A function that is called where exceptions do harm is noexcept.
        decided: partly
        checks: [throwing-destructor, throwing-move, missing-noexcept, throwing-initialiser, throw-across-boundary]
        remark: But for moves and swaps, one that cannot throw and only lacks the keyword is not reported.
      - id: Rule 18.5.1
        says: No exception tries to leave a noexcept function.
        decided: partly
        checks: [throw-in-noexcept]
        remark: A callee out of sight counts only with `also_report`.
      - {id: Rule 18.5.2, says: No function that ends the program is called., decided: not, remark: It is a matter of syntax.}
