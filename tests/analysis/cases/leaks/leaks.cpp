#include "prelude.hpp"
#include <cstdlib>
#include <cstdio>
#include <vector>
#include <memory>
#include <fcntl.h>
#include <unistd.h>
#include <sys/socket.h>
#include <string>
#include <utility>
#include <new>
struct Node { int x = 0; Node *next = nullptr; };
struct Bag { std::vector<Node *> raw; std::vector<std::unique_ptr<Node>> own; Node *one = nullptr;
void adopt_first(Node *n) { std::unique_ptr<Node> u(n); own.push_back(std::move(u)); }
void keep_late(Node *n) { may_throw(); one = n; }
void keep_early(Node *n) { one = n; may_throw(); }
void keep_or_free(Node *n) { try { raw.push_back(n); } catch (...) { delete n; throw; } }
void via_adopt() { adopt_first(new Node); } // expect: Strong via_adopt
void via_keep_late() { keep_late(new Node); } // expect: None/leak via_keep_late
void via_keep_early() { keep_early(new Node); } // expect: Basic via_keep_early
void via_keep_or_free() { keep_or_free(new Node); } // expect: Strong via_keep_or_free
void emplace_raw() { own.emplace_back(new Node); } // expect: None/leak emplace_raw
void emplace_reserved() { own.reserve(own.size() + 1); own.emplace_back(new Node); } // expect: Strong emplace_reserved
void release_into() { auto u = std::make_unique<Node>(); raw.push_back(u.release()); } // expect: None/leak release_into
void release_after() { auto u = std::make_unique<Node>(); raw.push_back(u.get()); u.release(); } // expect: Strong release_after
void get_then_throw() { auto u = std::make_unique<Node>(); raw.push_back(u.get()); may_throw(); u.release(); } // expect: None/dangling get_then_throw
void delete_then_new() { delete one; one = new Node; } // expect: None/dangling delete_then_new
void delete_null_new() { delete one; one = nullptr; one = new Node; } // expect: Basic delete_null_new
void new_then_delete() { auto *n = new Node; delete std::exchange(one, n); } // expect: Strong new_then_delete
void delete_each() { for (Node *n : raw) delete n; may_throw(); raw.clear(); } // expect: None/dangling delete_each
void delete_each_cleared() { for (Node *n : raw) delete n; raw.clear(); may_throw(); } // expect: Basic delete_each_cleared
void publish_local() { Node n; one = &n; may_throw(); one = nullptr; } // expect: None/dangling publish_local
void handler_frees_published() { one = new Node; try { may_throw(); } catch (...) { delete one; throw; } } // expect: None/dangling handler_frees_published
};
static void free_late(Node *n) { may_throw(); delete n; }
static void free_early(Node *n) { delete n; may_throw(); }
static void look(const Node *n) { if (n->x) may_throw(); may_throw(); }
static Node *make() { return new Node; }
static void make_out(Node **o) { *o = new Node; }
void via_free_late() { free_late(new Node); } // expect: None/leak via_free_late
void via_free_early() { free_early(new Node); } // expect: Strong via_free_early
void via_look() { Node *n = make(); look(n); delete n; } // expect: None/leak via_look
void via_look_owned() { std::unique_ptr<Node> n(make()); look(n.get()); } // expect: Strong via_look_owned
void via_out() { Node *n; make_out(&n); may_throw(); delete n; } // expect: None/leak via_out
void calls_leaker() { via_look(); } // expect: None/callee calls_leaker
void swallows_leaker() { try { via_look(); } catch (...) {} } // expect: NoThrow swallows_leaker
void second_new() { Node *a = new Node, *b = new Node; delete a; delete b; } // expect: None/leak second_new
void second_nothrow() { Node *a = new Node, *b = new (std::nothrow) Node; delete a; delete b; } // expect: Strong second_nothrow
int fd_failed(const char *p) { int fd = open(p, O_RDONLY); if (fd < 0) throw Fault{}; return fd; } // expect: Strong fd_failed
int fd_failed_eq(const char *p) { int fd; if ((fd = open(p, O_RDONLY)) == -1) throw Fault{}; return fd; } // expect: Strong fd_failed_eq
int fd_two(const char *p) { int a = fd_failed(p); int b = fd_failed(p); close(a); return b; } // expect: None/leak fd_two
int socket_checked() { int s = socket(AF_UNIX, SOCK_STREAM, 0); if (s < 0) throw Fault{}; may_throw(); return s; } // expect: None/leak socket_checked
struct Fd { int fd; ~Fd() { if (fd >= 0) close(fd); } };
void fd_owned(const char *p) { Fd f{open(p, O_RDONLY)}; may_throw(); } // expect: Strong fd_owned
void fd_owned_late(const char *p) { int d = open(p, O_RDONLY); may_throw(); Fd f{d}; } // expect: None/leak fd_owned_late
void file_owned(const char *p) { std::unique_ptr<FILE, int (*)(FILE *)> f(fopen(p, "r"), fclose); may_throw(); } // expect: Strong file_owned
std::string file_name(const char *p) { FILE *f = fopen(p, "r"); if (!f) throw Fault{}; std::string s(p); fclose(f); return s; } // expect: None/leak file_name
void typed_cleanup(std::size_t n) { void *p = malloc(n); try { may_throw(); std::vector<int> v(n); } catch (const Fault &) { free(p); throw; } free(p); } // expect: None/leak typed_cleanup
void shared_adopts() { Node *n = new Node; std::shared_ptr<Node> s(n); may_throw(); } // expect: Strong shared_adopts
struct Buf { char *data = nullptr; std::vector<int> v; int *cur = nullptr; std::string text; const char *view = nullptr;
void grow_late(std::size_t n) { char *p = (char *)realloc(data, n); if (!p) throw Fault{}; may_throw(); data = p; } // expect: None/dangling grow_late
void grow(std::size_t n) { char *p = (char *)realloc(data, n); if (!p) throw Fault{}; data = p; } // expect: Strong grow
void grow_then(std::size_t n) { char *p = (char *)realloc(data, n); if (!p) throw Fault{}; data = p; may_throw(); } // expect: Basic grow_then
void cursor_stale() { cur = v.data(); v.push_back(1); may_throw(); cur = v.data(); } // expect: None/dangling cursor_stale
void cursor_fresh() { v.push_back(1); cur = v.data(); may_throw(); } // expect: Basic cursor_fresh
void view_of_local() { std::string s(40, 'x'); view = s.c_str(); may_throw(); text = std::move(s); view = text.c_str(); } // expect: None/dangling view_of_local
void rebuild(const char *x) { text.~basic_string(); new (&text) std::string(x); } // expect: None/dangling rebuild
};
struct Pub; Pub *current; std::vector<Pub *> all;
struct Pub { std::string s;
Pub(int) { current = this; may_throw(); } // expect: None/dangling Pub
Pub(char) { may_throw(); current = this; } // expect: Strong Pub
Pub(long) { all.push_back(this); } // expect: Strong Pub
Pub(short) { all.push_back(this); s.assign(99, 'x'); } // expect: None/dangling Pub
Pub(double) { all.push_back(this); try { may_throw(); } catch (...) { all.pop_back(); throw; } } // expect: Strong Pub
};
struct Two { int *a = nullptr, *b = nullptr; Two() noexcept {} ~Two() { delete a; delete b; }
Two(int) : a(new int), b(new int) {} // expect: None/leak Two
Two(char) : Two() { a = new int; b = new int; } // expect: Strong Two
Two(long) { a = new int; may_throw(); } // expect: None/leak Two
Two(short) { a = new int; try { may_throw(); } catch (...) { delete a; throw; } } // expect: Strong Two
};
struct NoDtor { int *a = nullptr; NoDtor() noexcept {}
NoDtor(int) : NoDtor() { a = new int; may_throw(); } // expect: None/leak NoDtor
};
struct Kid; struct Parent { std::vector<Kid *> kids; }; struct Kid { explicit Kid(Parent &p) { p.kids.push_back(this); } };
void parented(Parent &p) { Kid *k = new Kid(p); may_throw(); (void)k; } // expect: Basic parented
void elsewhere(Node *);
void to_unknown() { Node *n = new Node; elsewhere(n); may_throw(); } // expect: Strong to_unknown assumed
