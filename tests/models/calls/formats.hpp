// A class with the user's own formatter.
#pragma once

#include <format>

struct Shown {
    int v = 3;
};

template <> struct std::formatter<Shown> : std::formatter<int> {
    auto format(const Shown &shown, auto &context) const
    {
        return std::formatter<int>::format(may_throw<CallFault>(shown.v), context);
    }
};
