// std::stack, std::queue and std::priority_queue.
#include "elements.hpp"
#include <queue>
#include <stack>
#include <string>

void stack_push(std::stack<std::string> &s) { s.push("a"); } // expect: Strong stack_push
void stack_push_twice(std::stack<int> &s) { s.push(1); s.emplace(2); } // expect: Basic stack_push_twice
auto stack_pop(std::stack<int> &s) { // expect: NoThrow stack_pop
    if (s.empty()) return 0; int top = s.top(); s.pop(); return top;
}
void stack_undo(std::stack<int> &s) { // expect: Strong stack_undo
    s.push(1); try { may_throw(); } catch (...) { s.pop(); throw; }
}
void stack_unbalanced(std::stack<int> &s) { // expect: None/unbalanced stack_unbalanced
    s.push(1); may_throw(); s.pop();
}
auto stack_local() { std::stack<int> s; s.push(1); s.push(2); return s.size(); } // expect: Strong stack_local
void queue_push(std::queue<Fragile> &q) { q.emplace(1); } // expect: Strong queue_push
auto queue_copy_then_pop(std::queue<std::string> &q) { // expect: Strong queue_copy_then_pop
    std::string s = q.front(); q.pop(); return s;
}
void queue_pop_then_throw(std::queue<int> &q) { q.pop(); may_throw(); } // expect: Basic queue_pop_then_throw
void queue_swap(std::queue<int> &q, std::queue<int> &r) { q.swap(r); } // expect: NoThrow queue_swap
void heap_push(std::priority_queue<int> &q) { q.push(1); } // expect: Strong heap_push
void heap_push_string(std::priority_queue<std::string> &q) { q.push("a"); } // expect: Strong heap_push_string
auto heap_pop(std::priority_queue<int> &q) { int top = q.top(); q.pop(); return top; } // expect: NoThrow heap_pop
void heap_push_throwing(std::priority_queue<int, std::vector<int>, ThrowingLess> &q) { // expect: Basic heap_push_throwing
    q.push(1);
}
void heap_pop_fragile(std::priority_queue<Fragile> &q) { q.pop(); } // expect: Basic heap_pop_fragile
