"""A project of one source file, for the tests of how defects are told."""
from project import ProjectTest

PRELUDE = """\
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <new>
#include <stdexcept>
#include <vector>
struct Error {};
inline void check(int n) { if (n < 0) throw Error(); }
inline void grow() { delete new int; }
"""


class DefectTest(ProjectTest):
    def setUp(self):
        super().setUp()
        for source in self.root.glob("src/*"):
            source.unlink()

    def program(self, text):
        self.write("src/all.cpp", PRELUDE + text)
        self.write_database()

    def defects(self, text):
        """The defects of that program, by the name of the function that holds each."""
        self.program(text)
        found = self.json("scan")["defects"]
        by_name = {defect["function"]: defect for defect in found}
        self.assertEqual(len(by_name), len(found))
        return by_name
