"""Each file in fonline_checks/ is named after a check, which must report the lines marked `// reported` alone."""
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ESAUDIT = os.path.abspath(os.environ["ESAUDIT"])
CASES = Path(__file__).resolve().parent / "fonline_checks"
PACK = "packs: [fonline]\n"


class Project(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        shutil.copy(CASES / "engine.h", self.root)

    def write(self, source, rules=PACK, builds=("",)):
        self.lines = source.splitlines()
        (self.root / "a.cpp").write_text(source)
        (self.root / ".esaudit.yaml").write_text(rules)
        commands = [{"directory": str(self.root), "file": "a.cpp", "command": f"c++ -std=c++20 {flags} -c a.cpp"}
                    for flags in builds]
        (self.root / "compile_commands.json").write_text(json.dumps(commands))

    def esaudit(self, *arguments, statuses=(0,)):
        run = subprocess.run([ESAUDIT, *arguments], cwd=self.root, capture_output=True, text=True, timeout=120)
        self.assertIn(run.returncode, statuses, run.stderr)
        return run

    def reported(self, check, *command):
        run = self.esaudit(*command or ["scan"], "--format", "json", statuses=(0, 1))
        return [self.lines[each["line"] - 1] for each in json.loads(run.stdout)["findings"] if each["check"] == check]

    def assert_marked(self, check, *command):
        marked = [line for line in self.lines if line.endswith("// reported")]
        self.assertTrue(marked)
        self.assertEqual(self.reported(check, *command), marked)


def case(check):
    return (CASES / f"{check}.cpp").read_text()


class Pack(Project):
    def test_each_check_reports_its_cases_and_nothing_without_the_pack(self):
        for check in ["verify-after-mutation", "needless-rollback", "noexcept-binding", "noexcept-mismatch",
                      "missing-precondition", "teardown-progress", "stale-after-event"]:
            builds = ["", "-DHEADLESS"] if check == "noexcept-mismatch" else [""]
            with self.subTest(check):
                self.write(case(check), builds=builds)
                self.assert_marked(check)
                self.write(case(check), "", builds)
                self.assertEqual(self.reported(check), [])

    def test_a_gained_noexcept_is_reported_until_it_is_recorded(self):
        check = "incidental-noexcept"
        self.write(case(check).replace("GAINED", ""))
        self.esaudit("init")
        gained = case(check).replace("GAINED", "noexcept") + "void brand_new() noexcept { install(); }\n"
        for rules in ["", PACK + "noexcept_allowed: ['helper', 'Bag::size']\n"]:
            self.write(gained, rules)
            self.assertEqual(self.reported(check, "check"), [])
        self.write(gained)
        self.assert_marked(check, "check")
        self.esaudit("update", "--allow-weaker", "--reason", "wanted")
        self.assertEqual(self.reported(check, "check"), [])

    def test_variants_that_disagree_on_noexcept(self):
        check = "noexcept-mismatch"
        self.write(case(check))
        self.esaudit("init")
        self.assertEqual(self.reported(check, "check"), [])
        self.write(case(check), builds=["-DHEADLESS"])
        self.assert_marked(check, "check", "--variant", "headless")
        self.esaudit("update", "--variant", "headless")
        self.write(case(check))
        self.assertEqual(self.reported(check, "check"), ["    void show() { shown = true; }"])


class OwnNames(Project):
    def test_a_required_precondition(self):
        self.write("""#define TRACE()
#define EXPECTS(...)
struct Door {
    Door() {}
    void open() { TRACE(); EXPECTS(); n++; }
    void late() { n++; EXPECTS(); } // reported
    void bare() { /* EXPECTS() */ } // reported
    static void make() {}
    int n;
};""", "macros: [{match: TRACE, effect: ignore}]\npreconditions: [{macro: EXPECTS, classes: Door, required: true}]")
        self.assert_marked("missing-precondition")

    def test_a_function_that_binds(self):
        self.write("""void def(void (*)()); void other(void (*)()); void quiet() noexcept; void plain();
void bind() {
    other(quiet);
    def(plain);
    def(quiet); // reported
}""", "bindings: [{functions: def}]")
        self.assert_marked("noexcept-binding")

    def test_an_event_that_affects_every_entity(self):
        source = """struct Node { bool lives(); void draw(); }; void emit();
void f(Node &tested, Node &bystander) {
    emit();
    if (tested.lives()) tested.draw();
    bystander.draw(); // reported
}"""
        rule = "events: [{fire: emit, entities: Node, alive: 'Node::lives', affects: %s}]"
        self.write(source, rule % "all")
        self.assert_marked("stale-after-event")
        self.write(source, rule % "participants")
        self.assertEqual(self.reported("stale-after-event"), [])

    def test_incomplete_rules_are_refused(self):
        for rules, cause in [("bindings: [{}]", "a binding needs"),
                             ("events: [{fire: a, entities: b}]", '"alive"'),
                             ("preconditions: [{macro: A, classes: B}]", '"flag"'),
                             ("preconditions: [{macro: A, classes: B, flag: C, children: D}]", '"added_by"')]:
            with self.subTest(rules):
                self.write("", rules)
                error = self.esaudit("scan", statuses=(2,)).stderr
                self.assertIn(".esaudit.yaml:1", error)
                self.assertIn(cause, error)


if __name__ == "__main__":
    unittest.main()
