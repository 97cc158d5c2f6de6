#pragma once

#include "limits_made.h"

extern "C" int checksum(int value) noexcept;

struct Shelf {
    int items = 0;

    int count() const { return items; }
    void add(int amount);
    void rush(int amount);
};

template <class T> T at_most(T value, T limit)
{
    if (limit < value)
        throw value;
    return value;
}

int capacity(); // generated
