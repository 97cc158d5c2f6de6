#include "engine.h"

int left();
void step();

void DestroyBlindly() {
    while (left()) {
        try { step(); } catch (...) {} // reported
    }
}

void DestroyWithEqualAllowed() {
    for (int before = 1 << 30; left();) {
        try { step(); } catch (...) {} // reported
        int now = left();
        FO_STRONG_ASSERT(now <= before);
        before = now;
    }
}

void DestroyWithThrowingVerify() {
    for (int before = 1 << 30; left();) {
        try { step(); } catch (...) {} // reported
        int now = left();
        FO_VERIFY_AND_THROW(now < before);
        before = now;
    }
}

void DestroyAgainstAFixedBound() {
    for (int before = 1 << 30; left();) {
        try { step(); } catch (...) {} // reported
        int now = left();
        FO_STRONG_ASSERT(now < before);
    }
}

void DestroySkippingTheAssertion() {
    for (int before = 1 << 30; left();) {
        try { step(); } catch (...) { continue; } // reported
        int now = left();
        FO_STRONG_ASSERT(now < before);
        before = now;
    }
}

void DestroyCountingSuccesses(int count) {
    for (int i = 0; i < count;)
        try { step(); i++; } catch (...) {} // reported
}

void DestroyWithProgress() {
    for (int before = 1 << 30; left();) {
        try { step(); } catch (...) {}
        int now = left();
        FO_STRONG_ASSERT(now < before);
        before = now;
    }
}

void DestroyMeasuringFirst() {
    while (left()) {
        int before = left();
        try { step(); } catch (...) {}
        if (left() >= before)
            std::abort();
    }
}

void DestroyEach(const std::vector<int> &all) {
    for (int each : all)
        try { step(); } catch (...) {}
    for (int tries = 0; tries < 3 && left(); tries++)
        try { step(); } catch (...) {}
}

void DestroyOrGiveUp() {
    while (left()) {
        FO_VERIFY_AND_CONTINUE(left() > 1);
        try { step(); } catch (...) { break; }
    }
}

void Serve() {
    while (left())
        try { step(); } catch (...) {}
}
