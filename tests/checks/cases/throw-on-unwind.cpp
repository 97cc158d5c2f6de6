struct Error {};
void unknown();
int state;
void fail(int n) { if (n) throw Error(); }
template <class F> struct Guard { F f; ~Guard() { f(); } };
template <class F> Guard(F) -> Guard<F>;
struct Loud { int n; ~Loud() noexcept(false) { fail(n); } };

void throwing_guard(int a, int b) { Guard guard{[a] { fail(a); }}; fail(b); } // reported
void loud_local(int a, int b) { Loud loud{a}; fail(b); } // reported

void quiet_guard(int b) { Guard guard{[] { state = 0; }}; fail(b); }
void catching_guard(int a, int b) { Guard guard{[a] { try { fail(a); } catch (...) {} }}; fail(b); }
void guessing_guard(int b) { Guard guard{[] { unknown(); }}; fail(b); }
void nothing_unwinds(int a) { Loud loud{a}; state = 1; }
