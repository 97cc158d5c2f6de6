"""esaudit rules --suggest."""
import unittest

from project import ProjectTest

ENGINE = """\
#include <map>
#include <vector>
void draw(int n) { if (n == 3) throw n; }
struct Gpu {
    void BeginPass() noexcept; void EndPass() noexcept; void SetBlend(bool) noexcept; void Flush() noexcept;
    void Mute() noexcept; void Wake() noexcept;
};
struct Node { void AddChild(int) noexcept; void RemoveChild(int) noexcept; };
void frame(Gpu &gpu, int n) { gpu.BeginPass(); draw(n); gpu.EndPass(); }
void frames(Gpu &gpu, int n) { frame(gpu, n); }
void blank(Gpu &gpu) { gpu.BeginPass(); gpu.Flush(); gpu.EndPass(); }
void blend(Gpu &gpu, int n) { gpu.SetBlend(true); draw(n); gpu.SetBlend(false); }
void a(Gpu &gpu) { gpu.Mute(); draw(1); gpu.Wake(); }
void b(Gpu &gpu) { gpu.Mute(); sold++; draw(2); gpu.Wake(); }
void c(Gpu &gpu) { gpu.Mute(); gpu.Flush(); gpu.Wake(); }
void reparent(Node &from, Node &to) { to.AddChild(1); draw(1); from.RemoveChild(1); }

struct World {
    std::vector<int> order;
    std::map<int, int> index;
    std::vector<int> queue;
    int queued, width, title;
    World() : queued(0), width(0), title(0) {}
    void spawn(int id) { order.push_back(id); index.emplace(id, 0); }
    void kill(int id) { order.pop_back(); index.erase(id); }
    void count() { ++queued; }
    void post(int id) { queue.push_back(id); count(); }
    void take() { queue.pop_back(); --queued; }
    void setup() { width = 1; title = 1; }
    void resize(int n) { width = n; }
};

void log(const char *);
struct Socket { void operator()(int &, const int &); };
void hello() { log("a"); }
void bye() { log("b"); }
void send(Socket &socket, int &n) { socket(n, 1); }
"""

PROTOCOLS = """\
#include <vector>
void work(int n) { if (n == 3) throw n; }
namespace ui {
bool BeginMenu() noexcept; void EndMenu() noexcept; bool BeginWindow() noexcept; void EndWindow() noexcept;
bool TreeNode() noexcept; bool TreeNodeEx() noexcept; void TreePop() noexcept;
void BeginPass() noexcept; void EndPass() noexcept; void SetScope(const char *) noexcept;
}
void menu(int n) { if (!ui::BeginMenu()) return; work(n); ui::EndMenu(); }
void window(int n) { if (ui::BeginWindow()) work(n); ui::EndWindow(); }
void tree(int n) { if (ui::TreeNode()) { work(n); ui::TreePop(); } }
void tree_ex(int n) { if (ui::TreeNodeEx()) { work(n); ui::TreePop(); } }
void upload(int n) { ui::EndPass(); work(n); ui::BeginPass(); }
void scoped(int n) { ui::SetScope("math"); work(n); ui::SetScope(""); }

struct Db;
extern "C" { Db *db_new_from_uri(const char *); void db_destroy(Db *); extern void (*gl_bind)(unsigned); }
extern "C" void gl_query(int *);
void query(int n) { Db *db = db_new_from_uri(""); work(n); db_destroy(db); }
void read(int n) { int old; gl_query(&old); gl_bind(7); work(n); gl_bind(old); }

void SetTarget(int n) { if (n == 3) throw n; }
struct Canvas {
    std::vector<int> targets;
    bool dirty, busy;
    void enter(int n) { targets.push_back(n); SetTarget(n); }
    void leave() { SetTarget(0); targets.pop_back(); }
    void touch() { dirty = true; }
    void paint(int n) { if (dirty) { dirty = false; work(n); } }
    void run(int n) { if (busy) return; busy = true; work(n); busy = false; }
};
"""


class Protocols(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("src/protocols.cpp", PROTOCOLS)

    def suggestions(self, *options):
        found = self.json("rules", "--suggest", *options, "src/protocols.cpp", "--")["suggestions"]
        return [each for each in found if each["kind"] != "functions"]

    def test_each_form_of_rule(self):
        self.assertCountEqual([each["rule"] for each in self.suggestions("--quick")], [
            "{acquire: 'ui::BeginMenu', release: 'ui::EndMenu', if_true: true}",
            "{acquire: 'ui::BeginWindow', release: 'ui::EndWindow'}",
            "{acquire: 'ui::(TreeNode|TreeNodeEx)', release: 'ui::TreePop', if_true: true}",
            "{acquire: 'ui::EndPass', release: 'ui::BeginPass'}",
            r"""{acquire: 'ui::SetScope', release: 'ui::SetScope', release_with: '.*[(, ]""\)+'}""",
            "{acquire: 'db_new_from_uri', release: 'db_destroy'}",
            "{acquire: 'gl_bind', release: 'gl_bind'}",
            "{name: 'SetTarget goes with targets', fields: ['Canvas::targets'], calls: ['SetTarget']}",
            "{name: 'dirty is cleared only once its work is done', fields: ['Canvas::dirty'], dirty: true}",
        ])

    def test_one_trial_predicts_what_each_rule_finds(self):
        def nones():
            functions = self.json("scan", "src/protocols.cpp", "--")["functions"]
            return {function["name"] for function in functions if function["level"] == "None"}

        before = nones()
        predicted = set()
        for each in self.suggestions():
            self.write(".esaudit.yaml", f"{each['kind']}: [{each['rule']}]")
            names = {function["name"] for function in each["turn_none"]}
            self.assertEqual(nones() - before, names, each["rule"])
            predicted |= names
        self.assertLessEqual({"menu", "tree", "tree_ex", "scoped", "Canvas::enter", "Canvas::paint"},
                             before | predicted)

    def test_quick_proposes_the_same_and_tries_nothing(self):
        quick = self.suggestions("--quick")
        self.assertCountEqual([each["rule"] for each in quick], [each["rule"] for each in self.suggestions()])
        self.assertEqual([each for each in quick if each["turn_none"]], [])


class Suggest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("src/engine.cpp", '#include "shop.h"\n' + ENGINE)
        self.write_database()

    def suggestions(self):
        return self.json("rules", "--suggest")["suggestions"]

    def names(self, test):
        return {function["name"] for function in self.json("scan")["functions"] if test(function)}

    def test_what_is_mined_and_in_which_order(self):
        found = [(each["kind"], *each["names"]) for each in self.suggestions()]
        self.assertEqual([each for each in found if each[0] != "functions"], [
            ("invariants", "World::index", "World::order"),
            ("invariants", "World::queue", "World::queued"),
            ("pairs", "Gpu::BeginPass", "Gpu::EndPass"),
            ("pairs", "Gpu::Mute", "Gpu::Wake"),
            ("pairs", "Gpu::SetBlend", "Gpu::SetBlend"),
        ])
        callees = [each[1] for each in found if each[0] == "functions"]
        self.assertLess(callees.index("log"), callees.index("Socket::operator()"))

    def test_each_rule_has_the_predicted_effect(self):
        inferred = self.names(lambda function: function["level"] == "None")
        self.assertEqual(inferred, {"frame", "frames"})
        predicted = set()
        for each in self.suggestions():
            if each["kind"] in ("invariants", "pairs"):
                self.write(".esaudit.yaml", f"{each['kind']}: [{each['rule']}]")
                names = {function["name"] for function in each["turn_none"]}
                self.assertEqual(self.names(lambda function: function["level"] == "None"), inferred | names)
                predicted |= names
        self.assertEqual(predicted, {"World::spawn", "blend"})

    def test_the_text_is_a_configuration(self):
        settled = {function["name"] for each in self.suggestions() for function in each["settled"]}
        self.assertLessEqual({"hello", "bye", "send"}, settled)
        text = self.esaudit("rules", "--suggest").stdout
        self.assertRegex(text, r"# +would turn None +src/engine\.cpp:\d+: World::spawn")
        self.assertIn(r"{match: 'Socket::operator\(\)', effect: basic, mutates: [this, arg0]}", text)
        self.write(".esaudit.yaml", text)
        self.assertEqual(self.names(lambda function: function["assumed"]) & settled, set())
        self.assertEqual(self.suggestions(), [])

    def test_nothing_to_suggest(self):
        self.assertEqual(self.esaudit("rules", "--suggest", "src/price.cpp", "--").stdout,
                         "# The code suggests no rules.\n")


if __name__ == "__main__":
    unittest.main()
