"""Computing one formula.

formualizer parses it and supplies the operators and built-in functions. The walk through the
formula is ours, because formualizer's own gives wrong numbers without a word: it reads `F(a,,c)` as
0, lets IFERROR hide a function that it lacks, and answers `SUMPRODUCT(--ISNUMBER(A1:A9))` with 0.
"""
