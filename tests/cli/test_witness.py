"""A witness reads in the order of execution, and its fix fits it."""
import unittest

from defective import DefectTest


def steps(defect):
    return [(step["role"], step["depth"], step["note"]) for step in defect["evidence"]]


class Order(DefectTest):
    def test_the_calls_to_the_defect_are_told_once(self):
        self.program("int depth; void nest(int n) { ++depth; check(n); --depth; }\nvoid outer(int n) { nest(n); }")
        [outer] = self.json("explain", "outer")["functions"]
        self.assertEqual([(step["role"], step["depth"], step["function"]) for step in outer["evidence"]],
                         [("mutation", 0, "outer"), ("mutation", 1, "nest"), ("throw", 1, "nest"),
                          ("throw", 2, "check"), ("skipped", 1, "nest")])

    def test_a_loop_turn_shows_only_where_it_is_needed(self):
        defects = self.defects("""
            void later(int n) { int *p = nullptr; for (int i = 0; i < n; i++) { check(5 - i); delete p; p = new int; }
                                delete p; }
            void same(int n) { for (int i = 0; i < n; i++) { int *p = new int; check(5 - i); delete p; } }""")
        self.assertIn(("throw", 0, "on a later turn of the loop, calls check"), steps(defects["later"]))
        self.assertIn(("throw", 0, "calls check"), steps(defects["same"]))

    def test_recursion(self):
        defects = self.defects(
            "int depth; void walk(int n) { if (!n) return; check(n); ++depth; walk(n - 2); --depth; }")
        self.assertIn(("throw", 0, "calls walk recursively"), steps(defects["walk"]))

    def test_damage_in_unwinding_follows_the_throw(self):
        defects = self.defects("int *cell; void f(int n) { try { check(n); } catch (...) { delete cell; throw; } }")
        self.assertEqual([step[0] for step in steps(defects["f"])], ["throw", "throw", "release"])
        self.assertRegex(steps(defects["f"])[-1][2], "^after the throw, ")


class Fixes(DefectTest):
    def test_the_fix_fits_the_defect(self):
        defects = self.defects("""
            #include <fcntl.h>
            #include <unistd.h>
            struct Pair { int *a; Pair(int n) : a(new int) { check(n); } ~Pair() { delete a; } };
            struct Temp { Temp(int n) { int *a = new int; check(n); delete a; } };
            std::vector<int *> all; std::vector<int> numbers; std::mutex mutex; bool busy; int depth, *cell;
            void push() { int *p = new int; all.push_back(p); }
            void beside() { int *p = new int; numbers.push_back(1); delete p; }
            void file(int n) { FILE *f = fopen("a", "r"); if (!f) return; check(n); fclose(f); }
            void descriptor(int n) { int f = open("a", 0); if (f < 0) return; check(n); close(f); }
            void block(int n) { void *p = malloc(4); check(n); free(p); }
            void array(int n) { char *p = new char[4]; check(n); delete[] p; }
            void lock(int n) { mutex.lock(); check(n); mutex.unlock(); }
            void flag(int n) { busy = true; check(n); busy = false; }
            void count(int n) { ++depth; check(n); --depth; }
            void stack(int n) { numbers.push_back(1); check(n); numbers.pop_back(); }
            struct Guard { Guard(int n) { ++depth; check(n); } ~Guard() { --depth; } };
            void freed(int n) { delete cell; check(n); cell = nullptr; }
            void published(int n) { int own; cell = &own; check(n); cell = nullptr; }""")
        for name, words in {
            "Pair::Pair": "destructor does not run.*Pair::a own.*unique_ptr",
            "Temp::Temp": "^Hold the int from new in a std::unique_ptr",
            "push": "after the insertion",
            "beside": "^Hold the int from new",
            "file": "calls fclose",
            "descriptor": "calls close",
            "block": "calls free",
            "array": "std::vector",
            "lock": "std::lock_guard",
            "flag": "flag.*`busy = false`",
            "count": "count.*`--depth`",
            "stack": r"^Move `numbers.pop_back\(\)`",
            "Guard::Guard": r"destructor does not run.*`\+\+depth` last",
            "freed": "^Clear cell right after `delete cell`",
            "published": "^Do `cell = &own` last",
        }.items():
            with self.subTest(name):
                self.assertRegex(defects[name]["fix"], words)


class Grounds(DefectTest):
    def test_the_gate_names_the_member_whose_edit_made_the_defect(self):
        self.program("""
            struct Buffer {
                int *data; int size;
                int first() const { return 0; }
                void resize(int n) { delete[] data; data = nullptr; size = n; data = new int[n]; }
            };""")
        self.esaudit("init")
        self.edit("src/all.cpp", "return 0;", "return size ? data[0] : 0;")
        self.assertRegex(self.esaudit("check", status=1).stdout,
                         r"(?s)resize\(int\) is None: [^\n]*this follows from `[^\n]*` in Buffer::first \(src/all"
                         r".*grounds: in Buffer::first: .*fix: Allocate first")


if __name__ == "__main__":
    unittest.main()
