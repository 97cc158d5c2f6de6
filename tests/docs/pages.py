"""The README, the changelog and the pages under docs/, and their code blocks."""
import re
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
PAGES = [TOP / "README.md", TOP / "CHANGELOG.md", *sorted(TOP.glob("docs/**/*.md"))]
FENCE = re.compile(r"(?ms)^ *```(\w*)\n(.*?)^ *```$")


def read(page):
    return (TOP / page).read_text("utf-8")


def blocks(page, language):
    return [text for name, text in FENCE.findall(read(page)) if name == language]


def configurations():
    """The YAML blocks, but for those of CI services, the pre-commit framework and the built-in models."""
    found = [block for page in PAGES for block in blocks(page, "yaml")]
    return [block for block in found if not block.startswith(("jobs:", "repos:")) and " does: " not in block]


def block_with(page, language, words):
    [block] = [block for block in blocks(page, language) if words in block]
    return block
