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

    def test_rules_lists_the_checks_without_a_build(self):
        (self.root / "build/compile_commands.json").unlink()
        self.assertRegex(self.esaudit("rules").stdout, r"joinable-thread(.|\n)*Inferred from the code: not known")
        self.assertNotIn("inferred", self.json("rules"))


if __name__ == "__main__":
    unittest.main()
