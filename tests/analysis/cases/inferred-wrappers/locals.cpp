// A C handle that a function gets and releases itself.
#include "prelude.hpp"

extern "C" {
struct cursor;
cursor *cursor_new();
cursor *cursor_current();
void cursor_step(cursor *);
void cursor_free(cursor *);
}

void walk() { // expect: None/leak released_only_on_return
    cursor *made = cursor_new();
    may_throw();
    cursor_free(made);
}

void walk_carefully() { // expect: Strong released_in_a_handler assumed
    cursor *made = cursor_new();
    try {
        may_throw();
    } catch (...) {
        cursor_free(made);
        throw;
    }
    cursor_free(made);
}

void look() { // expect: Strong only_borrowed assumed
    cursor *borrowed = cursor_current();
    may_throw();
    cursor_step(borrowed);
}
