"""The audited project's page, open in Chromium."""
import sys
import unittest

from audited import AuditedTest
from browser import CHROMIUM, Browser

SKIPPED = 77


class BrowserTest(AuditedTest):
    @classmethod
    def setUpClass(cls):
        cls.page = Browser()
        cls.addClassCleanup(cls.page.close)

    def tearDown(self):
        self.assertEqual(self.page.errors(), [])

    def show(self, *arguments):
        self.url = self.report("r.html", *arguments).as_uri()
        self.page.open(self.url)

    def text(self, selector):
        return " ".join(self.page.texts(selector))

    def go(self, address):
        self.page.open(self.url + address)

    def printed(self, selector):
        """The texts of the matches while the page is being printed."""
        self.page.run("addEventListener('beforeprint', () => { window.printed = "
                      f"[...document.querySelectorAll({selector!r})].map((node) => node.textContent); }})")
        self.page.call("Page.printToPDF")
        return self.page.run("printed")


def main():
    if not CHROMIUM:
        print("skipped: there is no `chromium` on the PATH")
        sys.exit(SKIPPED)
    unittest.main()
