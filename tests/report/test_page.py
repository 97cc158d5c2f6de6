"""The HTML report in Chromium."""
import json
import re

from audited import FORMULA, MARKUP
from shown import BrowserTest, main


class PageTest(BrowserTest):
    def test_overview(self):
        self.show()
        for words in (self.git("rev-parse", "HEAD").strip(), "among the invariants declared", "1 body in 1 file",
                      "raised quoted from Basic to Strong", "sales <b>agree</b>"):
            self.assertIn(words, self.text("#scope"))
        self.assertEqual(self.page.texts(".card strong"), ["40.0%", "30.0%", "10.0%", "20.0%"])
        self.assertEqual(self.page.texts(".defect a"), ["keep(int)"])
        self.page.activate(".defect summary")
        self.assertEqual(self.page.texts(".defect a"), ["keep(int)", "outer(int)"])
        self.assertEqual(self.page.texts("#queue a"), ["keep(int)", "outer(int)", "announce()"])
        self.assertEqual([event["request"]["url"] for event in self.page.seen("Network.requestWillBeSent")], [self.url])

    def test_keyboard_from_search_to_callee_and_back(self):
        self.show()
        self.page.press("/", *"oute")
        self.assertEqual(self.page.texts("#rows a"), ["outer(int)"])
        self.page.press(*["Tab"] * 9, "Enter")
        self.assertEqual(self.text("#function h1"), "outer(int)")
        self.page.activate(".remark a", "keep")
        self.assertEqual(self.text("#function h1"), "keep(int)")
        self.assertEqual(self.page.texts("mark"), ["new int(item)", "throw item"])
        self.page.press("Escape")
        self.assertEqual(self.page.run("document.activeElement.textContent"), "outer(int)")

    def test_sorting_and_map(self):
        self.show()
        self.page.activate("#headings button", "Function")
        names = self.page.texts("#rows a")
        self.assertEqual(names, sorted(names))
        self.page.press("Enter")
        self.assertEqual(self.page.texts("#rows a"), names[::-1])
        self.page.activate("#tiles .folder")
        self.page.press("ArrowRight")
        self.assertEqual(self.page.run("document.activeElement.ariaLabel"),
                         "src/cart.cpp: 1 NoThrow, 1 Strong, 1 Basic")
        self.page.press("Enter")
        self.assertEqual(self.page.texts("#rows a"), ["total(int)", "sell(int)", "rush(int)"])
        patterns = self.page.run("[...shares.children].map((band) => getComputedStyle(band).backgroundImage)")
        self.assertEqual(len(set(patterns)), 4)

    def test_text_stays_text(self):
        self.show()
        self.page.open(self.url + "#file=src/more.cpp&function=quoted(int)")
        self.assertIn(MARKUP + r" \xe2\x80\xae", self.text(".source"))
        self.assertEqual(self.page.texts("mark"), ["sold = item", "throw item"])
        self.assertIn(f"Reviewed by{FORMULA}Reason on record{MARKUP}", self.text("#function dl"))
        self.assertEqual(self.page.texts("img, #scope b"), [])

    def test_assumptions(self):
        self.show()
        self.page.activate("#queue a", "announce")
        self.assertIn("notify has no body", self.text(".step.as-assumption"))

    def test_since(self):
        self.show("--since", "HEAD")
        self.assertEqual(self.text("#change-list"), "Nothing has changed.")
        self.change()
        self.show("--since", "HEAD")
        self.assertEqual(self.page.texts("#changes .name"), ["trusting()", "sell(int)", "one()", "fresh()"])
        self.assertEqual(self.page.texts("#rows a"), ["fresh()", "sell(int)", "one()"])
        self.assertIn("leak in keep(int)", self.text(".defect"))

    def view(self):
        """The address, the controls and the rows."""
        controls = "[...filters.querySelectorAll('input, select')].map((control) => control.value)"
        return self.page.run("location.hash"), self.page.run(controls), self.page.texts("#rows a")

    def test_a_view_can_be_cited(self):
        self.show()
        self.page.activate(".card:last-child button")
        self.page.press(*"int")
        self.page.activate("#headings button", "Function")
        self.page.press("Enter")
        view = "#functions&search=int&level=None&sort=-function", ["int", "None", ""], ["outer(int)", "keep(int)"]
        self.assertEqual(self.view(), view)
        self.go(view[0])
        self.assertEqual(self.view(), view)
        self.page.activate("nav a", "Defects")
        self.assertEqual(self.view(), (view[0].replace("functions", "defects"), *view[1:]))
        self.go("#level=Nothing&show=constructor&sort=?&page=99")
        self.assertEqual(self.text("#matches"), "10 functions")
        self.assertEqual(len(self.page.texts("#rows a")), 10)

    def test_back_restores_filters_and_rows(self):
        self.show()
        everything = self.view()
        self.page.activate(".card:last-child button")
        self.page.press(*"oute")
        narrowed = self.view()
        self.assertEqual(narrowed[1:], (["oute", "None", ""], ["outer(int)"]))
        self.page.activate("#rows a")
        self.page.back()
        self.assertEqual(self.view(), narrowed)
        self.page.activate("#clear")
        self.page.back()
        self.assertEqual(self.view(), narrowed)
        self.page.leave_and_return()
        self.assertEqual(self.view(), narrowed)
        self.page.back()
        self.assertEqual(self.view(), everything)

    def test_the_file_filter_shows_and_can_be_removed(self):
        self.show()
        self.assertEqual(self.page.texts("#path-filter:not([hidden])"), [])
        self.go("#functions&level=Strong&in=src/cart.cpp")
        self.assertEqual(self.page.texts("#path-filter:not([hidden])"), ["In src/cart.cpp \u00d7"])
        self.assertEqual(self.page.texts("#rows a"), ["sell(int)"])
        self.page.activate("#path-filter")
        self.assertEqual(self.view()[0], "#functions&level=Strong")
        self.assertEqual(len(self.page.texts("#rows a")), 3)

    def test_the_address_of_a_function_that_is_gone(self):
        self.show()
        self.go("#file=src/old.cpp&function=keep(long)")
        self.assertIn("has no such function in src/old.cpp", self.text("#function:not([hidden]) .caveat"))
        self.assertEqual(self.printed("#function a"), ["keep(int)"])
        self.page.press("Escape")
        self.assertFalse(self.page.run("byId('overview').hidden"))

    def multiply(self, copies):
        """Shows the report with its functions repeated in other folders."""
        path = self.report("r.html")
        head, block, tail = re.split(r'(?<=id="data">)(.*?)(?=</script>)', path.read_text(), maxsplit=1)
        data = json.loads(block)
        files, functions = list(data["files"]), list(data["functions"])
        for copy in range(1, copies):
            data["files"] += [{**file, "path": f"part{copy % 40}/{copy}/{file['path']}"} for file in files]
            data["functions"] += [{**each, "id": f"n{copy}::{each['id']}", "file": each["file"] + copy * len(files)}
                                  for each in functions]
        path.write_text(head + json.dumps(data).replace("<", "\\u003c") + tail)
        self.page.open(path.as_uri())

    def test_50000_functions_make_a_small_document(self):
        self.multiply(5000)
        self.assertEqual(self.text("#matches"), "1\u201350 of 50,000 functions")
        self.assertLess(self.page.run("document.querySelectorAll('*').length"), 3000)
        self.page.activate("#next")
        self.assertEqual(self.text("#matches"), "51\u2013100 of 50,000 functions")
        self.page.press("/", *"n4999::sell")
        self.assertEqual(self.page.texts("#rows a"), ["n4999::sell(int)"])

    def test_paper_has_all_rows_and_nothing_folded(self):
        self.multiply(8)
        self.page.run("addEventListener('beforeprint', () => { window.printed = "
                      "[rows.children.length, document.querySelectorAll('details:not([open])').length]; })")
        self.page.call("Page.printToPDF")
        self.assertEqual(self.page.run("printed"), [80, 0])
        self.assertEqual(len(self.page.texts("#rows tr")), 50)


if __name__ == "__main__":
    main()
