# The C++ standard library, by the guarantees of the standard. docs/models.md explains the steps.
#
# The last entry that matches a function counts, so each class opens with what holds for members not listed.
# That entry leaves out private helpers, through which the front end must look to find the calls of the user's code.
# Names that start with an underscore are those of libstdc++ and libc++. What has no entry (pair, tuple, array, swap,
# the iterator adaptors, the algorithms that are a plain loop) is analysed from its body, like the project's own code.

unobservable: ['std::w?(cout|cerr|clog)']

classes:
  - {match: 'std::(unordered_)?(multi)?map', is: [keyed, mixed]}
  - {match: 'std::(variant|__(hash_)?map_(const_)?iterator)', is: mixed}
  - {match: 'std::((move_only_)?function|packaged_task)', is: [function, mixed]}
  - {match: 'std::unordered_(multi)?(map|set)', is: hashed}
  - {match: 'std::(vector|basic_string)', is: contiguous}
  - {match: 'std::(move|istream|istreambuf)_iterator', is: consuming}
  - {match: 'std::(move|reverse)_iterator', is: adaptor}
  - {match: 'std::(char_traits|allocator)|(.*::)?_[^:]*_iter[^:]*', is: inert}
  - {match: '.*allocator.*', is: allocator}
  - {match: 'std::pair', is: pair}
  - {match: 'std::reference_wrapper', is: reference}
  - {match: 'std::default_delete', is: deleter}
  - {match: '(std|boost::container)::pmr::memory_resource', is: resource}
  - {match: 'std::basic_(stream|string|file)buf', is: buffer}
  - {match: 'std::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set)|(priority_)?queue|stack)', is: container}
  - {match: 'std::promise', is: promise}
  - {match: 'std::atomic', is: atomic}
  # What the names of functions mean to inference.
  - {match: 'std::(condition_variable(_any)?::wait\w*|(shared_|__basic_)?future::(get|wait\w*))', is: waiting}
  - {match: '(push|emplace|insert)\w*|try_emplace|set_(value|exception)\w*|fetch_add|operator(\+\+|\+=)', is: growing}
  - {match: '(pop|erase|remove)\w*|clear|extract|fetch_sub|operator(--|-=)', is: shrinking}
  - {match: 'c?r?(begin|end)|front|back|top|at|find|data|(lower|upper)_bound|equal_range|reserve|rehash|shrink_to_fit', is: reading}
  - {match: 'operator\[\]|at|find|erase|splice', is: looking-up}
  - {match: 'c?end|count|contains', is: testing}
  - {match: '(?i).*((?<!un|de)ref(erence)?|retain|acquire|grab|hold)', is: retaining}
  - {match: '(?i).*(close|free|destroy|finish|finali[sz]e|release|unref|dec_?ref|delete|dispose|clean|discard|abort|commit|drop|shutdown|term|kill|detach|put|end|own)(_?(v?\d+|ex|all|full|[a-z]+_v?\d+))?|(?i).*(close|free|destroy|release|delete).*', is: releasing}

exceptions:
  std::bad_alloc: std::exception
  std::bad_any_cast: std::bad_cast
  std::bad_array_new_length: std::bad_alloc
  std::bad_cast: std::exception
  std::bad_function_call: std::exception
  std::bad_optional_access: std::exception
  std::bad_typeid: std::exception
  std::bad_variant_access: std::exception
  std::bad_weak_ptr: std::exception
  std::domain_error: std::logic_error
  std::filesystem::filesystem_error: std::system_error
  std::format_error: std::runtime_error
  std::future_error: std::logic_error
  std::invalid_argument: std::logic_error
  std::ios_base::failure: std::system_error
  std::length_error: std::logic_error
  std::logic_error: std::exception
  std::out_of_range: std::logic_error
  std::overflow_error: std::runtime_error
  std::range_error: std::runtime_error
  std::regex_error: std::runtime_error
  std::runtime_error: std::exception
  std::system_error: std::runtime_error
  std::underflow_error: std::runtime_error

models:
  # ---- Language support ----
  - {match: 'std::(terminate|unreachable|__terminate|__glibcxx_assert_fail|__libcpp_verbose_abort)', does: 'terminate'}
  - {match: 'std::uncaught_exceptions', does: 'uncaught result'}
  - {match: 'std::uncaught_exception', does: 'uncaught n; test result n'}
  - {match: 'std::(get_terminate|get_new_handler|_Hash_bytes|_Fnv_hash_bytes|is_constant_evaluated|__is_constant_evaluated)', does: ''}
  - {match: 'std::(set_terminate|set_new_handler|set_unexpected)', does: 'change world'}
  - {match: 'operator new(\[\])?', does: 'allocate; acquire result "the-block-from-operator-new"'}
  - {match: 'operator new(\[\])?', shape: '.*std::nothrow_t.*', does: 'maybe; acquire result "the-block-from-operator-new"; else; set result null'}
  - {match: 'operator new(\[\])?', shape: '\(unsigned (?:int|long|long long), void \*\)', does: 'set result arg1'}
  - {match: 'operator delete(\[\])?', does: 'release arg0'}
  - {match: 'operator delete(\[\])?', shape: '\(void \*, void \*\)', does: ''}
  - {match: '(std::allocator|std::__new_allocator|__gnu_cxx::new_allocator)::allocate', does: 'allocate; acquire result "the-block-from-allocate"'}
  - {match: '(std::allocator|std::__new_allocator|__gnu_cxx::new_allocator)::deallocate', does: 'release arg0'}
  - {match: 'std::allocator::(~?allocator|operator=)', does: ''}
  - {match: '(std::pmr|boost::container::pmr)::memory_resource::do_allocate', does: 'allocate; acquire result "the-block-from-allocate"'}
  - {match: '(std::pmr|boost::container::pmr)::memory_resource::do_deallocate', does: 'release arg0'}
  - {match: 'std::pmr::memory_resource::allocate', does: 'allocate; override "std::pmr::memory_resource::do_allocate" this arg0+; acquire result "the-block-from-allocate"'}
  - {match: 'std::pmr::memory_resource::deallocate', does: 'release arg0; override "std::pmr::memory_resource::do_deallocate" this'}
  - {match: 'std::pmr::polymorphic_allocator::allocate', does: 'allocate; override "std::pmr::memory_resource::do_allocate" some; acquire result "the-block-from-allocate"'}
  - {match: 'boost::container::pmr::memory_resource::allocate', does: 'allocate; override "boost::container::pmr::memory_resource::do_allocate" this arg0+; acquire result "the-block-from-allocate"'}
  - {match: 'boost::container::pmr::memory_resource::deallocate', does: 'release arg0; override "boost::container::pmr::memory_resource::do_deallocate" this'}
  - {match: 'std::pmr::(get_default_resource|new_delete_resource|null_memory_resource)', does: ''}
  - {match: 'std::pmr::set_default_resource', does: 'keep arg0; change world'}
  - {match: 'std::pmr::memory_resource::(~?memory_resource|is_equal)', does: ''}
  - {match: 'std::pmr::((un)?synchronized_pool|monotonic_buffer)_resource::(~\w+|upstream_resource|options)', does: ''}
  - {match: 'std::pmr::monotonic_buffer_resource::monotonic_buffer_resource', does: 'mix this arg0+'}
  - {match: 'std::pmr::(un)?synchronized_pool_resource::\w+_pool_resource', does: 'allocate; mix this arg0+'}
  - {match: 'std::pmr::((un)?synchronized_pool|monotonic_buffer)_resource::release', does: 'change this'}
  - {match: 'std::type_info::.*', does: ''}

  - {match: 'std::initializer_list::.*', does: ''}
  - {match: 'std::initializer_list::~initializer_list', does: 'views'}
  - {match: 'std::initializer_list::(initializer_list|operator=)', does: 'set this arg0'}
  - {match: 'std::initializer_list::initializer_list', shape: '\(\)', does: 'set this null'}
  - {match: 'std::initializer_list::begin', does: 'set result this'}
  - {match: 'std::initializer_list::end', does: 'set result &this.range'}

  # ---- Exceptions ----
  - {match: 'std::(exception|nested_exception|bad_(alloc|array_new_length|cast|typeid|exception|function_call|optional_access|variant_access|any_cast|weak_ptr))::.*', does: ''}
  - {match: 'std::((logic|domain|length|runtime|range|overflow|underflow|system|future|regex|format)_error|invalid_argument|out_of_range|ios_base::failure|filesystem::filesystem_error)::.*', does: ''}
  - {match: 'std::((logic|domain|length|runtime|range|overflow|underflow|system|future|regex|format)_error|invalid_argument|out_of_range|ios_base::failure|filesystem::filesystem_error)::(\w+_error|invalid_argument|out_of_range|failure)', shape: '.*(string|char|error_code|errc|int).*', does: 'allocate'}
  - {match: 'std::nested_exception::rethrow_nested', does: 'throw'}
  - {match: 'std::(\w+_error|invalid_argument|out_of_range|ios_base::failure)::operator=', does: 'change this'}
  - {match: 'std::(__exception_ptr::)?exception_ptr::.*', does: ''}
  - {match: 'std::(__exception_ptr::)?exception_ptr::(exception_ptr|operator=)', does: 'set this arg0'}
  - {match: 'std::(__exception_ptr::)?exception_ptr::(exception_ptr|operator=)', shape: '.*exception_ptr &&\)', does: 'set n arg0; set arg0 null; set this n'}
  - {match: 'std::(__exception_ptr::)?exception_ptr::exception_ptr', shape: '\(\)', does: 'set this null'}
  - {match: 'std::(__exception_ptr::)?exception_ptr::operator bool', does: 'test result this'}
  - {match: 'std::(__exception_ptr::)?exception_ptr::swap', does: 'swap this arg0'}
  - {match: 'std::(__exception_ptr::)?operator[=!]=', shape: '.*exception_ptr.*', does: 'compare result arg0 arg1'}
  - {match: 'std::(current_exception|make_exception_ptr)', does: 'set result some'}
  - {match: 'std::(rethrow_exception|throw_with_nested)', does: 'throw'}
  - {match: 'std::rethrow_if_nested', does: 'fail'}
  - {match: 'std::(generic|system|iostream|future)_category', does: ''}
  - {match: 'std::error_(category|code|condition)::message', does: 'allocate; set result some'}
  - {match: 'std::error_(code|condition)::message', does: 'allocate; override "std::error_category::message" some; set result some'}
  - {match: 'std::error_code::default_error_condition', does: 'set result some'}
  - {match: 'std::error_category::(error_category|~error_category|name|equivalent|default_error_condition)', does: ''}
  - {match: 'std::__throw_\w+', does: 'throw'}
  - {match: 'std::__throw_(bad_alloc|bad_array_new_length)', does: 'allocate; terminate'}
  - {match: 'std::__throw_length_error', does: 'allocate npos; terminate'}
  - {match: 'std::__throw_out_of_range(_fmt)?', does: 'throw "std::out_of_range"'}
  - {match: 'std::__throw_invalid_argument', does: 'throw "std::invalid_argument"'}
  - {match: 'std::__throw_overflow_error', does: 'throw "std::overflow_error"'}
  - {match: 'std::__throw_runtime_error', does: 'throw "std::runtime_error"'}
  - {match: 'std::__throw_logic_error', does: 'throw "std::logic_error"'}
  - {match: 'std::__throw_system_error', does: 'throw "std::system_error"'}
  - {match: 'std::__throw_bad_cast', does: 'throw "std::bad_cast"'}

  # ---- Iterators: each is a pointer to an element ----
  - {match: '(__gnu_cxx::__normal_iterator|std::__wrap_iter|std::(__detail::)?_\w+_iterator(_base)?|std::_Bit_reference|std::__bit_(const_)?reference)::.*', does: ''}
  - {match: '(__gnu_cxx::__normal_iterator|std::__wrap_iter|std::(__detail::)?_\w+_iterator(_base)?|std::_Bit_reference|std::__bit_(const_)?reference)::(_\w+|operator=)', does: 'set this arg0'}
  - {match: 'std::((__detail::)?_\w+_iterator(_base)?|_Bit_reference|__bit_(const_)?reference)::~.*', does: 'points'}
  - {match: '(__gnu_cxx::__normal_iterator|std::__wrap_iter)::~.*', does: 'points; wraps'}
  - {match: '(__gnu_cxx::__normal_iterator|std::__wrap_iter|std::(__detail::)?_\w+_iterator)::(operator\*|operator->|_M_const_cast)', does: 'set result this'}
  - {match: 'std::(__detail::)?_\w+_iterator::operator(--|\+=|-=)', does: 'set this &this.range'}
  - {match: 'std::(__detail::)?_\w+_iterator::operator--', shape: '\(int\)', does: 'set result this; set this &this.range'}
  - {match: 'std::(__detail::)?_\w+_iterator::operator\+\+', does: 'advance this'}
  - {match: 'std::(__detail::)?_\w+_iterator::operator\+\+', shape: '\(int\)', does: 'set result this; advance this'}
  - {match: 'std::_\w+_iterator::operator(\+|-|\[\])', does: 'set result &this.range'}
  - {match: 'std::operator[-+]', shape: '\(const std::_\w+_iterator &, (?:int|long|long long)\)', does: 'set result &arg0.range'}
  - {match: '(__gnu_cxx::__normal_iterator|std::__wrap_iter)::operator\+\+', does: 'add this this 1'}
  - {match: '(__gnu_cxx::__normal_iterator|std::__wrap_iter)::operator--', does: 'subtract this this 1'}
  - {match: '(__gnu_cxx::__normal_iterator|std::__wrap_iter)::operator\+\+', shape: '\(int\)', does: 'set result this; add this this 1'}
  - {match: '(__gnu_cxx::__normal_iterator|std::__wrap_iter)::operator--', shape: '\(int\)', does: 'set result this; subtract this this 1'}
  - {match: '(__gnu_cxx::__normal_iterator|std::__wrap_iter)::operator\+=', does: 'add this this arg0'}
  - {match: '(__gnu_cxx::__normal_iterator|std::__wrap_iter)::operator-=', does: 'subtract this this arg0'}
  - {match: '(__gnu_cxx::__normal_iterator|std::__wrap_iter)::operator(\+|\[\])', does: 'add result this arg0'}
  - {match: '(__gnu_cxx::__normal_iterator|std::__wrap_iter)::operator-', does: 'subtract result this arg0'}
  - {match: '__gnu_cxx::__normal_iterator::base', does: 'set this.first this; set result &this.first'}
  - {match: 'std::__wrap_iter::base', does: 'set result this'}
  - {match: '(std|std::__detail|__gnu_cxx)::operator([=!<>]=|<|>)', shape: '\(const \S+::_\w+_iter(ator)?(_base)? &, const \S+::_\w+ &\)', does: 'compare result arg0 arg1'}
  - {match: '(std|__gnu_cxx)::operator-', shape: '\(const \S+::_\w+_iter(ator)?(_base)? &, const \S+::_\w+ &\)', does: 'subtract result arg0 arg1'}
  # The end of a deque is at no known distance from its front.
  - {match: 'std::operator-', shape: '\(const std::_+[dD]eque_iterator &, const \S+ &\)', does: ''}
  - {match: '(std|__gnu_cxx)::operator\+', shape: '\((?:int|long|long long), (const )?\S+::_\w+_iter(ator)?( &)?\)', does: 'set result &arg1.range'}
  - {match: 'std::distance', shape: '\(\S+::_\w+_iterator, .*', does: ''}
  - {match: 'std::distance', shape: '\((__gnu_cxx::__normal_iterator|std::__wrap_iter), .*', does: 'subtract result arg1 arg0'}
  - {match: 'std::(next|prev)', shape: '\(std::(__detail::)?_\w+_iterator, .*', does: 'set result &arg0.range'}
  - {match: 'std::advance', shape: '\(std::(__detail::)?_\w+_iterator &, .*', does: 'set arg0 &arg0.range'}
  - {match: 'std::(_Bit_reference|__bit_reference)::(operator=|flip)', does: 'change this.target'}

  # ---- All containers ----
  - {match: 'std::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set)|basic_string)::(?!_).*', does: 'unknown'}
  - {match: 'std::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set))::~.*', does: 'destroy this.any'}
  - {match: 'std::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set))::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set))', does: 'allocate; hooks &arg0.range; mix this n arg0.range'}
  - {match: 'std::(vector|(forward_)?list|(unordered_)?(multi)?(map|set)|basic_string)::(vector|(forward_)?list|(unordered_)?(multi)?(map|set)|basic_string)', shape: '\((const (?!std::(vector|(forward_)?list|(unordered_)?(multi)?(map|set)|basic_string))[\w:]+ &)?\)', does: 'set this empty'}
  - {match: 'std::deque::deque', shape: '\((const \S*allocator &)?\)', does: 'allocate; set this empty'}
  - {match: 'std::(vector|deque|(forward_)?list)::(vector|deque|(forward_)?list)', shape: '\(unsigned (?:int|long|long long).*', does: 'set this empty; resize this arg0'}
  - {match: 'std::unordered_(multi)?(map|set)::unordered_(multi)?(map|set)', shape: '\(unsigned (?:int|long|long long).*', does: 'allocate; set this empty'}
  - {match: 'std::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set))::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set))', shape: '\(const std::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set)) &.*', does: 'allocate; copy this arg0'}
  - {match: 'std::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set))::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set))', shape: '\(std::\w+ &&.*', does: 'if-stateful this; maybe; change arg0; allocate; hooks; end; end; allocate; set this arg0; set arg0 empty; set arg0.room 0'}
  - {match: 'std::(vector|(forward_)?list|(unordered_)?(multi)?(map|set))::(vector|(forward_)?list|(unordered_)?(multi)?(map|set))', shape: '\(std::\w+ &&\)', does: 'set this arg0; set arg0 empty; set arg0.room 0'}
  - {match: 'std::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set))::(operator=|assign|assign_range)', does: 'destroy this.any; change this; allocate; hooks &this.any &arg0.range; mix this n arg0.range'}
  - {match: 'std::(vector|deque|(forward_)?list)::assign', shape: '\(unsigned (?:int|long|long long), .*', does: 'destroy this.any; change this; allocate arg0; transfers &this.any; mix this n arg1'}
  - {match: 'std::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set))::operator=', shape: '\(const std::\w+ &\)', does: 'destroy this.any; change this; allocate; transfers &this.any; copy this arg0'}
  - {match: 'std::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set))::operator=', shape: '\(std::\w+ &&\)', does: 'if-stateful this; maybe; change this arg0; allocate; hooks &this.any; end; end; set n arg0; set arg0 empty; destroy this.any; set this n; set this.room 0; set arg0.room 0'}
  - {match: 'std::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set)|basic_string)::swap', does: 'swap this arg0; set this.room 0; set arg0.room 0'}
  - {match: 'std::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set)|basic_string)::clear', does: 'destroy this.any; set this empty'}
  - {match: 'std::(vector|deque|list|(unordered_)?(multi)?(map|set)|basic_string)::(size|length)', does: 'size result this'}
  - {match: 'std::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set)|basic_string)::empty', does: 'size n this; negate result n'}
  - {match: 'std::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set)|basic_string)::(max_size|get_allocator|key_comp|value_comp|key_eq|hash_function|(max_)?bucket_count|bucket_size|(max_)?load_factor)', does: ''}
  - {match: 'std::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set)|basic_string)::c?r(begin|end)', does: 'mix result &this.any'}
  - {match: 'std::(forward_list::c?before_begin|unordered_(multi)?(map|set)::c?begin)', does: 'set result &this.any'}
  - {match: 'std::((forward_)?list|(unordered_)?(multi)?(map|set))::c?begin', shape: '\(\).*', does: 'begin result this'}
  - {match: 'std::(deque|(forward_)?list|(unordered_)?(multi)?(map|set))::c?end', does: 'set result &this.stop'}
  - {match: 'std::operator([=!<>]=|<|>|<=>)', shape: '\(const std::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set)) &, .*', does: 'comparisons &arg0.any &arg1.any'}
  - {match: 'std::(erase|erase_if)', shape: '\(std::(vector|deque|(forward_)?list|(unordered_)?(multi)?(map|set)|basic_string) &, .*', does: 'destroy arg0.any; change arg0; hooks &arg0.any'}

  # ---- Sequences ----
  - {match: 'std::(vector|basic_string)::(c?begin|data|c_str)', does: 'set result &this.front'}
  - {match: 'std::(vector|basic_string)::c?end', does: 'set result &this.end'}
  - {match: 'std::deque::c?begin', does: 'size n this; if n; set result &this.front; else; set result &this.stop'}
  - {match: 'std::(vector|deque|(forward_)?list|basic_string)::front', does: 'set result &this.front'}
  - {match: 'std::(vector|deque|list|basic_string)::back', does: 'set result &this.back'}
  - {match: 'std::(vector|deque|basic_string)::operator\[\]', does: 'at result this arg0'}
  - {match: 'std::(vector|deque|basic_string)::at', does: 'check-index this arg0; at result this arg0'}
  - {match: 'std::(vector|basic_string)::capacity', does: 'capacity result this'}
  - {match: 'std::(vector|basic_string)::reserve', does: 'reserve this arg0'}
  - {match: 'std::(deque|basic_string)::shrink_to_fit', does: 'allocate; set this.room 0'}
  - {match: 'std::vector::shrink_to_fit', does: 'size n this; if n; allocate; end; set this.room 0'}
  - {match: 'std::basic_string::resize', does: 'resize this arg0'}
  # No step names the elements that are cut off, so a stand-in shows what their destructor does to the rest of the program.
  - {match: 'std::(vector|list)::resize', does: 'resize this arg0; set it some; destroy it'}
  # These may keep the elements that they had added before a failure.
  - {match: 'std::(deque|forward_list)::resize', does: 'maybe; push this some; resize this arg0; terminate; end; resize this arg0; set it some; destroy it'}
  - {match: 'std::(vector|basic_string)::(push_back|emplace_back)', does: 'grow this 1; make it arg0+; push this it; set result &this.back'}
  # The new element is built before the old ones move, so its source may have been moved from by then.
  - {match: 'std::vector::(push_back|emplace_back)', shape: '.*&&.*', does: 'grow this 1; make it arg0+; relocate this 1; push this it; set result &this.back'}
  - {match: 'std::(deque|list)::(push_back|emplace_back)', does: 'allocate; make it arg0+; push this it; set result &this.back'}
  - {match: 'std::(deque|(forward_)?list)::(push_front|emplace_front)', does: 'allocate; make it arg0+; push-front this it; set result &this.front'}
  - {match: 'std::(vector|deque|list|basic_string)::pop_back', does: 'destroy this.back; pop this'}
  - {match: 'std::(deque|(forward_)?list)::pop_front', does: 'destroy this.front; pop-front this'}
  # Away from the end, what an element's copy, move or assignment throws leaves the sequence changed.
  - {match: 'std::(vector|deque)::(insert|insert_range)', does: 'grow this some; set result &this.any; if-equal arg0 &this.end; extend this some arg1.range; hooks some &arg1.range; else; mix this this arg1.range; hooks &this.any &arg1.range; end; mix this.back n'}
  - {match: 'std::vector::insert', shape: '\(\S+, ([^,]+), \1\)|.*initializer_list.*', does: 'if-equal arg0 &this.end; subtract n arg2 arg1; grow this n; set result &this.end; extend this n arg1.range; hooks some &arg1.range; keep n; else; grow this some; mix this this arg1.range; hooks &this.any &arg1.range; keep n; set result &this.any'}
  - {match: 'std::(vector|deque)::insert', shape: '\(\S+, unsigned (?:int|long|long long), .*', does: 'grow this arg1; mix this this arg2; transfers &this.any; keep n; set result &this.any'}
  - {match: 'std::vector::emplace', does: 'grow this 1; make it arg1+; relocate this 1; set result &this.any; if-equal arg0 &this.end; set result &this.end; push this it; else; mix this this it; transfers &this.any'}
  - {match: 'std::vector::insert', shape: '\(\S+, [^,]+ &&?\)', does: 'grow this 1; make it arg1; relocate this 1; set result &this.any; if-equal arg0 &this.end; set result &this.end; push this it; else; mix this this it; transfers &this.any'}
  - {match: 'std::deque::emplace', does: 'allocate; make it arg1+; set result &this.any; if-equal arg0 &this.stop; push this it; else; if-equal arg0 &this.front; push-front this it; else; maybe; keep it; allocate; terminate; end; mix this this it; transfers &this.any'}
  - {match: 'std::deque::insert', shape: '\(\S+, [^,]+ &&?\)', does: 'allocate; make it arg1; set result &this.any; if-equal arg0 &this.stop; push this it; else; if-equal arg0 &this.front; push-front this it; else; maybe; keep it; allocate; terminate; end; mix this this it; transfers &this.any'}
  - {match: 'std::(vector|deque)::erase', does: 'set n &arg0.range; destroy arg0.target; erase-at this arg0; set result n; transfers &this.any'}
  - {match: 'std::(vector|deque)::erase', shape: '\(\S+, \S+\)', does: 'set result arg0; if-equal arg1 &this.end; erase-at this arg0 arg1; set it some; destroy it; else; destroy this.any; change this; transfers &this.any'}
  - {match: 'std::(forward_)?list::(insert|emplace)(_after|_range)?', does: 'allocate; hooks &arg1.range; mix this this n arg1+ arg1.range; set result &this.any'}
  - {match: 'std::(forward_)?list::(insert|emplace)(_after)?', shape: '\(\S+, [^,]+ &&?\)', does: 'allocate; make it arg1; acquire n "node"; keep n; insert this n it; at result this n'}
  - {match: 'std::(forward_)?list::erase(_after)?', does: 'destroy this.any; change this; set result &this.any'}
  - {match: 'std::list::erase', shape: '\(\S+\)', does: 'destroy arg0.target; erase-at this arg0; set result &this.any'}
  - {match: 'std::(forward_)?list::splice(_after)?', does: 'mix this this arg1; change arg1'}
  - {match: 'std::(forward_)?list::(reverse|sort)', does: 'change this; comparisons &this.any'}
  - {match: 'std::(forward_)?list::(unique|remove|remove_if)', does: 'destroy this.any; change this; comparisons &this.any'}
  - {match: 'std::(forward_)?list::merge', does: 'mix this this arg0; change arg0; comparisons &this.any'}
  - {match: 'std::vector::flip', does: 'change this'}

  # ---- Maps and sets ----
  - {match: 'std::(unordered_)?(multi)?(map|set)::(lower_bound|upper_bound|bucket)', does: 'comparisons &this.any; set result &this.any'}
  - {match: 'std::(unordered_)?(multi)?(map|set)::equal_range', does: 'comparisons &this.any; mix result &this.any'}
  - {match: 'std::(unordered_)?(multi)?(map|set)::find', does: 'comparisons &this.any; if-has this arg0; at result this arg0; else; set result &this.stop'}
  - {match: 'std::(unordered_)?(map|set)::(count|contains)', does: 'comparisons &this.any; if-has this arg0; set result 1; else; set result 0'}
  - {match: 'std::(unordered_)?multi(map|set)::(count|contains)', does: 'comparisons &this.any'}
  - {match: 'std::(unordered_)?map::at', does: 'comparisons &this.any; if-has this arg0; at n this arg0; set result &n.target.second; else; throw "std::out_of_range"'}
  # A library may build the new element, and so move from the arguments, before its last comparison.
  - {match: 'std::(unordered_)?map::operator\[\]', does: 'comparisons &this.any; set n arg0; if-has this n; else; allocate; maybe; take arg0; rehearse; terminate; end; make it.first arg0; make it.second; rehash this; insert this n it; end; at n this n; set result &n.target.second'}
  - {match: 'std::(unordered_)?(multi)?(map|set)::(insert|emplace|emplace_hint|try_emplace)', does: 'allocate; take arg0+; hooks &this.any; mix it n arg0+; mix result &this.any; rehash this; insert this some it'}
  - {match: 'std::(unordered_)?map::insert_or_assign', does: 'allocate; take arg0+; hooks &this.any; rehash this; mix this this n arg0+; mix result &this.any'}
  - {match: 'std::(unordered_)?(multi)?(map|set)::(insert|insert_range)', shape: '\(([^,]+), \1\)|.*initializer_list.*', does: 'mix this this arg0.range; allocate; hooks &this.any &arg0.range; mix this this n'}
  - {match: 'std::(unordered_)?set::insert', shape: '\([^,]+ &&?\)', does: 'comparisons &this.any; allocate; set n arg0; if-has this n; set result.second 0; else; make it arg0; rehash this; insert this n it; set result.second 1; end; at result.first this n'}
  - {match: 'std::(unordered_)?set::emplace', shape: '\([^,]+ &&?\)', does: 'comparisons &this.any; allocate; maybe; take arg0; rehearse; terminate; end; set n arg0; make it arg0; if-has this n; destroy it; set result.second 0; else; rehash this; insert this n it; set result.second 1; end; at result.first this n'}
  - {match: 'std::(unordered_)?map::(insert|emplace)', shape: '\((const )?std::pair &&?\)', does: 'comparisons &this.any; allocate; maybe; take arg0; rehearse; terminate; end; transfers; set n arg0.first; make it.first arg0.first; make it.second arg0.second; if-has this n; destroy it.second; set result.second 0; else; rehash this; insert this n it; set result.second 1; end; at result.first this n'}
  - {match: 'std::(unordered_)?map::emplace', shape: '\([^,]+, [^,]+\)', does: 'comparisons &this.any; allocate; maybe; take arg0+; rehearse; terminate; end; set n arg0; make it.first arg0; make it.second arg1; if-has this n; destroy it.second; set result.second 0; else; rehash this; insert this n it; set result.second 1; end; at result.first this n'}
  - {match: 'std::(unordered_)?map::try_emplace', shape: '\((?![^,]*iterator).*', does: 'comparisons &this.any; set n arg0; if-has this n; set result.second 0; else; allocate; maybe; take arg0+; rehearse; terminate; end; make it.first arg0; make it.second arg1+; rehash this; insert this n it; set result.second 1; end; at result.first this n'}
  - {match: 'std::(unordered_)?map::insert_or_assign', shape: '\([^,]+, [^,]+\)', does: 'comparisons &this.any; set n arg0; at result.first this n; if-has this n; assign result.first.target.second arg1; set result.second 0; else; allocate; maybe; take arg0+; rehearse; terminate; end; make it.first arg0; make it.second arg1; rehash this; insert this n it; set result.second 1'}
  - {match: 'std::(unordered_)?multi(map|set)::(insert|emplace)', shape: '\([^,]+&(, [^,]+&)?\)', does: 'allocate; take arg0+; hooks &this.any; mix it n arg0+; acquire n "node"; keep n; rehash this; insert this n it; at result this n'}
  - {match: 'std::(unordered_)?(multi)?(map|set)::erase', does: 'comparisons &this.any; destroy this.any; change this; set result &this.any'}
  - {match: 'std::(unordered_)?multi(map|set)::erase', shape: '\([^,]+&\)', does: 'comparisons &this.any; destroy this.any; change this'}
  - {match: 'std::unordered_multi(map|set)::erase', shape: '\([^,]+&\)', does: 'destroy this.any; change this; comparisons &this.any'}
  - {match: 'std::(unordered_)?map::erase', shape: '\([^,]+&\)', does: 'comparisons &this.any; if-has this arg0; at n this arg0; destroy n.target; erase this arg0; set result 1; else; set result 0'}
  - {match: 'std::(unordered_)?set::erase', shape: '\([^,]+&\)', does: 'comparisons &this.any; if-has this arg0; at n this arg0; set it n.target; destroy it; erase this arg0; set result 1; else; set result 0'}
  - {match: 'std::(unordered_)?(multi)?(map|set)::erase', shape: '\(\S+_iterator\)', does: 'destroy arg0.target; erase-at this arg0; set result &this.any'}
  - {match: 'std::(unordered_)?(multi)?(map|set)::extract', does: 'comparisons &this.any; mix result this; change this'}
  - {match: 'std::(multi)?(map|set)::insert', shape: '.*(_Node|_node)_handle &&\)', does: 'comparisons &this.any; mix this this last; change last; mix result &this.any'}
  - {match: 'std::unordered_(multi)?(map|set)::insert', shape: '.*(_Node|_node)_handle &&\)', does: 'comparisons &this.any; allocate; rehash this; mix this this last; change last; mix result &this.any'}
  - {match: 'std::(unordered_)?(multi)?(map|set)::merge', does: 'mix this this arg0; change arg0; comparisons &this.any'}
  - {match: 'std::unordered_(multi)?(map|set)::merge', does: 'mix this this arg0; change arg0; allocate; comparisons &this.any'}
  - {match: 'std::unordered_(multi)?(map|set)::(reserve|rehash)', does: 'allocate; comparisons &this.any; rehash this'}
  - {match: 'std::unordered_(multi)?(map|set)::max_load_factor', shape: '\(float\)', does: 'change this'}

  # ---- Strings: a member that throws has no other effect ----
  - {match: 'std::basic_string::~basic_string', does: ''}
  - {match: 'std::basic_string::basic_string', shape: '\((?!\)|const \S*llocator &\)).*', does: 'allocate; comparisons &arg0.range; set this some'}
  - {match: 'std::basic_string::basic_string', shape: '\(const std::basic_string(_view)? &, unsigned (?:int|long|long long).*', does: 'check-position arg0 arg1; allocate; set this some'}
  - {match: 'std::basic_string::(basic_string|operator=|assign)', shape: '\(const std::basic_string &(, const \S+ &)?\)', does: 'allocate; set this arg0'}
  - {match: 'std::basic_string::(operator=|assign)', shape: '\((?!const std::basic_string &\)).*', does: 'allocate; comparisons &arg0.range; set this some'}
  - {match: 'std::basic_string::(basic_string|operator=|assign)', shape: '\(std::basic_string &&\)', does: 'if-stateful this; allocate; end; set n arg0; set arg0 empty; set this n; set this.room 0; set arg0.room 0'}
  - {match: 'std::basic_string::basic_string', shape: '\(std::basic_string &&, .*', does: 'allocate; set this some; change arg0'}
  - {match: 'std::basic_string::(basic_string|assign)', shape: '\(unsigned (?:int|long|long long), .*', does: 'allocate arg0; set this some'}
  - {match: 'std::basic_string::(basic_string|assign)', shape: '\(const \w+ \*, unsigned (?:int|long|long long).*', does: 'allocate arg1; set this some'}
  - {match: 'std::basic_string::(append|operator\+=)', does: 'grow this some; comparisons &arg0.range; extend this some'}
  - {match: 'std::basic_string::(append|operator\+=)', shape: '\(const std::basic_string &\)', does: 'size n arg0; grow this n; extend this n'}
  - {match: 'std::basic_string::append', shape: '\(const \w+ \*, unsigned (?:int|long|long long)\)', does: 'grow this arg1; extend this arg1'}
  - {match: 'std::basic_string::append', shape: '\(unsigned (?:int|long|long long), \w+\)', does: 'grow this arg0; extend this arg0'}
  - {match: 'std::basic_string::operator\+=', shape: '\(\w+\)', does: 'grow this 1; push this arg0'}
  - {match: 'std::basic_string::(append|assign)', shape: '\(const std::basic_string(_view)? &, unsigned (?:int|long|long long), .*', does: 'check-position arg0 arg1; allocate; change this'}
  - {match: 'std::basic_string::(insert|replace)', does: 'allocate; comparisons; change this; set result &this.any'}
  - {match: 'std::basic_string::(insert|replace)', shape: '\(unsigned (?:int|long|long long), .*', does: 'check-position this arg0; allocate; change this'}
  - {match: 'std::basic_string::replace', shape: '\((?!unsigned).*', does: 'allocate; comparisons; change this'}
  - {match: 'std::basic_string::insert', shape: '\(\S+, unsigned (?:int|long|long long), \w+\)', does: 'allocate arg1; change this; set result &this.any'}
  - {match: 'std::basic_string::insert', shape: '\(unsigned (?:int|long|long long), unsigned (?:int|long|long long), \w+\)', does: 'check-position this arg0; allocate arg1; change this'}
  - {match: 'std::basic_string::replace', shape: '\([^,]+, [^,]+, unsigned (?:int|long|long long), \w+\)', does: 'allocate arg2; change this'}
  - {match: 'std::basic_string::replace', shape: '\(unsigned (?:int|long|long long), [^,]+, unsigned (?:int|long|long long), \w+\)', does: 'check-position this arg0; allocate arg2; change this'}
  - {match: 'std::basic_string::erase', does: 'set result arg0; erase-at this arg0'}
  - {match: 'std::basic_string::erase', shape: '\(\S+, \S+\)', does: 'set result arg0; erase-at this arg0 arg1'}
  - {match: 'std::basic_string::erase', shape: '\(unsigned (?:int|long|long long), .*', does: 'check-position this arg0; if-equal arg1 npos; at n this arg0; erase-at this n &this.end; else; change this'}
  - {match: 'std::basic_string::substr', does: 'check-position this arg0; allocate; set result some'}
  - {match: 'std::basic_string::substr', shape: '.* &&', does: 'check-position this arg0; allocate; change this; set result some'}
  - {match: 'std::basic_string::copy', does: 'check-position this arg2; change arg0.range'}
  - {match: 'std::basic_string::(r?find|find_(first|last)_(not_)?of|compare|starts_with|ends_with|contains)', does: ''}
  - {match: 'std::basic_string::compare', shape: '\(unsigned (?:int|long|long long), .*', does: 'check-position this arg0'}
  - {match: 'std::basic_string::compare', shape: '\(unsigned (?:int|long|long long), unsigned (?:int|long|long long), const std::basic_string(_view)? &, unsigned (?:int|long|long long).*', does: 'check-position this arg0; check-position arg2 arg3'}
  - {match: 'std::basic_string::insert', shape: '\(unsigned (?:int|long|long long), const std::basic_string(_view)? &, unsigned (?:int|long|long long).*', does: 'check-position this arg0; check-position arg1 arg2; allocate; change this'}
  - {match: 'std::basic_string::replace', shape: '\(unsigned (?:int|long|long long), unsigned (?:int|long|long long), const std::basic_string(_view)? &, unsigned (?:int|long|long long).*', does: 'check-position this arg0; check-position arg2 arg3; allocate; change this'}
  - {match: 'std::basic_string::operator [\w:]*(string_view|__sv_type|__self_view).*', does: 'set result &this.front'}
  - {match: 'std::operator([=!<>]=|<|>|<=>)', shape: '.*std::basic_string(_view)?\b.*', does: ''}
  - {match: 'std::operator\+', shape: '.*std::basic_string.*', does: 'allocate; set result some'}
  - {match: 'std::operator\+', shape: '\(std::basic_string &&, .*', does: 'allocate; set arg0 empty; set result some'}
  - {match: 'std::operator\+', shape: '\([^,]+, std::basic_string &&\)', does: 'allocate; change arg0+; set result some'}
  - {match: 'std::to_w?string', does: 'allocate; set result some'}
  - {match: 'std::sto(i|l|ll|ul|ull|f|d|ld)', does: 'fail "std::invalid_argument"; fail "std::out_of_range"; change arg1.target'}
  - {match: 'std::to_chars', does: 'change arg0.range; mix result &arg0.range'}
  - {match: 'std::from_chars', does: 'change arg2; mix result &arg0.range'}
  - {match: 'std::hash::operator\(\)', shape: '\((const std::basic_string(_view)? &|[\w ]+\*?)\) const', does: ''}
  - {match: 'std::char_traits::(length|compare|eq|lt|eq_int_type|to_int_type|to_char_type|eof|not_eof)', does: ''}
  - {match: 'std::char_traits::find', does: 'set result &arg0.range'}
  - {match: 'std::char_traits::(copy|move)', does: 'change arg0.range; set result arg0'}
  # A format string that is known when compiling has been checked then.
  - {match: 'std::format', does: 'allocate; comparisons; set result some'}
  - {match: 'std::vformat', does: 'allocate; fail "std::format_error"; set result some'}
  - {match: 'std::(formatted_size|make_w?format_args)', does: 'comparisons'}
  - {match: 'std::format_to(_n)?', does: 'change arg0.range; allocate; comparisons; mix result arg0'}
  - {match: 'std::vformat_to', does: 'change arg0.range; allocate; fail "std::format_error"; mix result arg0'}
  - {match: 'std::basic_format_string::(basic_format_string|get)', does: ''}
  - {match: 'std::(formatter|__formatter_\w+)::parse', does: ''}
  - {match: 'std::(formatter|__formatter_\w+)::format', does: 'allocate; comparisons'}

  - {match: 'std::basic_string_view::.*', does: ''}
  - {match: 'std::basic_string_view::~basic_string_view', does: 'views'}
  - {match: 'std::basic_string_view::(basic_string_view|operator=)', does: 'set this arg0'}
  - {match: 'std::basic_string_view::basic_string_view', shape: '\(\)', does: 'set this null'}
  - {match: 'std::basic_string_view::(data|c?begin|front)', does: 'set result this'}
  - {match: 'std::basic_string_view::(c?end|back|operator\[\])', does: 'set result &this.range'}
  - {match: 'std::basic_string_view::at', does: 'fail "std::out_of_range"; set result &this.range'}
  - {match: 'std::basic_string_view::substr', does: 'if arg0; fail "std::out_of_range"; end; set result &this.range'}
  - {match: 'std::basic_string_view::compare', shape: '\(unsigned (?:int|long|long long), .*', does: 'if arg0; fail "std::out_of_range"'}
  - {match: 'std::basic_string_view::compare', shape: '\(unsigned (?:int|long|long long), unsigned (?:int|long|long long), std::basic_string_view, .*', does: 'if arg0; fail "std::out_of_range"; end; if arg3; fail "std::out_of_range"'}
  - {match: 'std::basic_string_view::copy', does: 'if arg2; fail "std::out_of_range"; end; change arg0.range'}
  - {match: 'std::basic_string_view::remove_(prefix|suffix)', does: 'set this &this.range'}
  - {match: 'std::basic_string_view::swap', does: 'swap this arg0'}

  # ---- Smart pointers ----
  - {match: 'std::unique_ptr::(?!_).*', does: 'unknown'}
  - {match: 'std::unique_ptr::~unique_ptr', does: 'owns; delete this this'}
  - {match: 'std::unique_ptr::unique_ptr', does: 'set this arg0'}
  - {match: 'std::unique_ptr::unique_ptr', shape: '\(.*, .*', does: 'set this arg0; set this.first arg1'}
  - {match: 'std::unique_ptr::unique_ptr', shape: '\(\)', does: 'set this null'}
  - {match: 'std::unique_ptr::unique_ptr', shape: '\(std::unique_ptr &&\)', does: 'set this arg0; set this.first arg0.first; set arg0 null'}
  - {match: 'std::unique_ptr::(operator=|reset)', does: 'set n this; set this arg0; delete n this'}
  - {match: 'std::unique_ptr::operator=', shape: '\(std::unique_ptr &&\)', does: 'set n arg0; set arg0 null; swap n this; delete n this'}
  - {match: 'std::unique_ptr::release', does: 'set result this; set this null'}
  - {match: 'std::unique_ptr::get_deleter', does: 'set result &this.first'}
  - {match: 'std::make_unique(_for_overwrite)?', does: 'allocate; acquire result "the-object-from-make_unique"; make result.target arg0+'}
  - {match: 'std::make_unique(_for_overwrite)?', shape: '\(unsigned (?:int|long|long long)\)', does: 'allocate; transfers; acquire result "the-array-from-make_unique"; mix result.range n'}

  - {match: 'std::(__)?(shared_ptr(_access)?|weak_ptr)::.*', does: ''}
  - {match: 'std::(__)?(shared_ptr(_access)?|weak_ptr)::~.*', does: 'points'}
  - {match: 'std::shared_ptr::~shared_ptr', does: 'points; if-own this; destroy this.target'}
  - {match: 'std::(__)?(shared|weak)_ptr::((shared|weak)_ptr|operator=|reset)', does: 'set this arg0'}
  - {match: 'std::(__)?(shared|weak)_ptr::((shared|weak)_ptr|reset)', shape: '\(\)', does: 'set this null'}
  - {match: 'std::(__)?shared_ptr::(shared_ptr|reset)', shape: '\([^,]+\*\)', does: 'keep arg0; maybe; release arg0; allocate; terminate; end; set this arg0; share arg0'}
  - {match: 'std::(__)?shared_ptr::(shared_ptr|reset)', shape: '\([^,]+, .*', does: 'keep arg0; launch arg1 arg0; allocate; set this arg0'}
  - {match: 'std::shared_ptr::shared_ptr', shape: '\((const )?std::shared_ptr &&?, .*', does: 'set this arg1'}
  - {match: 'std::shared_ptr::shared_ptr', shape: '\(std::shared_ptr &&, .*', does: 'set this arg1; set arg0 null'}
  - {match: 'std::shared_ptr::shared_ptr', shape: '\(const std::weak_ptr &\)', does: 'fail "std::bad_weak_ptr"; set this arg0'}
  - {match: 'std::(shared|weak)_ptr::((shared|weak)_ptr|operator=)', shape: '\(std::(shared|weak)_ptr &&\)', does: 'set n arg0; set arg0 null; set this n'}
  - {match: 'std::shared_ptr::(shared_ptr|operator=)', shape: '\(std::unique_ptr &&\)', does: 'allocate; keep arg0; share arg0; set this arg0; set arg0 null'}
  - {match: 'std::(__)?weak_ptr::lock', does: 'maybe; set result this; else; set result null'}
  - {match: 'std::make_shared(_for_overwrite)?', does: 'allocate; acquire result "the-object-from-make_shared"; make result.target arg0+; share result'}
  - {match: 'std::allocate_shared', does: 'allocate; acquire result "the-object-from-allocate_shared"; make result.target arg1+; share result'}
  - {match: 'std::(static|const|reinterpret)_pointer_cast', shape: '\(const .*', does: 'set result arg0'}
  - {match: 'std::dynamic_pointer_cast', shape: '\(const .*', does: 'maybe; set result arg0; else; set result null'}
  - {match: 'std::(static|const|reinterpret)_pointer_cast', shape: '\(std::shared_ptr &&\)', does: 'set result arg0; set arg0 null'}
  - {match: 'std::dynamic_pointer_cast', shape: '\(std::shared_ptr &&\)', does: 'maybe; set result arg0; set arg0 null; else; set result null'}
  - {match: 'std::enable_shared_from_this::.*', does: ''}
  - {match: 'std::enable_shared_from_this::weak_from_this', does: 'set result &this'}
  - {match: 'std::enable_shared_from_this::shared_from_this', does: 'fail "std::bad_weak_ptr"; set result &this'}

  - {match: 'std::(unique_ptr|(__)?shared_ptr(_access)?)::(get|operator\*|operator->)', does: 'set result this'}
  - {match: 'std::(unique_ptr|(__)?shared_ptr(_access)?)::operator\[\]', does: 'add result this arg0'}
  - {match: 'std::(unique_ptr|(__)?shared_ptr)::operator bool', does: 'test result this'}
  - {match: 'std::(unique_ptr|(__)?(shared|weak)_ptr)::swap', does: 'swap this arg0'}
  - {match: 'std::operator([=!<>]=|<|>)', shape: '\((const std::(__)?(unique|shared)_ptr &|[\w:]*nullptr_t), (const std::(__)?(unique|shared)_ptr &|[\w:]*nullptr_t)\)', does: 'compare result arg0 arg1'}

  # ---- optional, variant, any, function ----
  - {match: 'std::optional::(?!_|and_then|transform|or_else).*', does: 'unknown'}
  - {match: 'std::optional::~optional', does: 'if this.tag; destroy this.held; else; abandon this.held'}
  - {match: 'std::optional::optional', does: 'set this empty; make this.held arg0; set this.tag 1'}
  - {match: 'std::optional::optional', shape: '\(std::in_place_t.*', does: 'set this empty; make this.held arg1+; set this.tag 1'}
  - {match: 'std::optional::optional', shape: '\((std::nullopt_t)?\)', does: 'set this empty'}
  - {match: 'std::optional::optional', shape: '\((const )?std::optional &&?\)', does: 'set n arg0; if arg0.tag; make it arg0.held; set this n; set this.held it; else; set this empty'}
  - {match: 'std::optional::operator=', does: 'if this.tag; assign this.held arg0; else; make it arg0; set this.held it; set this.tag 1'}
  - {match: 'std::optional::operator=', shape: '\((const )?std::optional &&?\)', does: 'set n arg0; if arg0.tag; if this.tag; assign this.held arg0.held; set it this.held; else; make it arg0.held; end; set this n; set this.held it; else; if this.tag; destroy this.held; end; set this empty'}
  - {match: 'std::optional::(operator=|reset)', shape: '\((std::nullopt_t)?\)', does: 'if this.tag; destroy this.held; end; set this empty'}
  - {match: 'std::optional::emplace', does: 'if this.tag; destroy this.held; end; set this empty; make it arg0+; set this.held it; set this.tag 1; set result &this.held'}
  - {match: 'std::optional::swap', does: 'transfers &this.held &arg0.held; transfers &arg0.held &this.held; swap this arg0'}
  - {match: 'std::optional::(has_value|operator bool)', does: 'test result this.tag'}
  - {match: 'std::optional::operator(\*|->)', does: 'set result &this.held'}
  - {match: 'std::optional::value', does: 'if this.tag; set result &this.held; else; throw "std::bad_optional_access"'}
  - {match: 'std::optional::value_or', does: 'if this.tag; make result this.held; else; make result arg0'}
  - {match: 'std::optional::value_or', shape: '.* &&', does: 'transfers; mix result n this.held arg0; change this.held'}

  - {match: 'std::(variant|any)::(?!_).*', does: ''}
  - {match: 'std::(variant|any)::~.*', does: 'destroy this.held'}
  # The room of a variant is 1 while it is known to hold a value.
  - {match: 'std::variant::variant', does: 'transfers &arg0.held; mix this n arg0+; take arg0+; set this.tag alternative; set this.room 1'}
  - {match: 'std::variant::variant', shape: '\(const std::variant &\)', does: 'transfers &arg0.held; mix this n arg0; set this.room arg0.room'}
  - {match: 'std::variant::variant', shape: '\(std::variant &&\)', does: 'transfers; set this arg0; change arg0; set this.room arg0.room'}
  - {match: 'std::variant::operator=', does: 'destroy this.held; change this; set this.room 0; transfers &this.held; mix this n arg0; set this.tag alternative; set this.room 1'}
  - {match: 'std::variant::operator=', shape: '\(const std::variant &\)', does: 'destroy this.held; change this; set this.room 0; transfers &this.held; mix this n arg0; set this.room arg0.room'}
  - {match: 'std::variant::operator=', shape: '\(std::variant &&\)', does: 'set it arg0; destroy this.held; change this arg0; set this.room 0; transfers &this.held; set this it; set this.room arg0.room'}
  - {match: 'std::variant::emplace', does: 'destroy this.held; change this; set this.room 0; transfers; mix this n arg0+; set this.tag alternative; set this.room 1; set result &this.held'}
  - {match: 'std::(variant|any)::swap', does: 'set this.room 0; set arg0.room 0; transfers &this.held &arg0.held; transfers &arg0.held &this.held; swap this arg0'}
  - {match: 'std::holds_alternative', does: 'if-equal arg0.tag alternative; set result 1; else; set result 0'}
  - {match: 'std::get', shape: '\((const )?std::variant &&?\)', does: 'if-equal arg0.tag alternative; set result &arg0.held; else; throw "std::bad_variant_access"'}
  - {match: 'std::get_if', does: 'if-equal arg0.target.tag alternative; set result &arg0.target.held; else; set result null'}
  - {match: 'std::visit', does: 'fail "std::bad_variant_access"; invoke arg0 arg1+.held'}
  - {match: 'std::visit', shape: '\([^,]+, [^,]+\)', does: 'unless arg1.room; fail "std::bad_variant_access"; end; invoke arg0 arg1.held'}
  - {match: 'std::operator([=!<>]=|<|>|<=>)', shape: '\(const std::variant &, .*', does: 'comparisons &arg0.held &arg1.held'}
  - {match: 'std::any::(any|operator=)', shape: '\(.+\)', does: 'allocate; transfers; keep n arg0+; mix this n arg0+'}
  - {match: 'std::any::(any|operator=)', shape: '\(const std::any &\)', does: 'allocate; fail; set this arg0'}
  - {match: 'std::any::(any|operator=)', shape: '\(std::any &&\)', does: 'set n arg0; set arg0 empty; set this n'}
  - {match: 'std::any::(any|reset)', shape: '\(\)', does: 'set this empty'}
  - {match: 'std::any::emplace', does: 'set this empty; allocate; transfers; keep n arg0+; mix this n arg0+; set result &this.held'}
  - {match: 'std::any_cast', does: 'fail "std::bad_any_cast"; transfers; mix result &arg0.held arg0.held'}
  - {match: 'std::any_cast', shape: '\(std::any &&\)', does: 'fail "std::bad_any_cast"; transfers; mix result &arg0.held arg0.held; change arg0'}
  - {match: 'std::any_cast', shape: '.*\*\)', does: 'maybe; set result &arg0.target.held; else; set result null'}

  - {match: 'std::(move_only_)?function::.*', does: ''}
  - {match: 'std::(move_only_)?function::~.*', does: 'destroy this.held'}
  - {match: 'std::(move_only_)?function::((move_only_)?function|operator=)', does: 'maybe; take arg0; bind it arg0; terminate; end; bind this arg0; take arg0'}
  - {match: 'std::(move_only_)?function::((move_only_)?function|operator=)', shape: '\(([\w:]*nullptr_t)?\)', does: 'set this empty'}
  - {match: 'std::function::(function|operator=)', shape: '\(const std::function &\)', does: 'if arg0.tag; allocate; fail; end; set this arg0'}
  - {match: 'std::(move_only_)?function::((move_only_)?function|operator=)', shape: '\(std::(move_only_)?function &&\)', does: 'set n arg0; set arg0 empty; set this n'}
  - {match: 'std::(move_only_)?function::swap', does: 'swap this arg0'}
  - {match: 'std::(move_only_)?function::operator bool', does: 'test result this.tag'}
  - {match: 'std::(move_only_)?function::operator\(\)', does: 'invoke this arg0+'}
  - {match: 'std::function::target', does: 'maybe; set result &this.held; else; set result null'}

  # ---- Algorithms. One that writes through an inserter or to a stream is analysed from its body ----
  - {match: 'std::(all_of|any_of|none_of|count|count_if|binary_search|is_sorted|is_heap|is_partitioned)', does: 'comparisons &arg0.range'}
  - {match: 'std::(equal|lexicographical_compare|includes|is_permutation)', does: 'comparisons &arg0.range &arg2.range'}
  - {match: 'std::(find_if|find_if_not|adjacent_find|lower_bound|upper_bound|partition_point|(min|max)_element|is_sorted_until|search_n)', does: 'comparisons &arg0.range; set result &arg0.range'}
  - {match: 'std::find', does: 'comparisons &arg0.range; locate result arg0 arg1 arg2'}
  - {match: 'std::(search|find_end|find_first_of)', does: 'comparisons &arg0.range &arg2.range; set result &arg0.range'}
  - {match: 'std::(equal_range|minmax_element)', does: 'comparisons &arg0.range; mix result &arg0.range'}
  - {match: 'std::mismatch', does: 'comparisons &arg0.range &arg2.range; mix result &arg0.range &arg2.range'}
  - {match: 'std::(sort|stable_sort|partial_sort|nth_element|partition|stable_partition|inplace_merge|reverse|rotate|unique|remove_if|replace|replace_if|(make|push|pop|sort)_heap|(next|prev)_permutation|shift_(left|right))', does: 'change arg0.range; hooks &arg0.range; set result &arg0.range'}
  - {match: 'std::remove', shape: '\(.*, .*', does: 'change arg0.range; hooks &arg0.range; set result &arg0.range'}
  - {match: 'std::(shuffle|random_shuffle)', does: 'change arg0.range arg2; hooks &arg0.range'}
  - {match: 'std::__sort', shape: '\([\w ]+ \*, [\w ]+ \*, std::(__less|ranges::less) &\)', does: 'change arg0.range'}
  - {match: 'std::(fill|fill_n)', shape: '(?!.*(insert|stream\w*)_iterator).*', does: 'mix arg0.range arg2; transfers &arg0.range; set result &arg0.range'}
  - {match: 'std::(copy|copy_n)', shape: '(?!.*(insert|stream\w*)_iterator).*', does: 'carry arg2 arg0 arg1; mix arg2.range arg0.range; hooks &arg2.range; set result &arg2.range'}
  - {match: 'std::(copy_backward|reverse_copy)', shape: '(?!.*(insert|stream\w*)_iterator).*', does: 'mix arg2.range arg0.range; hooks &arg2.range; set result &arg2.range'}
  - {match: 'std::move', shape: '(?!.*(insert|stream\w*)_iterator).*, .*', does: 'carry arg2 arg0 arg1; mix arg2.range arg0.range; change arg0.range; hooks &arg2.range; set result &arg2.range'}
  - {match: 'std::move_backward', shape: '(?!.*(insert|stream\w*)_iterator).*, .*', does: 'mix arg2.range arg0.range; change arg0.range; hooks &arg2.range; set result &arg2.range'}
  - {match: 'std::swap_ranges', does: 'mix n arg0.range arg2.range; mix arg0.range n; mix arg2.range n; hooks &arg0.range &arg2.range; hooks &arg2.range &arg0.range; set result &arg2.range'}
  # What these have built is destroyed again before an exception leaves.
  - {match: 'std::uninitialized_copy', does: 'carry arg2 arg0 arg1; hooks &arg0.range; place arg2 arg0 arg1'}
  - {match: 'std::uninitialized_move', does: 'carry arg2 arg0 arg1; change arg0.range; hooks &arg0.range; place arg2 arg0 arg1'}
  - {match: 'std::uninitialized_copy_n', does: 'carry arg2 arg0 arg1; hooks &arg0.range; place arg2 0 arg1'}
  - {match: 'std::uninitialized_(fill|(value|default)_construct)', does: 'transfers; place arg0 arg0 arg1'}
  - {match: 'std::uninitialized_(fill|(value|default)_construct)_n', does: 'transfers; place arg0 0 arg1'}

  # ---- Streams. What one points to is where its output goes ----
  - {match: 'std::(ios_base|basic_(ios|[io]stream|iostream|[io]?stringstream|[io]?fstream|streambuf|stringbuf|filebuf))::\w*(?<!failure)', does: 'emit this; stream-failure'}
  - {match: 'std::(ios_base|basic_(ios|[io]stream|iostream|[io]?stringstream|[io]?fstream|streambuf|stringbuf|filebuf))::[^:]*', shape: '.* const', does: ''}
  - {match: 'std::(ios_base|basic_(ios|[io]stream|iostream|[io]?fstream|streambuf|filebuf))::~\w*', does: 'points'}
  - {match: 'std::basic_([io]?stringstream|stringbuf)::~\w*', does: ''}
  - {match: 'std::(ios_base::Init::.*|basic_[io]stream::sentry::.*)', does: ''}
  - {match: 'std::basic_istream::tellg', does: 'emit this; stream-failure'}
  - {match: 'std::basic_ostream::tellp', does: 'override "std::basic_streambuf::seekoff" some'}
  - {match: 'std::basic_ostream::seekp', does: 'emit this; override "std::basic_streambuf::seekoff" some; override "std::basic_streambuf::seekpos" some; stream-failure'}
  - {match: 'std::basic_ios::imbue', does: 'emit this; override "std::basic_streambuf::imbue" some'}
  - {match: 'std::basic_istream::sentry::sentry', does: 'emit arg0; stream-failure'}
  - {match: 'std::basic_(ios|[io]stream|iostream|streambuf)::basic_\w+', does: 'mix this arg0'}
  - {match: 'std::basic_([io]?stringstream|stringbuf|ifstream)::basic_\w+', does: 'allocate; set this empty'}
  # 49 is app | out | trunc in both libraries.
  - {match: 'std::basic_ifstream::basic_ifstream', shape: '\(.+, .+\)', does: 'if-bits arg1 49; change world; end; allocate; set this empty'}
  - {match: 'std::basic_ifstream::open', does: 'if-bits arg1 49; change world; end; emit this; allocate; stream-failure'}
  - {match: 'std::basic_([io]?stringstream|stringbuf)::basic_\w+', shape: '\(std::basic_string &&.*', does: 'allocate; set this empty; change arg0'}
  - {match: 'std::basic_(o?fstream|filebuf)::(basic_\w+|open)', does: 'set this &world; change world; allocate; stream-failure'}
  - {match: 'std::basic_(o?fstream|filebuf)::basic_\w+', shape: '\(\)', does: 'allocate; set this &world'}
  - {match: 'std::basic_([io]?stringstream|[io]?fstream|stringbuf|filebuf)::(basic_\w+|operator=|swap)', shape: '\(std::basic_(?!string &)\w+ &&?\)', does: 'set this arg0; change arg0'}
  - {match: 'std::basic_([io]?stringstream|stringbuf)::str', does: 'allocate; emit this'}
  - {match: 'std::basic_([io]?stringstream|stringbuf)::str', shape: '\(\).*', does: 'allocate; set result some'}
  - {match: 'std::basic_([io]?stringstream|stringbuf)::str', shape: '\(\) &&', does: 'allocate; emit this; set result some'}
  - {match: 'std::basic_([io]?stringstream|stringbuf)::str', shape: '\(std::basic_string &&\)', does: 'allocate; emit this; change arg0'}
  - {match: 'std::basic_(ios|[io]?stringstream|[io]?fstream)::rdbuf', shape: '\(\).*', does: 'set result &this'}
  - {match: 'std::basic_ios::rdbuf', shape: '\(.+\)', does: 'set result this; set this arg0; unless arg0; stream-failure'}
  - {match: 'std::basic_ios::exceptions', shape: '\(.+\)', does: 'emit this; stream-failure'}
  - {match: 'std::basic_ostream::operator<<', does: 'emit this; stream-failure'}
  - {match: 'std::basic_ostream::operator<<', shape: '\(std::basic_streambuf \*\)', does: 'emit this; emit arg0.target; stream-failure'}
  - {match: 'std::basic_istream::(operator>>|get)', does: 'emit this; change arg0; stream-failure'}
  - {match: 'std::basic_istream::(read|readsome|getline|get)', shape: '\(\w+ \*, .*', does: 'emit this; change arg0.range; stream-failure'}
  - {match: 'std::basic_istream::(operator>>|get)', shape: '\(std::basic_streambuf \*\)', does: 'emit this; emit arg0.target; stream-failure'}
  - {match: 'std::basic_istream::get', shape: '\(std::basic_streambuf &.*', does: 'emit this; emit arg0; stream-failure'}
  # These call a buffer's virtual functions and catch nothing. The library's own buffers are unknown: even a filebuf
  # throws when a read fails.
  - {match: 'std::basic_streambuf::sgetc', does: 'override "std::basic_streambuf::underflow" this; if-extended this; emit this; else; unknown'}
  - {match: 'std::basic_streambuf::sbumpc', does: 'override "std::basic_streambuf::uflow" this; override "std::basic_streambuf::underflow" this; if-extended this; emit this; else; unknown'}
  - {match: 'std::basic_streambuf::uflow', does: 'override "std::basic_streambuf::underflow" this; emit this'}
  - {match: 'std::basic_streambuf::(snextc|x?sgetn)', does: 'change arg0.range; emit this; override "std::basic_streambuf::xsgetn" this arg0+; override "std::basic_streambuf::uflow" this; override "std::basic_streambuf::underflow" this; if-extended this; emit this; else; unknown'}
  - {match: 'std::basic_streambuf::sputc', does: 'override "std::basic_streambuf::overflow" this arg0; if-extended this; emit this; else; unknown'}
  - {match: 'std::basic_streambuf::x?sputn', does: 'emit this; override "std::basic_streambuf::xsputn" this arg0+; override "std::basic_streambuf::overflow" this; if-extended this; emit this; else; unknown'}
  - {match: 'std::basic_streambuf::(sputbackc|sungetc)', does: 'override "std::basic_streambuf::pbackfail" this; if-extended this; emit this; else; unknown'}
  - {match: 'std::basic_streambuf::in_avail', does: 'override "std::basic_streambuf::showmanyc" this; if-extended this; emit this; else; unknown'}
  - {match: 'std::basic_streambuf::pubsync', does: 'override "std::basic_streambuf::sync" this; if-extended this; emit this; else; unknown'}
  - {match: 'std::basic_streambuf::pubimbue', does: 'override "std::basic_streambuf::imbue" this arg0+; if-extended this; emit this; else; unknown'}
  - {match: 'std::basic_streambuf::pubsetbuf', does: 'override "std::basic_streambuf::setbuf" this arg0+; if-extended this; emit this; else; unknown'}
  - {match: 'std::basic_streambuf::pubseekoff', does: 'override "std::basic_streambuf::seekoff" this arg0+; if-extended this; emit this; else; unknown'}
  - {match: 'std::basic_streambuf::pubseekpos', does: 'override "std::basic_streambuf::seekpos" this arg0+; if-extended this; emit this; else; unknown'}
  - {match: 'std::basic_[io]stream::operator(<<|>>)', shape: '\(function \*\)', does: 'invoke arg0 this; set result &this'}
  - {match: 'std::operator<<', shape: '\(std::basic_ostream &, .*', does: 'emit arg0; stream-failure'}
  - {match: 'std::operator<<', shape: '\(std::basic_ostream &, const std::__quoted\w+ &\)', does: 'allocate; emit arg0; stream-failure'}
  - {match: 'std::(operator>>|getline)', shape: '\(std::basic_istream &&?, .*', does: 'emit arg0; change arg1; stream-failure'}
  - {match: 'std::operator>>', shape: '\(std::basic_istream &, [\w ]+ \*\)', does: 'emit arg0; change arg1.range; stream-failure'}
  - {match: 'std::operator>>', shape: '\(std::basic_istream &, (const )?std::(__detail::)?_\w+( &)?\)', does: 'emit arg0; change arg1.range; stream-failure'}
  - {match: 'std::operator(<<|>>)', shape: '\(std::basic_[io]stream &, (const )?std::(_Set\w+|_Resetiosflags|__iom_t[1-6])( &)?\)', does: 'emit arg0'}
  - {match: 'std::(endl|ends|flush|ws)', does: 'emit arg0; stream-failure'}
  - {match: 'std::((no)?(boolalpha|showbase|showpoint|showpos|skipws|uppercase|unitbuf)|left|right|internal|dec|hex|oct|fixed|scientific|hexfloat|defaultfloat)', does: 'emit arg0'}
  - {match: 'std::(ios_base::sync_with_stdio|set(w|fill|precision|base|iosflags)|resetiosflags)', does: ''}
  - {match: 'std::locale::(locale|~locale|classic|operator[=!]=)', does: ''}
  - {match: 'std::locale::locale', shape: '\(.+, .+\)', does: 'allocate; keep arg1'}
  - {match: 'std::locale::locale', shape: '.*(char|string).*', does: 'allocate; if-starts arg0 "C"; rarely; throw "std::runtime_error"; end; else; fail "std::runtime_error"'}
  - {match: 'std::locale::operator=', does: 'change this'}
  - {match: 'std::use_facet', does: 'rarely; throw "std::bad_cast"'}
  - {match: 'std::has_facet', does: ''}
  - {match: 'std::(ctype|__ctype_abstract_base)::(is|to(upper|lower)|widen|narrow)', shape: '[^*]* const', does: ''}
  - {match: 'std::numpunct::\w+', shape: '.* const', does: 'allocate; set result some'}
  - {match: 'std::numpunct::numpunct', does: 'allocate'}
  - {match: 'std::(numpunct::~numpunct|locale::facet::~?facet)', does: ''}
  - {match: 'std::wstring_convert::(~wstring_convert|converted|state)', does: ''}
  - {match: 'std::wstring_convert::wstring_convert', does: 'keep arg0; allocate'}
  - {match: 'std::wstring_convert::(from|to)_bytes', does: 'change this; allocate; fail "std::range_error"; set result some'}
  - {match: 'std::locale::global', does: 'allocate; change world'}
  - {match: 'std::(is(space|print|cntrl|upper|lower|alpha|digit|punct|xdigit|alnum|graph|blank)|to(upper|lower))', does: ''}

  # ---- Threads. A lock taken by hand counts up, so that one left held shows ----
  - {match: 'std::(recursive_|shared_)?(timed_)?mutex::.*', does: ''}
  - {match: 'std::(recursive_|shared_)?(timed_)?mutex::lock(_shared)?', does: 'synchronise; add this this 1'}
  - {match: 'std::(recursive_|shared_)?(timed_)?mutex::try_lock\w*', does: 'maybe; synchronise; add this this 1; set result 1; else; set result 0'}
  - {match: 'std::(recursive_|shared_)?(timed_)?mutex::unlock(_shared)?', does: 'subtract this this 1'}
  - {match: 'std::lock', does: 'synchronise; rehearse; add arg0 arg0 1; add arg1 arg1 1; add arg2 arg2 1'}
  - {match: 'std::try_lock', does: 'rehearse; maybe; synchronise; add arg0 arg0 1; add arg1 arg1 1; add arg2 arg2 1; set result -1; else; count result'}
  - {match: 'std::(lock_guard|(scoped|unique|shared)_lock)::.*', does: ''}
  - {match: 'std::(lock_guard|(scoped|unique|shared)_lock)::(lock_guard|(scoped|unique|shared)_lock)', does: 'synchronise'}
  - {match: 'std::(lock_guard|scoped_lock)::(lock_guard|scoped_lock)', shape: '\((?!std::)[\w:]+ &.*', does: 'synchronise; rehearse'}
  - {match: 'std::(unique|shared)_lock::(unique|shared)_lock', shape: '\([\w:]+ &(?!&).*', does: 'synchronise; rehearse; set this.first &arg0'}
  - {match: 'std::(unique|shared)_lock::mutex', does: 'set result this.first'}
  - {match: 'std::(unique|shared)_lock::lock', does: 'synchronise; rehearse; add this this 1'}
  - {match: 'std::(unique|shared)_lock::try_lock\w*', does: 'synchronise; rehearse; maybe; add this this 1; set result 1; else; set result 0'}
  - {match: 'std::(unique|shared)_lock::unlock', does: 'subtract this this 1'}
  - {match: 'std::(unique|shared)_lock::(operator=|swap)', does: 'change this arg0; swap this.first arg0.first'}
  - {match: 'std::(unique|shared)_lock::release', does: 'change this; add this.first.target this.first.target 1; set result this.first'}
  - {match: 'std::(unique|shared)_lock::(unique|shared)_lock', shape: '\(std::(unique|shared)_lock &&\)', does: 'change arg0; set this.first arg0.first'}
  - {match: 'std::(lock_guard|(unique|shared)_lock)::(lock_guard|(unique|shared)_lock)', shape: '\(std::\w+ &, std::adopt_lock_t\)', does: 'subtract arg0 arg0 1'}
  - {match: 'std::(lock_guard|(unique|shared)_lock)::(lock_guard|(unique|shared)_lock)', shape: '\((?!std::)[\w:]+ &, std::adopt_lock_t\)', does: 'change arg0'}
  - {match: 'std::scoped_lock::scoped_lock', shape: '\(std::adopt_lock_t.*', does: 'subtract arg1 arg1 1; subtract arg2 arg2 1; subtract arg3 arg3 1'}
  - {match: 'std::condition_variable(_any)?::.*', does: ''}
  - {match: 'std::condition_variable(_any)?::condition_variable(_any)?', does: 'fail "std::system_error"'}
  - {match: 'std::condition_variable(_any)?::wait\w*', does: 'synchronise; comparisons; synchronise'}
  - {match: 'std::condition_variable_any::wait\w*', shape: '\((?!std::).*', does: 'synchronise; comparisons; maybe; change arg0; throw; end; synchronise'}
  - {match: 'std::call_once', does: 'synchronise; maybe; invoke arg1 arg2+; change arg0'}
  - {match: 'std::j?thread::[^:]*', does: ''}
  - {match: 'std::j?thread::j?thread', shape: '\(.+\)', does: 'allocate; take arg0+; transfers; fail "std::system_error"; launch arg0 arg1+; set this some'}
  - {match: 'std::j?thread::(j?thread|operator=|swap)', shape: '\(std::j?thread &&?\)', does: 'swap this arg0'}
  - {match: 'std::jthread::(join|detach)', does: 'fail "std::system_error"; synchronise; change this'}
  # A std::thread holds its running thread as a resource, which only join and detach release.
  - {match: 'std::thread::~thread', does: 'views'}
  - {match: 'std::thread::thread', shape: '\((?!\)|std::thread &&\)).*', does: 'allocate; take arg0+; transfers; fail "std::system_error"; launch arg0 arg1+; start this'}
  - {match: 'std::thread::thread', shape: '\(\)', does: 'set this null'}
  - {match: 'std::thread::(thread|operator=)', shape: '\(std::thread &&\)', does: 'set n arg0; set arg0 null; set this n'}
  - {match: 'std::thread::joinable', does: 'test result this'}
  # On a joinable thread, these fail only if it joins itself or its handle was misused.
  - {match: 'std::thread::(join|detach)', does: 'unless this; throw "std::system_error"; end; rarely; throw "std::system_error"; end; synchronise; release this; set this null'}
  - {match: 'std::jthread::request_stop', does: 'change this world'}
  - {match: 'std::this_thread::\w+', does: 'synchronise'}
  - {match: 'std::async', does: 'allocate; take arg0+; transfers; fail "std::system_error"; launch arg0 arg1+; set result some'}
  - {match: 'std::async', shape: '\(std::launch, .*', does: 'allocate; take arg0+; transfers; fail "std::system_error"; launch arg1 arg2+; set result some'}
  - {match: 'std::((shared_|__basic_)?future|promise|packaged_task)::(?!_).*', does: 'unknown'}
  - {match: 'std::((shared_|__basic_)?future|promise|packaged_task)::(~\w+|valid)', does: ''}
  - {match: 'std::(shared_|__basic_)?future::wait\w*', does: 'synchronise'}
  - {match: 'std::shared_future::(shared_future|operator=)', shape: '\(const .*', does: 'set this arg0'}
  - {match: 'std::future::share', does: 'set result this; set this empty'}
  - {match: 'std::future::get', does: 'synchronise; change this; fail; transfers; mix result n this.held'}
  - {match: 'std::shared_future::get', does: 'synchronise; fail; set result &this.held'}
  - {match: 'std::promise::promise', does: 'allocate'}
  - {match: 'std::(promise|packaged_task)::get_future', does: 'fail "std::future_error"; change this'}
  - {match: 'std::packaged_task::packaged_task', does: 'allocate; bind this arg0; take arg0'}
  - {match: 'std::packaged_task::operator\(\)', does: 'fail "std::future_error"; launch this arg0+; change this'}
  - {match: 'std::packaged_task::reset', does: 'fail "std::future_error"; change this; allocate; transfers'}
  - {match: 'std::(promise|packaged_task)::swap', does: 'swap this arg0'}
  - {match: 'std::promise::set_\w+', does: 'fail "std::future_error"; transfers; keep n arg0+; change this world'}
  - {match: 'std::((shared_)?future|promise|packaged_task)::((shared_)?future|promise|packaged_task|operator=)', shape: '\((std::\w+ &&)?\)', does: 'swap this arg0'}
  - {match: 'std::promise::promise', shape: '\(\)', does: 'allocate'}
  - {match: 'std::(chrono::\w+_clock|filesystem::_FilesystemClock)::now', does: ''}

  - {match: 'std::(atomic|atomic_flag|__atomic_base|__atomic_float)::.*', does: ''}
  - {match: 'std::(atomic|atomic_flag|__atomic_base|__atomic_float)::(atomic|atomic_flag|__atomic_base|operator=|store)', does: 'set this arg0'}
  - {match: 'std::(atomic|__atomic_base|__atomic_float)::(load|operator [\w:].*)', does: 'observe result this'}
  - {match: 'std::(atomic|__atomic_base|__atomic_float)::exchange', does: 'observe result this; set this arg0'}
  - {match: 'std::(atomic|__atomic_base|__atomic_float)::fetch_add', does: 'observe result this; add this this arg0'}
  - {match: 'std::(atomic|__atomic_base|__atomic_float)::fetch_sub', does: 'observe result this; subtract this this arg0'}
  - {match: 'std::(atomic|__atomic_base|__atomic_float)::operator\+=', does: 'add this this arg0; observe result this'}
  - {match: 'std::(atomic|__atomic_base|__atomic_float)::operator-=', does: 'subtract this this arg0; observe result this'}
  - {match: 'std::(atomic|__atomic_base)::operator\+\+', does: 'add this this 1; observe result this'}
  - {match: 'std::(atomic|__atomic_base)::operator--', does: 'subtract this this 1; observe result this'}
  - {match: 'std::(atomic|__atomic_base)::operator\+\+', shape: '\(int\).*', does: 'observe result this; add this this 1'}
  - {match: 'std::(atomic|__atomic_base)::operator--', shape: '\(int\).*', does: 'observe result this; subtract this this 1'}
  - {match: 'std::(atomic|__atomic_base)::(fetch_(and|or|xor)|operator[&|^]=)', does: 'change this'}
  - {match: 'std::(atomic|__atomic_base|__atomic_float)::compare_exchange_\w+', does: 'maybe; set this arg1; set result 1; else; mix arg0 this; set result 0'}
  - {match: 'std::atomic_flag::test_and_set', does: 'maybe; set result 1; else; add this this 1; set result 0'}
  - {match: 'std::atomic_flag::clear', does: 'subtract this this 1'}
  - {match: 'std::atomic_(thread|signal)_fence', does: 'synchronise'}

  # ---- Files, patterns and random numbers ----
  - {match: 'std::filesystem::(path|directory_entry|(recursive_)?directory_iterator)::[^:]*', does: 'allocate; change this; mix result &this.any'}
  - {match: 'std::filesystem::(path|directory_entry|(recursive_)?directory_iterator)::[^:]*', shape: '.* const', does: 'allocate; mix result &this.any'}
  - {match: 'std::filesystem::(path|directory_entry|(recursive_)?directory_iterator)::~\w+', does: ''}
  - {match: 'std::filesystem::path::(operator/?=|operator\+=|assign|append|concat|replace_\w+|remove_filename|make_preferred)', does: 'change this; allocate'}
  - {match: 'std::filesystem::path::(path|operator=|assign)', shape: '\(std::(filesystem::path|basic_string) &&.*', does: 'change arg0 this; allocate'}
  - {match: 'std::filesystem::path::swap', does: 'swap this arg0'}
  # libc++ reports a name that it cannot convert with a plain runtime_error.
  - {match: 'std::filesystem::path::(generic_)?(w|u16|u32)string', does: 'allocate; fail "std::filesystem::filesystem_error"; fail "std::runtime_error"; set result some'}
  - {match: 'std::filesystem::(directory_entry|(recursive_)?directory_iterator)::(directory_entry|(recursive_)?directory_iterator|operator=)', shape: '\(std::filesystem::\w+ &&\)', does: 'mix this arg0; change arg0'}
  - {match: 'std::filesystem::path::iterator::operator(\+\+|--)', does: 'change this; allocate'}
  - {match: 'std::filesystem::path::(empty|has_\w+|is_(absolute|relative)|compare)', shape: '\((const std::filesystem::path &)?\) const', does: ''}
  - {match: 'std::filesystem::(recursive_)?directory_iterator::((recursive_)?directory_iterator|operator\+\+)', shape: '\((const std::filesystem::path.*)?\)', does: 'allocate; change this; fail "std::filesystem::filesystem_error"'}
  - {match: 'std::filesystem::directory_entry::(exists|is_\w+|file_size|hard_link_count|last_write_time|(symlink_)?status)', does: 'fail "std::filesystem::filesystem_error"; change arg0'}
  - {match: 'std::filesystem::directory_entry::(directory_entry|assign|replace_filename|refresh)', shape: '\(const std::filesystem::path &.*|\(\)', does: 'change this; allocate; fail "std::filesystem::filesystem_error"'}
  - {match: 'std::filesystem::recursive_directory_iterator::pop', does: 'change this; allocate; fail "std::filesystem::filesystem_error"'}
  - {match: 'std::filesystem::(directory_entry|(recursive_)?directory_iterator)::\w+', shape: '.*std::error_code &\).*', does: 'change this last; allocate'}
  - {match: 'std::filesystem::(operator/|u8path)', does: 'allocate; set result some'}
  - {match: 'std::filesystem::operator([=!<>]=|<|>|<=>)', does: ''}
  - {match: 'std::filesystem::(absolute|(weakly_)?canonical|relative|proximate|exists|equivalent|is_\w+|file_size|hard_link_count|space|(symlink_)?status|read_symlink|temp_directory_path|current_path|last_write_time)', does: 'allocate; fail "std::filesystem::filesystem_error"'}
  - {match: 'std::filesystem::(absolute|(weakly_)?canonical|relative|proximate|exists|equivalent|is_\w+|file_size|hard_link_count|space|(symlink_)?status|read_symlink|temp_directory_path|current_path|last_write_time)', shape: '.*std::error_code &\)', does: 'change last; allocate'}
  - {match: 'std::filesystem::(copy\w*|create_\w+|remove\w*|rename|resize_file|permissions)', does: 'change world; allocate; fail "std::filesystem::filesystem_error"'}
  # These are one call to the system, which either fails or has its effect.
  - {match: 'std::filesystem::(create_(directory|\w*link)|remove|rename|resize_file|permissions)', does: 'allocate; fail "std::filesystem::filesystem_error"; change world'}
  - {match: 'std::filesystem::current_path', shape: '\(const .*', does: 'allocate; fail "std::filesystem::filesystem_error"; change world'}
  - {match: 'std::filesystem::last_write_time', shape: '.*std::chrono.*', does: 'allocate; fail "std::filesystem::filesystem_error"; change world'}
  - {match: 'std::filesystem::last_write_time', shape: '\(const std::filesystem::path &, std::chrono.*, std::error_code &\)', does: 'change world last'}
  - {match: 'std::filesystem::current_path', shape: '\(const .*, std::error_code &\)', does: 'change world last'}
  - {match: 'std::filesystem::(copy\w*|create_\w+|remove\w*|rename|resize_file|permissions)', shape: '.*std::error_code &\)', does: 'change world last; allocate'}
  - {match: 'std::basic_regex::(basic_regex|assign|operator=)', does: 'allocate; fail "std::regex_error"; set this some'}
  - {match: 'std::basic_regex::(basic_regex|assign|operator=)', shape: '\(std::basic_regex &&\)', does: 'change arg0; set this some'}
  - {match: 'std::basic_regex::(~basic_regex|flags|mark_count)', does: ''}
  - {match: 'std::regex_(match|search)', does: 'change arg1 arg2; allocate; fail "std::regex_error"'}
  - {match: 'std::regex_replace', shape: '\(const .*', does: 'allocate; fail "std::regex_error"; set result some'}
  - {match: 'std::random_device::(random_device|operator\(\))', does: 'fail "std::runtime_error"; fail "std::system_error"'}
  - {match: 'std::random_device::~random_device', does: ''}
  - {match: 'std::(mersenne_twister|linear_congruential)_engine::(\w+_engine|seed|discard|operator\(\))', does: 'change this'}
  - {match: 'std::(uniform_(int|real)|normal|bernoulli)_distribution::operator\(\)', shape: '\(std::\w+_engine &.*', does: 'change arg0'}
  - {match: 'std::normal_distribution::operator\(\)', shape: '\(std::\w+_engine &.*', does: 'change this arg0'}

  # The built-in archetypes, which stand for any template argument.
  - {match: 'esaudit::may_throw', does: 'fail'}
  - {match: 'esaudit::some', does: ''}
