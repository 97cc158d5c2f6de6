#pragma once

void notify(int amount);
void journal(int amount);

struct Ledger {
    int total = 0;
    int entries = 0;
    int lookups = 0;

    int balance() const noexcept { return total; }
    int find(int amount);
    void post(int amount);
    void rush(int amount);
    void close() noexcept;
    template <class T> void scale(T factor) { total = int(total * factor); }
};
