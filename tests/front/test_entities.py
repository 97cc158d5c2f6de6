"""Names, keys, promises, special members, bases and hooks."""
import unittest

from units import Unit


class Promises(unittest.TestCase):
    SOURCE = """
        void yes() noexcept(sizeof(int) > 1) {}
        void no() noexcept(sizeof(int) < 1) {}
        void plain() noexcept {}
        struct Loud { ~Loud() noexcept(false); };
        struct Quiet { ~Quiet() {} };
        struct HoldsLoud { Loud loud; ~HoldsLoud() {} };
        struct Unused { Loud loud; virtual void f(); };
        struct UnusedQuiet { Quiet quiet; virtual void f(); };
        template <class T> struct Box { ~Box() {} void put() noexcept(sizeof(T) == 1) {} };
        void use() { Box<char>().put(); }"""

    def test_noexcept(self):
        unit = Unit(self.SOURCE)
        for name in ["yes", "plain", "Quiet::~Quiet", "UnusedQuiet::~UnusedQuiet", "Box::put", "Box::~Box"]:
            self.assertIn("noexcept", unit.flags(name), name)
        for name in ["no", "Loud::~Loud", "HoldsLoud::~HoldsLoud", "Unused::~Unused"]:
            self.assertNotIn("noexcept", unit.flags(name), name)
        patterns = {f["name"]: "noexcept" in f["flags"] for f in unit.functions.values() if "pattern" in f["flags"]}
        self.assertEqual(patterns, {"Box::~Box": True, "Box::put": False})

    def test_noexcept_before_it_was_part_of_the_type(self):
        unit = Unit(self.SOURCE, flags=["-std=c++14"])
        self.assertIn("noexcept", unit.flags("plain"))
        self.assertIn("noexcept", unit.flags("Quiet::~Quiet"))
        self.assertNotIn("noexcept", unit.flags("no"))
        self.assertNotIn("noexcept", unit.flags("HoldsLoud::~HoldsLoud"))

    def test_noreturn_and_linkage(self):
        unit = Unit("""
            #define FATAL [[noreturn]]
            FATAL void standard();
            void standard() { throw 1; }
            __attribute__((noreturn)) void gnu();
            void takes(void (*)() __attribute__((noreturn)));
            namespace n { extern "C" void in_c(); }
            void use(int x) { takes(gnu); n::in_c(); if (x) gnu(); }""")
        self.assertEqual({f["name"] for f in unit.functions.values() if "noreturn" in f["flags"]}, {"standard", "gnu"})
        self.assertEqual({f["key"] for f in unit.functions.values() if "extern_c" in f["flags"]}, {"in_c"})


class Keys(unittest.TestCase):
    def test_lambdas_and_what_is_instantiated_with_them(self):
        unit = Unit("""
            void a(); void b();
            template <class F> void run(F f) { f(); }
            #define BOTH run([] { a(); }); run([] { b(); });
            inline void written() { run([] { a(); }); run([] { b(); }); }
            inline void expanded() { BOTH }""")
        for name in ["written", "expanded"]:
            reached = []
            for call in unit.one(name)["calls"]:
                for _ in range(2):
                    (call,) = unit.functions[call["callee"]]["calls"]
                reached.append(unit.signature(call["callee"]))
            self.assertEqual(reached, ["a()", "b()"])

    def test_equal_across_units_unless_internal(self):
        header = {"h.h": """
            template <class F> void run(F f) { f(); }
            inline void first() { run([] {}); }
            inline void second() { static int count; run([] { count++; }); }
            static void own() {}
            namespace { struct Hidden { void operator()() {} }; }
            struct S { int x; long y; };
            void member(int S::*); void member(long S::*);"""}
        body = '#include "h.h"\nvoid use() { run(Hidden{}); member(&S::%s); }'
        one = Unit(body % "x", files=header, name="one/a.cpp", flags=["-I."])
        two = Unit(body % "y", files=header, name="two/a.cpp", flags=["-I."])
        differing = sorted(f["name"] for key, f in one.functions.items() if key not in two.functions)
        self.assertEqual(differing, ["Hidden::operator()", "member", "own", "run"])
        self.assertEqual(one.facts["globals"], two.facts["globals"])
        self.assertEqual(one.facts["globals"][0]["name"], "second::count")

    def test_a_member_defaulted_elsewhere_links(self):
        declaration = "struct S { S(); ~S(); };\n"
        user = Unit(declaration + "void use() { S s; }")
        owner = Unit(declaration + "S::S() = default; S::~S() = default;")
        for name in ["S::S", "S::~S"]:
            self.assertEqual(user.one(name)["key"], owner.one(name)["key"])
            self.assertIn("body", owner.flags(name))

    def test_the_checkout_does_not_show(self):
        source = "template <class F> void run(F) {} static void f() { struct {} s; run(s); run([] {}); }"
        self.assertEqual(Unit(source).facts, Unit(source).facts)

    def test_shapes(self):
        unit = Unit("""
            template <class T> struct V {};
            struct S { void f(const V<int> &, const unsigned long, char *, V<S> &&, void (*)(), ...) const && {} };
            template <class F> void run(F &&) {}
            void use(int x) { run([x, &y = x] {}); }""")
        self.assertEqual(unit.one("S::f")["shape"],
                         "(const V &, unsigned long, char *, V &&, function *, ...) const &&")
        self.assertEqual(unit.one("run")["shape"], "(lambda &&)")
        self.assertEqual(unit.type("use::lambda")["fields"], ["use::lambda::x", "use::lambda::y"])


class Instantiations(unittest.TestCase):
    def test_destructors_and_uncalled_overriders(self):
        unit = Unit("""
            void bye();
            struct Base { virtual ~Base() = default; virtual void run() = 0; };
            template <class T> struct Impl : Base { ~Impl() { bye(); } void run() override {} };
            struct Plain : Base { void run() override; };
            Base *make() { return new Impl<int>; }""")
        self.assertIn("bye()", unit.callees("Impl::~Impl"))
        self.assertEqual(unit.one("Impl::run")["overrides"], [unit.one("Base::run")["key"]])
        for name in ["Impl::~Impl", "Plain::~Plain"]:
            self.assertEqual(unit.one(name)["overrides"], [unit.one("Base::~Base")["key"]])

    def test_bases(self):
        unit = Unit("""
            struct Text { ~Text(); };
            struct Other {};
            template <class T> struct Holder { T value; };
            template <class T> struct Tag : Other {};
            template <class T> struct Direct : T {};
            template <class... Ts> struct Many : Ts... {};
            template <class T> struct Nested : Holder<T>, Tag<T> { T &get() { return this->value; } };
            template <class T> struct Partial;
            template <class T> struct Partial<T *> : Holder<T> {};
            template <class T> struct Call;
            template <class R, class... As> struct Call<R(As...)> : Holder<R>, As... {};
            template <class T> struct Unseen : Holder<T[2]> {};
            void use(Holder<int>) {
                Direct<Text> d; Many<Text, Other> m; Nested<Text> n; n.get(); Partial<Text *> p; Unseen<Text> u;
                Call<Text(Other)> c;
            }""")
        self.assertEqual(unit.bases("Direct"), ["Text"])
        self.assertEqual(unit.bases("Many"), ["Text", "Other"])
        self.assertEqual(unit.bases("Nested"), ["Holder", "Other"])
        self.assertEqual(unit.bases("Call"), ["Holder", "Other"])
        for name in ["Nested", "Partial", "Call"]:
            self.assertEqual(unit.types[unit.type(name)["bases"][0]]["arguments"], [unit.type("Text")["key"]])
        self.assertIn("?", unit.callees("Unseen::Unseen"))
        self.assertNotIn("body", unit.flags("Unseen::~Unseen"))

    def test_layers_that_hold_nothing_give_way_to_their_bases(self):
        unit = Unit("""
            template <class T> struct Store { ~Store() {} };
            template <bool, class T> struct Layer : Store<T> {};
            template <class T> struct Layer<false, T> : Store<T> { Layer() = default; Layer(const Layer &) {} };
            template <class T> struct Top : Layer<sizeof(T) == 1, T> {};
            void use() { Top<long> top; Store<int> other; }""")
        self.assertEqual([unit.types[key]["arguments"] for key in unit.type("Top")["bases"]], [["long"]])

    def test_a_base_that_only_a_pattern_uses(self):
        unit = Unit("""
            template <class T> struct Holder { T value; void get() const; };
            template <class T> struct Box : Holder<T> {};
            template <class T> void generic(Box<long> &box) { box.get(); }
            void use(Box<long> *box) { delete box; }""")
        self.assertEqual([unit.types[key]["arguments"] for key in unit.type("Box")["bases"]], [["long"]])

    def test_bases_that_differ_only_in_a_value(self):
        unit = Unit("""
            void one(), two();
            template <int N> struct Part { Part() { if constexpr (N == 1) one(); else two(); } virtual void f() {} };
            template <int N> struct Printed : Part<N> {};
            template <int N> struct Overriding : Part<N + 1> { void f() override {} };
            template <int N> struct Silent : Part<N + 1> {};
            void use() { Part<1> a; Part<2> b; Printed<1> p; Overriding<1> o; Silent<1> s; }""")
        for name, reached in {"Printed::Printed": "one()", "Overriding::Overriding": "two()"}.items():
            (call,) = unit.one(name)["calls"]
            self.assertEqual([unit.signature(c["callee"]) for c in unit.functions[call["callee"]]["calls"]], [reached])
        self.assertEqual(unit.callees("Silent::Silent"), ["?"])

    def test_bases_that_a_trait_selects(self):
        unit = Unit("""
            struct Tag { Tag(); }; struct Plain {}; struct Tagged : Tag {};
            void take(Tag *);
            template <class E, class B, bool = __is_base_of(B, E)> struct Add { typedef B type; };
            template <class E, class B> struct Add<E, B, true> { struct type {}; };
            template <class B> struct Mixin : B { Mixin(); };
            template <class B> struct Mix { typedef Mixin<B> type; };
            template <class E> struct Added : E, Add<E, Tag>::type { void show() { take(this); } };
            template <class E> struct Kept : E, Add<E, Tag>::type { void show() { take(this); } };
            template <class E> struct Silent : E, Add<E, Tag>::type {};
            template <class E> struct Wrapped : Plain, Mix<E>::type { void show() { take(this); } };
            void use() { Added<Plain>().show(); Kept<Tagged>().show(); Silent<Plain>(); Wrapped<Tag>().show(); }""")
        self.assertEqual(unit.bases("Added"), ["Plain", "Tag"])
        self.assertEqual(unit.bases("Kept"), ["Tagged"])
        self.assertIn("?", unit.callees("Silent::Silent"))
        self.assertIn("?", unit.callees("Wrapped::Wrapped"))

    def test_a_base_named_by_a_typedef_of_the_outer_class(self):
        unit = Unit("""
            struct Pool {}; struct Header {}; struct Policy { typedef Pool type; };
            template <class T> struct Tree {
                typedef typename T::type Source;
                struct Impl : Source, Header { Impl() {} } impl;
                Source &source() { return impl; }
            };
            void use() { Tree<Policy>().source(); }""")
        (impl,) = [unit.types[f["owner"]] for f in unit.all("Tree::Impl::Impl")]
        self.assertEqual([unit.types[key]["name"] for key in impl["bases"]], ["Pool", "Header"])

    def test_a_tuple_is_copied_element_by_element(self):
        unit = Unit("""
            #include <tuple>
            struct A { A(const A &); }; struct B { B(const B &); };
            auto copy(const A &a, const B &b) { const std::tuple<A, int, B> t(a, 1, b); return t; }""")
        callers = [f for f in unit.functions.values() if "implicit" in f["flags"] and f["calls"]]
        self.assertLessEqual({"A::A(const A &)", "B::B(const B &)"},
                             {unit.signature(call["callee"]) for f in callers for call in f["calls"] if call["callee"]})
        self.assertEqual([call for f in unit.functions.values() for call in f["calls"] if call["unknown"]], [])


class SpecialMembers(unittest.TestCase):
    def test_implicit_members_follow_their_fields(self):
        unit = Unit("""
            struct Old { Old(); Old(const Old &); };
            struct New { New() noexcept; New(New &&) noexcept; };
            struct Trivial { int x; char text[4]; };
            struct Both { Old old; New fresh; Trivial trivial; };
            struct OnlyNew { New fresh; };
            void use(Both &b, OnlyNew &n) { Both c(static_cast<Both &&>(b)); OnlyNew m(static_cast<OnlyNew &&>(n)); }
            """)
        self.assertEqual(unit.callees("Both::Both"), ["Old::Old(const Old &)", "New::New(New &&)"])
        self.assertNotIn("noexcept", unit.flags("Both::Both"))
        self.assertLessEqual({"noexcept", "implicit"}, set(unit.flags("OnlyNew::OnlyNew")))
        self.assertIsNone(unit.type("Both")["destructor"])

    def test_inherited_constructors_and_converted_lambdas(self):
        unit = Unit("""
            void work();
            template <class T> struct Base { Base(T) {} Base(T, T) {} };
            struct Derived : Base<int> { using Base::Base; };
            template <class T> struct Generic : Base<T> { using Base<T>::Base; };
            void use() { Derived d(1, 2); Generic<int> g(1); void (*f)() = [] { work(); }; f(); }""")
        self.assertEqual(unit.callees("Derived::Derived"), ["Base::Base(int, int)"])
        self.assertEqual(unit.callees("Generic::Generic"), ["Base::Base(int)"])
        self.assertEqual(unit.callees("use::lambda::operator()"), ["work()"])


class Models(unittest.TestCase):
    MODEL = r"^std::(move|forward|sort|swap|(vector|map|basic_string|optional|function|hash)::.*)$"

    @classmethod
    def setUpClass(cls):
        cls.unit = Unit("""
            #include <algorithm>
            #include <functional>
            #include <map>
            #include <optional>
            #include <string>
            #include <vector>
            struct Item { Item(); Item(const Item &); Item(Item &&) noexcept; Item &operator=(Item &&); ~Item(); };
            bool operator<(const Item &, const Item &);
            struct Row { std::string text; };
            struct Shelf { std::map<Item, std::string> items; std::optional<Item> spare; };
            template <> struct std::hash<Item> { int operator()(const Item &) const { return 1; } };
            void use(std::vector<Item> &items, std::vector<Row> &rows, const Row &row, const Shelf &shelf) {
                std::sort(items.begin(), items.end());
                rows.push_back(row);
                std::optional<Row>().emplace("text");
                Shelf copy = shelf;
                copy.items[items[0]];
                std::function<void()> f = [] {};
            }""", model=cls.MODEL)

    def test_a_modelled_function_has_hooks_and_no_body(self):
        self.assertNotIn("body", self.unit.flags("std::sort"))
        self.assertEqual(self.unit.hooks("std::sort"), {
            "operator<(const Item &, const Item &)", "Item::Item(Item &&)", "Item::operator=(Item &&)"})
        self.assertIn("Row::Row(const Row &)", self.unit.hooks("std::vector::push_back"))
        self.assertIn("use::lambda::operator()() const", self.unit.hooks("std::function::function"))
        self.assertIn("std::basic_string::basic_string()", self.unit.hooks("std::map::operator[]"))

    def test_the_parts_of_an_aggregate(self):
        self.assertIn("std::basic_string::basic_string(const char *, const std::allocator &)",
                      self.unit.hooks("std::optional::emplace"))

    def test_defaulted_members_of_the_library(self):
        self.assertEqual(self.unit.hooks("std::optional::optional", "(const std::optional &)"),
                         {"Item::Item(const Item &)"})
        self.assertIn("std::pair::pair(const std::pair &)", self.unit.hooks("std::map::map", "(const std::map &)"))

    def test_moving_a_map_moves_no_element(self):
        unit = Unit("""
            #include <map>
            #include <optional>
            struct Key { Key(Key &&); bool operator<(const Key &) const; };
            struct Index { std::map<Key, int> map; };
            struct Spare { std::optional<Key> key; };
            void use(std::optional<Index> &index, Index &i, std::optional<Spare> &spare, Spare &s) {
                index.emplace(std::move(i));
                spare.emplace(std::move(s));
            }""", model=self.MODEL)
        self.assertEqual(unit.hooks("std::map::map", "(std::map &&)"), set())
        self.assertIn("noexcept", unit.flags("Index::Index"))
        self.assertNotIn("noexcept", unit.flags("Spare::Spare"))

    def test_a_destructor_has_hooks_and_is_none(self):
        unit = Unit("""
            #include <memory>
            struct File { ~File(); };
            struct Closer { void operator()(File *) const; };
            void use(File *file) { std::unique_ptr<File, Closer> a(file); std::unique_ptr<File> b(file); }
            """, model="^std::unique_ptr::")
        self.assertEqual({unit.signature(key) for f in unit.all("std::unique_ptr::~unique_ptr") for key in f["hooks"]},
                         {"Closer::operator()(File *) const"})

    def test_a_modelled_class_is_closed(self):
        text = self.unit.type("std::basic_string")
        self.assertEqual((text["modelled"], text["fields"]), (True, []))
        self.assertLessEqual({"modelled", "noexcept"}, set(self.unit.functions[text["destructor"]]["flags"]))

    def test_the_projects_specialisation_is_not_modelled(self):
        self.assertIn("body", self.unit.flags("std::hash::operator()"))


class BuiltInModel(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.unit = Unit("""
            #include <algorithm>
            #include <functional>
            #include <map>
            #include <memory>
            #include <optional>
            #include <string>
            #include <vector>
            struct Key { Key(int); Key(const Key &); Key(Key &&) noexcept; Key &operator=(Key &&); ~Key(); };
            struct Less { bool operator()(const Key &, const Key &) const; };
            struct Holder {
                std::vector<std::string> lines; std::map<Key, int, Less> map; std::function<void()> done;
                std::optional<Key> spare;
            };
            void use(const Holder &holder, std::vector<Key> &keys) {
                Holder copy = holder;
                copy.map.find(keys[0]);
                std::sort(keys.begin(), keys.end(), [](const Key &, const Key &) { return false; });
                keys.emplace_back(1);
                std::make_unique<Key>(1);
                std::make_shared<Key>(1);
            }""", model=None)

    def test_an_implicit_copy_calls_the_modelled_ones(self):
        copies = [name for name in self.unit.callees("Holder::Holder") if "~" not in name]
        self.assertEqual(copies, [f"std::{name}::{name}(const std::{name} &)"
                                  for name in ["vector", "map", "function", "optional"]])
        for name in ["vector", "map", "function", "optional"]:
            flags = self.unit.flags(f"std::{name}::{name}", f"(const std::{name} &)")
            self.assertEqual({"modelled", "body"} & set(flags), {"modelled"}, name)

    def test_hooks(self):
        for name, shape, hook in [
            ("std::vector::vector", "(const std::vector &)",
             "std::basic_string::basic_string(const std::basic_string &)"),
            ("std::optional::optional", "(const std::optional &)", "Key::Key(const Key &)"),
            ("std::map::find", None, "Less::operator()(const Key &, const Key &) const"),
            ("std::sort", None, "use::lambda::operator()(const Key &, const Key &) const"),
            ("std::sort", None, "Key::operator=(Key &&)"),
            ("std::vector::emplace_back", None, "Key::Key(int)"),
            ("std::vector::emplace_back", None, "Key::Key(Key &&)"),
            ("std::make_unique", None, "Key::Key(int)"),
            ("std::make_shared", None, "Key::Key(int)"),
        ]:
            self.assertIn(hook, self.unit.hooks(name, shape), name)

    def test_nothing_is_unknown(self):
        self.assertEqual([call for f in self.unit.functions.values() for call in f["calls"] if call["unknown"]], [])


if __name__ == "__main__":
    unittest.main()
