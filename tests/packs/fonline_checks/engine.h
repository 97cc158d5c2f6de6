// A stand-in for the engine: its names, with the least behaviour that the checks need.
#pragma once
#include <cstdlib>
#include <exception>
#include <vector>

#define FO_CONCAT(a, b) a##b
#define FO_STACK_TRACE_ENTRY()
#define FO_SCRIPT_API extern
#define FO_SCRIPT_FUNC(name) fo::AsPointer(name)
#define FO_SCRIPT_METHOD(type, name) fo::AsMethod((void (type::*)())(&type::name))
#define FO_SCRIPT_METHOD_EXT(type, name, params, ret) fo::AsMethod((void (type::*)())static_cast<ret (type::*) params>(&type::name))
#define FO_AS_VERIFY(call) if ((call) < 0) { throw fo::Failure(); }
#define FO_VERIFY_AND_THROW(test) if (!(test)) { throw fo::Failure(); }
#define FO_VERIFY_AND_CONTINUE(test) if (!(test)) { try { throw fo::Failure(); } catch (const fo::Failure &) {} }
#define FO_STRONG_ASSERT(test) \
    if (!(test)) { try { throw fo::Failure(); } catch (const fo::Failure &) { fo::ReportExceptionAndExit(); } }
#define FO_CHECK_NONE
#define FO_CHECK_NOT_DESTROYING FO_VERIFY_AND_THROW(!IsDestroying())
#define FO_VALIDATE_ENTITY(flag) FO_CONCAT(FO_CHECK_, flag)

namespace fo {
struct Failure {};
[[noreturn]] void ReportExceptionAndExit() noexcept;
template <class F> int AsPointer(F) { return 0; }
template <class M> int AsMethod(M) { return 0; }
int Register(int);

template <class T> struct SafeAllocator {
    using value_type = T;
    SafeAllocator() = default;
    template <class U> SafeAllocator(const SafeAllocator<U> &) noexcept {}
    T *allocate(std::size_t count) noexcept { return static_cast<T *>(std::malloc(count * sizeof(T))); }
    void deallocate(T *block, std::size_t) noexcept { std::free(block); }
    bool operator==(const SafeAllocator &) const noexcept { return true; }
};
template <class T> using vector = std::vector<T, SafeAllocator<T>>;

template <class F> struct scope_fail {
    explicit scope_fail(F callable) noexcept : undo(callable) {}
    ~scope_fail() { if (std::uncaught_exceptions() > level) undo(); }
    void release() noexcept { level = 1 << 30; }
    F undo;
    int level = std::uncaught_exceptions();
};

template <class T> struct ptr {
    ptr(T *target) noexcept : raw(target) {}
    T *operator->() const noexcept { return raw; }
    T *raw;
};

struct EntityEventWrapper {
    template <class... Arguments> void Fire(Arguments...) noexcept {}
};

struct Entity {
    bool IsDestroyed() const noexcept { return state == 2; }
    bool IsDestroying() const noexcept { return state == 1; }
    int state = 0;
};

struct ServerEntity : Entity {
    int GetId() const noexcept { return id; }
    void Touch() noexcept { touches++; }
    EntityEventWrapper OnTouched;
    int id = 0, touches = 0;
};
} // namespace fo
