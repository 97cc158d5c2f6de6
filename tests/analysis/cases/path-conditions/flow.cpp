// Paths, aliases and calls on which a guarantee is easily overclaimed.
#include "prelude.hpp"
#include <cstring>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

int total;
int *published;

struct Node {
    int value;
    Node *next;
};

void second_turn(int *items, int count) { // expect: Basic second_turn
    bool is_first = true;
    for (int i = 0; i < count; ++i) {
        if (!is_first) may_throw();
        is_first = false;
        items[i] = 0;
    }
}

void hundredth_turn(int &state) { // expect: Basic hundredth_turn
    for (int i = 0; i < 200; ++i) {
        if (i == 100) state = 1;
        if (i == 150) may_throw();
    }
}

void far_down_a_list(Node *node) { // expect: Basic far_down_a_list
    Node local{0, node};
    Node *at = &local;
    while (at->next) at = at->next;
    at->value = 1;
    may_throw();
}

void six_hops(Node *node) { // expect: Basic six_hops
    node->next->next->next->next->next->next->next->value = 1;
    may_throw();
}

void aliased_flag(bool &armed, bool &other, int &state) { // expect: Basic aliased_flag
    if (armed) return;
    other = true;
    state = 1;
    if (armed) may_throw();
}

void wraps_around(unsigned count, int &state) { // expect: Basic wraps_around
    state = 1;
    if (count - 1 > count) may_throw();
}

void narrows(int wide, int &state) { // expect: Basic narrows
    state = 1;
    if (wide > 300 && static_cast<unsigned char>(wide) < 10) may_throw();
}

void restores_a_float_by_inverse(double &sum, double step) { // expect: Basic restores_a_float_by_inverse
    sum += step;
    try {
        may_throw();
    } catch (...) {
        sum -= step;
        throw;
    }
}

void restores_a_narrow_copy(long &state) { // expect: Basic restores_a_narrow_copy
    const int saved = static_cast<int>(state);
    state = 0;
    try {
        may_throw();
    } catch (...) {
        state = saved;
        throw;
    }
}

void restores_another_index(int *items, int at) { // expect: Basic restores_another_index
    const int saved = items[at];
    items[at++] = 0;
    try {
        may_throw();
    } catch (...) {
        items[at] = saved;
        throw;
    }
}

void through_an_integer(int &state) { // expect: Basic through_an_integer
    auto bits = reinterpret_cast<unsigned long>(&state) | 1;
    *reinterpret_cast<int *>(bits & ~1UL) = 1;
    may_throw();
}

void through_copied_bytes(int *state) { // expect: Basic through_copied_bytes
    char bytes[sizeof state];
    int *copy = nullptr;
    std::memcpy(bytes, &state, sizeof state);
    std::memcpy(&copy, bytes, sizeof copy);
    *copy = 1;
    may_throw();
}

void through_a_union(int *state) { // expect: Basic through_a_union
    union {
        int *one;
        void *other;
    } both;
    both.one = state;
    *static_cast<int *>(both.other) = 1;
    may_throw();
}

void through_a_member_pointer(Node &node, int Node::*member) { // expect: Basic through_a_member_pointer
    node.*member = 1;
    may_throw();
}

void through_a_local_table(int &a, int &b, int which) { // expect: Basic through_a_local_table
    int own = 0;
    int *table[] = {&own, &own, &own, &own, &own, &own, &own, &own, &a, &b};
    *table[which] = 1;
    may_throw();
}

void through_a_tie(int &a, int &b) { // expect: Basic through_a_tie
    std::tie(a, b) = std::make_pair(1, 2);
    may_throw();
}

void through_a_local_vector(Node &node) { // expect: Basic through_a_local_vector
    std::vector<Node *> todo;
    todo.push_back(&node);
    while (!todo.empty()) {
        Node *at = todo.back();
        todo.pop_back();
        at->value = 1;
        if (at->next) todo.push_back(at->next);
    }
}

void through_a_heap_box(int &state) { // expect: Basic through_a_heap_box
    auto box = std::make_unique<int *>(&state);
    **box = 1;
    may_throw();
}

static void set_target(Node *holder) noexcept { holder->next->value = 1; } // expect: NoThrow set_target

void callee_follows_either(Node &shared, int count) { // expect: Basic callee_follows_either
    auto mine = std::make_unique<Node>();
    Node holder{0, mine.get()};
    for (int i = 0; i < count; ++i)
        if (i == 7) holder.next = &shared;
    set_target(&holder);
    may_throw();
}

static void ping(int depth);
static void pong(int depth) { // expect: Basic pong
    if (depth == 3) ++total;
    ping(depth - 1);
}
static void ping(int depth) { // expect: Basic ping
    if (depth <= 0) throw std::runtime_error("bottom");
    pong(depth);
}

int pure_recursion(int depth) { // expect: Strong pure_recursion
    may_throw();
    return depth ? pure_recursion(depth - 1) + 1 : 0;
}

void after_the_recursion(Node *node) { // expect: Basic after_the_recursion
    if (!node) return;
    after_the_recursion(node->next);
    may_throw();
    node->value = 1;
}

void reassigned_function(int &state, bool which) { // expect: Basic reassigned_function
    std::function<void()> work = [] {};
    if (which) work = [&state] { state = 1; };
    work();
    may_throw();
}

void many_flags(int &state, bool a, bool b, bool c, bool d, bool e, bool f) { // expect: Basic many_flags
    int count = 0;
    if (a) count += 1;
    if (b) count += 2;
    if (c) count += 4;
    if (d) count += 8;
    if (e) count += 16;
    if (f) count += 32;
    if (count == 43) state = 1;
    if (count % 2) may_throw();
}

static void bump(int &one, int &other) { // expect: Basic bump
    one = 1;
    if (other == 1) may_throw();
}

void same_argument_twice(int &state) { // expect: Basic same_argument_twice
    if (state == 0) bump(state, state);
}

void static_counter() { // expect: Basic static_counter
    static int calls;
    ++calls;
    may_throw();
}

void by_goto(int &state, int count) { // expect: Basic by_goto
again:
    may_throw();
    state = count;
    if (count--) goto again;
}

void swallowed_then_thrown(int &state) { // expect: Basic swallowed_then_thrown
    try {
        state = 1;
        may_throw();
    } catch (...) {
    }
    may_throw();
}

void through_the_exception(int &state) { // expect: Basic through_the_exception
    try {
        throw &state;
    } catch (int *caught) {
        *caught = 1;
    }
    may_throw();
}

void published_local(int &state) { // expect: Basic published_local
    int *old = published;
    published = &state;
    *published = 2;
    published = old;
    may_throw();
}

struct Fragile {
    Fragile(const Fragile &) { may_throw(); } // expect: Strong Fragile
};

void copies_for_the_callable(const Fragile &item) { // expect: Strong copies_for_the_callable
    std::function<void(const Fragile &)> work;
    try {
        work = [](Fragile) {};
    } catch (...) {
        return;
    }
    work(item);
}

void undone_by_an_alias(unsigned &sum, const unsigned &step) { // expect: Strong undone_by_an_alias assumed
    sum += step;
    try {
        may_throw();
    } catch (...) {
        sum -= step;
        throw;
    }
}

void room_of_an_alias(std::vector<int> &a, std::vector<int> &b) { // expect: Strong room_of_an_alias assumed
    a.reserve(a.size() + 1);
    b.reserve(b.size() + 1);
    a.push_back(1);
    b.push_back(1);
}

static void leaky() { // expect: None/leak leaky
    int *number = new int;
    may_throw();
    delete number;
}

void leak_swallowed_then_thrown() { // expect: None/callee leak_swallowed_then_thrown
    try {
        leaky();
    } catch (...) {
    }
    may_throw();
}
