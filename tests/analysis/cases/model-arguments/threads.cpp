// Promises, tasks and locks.
#include "prelude.hpp"
#include <future>
#include <mutex>
#include <utility>

// A new promise allocates its shared state.
void renew(std::promise<int> &reply) { // expect: Strong promise_allocates
    reply = std::promise<int>();
}

// The future is no longer valid after get(), also when get() throws.
int await_reply(std::future<int> &reply) { // expect: Basic future_get_consumes
    return reply.get();
}

struct Lease {
    bool held = false;
    void lock() {
        may_throw();
        held = true;
    }
    void unlock() noexcept { held = false; }
};

int read_leased(Lease &lease, const int &value) { // expect: Strong lock_guard_user_lock
    std::lock_guard<Lease> guard(lease);
    return value;
}

int read_leased_if(Lease &lease, bool shared, const int &value) { // expect: Strong unique_lock_user_lock
    std::unique_lock<Lease> guard(lease, std::defer_lock);
    if (shared) guard.lock();
    return value;
}

struct Till {
    std::mutex mutex;
    int cash = 0;
};

bool try_exchange(Till &a, Till &b) { // expect: NoThrow try_lock_two_mutexes
    if (std::try_lock(a.mutex, b.mutex) != -1) return false;
    std::swap(a.cash, b.cash);
    a.mutex.unlock();
    b.mutex.unlock();
    return true;
}
