// Classes that manage memory by hand: counting handles, sentinels and arenas.
#include "prelude.hpp"
#include <cstddef>
#include <sys/socket.h>
#include <unistd.h>

struct Shared {
    int count = 1;
    int value = 0;
    void retain() noexcept { ++count; }  // expect: NoThrow retain
    void release() noexcept {            // expect: NoThrow release
        if (--count == 0) delete this;
    }
};

class Handle {
    Shared *shared;

public:
    explicit Handle(Shared *taken) noexcept : shared(taken) { shared->retain(); } // expect: NoThrow Handle
    Handle(const Handle &other) noexcept : shared(other.shared) { shared->retain(); } // expect: NoThrow Handle
    Handle &operator=(const Handle &) = delete;
    ~Handle() { shared->release(); } // expect: NoThrow ~Handle
    Shared *operator->() const noexcept { return shared; } // expect: NoThrow operator->
};

int copy_a_handle(const Handle &handle) { // expect: Strong copy_a_handle
    Handle copy(handle);
    may_throw();
    return copy->value;
}

void write_through_a_copy(const Handle &handle) { // expect: Basic write_through_a_copy
    Handle copy(handle);
    copy->value = 1;
    may_throw();
}

void count_by_hand(Shared &shared) { // expect: None/unbalanced count_by_hand
    shared.retain();
    may_throw();
    shared.release();
}

class Row {
    struct Table {
        std::size_t size;
        std::size_t capacity;
        int items[8];
    };
    static Table nothing;
    Table *table = &nothing;

public:
    Row() = default;
    Row(const Row &) = delete;
    ~Row() { // expect: NoThrow ~Row
        if (table->capacity) delete table;
    }
    void add(int item) { // expect: Strong add
        if (!table->capacity) table = new Table{0, 8, {}};
        table->items[table->size++] = item;
    }
};

void fill_a_local_row() { // expect: Strong fill_a_local_row assumed
    Row row;
    row.add(1);
    may_throw();
}

void fill_a_row(Row &row) { // expect: Basic fill_a_row
    row.add(1);
    may_throw();
}

class Buffer {
    char *bytes;
    const bool &is_pooled;

public:
    explicit Buffer(const bool &pooled) : bytes(new char[8]), is_pooled(pooled) {} // expect: Strong Buffer
    Buffer(const Buffer &) = delete;
    ~Buffer() { // expect: NoThrow ~Buffer
        if (!is_pooled) delete[] bytes;
    }
};

void owner_with_its_reasons(const bool &pooled) { // expect: Strong owner_with_its_reasons
    Buffer buffer(pooled);
    may_throw();
}

struct Deleter {
    int *target;
    bool is_armed;
    ~Deleter() { // expect: NoThrow ~Deleter
        if (is_armed) delete target;
    }
};

void disarmed_too_early(int *&out) { // expect: None/leak disarmed_too_early
    Deleter deleter{new int, true};
    deleter.is_armed = false;
    may_throw();
    out = deleter.target;
}

struct Built {
    int *first;
    void prepare() { first = new int; } // expect: Strong prepare
    Built() {                            // expect: None/leak Built
        prepare();
        may_throw();
    }
    Built(const Built &) = delete;
    ~Built() { delete first; } // expect: NoThrow ~Built
};

struct Link {
    int socket_number = -1;
    void connect_to_any(const sockaddr *address, int tries) { // expect: Basic connect_to_any
        for (socket_number = -1; socket_number == -1 && tries > 0; --tries) {
            socket_number = socket(AF_INET, SOCK_STREAM, 0);
            if (socket_number != -1 && connect(socket_number, address, sizeof *address) == -1) {
                close(socket_number);
                socket_number = -1;
            }
        }
        if (socket_number == -1) may_throw();
    }
};
