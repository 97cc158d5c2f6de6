// Parameter types and scopes that versions of clang may print differently.
#include <array>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace outer {
inline namespace v1 {
struct Item {
    struct Part {};
    enum Kind { first };
    enum class Mode { on };
    using Id = long;
    typedef struct { int n; } Plain;
    struct { int n; void in_unnamed() {} } unnamed;
    union { int a; float b; };
    int field;
    void inner(Part, Kind, Mode, Id, Plain, Item::Part, outer::Item *, ::outer::Item &) {}
    void of_unnamed(decltype(unnamed)) {}
    operator Part() const { return {}; }
    operator Id() { return 0; }
    operator std::size_t() const { return 0; }
    operator const char *() const { return ""; }
    operator std::vector<int>() const { return {}; }
    operator Kind() const { return first; }
    operator decltype(nullptr)() const { return nullptr; }
    using Member = int Item::*;
    operator Member() const { return nullptr; }
    using Callback = void (*)(Item);
    operator Callback() const { return nullptr; }
    void qualified() const volatile && {}
    friend bool operator==(const Item &, const Item &) { return true; }
    static void *operator new(std::size_t size) { return ::operator new(size); }
};
}
void elaborated(struct Item, enum Item::Kind, const struct Item::Part *) {}
void members(int Item::*, void (Item::*)(int) const, int outer::Item::*, int Item::Part::*) {}
template <class T, int N = 2> struct Box {
    using Value = T;
    struct Lid { void close(Lid, Box, Value) {} };
    Box(const Box &) {}
    Box(Box<T, N> &&) {}
    ~Box() {}
    void put(Value, typename T::type, Lid, typename Box::Lid, T (&)[N]) {}
    template <class U> void take(Box<U>, typename U::template Rebind<T>::type, int U::*) {}
    template <class U> operator Box<U>() { return {}; }
    operator T *() { return nullptr; }
    operator Box *() { return this; }
    operator typename T::type() { return {}; }
    void outside(Lid, const Box &);
};
template <class T, int N> void Box<T, N>::outside(Lid, const Box &) {}
template <class T> struct Box<T *, 1> { void partial(Box, T) {} };
template <> struct Box<Item> { void full(Box) {} };
template <> struct Box<std::string, 1 + 2> { void full(Box) {} };
template <> struct Box<std::vector<Item::Part>> { void full() {} };
template <> struct Box<std::size_t> { void full() {} };
template <Item::Mode, bool, char> struct Values;
template <> struct Values<Item::Mode::on, true, 'a'> { void full() {} };
template <template <class> class> struct Higher;
template <> struct Higher<std::allocator> { void full() {} };
template <class T> void special(T) {}
template <> void special<Item>(Item) {}
template <> void special(Item::Part) {}
}

namespace {
struct Hidden { void self(Hidden) {} };
void hidden(Hidden, outer::Box<Hidden> *) {}
}
template <> struct outer::Box<Hidden, 7> { void full() {} };
template <> struct std::hash<outer::Item> { std::size_t operator()(const outer::Item &) const { return 0; } };

namespace alias = outer;
using outer::Item;
using std::string;
using std::vector;
void used(Item, Item::Part, alias::Item, string, vector<string>, vector<Item>::iterator) {}
void standard(const std::string &, std::map<int, std::vector<int>> &, std::function<void(int)>, std::unique_ptr<int[]>,
              std::array<int, 2 * 3>, std::initializer_list<int>, std::size_t, size_t, std::nullptr_t,
              std::string::size_type, std::vector<int>::const_iterator) {}
void plain(unsigned, long int, signed char, int[3], int (&)[2], void(int), void (*)() noexcept, const int *const,
           int *__restrict, char8_t, __int128, ...) {}
void computed(decltype(sizeof 0), decltype(Item::field), __typeof__(1), decltype(Item{}.field + 1)) {}
void attributed(int __attribute__((vector_size(16))), int *_Nonnull, _Complex float, _Atomic(int)) {}
auto closure = [] {};
void of_closure(decltype(closure)) {}
template <class T> concept Small = sizeof(T) == 1;
void abbreviated(auto, const Small auto &, std::same_as<int> auto...) {}
template <class... T> void packs(T &&..., std::tuple<T...>) {}
template <class T> void guarded(T, std::enable_if_t<(sizeof(T) > 1), int> = 0, typename std::decay<T>::type * = 0) {}
template <class T> void twice(T) requires Small<T> {}
template <class T> void twice(T) requires(!Small<T>) {}
template <template <class> class C> void higher(C<int>) {}
long operator""_km(unsigned long long) { return 0; }
void local() { struct Local { void run(Local, Item) {} }; }

namespace outer {
template <class T> struct Box<const T &, 3> {
    struct Lid {};
    Box(const Box &) {}
    void spelled(std::unique_ptr<Box>, typename Box::Lid, Lid) {}
    void outside(Box &);
    friend void swap(Box &, Box &) {}
};
template <class T> void Box<const T &, 3>::outside(Box &) {}
template <class R, class... A> struct Box<R(A...), 4> { Box(Box &&) {} };
template <class T> struct Late {
    struct Lid {};
    void short_form(auto);
    template <class U> void long_form(U, auto);
    void own_member(int Late::*, void (Late::*)()) {}
    [[nodiscard]] static int inside(auto) { return 0; }
    template <class U> friend void befriended(Late, U) {}
    template <class U> Late(U) {}
};
template <class T> void Late<T>::short_form(auto) {}
template <class T> template <class U> void Late<T>::long_form(U, auto) {}
void more_members(int Late<int>::*, std::vector<int Item::*>,
                  void (*)(int Item::*), int ::outer::Item::*, int alias::Item::*) {}
}
