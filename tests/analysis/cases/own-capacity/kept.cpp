// Reallocations that keep the elements, in each layout.
#include "items.hpp"
#include <string>

struct Moved : Storage<Item> {
    void reserve(size_t n) { // expect: Strong Moved::reserve
        if (n <= room) return;
        Item *block = allocate<Item>(n);
        for (size_t i = 0; i < count; ++i) new (block + i) Item(std::move(items[i]));
        destroy_all();
        adopt(block, n);
    }
    void push(const Item &item) { // expect: Strong Moved::push
        if (count == room) reserve(room ? 2 * room : 1);
        new (items + count) Item(item);
        ++count;
    }
    void append(size_t n, const Item &item) { // expect: Strong Moved::append assumed
        reserve(count + n);
        size_t built = 0;
        try {
            for (; built < n; ++built) new (items + count + built) Item(item);
        } catch (...) {
            for (size_t i = 0; i < built; ++i) items[count + i].~Item();
            throw;
        }
        count += n;
    }
    void fill(size_t n, const Item &item) { // expect: Strong Moved::fill
        reserve(count + n);
        std::uninitialized_fill_n(items + count, n, item);
        count += n;
    }
    void try_out(const Item &item) { // expect: Strong Moved::try_out
        if (count == room) return;
        new (items + count) Item(item);
        try {
            may_throw();
        } catch (...) {
            items[count].~Item();
            throw;
        }
        ++count;
    }
};

struct Shelf {
    Moved books;
    int added = 0;
    void add(const Item &item) { books.push(item); ++added; } // expect: Strong Shelf::add
    void add_counted(const Item &item) { ++added; books.push(item); } // expect: Basic Shelf::add_counted
};

void make_room(Moved &all) { all.reserve(100); may_throw(); } // expect: Strong make_room
void make_room_twice(Moved &all) { all.reserve(10); all.reserve(100); may_throw(); } // expect: Strong make_room_twice
void push_twice(Moved &all, const Item &item) { all.push(item); all.push(item); } // expect: Basic push_twice

struct OneLoop : Storage<Item> {
    void push(const Item &item) { // expect: Strong OneLoop::push
        if (count == room) {
            size_t n = std::max<size_t>(2 * room, 4);
            Item *block = allocate<Item>(n);
            for (Item *from = items, *to = block; from != items + count; ++from, ++to) {
                new (to) Item(std::move(*from));
                from->~Item();
            }
            adopt(block, n);
        }
        new (items + count) Item(item);
        ++count;
    }
};

struct Copied : Storage<Fragile> {
    void push(const Fragile &item) { // expect: Strong Copied::push
        if (count == room) {
            Fragile *block = allocate<Fragile>(2 * room + 1);
            size_t i = 0;
            try {
                for (; i < count; ++i) new (block + i) Fragile(std::move_if_noexcept(items[i]));
            } catch (...) {
                while (i) block[--i].~Fragile();
                ::operator delete(block);
                throw;
            }
            destroy_all();
            adopt(block, 2 * room + 1);
        }
        new (items + count) Fragile(item);
        ++count;
    }
};

struct Bytes : Storage<int> {
    void grow() {
        int *block = allocate<int>(2 * room + 1);
        if (items) std::memcpy(block, items, count * sizeof(int));
        adopt(block, 2 * room + 1);
    }
    void push() { // expect: Strong Bytes::push
        if (count == room) grow();
        items[count] = next_value();
        ++count;
    }
    void push_checked(int v) { // expect: Strong Bytes::push_checked
        if (count == room) grow();
        items[count] = v;
        may_throw();
        ++count;
    }
};

struct Assigned {
    int *items = nullptr;
    int count = 0, room = 0;
    ~Assigned() { delete[] items; }
    int size() const { return count; }
    const int *data() const { return items; }
    int operator[](int i) const { return items[i]; }
    void push() { // expect: Strong Assigned::push
        if (count == room) {
            int *block = new int[room + 8];
            for (int i = 0; i < count; ++i) block[i] = items[i];
            delete[] items;
            items = block;
            room += 8;
        }
        items[count] = next_value();
        ++count;
    }
};

struct Owned {
    std::unique_ptr<int[]> items;
    size_t count = 0, room = 0;
    size_t size() const { return count; }
    const int &operator[](size_t i) const { return items[i]; }
    void push() { // expect: Strong Owned::push
        if (count == room) {
            std::unique_ptr<int[]> block(new int[2 * room + 1]);
            std::copy(items.get(), items.get() + count, block.get());
            items = std::move(block);
            room = 2 * room + 1;
        }
        items[count] = next_value();
        ++count;
    }
};

struct Reallocated {
    int *items = nullptr;
    size_t count = 0, room = 0;
    ~Reallocated() { std::free(items); }
    size_t size() const { return count; }
    const int &operator[](size_t i) const { return items[i]; }
    void push() { // expect: Strong Reallocated::push
        if (count == room) {
            void *block = std::realloc(items, (2 * room + 1) * sizeof(int));
            if (!block) throw std::bad_alloc();
            items = static_cast<int *>(block);
            room = 2 * room + 1;
        }
        items[count] = next_value();
        ++count;
    }
};

// Three pointers, and storage from an allocator.
struct Pointers {
    using Traits = std::allocator_traits<std::allocator<Item>>;
    std::allocator<Item> allocator;
    Item *first = nullptr, *last = nullptr, *limit = nullptr;
    ~Pointers() { release(); }
    const Item *begin() const { return first; }
    const Item *end() const { return last; }
    size_t size() const { return last - first; }
    const Item &operator[](size_t i) const { return first[i]; }
    void release() noexcept {
        std::destroy(first, last);
        if (first) Traits::deallocate(allocator, first, limit - first);
    }
    void push(const Item &item) { // expect: Strong Pointers::push
        if (last == limit) {
            size_t n = 2 * size() + 1;
            Item *block = Traits::allocate(allocator, n);
            Item *filled = std::uninitialized_move(first, last, block);
            release();
            first = block;
            last = filled;
            limit = block + n;
        }
        Traits::construct(allocator, last, item);
        ++last;
    }
};

// A header in the block.
struct Table {
    struct Header { unsigned count, room; };
    static inline Header none{0, 0};
    Header *table = &none;
    ~Table() { if (table->room) ::operator delete(table); }
    size_t size() const { return table->count; }
    int *data() const { return reinterpret_cast<int *>(table + 1); }
    const int &operator[](size_t i) const { return data()[i]; }
    void grow(unsigned n) {
        Header *block = static_cast<Header *>(::operator new(sizeof(Header) + n * sizeof(int)));
        block->count = table->count;
        block->room = n;
        std::memcpy(block + 1, data(), size() * sizeof(int));
        Header *old = std::exchange(table, block);
        if (old->room) ::operator delete(old);
    }
    void push() { // expect: Strong Table::push
        if (table->count == table->room) grow(2 * table->room + 1);
        data()[table->count] = next_value();
        ++table->count;
    }
};

// A small buffer that the pointer starts in.
struct Small {
    alignas(Item) unsigned char buffer[2 * sizeof(Item)];
    Item *items = reinterpret_cast<Item *>(buffer);
    size_t count = 0, room = 2;
    ~Small() { release(); }
    size_t size() const { return count; }
    const Item &operator[](size_t i) const { return items[i]; }
    void release() noexcept {
        std::destroy_n(items, count);
        if (items != reinterpret_cast<Item *>(buffer)) ::operator delete(items);
    }
    void push(const Item &item) { // expect: Strong Small::push
        if (count == room) {
            Item *block = allocate<Item>(2 * room);
            std::uninitialized_copy(std::make_move_iterator(items), std::make_move_iterator(items + count), block);
            release();
            items = block;
            room *= 2;
        }
        new (items + count) Item(item);
        ++count;
    }
};

// A small buffer with a flag.
struct Flagged {
    union { int buffer[2]; int *heap; };
    bool is_large = false;
    size_t count = 0, room = 2;
    ~Flagged() { if (is_large) delete[] heap; }
    size_t size() const { return count; }
    int *data() { return is_large ? heap : buffer; }
    int operator[](size_t i) { return data()[i]; }
    void push() { // expect: Strong Flagged::push
        if (count == room) {
            int *block = new int[2 * room];
            std::copy_n(data(), count, block);
            if (is_large) delete[] heap;
            heap = block;
            is_large = true;
            room *= 2;
        }
        int v = next_value();
        data()[count++] = v;
    }
};

// Only the destructor shows which elements are in use.
struct Names {
    std::string *names = nullptr;
    size_t count = 0, room = 0;
    ~Names() { release(); }
    void release() noexcept {
        for (size_t i = 0; i < count; ++i) names[i].~basic_string();
        ::operator delete(names);
    }
    void push(const std::string &name) { // expect: Strong Names::push
        if (count == room) {
            std::string *block = allocate<std::string>(2 * room + 1);
            for (size_t i = 0; i < count; ++i) new (block + i) std::string(std::move(names[i]));
            release();
            names = block;
            room = 2 * room + 1;
        }
        new (names + count) std::string(name);
        ++count;
    }
};

// The accessors do not show where the elements are, so `reserve` is trusted.
struct Tagged {
    std::uintptr_t bits = 0;
    size_t count = 0, room = 0;
    ~Tagged() { ::operator delete(data()); }
    size_t size() const { return count; }
    int *data() const { return reinterpret_cast<int *>(bits & ~std::uintptr_t{1}); }
    int operator[](size_t i) const { return data()[i]; }
    void reserve(size_t n) { if (n > room) move_to(n); }
    void push() { // expect: Strong Tagged::push assumed
        if (count == room) move_to(2 * room + 1);
        int v = next_value();
        data()[count++] = v;
    }
    void push_counted() { // expect: Basic Tagged::push_counted
        if (count == room) move_to(2 * room + 1);
        data()[count++] = 0;
        may_throw();
    }

private:
    void move_to(size_t n) {
        int *block = allocate<int>(n);
        std::copy_n(data(), count, block);
        ::operator delete(data());
        bits = reinterpret_cast<std::uintptr_t>(block) | 1;
        room = n;
    }
};

struct Resized : Storage<Fragile> {
    void extend_to(size_t n, const Fragile &item) { // expect: Strong Resized::extend_to
        if (n > room) {
            Fragile *block = allocate<Fragile>(n);
            try {
                std::uninitialized_copy_n(items, count, block);
            } catch (...) {
                ::operator delete(block);
                throw;
            }
            destroy_all();
            adopt(block, n);
        }
        size_t i = count;
        try {
            for (; i < n; ++i) new (items + i) Fragile(item);
        } catch (...) {
            while (i > count) items[--i].~Fragile();
            throw;
        }
        count = i;
    }
};

// A hash table's `reserve` is trusted too.
struct Keys {
    int *slots = nullptr;
    size_t used = 0, room = 0;
    ~Keys() { delete[] slots; }
    int *find(int key) const {
        size_t i = key % room;
        while (slots[i] && slots[i] != key) i = (i + 1) % room;
        return slots + i;
    }
    size_t count(int key) const { return room && *find(key); }
    void reserve(size_t n) {
        int *old = std::exchange(slots, new int[2 * n]());
        for (size_t i = 0, end = std::exchange(room, 2 * n); i < end; ++i)
            if (old[i]) *find(old[i]) = old[i];
        delete[] old;
    }
    void add() { // expect: Strong Keys::add assumed
        reserve(used + 1);
        int key = next_value();
        used += !std::exchange(*find(key), key);
    }
    void add_checked(int key) { // expect: Basic Keys::add_checked
        reserve(used + 1);
        *find(key) = key;
        may_throw();
        ++used;
    }
};
