// Elements for the containers of this folder. Each owns a block, so that one that is lost or destroyed twice shows.
#pragma once
#include "prelude.hpp"
#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <utility>

using std::size_t;

// Copying may throw, and moving does not.
struct Item {
    int *value;
    explicit Item(int v) : value(new int(v)) {}
    Item(const Item &other) : value(new int(other.get())) {}
    Item(Item &&other) noexcept : value(other.value) { other.value = nullptr; }
    ~Item() { delete value; }
    int get() const { return value ? *value : -1; }
};

// Moving may throw, after it has emptied its source.
struct Fragile {
    int value;
    explicit Fragile(int v) : value(v) {}
    Fragile(const Fragile &other) : value(other.value) { may_throw(); }
    Fragile(Fragile &&other) : value(other.value) { other.value = -1; may_throw(); }
    ~Fragile() {}
    int get() const { return value; }
};

inline int next_value() { may_throw(); return 7; }

template <class T> T *allocate(size_t count) { return static_cast<T *>(::operator new(count * sizeof(T))); }

// A pointer, a size and a capacity.
template <class T> struct Storage {
    T *items = nullptr;
    size_t count = 0, room = 0;

    Storage() = default;
    Storage(const Storage &) = delete;
    ~Storage() { destroy_all(); ::operator delete(items); }
    size_t size() const { return count; }
    const T &operator[](size_t i) const { assert(i < count); return items[i]; }
    void destroy_all() noexcept { for (size_t i = 0; i < count; ++i) items[i].~T(); }
    void adopt(T *block, size_t n) noexcept { ::operator delete(items); items = block; room = n; }
};

// Has the destructors and accessors instantiated, as any use of the containers would.
template <class T> const T *last_of(const Storage<T> &all) { return &all[all.size() - 1]; }
inline bool have_last() { Storage<int> a; Storage<Item> b; Storage<Fragile> c; return last_of(a) && last_of(b) && last_of(c); }
