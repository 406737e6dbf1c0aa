"""Find the first wrong call of a search that makes mistakes.

debugger.py traces the search on small boards. evidence.py pools those traces: shape.py reads what
a tree shows by itself, scale.py learns what its scores mean, and judge.py follows a wrong score
down. The result is a `Fault`, which messages.py puts into words.

The first wrong call is where a fault shows, which may not be where it is. Most faults get no cause
if scores are averages or words, or if a search builds its tree before scoring it, deepens step by
step, or does not take turns on one board.
"""
