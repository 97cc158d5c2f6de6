// Calls whose names are opposites, and correct code that looks like them.
#include "prelude.hpp"

struct Canvas {
    void push_clip(int) noexcept;
    void pop_clip() noexcept;
    void begin_layer();
    void end_layer();
    void reset() noexcept;
};

void clipped(Canvas &c) { // expect: None/unbalanced throw_skips_the_pop
    c.push_clip(1);
    may_throw();
    c.pop_clip();
}
void outside(Canvas &c) { // expect: Basic throws_before_and_after assumed
    may_throw();
    c.push_clip(1);
    c.pop_clip();
    may_throw();
}
void only_the_sides(Canvas &c) { // expect: Basic the_closer_itself_throws assumed
    c.begin_layer();
    c.end_layer();
}
void handled(Canvas &c) { // expect: Basic handler_closes_another_way
    c.push_clip(1);
    try { may_throw(); } catch (...) { c.reset(); throw; }
    c.pop_clip();
}
struct Unclip {
    Canvas *c;
    ~Unclip() { if (c) c->pop_clip(); }
};
void guarded(Canvas &c) { // expect: Basic guard_closes_on_a_throw assumed
    c.push_clip(1);
    Unclip guard{&c};
    may_throw();
    guard.c = nullptr;
    c.pop_clip();
}
void local() { // expect: Strong object_dies_with_the_function assumed
    Canvas c;
    c.push_clip(1);
    may_throw();
    c.pop_clip();
}
void left_open(Canvas &c, bool keep) { // expect: Basic a_normal_path_leaves_it_open
    c.push_clip(1);
    may_throw();
    if (!keep) c.pop_clip();
}

struct Queue {
    void push(int) noexcept;
    int pop() noexcept;
};
int through(Queue &q) { // expect: Basic pop_gives_a_value assumed
    q.push(1);
    may_throw();
    return q.pop();
}

namespace gui {
bool GroupNode(int) noexcept;
void GroupPop() noexcept;
}
void node() { // expect: None/unbalanced opened_when_true
    if (gui::GroupNode(1)) { may_throw(); gui::GroupPop(); }
}
void closed_node() { // expect: Strong throw_where_nothing_was_opened assumed
    if (gui::GroupNode(1)) gui::GroupPop();
    else may_throw();
}

extern "C" void device_command(int);
inline void begin_pass() { device_command(1); }
inline void end_pass() { device_command(0); }
void interrupt() { // expect: None/unbalanced callers_bracket_stays_closed
    end_pass();
    may_throw();
    begin_pass();
}
void two_passes() { // expect: Strong throw_between_two_brackets assumed
    begin_pass();
    end_pass();
    may_throw();
    begin_pass();
    end_pass();
}

struct Session {
    bool active = false;
    void begin() { active = true; }
    void end() { active = false; }
    void restart() { // expect: Basic a_member_records_that_it_is_closed
        end();
        may_throw();
        begin();
    }
};

struct Fifo {
    void push(int) noexcept;
    void pop() noexcept;
    int front() const noexcept;
};
int rotate(Fifo &q) { // expect: Basic pop_takes_another_element assumed
    q.push(1);
    may_throw();
    int first = q.front();
    q.pop();
    return first;
}
