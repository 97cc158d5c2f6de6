// Raw pointers in the elements of containers, objects with several owners, and loops over nodes.
#include "prelude.hpp"
#include <algorithm>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

struct Layer { std::string name; int *mask = nullptr; };
struct OwningLayer { std::string name; int *mask = nullptr; ~OwningLayer() { delete mask; } };
struct SmartLayer { std::string name; std::unique_ptr<int> mask; };
void in_record() { std::vector<Layer> all(1); all[0].mask = new int; may_throw(); delete all[0].mask; } // expect: None/leak in_record
void in_owning_record() { std::vector<OwningLayer> all(1); all[0].mask = new int; may_throw(); } // expect: Strong in_owning_record
void in_smart_record() { std::vector<SmartLayer> all(1); all[0].mask.reset(new int); may_throw(); } // expect: Strong in_smart_record
void in_map(int k) { std::map<int, int *> all; int *&slot = all[k]; slot = new int; may_throw(); delete slot; } // expect: None/leak in_map
void in_smart_map(int k) { std::map<int, std::unique_ptr<int>> all; all[k] = std::make_unique<int>(); may_throw(); } // expect: Strong in_smart_map
void in_first_node(int k) { std::map<int, int *> all; all.try_emplace(k, nullptr); all.begin()->second = new int; may_throw(); delete all.begin()->second; } // expect: None/leak in_first_node
void in_optional_element() { std::vector<std::optional<int *>> all(1); all[0].emplace(nullptr); *all[0] = new int; may_throw(); delete *all[0]; } // expect: None/leak in_optional_element
void freed_by_index() { std::variant<int, int *> v; v.emplace<1>(new int); delete *std::get_if<1>(&v); may_throw(); } // expect: Strong freed_by_index
void set_by_index() { std::variant<int, int *> v; v.emplace<1>(nullptr); std::get<1>(v) = new int; delete std::get<1>(v); may_throw(); } // expect: Strong set_by_index
int held_alternative() { std::variant<int, double> v = 1; return std::get<int>(v) + std::get<0>(v); } // expect: NoThrow held_alternative
double other_alternative() { std::variant<int, double> v = 1; return std::get<1>(v); } // expect: Strong other_alternative
double visit_local(int n) { std::variant<int, double> v = 1; if (n) v = 0.5; return std::visit([](auto x) { return double(x); }, v); } // expect: NoThrow visit_local
struct Fragile { Fragile() { may_throw(); } Fragile(const Fragile &) {} };
void visit_after_failure() { std::variant<int, Fragile> v; try { v.emplace<1>(); } catch (...) {} std::visit([](auto &) {}, v); } // expect: Strong visit_after_failure
void visit_given(std::variant<int, Fragile> &v) { std::visit([](auto &) {}, v); } // expect: Strong visit_given

int open_spans;
struct Span { ~Span() { --open_spans; } };
struct Request { std::shared_ptr<Span> span; };
static void drop(std::shared_ptr<Span> &span) { span.reset(); }
void shared_in_member() { Request r{std::make_shared<Span>()}; may_throw(); } // expect: Basic shared_in_member
void shared_dropped_by_callee() { auto span = std::make_shared<Span>(); drop(span); may_throw(); } // expect: Basic shared_dropped_by_callee
void shared_in_function() { std::function<void()> f = [span = std::make_shared<Span>()] {}; may_throw(); } // expect: Basic shared_in_function
void shared_from_caller(const std::shared_ptr<Span> &span) { Request r{span}; may_throw(); } // expect: Strong shared_from_caller
struct Text { std::shared_ptr<std::string> chars; };
void shared_without_effect() { Text t{std::make_shared<std::string>()}; may_throw(); } // expect: Strong shared_without_effect

struct Node { std::unique_ptr<Node> next; };
void pop_if_any(std::vector<std::unique_ptr<int>> &v) { try { v.push_back(std::make_unique<int>(1)); may_throw(); } catch (...) { if (!v.empty()) v.pop_back(); throw; } } // expect: Basic pop_if_any
void renew_twice(std::unique_ptr<Node> &h, bool undo) { h = std::make_unique<Node>(); std::unique_ptr<Node> old; old.swap(h); if (undo) { h.swap(old); throw Fault{}; } may_throw(); } // expect: Basic renew_twice
void relink(std::unique_ptr<Node> &h) { { auto c = std::make_unique<Node>(); c->next = std::move(h); while (c) c = std::move(c->next); h.swap(c); } auto d = std::make_unique<Node>(); d->next = std::move(h); may_throw(); h.swap(d); } // expect: Basic relink

struct Scene {
    std::vector<int *> owned;
    std::vector<int> ids;

    void find_then_erase() { int *p = new int; try { owned.push_back(p); may_throw(); } catch (...) { auto at = std::find(owned.begin(), owned.end(), p); if (at != owned.end()) owned.erase(at); delete p; throw; } } // expect: Strong find_then_erase
    void find_and_forget() { int *p = new int; try { owned.push_back(p); may_throw(); } catch (...) { auto at = std::find(owned.begin(), owned.end(), p); if (at == owned.end()) owned.clear(); delete p; throw; } } // expect: None/dangling find_and_forget
    void reserved_for_map(const std::map<int, int> &in) { owned.reserve(owned.size() + in.size()); for (auto &[k, v] : in) owned.push_back(new int(v)); } // expect: Basic reserved_for_map
    void reserved_for_set(const std::set<int> &in) { ids.reserve(ids.size() + in.size()); for (int k : in) ids.push_back(k); } // expect: Strong reserved_for_set
    void reserved_too_little(const std::list<int> &in) { ids.reserve(ids.size() + in.size()); for (int k : in) { ids.push_back(k); ids.push_back(k); } } // expect: Basic reserved_too_little
};
void grows_while_walked(std::list<int> &all) { std::size_t left = all.size(); for (auto it = all.begin(); it != all.end(); ++it) { if (left-- == 0) throw Fault{}; try { all.push_back(1); } catch (...) { return; } } } // expect: Basic grows_while_walked
void begin_after_change(std::set<int> &all, std::set<int> &other) { if (!all.empty()) return; other.swap(other); try { other.insert(1); } catch (...) { return; } if (all.begin() != all.end()) throw Fault{}; } // expect: Basic begin_after_change

template <class F> struct Guard { F f; bool armed = true; ~Guard() { if (armed) f(); } };
template <class F> Guard(F) -> Guard<F>;
using Chain = std::unique_ptr<Node>;
void in_shared_block() { auto h = std::make_shared<int *>(nullptr); *h = new int; may_throw(); delete *h; } // expect: None/leak in_shared_block
void replace_new(Chain &h) { h = std::make_unique<Node>(); h.reset(new Node); may_throw(); } // expect: Basic replace_new
void clear_if_empty(std::vector<std::unique_ptr<int>> &v) { if (v.empty()) v.clear(); may_throw(); } // expect: Strong clear_if_empty
void graft(Chain &h) { if (h) h->next = std::make_unique<Node>(); Chain c = std::make_unique<Node>(); c->next = std::move(h); may_throw(); h.swap(c); } // expect: Basic graft
void cut_under_guard(Chain &h) { Chain old; old = std::move(h); if (old) old->next.reset(); Guard g{[&] { h = std::move(old); }}; may_throw(); g.armed = false; } // expect: Basic cut_under_guard
struct Slot {
    std::optional<std::unique_ptr<int>> held;
    void lend(int &n) { decltype(held) old; old = std::move(held); bool kept = false; Guard g{[&] { if (!kept) held.swap(old); }}; ++n; may_throw(); kept = true; } // expect: Basic lend
};

struct Sometimes { int *p; bool owns; ~Sometimes() { if (owns) delete p; } };
void owned_for_sure() { Sometimes s{new int, true}; may_throw(); } // expect: Strong owned_for_sure
void owned_perhaps(bool owns) { Sometimes s{new int, owns}; may_throw(); } // expect: Strong owned_perhaps assumed

void released_then_pushed(std::vector<int *> &v, std::unique_ptr<int> &u) { v.push_back(u.release()); } // expect: None/leak released_then_pushed
void pushed_then_released(std::vector<int *> &v, std::unique_ptr<int> &u) { v.push_back(u.get()); u.release(); may_throw(); } // expect: Basic pushed_then_released
void released_then_freed(Chain &u) { Node *raw = u.release(); may_throw(); delete raw; } // expect: None/leak released_then_freed
void released_to_owner(Chain &u) { Chain mine(u.release()); may_throw(); } // expect: Basic released_to_owner
void popped_then_freed(std::vector<int *> &v) { int *last = v.back(); v.pop_back(); may_throw(); delete last; } // expect: None/leak popped_then_freed
void popped_and_read(std::vector<int *> &v) { int *last = v.back(); v.pop_back(); may_throw(); ++*last; } // expect: Basic popped_and_read
void cleared_then_freed(int *&p) { int *old = p; p = nullptr; may_throw(); delete old; } // expect: None/leak cleared_then_freed
void replaced_then_freed(int *&p) { int *old = p; p = new int; delete old; may_throw(); } // expect: Basic replaced_then_freed
