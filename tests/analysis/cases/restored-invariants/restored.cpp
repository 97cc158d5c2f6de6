// A callee's paths restore different invariants, and are joined into one outcome.
#include "prelude.hpp"

struct Frame {
    int width, columns, height, rows;

    void fit_width() noexcept {}
    void fit_height() noexcept {}
    void fit(bool is_wide) noexcept { if (is_wide) fit_width(); else fit_height(); }

    void widen() { width++; may_throw(); fit(true); } // expect: None/out-of-sync widen
    void heighten() { height++; may_throw(); fit(false); } // expect: None/out-of-sync heighten
    void widen_then_fail() { width++; fit(true); may_throw(); columns++; } // expect: Basic widen_then_fail
    void heighten_then_fail() { height++; fit(false); may_throw(); rows++; } // expect: Basic heighten_then_fail
};
