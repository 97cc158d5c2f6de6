// An object is at least of the class that it is declared with, also where it has been passed on as a base.
#include <utility>
namespace declared {

struct Sink {
    virtual void put(int) = 0;
    void put_twice(int n) { put(n); put(n - 1); } // expect: Basic Sink::put_twice
};
struct Failing : Sink {
    int last = 0;
    void put(int n) override { if (n < 0) throw n; last = n; } // expect: Strong Failing::put
    void fill(int n) { put_twice(n); } // expect: Basic Failing::fill
};
struct Quiet : Sink {
    void put(int) override {} // expect: NoThrow Quiet::put
    void fill() { put_twice(1); } // expect: NoThrow Quiet::fill
};
struct Open : Sink {
    void put(int) override {} // expect: NoThrow Open::put
    void fill() { put_twice(1); } // expect: Strong Open::fill
};
struct Closed : Open {
    void put(int) override { throw 1; } // expect: Strong Closed::put
};

void feed(Sink *sink) { sink->put(-1); } // expect: Strong feed
void relay(Sink &sink) { feed(&sink); } // expect: Strong relay
int *no_leak(Quiet *sink) { int *p = new int; relay(*sink); return p; } // expect: Strong no_leak
int *leak(Open *sink) { int *p = new int; relay(*sink); return p; } // expect: None/leak leak
void converted(Quiet &quiet) { Sink &sink = quiet; sink.put(-1); } // expect: NoThrow converted
void either(Quiet &a, Open &b, bool first) { feed(first ? static_cast<Sink *>(&a) : &b); } // expect: Strong either
void trailing(Quiet *quiet) { feed(reinterpret_cast<Sink *>(quiet + 1)); } // expect: Strong trailing

struct Holder {
    Quiet member;
    Quiet *pointer;
    Sink *any;
    void use_member() { feed(&member); } // expect: NoThrow Holder::use_member
    void use_pointer() { feed(pointer); } // expect: NoThrow Holder::use_pointer
    void use_any() { feed(any); } // expect: Strong Holder::use_any
};

// Very many declared classes do not crowd out an exact one.
void drain(Sink &sink) { sink.put(-1); } // expect: Strong drain
template <int N> struct Numbered : Quiet {};
template <int N> void drain_one(Numbered<N> *sink) { drain(*sink); } // expect: Strong drain_one
template <int... N> void drain_each(std::integer_sequence<int, N...>) { (drain_one<N>(nullptr), ...); } // expect: Strong drain_each
void drain_all() { drain_each(std::make_integer_sequence<int, 80>{}); } // expect: Strong drain_all
void drain_exact() { Open sink; drain(sink); } // expect: NoThrow drain_exact

// An overrider without a body is still the one that runs.
struct Plain {
    virtual void run() {} // expect: NoThrow Plain::run
};
struct Elsewhere : Plain {
    void run() override;
};
void start(Plain &plain) { plain.run(); } // expect: Basic start assumed
void start_elsewhere(Elsewhere &it) { start(it); } // expect: Basic start_elsewhere assumed

} // namespace declared
