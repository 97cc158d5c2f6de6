// Atomic builtins, va_arg, and arrays that are left half built.
#include <cstdarg>

static void fail(bool really) // expect: Strong fail
{
    if (really)
        throw 1;
}

void loads(int &n) // expect: Strong loads
{
    fail(__atomic_load_n(&n, __ATOMIC_ACQUIRE));
}

void counts(int &n, bool c) // expect: Basic counts
{
    __atomic_fetch_add(&n, 1, __ATOMIC_RELAXED);
    fail(c);
}

void counts_last(int &n, bool c) // expect: Strong counts_last
{
    fail(c);
    __atomic_sub_fetch(&n, 1, __ATOMIC_RELAXED);
}

void counts_a_local(int &n) // expect: Strong counts_a_local
{
    int local = 0;
    __atomic_load(&n, &local, __ATOMIC_RELAXED);
    fail(__atomic_or_fetch(&local, 1, __ATOMIC_RELAXED));
}

void loads_into(int &n, bool c) // expect: Basic loads_into
{
    int local = 0;
    __atomic_load(&local, &n, __ATOMIC_RELAXED);
    fail(c);
}

void stores(_Atomic(int) &n, bool c) // expect: Basic stores
{
    __c11_atomic_store(&n, 1, __ATOMIC_RELEASE);
    fail(c);
}

void fails_to_exchange(int &n) // expect: Strong fails_to_exchange
{
    int expected = 0;
    if (!__atomic_compare_exchange_n(&n, &expected, 1, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
        throw 1;
}

void exchanges(int &n) // expect: Basic exchanges
{
    int expected = 0;
    if (__atomic_compare_exchange_n(&n, &expected, 1, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
        throw 1;
}

void writes_through_loaded(int &n, bool c) // expect: Basic writes_through_loaded
{
    int *slot = nullptr;
    __atomic_store_n(&slot, &n, __ATOMIC_RELEASE);
    *__atomic_exchange_n(&slot, nullptr, __ATOMIC_ACQUIRE) = 1;
    fail(c);
}

void takes_more(int count, ...) // expect: Strong takes_more
{
    va_list list;
    va_start(list, count);
    int first = va_arg(list, int);
    va_end(list);
    fail(first);
}

struct Owner {
    int *p;
    Owner() : p(new int) {} // expect: Strong Owner
    ~Owner() { delete p; }  // expect: NoThrow ~Owner
};

void local_array() // expect: Strong local_array
{
    Owner plain[3], braced[3] = {};
}

Owner *new_array(int n) // expect: Strong new_array
{
    return new Owner[n];
}
