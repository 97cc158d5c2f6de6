#include "prelude.hpp"
#include <memory>
struct I { int n = 0; virtual ~I() = default; virtual void f() { may_throw(); } virtual void q() noexcept {} virtual void none() = 0; };
void seen(I &i) { i.f(); } // expect: Strong seen assumed
void promised(I &i) { i.q(); } // expect: NoThrow promised
void unseen(I &i) { i.none(); } // expect: Basic unseen assumed
