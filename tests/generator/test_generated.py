"""Usage: test_generated.py ESAUDIT"""
import sys
import tempfile
import unittest
from pathlib import Path

import compare
import measure
from families import generate
from program import Function, translation_unit

KNOWN = [
    ("NoThrow", "++a; try { may_throw(); } catch (const Fault &) {}"),
    ("Strong", "v.push_back(k);"),
    ("Strong", "v.reserve(v.size() + 2); v.push_back(k); v.push_back(k);"),
    ("Strong", "++r; try { may_throw(); } catch (...) { --r; throw; }"),
    ("Basic", "v.push_back(k); v.push_back(k);"),
    ("Basic", "if (u) ++*u; may_throw();"),
    ("Basic", "if (&r == p) ++g; may_throw();"),
    ("Basic", "++a; try { may_throw(); } catch (...) { may_throw(); --a; throw; }"),
    ("None", "auto *raw = new unsigned; may_throw(); delete raw;"),
]


class Generated(unittest.TestCase):
    def test_the_harness_finds_known_levels(self):
        functions = [Function(f"known{index}", 0, [body]) for index, (_, body) in enumerate(KNOWN)]
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "known.cpp")
            source.write_text(translation_unit(functions))
            observed = measure.observe(measure.build_harness(Path(folder)), source)
        self.assertEqual(list(observed.values()), [level for level, _ in KNOWN])

    def test_a_seed_gives_the_same_family_in_any_run(self):
        self.assertEqual(translation_unit(generate(5, 30)[20:]), translation_unit(generate(7, 10)))

    def test_only_a_proved_better_level_is_an_overclaim(self):
        function = Function("f", 0)
        results = [compare.Result(function, "Basic", derived, assumed)
                   for derived in ("Strong", "Basic", "None") for assumed in (False, True)]
        self.assertEqual(compare.select(results, "overclaims"), results[:1])

    def test_no_level_is_overclaimed(self):
        results = measure.measure(ESAUDIT, generate(1, 300))
        for level in compare.LEVELS:
            self.assertTrue(any(result.observed == result.derived == level for result in results), level)
        overclaims = compare.select(results, "overclaims")
        if overclaims:
            self.fail("\n".join(["overclaims:", *(result.describe() for result in overclaims)]))


if __name__ == "__main__":
    ESAUDIT = sys.argv.pop(1)
    unittest.main()
