"""Files that git stores in another form than a checkout gives."""
import codecs
import os
import unittest

from project import BASELINE, SOURCES
from hooked import RepositoryTest

CART = "src/cart.cpp"


class FilterTest(RepositoryTest):
    def set_attributes(self, text):
        self.write(".gitattributes", text)
        self.git("add", ".gitattributes")
        self.git("add", "--renormalize", ".")

    def add_filter(self, pattern, clean, smudge):
        self.git("config", "filter.store.clean", clean)
        self.git("config", "filter.store.smudge", smudge)
        self.set_attributes(f"{pattern} filter=store\n")
        self.git("commit", "-m", "Filter")

    def encipher(self, pattern):
        self.add_filter(pattern, "tr a-zA-Z n-za-mN-ZA-M", "tr a-zA-Z n-za-mN-ZA-M")

    def assert_the_index_is_judged(self):
        self.weaken_sell()
        self.esaudit("check", "--staged")
        self.git("add", CART)
        self.write(CART, SOURCES[CART])
        self.assertIn("[weakened]", self.esaudit("check", "--staged", status=1).stdout)

    def test_a_filter_that_changes_the_size_and_is_a_file_of_the_work_tree(self):
        self.write("unpack.sh", "base64 -d\n")
        self.add_filter("*.cpp", "base64", "sh unpack.sh")
        self.assert_the_index_is_judged()

    def test_unstaged_attributes_do_not_count(self):
        self.encipher("*.cpp")
        self.write(".gitattributes", "*.cpp -filter\n")
        self.weaken_sell()
        self.esaudit("check", "--staged")

    def test_attributes_that_were_only_touched_leave_the_index_alone(self):
        self.encipher("*.cpp")
        os.utime(self.root / ".gitattributes", (0, 0))
        before = (self.root / ".git/index").read_bytes()
        self.esaudit("check", "--staged", "--since", "HEAD")
        self.assertEqual((self.root / ".git/index").read_bytes(), before)

    def test_what_a_clean_filter_drops_is_not_audited(self):
        self.add_filter("*.cpp", "sed /LOCAL/d", "cat")
        self.edit(CART, "    sold = item;\n}", "    sold = item;\n    sold++; // LOCAL\n}")
        self.git("add", CART)
        self.git("update-index", "--refresh")
        self.esaudit("check", status=1)
        self.esaudit("check", "--staged")

    def test_a_required_filter_that_fails_is_named(self):
        self.add_filter("*.cpp", "cat", "false")
        self.git("config", "filter.store.required", "true")
        self.assertIn("filter", self.refusal("check", "--staged"))

    def test_ident_and_encoding(self):
        self.set_attributes("*.cpp ident working-tree-encoding=ISO-8859-1 text eol=crlf\n")
        (self.root / CART).write_bytes(SOURCES[CART].encode() + b'static_assert(sizeof "$Id$" > 40);\n'
                                       b'// \xe9\n#define TEXT R"(\xe9)"\nstatic_assert(sizeof TEXT == 2);\n')
        self.git("add", CART)
        self.write(CART, "unstaged")
        self.esaudit("check", "--staged")

    def test_a_revision_is_read_by_its_own_attributes(self):
        self.encipher("*.tsv")
        self.weaken_sell()
        (self.root / BASELINE).unlink()
        self.esaudit("init")
        for revision in ("HEAD", "HEAD^"):
            self.assertIn("[weakened]", self.esaudit("check", "--since", revision, status=1).stdout)

    def test_the_hook_stages_the_baseline_through_the_clean_filter(self):
        self.encipher("*.tsv")
        self.install("--update")
        self.edit_price()
        self.assertIn("1 changed", self.commit_all())
        self.assertEqual(codecs.decode(self.git("show", f"HEAD:{BASELINE}"), "rot13"), self.read(BASELINE))

    def test_the_hook_stages_a_baseline_whose_checkout_has_other_line_ends(self):
        self.set_attributes("*.tsv text eol=crlf\n")
        self.install("--update")
        self.edit_price()
        self.git("add", "src")
        self.git("-c", "core.safecrlf=true", "commit", "-m", "Edit")
        self.esaudit("check", "--staged")


if __name__ == "__main__":
    unittest.main()
