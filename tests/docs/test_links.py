"""Every link in the manual leads to a file of the source tree, and to a heading in it. Web links are not followed."""
import re
import unittest
from urllib.parse import unquote

from pages import FENCE, PAGES, TOP, read


def anchors(text):
    """As GitHub makes them."""
    found = set()
    for heading in re.findall(r"(?m)^#+ +(.*)", FENCE.sub("", text)):
        words = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", heading)
        anchor = stem = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{stem}-{repeats}"
        found.add(anchor)
    return found


def links(text):
    prose = re.sub(r"`[^`\n]*`", "code", FENCE.sub("", text))
    targets = re.findall(r"\]\(([^)\s]*)[^)]*\)", prose) + re.findall(r"(?m)^\[[^]]+\]: +(\S+)", prose)
    return [unquote(target) for target in targets if not re.match(r"https?://", target)]


def destination(page, link):
    path, _, anchor = link.partition("#")
    return (page.parent / path).resolve() if path else page, anchor


class Links(unittest.TestCase):
    def test_anchors_and_links_are_found(self):
        text = "# A `b_c`, d\n```sh\n# no\n[x](no)\n```\n## A `b_c`, d\n`f[0](no)` [a\nb](p.md#q) [c](http://x.test)"
        self.assertEqual(anchors(text), {"a-b_c-d", "a-b_c-d-1"})
        self.assertEqual(links(text), ["p.md#q"])

    def test_every_link_leads_somewhere(self):
        for page in [*PAGES, TOP / "baselines/README.md"]:
            for link in links(read(page)):
                with self.subTest(page=str(page.relative_to(TOP)), link=link):
                    file, anchor = destination(page, link)
                    self.assertTrue(file.exists() and file.is_relative_to(TOP))
                    if anchor:
                        self.assertIn(anchor, anchors(read(file)))

    def test_the_readme_leads_to_every_page(self):
        reached = {destination(PAGES[0], link)[0] for link in links(read(PAGES[0]))}
        self.assertEqual(set(PAGES[1:]) - reached, set())


if __name__ == "__main__":
    unittest.main()
