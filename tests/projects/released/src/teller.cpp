#include "ledger.h"

namespace teller {

static int fee(int amount)
{
#ifdef CHECKED
    if (amount < 0)
        throw amount;
#endif
    return amount / 100;
}

void announce(int amount) { notify(fee(amount)); }

void relay(int amount) { announce(amount); }

void record(int amount) { journal(amount); }

void reset(Ledger &ledger) { ledger.rush(1 + ledger.balance()); }

void halve(Ledger &ledger) { ledger.scale(0.5); }

void keep(int amount)
{
    int *copy = new int(amount);
    if (amount == 7)
        throw amount;
    delete copy;
}

void hold(int amount)
{
    int *copy = new int(amount);
    if (amount == 8)
        throw amount;
    delete copy;
}

}
