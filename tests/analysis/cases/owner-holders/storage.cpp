// Objects that are built in raw storage, and destroyed again when a later one cannot be built.
#include "prelude.hpp"
#include <memory>
#include <string>

void copy_into(const std::string *first, const std::string *last, std::string *raw) { // expect: Strong copy_into
    std::uninitialized_copy(first, last, raw);
}

void fill_into(std::string *raw, unsigned count, const std::string &text) { // expect: Strong fill_into
    std::uninitialized_fill_n(raw, count, text);
}

void build_and_give_up(std::string *raw) { // expect: Strong build_and_give_up assumed
    new (raw) std::string();
    try {
        may_throw();
    } catch (...) {
        raw->~basic_string();
        throw;
    }
}

void rebuild(std::string *live, const std::string &text) { // expect: None/dangling rebuild
    live->~basic_string();
    new (live) std::string(text);
}
