"""The only code that uses ipywidgets. Start with grid.py."""

from .missing_names import watch_for_missing_names

watch_for_missing_names()
