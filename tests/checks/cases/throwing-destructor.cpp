void fail(int n) { if (n) throw n; }
void unknown();
struct Loud { int n; ~Loud() noexcept(false) { fail(n); } }; // reported
struct Holder { Loud loud; ~Holder() {} }; // reported
struct Pooled { static void operator delete(void *p) noexcept(false) { fail(p != nullptr); } }; // reported
struct Unsure { ~Unsure() noexcept(false) { unknown(); } }; // noted

struct Careful { int n; ~Careful() noexcept(false) { try { fail(n); } catch (...) {} } };
struct Terminates { int n; ~Terminates() { fail(n); } };
