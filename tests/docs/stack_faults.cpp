// Runs each member of examples/stack that can throw, failing one operation after another, and prints the level seen.
#include "stack.hpp"

#include <cstdio>
#include <string>

static long countdown = -1;
static long alive;

static void may_throw()
{
    if (countdown >= 0 && countdown-- == 0)
        throw 0;
}

struct Copyable {
    int value;
    Copyable(int v) : value(v) { alive++; }
    Copyable(const Copyable &other) : value(other.value) { may_throw(), alive++; }
    ~Copyable() { alive--; }
};

struct MoveOnly {
    int value;
    MoveOnly(int v) : value(v) { alive++; }
    MoveOnly(MoveOnly &&other) : value(other.value) { may_throw(), other.value = 0, alive++; }
    ~MoveOnly() { alive--; }
};

template <class T> static std::string contents(const demo::stack<T> &stack)
{
    std::string text;
    for (std::size_t i = 0; i < stack.size(); i++)
        text += std::to_string(stack.at(i).value) + ' ';
    return text;
}

// A stack of move-only elements cannot be filled through `push`.
template <class T> static void fill(demo::stack<T> &stack)
{
    stack.reserve(3);
    for (int value = 1; value <= 3; value++)
        new (stack.items_ + stack.size_++) T(value);
}

template <class T, class Call> static void probe(const char *name, Call call)
{
    const char *level = "NoThrow";
    bool has_changed = false, has_leaked = false;

    for (long fault = 0, has_thrown = 1; has_thrown; fault++) {
        {
            demo::stack<T> stack;
            fill(stack);
            const std::string before = contents(stack);
            countdown = fault;
            try {
                call(stack);
                has_thrown = 0;
            } catch (int) {
                has_changed |= contents(stack) != before;
                level = has_changed ? "Basic" : "Strong";
            }
            countdown = -1;
        }
        has_leaked |= alive != 0;
    }
    std::printf("%s %s\n", name, has_leaked ? "None" : level);
}

int main()
{
    static const int values[] = {4, 5};

    probe<Copyable>("push", [](auto &stack) { stack.push(4); });
    probe<Copyable>("push_all", [](auto &stack) { stack.push_all(values, values + 2); });
    probe<Copyable>("pop", [](auto &stack) { stack.pop(); });
    probe<Copyable>("reserve", [](auto &stack) { stack.reserve(9); });
    probe<MoveOnly>("reserve", [](auto &stack) { stack.reserve(9); });
}
