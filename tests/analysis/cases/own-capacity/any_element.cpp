// Containers that nothing instantiates. Their levels hold for any element and any allocator.
#include <algorithm>
#include <memory>
#include <utility>
template <class T, class A = std::allocator<T>> class Vec {
    using Tr = std::allocator_traits<A>;
    A a; T *d = nullptr; std::size_t n = 0, c = 0;
public:
    ~Vec() { clear(); if (d) Tr::deallocate(a, d, c); }
    std::size_t size() const noexcept { return n; }
    T *begin() noexcept { return d; }
    T *end() noexcept { return d + n; }
    void clear() noexcept { while (n) Tr::destroy(a, d + --n); }
    void reserve(std::size_t k) { // expect: Basic Vec::reserve
        if (k <= c) return;
        T *b = Tr::allocate(a, k);
        std::size_t i = 0;
        try { for (; i < n; ++i) Tr::construct(a, b + i, std::move_if_noexcept(d[i])); }
        catch (...) { while (i) Tr::destroy(a, b + --i); Tr::deallocate(a, b, k); throw; }
        for (std::size_t j = n; j > 0; --j) Tr::destroy(a, d + j - 1);
        if (d) Tr::deallocate(a, d, c);
        d = b; c = k;
    }
    void push_back(const T &x) { if (n == c) reserve(c ? 2 * c : 1); Tr::construct(a, d + n, x); ++n; } // expect: Strong Vec::push_back
    void emplace_back() { if (n == c) reserve(c ? 2 * c : 1); Tr::construct(a, d + n); ++n; } // expect: Basic Vec::emplace_back
    void resize(std::size_t k) { reserve(k); std::size_t i = n;
        try { for (; i < k; ++i) Tr::construct(a, d + i); } catch (...) { while (i > n) Tr::destroy(a, d + --i); throw; }
        n = i; }
};

// The block holds an array of objects throughout, so a push assigns to a spare one.
template <class T> class Stack {
    T *slots = nullptr;
    std::size_t room = 0, used = 0;

public:
    ~Stack() { delete[] slots; }
    std::size_t size() const { return used; }
    T &operator[](std::size_t i) { return slots[i]; }
    void push(const T &value) { // expect: Strong Stack::push
        if (used == room) {
            std::unique_ptr<T[]> block(new T[2 * room + 1]);
            std::copy(slots, slots + used, block.get());
            delete[] slots;
            slots = block.release();
            room = 2 * room + 1;
        }
        slots[used] = value;
        ++used;
    }
};
