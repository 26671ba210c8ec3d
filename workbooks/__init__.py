"""The sample workbooks, and the code that builds them: run `python -m workbooks`."""

SAMPLES = (
    "table",
    "ranges",
    "preflop",
    "review",
    "range_book",
    "solver",
    "flops",
    "decisions",
    "tournament",
    "session",
    "classroom",
)
