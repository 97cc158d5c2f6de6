#pragma once
inline void fail(int n) { if (n == 7) throw n; }
inline void hold(int n) { int *kept = new int(n); fail(n); delete kept; }
struct Till { int sum; void add(int n) { sum += n; fail(n); } };
void notify();
