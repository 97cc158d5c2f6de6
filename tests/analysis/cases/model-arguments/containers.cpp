// What containers and vocabulary types throw, and what they take from their arguments.
#include "prelude.hpp"
#include <any>
#include <memory>
#include <new>
#include <set>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

// A count above max_size() gives length_error, which is not a bad_alloc.
bool try_reserve(std::vector<int> &samples, std::size_t count) { // expect: Strong length_error_escapes
    try {
        samples.reserve(count);
        return true;
    } catch (const std::bad_alloc &) {
        return false;
    }
}

bool try_reserve_any(std::vector<int> &samples, std::size_t count) { // expect: NoThrow length_error_caught
    try {
        samples.reserve(count);
        return true;
    } catch (const std::bad_alloc &) {
        return false;
    } catch (const std::length_error &) {
        return false;
    }
}

// The position in the second string is checked too.
bool occurs_at(const std::string &word, const std::string &line, std::size_t column) { // expect: Strong compare_second_position
    return word.compare(0, word.size(), line, column, word.size()) == 0;
}

// The node is built from the arguments before the table grows.
void adopt_name(std::unordered_map<int, std::string> &names, int id, std::string &name) { // expect: Basic emplace_moved_value
    names.emplace(id, std::move(name));
}

void copy_name(std::unordered_map<int, std::string> &names, int id, std::string &name) { // expect: Strong emplace_copied_value
    names.emplace(id, name);
}

// Its move is not noexcept, so a vector copies the old elements, after it has built the new one.
struct Page {
    std::string text;
    explicit Page(const std::string &wanted) : text(wanted) {}
    Page(const Page &) = default;
    Page(Page &&other) : text(std::move(other.text)) {}
};

void append_page(std::vector<Page> &pages, Page &page) { // expect: Basic push_back_moved_then_relocate
    pages.push_back(std::move(page));
}

std::string take_text(std::any &payload) { // expect: Basic any_cast_moves
    std::string text = std::any_cast<std::string>(std::move(payload));
    may_throw();
    return text;
}

std::pair<int, std::string> take_entry(int id, std::string &name) { // expect: Basic make_pair_moves
    auto entry = std::make_pair(id, std::move(name));
    may_throw();
    return entry;
}

struct Shape {};
struct Circle : Shape {};

std::shared_ptr<Circle> take_circle(std::shared_ptr<Shape> &shape) { // expect: Basic pointer_cast_moves
    auto circle = std::static_pointer_cast<Circle>(std::move(shape));
    may_throw();
    return circle;
}

std::shared_ptr<Circle> share_circle(std::shared_ptr<Shape> &shape) { // expect: Strong pointer_cast_copies
    auto circle = std::static_pointer_cast<Circle>(shape);
    may_throw();
    return circle;
}

struct ByRank {
    bool operator()(int a, int b) const {
        may_throw();
        return a < b;
    }
};

bool is_ranked(const std::set<int, ByRank> &ranked, int id) { // expect: Strong find_throwing_comparator
    return ranked.find(id) != ranked.end();
}

void take_with_allocator(std::string &text) { // expect: Basic take_with_allocator
    std::string mine(std::move(text), std::allocator<char>());
    may_throw();
}

void take_as_alias(std::shared_ptr<Shape> &shape) { // expect: Basic take_as_alias
    std::shared_ptr<int> alias(std::move(shape), nullptr);
    may_throw();
}
