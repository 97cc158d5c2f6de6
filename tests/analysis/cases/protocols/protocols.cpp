// The forms in which a project declares its protocols, each beside a twin that keeps to it.
#include "prelude.hpp"
#include <vector>
#include <functional>

bool open_node() noexcept;
void close_node() noexcept;
void set_space(const char *name) noexcept;
void bind_target(int target) noexcept;
void start(std::function<void()> &task) noexcept;
void wait_for_all() noexcept;
void dispose(int *item) noexcept;
extern "C" void create(void **handle) noexcept;

void throws_in_the_node() { // expect: None/unbalanced throws_in_the_node
    if (open_node()) {
        may_throw();
        close_node();
    }
}

void throws_without_a_node() { // expect: Strong throws_without_a_node
    if (open_node())
        close_node();
    else
        may_throw();
}

void throws_in_the_space() { // expect: None/unbalanced throws_in_the_space
    set_space("one");
    set_space("other");
    may_throw();
    set_space("");
}

void throws_after_the_space() { // expect: Strong throws_after_the_space
    set_space("one");
    set_space("other");
    set_space("");
    may_throw();
}

void throws_while_bound(int old) { // expect: None/unbalanced throws_while_bound
    bind_target(1);
    may_throw();
    bind_target(old);
}

void throws_once_rebound(int old) { // expect: Strong throws_once_rebound
    bind_target(1);
    bind_target(old);
    may_throw();
}

void unwinds_under_a_task() { // expect: None/dangling unwinds_under_a_task
    int count = 0;
    std::function<void()> task = [&count] { ++count; };
    start(task);
    may_throw();
    wait_for_all();
}

struct Slot {
    int *item;
    void frees_first() { // expect: None/dangling frees_first
        dispose(item);
        item = new int;
    }
    void frees_last() { // expect: Strong frees_last
        int *next = new int;
        dispose(item);
        item = next;
    }
};

struct Device {
    void select(int target);
};

struct Targets {
    Device device;
    std::vector<int> stack;
    void grows_first(int target) { // expect: None/out-of-sync grows_first
        stack.push_back(target);
        device.select(target);
    }
    void selects_first(int target) { // expect: Strong selects_first
        stack.reserve(stack.size() + 1);
        device.select(target);
        stack.push_back(target);
    }
};

struct Fog {
    bool is_stale;
    int points;
    void clears_first() { // expect: None/out-of-sync clears_first
        if (!is_stale) return;
        is_stale = false;
        may_throw();
        ++points;
    }
    void clears_last() { // expect: Basic clears_last
        if (!is_stale) return;
        may_throw();
        ++points;
        is_stale = false;
        may_throw();
    }
};

struct Picture {
    void *image;
    void *view;
    void checks_between() { // expect: None/out-of-sync checks_between
        create(&image);
        may_throw();
        create(&view);
    }
    void checks_after() { // expect: Basic checks_after assumed
        create(&image);
        create(&view);
        may_throw();
    }
};

struct Editor {
    std::function<void()> action;
    std::function<void()> undeclared;
    bool is_busy = false;
    void runs_what_can_throw() { // expect: None/unbalanced runs_what_can_throw
        is_busy = true;
        action();
        is_busy = false;
    }
    void runs_the_unknown() { // expect: Basic runs_the_unknown assumed
        is_busy = true;
        undeclared();
        is_busy = false;
    }
};
