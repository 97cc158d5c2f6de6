#include <functional>
#include <memory>

void risky(int n) { if (n) throw n; }
std::function<void(int)> callback;

auto returned() { return [](int n) { int *p = new int; risky(n); delete p; }; } // reported
void stored() { callback = [](int n) { int *p = new int; risky(n); delete p; }; } // reported
auto nested = [] { return [](int n) { int *p = new int; risky(n); delete p; }; }; // reported

auto owned() { return [](int n) { auto p = std::make_unique<int>(); risky(n); }; }
void called(int n) { [n] { int *p = new int; risky(n); delete p; }(); }
auto has_a_row = [](int n) { int *p = new int; risky(n); delete p; };
