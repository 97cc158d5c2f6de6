// std::deque, std::list and std::forward_list.
#include "elements.hpp"
#include <deque>
#include <forward_list>
#include <list>
#include <memory>
#include <string>

using Deque = std::deque<Fragile>;
using List = std::list<Fragile>;

void deque_push_back(Deque &d, const Fragile &f) { d.push_back(f); } // expect: Strong deque_push_back
void deque_emplace_front(Deque &d) { d.emplace_front(1); } // expect: Strong deque_emplace_front
void deque_insert_first(Deque &d, const Fragile &f) { d.insert(d.begin(), f); } // expect: Strong deque_insert_first
void deque_insert_last(Deque &d, const Fragile &f) { d.insert(d.end(), f); } // expect: Strong deque_insert_last
void deque_insert_inside(Deque &d, const Fragile &f) { // expect: Basic deque_insert_inside
    d.insert(d.begin() + 1, f);
}
void deque_insert_int(std::deque<int> &d) { d.insert(d.begin() + 1, 1); } // expect: Strong deque_insert_int
void deque_erase_inside(Deque &d) { d.erase(d.begin() + 1); } // expect: Basic deque_erase_inside
void deque_erase_string(std::deque<std::string> &d) { d.erase(d.begin() + 1); } // expect: NoThrow deque_erase_string
void deque_pop(Deque &d) { d.pop_front(); d.pop_back(); } // expect: NoThrow deque_pop
auto deque_sum(const std::deque<int> &d) { // expect: NoThrow deque_sum
    int all = 0; for (int x : d) all += x; return all + d[0];
}
void deque_write(std::deque<int> &d) { *(d.begin() + 2) = 1; may_throw(); } // expect: Basic deque_write
void deque_write_last(std::deque<int> &d) { *(d.end() - 1) = 1; may_throw(); } // expect: Basic deque_write_last
void deque_resize(Deque &d) { d.resize(9); } // expect: Basic deque_resize
void deque_undo(std::deque<int> &d) { // expect: Strong deque_undo
    d.push_front(1); try { may_throw(); } catch (...) { d.pop_front(); throw; }
}
void deque_wrong_undo(std::deque<int> &d) { // expect: Basic deque_wrong_undo
    d.push_front(1); try { may_throw(); } catch (...) { d.pop_back(); throw; }
}

auto list_empty() { return List(); } // expect: NoThrow list_empty
auto list_copy(const List &l) { return l; } // expect: Strong list_copy
void list_push(List &l, const Fragile &f) { l.push_back(f); } // expect: Strong list_push
void list_insert(List &l, const Fragile &f) { l.insert(l.begin(), f); } // expect: Strong list_insert
void list_emplace(List &l) { l.emplace(l.begin(), 1); } // expect: Strong list_emplace
void list_insert_range(List &l, const List &m) { // expect: Strong list_insert_range
    l.insert(l.end(), m.begin(), m.end());
}
void list_insert_filled(List &l, const Fragile &f) { l.insert(l.end(), 3, f); } // expect: Strong list_insert_filled
void list_undo(List &l, const Fragile &f) { // expect: Strong list_undo
    auto i = l.insert(l.begin(), f); try { may_throw(); } catch (...) { l.erase(i); throw; }
}
void list_insert_then_throw(List &l, const Fragile &f) { // expect: Basic list_insert_then_throw
    l.insert(l.begin(), f); may_throw();
}
void list_erase(List &l) { l.erase(l.begin()); } // expect: NoThrow list_erase
void list_erase_some(List &l) { // expect: NoThrow list_erase_some
    for (auto i = l.begin(); i != l.end();) i = i->id ? l.erase(i) : std::next(i);
}
void list_splice(List &l, List &m) { l.splice(l.end(), m); } // expect: NoThrow list_splice
void list_build_and_splice(List &l) { // expect: Strong list_build_and_splice
    List m; m.emplace_back(1); m.emplace_back(2); l.splice(l.end(), m);
}
void list_splice_out(List &l) { List m; m.splice(m.end(), l); may_throw(); } // expect: Basic list_splice_out
void list_sort(List &l) { l.sort(); l.reverse(); l.unique(); } // expect: NoThrow list_sort
void list_sort_throwing(std::list<int> &l) { l.sort(ThrowingLess()); } // expect: Basic list_sort_throwing
void list_remove_if(List &l) { // expect: NoThrow list_remove_if
    l.remove_if([](const Fragile &f) { return f.id == 0; });
}
void list_write_last(List &l) { std::prev(l.end())->id = 1; may_throw(); } // expect: Basic list_write_last
void list_write_backwards(List &l) { l.rbegin()->id = 1; may_throw(); } // expect: Basic list_write_backwards
void list_assign(List &l, const List &m) { l = m; } // expect: Basic list_assign
void list_move_assign(List &l, List &m) { l = std::move(m); } // expect: NoThrow list_move_assign
void list_push_owner(std::list<std::unique_ptr<int>> &l) { // expect: Strong list_push_owner
    l.push_back(std::make_unique<int>());
}

void forward_push(std::forward_list<Fragile> &l) { l.emplace_front(1); } // expect: Strong forward_push
void forward_insert(std::forward_list<Fragile> &l, const Fragile &f) { // expect: Strong forward_insert
    l.insert_after(l.before_begin(), f);
}
void forward_erase(std::forward_list<Fragile> &l) { // expect: NoThrow forward_erase
    l.erase_after(l.begin()); l.pop_front();
}
void forward_write(std::forward_list<int> &l) { // expect: Basic forward_write
    for (int &x : l) { x = 1; may_throw(); }
}
