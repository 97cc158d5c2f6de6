// A stack in one block of memory. docs/library.md audits it.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>

namespace demo {

template <class T> class stack {
public:
    stack() = default;
    stack(const stack &) = delete;
    stack &operator=(const stack &) = delete;
    ~stack()
    {
        std::destroy_n(items_, size_);
        ::operator delete(items_);
    }

    /// Throws nothing.
    std::size_t size() const { return size_; }

    /// Throws nothing.
    const T &at(std::size_t index) const { return items_[index]; }

    /// Strong guarantee.
    void push(const T &item)
    {
        if (size_ == capacity_)
            reserve(2 * size_ + 1);
        new (items_ + size_) T(item);
        ++size_;
    }

    /// Throws nothing.
    void pop() { items_[--size_].~T(); }

    template <class InputIt> void push_all(InputIt first, InputIt last)
    {
        for (; first != last; ++first)
            push(*first);
    }

    void reserve(std::size_t capacity)
    {
        if (capacity <= capacity_)
            return;
        T *items = static_cast<T *>(::operator new(capacity * sizeof(T)));
        try {
            if constexpr (std::is_nothrow_move_constructible_v<T> || !std::is_copy_constructible_v<T>)
                std::uninitialized_move(items_, items_ + size_, items);
            else
                std::uninitialized_copy(items_, items_ + size_, items);
        } catch (...) {
            ::operator delete(items);
            throw;
        }
        std::destroy_n(items_, size_);
        ::operator delete(items_);
        items_ = items;
        capacity_ = capacity;
    }

private:
    T *items_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

} // namespace demo
