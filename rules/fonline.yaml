# The FOnline engine's model of exception safety. docs/packs/fonline.md explains it.
# Its namespace is `fo` unless the build turns namespaces off, so the names here match with or without it.
packs: [fonline-checks, fonline-protocols, fonline-tables, fonline-pairs]

# Running out of memory ends the process in the engine's allocator; bare new and std::allocator throw.
allocators:
  - {match: '(fo::)?SafeAllocator', failure: terminates}
  # A container's allocator is taken from its last type argument. The engine's hash tables have this tag there.
  - {match: 'ankerl::unordered_dense::detail::default_container_t', failure: terminates}

types:
  - {match: 'ankerl::unordered_dense::detail::table', like: 'std::unordered_map'}
  - {match: 'gch::small_vector', like: 'std::vector'}
  - {match: '(fo::)?scoped_lock', like: 'std::scoped_lock'}
  - {match: '(fo::)?shared_lock', like: 'std::shared_lock'}
  - {match: '(fo::)?unique_lock', like: 'std::unique_lock'}

macros:
  - {match: 'FO_(BASIC_)?STRONG_ASSERT', effect: terminates}
  - {match: 'FO_VALIDATE_ENTITY(_ACCESS_VALUE)?', effect: ignore}
  - {match: 'FO_(NO_)?STACK_TRACE_ENTRY(_NAMED)?', effect: ignore}

functions:
  - {match: '(fo::)?(ReportExceptionAndExit|ReportAndExit|ExitApp|ReportStrongAssertAndExit)', effect: terminates}
  - {match: '(fo::)?(ReportBadAlloc|FreeBackupMemoryChunk|GetStackTrace|BreakIntoDebugger)', effect: nothrow, mutates: []}
  - {match: '(fo::)?BaseEngineException::BaseEngineException', effect: nothrow, mutates: []}
  # A count of references is the handles' bookkeeping, as in std::shared_ptr.
  - {match: '(fo::)?\w+::(AddRef|Release)', effect: nothrow, mutates: []}
  # Firing an event never throws, but its handlers may change anything.
  - {match: '(fo::)?(\w+::FireEvent|EntityEventWrapper::Fire)', effect: nothrow, mutates: [global]}
  # A database write validates, and then only enqueues.
  - {match: '(fo::)?DataBase::(Insert|Update|Delete)', effect: strong, mutates: [this]}
  # The script engine and the GUI report failures by result; the GUI's assertions throw.
  - {match: 'AngelScript::as\w+::\w+', effect: nothrow}
  - {match: 'AngelScript::as\w+::((Get|Is)\w+|AddRef|Release)', effect: nothrow, mutates: []}
  - {match: 'AngelScript::as(GetActiveContext|AllocMem|FreeMem|Atomic(Inc|Dec))', effect: nothrow, mutates: []}
  - {match: 'mongoc_(client|uri|database)_(set|get)_\w+|mongoc_client_command_simple', effect: nothrow, mutates: []}
  - {match: 'ImGui::\w+', effect: strong, mutates: [global]}
  - {match: 'ImGui::SetAllocatorFunctions', effect: nothrow}
  - {match: 'ImGui::((Get|Is|Calc|ColorConvert|Find)\w+)', effect: strong, mutates: []}

guards:
  - {match: '(fo::)?scope_exit', runs: on-exit, dismiss: release}
  - {match: '(fo::)?scope_fail', runs: on-throw, dismiss: release}
  - {match: '(fo::)?scope_success', runs: on-success, dismiss: release}

unobservable:
  - '(fo::)?(WriteLog|WriteLogMessage|WriteBaseLog|ReportExceptionAndContinue)'
  - '(fo::)?\w+::_refCounter'
  # Interning a string gives the same result every time.
  - '(fo::)?HashStorage::_hashStorage'

by_design:
  - match: '(fo::)?(Critter|Item|Map|Entity)Manager::(Create|Destroy)\w+'
    reason: 'creation and destruction throw as a signal, and the world stays valid'
