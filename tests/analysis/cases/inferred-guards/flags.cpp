// A flag that says whether work is due, and correct code that looks like it.
#include "prelude.hpp"

inline int compute() { may_throw(); return 7; }

struct Early {
    bool stale = false;
    int total = 0;
    void touch() { stale = true; }
    void rebuild() { total = compute(); }
    void refresh() { // expect: None/out-of-sync cleared_before_the_work
        if (stale) { stale = false; rebuild(); }
    }
    void upload(bool is_static) { // expect: None/out-of-sync cleared_after_an_early_return
        if (is_static && !stale) return;
        stale = false;
        total = compute();
    }
    void refresh_or_retry() { // expect: Strong caller_raises_it_again
        try { refresh(); } catch (...) { stale = true; throw; }
    }
    void late() { // expect: Strong cleared_after_the_work
        if (stale) { rebuild(); stale = false; }
    }
    void restoring() { // expect: Strong handler_raises_it_again
        if (!stale) return;
        stale = false;
        try { rebuild(); } catch (...) { stale = true; throw; }
    }
    void then_more(int n) { // expect: Basic throw_after_the_work
        if (stale) { stale = false; total = n; may_throw(); }
        may_throw();
    }
    void discard() { // expect: Basic cleared_without_a_test
        stale = false;
        total = compute();
    }
};

struct Event {
    bool pending = false;
    int delivered = 0;
    void post() { pending = true; }
    void deliver() { // expect: Basic delivered_at_most_once
        if (pending) { pending = false; may_throw(); ++delivered; }
    }
};

struct State {
    bool running = false;
    int result = 0;
    void start() { running = true; }
    bool is_running() const { return running; }
    void stop() { // expect: Basic flag_describes_a_state
        if (running) { running = false; result = compute(); }
    }
};

struct Closing {
    bool open = false;
    int status = 0;
    void start() { open = true; }
    void close() { // expect: Basic clean_up_runs_once
        if (open) { open = false; status = compute(); }
    }
    ~Closing() { try { close(); } catch (...) {} }
};

struct Strand {
    bool locked = false;
    int next = 0;
    void unlock() { locked = false; }
    void enter() { // expect: Basic flag_is_a_lock_that_the_caller_gives_back
        if (!locked) { locked = true; next = compute(); }
    }
};
