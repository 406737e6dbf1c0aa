"""The only code that uses ipywidgets. Start with grid.py."""

from .coming_back import watch_for_missing_names

watch_for_missing_names()
