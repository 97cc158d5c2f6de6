// What the user hands to smart pointers, functions and threads.
#pragma once

#include <memory>

struct Callable {
    Risky state = 1;
    int operator()(int &counter)
    {
        state.v++;
        counter++;
        return may_throw<CallFault>();
    }
};

inline int increment(int &counter)
{
    counter++;
    return may_throw<CallFault>();
}

struct Deleter {
    template <class T> void operator()(T *object) const
    {
        delete object;
    }
};

struct Base {
    int v = 1;
    virtual ~Base() = default;
};
struct Derived : Base {
};

struct Shares : std::enable_shared_from_this<Shares> {
    int v = 1;
};
