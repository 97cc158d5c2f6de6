"""Usage: test_generated.py ESAUDIT"""
import hashlib
import sys
import unittest

import compare
import measure
from families import TOPICS, generate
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
    ("Strong", "Chain old = std::move(head); try { may_throw(); } catch (...) { head = std::move(old); throw; }"),
    ("Basic", "if (head && head->next) head->next->next.reset(); may_throw();"),
    ("Basic", "ghead.reset(); may_throw();"),
    ("Basic", "if (maybe && *maybe) ++**maybe; may_throw();"),
    ("Basic", "for (auto &[key, owner] : o.keyed) owner.reset(); may_throw();"),
    ("None", "raws.push_back(new unsigned);"),
    ("Basic", "if (handle.to == &seen && &wrapped.get() == &g) ++b; may_throw();"),
    ("Strong", "if (handle.to != &seen && handle.items != &v) throw Fault{};"),
    ("Strong", "if (n + 1 == 0) throw Fault{};"),
    ("Basic", "if (++z.half == 0) throw Fault{};"),
]


class Generated(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        # One run serves two tests, since compiling takes most of the time.
        known = [Function(f"known{index}", 0, [body], has_topics=True) for index, (_, body) in enumerate(KNOWN)]
        results = measure.measure(ESAUDIT, known + generate(1, 40, TOPICS))
        cls.known, cls.with_topics = results[:len(known)], results[len(known):]

    def test_the_harness_finds_known_levels(self):
        self.assertEqual([result.observed for result in self.known], [level for level, _ in KNOWN])

    def test_a_seed_gives_the_same_family_in_any_run(self):
        for topics in (), TOPICS:
            self.assertEqual(translation_unit(generate(5, 30, topics)[20:]), translation_unit(generate(7, 10, topics)))

    def test_topics_leave_the_core_functions_as_they_are(self):
        """Figures are comparable only while this digest stays."""
        sources = "".join(function.source() for function in generate(1, 1000))
        self.assertEqual(hashlib.sha256(sources.encode()).hexdigest()[:16], "fb9bd466754d92d8")

    def test_a_topic_appears_only_when_it_is_selected(self):
        marks = {"chains": "->next", "holders": "std::optional<Decrement> held", "aliasing": "handle.to",
                 "arithmetic": "z.bits", "hierarchies": "private virtual"}
        for topic in TOPICS:
            source = translation_unit(generate(1, 400, [topic]))
            self.assertEqual([name for name, mark in marks.items() if mark in source], [topic])

    def test_only_a_proved_better_level_is_an_overclaim(self):
        function = Function("f", 0)
        results = [compare.Result(function, "Basic", derived, assumed)
                   for derived in ("Strong", "Basic", "None") for assumed in (False, True)]
        self.assertEqual(compare.select(results, "overclaims"), results[:1])

    def test_no_level_is_overclaimed(self):
        self.check_levels(measure.measure(ESAUDIT, generate(1, 200)))

    def test_no_level_is_overclaimed_with_topics(self):
        self.check_levels(self.with_topics)

    def check_levels(self, results):
        for level in compare.LEVELS:
            self.assertTrue(any(result.observed == result.derived == level for result in results), level)
        overclaims = compare.select(results, "overclaims")
        if overclaims:
            self.fail("\n".join(["overclaims:", *(result.describe() for result in overclaims)]))


if __name__ == "__main__":
    ESAUDIT = sys.argv.pop(1)
    unittest.main()
