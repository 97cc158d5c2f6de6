// The user's side of a library call: types whose every operation is a fault point, each with its own exception class.
// esaudit reads this file as part of the probes.
#pragma once

#include <compare>
#include <cstddef>
#include <typeindex>
#include <utility>

template <class T> using Ref = T &;
template <class T> using Ptr = T *;
using std::move;
using std::size_t;

// Counts a fault point, and says whether it is the one to fail.
bool fault_due() noexcept;

struct Fault {
};
struct MakeFault {
};
struct CopyFault {
};
struct MoveFault {
};
struct AssignFault {
};
struct CompareFault {
};
struct HashFault {
};
struct CallFault {
};
struct AllocatorFault {
};

template <class Thrown = Fault> int may_throw(int value = 0)
{
    if (fault_due())
        throw Thrown{};
    return value;
}

constexpr int moved_from = -1;

inline int take(int &value) noexcept
{
    int taken = value;
    value = moved_from;
    return taken;
}

struct Value {
    int v;
};
inline bool operator==(const Value &a, const Value &b)
{
    return may_throw<CompareFault>(a.v == b.v);
}
inline std::strong_ordering operator<=>(const Value &a, const Value &b)
{
    return may_throw<CompareFault>(a.v) <=> b.v;
}

enum Moving { never, safely, riskily };

template <bool can_copy, Moving moving> struct Element : Value {
    Element() : Value{may_throw<MakeFault>()}
    {
    }
    Element(int value) : Value{may_throw<MakeFault>(value)}
    {
    }
    Element(const Element &other)
        requires can_copy
        : Value{may_throw<CopyFault>(other.v)}
    {
    }
    Element(Element &&other) noexcept(moving == safely)
        requires(moving != never)
    {
        if constexpr (moving == riskily)
            may_throw<MoveFault>();
        v = take(other.v);
    }
    Element &operator=(const Element &other)
        requires can_copy
    {
        v = may_throw<AssignFault>(other.v);
        return *this;
    }
    Element &operator=(Element &&other) noexcept(moving == safely)
        requires(moving != never)
    {
        if constexpr (moving == riskily)
            may_throw<AssignFault>();
        v = take(other.v);
        return *this;
    }
};
using Copied = Element<true, never>;
using Moved = Element<true, safely>;
using Risky = Element<true, riskily>;
using Sole = Element<false, riskily>;

template <bool can_copy, Moving moving> struct std::hash<Element<can_copy, moving>> {
    size_t operator()(const Element<can_copy, moving> &element) const
    {
        return may_throw<HashFault>(element.v);
    }
};

// Destroying one that holds a value changes the world, as closing a file does.
extern int handles_closed;
struct Handle {
    int v;
    Handle(int value = 0) noexcept : v(value)
    {
    }
    Handle(Handle &&other) noexcept : v(std::exchange(other.v, 0))
    {
    }
    Handle &operator=(Handle &&other) noexcept
    {
        handles_closed += v != 0;
        v = std::exchange(other.v, 0);
        return *this;
    }
    ~Handle()
    {
        handles_closed += v != 0;
    }
    auto operator<=>(const Handle &) const = default;
};

struct Less {
    template <class T> bool operator()(const T &a, const T &b) const
    {
        return may_throw<CallFault>(a.v < b.v);
    }
};

struct Same {
    template <class T> bool operator()(const T &a, const T &b) const
    {
        return may_throw<CallFault>(a.v == b.v);
    }
};

struct Odd {
    template <class T> bool operator()(const T &element) const
    {
        return may_throw<CallFault>(element.v & 1);
    }
};

// Two with different arenas are unequal, and neither follows its container.
template <class T> struct arena_allocator {
    using value_type = T;
    int arena;
    arena_allocator(int number = 0) noexcept : arena(number)
    {
    }
    template <class U> arena_allocator(const arena_allocator<U> &other) noexcept : arena(other.arena)
    {
    }
    T *allocate(size_t count)
    {
        may_throw<AllocatorFault>();
        return static_cast<T *>(operator new(count * sizeof(T)));
    }
    void deallocate(T *block, size_t) noexcept
    {
        operator delete(block);
    }
    template <class U> bool operator==(const arena_allocator<U> &other) const noexcept
    {
        return arena == other.arena;
    }
};
