#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>
void work() noexcept;
void check(int n) { if (n) throw std::runtime_error("bad"); }

void local(int n) { std::thread worker(work); check(n); worker.join(); } // reported
struct Service {
    std::thread worker;
    explicit Service(int n) : worker(work) { check(n); } // reported
    Service(int n, bool) { check(n); worker = std::thread(work); }
    ~Service() { worker.join(); }
};

void checked_first(int n) { check(n); std::thread worker(work); worker.join(); }
void joined_first(int n) { std::thread worker(work); worker.join(); check(n); }
void detached(int n) { std::thread worker(work); worker.detach(); check(n); }
void handed_over(std::thread &keeper, int n) { std::thread worker(work); keeper = std::move(worker); check(n); }
void joined_in_handler(int n)
{
    std::thread worker(work);
    try { check(n); } catch (...) { worker.join(); throw; }
    worker.join();
}
void guarded(int n)
{
    std::thread worker(work);
    struct Joiner { std::thread &thread; ~Joiner() { if (thread.joinable()) thread.join(); } } joiner{worker};
    check(n);
}
void never_started(int n) { std::thread worker; check(n); }

struct Pool {
    std::vector<std::thread> threads;
    std::mutex mutex;
    bool is_done = false;
    void wait() noexcept;
    explicit Pool(unsigned n) { for (unsigned i = 0; i < n; i++) threads.emplace_back(work); } // reported
    Pool(unsigned n, bool)
    {
        threads.reserve(n);
        try {
            for (unsigned i = 0; i < n; i++) threads.emplace_back(std::thread([this] { wait(); }));
        } catch (...) {
            { std::lock_guard<std::mutex> lock(mutex); is_done = true; }
            for (auto &thread : threads)
                if (thread.joinable()) thread.join();
            throw;
        }
    }
};
