#include "engine.h"

struct Bag {
    void late(int n) {
        count++;
        FO_VERIFY_AND_THROW(n > 0); // reported
    }
    void late_among_others(int n, int m) {
        FO_VERIFY_AND_THROW(m > 0);
        grow();
        FO_VERIFY_AND_THROW(n > 0); // reported
    }
    void first(int n) {
        FO_VERIFY_AND_THROW(n > 0);
        count++;
        others.push_back(n);
    }
    void asserted(int n) {
        count++;
        FO_STRONG_ASSERT(n > 0);
        FO_VERIFY_AND_CONTINUE(n > 1);
        others.push_back(n);
    }
    void undone(int n) {
        count++;
        fo::scope_fail undo([&]() noexcept { count--; });
        FO_VERIFY_AND_THROW(n > 0);
        undo.release();
        others.push_back(n);
    }
    void on_another_path(int n, bool grows) {
        if (grows)
            count++;
        if (!grows)
            FO_VERIFY_AND_THROW(n > 0);
        others.push_back(n);
    }
    void of_a_local(int n) {
        int copy = count;
        copy++;
        FO_VERIFY_AND_THROW(n > copy);
    }
    void in_a_callee(int n) { late(n); }
    void after_an_event(fo::ServerEntity &entity) {
        count++;
        entity.OnTouched.Fire();
        FO_VERIFY_AND_THROW(!entity.IsDestroyed());
    }
    void grow() { count++; }
    int count;
    std::vector<int> others;
};
