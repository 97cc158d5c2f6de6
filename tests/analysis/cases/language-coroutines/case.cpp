// A coroutine has no model: what rests on one is assumed.
#include "prelude.hpp"
#include <coroutine>

struct Task {
    struct promise_type {
        Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(int) { return {}; }
        void return_void() {}
        void unhandled_exception() { throw; }
    };
    std::coroutine_handle<promise_type> handle;
};
int total;

Task empty() { co_return; }  // expect: Strong empty assumed
Task writes(int &n) { ++n; co_yield 1; may_throw(); }  // expect: Basic writes assumed
Task awaits() { ++total; co_await std::suspend_always{}; may_throw(); }  // expect: Basic awaits assumed
Task promises() noexcept { co_yield 1; may_throw(); }  // expect: NoThrow promises
Task tries() try { co_yield 1; } catch (...) {}  // expect: Strong tries assumed
template <class T> Task pattern(T t) { co_await t; }  // expect: Basic pattern assumed
void starts() { empty(); }  // expect: Strong starts assumed
void starts_lambda() { []() -> Task { co_return; }(); }  // expect: Strong starts_lambda assumed
void resumes(Task &t) { t.handle.resume(); }  // expect: Basic resumes assumed
void calls(std::coroutine_handle<> h) { h(); }  // expect: Basic calls assumed
void resumes_own() { promises().handle.resume(); }  // expect: Strong resumes_own assumed
void destroys(Task &t) { t.handle.destroy(); may_throw(); }  // expect: Basic destroys assumed
bool asks(Task &t) { return t.handle.done(); }  // expect: NoThrow asks
