"""What esaudit infers from a class's own code: how it is listed, denied, explained and cached."""
import unittest

from project import ProjectTest

INDEX = """\
#pragma once
#include <map>
#include <vector>
struct Index {
    std::map<int, std::size_t> slots;
    std::vector<int> points;
    void add(int unit);
    void clear();
    int of(int unit) const;
};
"""
ADD = """\
#include "index.h"
void Index::add(int unit)
{
    slots.emplace(unit, points.size());
    points.push_back(unit);
}
void Index::clear()
{
    slots.clear();
    points.clear();
}
"""
READ = """\
#include "index.h"
int Index::of(int unit) const
{
    return BODY;
}
"""
RELYING = "points[slots.at(unit)]"
HANDLE = """\
extern "C" {
struct wire;
wire *wire_dial(int port);
void wire_hangup(wire *handle);
}
struct Line {
    wire *held;
    Line() : held(wire_dial(1)) {}
    ~Line() { wire_hangup(held); }
};
void call(int port)
{
    wire *handle = wire_dial(port);
    if (port > 9) throw port;
    wire_hangup(handle);
}
"""
GUARD = """\
#pragma once
struct Fog {
    bool stale = false;
    int points = 0;
    void touch();
    void prepare(int n);
};
"""
PREPARE = """\
#include "fog.h"
void Fog::prepare(int n)
{
    if (stale) {
        stale = false;
        if (n < 0) throw n;
        points = n;
    }
}
"""
BRACKET = """\
void push_clip() noexcept;
void pop_clip() noexcept;
void draw(int n)
{
    push_clip();
    if (n < 0) throw n;
    pop_clip();
}
"""


class Inference(ProjectTest):
    def add_index(self, body):
        self.write("src/index.h", INDEX)
        self.write("src/add.cpp", ADD)
        self.write("src/read.cpp", READ.replace("BODY", body))
        self.write_database()

    def level(self, name):
        [row] = [row for row in self.json("scan")["functions"] if row["name"] == name]
        return row["level"]

    def deny_as_advised(self):
        [line] = [line for line in self.esaudit("rules").stdout.splitlines() if "to deny it: " in line]
        self.write(".esaudit.yaml", line.split("to deny it: ")[1])

    def test_a_relation_is_listed_and_can_be_denied(self):
        self.add_index(RELYING)
        [relation] = self.json("rules")["inferred"]
        self.assertEqual((relation["kind"], relation["shown_by"][-1]), ("relation", "src/read.cpp:4"))
        self.assertEqual(self.level("Index::add"), "None")
        self.deny_as_advised()
        self.assertEqual(self.json("rules")["inferred"], [])
        self.assertEqual(self.level("Index::add"), "Basic")

    def test_a_pair_holds_for_every_function_and_can_be_denied(self):
        self.append("src/price.cpp", HANDLE)
        self.assertRegex(self.esaudit("explain", "call").stdout, r"None \(leak(.|\n)*price\.cpp:15:\d+: grounds")
        self.deny_as_advised()
        self.assertNotEqual(self.level("call"), "None")

    def test_an_edit_to_another_member_is_named_and_the_cache_follows(self):
        self.add_index("unit")
        self.esaudit("init")
        self.assertEqual(self.level("Index::add"), "Basic")
        self.edit("src/read.cpp", "return unit", "return " + RELYING)
        self.assertRegex(self.esaudit("check", status=1).stdout, r"Index::add.*(.|\n)*src/read\.cpp:4")
        self.assertEqual(self.json("scan")["functions"], self.json("scan", "--no-cache")["functions"])
        self.edit("src/read.cpp", RELYING, "unit")
        self.assertEqual(self.level("Index::add"), "Basic")

    def add_fog(self, touch):
        self.write("src/fog.h", GUARD)
        self.write("src/prepare.cpp", PREPARE)
        self.write("src/touch.cpp", '#include "fog.h"\nvoid Fog::touch() { %s; }\n' % touch)
        self.write_database()

    def assert_cache_is_right(self):
        self.assertEqual(self.json("scan")["functions"], self.json("scan", "--no-cache")["functions"])

    def test_a_guard_is_listed_and_can_be_denied(self):
        self.add_fog("stale = true")
        [guard] = self.json("rules")["inferred"]
        self.assertEqual((guard["kind"], guard["shown_by"][0]), ("guard", "src/prepare.cpp:5"))
        self.assertRegex(self.esaudit("explain", "Fog::prepare").stdout, r"prepare\.cpp:5:\d+: grounds")
        self.deny_as_advised()
        self.assertEqual(self.level("Fog::prepare"), "Basic")

    def test_the_cache_follows_a_guard_that_another_file_shows(self):
        self.add_fog("points = 0")
        self.assertEqual(self.level("Fog::prepare"), "Basic")
        self.edit("src/touch.cpp", "points = 0", "stale = true")
        self.assertEqual(self.level("Fog::prepare"), "None")
        self.edit("src/touch.cpp", "stale = true", "points = 1, stale = true")
        self.assert_cache_is_right()

    def test_a_bracket_is_listed_cached_and_can_be_denied(self):
        self.append("src/price.cpp", BRACKET)
        self.assertEqual([each["kind"] for each in self.json("rules")["inferred"]], ["bracket"])
        self.assertEqual(self.level("draw"), "None")
        self.append("src/price.cpp", "void redraw(int n) { draw(n); }\n")
        self.assertEqual(self.level("redraw"), "None")
        self.assert_cache_is_right()
        self.deny_as_advised()
        self.assertEqual(self.level("draw"), "Strong")

    def test_rules_lists_the_checks_without_a_build(self):
        (self.root / "build/compile_commands.json").unlink()
        self.assertRegex(self.esaudit("rules").stdout, r"joinable-thread(.|\n)*Inferred from the code: not known")
        self.assertNotIn("inferred", self.json("rules"))


if __name__ == "__main__":
    unittest.main()
