"""Lesson 10: an evaluation, and a search on a budget, for Connect Four. Start with page.py."""
