"""Play a console game through `input()` and what it prints.

setups.py answers its first questions and learns its board and its numbering. games.py then reaches
its positions, referee.py judges each turn, and items.py says which items hold. check.py makes the
report, and placing.py looks for the faulty lines.
"""
