// Which overriders a call can reach where a class has one base by two ways.
namespace shared {
struct Base { virtual void run() {} }; // expect: NoThrow Base::run
struct Left : virtual Base {};
struct Middle : virtual Base {};
struct Right : Middle { void run() override { throw 1; } }; // expect: Strong Right::run
struct Both : Left, Right {};
void start(Base &base) { base.run(); } // expect: Strong start
void direct(Left &left) { left.run(); } // expect: Strong direct
void passed(Left &left) { start(left); } // expect: Strong passed
} // namespace shared

namespace dominated {
struct Base { virtual void run() { throw 1; } }; // expect: Strong Base::run
struct Left : virtual Base {};
struct Right : virtual Base { void run() override {} }; // expect: NoThrow Right::run
struct Both : Left, Right {};
void start(Base &base) { base.run(); } // expect: Strong start
void passed(Both &both) { start(both); } // expect: NoThrow passed
} // namespace dominated

namespace repeated {
struct Base { virtual void run() {} }; // expect: NoThrow Base::run
struct Left : Base { void run() override {} }; // expect: NoThrow Left::run
struct Right : Base { void run() override { throw 1; } }; // expect: Strong Right::run
struct Both : Left, Right {};
void start(Base &base) { base.run(); } // expect: Strong start
void second(Both &both) { start(static_cast<Right &>(both)); } // expect: Strong second
void exact() { Both both; start(static_cast<Right &>(both)); } // expect: Strong exact
void across(Left &left) { start(static_cast<Right &>(static_cast<Both &>(left))); } // expect: Strong across
} // namespace repeated

namespace one_sided {
struct Base { virtual void run() { throw 1; } }; // expect: Strong Base::run
struct Left : Base {};
struct Right : Base { void run() override {} }; // expect: NoThrow Right::run
struct Both : Left, Right {};
void start(Base &base) { base.run(); } // expect: Strong start
void exact() { Both both; start(static_cast<Left &>(both)); } // expect: Strong exact
} // namespace one_sided
