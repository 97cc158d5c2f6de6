#include "ledger.h"

int Ledger::find(int amount)
{
    lookups++;
    if (amount < 0)
        throw "negative" " amount";
    return total - amount;
}

void Ledger::post(int amount)
{
    total += amount;
    if (amount > 99)
        throw amount;
    entries++;
}

void Ledger::rush(int amount)
{
    lookups = 0;
    entries = 0;
    total = 0;
    if (amount > 9)
        throw amount;
}

void Ledger::close() noexcept
{
    if (total)
        throw total;
}
