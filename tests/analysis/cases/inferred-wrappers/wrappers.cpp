// A C handle that is held in a pointer class of the project's own.
#include "prelude.hpp"

extern "C" {
struct store;
store *store_open();
void store_close(store *);
}

template <class T> struct ptr {
    T *p = nullptr;
    T *get() const { return p; }
};
template <class T> ptr<T> make_ptr(T *p) { return {p}; }

struct Holder {
    ptr<store> held;
    Holder() { // expect: None/leak wrapper_owns_nothing
        auto made = make_ptr(store_open());
        may_throw();
        held = made;
    }
    explicit Holder(int) { // expect: Strong opened_after_the_throw assumed
        may_throw();
        held = make_ptr(store_open());
    }
    ~Holder() { store_close(held.get()); }
};

template <class T> struct owner {
    T *p;
    ~owner() { store_close(p); }
};
void owned() { // expect: Strong wrapper_releases assumed
    owner<store> made{store_open()};
    may_throw();
}
