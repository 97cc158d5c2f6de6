// Defects that depend on telling paths apart, or on which paths are possible.
#include <cstdlib>
#include <functional>
#include <memory>
#include <new>
#include <string>
#include <typeinfo>
#include <vector>

struct Shape {
    virtual ~Shape() = default;
};

bool is_plain(const Shape *shape) // expect: Strong is_plain
{
    return typeid(*shape) == typeid(Shape);
}

bool is_plain_or_absent(const Shape *shape) // expect: NoThrow is_plain_or_absent
{
    return !shape || is_plain(shape);
}

void *padded(std::size_t size) // expect: None/leak padded
{
    void *header = std::malloc(16);
    if (!header)
        throw std::bad_alloc();
    if (size + 16 < size)
        throw std::bad_alloc();
    return header;
}

void *padded_carefully(std::size_t size) // expect: Strong padded_carefully
{
    if (size + 16 < size)
        throw std::bad_alloc();
    return std::malloc(size + 16);
}

// Both orders of evaluating the constructor's arguments leave the reserved room.
struct Worker {
    std::function<void()> job;
    std::string name;
    Worker(std::function<void()> job, const std::string &name) // expect: Strong Worker::Worker
        : job(std::move(job)), name(name)
    {
    }
};

struct Crew {
    std::vector<std::unique_ptr<Worker>> workers;
    std::string name;

    void hire(unsigned count) // expect: Basic Crew::hire
    {
        workers.reserve(workers.size() + count);
        for (unsigned i = 0; i < count; ++i)
            workers.emplace_back(new Worker(std::function<void()>([] {}), name + "!"));
    }
};

// The mark is meant to survive an exception: the next call sees it and starts afresh.
struct Loader {
    int is_unfinished = 0;
    int loaded = 0;

    void load(int count) // expect: Basic Loader::load
    {
        if (is_unfinished > 0)
            is_unfinished = loaded = 0;
        is_unfinished = 1;
        if (count < 0)
            throw count;
        is_unfinished = 0;
    }
};

// Here the next call does nothing, for ever.
struct Pump {
    bool is_busy = false;

    void run(int count) // expect: None/unbalanced Pump::run
    {
        if (is_busy)
            return;
        is_busy = true;
        if (count < 0)
            throw count;
        is_busy = false;
    }
};

// The tag is set before the copy, so the destructor destroys the old text again.
class Token {
    enum Kind { NUMBER, TEXT } kind = NUMBER;
    union {
        int number;
        std::string text;
    };

    void drop() noexcept // expect: NoThrow Token::drop
    {
        if (kind == TEXT)
            text.~basic_string();
    }
    void fill(const Token &other) // expect: Strong Token::fill
    {
        if (other.kind == TEXT)
            new (&text) std::string(other.text);
    }

public:
    ~Token() { drop(); } // expect: NoThrow Token::~Token

    void assign(const Token &other) // expect: None/dangling Token::assign
    {
        drop();
        kind = other.kind;
        fill(other);
    }
    void assign_carefully(const Token &other) // expect: Basic Token::assign_carefully
    {
        drop();
        kind = NUMBER;
        fill(other);
        kind = other.kind;
    }
};

// A watcher leaves the list in its destructor, unless the list has gone first.
struct Watcher;
struct Watched {
    std::vector<Watcher *> watchers;
};
struct Watcher {
    Watched *watched;

    explicit Watcher(Watched *watched) : watched(watched) // expect: Strong Watcher::Watcher
    {
        watched->watchers.push_back(this);
    }
    ~Watcher() // expect: NoThrow Watcher::~Watcher
    {
        if (watched)
            watched->watchers.pop_back();
    }
};

void watch(Watched *watched, bool is_closing, int code) // expect: Basic watch
{
    Watcher watcher(watched);
    if (is_closing)
        watcher.watched = nullptr;
    if (code)
        throw code;
}
