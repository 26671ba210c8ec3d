"""The sample workbooks, and the code that builds them: run `python -m workbooks`."""

SAMPLES = (
    "table",
    "ranges",
    "preflop",
    "review",
    "solver",
    "decisions",
    "tournament",
    "session",
    "classroom",
)
