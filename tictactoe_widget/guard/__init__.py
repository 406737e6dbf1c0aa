"""Run a student's code: its limits, prints and chance, and its state. Start with guard.py."""
