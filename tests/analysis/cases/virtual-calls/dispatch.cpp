// A method with so many overriders that they are summarised together.
#include "prelude.hpp"

struct Step {
    virtual ~Step() = default;
    virtual int read() const = 0;
    virtual void write(int &out) const = 0;
    virtual void fail(int &out) const = 0;
};

template <int N> struct Plain : Step {
    int read() const override { return N; }
    void write(int &) const override {}
    void fail(int &) const override {}
};

template struct Plain<0>;
template struct Plain<1>;
template struct Plain<2>;
template struct Plain<3>;
template struct Plain<4>;
template struct Plain<5>;
template struct Plain<6>;
template struct Plain<7>;
template struct Plain<8>;
template struct Plain<9>;
template struct Plain<10>;
template struct Plain<11>;
template struct Plain<12>;
template struct Plain<13>;

struct Odd : Step {
    int read() const override { // expect: Strong read
        may_throw();
        return 0;
    }
    void write(int &out) const override { out = 1; } // expect: NoThrow write
    void fail(int &out) const override { // expect: Basic fail
        out = 1;
        may_throw();
    }
};

int reads(const Step &step) { return step.read(); } // expect: Strong reads
void writes(const Step &step, int &out) { step.write(out); } // expect: NoThrow writes
void fails(const Step &step, int &out) { step.fail(out); } // expect: Basic fails

void fails_on_a_local(const Step &step) { // expect: Strong fails_on_a_local
    int mine = 0;
    step.fail(mine);
}

void fails_for_a_known_type(int &out) { // expect: NoThrow fails_for_a_known_type
    Plain<0> plain;
    const Step &step = plain;
    step.fail(out);
}
