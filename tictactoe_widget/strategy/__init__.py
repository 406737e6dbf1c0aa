"""Strategies: their answers, their rules, their decisions, and the games that they play."""

from . import decision_view as decision_view  # Importing a view registers it.
