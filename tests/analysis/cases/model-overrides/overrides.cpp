// Library functions that call the program's overrides and allocators.
#include "prelude.hpp"
#include <future>
#include <memory_resource>
#include <sstream>
#include <streambuf>
#include <sys/mman.h>
#include <vector>

struct Feed final : std::streambuf { int fetched = 0; int_type underflow() override { may_throw(); return ++fetched; } };
struct Zeros final : std::streambuf { int_type underflow() override { return 0; } };
struct Sink : std::streambuf { int written = 0; int_type overflow(int_type c) override { ++written; may_throw(); return c; } };
struct Buffered : std::stringbuf {};
int next_fed(Feed &feed) { return feed.sbumpc(); } // expect: Strong next_fed
int next_zero(Zeros &zeros) { return zeros.sbumpc(); } // expect: NoThrow next_zero
long several_fed(Feed &feed) { char out[4]; return feed.sgetn(out, 4); } // expect: Basic several_fed
int put_one(Sink &sink) { return sink.sputc('a'); } // expect: Basic put_one
int put_local() { Sink sink; return sink.sputc('a'); } // expect: Strong put_local
int put_buffered(Buffered &buffer) { return buffer.sputc('a'); } // expect: Basic put_buffered assumed

struct Metered final : std::pmr::memory_resource {
    int requests = 0;
    void *do_allocate(std::size_t n, std::size_t) override { ++requests; may_throw(); return ::operator new(n); }
    void do_deallocate(void *p, std::size_t, std::size_t) override { ::operator delete(p); }
    bool do_is_equal(const std::pmr::memory_resource &) const noexcept override { return false; }
};
void *from_metered(Metered &memory) { return memory.allocate(8); } // expect: Basic from_metered
void *from_any(std::pmr::memory_resource &memory) { return memory.allocate(8); } // expect: Strong from_any
void *through_any(Metered &memory) { return from_any(memory); } // expect: Basic through_any
void in_container(Metered &memory) { std::pmr::vector<int> v(&memory); v.push_back(1); } // expect: Basic in_container
void only_bad_alloc(std::pmr::vector<int> &v) { try { v.push_back(1); } catch (const std::bad_alloc &) {} } // expect: Strong only_bad_alloc

int attempts;
template <class T> struct Counting {
    using value_type = T;
    T *allocate(std::size_t n) { ++attempts; return static_cast<T *>(::operator new(n * sizeof(T))); }
    void deallocate(T *p, std::size_t) { ::operator delete(p); }
};
template <class T> struct Plain {
    using value_type = T;
    T *allocate(std::size_t n) { return static_cast<T *>(::operator new(n * sizeof(T))); }
    void deallocate(T *p, std::size_t) { ::operator delete(p); }
};
void push_counted(std::vector<int, Counting<int>> &v) { v.push_back(1); } // expect: Basic push_counted
void push_plain(std::vector<int, Plain<int>> &v) { v.push_back(1); } // expect: Strong push_plain

void run_task(std::packaged_task<int()> &task) { task(); } // expect: Strong run_task

static char *map(int fd, int flags) { void *p = mmap(nullptr, 1, PROT_READ | PROT_WRITE, flags, fd, 0); if (p == MAP_FAILED) throw Fault{}; return static_cast<char *>(p); }
void shared_written(int fd) { char *p = map(fd, MAP_SHARED); *p = 1; munmap(p, 1); may_throw(); } // expect: Basic shared_written
char shared_read(int fd) { char *p = map(fd, MAP_SHARED); char c = *p; munmap(p, 1); may_throw(); return c; } // expect: Strong shared_read
void private_written(int fd) { void *p = mmap(nullptr, 1, PROT_WRITE, MAP_PRIVATE, fd, 0); if (p == MAP_FAILED) return; *static_cast<char *>(p) = 1; munmap(p, 1); may_throw(); } // expect: Strong private_written
