// What the library calls only through a virtual function or a pointer, and what it hides behind unnamed bases.
#include <functional>
#include <string>
#include <thread>
#include <vector>

static void fail(bool really) // expect: Strong fail
{
    if (really)
        throw 1;
}

void in_a_thread(int &n, bool c) // expect: Basic in_a_thread
{
    std::thread([&n] { n = 1; }).detach();
    fail(c);
}

void local_in_a_thread(int &n, bool c) // expect: Strong local_in_a_thread
{
    std::thread([&n] { [[maybe_unused]] int copy = n; }).join();
    fail(c);
}

void in_a_function(int &n, bool c) // expect: Basic in_a_function
{
    std::function<void()> set = [&n] { n = 1; };
    set();
    fail(c);
}

void reads_in_a_function(int &n, bool c) // expect: Strong reads_in_a_function
{
    std::function<int()> get = [&n] { return n; };
    get();
    fail(c);
}

struct Setter {
    int *target;
    void operator()(int value) const { *target = value; } // expect: NoThrow operator()
};

void bound(int &n, bool c) // expect: Basic bound
{
    auto set = std::bind(Setter{&n}, 1);
    auto copy = set;
    copy();
    fail(c);
}

auto words() // expect: Strong words
{
    return std::vector<std::string>{"a", "b"};
}
