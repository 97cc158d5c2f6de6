// A pointer that dangles after a normal return too is not due to the exception.
#include "prelude.hpp"
#include <vector>

struct Reader {
    const int *current = nullptr;

    void keep(int value) { // expect: Basic left_on_return_too
        current = &value;
        may_throw();
    }
    void borrow(int value) { // expect: None/dangling cleared_on_return
        current = &value;
        may_throw();
        current = nullptr;
    }
};

void consume(const std::vector<int *> &spent) { // expect: Basic freed_on_return_too
    for (int *each : spent) {
        delete each;
        may_throw();
    }
}

void empty_out(std::vector<int *> &owners) { // expect: None/dangling emptied_on_return
    for (int *each : owners) {
        delete each;
        may_throw();
    }
    owners.clear();
}
