// A comment gives the name of each function that an exception leaves: `thrown` in a plain run, `injected` only when
// allocations fail. No exception leaves the others.
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <initializer_list>
#include <new>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

void fail() { throw 1; } // thrown: fail
void passes() { fail(); } // thrown: passes
void swallows() { try { passes(); } catch (int) {} }
void rethrows() { try { fail(); } catch (...) { throw; } } // thrown: rethrows
void translates() { try { fail(); } catch (int) { throw 2.0; } } // thrown: translates
void misses() { try { fail(); } catch (double) {} } // thrown: misses
std::exception_ptr keeps() { try { fail(); } catch (...) { return std::current_exception(); } return {}; }
void throws_kept() { std::rethrow_exception(keeps()); } // thrown: throws_kept
void holds_lambda() { auto inner = [] { fail(); }; try { inner(); } catch (int) {} }
struct Functor { void operator()() { auto inner = [] { fail(); }; try { inner(); } catch (int) {} } };
auto named = [] { fail(); }; // thrown: named::lambda
void quiet_neighbour() {} void loud_neighbour() { fail(); } // thrown: loud_neighbour
void in_thread() { fail(); } // thrown: in_thread
void terminates() noexcept { fail(); }
void uncaught() { throw 3; } // thrown: uncaught

template <class T> struct Box {
    Box() { fail(); } // thrown: Box::Box
    explicit Box(T) {}
    operator T() const { fail(); return {}; } // thrown: Box::operator T
    bool operator<(int) const { fail(); return false; } // thrown: Box::operator<
    template <class U> void put(U);
};

template <class T>
template <class U>
void
Box<T>::put(U) // thrown: Box::put
{
    fail();
}

struct Guard {
    ~Guard() { swallows(); }
};
void unwinds_guard() { Guard guard; fail(); } // thrown: unwinds_guard

struct alignas(64) Wide {};
void allocates() { delete new int; } // injected: allocates
void allocates_array() { delete[] new int[2]; } // injected: allocates_array
void allocates_aligned() { delete new Wide; } // injected: allocates_aligned
void allocates_quietly() { delete new (std::nothrow) int; }
void second_caller() { allocates(); } // injected: second_caller
void cleans_up() { try { allocates(); } catch (...) { std::puts("child"); std::fflush(stdout); throw; } } // injected: cleans_up
void survives() { try { allocates(); } catch (const std::bad_alloc &) {} }
void dies() noexcept { allocates(); }
void recurses(int depth) { allocates(); if (depth) recurses(depth - 1); } // injected: recurses

template <class F> void attempt(F action) { try { action(); } catch (...) {} }

void in_process(void (*action)()) // thrown: in_process
{
    if (fork() == 0) {
        std::set_terminate([] { _exit(0); });
        action();
    }
    wait(nullptr);
}

int main(int count, char **arguments) // thrown: main
{
    for (auto action : {swallows, rethrows, translates, misses, throws_kept, holds_lambda, quiet_neighbour,
                        loud_neighbour, unwinds_guard, allocates, allocates_array, allocates_aligned,
                        allocates_quietly, second_caller, cleans_up, survives})
        attempt(action);
    attempt(dies);
    attempt(named);
    attempt(Functor());
    attempt([] { Box<int>(); });
    attempt([] { return int(Box<int>(1)); });
    attempt([] { return Box<int>(1) < 2; });
    attempt([] { Box<int>(1).put('a'); });
    attempt([&] { recurses(count > 1 ? std::atoi(arguments[1]) : 2); });
    attempt([] { std::thread([] { attempt(in_thread); }).join(); });
    in_process(terminates);
    in_process(uncaught);
    std::puts("parent");
}
