// The test records this file with GAINED removed, and checks it with GAINED replaced by noexcept.
#include "engine.h"

extern "C" void on_signal(void (*)());

struct Base {
    virtual void always() noexcept {}
};

struct Bag : Base {
    Bag(Bag &&other) GAINED : count(other.count) {}
    void swap(Bag &other) GAINED { other.count = count; }
    int size() const GAINED { return count; } // reported
    void put_back() GAINED { count--; }
    void close() GAINED { count = 0; }
    void as_before() noexcept {}
    ~Bag() { close(); }
    void add() {
        fo::scope_fail undo([&]() noexcept { put_back(); });
        count += size();
    }
    int count;
};

void callback() GAINED {}
void helper() GAINED {} // reported
void install() {
    helper();
    on_signal(callback);
}
