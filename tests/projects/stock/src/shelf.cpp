#include "stock/shelf.h"

static int doubled(int amount) { return amount * 2; }

void Shelf::add(int amount) { items = at_most(doubled(amount), MOST_ITEMS); }

void Shelf::rush(int amount)
{
    items += amount;
    if (items > capacity())
        throw Refusal();
}
