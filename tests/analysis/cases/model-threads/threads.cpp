// Threads, locks, atomics and time.
#include "prelude.hpp"
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <future>
#include <mutex>
#include <shared_mutex>
#include <thread>
#include <vector>

using namespace std::chrono_literals;
struct Shared {
    std::mutex mutex, other;
    std::shared_mutex readers;
    std::condition_variable changed;
    std::once_flag once;
    std::atomic<int> count;
    std::atomic<bool> is_done;
    std::vector<int> items;
    std::thread worker;
    int n;
};

void guard(Shared &s) { std::lock_guard<std::mutex> lock(s.mutex); ++s.n; } // expect: NoThrow guard
void guard_push(Shared &s) { // expect: Strong guard_push
    std::lock_guard lock(s.mutex); s.items.push_back(1); s.changed.notify_one();
}
void guard_two(Shared &s) { std::scoped_lock lock(s.mutex, s.other); may_throw(); } // expect: Strong guard_two
auto guard_shared(Shared &s) { std::shared_lock lock(s.readers); return s.items; } // expect: Strong guard_shared
void guard_unlocks(Shared &s) { // expect: Strong guard_unlocks
    std::unique_lock lock(s.mutex); lock.unlock(); may_throw(); lock.lock();
}
void guard_adopts(Shared &s) { // expect: Strong guard_adopts
    s.mutex.lock(); std::lock_guard lock(s.mutex, std::adopt_lock); may_throw();
}
void guard_deferred(Shared &s) { // expect: Strong guard_deferred
    std::unique_lock a(s.mutex, std::defer_lock), b(s.other, std::defer_lock); std::lock(a, b); may_throw();
}
void guard_tries(Shared &s) { // expect: Strong guard_tries
    std::unique_lock lock(s.mutex, std::try_to_lock); if (!lock.owns_lock()) throw Fault();
}
void by_hand(Shared &s) { s.mutex.lock(); may_throw(); s.mutex.unlock(); } // expect: None/unbalanced by_hand
void by_hand_tried(Shared &s) { // expect: None/unbalanced by_hand_tried
    if (s.mutex.try_lock()) { may_throw(); s.mutex.unlock(); }
}
auto wait(Shared &s) { // expect: NoThrow wait
    std::unique_lock lock(s.mutex); s.changed.wait(lock, [&] { return s.n > 0; });
}
auto wait_for(Shared &s) { // expect: NoThrow wait_for
    std::unique_lock lock(s.mutex); return s.changed.wait_for(lock, 1s, [&] { return s.n > 0; });
}
auto wait_throwing(Shared &s) { // expect: Strong wait_throwing
    std::unique_lock lock(s.mutex); s.changed.wait(lock, [] { may_throw(); return true; });
}
void once(Shared &s) { std::call_once(s.once, [&] { may_throw(); s.n = 1; }); } // expect: Strong once
void once_then_throw(Shared &s) { // expect: Basic once_then_throw
    std::call_once(s.once, [&] { s.n = 1; }); may_throw();
}

auto atomic_all(Shared &s) { // expect: NoThrow atomic_all
    ++s.count; s.count.fetch_add(2); s.is_done = true; return s.count.load();
}
void atomic_read(Shared &s) { if (s.is_done) throw Fault(); } // expect: Strong atomic_read
void atomic_write(Shared &s) { s.is_done.store(true); may_throw(); } // expect: Basic atomic_write
void atomic_unbalanced(Shared &s) { ++s.count; may_throw(); --s.count; } // expect: None/unbalanced atomic_unbalanced
void atomic_undo(Shared &s) { // expect: Strong atomic_undo
    ++s.count; try { may_throw(); } catch (...) { --s.count; throw; }
}
void atomic_claim(Shared &s) { // expect: Strong atomic_claim
    int idle = 0; if (!s.count.compare_exchange_strong(idle, 1)) throw Fault();
}

void thread_start(Shared &s) { s.worker = std::thread([&s] { s.n = 1; }); } // expect: Strong thread_start
void work(Shared *s) { s->n = 1; }
void thread_start_then_throw(Shared &s) { // expect: Basic thread_start_then_throw
    std::thread(work, &s).detach();
    may_throw();
}
void thread_join(Shared &s) { if (s.worker.joinable()) s.worker.join(); } // expect: Strong thread_join
void join_guarded(Shared &s) { int *p = new int; if (s.worker.joinable()) s.worker.join(); delete p; } // expect: Strong join_guarded assumed
void join_blindly(Shared &s) { int *p = new int; s.worker.join(); delete p; } // expect: None/leak join_blindly
auto thread_identity() { // expect: NoThrow thread_identity
    return std::this_thread::get_id() == std::thread::id() || std::thread::hardware_concurrency();
}
void thread_sleep() { std::this_thread::sleep_for(10ms); std::this_thread::yield(); } // expect: NoThrow thread_sleep
auto future_local() { return std::async(std::launch::async, [] { return 1; }).get(); } // expect: Strong future_local
auto future_get(std::future<int> &f) { return f.get(); } // expect: Basic future_get
auto shared_future_get(const std::shared_future<int> &f) { return f.get(); } // expect: Strong shared_future_get
auto future_wait(const std::future<int> &f) { // expect: NoThrow future_wait
    return f.wait_for(1s) == std::future_status::ready;
}
void promise_set(std::promise<int> &p) { p.set_value(1); } // expect: Strong promise_set
void promise_future(std::promise<int> &p) { auto f = p.get_future(); may_throw(); } // expect: Basic promise_future
auto task_make() { // expect: Strong task_make
    std::packaged_task<int()> task([] { return 1; }); return task.get_future();
}

auto elapsed(std::chrono::steady_clock::time_point t) { // expect: NoThrow elapsed
    return std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - t).count();
}
auto is_late(std::chrono::system_clock::time_point t) { // expect: NoThrow is_late
    return std::chrono::system_clock::now() > t + 5min;
}
auto to_time() { // expect: NoThrow to_time
    return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}
void extend(std::chrono::seconds &d) { d += 1s; may_throw(); } // expect: Basic extend
