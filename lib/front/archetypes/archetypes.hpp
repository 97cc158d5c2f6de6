// The archetypes: for each role that a template argument can have, a type that does the worst that the role allows.
// docs/templates.md lists them. The file includes itself once for each flavour, and must be valid C++11.
#ifndef ESAUDIT_FLAVOUR
#pragma GCC system_header

#include <iosfwd>
#include <iterator>
#include <new>
#include <type_traits>
#include <typeindex>

namespace esaudit {

// These three have no body: the first two have a model, and the third runs as unknown code does.
void may_throw();
template <class Type> Type some() noexcept;
template <class... Objects> void use_freely(Objects &&...) noexcept;

template <class Parameter> Parameter &&argument()
{
    return static_cast<Parameter &&>(*reinterpret_cast<typename std::remove_reference<Parameter>::type *>(sizeof(int)));
}

// Tells the front end that a parameter has been left at its default.
template <class Default> void left_at_default()
{
}

template <class Scalar>
using if_scalar = typename std::enable_if<std::is_arithmetic<Scalar>::value || std::is_enum<Scalar>::value>::type;

// The members that the project's templates call on their arguments. The drivers define it.
template <class Self, class Field> struct members;

} // namespace esaudit

#define ESAUDIT_FLAVOUR throwing
#define ESAUDIT_MAY_THROW true
#define ESAUDIT_MOVE_MAY_THROW true
#define ESAUDIT_MOVE_ASSIGNMENT_MAY_THROW true
#include __FILE__

#define ESAUDIT_FLAVOUR move_only
#define ESAUDIT_MAY_THROW true
#define ESAUDIT_MOVE_MAY_THROW true
#define ESAUDIT_MOVE_ASSIGNMENT_MAY_THROW true
#define ESAUDIT_IS_MOVE_ONLY
#include __FILE__

#define ESAUDIT_FLAVOUR nothrow_move_construction
#define ESAUDIT_MAY_THROW true
#define ESAUDIT_MOVE_MAY_THROW false
#define ESAUDIT_MOVE_ASSIGNMENT_MAY_THROW true
#include __FILE__

#define ESAUDIT_FLAVOUR nothrow_move
#define ESAUDIT_MAY_THROW true
#define ESAUDIT_MOVE_MAY_THROW false
#define ESAUDIT_MOVE_ASSIGNMENT_MAY_THROW false
#include __FILE__

#define ESAUDIT_FLAVOUR trivial
#define ESAUDIT_MAY_THROW true
#define ESAUDIT_IS_TRIVIAL
#include __FILE__

#define ESAUDIT_FLAVOUR nothrow
#define ESAUDIT_MAY_THROW false
#define ESAUDIT_MOVE_MAY_THROW false
#define ESAUDIT_MOVE_ASSIGNMENT_MAY_THROW false
#include __FILE__

#else
#pragma GCC system_header

#define ESAUDIT_RISK_IF(condition) (condition ? ::esaudit::may_throw() : void())
#define ESAUDIT_RISK ESAUDIT_RISK_IF(ESAUDIT_MAY_THROW)
#define ESAUDIT_NOEXCEPT noexcept(!ESAUDIT_MAY_THROW)

#define ESAUDIT_COMPARISON(op, Type) \
    friend bool operator op(const Type &, const Type &) ESAUDIT_NOEXCEPT { return ESAUDIT_RISK, some<bool>(); }
#define ESAUDIT_COMPARISONS(Type)                                                         \
    ESAUDIT_COMPARISON(==, Type) ESAUDIT_COMPARISON(!=, Type) ESAUDIT_COMPARISON(<, Type) \
    ESAUDIT_COMPARISON(<=, Type) ESAUDIT_COMPARISON(>, Type) ESAUDIT_COMPARISON(>=, Type)
#define ESAUDIT_ARITHMETIC(op, Type)                                                                      \
    friend Type operator op(const Type &, const Type &) ESAUDIT_NOEXCEPT { return ESAUDIT_RISK, Type(); } \
    Type &operator op##=(const Type &) ESAUDIT_NOEXCEPT { return this->state = some<int>(), ESAUDIT_RISK, *this; }

// An operation that fails may have changed all that it can write to.
#if defined(ESAUDIT_IS_TRIVIAL)
#define ESAUDIT_SPECIAL_MEMBERS(Type, State) Type() = default;
#else
#if defined(ESAUDIT_IS_MOVE_ONLY)
#define ESAUDIT_COPYING(Type, State)
#else
#define ESAUDIT_COPYING(Type, State)                                                \
    Type(const Type &other) ESAUDIT_NOEXCEPT : state(other.state) { ESAUDIT_RISK; } \
    Type &operator=(const Type &other) ESAUDIT_NOEXCEPT                             \
    {                                                                               \
        State copied = other.state;                                                 \
        state = some<State>();                                                      \
        ESAUDIT_RISK;                                                               \
        state = copied;                                                             \
        return *this;                                                               \
    }
#endif
#define ESAUDIT_SPECIAL_MEMBERS(Type, State)                                   \
    Type() ESAUDIT_NOEXCEPT : state(some<State>()) { ESAUDIT_RISK; }           \
    ESAUDIT_COPYING(Type, State)                                               \
    Type(Type &&other) noexcept(!ESAUDIT_MOVE_MAY_THROW) : state(other.state)  \
    {                                                                          \
        other.state = some<State>();                                           \
        ESAUDIT_RISK_IF(ESAUDIT_MOVE_MAY_THROW);                               \
    }                                                                          \
    Type &operator=(Type &&other) noexcept(!ESAUDIT_MOVE_ASSIGNMENT_MAY_THROW) \
    {                                                                          \
        State moved = other.state;                                             \
        other.state = some<State>();                                           \
        state = some<State>();                                                 \
        ESAUDIT_RISK_IF(ESAUDIT_MOVE_ASSIGNMENT_MAY_THROW);                    \
        state = moved;                                                         \
        return *this;                                                          \
    }                                                                          \
    ~Type() {}
#endif

namespace esaudit {
namespace ESAUDIT_FLAVOUR {

// An element. `Distinct` keeps two parameters of one template from being the same type, and `Bulk` sets its size.
template <int Distinct = 0, int Bulk = 1> struct value {
    int state;
    char bulk[Bulk];

    ESAUDIT_SPECIAL_MEMBERS(value, int)
    ESAUDIT_COMPARISONS(value)
    ESAUDIT_ARITHMETIC(+, value)
    ESAUDIT_ARITHMETIC(-, value)
    ESAUDIT_ARITHMETIC(*, value)
    ESAUDIT_ARITHMETIC(/, value)
};

// What converts to one given type.
template <class Target> struct source {
    int state;

    operator Target() const &ESAUDIT_NOEXCEPT { return ESAUDIT_RISK, some<Target>(); }
};

// What a callable gives, or a field holds: a number, or an element.
struct result : value<> {
    template <class Scalar, class = if_scalar<Scalar>> operator Scalar() const ESAUDIT_NOEXCEPT
    {
        return ESAUDIT_RISK, some<Scalar>();
    }
};

template <class Result> struct callable {
    int *captured;

    callable() ESAUDIT_NOEXCEPT : captured() { ESAUDIT_RISK; }
    callable(const callable &other) ESAUDIT_NOEXCEPT : captured(other.captured) { ESAUDIT_RISK; }
    template <class... Arguments> Result operator()(Arguments &&...arguments) const ESAUDIT_NOEXCEPT
    {
        use_freely(captured, arguments...);
        return ESAUDIT_RISK, some<Result>();
    }
};

// [hash.requirements] and [alg.sorting]: a hash or a comparison changes nothing.
template <class Result> struct function_object {
    int state;

    function_object() ESAUDIT_NOEXCEPT : state(some<int>()) { ESAUDIT_RISK; }
    function_object(const function_object &other) ESAUDIT_NOEXCEPT : state(other.state) { ESAUDIT_RISK; }
    function_object &operator=(const function_object &other) ESAUDIT_NOEXCEPT
    {
        return ESAUDIT_RISK, state = other.state, *this;
    }
    template <class... Arguments> Result operator()(const Arguments &...) const ESAUDIT_NOEXCEPT
    {
        return ESAUDIT_RISK, some<Result>();
    }
};

template <class Result> struct transparent_function_object : function_object<Result> {
    typedef void is_transparent;
};

template <class Element, class Category> struct iterator {
    typedef typename std::remove_cv<Element>::type value_type;
    typedef std::ptrdiff_t difference_type;
    typedef Element *pointer;
    typedef Element &reference;
    typedef Category iterator_category;

    Element *at;

    iterator() ESAUDIT_NOEXCEPT : at() { ESAUDIT_RISK; }
    iterator(const iterator &other) ESAUDIT_NOEXCEPT : at(other.at) { ESAUDIT_RISK; }
    iterator &operator=(const iterator &other) ESAUDIT_NOEXCEPT { return ESAUDIT_RISK, at = other.at, *this; }
    Element &operator*() const ESAUDIT_NOEXCEPT { return ESAUDIT_RISK, *at; }
    Element *operator->() const ESAUDIT_NOEXCEPT { return ESAUDIT_RISK, at; }
    Element &operator[](difference_type n) const ESAUDIT_NOEXCEPT { return ESAUDIT_RISK, at[n]; }
    iterator &operator+=(difference_type n) ESAUDIT_NOEXCEPT { return ESAUDIT_RISK, at += n, *this; }
    iterator &operator-=(difference_type n) ESAUDIT_NOEXCEPT { return *this += -n; }
    iterator &operator++() ESAUDIT_NOEXCEPT { return *this += 1; }
    iterator &operator--() ESAUDIT_NOEXCEPT { return *this += -1; }
    iterator operator++(int) ESAUDIT_NOEXCEPT { return ++*this, *this + -1; }
    iterator operator--(int) ESAUDIT_NOEXCEPT { return --*this, *this + 1; }
    friend iterator operator+(iterator from, difference_type n) ESAUDIT_NOEXCEPT { return from += n; }
    friend iterator operator+(difference_type n, iterator from) ESAUDIT_NOEXCEPT { return from += n; }
    friend iterator operator-(iterator from, difference_type n) ESAUDIT_NOEXCEPT { return from += -n; }
#define ESAUDIT_POSITIONS(Result, op) \
    friend Result operator op(const iterator &a, const iterator &b) ESAUDIT_NOEXCEPT { return ESAUDIT_RISK, a.at op b.at; }
    ESAUDIT_POSITIONS(difference_type, -)
    ESAUDIT_POSITIONS(bool, ==)
    ESAUDIT_POSITIONS(bool, !=)
    ESAUDIT_POSITIONS(bool, <)
    ESAUDIT_POSITIONS(bool, <=)
    ESAUDIT_POSITIONS(bool, >)
    ESAUDIT_POSITIONS(bool, >=)
};

template <class Element, class Category> struct range {
    typedef typename std::remove_cv<Element>::type value_type;
    typedef ::esaudit::ESAUDIT_FLAVOUR::iterator<Element, Category> iterator;
    typedef ::esaudit::ESAUDIT_FLAVOUR::iterator<const Element, Category> const_iterator;
    typedef std::size_t size_type;

    Element *first, *last;

    range() ESAUDIT_NOEXCEPT : first(), last() { ESAUDIT_RISK; }
    range(const range &other) ESAUDIT_NOEXCEPT : first(other.first), last(other.last) { ESAUDIT_RISK; }
    template <class Iterator> static Iterator to(Element *element) ESAUDIT_NOEXCEPT
    {
        Iterator made;
        return made.at = element, made;
    }
    iterator begin() ESAUDIT_NOEXCEPT { return to<iterator>(first); }
    iterator end() ESAUDIT_NOEXCEPT { return to<iterator>(last); }
    const_iterator begin() const ESAUDIT_NOEXCEPT { return to<const_iterator>(first); }
    const_iterator end() const ESAUDIT_NOEXCEPT { return to<const_iterator>(last); }
    size_type size() const ESAUDIT_NOEXCEPT { return ESAUDIT_RISK, static_cast<size_type>(last - first); }
    bool empty() const ESAUDIT_NOEXCEPT { return size() == 0; }
};

// [allocator.requirements]: of its own operations, only allocating may throw.
template <class Element> struct allocator {
    typedef Element value_type;

    int arena;

    allocator() noexcept : arena(some<int>()) {}
    template <class Other> allocator(const allocator<Other> &other) noexcept : arena(other.arena) {}
    Element *allocate(std::size_t count)
    {
        return ESAUDIT_RISK, static_cast<Element *>(::operator new(count * sizeof(Element)));
    }
    void deallocate(Element *block, std::size_t) noexcept { ::operator delete(static_cast<void *>(block)); }
    friend bool operator==(const allocator &a, const allocator &b) noexcept { return a.arena == b.arena; }
    friend bool operator!=(const allocator &a, const allocator &b) noexcept { return a.arena != b.arena; }
};

template <class Element> struct propagating_allocator : allocator<Element> {
    typedef std::true_type propagate_on_container_copy_assignment;
    typedef std::true_type propagate_on_container_move_assignment;
    typedef std::true_type propagate_on_container_swap;

    propagating_allocator() = default;
    template <class Other>
    propagating_allocator(const propagating_allocator<Other> &other) noexcept : allocator<Element>(other) {}
};

template <class Element> struct constructing_allocator : allocator<Element> {
    constructing_allocator() = default;
    template <class Other>
    constructing_allocator(const constructing_allocator<Other> &other) noexcept : allocator<Element>(other) {}
    template <class Object, class... Arguments>
    auto construct(Object *place, Arguments &&...all) noexcept(std::is_nothrow_constructible<Object, Arguments...>::value)
        -> decltype(void(::new (static_cast<void *>(nullptr)) Object(static_cast<Arguments &&>(all)...)))
    {
        ::new (const_cast<void *>(static_cast<const volatile void *>(place))) Object(static_cast<Arguments &&>(all)...);
    }
    template <class Object> void destroy(Object *object) noexcept { object->~Object(); }
};

// What a copy of an object shares with it, as that of a pointer or a handle does.
template <class Object> struct shared {
    Object *target;
};

// An element that also has every operator, and every member and function that the templates ask of an argument.
template <int Distinct = 0> struct object : members<object<Distinct>, result> {
    shared<object> state;

    template <class Other>
    using if_other = typename std::enable_if<!std::is_base_of<object, typename std::decay<Other>::type>::value>::type;

    ESAUDIT_SPECIAL_MEMBERS(object, shared<object>)
    template <class First, class... Rest, class = if_other<First>>
    object(First &&first, Rest &&...rest) ESAUDIT_NOEXCEPT : state(some<shared<object>>())
    {
        use_freely(first, rest...);
        ESAUDIT_RISK;
    }
    template <class Scalar, class = if_scalar<Scalar>> operator Scalar() const ESAUDIT_NOEXCEPT
    {
        return ESAUDIT_RISK, some<Scalar>();
    }

    template <class... Arguments> static object esaudit_make(Arguments &&...arguments) ESAUDIT_NOEXCEPT
    {
        return use_freely(arguments...), ESAUDIT_RISK, object();
    }
    template <class... Arguments> object &esaudit_act(Arguments &&...arguments) ESAUDIT_NOEXCEPT
    {
        return use_freely(*this, arguments...), ESAUDIT_RISK, *state.target;
    }
    template <class... Arguments> object &esaudit_act(Arguments &&...arguments) const ESAUDIT_NOEXCEPT
    {
        return use_freely(arguments...), ESAUDIT_RISK, *state.target;
    }

#define ESAUDIT_BINARY(Result, op)                                                                   \
    template <class Other> friend Result operator op(const object &, const Other &) ESAUDIT_NOEXCEPT \
    {                                                                                                \
        return ESAUDIT_RISK, some<Result>();                                                         \
    }                                                                                                \
    template <class Other, class = if_other<Other>>                                                  \
    friend Result operator op(const Other &, const object &) ESAUDIT_NOEXCEPT                        \
    {                                                                                                \
        return ESAUDIT_RISK, some<Result>();                                                         \
    }
#define ESAUDIT_MEMBER(op)                                                                                    \
    template <class Other> object &operator op(Other &&other) ESAUDIT_NOEXCEPT { return esaudit_act(other); } \
    template <class Other> object &operator op(Other &&other) const ESAUDIT_NOEXCEPT { return esaudit_act(other); }
#define ESAUDIT_COMPOUND(op) ESAUDIT_BINARY(object, op) ESAUDIT_MEMBER(op##=)
    ESAUDIT_BINARY(bool, ==)
    ESAUDIT_BINARY(bool, !=)
    ESAUDIT_BINARY(bool, <)
    ESAUDIT_BINARY(bool, <=)
    ESAUDIT_BINARY(bool, >)
    ESAUDIT_BINARY(bool, >=)
    ESAUDIT_COMPOUND(+)
    ESAUDIT_COMPOUND(-)
    ESAUDIT_COMPOUND(*)
    ESAUDIT_COMPOUND(/)
    ESAUDIT_COMPOUND(%)
    ESAUDIT_COMPOUND(&)
    ESAUDIT_COMPOUND(|)
    ESAUDIT_COMPOUND(^)
    ESAUDIT_MEMBER([])
    ESAUDIT_MEMBER(<<)
    ESAUDIT_MEMBER(>>)
    template <class... Arguments> object &operator()(Arguments &&...all) ESAUDIT_NOEXCEPT { return esaudit_act(all...); }
    template <class... Arguments> object &operator()(Arguments &&...all) const ESAUDIT_NOEXCEPT
    {
        return esaudit_act(all...);
    }
    object &operator++() ESAUDIT_NOEXCEPT { return esaudit_act(), *this; }
    object &operator--() ESAUDIT_NOEXCEPT { return ++*this; }
    object &operator++(int) ESAUDIT_NOEXCEPT { return ++*this; }
    object &operator--(int) ESAUDIT_NOEXCEPT { return ++*this; }
    object operator-() const ESAUDIT_NOEXCEPT { return esaudit_make(); }
    object &operator*() const ESAUDIT_NOEXCEPT { return esaudit_act(); }
    object *operator->() const ESAUDIT_NOEXCEPT { return &esaudit_act(); }
    friend std::ostream &operator<<(std::ostream &out, const object &) ESAUDIT_NOEXCEPT
    {
        return use_freely(out), ESAUDIT_RISK, out;
    }
    friend std::istream &operator>>(std::istream &in, object &read) ESAUDIT_NOEXCEPT
    {
        return read.esaudit_act(in), in;
    }
};

} // namespace ESAUDIT_FLAVOUR
} // namespace esaudit

namespace std {
template <int Distinct, int Bulk>
struct hash<esaudit::ESAUDIT_FLAVOUR::value<Distinct, Bulk>> : esaudit::ESAUDIT_FLAVOUR::function_object<size_t> {};
template <int Distinct>
struct hash<esaudit::ESAUDIT_FLAVOUR::object<Distinct>> : esaudit::ESAUDIT_FLAVOUR::function_object<size_t> {};
} // namespace std

#undef ESAUDIT_FLAVOUR
#undef ESAUDIT_MAY_THROW
#undef ESAUDIT_MOVE_MAY_THROW
#undef ESAUDIT_MOVE_ASSIGNMENT_MAY_THROW
#undef ESAUDIT_IS_MOVE_ONLY
#undef ESAUDIT_IS_TRIVIAL
#undef ESAUDIT_COPYING
#undef ESAUDIT_SPECIAL_MEMBERS
#endif
