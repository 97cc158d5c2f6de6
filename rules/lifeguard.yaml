# SkyLifeguard, design by contract for Unreal Engine 5. See docs/packs/lifeguard.md.

annotations:
  - {macro: UPROPERTY, key: Invariant}
  - {macro: UFUNCTION, key: Invariant}

contracts:
  - match: &contracts 'LG_(PRECOND|POSTCOND|INVARIANT|ARCHCOND|CLASS_INVARIANTS|ENSURE_CHECKLIST_DONE|CONTRACT_CHECK(_MSG)?|TEST_CHECK)|PRECOND_DEEPCHK'
  - {match: LG_SCOPE_POSTCOND, checked: on-exit}

checklists:
  - steps: Steps
    scope: FLifeChecklistScope
    reset: ['FLifeChecklistRegistry::(ResetChecklist|ResetAllForPie)']
    # Code that asks for the progress may act on it, and CheckStep advances it by hand.
    queries: ['FLifeChecklistRegistry::(CanBeginStep|IsStepDone|IsChecklistDone|CheckStep)']

macros:
  - {match: *contracts, effect: terminates}
  - {match: 'LG_SCOPE_POSTCOND|checkf?|checkNoEntry', effect: terminates}
  # The condition and the returned value are the caller's code; the report is not.
  - {match: 'LG_DOMAIN_(CHECKF|CHK_FAILDO|CHECK_RET(F|_VOID|_VOID_MSG)?)', effect: terminates}
  - {match: 'LG_DOMAIN_(WARNING|ERROR|CRITICAL|ERROR_CONTEXT)|UE_LOG|TODO(_FN)?', effect: ignore}
  - {match: 'LG_SCOPED_CHECKLIST_STEP|LG_RESET_CHECKLIST', effect: nothrow}

functions:
  - {match: 'FLifeDomainErrorFloodlight::Report(Warning|Error|Critical)', effect: nothrow, mutates: []}
  - {match: 'Debug::CheckClassInvariants|LifeRequireChecklistArg|LifeChecklistToFName', effect: nothrow, mutates: []}
  - {match: 'FLifeChecklistScope::~?FLifeChecklistScope', effect: nothrow, mutates: []}
  - {match: 'FLifeChecklistRegistry::(?!Register$)\w+', effect: nothrow, mutates: []}

unobservable: ['FLifeChecklistRegistry::.*', 'FLifeDomainErrorFloodlight::.*', 'FLifeScopedDomainErrorContext::.*']
