"""The only code that uses ipywidgets. Start with grid.py."""

from .after_cell import watch_for_missing_names

watch_for_missing_names()
