// Sizes and counts beside raw storage.
#include "prelude.hpp"
#include <memory>
#include <string>
#include <vector>

class Samples {
public:
    Samples(const Samples &) = delete;
    ~Samples() { delete[] values_; }
    void push(int value) {
        if (size_ < capacity_) values_[size_++] = value;
    }
    void grow_early(unsigned capacity) { // expect: None/unusable capacity_ahead_of_block
        capacity_ = capacity;
        int *fresh = new int[capacity];
        delete[] values_;
        values_ = fresh;
    }
    void grow(unsigned capacity) { // expect: Strong capacity_after_block
        int *fresh = new int[capacity];
        delete[] values_;
        values_ = fresh;
        capacity_ = capacity;
    }

private:
    int *values_ = nullptr;
    unsigned size_ = 0, capacity_ = 0;
};

class Words {
public:
    Words(const Words &) = delete;
    ~Words() {
        for (std::size_t i = 0; i < count_; ++i) words_[i].~basic_string();
    }
    void good(std::size_t more, const std::string &word) { // expect: Strong counted_after_fill
        std::uninitialized_fill_n(words_ + count_, more, word);
        count_ += more;
    }
    void leaky(std::size_t more, const std::string &word) { // expect: None/leak built_but_not_counted
        for (std::size_t i = 0; i < more; ++i) new (words_ + count_ + i) std::string(word);
        count_ += more;
    }

private:
    std::string *words_;
    std::size_t count_;
};

// The pointer says whether the storage is occupied. The names have nothing to do with that.
class Report {
public:
    ~Report() {
        if (title_) title_->~basic_string();
        if (is_named_) names_.clear();
    }
    void start(const std::string &title) { // expect: Basic pointer_counts_the_object
        if (title_) return;
        title_ = new (storage_) std::string(title);
        names_.push_back(title);
        is_named_ = true;
    }

private:
    std::string *title_ = nullptr;
    alignas(std::string) char storage_[sizeof(std::string)];
    std::vector<std::string> names_;
    bool is_named_ = false;
};
