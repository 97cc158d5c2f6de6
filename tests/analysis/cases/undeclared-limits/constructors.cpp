// A constructor that throws never gets the destructor that would release what it has stored.
#include "prelude.hpp"
#include <cstdio>
#include <vector>

extern "C" void log_to(FILE *file);
extern "C" void log_close(FILE *file);

class Tracer {
public:
    explicit Tracer(const char *path) { // expect: None/leak seen_by_other_code
        start(path);
        may_throw();
    }
    Tracer(const char *path, int) { // expect: Strong closed_in_handler assumed
        try {
            start(path);
            may_throw();
        } catch (...) {
            stop();
            throw;
        }
    }
    Tracer(const char *path, char) { // expect: Strong closed_by_unseen_code assumed
        start(path);
        if (fault_due) {
            log_close(file_);
            throw Fault{};
        }
    }
    ~Tracer() { stop(); }

private:
    void start(const char *path) {
        file_ = fopen(path, "r");
        if (file_) log_to(file_);
    }
    void stop() {
        if (file_) fclose(file_);
        file_ = nullptr;
    }

    FILE *file_ = nullptr;
};

struct Part {
    int weight = 0;
};
void announce(Part *part) noexcept;

struct Whole {
    std::vector<Part *> parts;
    Part *given = nullptr;

    Whole() : parts(2) { // expect: None/leak element_seen_by_other_code
        announce(parts[0] = new Part);
        announce(parts[1] = new Part);
    }
    explicit Whole(int) { // expect: Strong member_is_not_an_owner assumed
        announce(given = new Part);
        may_throw();
    }
    ~Whole() {
        for (Part *part : parts) delete part;
    }
};

extern "C" {
struct database;
int database_open(const char *path, database **out);
void database_close(database *handle);
}

inline void require_success(int status) {
    if (status != 0) throw Fault{};
}

// Only the helper shows which status means that the handle was acquired.
struct Session {
    database *handle = nullptr;

    explicit Session(const char *path) { // expect: None/leak status_tested_in_helper
        require_success(database_open(path, &handle));
        may_throw();
    }
    Session() { require_success(database_open("", &handle)); } // expect: Strong failure_holds_nothing assumed
    ~Session() { database_close(handle); }
};

extern "C" {
struct context;
context *context_new(int kind);
void context_free(context *handle);
void context_tune(context *handle, int kind);
}

// The many paths are merged before the test, which throws only where nothing was acquired.
struct Context {
    context *handle = nullptr;

    explicit Context(int kind) { // expect: Strong throws_only_when_null assumed
        switch (kind) {
        case 0: handle = context_new(0); if (handle) context_tune(handle, 0); break;
        case 1: handle = context_new(1); if (handle) context_tune(handle, 1); break;
        case 2: handle = context_new(2); if (handle) context_tune(handle, 2); break;
        case 3: handle = context_new(3); if (handle) context_tune(handle, 3); break;
        case 4: handle = context_new(4); if (handle) context_tune(handle, 4); break;
        case 5: handle = context_new(5); if (handle) context_tune(handle, 5); break;
        case 6: handle = context_new(6); if (handle) context_tune(handle, 6); break;
        case 7: handle = context_new(7); if (handle) context_tune(handle, 7); break;
        case 8: handle = context_new(8); if (handle) context_tune(handle, 8); break;
        case 9: handle = context_new(9); if (handle) context_tune(handle, 9); break;
        case 10: handle = context_new(10); if (handle) context_tune(handle, 10); break;
        case 11: handle = context_new(11); if (handle) context_tune(handle, 11); break;
        case 12: handle = context_new(12); if (handle) context_tune(handle, 12); break;
        case 13: handle = context_new(13); if (handle) context_tune(handle, 13); break;
        }
        if (handle == nullptr) may_throw();
    }
    ~Context() { if (handle) context_free(handle); }
};
