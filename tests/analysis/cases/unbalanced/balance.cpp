#include "prelude.hpp"
#include <vector>
#include <mutex>
#include <shared_mutex>
#include <atomic>
#include <utility>
#include <stack>
#include <map>
#include <pthread.h>
int live;
struct U { int depth = 0, mode = 0, n = 0; bool busy = false; std::vector<int> path; std::stack<int> st; std::mutex m; std::shared_mutex sm; std::atomic<int> users{0}; pthread_mutex_t pm; unsigned bits = 0;
void enter() { ++depth; } void leave() { --depth; }
void helpers() { enter(); may_throw(); leave(); } // expect: None/unbalanced helpers
void enter_only() { enter(); may_throw(); } // expect: Basic enter_only
void shared_lock() { sm.lock_shared(); may_throw(); sm.unlock_shared(); } // expect: None/unbalanced shared_lock
void try_lock() { if (!m.try_lock()) return; may_throw(); m.unlock(); } // expect: None/unbalanced try_lock
void try_lock_failed() { if (!m.try_lock()) throw Fault{}; ++n; m.unlock(); } // expect: Strong try_lock_failed
void adopted() { m.lock(); std::lock_guard<std::mutex> g(m, std::adopt_lock); may_throw(); } // expect: Strong adopted
void deferred() { std::unique_lock<std::mutex> g(m, std::defer_lock); g.lock(); may_throw(); g.unlock(); } // expect: Strong deferred
void posix_lock() { pthread_mutex_lock(&pm); path.push_back(1); pthread_mutex_unlock(&pm); } // expect: None/unbalanced posix_lock
void atomic_count() { users.fetch_add(1); may_throw(); users.fetch_sub(1); } // expect: None/unbalanced atomic_count
void bit_flag() { bits |= 4u; may_throw(); bits &= ~4u; } // expect: None/unbalanced bit_flag
void saved() { int old = std::exchange(mode, 2); may_throw(); mode = old; } // expect: None/unbalanced saved
void two_values() { mode = 1; may_throw(); mode = n + 2; } // expect: Basic two_values
void pushed() { path.push_back(1); may_throw(); path.pop_back(); } // expect: None/unbalanced pushed
void pushed_only_throw() { path.push_back(1); n = path.back(); path.pop_back(); } // expect: Strong pushed_only_throw
void stacked() { st.push(1); may_throw(); st.pop(); } // expect: None/unbalanced stacked
void recursive(int k) { if (k == 0) { may_throw(); return; } ++depth; for (int i = 0; i < k; ++i) may_throw(); --depth; } // expect: None/unbalanced recursive
void reentry() { if (busy) throw Fault{}; busy = true; may_throw(); busy = false; } // expect: None/unbalanced reentry
void reentry_handled() { if (busy) throw Fault{}; busy = true; try { may_throw(); } catch (...) { busy = false; throw; } busy = false; } // expect: Strong reentry_handled
void different_counters() { ++depth; may_throw(); --n; } // expect: Basic different_counters
void outer() { helpers(); } // expect: None/callee outer
void repaired() { try { helpers(); } catch (...) { leave(); throw; } } // expect: Strong repaired
void repaired_wrong() { int old = n; try { helpers(); } catch (...) { n = old; throw; } } // expect: None/callee repaired_wrong
void repaired_with_other() { ++n; int old = mode; try { saved(); } catch (...) { mode = old; throw; } } // expect: Basic repaired_with_other
};
void local_counter() { int d = 0; ++d; may_throw(); --d; } // expect: Strong local_counter
void by_value(U *) { U u; u.pushed(); } // expect: Strong by_value
void static_flag() { static bool in; if (in) return; in = true; may_throw(); in = false; } // expect: None/unbalanced static_flag
struct Counted { ~Counted() { --live; } Counted() noexcept { ++live; }
Counted(int) { ++live; may_throw(); } // expect: None/unbalanced Counted
Counted(char) { may_throw(); ++live; } // expect: Strong Counted
Counted(long) : Counted() { may_throw(); } // expect: Strong Counted
};
struct Sub : Counted {
Sub() { may_throw(); } // expect: Strong Sub
};
struct Held { std::mutex &m; ~Held() { m.unlock(); }
Held(std::mutex &x) : m(x) { m.lock(); may_throw(); } // expect: None/unbalanced Held
};
