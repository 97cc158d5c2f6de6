// Destructors of what a variant, a function or a recursive owner holds, and references inside elements.
#include "prelude.hpp"
#include <functional>
#include <map>
#include <memory>
#include <tuple>
#include <variant>
#include <vector>

struct Tally {
    int *total = nullptr;
    ~Tally() {
        if (total) ++*total;
    }
};

void in_variant(int &total) { // expect: Basic in_variant
    std::variant<int, Tally> held;
    held.emplace<Tally>(&total);
    may_throw();
}

void in_function(int &total) { // expect: Basic in_function
    std::function<void(int *)> arm = [tally = Tally{}](int *target) mutable { tally.total = target; };
    arm(&total);
    may_throw();
}

struct Tree {
    std::vector<Tree> twigs;
    std::unique_ptr<Tree> left, right;
};

void fell(Tree &tree) { // expect: Basic fell
    Tree old = std::move(tree);
    may_throw();
}

void through_tuple(int &total) { // expect: Basic through_tuple
    std::vector<std::tuple<int &>> rows;
    rows.emplace_back(total);
    ++std::get<0>(rows[0]);
    may_throw();
}

void through_map(int &total) { // expect: Basic through_map
    std::map<int, std::reference_wrapper<int>> totals;
    totals.emplace(1, total);
    ++totals.at(1).get();
    may_throw();
}

void plant_or_undo(std::map<int, std::unique_ptr<Tree>> &wood) { // expect: Strong plant_or_undo
    if (!wood.emplace(1, std::make_unique<Tree>()).second) return;
    try {
        may_throw();
    } catch (...) {
        wood.erase(1);
        throw;
    }
}
