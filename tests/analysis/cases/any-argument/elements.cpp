// Templates that nothing instantiates, over an element.
#include <new>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

template <class T> struct Pair {
    T a, b;

    void set(const T &x, const T &y) { a = x, b = y; } // expect: Basic Pair::set
    T first() const { return a; }                      // expect: Strong Pair::first
    const T &second() const { return b; }              // expect: NoThrow Pair::second
    bool is_tie() const { return a == b; }             // expect: Strong Pair::is_tie
    void flip() { std::swap(a, b); }                   // expect: Basic Pair::flip
    explicit operator T() const;
    friend bool operator<(const Pair &l, const Pair &r) { return l.a < r.a; } // expect: Strong operator<

    struct View {
        const Pair *whole;
        T copy() const { return whole->a; } // expect: Strong Pair::View::copy
    };
};

template <class U> Pair<U>::operator U() const { return a; } // expect: Strong Pair::conversion

template <class T> class Stack final {
    std::vector<T> items;
    int pushes = 0;

    void count() { ++pushes; } // expect: NoThrow Stack::count

public:
    explicit Stack(const T &first) : items(1, first) {} // expect: Strong Stack::Stack
    void push(const T &item)                            // expect: Strong Stack::push
    {
        items.push_back(item);
        count();
    }
    void push_counting_first(const T &item) // expect: Basic Stack::push_counting_first
    {
        count();
        items.push_back(item);
    }
    template <class... Arguments> void emplace(Arguments &&...all) // expect: Basic Stack::emplace
    {
        items.emplace_back(std::forward<Arguments>(all)...);
    }
};

template <class T> T *clone(const T &original) // expect: None/leak clone
{
    void *room = ::operator new(sizeof(T));
    return new (room) T(original);
}

template <class T> bool try_copy(const T &original) // expect: Strong try_copy
{
    try {
        T copy(original);
        return true;
    } catch (const std::exception &) {
        return false;
    }
}

// The template demands a move that does not throw.
template <class T> void relocate(T &from, T &to) // expect: NoThrow relocate
{
    static_assert(std::is_nothrow_move_assignable<T>::value, "");
    to = std::move(from);
}

// It looks at one trait, and relies on another.
template <class T> void relocate_if_cheap(T &from, T &to) // expect: Basic relocate_if_cheap
{
    if constexpr (std::is_nothrow_move_constructible_v<T>)
        to = std::move(from);
}

template <class T> void refuse_large(const T &) // expect: Strong refuse_large
{
    std::size_t size = sizeof(T);
    if (size > 64)
        throw size;
}

template <class T> void refuse_pointers(const T &) // expect: NoThrow refuse_pointers assumed
{
    if constexpr (std::is_pointer_v<T>)
        throw 1;
}

namespace detail {
template <class T> void check(const T &, std::false_type) {}         // expect: NoThrow check_other
template <class T> void check(const T &, std::true_type) { throw 1; } // expect: Strong check_integer
}

template <class T> void refuse_integers(const T &value) // expect: NoThrow refuse_integers assumed
{
    detail::check(value, std::is_integral<T>());
}
