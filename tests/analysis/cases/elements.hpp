// Types for the model-* cases to put into the library's containers and algorithms.
#pragma once
#include "prelude.hpp"
#include <cstddef>

// Making, copying and assigning one may throw. It has no move operations.
struct Fragile {
    int id = 0;
    Fragile() { may_throw(); }
    explicit Fragile(int wanted) : id(wanted) { may_throw(); }
    Fragile(const Fragile &other) : id(other.id) { may_throw(); }
    Fragile &operator=(const Fragile &other) { may_throw(); id = other.id; return *this; }
    bool operator<(const Fragile &other) const { return id < other.id; }
    bool operator==(const Fragile &other) const { return id == other.id; }
};

// It cannot be copied, and moving it may throw.
struct Clumsy {
    int id = 0;
    Clumsy() = default;
    Clumsy(Clumsy &&other) : id(other.id) { may_throw(); other.id = 0; }
    Clumsy &operator=(Clumsy &&other) { may_throw(); id = other.id; other.id = 0; return *this; }
};

struct ThrowingLess {
    bool operator()(int a, int b) const { may_throw(); return a < b; }
};

struct QuietLess {
    bool operator()(int a, int b) const { return a > b; }
};

struct ThrowingHash {
    std::size_t operator()(int key) const { may_throw(); return static_cast<std::size_t>(key); }
};
