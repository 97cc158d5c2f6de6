// Reallocations that lose or change something, and writes that are not beyond the elements in use.
#include "items.hpp"

struct Numbers : Storage<int> {
    int moves = 0;
    size_t limit = 0;
    int *cursor = nullptr;
    int *larger() const { int *block = allocate<int>(room + 4); std::memset(block, 0, (room + 4) * sizeof(int)); return block; }
    int *copy() const { int *block = allocate<int>(room + 4); std::copy(items, items + count, block); return block; }
    void grow() { adopt(copy(), room + 4); }

    void control() { grow(); may_throw(); } // expect: Strong Numbers::control
    void copies_nothing() { adopt(larger(), room + 4); may_throw(); } // expect: Basic Numbers::copies_nothing
    void drops_last() { // expect: Basic Numbers::drops_last
        int *block = larger();
        for (size_t i = 0; i + 1 < count; ++i) block[i] = items[i];
        adopt(block, room + 4);
        may_throw();
    }
    void drops_first() { // expect: Basic Numbers::drops_first
        int *block = larger();
        for (size_t i = 1; i < count; ++i) block[i] = items[i];
        adopt(block, room + 4);
        may_throw();
    }
    void skips_some() { // expect: Basic Numbers::skips_some
        int *block = larger();
        for (size_t i = 0; i < count; ++i)
            if (items[i] != 2) block[i] = items[i];
        adopt(block, room + 4);
        may_throw();
    }
    void stops_early() { // expect: Basic Numbers::stops_early
        int *block = larger();
        for (size_t i = 0; i < count; ++i) {
            if (items[i] == 3) break;
            block[i] = items[i];
        }
        adopt(block, room + 4);
        may_throw();
    }
    void strides() { // expect: Basic Numbers::strides
        int *block = larger();
        for (size_t i = 0; i < count; i += 2) block[i] = items[i];
        adopt(block, room + 4);
        may_throw();
    }
    void reverses() { // expect: Basic Numbers::reverses
        int *block = larger();
        for (size_t i = 0; i < count; ++i) block[i] = items[count - 1 - i];
        adopt(block, room + 4);
        may_throw();
    }
    void reverses_by_library() { // expect: Basic Numbers::reverses_by_library
        int *block = larger();
        std::copy(std::make_reverse_iterator(items + count), std::make_reverse_iterator(items), block);
        adopt(block, room + 4);
        may_throw();
    }
    void shifts() { // expect: Basic Numbers::shifts
        int *block = larger();
        std::copy(items, items + count, block + 1);
        adopt(block, room + 4);
        may_throw();
    }
    void repeats_first() { // expect: Basic Numbers::repeats_first
        int *block = larger();
        for (size_t i = 0; i < count; ++i) block[i] = items[0];
        adopt(block, room + 4);
        may_throw();
    }
    void adds_one() { // expect: Basic Numbers::adds_one
        int *block = larger();
        for (size_t i = 0; i < count; ++i) block[i] = items[i] + 1;
        adopt(block, room + 4);
        may_throw();
    }
    void narrows() { // expect: Basic Numbers::narrows
        int *block = larger();
        for (size_t i = 0; i < count; ++i) block[i] = static_cast<bool>(items[i]);
        adopt(block, room + 4);
        may_throw();
    }
    void forgets_sizeof() { // expect: Basic Numbers::forgets_sizeof
        int *block = larger();
        std::memcpy(block, items, count);
        adopt(block, room + 4);
        may_throw();
    }
    void copies_other(const int *other) { // expect: Basic Numbers::copies_other
        int *block = larger();
        std::copy(other, other + count, block);
        adopt(block, room + 4);
        may_throw();
    }
    void clears_afterwards() { // expect: Basic Numbers::clears_afterwards
        int *block = copy();
        std::memset(block, 0, count * sizeof(int));
        adopt(block, room + 4);
        may_throw();
    }
    void clears_in_loop() { // expect: Basic Numbers::clears_in_loop
        int *block = larger();
        for (size_t i = 0; i < count; ++i) {
            block[i] = items[i];
            if (i + 1 < count) items[i + 1] = 0;
        }
        adopt(block, room + 4);
        may_throw();
    }
    void sorts() { grow(); std::sort(items, items + count, std::greater<int>()); may_throw(); } // expect: Basic Numbers::sorts
    void writes_before(size_t i) { items[i] = 9; grow(); may_throw(); } // expect: Basic Numbers::writes_before
    void writes_before_loop(size_t k) { // expect: Basic Numbers::writes_before_loop
        int *block = larger();
        items[k] = 9;
        for (size_t i = 0; i < count; ++i) block[i] = items[i];
        adopt(block, room + 4);
        may_throw();
    }
    void rewinds() { grow(); cursor = items; may_throw(); } // expect: Basic Numbers::rewinds
    void writes_after(size_t i) { grow(); items[i] = 9; may_throw(); } // expect: Basic Numbers::writes_after
    void writes_last() { grow(); items[count - 1] = 9; may_throw(); } // expect: Basic Numbers::writes_last
    void writes_between() { grow(); items[1] = 9; grow(); may_throw(); } // expect: Basic Numbers::writes_between
    void shrinks() { grow(); count /= 2; may_throw(); } // expect: Basic Numbers::shrinks
    void counts_moves() { grow(); ++moves; may_throw(); } // expect: Basic Numbers::counts_moves
    void sets_limit() { grow(); limit = room; may_throw(); } // expect: Basic Numbers::sets_limit
    void hides_elements() { // expect: Basic Numbers::hides_elements
        int *block = larger();
        size_t saved = std::exchange(count, 0);
        std::copy(items, items + count, block);
        count = saved;
        adopt(block, room + 4);
        may_throw();
    }
    static void copy_then_clear(int *to, const int *from, size_t n, int *cleared) { std::copy_n(from, n, to); *cleared = 0; }
    void clears_by_alias() { // expect: Basic Numbers::clears_by_alias
        int *block = larger();
        copy_then_clear(block, items, count, block);
        adopt(block, room + 4);
        may_throw();
    }
    static void clear_then_copy(int *to, const int *from, size_t n, int *cleared) { *cleared = 0; std::copy_n(from, n, to); }
    void clears_source_by_alias() { // expect: Basic Numbers::clears_source_by_alias
        int *block = larger();
        clear_then_copy(block, items, count, items);
        adopt(block, room + 4);
        may_throw();
    }
    void overwrites_last() { items[count - 1] = 9; may_throw(); } // expect: Basic Numbers::overwrites_last
    void writes_downwards() { // expect: Basic Numbers::writes_downwards
        for (size_t i = count; i > 0; --i) items[i] = 9;
        may_throw();
        ++count;
    }
    void opens_gap() { // expect: Basic Numbers::opens_gap
        std::memmove(items + 1, items, count * sizeof(int));
        may_throw();
        ++count;
    }
    // The leak has no witness, but it must keep the level from Strong.
    void leaks_block() { items = copy(); room += 4; may_throw(); } // expect: Basic Numbers::leaks_block
};

struct Objects : Storage<Item> {
    Item *moved() { Item *block = allocate<Item>(room + 4); std::uninitialized_move(items, items + count, block); return block; }
    void grow() { Item *block = moved(); destroy_all(); adopt(block, room + 4); }

    void control() { grow(); may_throw(); } // expect: Strong Objects::control
    void changes_owned() { *items[0].value = 9; grow(); may_throw(); } // expect: Basic Objects::changes_owned
    void changes_owned_after() { grow(); *items[0].value = 9; may_throw(); } // expect: Basic Objects::changes_owned_after
    void moves_twice() { // expect: Basic Objects::moves_twice
        Item *block = allocate<Item>(room + 4);
        for (size_t i = 0; i < count; ++i) {
            Item taken(std::move(items[i]));
            new (block + i) Item(std::move(items[i]));
        }
        destroy_all();
        adopt(block, room + 4);
        may_throw();
    }
    void takes_argument(Item &item) { // expect: Basic Objects::takes_argument
        grow();
        Item taken(std::move(item));
        may_throw();
    }
    void commits_late() { // expect: Basic Objects::commits_late
        Item *block = moved();
        try {
            may_throw();
        } catch (...) {
            std::destroy_n(block, count);
            ::operator delete(block);
            throw;
        }
        destroy_all();
        adopt(block, room + 4);
    }
    void leaves_new_element(const Item &item) { // expect: None Objects::leaves_new_element
        if (count == room) grow();
        new (items + count) Item(item);
        may_throw();
        ++count;
    }
};

struct Breakable : Storage<Fragile> {
    void push(const Fragile &item) { // expect: Basic Breakable::push
        if (count == room) {
            Fragile *block = allocate<Fragile>(2 * room + 1);
            try {
                std::uninitialized_move(items, items + count, block);
            } catch (...) {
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

// The size is the only number, so it is no capacity.
struct Exact {
    int *items = new int[3]{1, 2, 3};
    size_t count = 3;
    ~Exact() { delete[] items; }
    size_t size() const { return count; }
    const int &operator[](size_t i) const { return items[i]; }
    void extend() { // expect: Basic Exact::extend
        int *block = new int[count + 1]();
        std::copy_n(items, count, block);
        delete[] std::exchange(items, block);
        ++count;
        may_throw();
    }
};

// What follows the last character is in use.
struct Text {
    char *text = new char[8]{'a', 0, 'z', 0};
    size_t count = 1;
    ~Text() { delete[] text; }
    size_t size() const { return count; }
    const char *data() const { return text; }
    void push(char c) { // expect: Basic Text::push
        text[count] = c;
        may_throw();
        text[++count] = 0;
    }
};

// The elements count from one.
struct Heap {
    int *slots = new int[8]{0, 1, 2};
    size_t count = 2;
    ~Heap() { delete[] slots; }
    size_t size() const { return count; }
    const int &operator[](size_t i) const { return slots[i]; }
    void push_before_last(int v) { // expect: Basic Heap::push_before_last
        slots[count + 1] = slots[count];
        slots[count] = v;
        may_throw();
        ++count;
    }
};

// The buffer is the caller's.
struct Borrowed {
    int *items;
    size_t count;
    size_t size() const { return count; }
    const int &operator[](size_t i) const { return items[i]; }
    void push(int v) { items[count] = v; may_throw(); ++count; } // expect: Basic Borrowed::push
};

// The elements wrap around.
struct Ring {
    int *slots = new int[3]{3, 1, 2};
    size_t head = 1, count = 3, room = 3;
    ~Ring() { delete[] slots; }
    size_t size() const { return count; }
    const int &operator[](size_t i) const { return slots[(head + i) % room]; }
    void grow() { // expect: Basic Ring::grow
        int *block = new int[2 * room]();
        std::copy_n(slots, count, block);
        delete[] std::exchange(slots, block);
        room *= 2;
        may_throw();
    }
};

// The header has more in it than the size.
struct Labelled {
    struct Header { int count, room, label; };
    Header *table = new (::operator new(sizeof(Header))) Header{0, 0, 5};
    ~Labelled() { ::operator delete(table); }
    int size() const { return table->count; }
    int *data() const { return reinterpret_cast<int *>(table + 1); }
    void grow(int n) { // expect: Basic Labelled::grow
        Header *block = new (::operator new(sizeof(Header) + n * sizeof(int))) Header{table->count, n, 0};
        std::memcpy(block + 1, data(), size() * sizeof(int));
        ::operator delete(std::exchange(table, block));
        may_throw();
    }
};
