// An input iterator of the user's, whose steps are fault points.
#pragma once

#include <iterator>

struct StepFault {
};

template <class T> struct Input {
    using iterator_category = std::input_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using pointer = const T *;
    using reference = const T &;
    const T *at;
    Input after(int count) const
    {
        return {at + count};
    }
    const T &operator*() const
    {
        return *at;
    }
    Input &operator++()
    {
        at += may_throw<StepFault>(1);
        return *this;
    }
    Input operator++(int)
    {
        Input before = *this;
        ++*this;
        return before;
    }
    bool operator==(const Input &) const = default;
};
