#include "prelude.hpp"
#include <vector>
#include <map>
#include <utility>
struct T { std::vector<int> keys, vals; int hits = 0;
void add(int k) { keys.push_back(k); vals.push_back(k); } // expect: None/out-of-sync add
void add_reserved(int k) { vals.reserve(vals.size() + 1); keys.push_back(k); vals.push_back(k); } // expect: Strong add_reserved
void add_wrong_reserve(int k) { keys.reserve(keys.size() + 1); keys.push_back(k); vals.push_back(k); } // expect: None/out-of-sync add_wrong_reserve
void drain() { while (!keys.empty()) { may_throw(); keys.pop_back(); vals.pop_back(); } } // expect: Basic drain
void drain_mid() { while (!keys.empty()) { keys.pop_back(); may_throw(); vals.pop_back(); } } // expect: None/out-of-sync drain_mid
void assign(const T &o) { keys = o.keys; vals = o.vals; } // expect: None/out-of-sync assign
void wipe_then() { keys.clear(); vals.clear(); may_throw(); } // expect: Basic wipe_then
void second_step() { keys.pop_back(); vals.pop_back(); keys.pop_back(); may_throw(); vals.pop_back(); } // expect: None/out-of-sync second_step
void repair_by_clear(int k) { try { add(k); } catch (...) { keys.clear(); vals.clear(); throw; } } // expect: Basic repair_by_clear
void loop_add(int n) { while (n--) add(n); } // expect: None/callee loop_add
};
T build(int n) { T t; while (n--) t.add(n); return t; } // expect: Strong build
void via_ref(T &t) { T &r = t; r.add(1); } // expect: None/callee via_ref
struct C { std::vector<int> xs; int sum = 0; void fix() noexcept { sum = 0; for (int x : xs) sum += x; }
void one(int x) { xs.push_back(x); fix(); } // expect: Strong one
void many(int n) { while (n--) xs.push_back(n); fix(); } // expect: None/out-of-sync many
void many_each(int n) { while (n--) { xs.push_back(n); fix(); } } // expect: Basic many_each
void many_handled(int n) { try { while (n--) xs.push_back(n); } catch (...) { fix(); throw; } fix(); } // expect: Basic many_handled
struct G { C &c; ~G() { c.fix(); } };
void many_guarded(int n) { G g{*this}; while (n--) xs.push_back(n); } // expect: Basic many_guarded
void callee_fixed(int n) { try { many(n); } catch (...) { fix(); throw; } } // expect: Basic callee_fixed
void sum_first(int x) { sum += x; xs.push_back(x); } // expect: None/out-of-sync sum_first
void running(int n) { while (n--) { xs.push_back(n); sum += n; } } // expect: Basic running
};

// A step that begins at one of several sites, whose paths merge before it ends.
inline void allocate() { delete new int; }
struct Books { int left, right;
void in_first(int a) { if (a) { left = 1; allocate(); } else { left = 1; } right = 1; } // expect: None/out-of-sync in_first
void in_second(int a) { if (a) { left = 1; } else { left = 1; allocate(); } right = 1; } // expect: None/out-of-sync in_second
void in_middle(int a) { if (a == 1) { left = 1; } else if (a == 2) { left = 1; allocate(); } else { left = 1; } right = 1; } // expect: None/out-of-sync in_middle
void in_loop(int n) { while (n--) { if (n & 1) { left = 1; } else { left = 1; allocate(); } } right = 1; } // expect: None/out-of-sync in_loop
void alone_first(int a) { if (a) { left = 1; allocate(); return; } left = 1; allocate(); right = 1; } // expect: None/out-of-sync alone_first
void alone_last(int a) { if (a) { left = 1; allocate(); right = 1; return; } left = 1; allocate(); } // expect: None/out-of-sync alone_last
void only_alone(int a) { if (a) { left = 1; allocate(); return; } left = 1; right = 1; } // expect: Basic only_alone
void after_both(int a) { if (a) { left = 1; } else { left = 1; } right = 1; allocate(); } // expect: Basic after_both
};
