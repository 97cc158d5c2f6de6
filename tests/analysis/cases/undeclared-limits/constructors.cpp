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
