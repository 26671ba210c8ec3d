"""The names that the user's manual shows, which are those that a release promises to keep."""

import re
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[1]
NOT_FOR_USERS = {"architecture.md", "changelog.md", "performance.md"}
CODE = re.compile(r"^```.*?^```|`[^`]+`", re.DOTALL | re.MULTILINE)


@cache
def sections():
    """For each section, the words and flags that it sets as code."""
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    texts = (page.read_text("utf-8") for page in pages if page.name not in NOT_FOR_USERS)
    return [
        set(re.findall(r"(?<![\w-])--?[a-z][\w-]*|\w+", " ".join(CODE.findall(section))))
        for text in texts
        for section in re.split(r"^## ", text, flags=re.MULTILINE)
    ]


def documents(name, beside=()):
    """Whether a section shows the name, and also one of the names `beside`, if any are given."""
    return any(name in words and (not beside or words & set(beside)) for words in sections())
