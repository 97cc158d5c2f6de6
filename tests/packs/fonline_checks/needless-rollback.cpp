#include "engine.h"

void unseen();

struct Bag {
    void guarded(int n) {
        FO_VERIFY_AND_THROW(n > 0);
        count++;
        fo::scope_fail undo([&]() noexcept { count--; }); // reported
        safe.push_back(n);
    }
    void handled(int n) {
        count++;
        try {
            add(n);
        } catch (...) { // reported
            count--;
            throw;
        }
    }
    void released(int n) {
        count++;
        fo::scope_fail undo([&]() noexcept { count--; }); // reported
        safe.push_back(n);
        undo.release();
        unseen();
    }
    void guards_a_throwing_allocator(int n) {
        count++;
        fo::scope_fail undo([&]() noexcept { count--; });
        safe.push_back(n);
        plain.push_back(n);
    }
    void guards_a_verify(int n) {
        count++;
        fo::scope_fail undo([&]() noexcept { count--; });
        safe.push_back(n);
        FO_VERIFY_AND_THROW(n > 0);
    }
    void handles_an_unknown_callee(int n) {
        count++;
        try {
            safe.push_back(n);
            unseen();
        } catch (...) {
            count--;
            throw;
        }
    }
    void undoes_nothing(int n) {
        try {
            safe.push_back(n);
        } catch (...) {
            count = 0;
        }
    }
    void add(int n) { safe.push_back(n); }
    int count;
    fo::vector<int> safe;
    std::vector<int> plain;
};
