// Code that resembles what inference looks for, and where nothing may be inferred.
#include "prelude.hpp"
#include <functional>
#include <map>
#include <pthread.h>
#include <string>
#include <vector>

// One path moves the position without the buffer, so the two are not kept in step.
class Writer {
public:
    char last() const { return buffer_[position_]; }
    void put(char letter) {
        if (!is_counting_) buffer_.push_back(letter);
        ++position_;
    }
    void put_checked(char letter) { // expect: Basic position_moves_alone
        ++position_;
        may_throw();
        buffer_.push_back(letter);
    }

private:
    std::vector<char> buffer_;
    std::size_t position_ = 0;
    bool is_counting_ = false;
};

// The reader tests its lookup, so it does not rely on the two.
class Tolerant {
public:
    int first() const {
        auto found = values_.find(order_.front());
        return found == values_.end() ? 0 : found->second;
    }
    void clear() {
        order_.clear();
        values_.clear();
    }
    void set(int key) { // expect: Basic lookup_is_tested
        order_.push_back(key);
        values_[key] = 1;
    }

private:
    std::vector<int> order_;
    std::map<int, int> values_;
};

// A lock that has failed is not held.
class Mutex {
public:
    void lock() {
        if (pthread_mutex_lock(&mutex_) != 0) throw Fault{};
    }
    void unlock() { pthread_mutex_unlock(&mutex_); }

private:
    pthread_mutex_t mutex_ = PTHREAD_MUTEX_INITIALIZER;
};

void count_locked(Mutex &mutex, int &count) { // expect: Basic failed_lock_is_not_held
    ++count;
    mutex.lock();
    mutex.unlock();
}

// Nothing in sight calls the setter, so it may be given anything.
class Settable {
public:
    void set(std::function<void()> action) { action_ = std::move(action); }
    void run() { action_(); } // expect: Strong setter_takes_anything assumed

private:
    std::function<void()> action_ = [] {};
};

class Queue {
public:
    void fill(int &total) {
        tasks_.push_back([&total] { ++total; });
        tasks_.push_back([] { may_throw(); });
    }
    void drain() { // expect: Basic every_task_is_in_sight
        for (auto &task : tasks_) task();
    }

private:
    std::vector<std::function<void()>> tasks_;
};

extern "C" {
struct channel;
channel *channel_open(void);
void channel_flush(channel *handle);
}

// An ordinary member calls the destructor's function too, and keeps the handle: it is no release.
class Flusher {
public:
    Flusher() : channel_(channel_open()) { may_throw(); } // expect: Strong flush_is_no_release assumed
    ~Flusher() { channel_flush(channel_); }
    void flush() { channel_flush(channel_); }

private:
    channel *channel_;
};

// operator[] of a map adds the key that it misses, so nothing relies on its being there.
struct Tally {
    std::map<int, int> counts;
    std::vector<int> ids;

    int top() { return counts[ids.back()]; }
    void drop() {
        counts[ids.back()] -= 1;
        ids.pop_back();
    }
    void add(int id) { // expect: Basic subscript_tolerates_absence
        ids.push_back(id);
        counts[id] += 1;
    }
};
