// A container builds its elements through the allocator's `construct`.
#include <cstdlib>
#include <list>
#include <memory>
#include <utility>
#include <vector>

struct Error {};
bool fails;
int constructed;

struct Item {
    Item() = default;
    Item(const Item &) { if (fails) throw Error(); }
};

template <class T, int Kind> struct Pool {
    using value_type = T;
    template <class U> struct rebind { using other = Pool<U, Kind>; };
    Pool() = default;
    template <class U> Pool(const Pool<U, Kind> &) {}
    T *allocate(std::size_t n) noexcept { return static_cast<T *>(std::malloc(n * sizeof(T))); }
    void deallocate(T *p, std::size_t) noexcept { std::free(p); }
    template <class U, class... A> void construct(U *p, A &&...a)
    {
        if (Kind == 1 && fails)
            throw Error();
        if (Kind == 2)
            constructed++;
        ::new (static_cast<void *>(p)) U(std::forward<A>(a)...);
    }
    template <class U> void destroy(U *p) { p->~U(); }
    bool operator==(const Pool &) const { return true; }
};

struct Holder {
    std::list<Item, Pool<Item, 0>> items;
    std::list<int, Pool<int, 1>> refused;
    std::list<Item, Pool<Item, 2>> counted;
    int size;

    void add(const Item &item) { items.push_back(item); } // expect: Strong Holder::add
    void count_first(const Item &item) { size++; items.push_back(item); } // expect: Basic Holder::count_first
    void add_number(int n) { size++; refused.push_back(n); } // expect: Basic Holder::add_number
    void add_counted(const Item &item) { counted.push_back(item); } // expect: Basic Holder::add_counted
};
