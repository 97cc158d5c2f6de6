// An invented game server. Its functions have no bodies here, so the analyser has only the rules to go by.
#pragma once
#include "prelude.hpp"

#define REALM_CHECK_THREAD() ::realm::check_thread()
#define REALM_ASSERT(condition) ((condition) ? void() : ::realm::assertion_failed(#condition))
#define REALM_VERIFY(condition) ((condition) ? void() : throw Fault{})

namespace realm {
struct Hero {
    int gear = 0;
    int quests = 0;
};

void check_thread();
void assertion_failed(const char *condition);
void panic(const char *why);
int spawn_cost(Hero &hero);
void equip(Hero &hero);
void run_script(Hero &hero);
int unwind_depth() noexcept;

namespace journal {
void enqueue(int record);
void flush();
} // namespace journal

namespace metrics {
inline int requests = 0;
} // namespace metrics

template <class Action> class OnUnwind {
public:
    explicit OnUnwind(Action action) noexcept : action_(action) {}
    ~OnUnwind() {
        if (armed_ && unwind_depth() > depth_) action_();
    }
    void disarm() noexcept { armed_ = false; }

private:
    Action action_;
    int depth_ = unwind_depth();
    bool armed_ = true;
};

template <class Action> class OnCommit {
public:
    explicit OnCommit(Action action) noexcept : action_(action) {}
    ~OnCommit() {
        if (unwind_depth() == depth_) action_();
    }

private:
    Action action_;
    int depth_ = unwind_depth();
};

template <class Action> class OnLeave {
public:
    explicit OnLeave(Action action) noexcept : action_(action) {}
    ~OnLeave() { action_(); }

private:
    Action action_;
};
} // namespace realm
