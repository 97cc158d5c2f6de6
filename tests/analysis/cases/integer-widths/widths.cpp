// Narrowing, wrap-around and bit-fields, and the everyday code that must stay as precise as it is.
#include "prelude.hpp"
#include <cstddef>
#include <cstdint>
#include <vector>

using Numbers = std::vector<int>;
int negative_count(const Numbers &v) { int n = int(v.size()); if (n < 0) throw Fault{}; return n; } // expect: Strong negative_count
int bounded_count(const Numbers &v) { if (v.size() > 1000) return 0; int n = int(v.size()); if (n < 0) throw Fault{}; return n; } // expect: NoThrow bounded_count
void stored_count(const Numbers &v, std::uint32_t &n) { n = std::uint32_t(v.size()); if (n != v.size()) throw Fault{}; } // expect: Basic stored_count
int sum_up(const Numbers &v) { int s = 0; for (int i = 0; i < int(v.size()); ++i) s += v.at(i); return s; } // expect: NoThrow sum_up
int sum_down(const Numbers &v) { int s = 0; for (int i = int(v.size()) - 1; i >= 0; --i) s += v.at(i); return s; } // expect: NoThrow sum_down
int sum_unsigned(const Numbers &v) { int s = 0; for (unsigned i = 0; i < v.size(); ++i) s += v.at(i); return s; } // expect: NoThrow sum_unsigned
int sum_pairs(const Numbers &v) { int s = 0; for (std::size_t i = 0; i + 1 < v.size(); ++i) s += v.at(i + 1); return s; } // expect: NoThrow sum_pairs
int first_if_any(const Numbers &v) { int n = int(v.size()); return n == 0 ? 0 : v.at(0); } // expect: NoThrow first_if_any
void truncate_to_int(Numbers &v) { int n = int(v.size()); try { v.push_back(1); may_throw(); } catch (...) { v.resize(n); throw; } } // expect: Strong truncate_to_int assumed
void reserved_for_int(Numbers &v, const Numbers &in) { const Numbers copy = in; v.reserve(v.size() + copy.size()); for (int i = 0; i < int(copy.size()); ++i) v.push_back(i); } // expect: Strong reserved_for_int

int wrapped_range(const Numbers &v, std::size_t at, std::size_t n) { return n > 0 && at + n <= v.size() ? v.at(at) : 0; } // expect: Strong wrapped_range
int checked_range(const Numbers &v, std::size_t at, std::size_t n) { return at < v.size() && n <= v.size() - at ? v.at(at) : 0; } // expect: NoThrow checked_range
int same_sum(const Numbers &v, std::size_t at, std::size_t n) { return at + n < v.size() ? v.at(at + n) : 0; } // expect: NoThrow same_sum
void wrapped_limit(unsigned a, unsigned b, unsigned most) { if (a + b <= most && a > most) throw Fault{}; } // expect: Strong wrapped_limit
void widened_sum(std::uint32_t a) { std::uint64_t next = a + 1; if (next == 0) throw Fault{}; } // expect: Strong widened_sum
void counter_wraps(const volatile bool &more) { std::uint32_t n = 0; while (more) if (++n == 0) throw Fault{}; } // expect: Strong counter_wraps
void sign_changes(unsigned n) { if (int(n) < 0) throw Fault{}; } // expect: Strong sign_changes
void byte_is_small(int n) { if (static_cast<unsigned char>(n) > 255) throw Fault{}; } // expect: NoThrow byte_is_small

struct Bits { unsigned low : 3; int signed_low : 4; };
void bits_cut(Bits &b) { b.low = 8; if (b.low != 8) throw Fault{}; } // expect: Basic bits_cut
void bits_fit(Bits &b) { b.low = 7; if (b.low != 7) throw Fault{}; } // expect: NoThrow bits_fit
void bits_added(Bits &b) { b.low = 7; b.low += 1u; if (b.low <= 7) throw Fault{}; } // expect: Basic bits_added
void bits_assigned(Bits &b, int n) { if ((b.signed_low = n) != n) throw Fault{}; } // expect: Basic bits_assigned
void bits_stepped(Bits &b) { b.low = 7; if (++b.low != 8) throw Fault{}; } // expect: Basic bits_stepped
void bits_undone(Bits &b) { ++b.low; try { may_throw(); } catch (...) { --b.low; throw; } } // expect: Strong bits_undone

template <class F> struct Guard { F f; bool armed = true; ~Guard() { if (armed) f(); } };
template <class F> Guard(F) -> Guard<F>;
struct Meter {
    unsigned level;
    void undo_skipped() { ++level; Guard g{[&] { if (level > 0) --level; }}; may_throw(); g.armed = false; } // expect: Basic undo_skipped
};
void wraps_before_widening(std::uint64_t &total, unsigned n) { total += n + 1; try { may_throw(); } catch (...) { total -= n; --total; throw; } } // expect: Basic wraps_before_widening
void same_amount(std::uint64_t &total, unsigned n) { total += n + 1; try { may_throw(); } catch (...) { total -= n + 1; throw; } } // expect: Strong same_amount
int before_index(const Numbers &v, unsigned i) { return i > 0 && i <= v.size() ? v.at(i - 1) : 0; } // expect: NoThrow before_index
static void store_checked(Bits &b, int n) { if ((b.signed_low = n) != n) throw Fault{}; }
void too_wide_for_callee(Bits &b) { store_checked(b, 100); } // expect: Basic too_wide_for_callee
void fits_for_callee(Bits &b) { store_checked(b, -3); } // expect: NoThrow fits_for_callee
