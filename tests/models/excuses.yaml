# What test_models.py lets pass, and why. `when` is a preprocessor condition under which an excuse counts.

# Entries of the models that no probe selects. Each is named by one call that would select it.
uncovered:
  - reason: The entry says that the member is unknown, which claims nothing.
    calls: ['std::vector::unlisted()', 'std::unique_ptr::unlisted()', 'std::optional::unlisted()',
            'std::promise::unlisted()']
  - reason: Only a derived class or the library can call it. Probes reach some of these, but not directly.
    calls: ['std::pmr::memory_resource::do_allocate()', 'std::pmr::memory_resource::do_deallocate()',
            'std::enable_shared_from_this::enable_shared_from_this()', 'std::basic_streambuf::uflow()',
            'std::numpunct::~numpunct()', 'std::formatter::format()', 'std::__sort(int *, int *, std::__less &)']
  - reason: It is an operation of the archetypes, and has no implementation.
    calls: ['esaudit::may_throw()', 'esaudit::some()']
  - reason: The test does not depend on Boost. The entries for std::pmr have the same steps.
    calls: ['boost::container::pmr::memory_resource::allocate()',
            'boost::container::pmr::memory_resource::deallocate()']
  - reason: C++20 removed the overload, and the probes are C++23.
    calls: ['std::operator>>(std::basic_istream &, char *)']
  - reason: It asks the machine's name services or network. The model was checked against the manual page.
    calls: ['getpwuid_r()', 'gethostbyname_r()', 'getifaddrs()']
  - reason: The library has no std::format.
    when: '!defined(__cpp_lib_format) && _LIBCPP_VERSION < 170000'
    calls: ['std::format()', 'std::vformat()', 'std::formatted_size()', 'std::format_to()', 'std::vformat_to()',
            'std::basic_format_string::get()', 'std::formatter::parse()']
  - reason: The target is not x86.
    when: '!defined(__SSE2__)'
    calls: ['__builtin_ia32_pause()']
  - reason: The library has no std::jthread.
    when: '!defined(__cpp_lib_jthread)'
    calls: ['std::jthread::request_stop()', 'std::jthread::join()', 'std::jthread::jthread(function)']
  - reason: The library has no substr for an rvalue.
    when: 'defined(__GLIBCXX__)'
    calls: ['std::basic_string::substr() &&']
  - reason: The function is libc++'s own.
    when: '!defined(_LIBCPP_VERSION)'
    calls: ['std::__wrap_iter::base()', 'std::operator<<(std::basic_ostream &, const std::__quoted_proxy &)']
  - reason: The function is libstdc++'s own, or only libstdc++ keeps it in C++23.
    when: '!defined(__GLIBCXX__)'
    calls: ['__gnu_cxx::__normal_iterator::base()', 'std::operator+(const std::_Deque_iterator &, long)',
            'std::exception_ptr::exception_ptr(std::exception_ptr &&)', 'std::exception_ptr::swap()',
            'std::__throw_system_error()', 'std::uncaught_exception()']
  - reason: When libc++ fails to start the thread, the call waits for it forever.
    when: 'defined(_LIBCPP_VERSION)'
    calls: ['std::async()']

# Mismatches that are esaudit's. `probes` is searched for in a probe's call and operands; `mismatch` must match whole.
known:
  - {table: values, probes: 's: std::shared_ptr<Handle>', mismatch: 'changes world and returns',
     reason: A shared_ptr is taken to be the last owner only of an object that was made in sight.}
  - {table: text, probes: '"\{:\{\}\}"|\.parse', mismatch: 'throws std::(format_error|bad_alloc)',
     when: 'defined(__cpp_lib_format) || _LIBCPP_VERSION >= 170000',
     reason: "A format that was checked when compiling is taken not to fail, whatever width an argument gives."}
  - {table: support, probes: 'made\(&failing\)', mismatch: 'changes failing and .*',
     reason: What a resource records in itself counts only where its class can be seen.}
  - {table: threads, probes: '^guard\.\w*lock', mismatch: 'throws std::(system_error|bad_alloc)',
     reason: "Locking does not count as throwing, even through a unique_lock that is in the wrong state."}
  - {table: system, probes: 'dup\(fd\).*(read|lseek)', mismatch: 'changes world and returns',
     reason: "A duplicate counts as the function's own descriptor, though it shares its position."}
  - {table: sequences, probes: 'list<Copied>|move_iterator', mismatch: is assumed, when: 'defined(_LIBCPP_VERSION)',
     reason: A constructor without a body is among the callbacks.}
  - {table: values, probes: 'any.*e: Moved', mismatch: is assumed, when: 'defined(_LIBCPP_VERSION)',
     reason: A constructor without a body is among the callbacks.}
  - {table: text, probes: shown, mismatch: is assumed, when: 'defined(_LIBCPP_VERSION)',
     reason: A constructor without a body is among the callbacks.}

# Where a library falls short of the standard, which the models follow, or ends the program.
# Seen in libstdc++ 12 and libc++ 18.
departures:
  - {table: sequences, probes: 'deque<Risky> made\(move\(c\), ',
     mismatch: '(leaks|changes c) and throws std::bad_alloc',
     when: 'defined(__GLIBCXX__)', reason: The constructor has taken the storage when it fails to give the source more.}
  - {table: maps, probes: 'merge', mismatch: dies, when: 'defined(__GLIBCXX__)',
     reason: merge is noexcept though it compares.}
  - {table: strings, probes: 'compare\(0, 1, v, from', mismatch: dies, when: 'defined(__GLIBCXX__)',
     reason: compare is noexcept though it checks a position.}
  - {table: files, probes: 'directory_iterator|is_empty|fs::copy\(', mismatch: dies, when: 'defined(__GLIBCXX__)',
     reason: Reading a directory allocates in a noexcept function.}
  - {table: sequences, probes: 'deque<\w+> made|made\(b\).*deque', mismatch: 'leaks and .*',
     when: 'defined(_LIBCPP_VERSION)', reason: A constructor of deque that fails does not free its blocks.}
  - {table: sequences, probes: 'insert.*input.*list', mismatch: 'leaks and throws StepFault',
     when: 'defined(_LIBCPP_VERSION)', reason: The first node is lost when the iterator fails to step past it.}
  - {table: sequences, probes: huge, mismatch: dies, when: 'defined(_LIBCPP_VERSION)',
     reason: The new size wraps around before it is checked.}
  - {table: sequences, probes: 'shrink_to_fit.*Sole', mismatch: 'changes c and returns',
     when: 'defined(_LIBCPP_VERSION)',
     reason: A move that fails is swallowed after others have been made.}
  - {table: streams, probes: 'is >> |istream::sentry', mismatch: 'throws BufferFault', when: 'defined(_LIBCPP_VERSION)',
     reason: Skipping white space lets the buffer's exception out.}
  - {table: threads, probes: 'any->wait_for\(held', mismatch: dies, when: 'defined(_LIBCPP_VERSION)',
     reason: "It ends the program when the lock cannot be taken again, which the standard allows."}
  - {table: text, probes: pattern, mismatch: dies, when: 'defined(_LIBCPP_VERSION)',
     reason: Compiling a pattern does not survive every failed allocation.}
