"""From commands to a linked program, and what a unit in trouble costs."""
import unittest

from workspace import Workspace, facts, names

BROKEN = "void fine() {}\nvoid broken() { missing(); }\n"


class Linking(Workspace):
    def test_equal_bodies_are_shared_and_others_kept(self):
        self.sources({"h.hpp": "inline int same() { return 1; }\ninline int varies() { return VALUE; }",
                      "a.cpp": '#define VALUE 1\n#include "h.hpp"\nint a() { return same() + varies(); }',
                      "b.cpp": '#define VALUE 2\n#include "h.hpp"\nint b() { return same() + varies(); }'})
        bodies = sorted((body["name"], body["units"]) for body in self.show("uncached")["bodies"])
        self.assertEqual(bodies, [("a", ["a.cpp"]), ("b", ["b.cpp"]), ("same", ["a.cpp", "b.cpp"]),
                                  ("varies", ["a.cpp"]), ("varies", ["b.cpp"])])

    def test_jobs_change_nothing(self):
        self.sources({f"f{n}.cpp": f"int f{n}() {{ return {n}; }}" + " " * n for n in range(5)})
        alone = self.show("uncached", "1")
        self.assertEqual(names(alone), ["f0", "f1", "f2", "f3", "f4"])
        self.assertEqual(facts(self.show("uncached", "4")), facts(alone))

    def test_a_processor_that_clang_does_not_know(self):
        self.sources({"a.cpp": "void a() {}"}, "-march=unheard-of")
        self.assertEqual(names(self.show("uncached")), ["a"])


class CompilerErrors(Workspace):
    def extract(self, configuration):
        self.sources({"bad.cpp": BROKEN, "good.cpp": "void good() {}", ".esaudit.yaml": configuration})
        result = self.show("cached")
        self.assertEqual(facts(self.show("cached")), facts(result))
        (error,) = result["errors"]
        self.assertEqual((error["unit"], error["file"], error["line"]), ("bad.cpp", "bad.cpp", 2))
        self.assertIn("missing", error["message"])
        self.assertEqual(error["is_tolerated"], not result["has_failed"])
        return result

    def test_an_error_fails_the_run(self):
        result = self.extract("")
        self.assertTrue(result["has_failed"])
        self.assertEqual(result["bodies"], [])

    def test_a_tolerated_file_is_marked(self):
        marks = {body["name"]: body["has_errors"] for body in self.extract("tolerate_errors: [bad.cpp]")["bodies"]}
        self.assertEqual(marks, {"fine": True, "broken": True, "good": False})

    def test_an_excluded_file_is_left_out(self):
        self.assertEqual(names(self.extract("exclude: [bad.cpp]")), ["good"])


class Faults(Workspace):
    """faulty_front.c goes wrong in the way that a file's name says."""
    program = "SHOW_FAULTS"

    def assert_costs_one_file(self, name, cause, **variables):
        self.sources({"a.cpp": "", name: "", "z.cpp": "", ".esaudit.yaml": ""})
        failed = self.show("cached", "2", **variables)
        self.assertTrue(failed["has_failed"])
        (error,) = failed["errors"]
        self.assertEqual((error["unit"], error["file"], error["line"]), (name, name, 0))
        self.assertIn(cause, error["message"])

        self.write(".esaudit.yaml", f"tolerate_errors: [{name}]")
        tolerated = self.show("cached", "2", **variables)
        self.assertEqual(names(tolerated), ["a.cpp", "z.cpp"])
        self.assertEqual((tolerated["parsed"], tolerated["cached"]), (1, 2))

    def test_a_crash(self):
        self.assert_costs_one_file("abort.cpp", "crashed (Abort")

    def test_a_kill(self):
        self.assert_costs_one_file("killed.cpp", "was killed")

    def test_an_exit(self):
        self.assert_costs_one_file("exit.cpp", "ended with status 7")

    def test_an_exit_that_claims_success(self):
        self.assert_costs_one_file("silent.cpp", "without a result")

    def test_a_refusal(self):
        self.assert_costs_one_file("refused.cpp", "libclang cannot be loaded")

    def test_invalid_facts(self):
        self.assert_costs_one_file("invalid.cpp", "there is no site 0")

    def test_a_hang(self):
        self.sources({"hang.cpp": ""})
        self.assertIn("more than 1 s", self.show("cached", ESAUDIT_TIMEOUT="1")["errors"][0]["message"])

    def test_a_blow_up(self):
        self.assert_costs_one_file("greedy.cpp", "more than 32 MiB", ESAUDIT_MEMORY="32")

    def test_a_fault_after_shared_headers_costs_one_file(self):
        for name, cause in [("abort.cpp", "crashed (Abort"), ("silent.cpp", "without a result"),
                            ("greedy.cpp", "more than 32 MiB"), ("hang.cpp", "more than 1 s")]:
            with self.subTest(name):
                self.sources({file: "#include <vector>" for file in ["a.cpp", name, "z.cpp"]})
                self.write(".esaudit.yaml", f"tolerate_errors: [{name}]")
                limit = {"ESAUDIT_TIMEOUT": "1"} if name == "hang.cpp" else {"ESAUDIT_MEMORY": "32"}
                result = self.show("uncached", "2", **limit)
                self.assertEqual(names(result), ["a.cpp", "z.cpp"])
                self.assertEqual(result["shared"], 3 if name == "hang.cpp" else 2)
                self.assertIn(cause, result["errors"][0]["message"])

    def test_shared_headers_are_given_up_when_they_keep_failing(self):
        self.sources({name: "#include <vector>" for name in ["abort.cpp", "exit.cpp", "y.cpp", "z.cpp"]})
        self.write(".esaudit.yaml", "tolerate_errors: ['*.cpp']")
        result = self.show("uncached", "1")
        self.assertEqual((names(result), result["shared"]), (["y.cpp", "z.cpp"], 0))

    def test_a_fault_in_shared_headers_costs_no_file(self):
        for name in ["abort.cpp", "silent.cpp", "hang.cpp"]:
            with self.subTest(name):
                first = f"#include <{name}>\n"
                self.sources({"a.cpp": first, "b.cpp": first + "#include <b>", "c.cpp": first + "#include <b>"})
                result = self.show("uncached", "2", ESAUDIT_TIMEOUT="1")
                self.assertEqual((names(result), result["shared"]), (["a.cpp", "b.cpp", "c.cpp"], 0))

    def test_a_missing_file(self):
        self.database(self.entry("gone.cpp"))
        self.assertIn("does not exist", self.show("cached")["errors"][0]["message"])

    def test_a_worker_cannot_print_among_the_results(self):
        self.sources({"noisy.cpp": ""})
        self.assertEqual(names(self.show("cached")), ["noisy.cpp"])

    def test_a_file_edited_during_its_parse_is_not_cached(self):
        self.sources({"edited.cpp": "old"})
        self.assertEqual([self.show("cached")["parsed"] for _ in range(2)], [1, 1])

    def test_progress_counts_the_misses_longest_first(self):
        self.sources({"a.cpp": "short", "b.cpp": "the longest"})
        self.assertEqual(self.show("cached", "1")["progress"], [[0, 2, None], [1, 2, "b.cpp"], [2, 2, "a.cpp"]])
        self.assertEqual(self.show("cached", "1")["progress"], [])

    def test_bad_settings(self):
        self.sources({"a.cpp": ""})
        self.assert_refused("ESAUDIT_TIMEOUT must be a whole number of seconds", "cached", ESAUDIT_TIMEOUT="soon")
        self.assert_refused("ESAUDIT_MEMORY must be a whole number of MiB", "cached", ESAUDIT_MEMORY="-1")
        self.assert_refused("ESAUDIT_SHARE_HEADERS must be 0 or 1", "cached", ESAUDIT_SHARE_HEADERS="no")
        self.write(".esaudit.yaml", "tolerate_errors: ['[a']")
        self.assert_refused("tolerate_errors: bad glob", "cached")


if __name__ == "__main__":
    unittest.main()
