// Templates that nothing instantiates, over iterators, callables, comparisons, hashes, allocators and anything else.
#include <algorithm>
#include <functional>
#include <iterator>
#include <memory>
#include <ostream>
#include <vector>

struct Numbers {
    std::vector<int> all;

    template <class InputIt> void append(InputIt first, InputIt last) // expect: Basic Numbers::append
    {
        for (; first != last; ++first)
            all.push_back(*first);
    }
    template <class InputIt> void assign(InputIt first, InputIt last) // expect: Strong Numbers::assign
    {
        std::vector<int> fresh;
        for (; first != last; ++first)
            fresh.push_back(*first);
        all.swap(fresh);
    }
    template <class Predicate> bool has(Predicate test) const // expect: Strong Numbers::has
    {
        for (int each : all)
            if (test(each))
                return true;
        return false;
    }
    template <class Visitor> void visit(Visitor visitor) // expect: Basic Numbers::visit
    {
        for (int &each : all)
            visitor(each);
    }
    template <class Compare> void sort(Compare less) { std::sort(all.begin(), all.end(), less); } // expect: Basic Numbers::sort
    using value_type = int;
};

template <class Key, class Hash = std::hash<Key>, class Allocator = std::allocator<Key>> struct Table {
    Hash hash;
    Allocator allocator;
    Key *slots = nullptr;
    std::size_t size = 1, lookups = 0;

    std::size_t slot_of(const Key &key) const { return hash(key) % size; } // expect: Strong Table::slot_of
    std::size_t count_and_find(const Key &key)                             // expect: Basic Table::count_and_find
    {
        ++lookups;
        return slot_of(key);
    }
    Key *make(const Key &key) // expect: None/leak Table::make
    {
        Key *room = allocator.allocate(1);
        return new (room) Key(key);
    }
};

template <class K, class H, class A> std::size_t home(const Table<K, H, A> &table, const K &key) // expect: Strong home
{
    return table.slot_of(key);
}

struct Doubling {
    int next(int size) const { return 2 * size; } // expect: NoThrow Doubling::next
};

template <class T, class Growth = Doubling> struct Buffer {
    Growth growth;
    int room = 1;

    int wanted() const { return growth.next(room); } // expect: NoThrow Buffer::wanted assumed
    int held() const { return room; }                // expect: NoThrow Buffer::held
};

template <class T> int size_of(const T &object) { return object.size(); } // expect: Strong size_of
template <class T> int reset(T &object) { return object.size(); }         // expect: Basic reset
template <class T> void tell(const T &object) { announce(object); }       // expect: Strong tell
template <class T> T fresh() { return T::create(1); }                     // expect: Strong fresh
template <class T> void print(std::ostream &out, const T &object) { out << object; } // expect: Basic print

// The copy of a pointer or a handle reaches the caller's state.
template <class Handle> void clear(Handle handle) // expect: Basic clear
{
    *handle = 0;
    throw 1;
}

// A member's own arguments meet each of its class's: these throw only with an allocator that may be unequal.
template <class T, unsigned N, class Allocator = std::allocator<T>> struct Inline {
    static constexpr bool is_stateful = !std::allocator_traits<Allocator>::is_always_equal::value;

    static void fail_if(bool is_due) { if (is_due) throw 1; } // expect: Strong Inline::fail_if
    template <unsigned M> void take(const Inline<T, M, Allocator> &) // expect: Strong Inline::take
    {
        fail_if(is_stateful && M != N);
    }
    template <class InputIt> void read(const InputIt &) // expect: Strong Inline::read
    {
        using category = typename std::iterator_traits<InputIt>::iterator_category;
        fail_if(std::allocator_traits<Allocator>::propagate_on_container_swap::value &&
                std::is_same<category, std::input_iterator_tag>::value);
    }
};
