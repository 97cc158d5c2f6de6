"""The levels of templates: which arguments they hold for, how that is told, and what is cached."""
import unittest

from project import ProjectTest

BOX = """\
#pragma once
#include <utility>
template <class T> struct Box {
    T item;
    int puts = 0;
    void put(const T &value) { item = value; }
    void swap(Box &other) { std::swap(item, other.item); }
    void count() { ++puts; }
};
"""
USE = """\
#include "box.h"
void fill(Box<int> &box)
{
    box.put(1);
}
"""
SHAPES = """\
struct Shape {
    virtual void draw() {}
};
template <class T> struct Labelled : Shape {
    T label, shown;
    void draw() override { shown = label; }
};
void paint(Shape &shape) { shape.draw(); }
"""


class Templates(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("src/box.h", BOX)
        self.write("src/use.cpp", USE)
        self.write_database()

    def row(self, name, *options):
        [row] = [row for row in self.json("scan", *options)["functions"] if row["name"] == name]
        return row

    def summary(self, name):
        row = self.row(name)
        return row["level"], row["assumed"], row["any_argument"], row["instantiation"]

    def test_an_instantiated_template_names_its_instantiation(self):
        self.assertEqual(self.summary("Box::put"), ("NoThrow", False, False, "Box<int>::put"))
        self.assertIn("the level of Box<int>::put, the program's only", self.esaudit("explain", "Box::put").stdout)

    def test_the_worst_instantiation_is_the_one_named(self):
        self.append("src/use.cpp", "#include <string>\nvoid name(Box<std::string> &box) { box.put({}); }\n")
        self.assertRegex(self.row("Box::put")["instantiation"], r"^Box<std::.*string.*>::put$")
        self.assertIn("other instantiations are no worse", self.esaudit("explain", "Box::put").stdout)

    def test_a_member_that_nothing_instantiates_holds_for_any_argument(self):
        self.assertEqual(self.summary("Box::swap"), ("Basic", False, True, None))
        self.assertEqual(self.row("Box::swap")["condition"], "NoThrow if moving T does not throw, otherwise Basic")
        self.assertEqual(self.summary("Box::count"), ("NoThrow", False, True, None))
        self.assertIsNone(self.row("Box::count")["condition"])

    def test_an_open_world_takes_no_instantiation_for_granted(self):
        self.write(".esaudit.yaml", "world: open\n")
        self.assertEqual(self.summary("Box::put"), ("Basic", False, True, None))
        self.assertEqual(self.summary("fill"), ("NoThrow", False, False, None))

    def test_the_evidence_names_the_operation_and_no_built_in_file(self):
        self.write(".esaudit.yaml", "world: open\n")
        text = self.esaudit("explain", "Box::put").stdout
        self.assertIn("For any template argument: NoThrow if no operation of a template argument throws", text)
        self.assertIn("src/box.h:6:32: throw: the template argument's copy assignment may throw", text)
        self.assertIn("changes Box::item", text)
        self.assertNotIn("esaudit::", text)
        self.assertNotIn("archetypes", text)

    def test_the_report_says_the_same(self):
        self.esaudit("report", "-o", "audit.html")
        self.assertIn("For any template argument: NoThrow if moving T does not throw", self.read("audit.html"))

    def test_a_class_that_nothing_instantiates_overrides_nothing(self):
        self.write("src/shapes.cpp", SHAPES)
        self.write_database()
        self.assertEqual(self.summary("Labelled::draw"), ("Basic", False, True, None))
        self.assertEqual(self.summary("paint"), ("NoThrow", False, False, None))

    def test_a_template_that_no_archetype_fits_is_assumed(self):
        self.append("src/box.h",
                    "template <class T> void odd(T &t) { t.template as<int>(typename T::template of<2>()); }\n")
        self.assertEqual(self.summary("odd"), ("Basic", True, False, None))
        self.assertEqual(self.summary("Box::swap"), ("Basic", False, True, None))

    def test_a_macro_that_breaks_the_archetypes_leaves_the_levels_assumed(self):
        self.append("src/box.h", "#define arena (\n")
        self.assertIn("could not be tried with any argument", self.esaudit("scan").stderr)
        self.assertEqual(self.summary("Box::swap"), ("Basic", True, False, None))

    def test_cached_results_follow_each_edit(self):
        self.edit("src/box.h", "++puts;", "if (STRICT) throw 1;")
        self.write("src/use.cpp", "#define STRICT 0\n" + USE)
        edits = [("src/use.cpp", "put(1)", "put(2)", "NoThrow"), ("src/use.cpp", "STRICT 0", "STRICT 1", "Strong"),
                 ("src/box.h", "if (STRICT)", "if (++puts)", "Basic")]
        self.assertEqual(self.row("Box::count")["level"], "NoThrow")
        for file, old, new, level in edits:
            self.edit(file, old, new)
            self.assertEqual(self.row("Box::count")["level"], level)
            self.assertEqual(self.json("scan"), self.json("scan", "--no-cache"))


if __name__ == "__main__":
    unittest.main()
