// Smart pointers and allocators.
#include "elements.hpp"
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>

using Unique = std::unique_ptr<Fragile>;
using Shared = std::shared_ptr<Fragile>;
struct Closer { void operator()(std::FILE *file) const { std::fclose(file); } };
struct Base { virtual ~Base() = default; int n = 0; };
struct Derived : Base { std::string name; };
struct Node : std::enable_shared_from_this<Node> { int n = 0; };

void unique_make(Unique &p) { p = std::make_unique<Fragile>(1); } // expect: Strong unique_make
void unique_reset(Unique &p) { p.reset(new Fragile(1)); } // expect: Strong unique_reset
void unique_reset_first(Unique &p) { p.reset(); p = std::make_unique<Fragile>(1); } // expect: Basic unique_reset_first
auto unique_local() { Unique p(new Fragile(1)); p->id = 2; may_throw(); return p; } // expect: Strong unique_local
void unique_released() { // expect: None/leak unique_released
    Fragile *raw = std::make_unique<Fragile>(1).release(); may_throw(); delete raw;
}
void unique_move(Unique &p, Unique &q) { p = std::move(q); } // expect: NoThrow unique_move
auto unique_null(Unique &p) { p = nullptr; return p == nullptr && !p; } // expect: NoThrow unique_null
void unique_write(const Unique &p) { p->id = 1; may_throw(); } // expect: Basic unique_write
void unique_write_own(Unique p) { p->id = 1; may_throw(); } // expect: Strong unique_write_own
void unique_upcast(std::unique_ptr<Base> &p) { p = std::make_unique<Derived>(); } // expect: Strong unique_upcast
void unique_array(std::size_t n) { // expect: Strong unique_array
    auto p = std::make_unique<int[]>(n); p[0] = 1; may_throw();
}
void unique_from_size(std::size_t n) { // expect: Strong unique_from_size
    auto p = std::make_unique<std::size_t>(n); may_throw();
}
void unique_closer() { // expect: Strong unique_closer
    std::unique_ptr<std::FILE, Closer> f(std::fopen("a", "r")); may_throw();
}
void unique_function() { // expect: Strong unique_function
    std::unique_ptr<void, void (*)(void *)> p(std::malloc(1), std::free); may_throw();
}
void unique_decltype() { // expect: Strong unique_decltype
    std::unique_ptr<std::FILE, int (*)(std::FILE *)> f(std::fopen("a", "r"), &std::fclose); may_throw();
}
void unique_lambda() { // expect: Strong unique_lambda
    auto d = [](int *p) { delete p; }; std::unique_ptr<int, decltype(d)> p(new int, d); may_throw();
}
void unique_deleter_writes(int &n) { // expect: Basic unique_deleter_writes
    auto d = [](int *p) { *p = 0; }; std::unique_ptr<int, decltype(d)> p(&n, d); may_throw();
}
void unique_borrowed(Fragile *&out) { // expect: None/dangling unique_borrowed
    auto p = std::make_unique<Fragile>(1); out = p.get(); may_throw(); p.release();
}

void shared_make(Shared &p) { p = std::make_shared<Fragile>(1); } // expect: Strong shared_make
void shared_adopt(Shared &p) { p.reset(new Fragile(1)); } // expect: Strong shared_adopt
auto shared_local() { // expect: Strong shared_local
    auto p = std::make_shared<Fragile>(1); p->id = 2; may_throw(); return p;
}
void shared_copy(Shared &p, const Shared &q) { p = q; } // expect: NoThrow shared_copy
void shared_copy_local(const Shared &p) { Shared q = p; may_throw(); } // expect: Strong shared_copy_local
void shared_write(Shared p) { p->id = 1; may_throw(); } // expect: Basic shared_write
void shared_reset(Shared &p) { p.reset(); may_throw(); } // expect: Basic shared_reset
void shared_from_unique(Shared &p, Unique &q) { p = std::move(q); } // expect: Strong shared_from_unique
void shared_deleter() { // expect: Strong shared_deleter
    std::shared_ptr<void> p(std::malloc(1), std::free); may_throw();
}
void shared_lambda() { // expect: Strong shared_lambda
    std::shared_ptr<int> p(new int, [](int *q) { delete q; }); may_throw();
}
void shared_deleter_writes(int &n) { // expect: Basic shared_deleter_writes
    std::shared_ptr<void> p(nullptr, [&n](void *) { n = 0; }); may_throw();
}
void shared_cast(const std::shared_ptr<Base> &p) { // expect: Basic shared_cast
    if (auto d = std::dynamic_pointer_cast<Derived>(p)) d->n = 1; may_throw();
}
void shared_alias(const Shared &p) { // expect: Basic shared_alias
    std::shared_ptr<int> id(p, &p->id); *id = 1; may_throw();
}
void shared_count(const Shared &p) { if (p.use_count() > 1) throw Fault(); } // expect: Strong shared_count
auto weak_lock(const std::weak_ptr<Fragile> &w) { // expect: NoThrow weak_lock
    auto p = w.lock(); return p ? p->id : 0;
}
void weak_write(const std::weak_ptr<Fragile> &w) { // expect: Basic weak_write
    if (auto p = w.lock()) p->id = 1; may_throw();
}
auto weak_promote(const std::weak_ptr<Fragile> &w) { return Shared(w); } // expect: Strong weak_promote
auto weak_assign(std::weak_ptr<Fragile> &w, const Shared &p) { // expect: NoThrow weak_assign
    w = p; return w.expired();
}
auto from_this(Node &node) { return node.shared_from_this(); } // expect: Strong from_this
void from_this_write(Node &node) { node.shared_from_this()->n = 1; may_throw(); } // expect: Basic from_this_write

void allocator_pair() { // expect: Strong allocator_pair
    std::allocator<int> a; int *p = a.allocate(1); a.deallocate(p, 1); may_throw();
}
void allocator_leak() { // expect: None/leak allocator_leak
    std::allocator<int> a; int *p = a.allocate(1); may_throw(); a.deallocate(p, 1);
}
auto allocator_traits(std::allocator<int> &a) { // expect: Strong allocator_traits
    return std::allocator_traits<std::allocator<int>>::allocate(a, 1);
}
auto raw_copy(const Fragile *from, std::size_t n) { // expect: Strong raw_copy
    std::allocator<Fragile> a; Fragile *p = a.allocate(n); try { std::uninitialized_copy(from, from + n, p); } catch (...) { a.deallocate(p, n); throw; } return p;
}
void raw_destroy(std::string *p, std::size_t n) { std::destroy(p, p + n); } // expect: NoThrow raw_destroy
