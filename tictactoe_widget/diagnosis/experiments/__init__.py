"""Place a fault in a student's code by experiment. Start with placing.py.

Every experiment runs on a copy of the program, in a bench (bench.py), and is judged by a goal
(goals.py). A function, an exercise and a file differ only in those two. helpers.py puts true facts
in the place of helpers, and mending.py tries small edits (edits.py, repairs.py, twins.py).
messages.py puts what they find into words.
"""
