// What generated functions work on. They are members of Fixture, declared by the macro MEMBERS.
#pragma once
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

struct Fault : std::exception {};
struct Refined : Fault {};
struct Other {};

// esaudit sees a plain conditional throw; the harness sees a fault point.
#ifdef HARNESS
bool fault_due() noexcept;
inline void may_throw() { if (fault_due()) throw Fault{}; }
template <class Error> void may_raise() { if (fault_due()) throw Error{}; }
#else
extern const volatile bool fault_due;
inline void may_throw() { if (fault_due) throw Fault{}; }
template <class Error> void may_raise() { if (fault_due) throw Error{}; }
#endif

inline unsigned checked(unsigned value) { may_throw(); return value; }

template <class Action> struct Guard {
    explicit Guard(Action action) : action(action) {}
    Guard(const Guard &) = delete;
    ~Guard() { if (armed) action(); }
    void dismiss() { armed = false; }
    Action action;
    bool armed = true;
};

struct Restore {
    explicit Restore(unsigned &place) : place(place), saved(place) {}
    ~Restore() { if (armed) place = saved; }
    void dismiss() { armed = false; }
    unsigned &place;
    unsigned saved;
    bool armed = true;
};

extern unsigned g;
extern std::vector<unsigned> gv;

#ifdef TOPICS
#include "extras.hpp"
#define WITH_TOPICS(...) __VA_ARGS__
#else
#define WITH_TOPICS(...)
#endif

struct State WITH_TOPICS(: Extras) {
    State() = default;
    State(const State &from)
        : WITH_TOPICS(Extras(from),) a(from.a), b(from.b), v(from.v), w(from.w), s(from.s), m(from.m),
          u(from.u ? new unsigned(*from.u) : nullptr) {}
    void swap(State &with) noexcept {
        WITH_TOPICS(Extras::swap(with);)
        std::swap(a, with.a);
        std::swap(b, with.b);
        v.swap(with.v);
        w.swap(with.w);
        s.swap(with.s);
        m.swap(with.m);
        u.swap(with.u);
    }

    unsigned a = 0, b = 0;
    std::vector<unsigned> v, w;
    std::string s;
    std::map<unsigned, unsigned> m;
    std::unique_ptr<unsigned> u;
};

#define PARAMS State &o, unsigned &r, unsigned *p, unsigned k \
    WITH_TOPICS(, unsigned n, std::reference_wrapper<unsigned> wrapped, Handle handle, const unsigned &seen)
#define ARGS o, r, p, k WITH_TOPICS(, n, wrapped, handle, seen)

#ifdef MEMBERS
struct Fixture : State {
    Fixture() = default;
    explicit Fixture(const State &from) : State(from) {}
    MEMBERS
};
#endif

#ifdef HARNESS
// A function under test. The table ends with a null name.
struct Subject {
    const char *name;
    void (*call)(State &self, PARAMS);
};
extern const Subject subjects[];
State *make_fixture();
void drop_fixture(State *fixture);
#endif
