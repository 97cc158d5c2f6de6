// Relations that are kept through helpers or containers of the project's own, or that a removal insists on.
#include "prelude.hpp"
#include <map>
#include <set>
#include <vector>

template <class Container> void enlist(Container &all, int id) { all.insert(id); }
template <class Container> void strike(Container &all, int id) { all.erase(id); }

class Insisting {
public:
    void add(int id) { // expect: None/out-of-sync removal_insists_on_the_entry
        scores_.emplace(id, 0);
        enlist(ids_, id);
    }
    void remove(int id) {
        strike(ids_, id);
        auto entry = scores_.find(id);
        if (entry == scores_.end()) std::terminate();
        scores_.erase(entry);
    }

private:
    std::set<int> ids_;
    std::map<int, int> scores_;
};

class Tolerant {
public:
    void add(int id) { // expect: Basic removal_tolerates_a_missing_entry
        scores_.emplace(id, 0);
        enlist(ids_, id);
    }
    void remove(int id) {
        strike(ids_, id);
        auto entry = scores_.find(id);
        if (entry != scores_.end()) scores_.erase(entry);
    }

private:
    std::set<int> ids_;
    std::map<int, int> scores_;
};

class Validating {
public:
    void add(int id) { // expect: Basic removal_checks_its_input
        scores_.emplace(id, 0);
        enlist(ids_, id);
    }
    void remove(int id) {
        if (!scores_.count(id)) throw Fault{};
        strike(ids_, id);
        scores_.erase(id);
    }
    void remove_range(int first, int last) {
        for (int id = first; id < last; ++id) {
            if (!scores_.count(id)) throw Fault{};
            strike(ids_, id);
            scores_.erase(id);
        }
    }

private:
    std::set<int> ids_;
    std::map<int, int> scores_;
};

class Independent {
public:
    void add(int id) { // expect: Basic helper_grows_one_side_alone
        scores_.emplace(id, 0);
        enlist(ids_, id);
    }
    void invite(int id) { enlist(ids_, id); }
    void clear() {
        ids_.clear();
        scores_.clear();
    }
    void reward_all() {
        for (int id : ids_) ++scores_[id];
    }

private:
    std::set<int> ids_;
    std::map<int, int> scores_;
};

template <class T> class Row {
public:
    void push_back(const T &value);
    void clear() noexcept;
    T &operator[](std::size_t index);
    std::size_t size() const noexcept;
};

class Samples {
public:
    void add(int time, int value) { // expect: None/out-of-sync class_like_a_container
        times_.push_back(time);
        values_.push_back(value);
    }
    void clear() {
        times_.clear();
        values_.clear();
    }
    int sum() {
        int total = 0;
        for (std::size_t i = 0; i < times_.size(); ++i) total += values_[i];
        return total;
    }

private:
    std::vector<int> times_;
    Row<int> values_;
};

class Slots {
public:
    void fill(int value) {
        slots_[used_] = value;
        ++used_;
    }
    void drop() {
        --used_;
        slots_[used_] = 0;
    }
    void refill(int value) { // expect: Basic cursor_in_fixed_storage
        used_ = 0;
        may_throw();
        slots_.assign(8, value);
    }
    int sum() const {
        int total = 0;
        for (int i = 0; i < used_; ++i) total += slots_[i];
        return total;
    }

private:
    std::vector<int> slots_ = std::vector<int>(8);
    int used_ = 0;
};

class Menu {
public:
    void add(int entry) { // expect: Basic selection_is_checked_against_the_size
        selected_ = 0;
        entries_.push_back(entry);
    }
    void clear() {
        entries_.clear();
        selected_ = 0;
    }
    int current() const { return selected_ < entries_.size() ? entries_[selected_] : 0; }

private:
    std::vector<int> entries_;
    std::size_t selected_ = 0;
};
