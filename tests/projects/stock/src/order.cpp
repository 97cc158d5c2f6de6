#include "stock/shelf.h"

static_assert(sizeof GREETING == sizeof "good day", "the quotes and the space reach the compiler");

namespace {
int sealed(int amount) { return checksum(amount); }
}

int quote(const Shelf &shelf) { return sealed(shelf.count()) + capacity(); }

void order(int amount)
{
    int *copy = new int(amount);
    if (amount < 0)
        throw Refusal();
    delete copy;
}
