// Kinds of code that users of other exception checkers have reported trouble with.
#include "prelude.hpp"
#include <stdexcept>
#include <utility>
#include <vector>

// A move operation is allowed to throw.
struct Ticket {
    int seat = 7;
    Ticket() = default;
    Ticket(Ticket &&other) { // expect: Strong throwing_move_ctor
        may_throw();
        seat = std::exchange(other.seat, 0);
    }
    Ticket &operator=(Ticket &&other) noexcept(false) { // expect: Strong throwing_move_assign
        may_throw();
        seat = std::exchange(other.seat, 0);
        return *this;
    }
};

// What is thrown beneath a noexcept callee ends the program; it never reaches the caller.
void require_positive(int value) {
    if (value <= 0) throw std::domain_error("not positive");
}

int share_or_die(int total, int parts) noexcept {
    require_positive(parts);
    return total / parts;
}

void split_behind_noexcept(int &total, int parts) { // expect: NoThrow behind_noexcept
    total = share_or_die(total, parts);
}

void split_checked(int &total, int parts) { // expect: Strong beside_noexcept
    require_positive(parts);
    total = share_or_die(total, parts);
}

// An implicit move assignment is noexcept when its members' are, whatever their bodies call.
struct Headers {
    std::vector<int> fields;
    int limit = 8;
    Headers() = default;
    Headers(const Headers &) = default;
    Headers &operator=(Headers &&other) noexcept {
        require_positive(other.limit);
        limit = other.limit;
        fields.swap(other.fields);
        return *this;
    }
};

struct Reply {
    int status = 200;
    Headers headers;
};

void take_reply(Reply &to, Reply &from) { // expect: NoThrow implicit_move_assign
    to = std::move(from);
}

void copy_reply(Reply &to, const Reply &from) { // expect: Strong copy_then_move_assign
    Reply copy = from;
    to = std::move(copy);
}

// A callee with no visible body throws an unknown type: only catch (...) is sure to stop it.
int plugin_version();

int version_or_zero() { // expect: NoThrow unknown_type_catch_all
    try {
        return plugin_version();
    } catch (...) {
        return 0;
    }
}

int version_unless_standard_error() { // expect: Strong unknown_type_typed_handler assumed
    try {
        return plugin_version();
    } catch (const std::exception &) {
        return 0;
    }
}

// A dispatcher rethrows the exception that its caller is handling, in order to sort it by type.
int code_of_any_error() { // expect: NoThrow dispatcher
    try {
        throw;
    } catch (const Fault &) {
        return 1;
    } catch (...) {
        return 2;
    }
}

int code_of_logic_error() {
    try {
        throw;
    } catch (const std::logic_error &) {
        return 3;
    }
}

int run_with_full_dispatch() { // expect: NoThrow full_dispatch
    try {
        may_throw();
        return 0;
    } catch (...) {
        return code_of_any_error();
    }
}

int run_with_partial_dispatch() { // expect: Strong partial_dispatch
    try {
        may_throw();
        return 0;
    } catch (...) {
        return code_of_logic_error();
    }
}
